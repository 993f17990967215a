"""The options that the commands which score runs share."""

import argparse
from collections.abc import Sequence

from irlearn.errors import InputError
from irlearn.evaluation.scorers import DEFAULT_MEASURES
from irlearn.files.columns import Columns
from irlearn.files.qrels import Qrels, read_qrels, read_subtopics
from irlearn.measures.names import resolve

from .printing import WRITERS
from .shared import path

TOO_LOW = 3  # the exit status; 1 is for bad input, and 2 for a wrong command line


def add_table_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-q", "--per-query", action="store_true", help="give each query's scores")
    parser.add_argument("--format", choices=[*WRITERS, "json", "csv"], default="text")
    parser.add_argument(
        "--digits", metavar="N", type=int, choices=range(1, 11), help="decimal places (default: 3)"
    )
    parser.add_argument(
        "--alpha", type=float, default=0.05, help="0.05, the default, gives 95%% intervals"
    )


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("qrels", metavar="QRELS", type=path, help="the file of judgments")
    parser.add_argument(
        "-m",
        "--measure",
        action="append",
        help=f"a measure; repeat -m for more (default: {', '.join(DEFAULT_MEASURES)})",
    )
    add_table_options(parser)
    parser.add_argument(
        "--unanswered",
        choices=["zero", "skip"],
        default="zero",
        help="what becomes of a judged query with no results (default: %(default)s)",
    )
    for kind, number in ("qrels", "grade"), ("run", "score"):
        parser.add_argument(
            f"--{kind}-columns",
            metavar="ROLES",
            type=_columns,
            help=f"for an unusual layout: query,document,_,{number} or query=NAME,document=NAME",
        )
    parser.add_argument(
        "--grades",
        metavar="OLD=NEW,...",
        type=_grades,
        help="translate every grade, as in yes=1,no=0",
    )


def _columns(word: str) -> Columns:
    parts = [part.strip() for part in word.split(",")]
    if all("=" in part for part in parts):
        pairs = (part.split("=", 1) for part in parts)
        return {role: None if name == "_" else name for role, name in pairs}
    return [None if part in ("", "_", "None") else part for part in parts]


def _grades(word: str) -> dict[str, float]:
    try:
        return {old: float(new) for old, new in (part.rsplit("=", 1) for part in word.split(","))}
    except ValueError:
        raise argparse.ArgumentTypeError("write it as yes=1,no=0 or 1=4,2=3") from None


def qrels_for(measures: Sequence[str], arguments: argparse.Namespace) -> Qrels:
    """The judgments, with their subtopics if a measure needs them."""
    if not any(resolve(name).definition.reads_subtopics for name in measures):
        return read_qrels(arguments.qrels, columns=arguments.qrels_columns, grades=arguments.grades)
    if arguments.grades:
        raise InputError("--grades does not apply to subtopics. Leave it out.")
    return read_subtopics(arguments.qrels, columns=arguments.qrels_columns)
