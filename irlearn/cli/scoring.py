"""What `irlearn eval` and `irlearn compare` share: their options, and how they speak."""

import argparse
import csv
import io
import json
import math
import os
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from irlearn.display.tables import Table
from irlearn.errors import InputError, InputWarning
from irlearn.evaluation.scorers import DEFAULT_MEASURES
from irlearn.files.columns import Columns
from irlearn.files.qrels import Qrels, read_qrels, read_subtopics
from irlearn.measures.names import resolve
from irlearn.text import csv_text

from .shared import path

_WRITERS = {"text": Table.as_text, "markdown": Table.as_markdown, "latex": Table.as_latex}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("qrels", metavar="QRELS", type=path, help="the file of judgments")
    parser.add_argument(
        "-m",
        "--measure",
        action="append",
        help=f"a measure; repeat -m for more (default: {', '.join(DEFAULT_MEASURES)})",
    )
    parser.add_argument("-q", "--per-query", action="store_true", help="give each query's scores")
    parser.add_argument("--format", choices=[*_WRITERS, "json", "csv"], default="text")
    parser.add_argument(
        "--unanswered",
        choices=["zero", "skip"],
        default="zero",
        help="what becomes of a judged query with no results (default: %(default)s)",
    )
    parser.add_argument(
        "--alpha", type=float, default=0.05, help="0.05, the default, gives 95%% intervals"
    )
    for kind, number in ("qrels", "grade"), ("run", "score"):
        parser.add_argument(
            f"--{kind}-columns",
            metavar="ROLES",
            type=_columns,
            help=f"for an unusual layout: query,document,_,{number} or query=NAME,document=NAME",
        )


def _columns(word: str) -> Columns:
    parts = [part.strip() for part in word.split(",")]
    if all("=" in part for part in parts):
        return dict(part.split("=", 1) for part in parts)
    return [None if part in ("", "_", "None") else part for part in parts]


def qrels_for(measures: Sequence[str], arguments: argparse.Namespace) -> Qrels:
    """The judgments, with their subtopics if a measure needs them."""
    by_subtopic = any(resolve(name).definition.reads_subtopics for name in measures)
    read = read_subtopics if by_subtopic else read_qrels
    return read(arguments.qrels, columns=arguments.qrels_columns)


@contextmanager
def plain_messages() -> Iterator[None]:
    """Keep warnings back, for the command to print as notes. Errors gain the shell's remedy."""
    try:
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            yield
    except InputError as error:
        remedy = " From the shell, use --qrels-columns or --run-columns."
        message = " ".join(str(error).splitlines())
        raise InputError(message + (remedy if "columns=" in message else "")) from None


def print_notes(notes: Sequence[str]) -> None:
    for note in notes:
        print(f"irlearn: warning: {note}", file=sys.stderr)


def print_table(table: Table, form: str) -> None:
    _print(_WRITERS[form](table), as_utf8=form != "text")


def print_csv(records: Sequence[Mapping[str, Any]]) -> None:
    lines = []
    for row in [records[0], *(record.values() for record in records)]:
        # The writer quotes only those line breaks that its own line ending holds.
        csv.writer(line := io.StringIO(), lineterminator="\r\n").writerow(
            csv_text(cell) if isinstance(cell, str) else _finite(cell) for cell in row
        )
        lines.append(line.getvalue().removesuffix("\r\n"))
    _print("\n".join(lines), as_utf8=True)


def print_json(value: Mapping[str, Any]) -> None:
    _print(json.dumps(_finite(value), indent=2), as_utf8=False)


def _finite(value: Any) -> Any:
    """JSON has no infinity, which is where one query's interval ends."""
    if isinstance(value, Mapping):
        return {key: _finite(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_finite, value)]
    return None if isinstance(value, float) and math.isinf(value) else value


def _print(text: str, *, as_utf8: bool) -> None:
    if as_utf8 and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # it is meant for a file, whatever the console
    try:
        print(text.rstrip("\n"), flush=True)
    except BrokenPipeError:  # as after `| head`; Python would complain of it again on leaving
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
