"""`irlearn evidence` scores retrieved chunks against the passages that answer each question."""

import argparse

from irlearn.evaluation.evidence import compare_evidence
from irlearn.text import printable

from . import printing, scoring
from .compare import add_test_options, design_of, fail_if_dropped, report_on
from .shared import Commands, path


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "evidence",
        help="score retrieved chunks against evidence passages",
        description="Score each file of CONTEXTS against GOLDEN, and test it against the first.",
        epilog="Example: irlearn evidence golden.csv small.jsonl large.jsonl --documents docs -k 5",
    )
    parser.add_argument("golden", metavar="GOLDEN", type=path, help="each question's passages")
    parser.add_argument("contexts", metavar="CONTEXTS", type=path, nargs="+", help="its chunks")
    parser.add_argument(
        "--documents", metavar="PATH", type=path, required=True, help="a folder or a file of texts"
    )
    parser.add_argument("-k", type=int, help="keep the first k chunks")
    parser.add_argument("--budget", metavar="N", type=int, help="keep their first N characters")
    parser.add_argument("--show", metavar="QUESTION", help="show what was found and missed")
    scoring.add_table_options(parser)
    add_test_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    with printing.plain_messages():
        comparison = compare_evidence(
            arguments.golden,
            arguments.contexts,
            arguments.documents,
            arguments.k,
            arguments.budget,
            **design_of(arguments),
        )
        if arguments.show is not None:
            for name, result in comparison.results.items():
                print(printable(name), result.explain(arguments.show), sep="\n", end="\n\n")
            return fail_if_dropped(comparison, arguments.max_drop)
    report_on(comparison, arguments)
