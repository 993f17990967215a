"""The `irlearn` command.

`notebooks` hands out the lessons. `evaluate`, `compare` and `evidence` score runs. `exam` writes
papers, and `classroom` lists exercises and a class's progress. Each has an `add_to`, which adds its
commands to the parser.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version

from irlearn.errors import InputError

from . import classroom, compare, evaluate, evidence, exam, notebooks


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    lab_options: list[str] = []
    if words[:1] == ["lab"]:
        words, lab_options = notebooks.split_off_options(words)
    arguments = _parser().parse_args(words, argparse.Namespace(lab_options=lab_options))
    try:
        arguments.run(arguments)
    except InputError as error:
        sys.exit(f"irlearn: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="irlearn", description="Learn how search results are measured, and measure your own."
    )
    parser.add_argument("--version", action="version", version=f"irlearn {version('irlearn')}")
    commands = parser.add_subparsers(dest="command", required=True)
    for command in notebooks, evaluate, compare, evidence, exam, classroom:
        command.add_to(commands)
    return parser
