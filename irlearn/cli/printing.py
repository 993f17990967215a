"""How the commands speak: tables, records, and advice that a shell can follow."""

import ast
import csv
import io
import json
import math
import os
import re
import shlex
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from irlearn.display.tables import Table
from irlearn.errors import InputError, InputWarning
from irlearn.text import csv_text

WRITERS = {"text": Table.as_text, "markdown": Table.as_markdown, "latex": Table.as_latex}
_CALL = re.compile(
    r"(?:irlearn\.read_(qrels|subtopics|runs?)\(…, )?(columns|grades)=(…|\[.*?]|\{.*?})\)?"
)
_IN_THE_SHELL = {
    r"use irlearn\.read_subtopics\(…\)|use read_subtopics": "name a measure of diversity",
    r"read them with irlearn\.read_subtopics": "give the judgments a column of subtopics",
    r"use compare or read_runs": "use `irlearn compare`",
    r"and add 'system': None": "and add system=_",
    r"in columns=": "in --run-columns",
    r"with columns=\.": "with --qrels-columns or --run-columns.",
    r"columns=": "the list of columns",
    r"grades= has": "--grades has",
    r"Write None for": "Write _ for",
    r"unanswered='(\w+)'": r"--unanswered \1",
    r"\b(alpha|seed|baseline|test|digits|budget)=(?![^(]*\))": r"--\1 ",
    r"rel=\d+, or in a name, ": "for example, -m ",
    r"pass lists of ids, best first": "write lists of ids, best first",
    r", or write the file again with json\.dump": "",
    r" Load it with sklearn.*": " Convert it to a TREC or CSV file.",
}


def for_the_shell(message: str) -> str:
    """The library's advice, as options of the command.

    >>> for_the_shell("Use irlearn.read_qrels(…, grades={1: 4, 'no': 0}).")
    'Use --grades=1=4,no=0.'
    """
    message = _CALL.sub(_as_option, " ".join(message.splitlines()))
    for in_python, in_the_shell in _IN_THE_SHELL.items():
        message = re.sub(f"(?<!-)(?:{in_python})", in_the_shell, message)
    return message


def _as_option(call: re.Match[str]) -> str:
    reader, keyword, value = call.groups()
    kind = "run" if "run" in (reader or "") or (not reader and "'grade'" not in value) else "qrels"
    option = "--grades" if keyword == "grades" else f"--{kind}-columns"
    try:
        given = ast.literal_eval(value)
    except (SyntaxError, ValueError):  # it has gaps to be filled in
        return option
    parts = [f"{a}={b}" for a, b in given.items()] if isinstance(given, dict) else given
    return f"{option}={shlex.quote(','.join(part or '_' for part in parts))}"


@contextmanager
def plain_messages() -> Iterator[None]:
    """Keep warnings back, for the command to print as notes."""
    try:
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            yield
    except InputError as error:
        raise InputError(for_the_shell(str(error))) from None


def print_notes(notes: Sequence[str]) -> None:
    for note in notes:
        print(f"irlearn: warning: {for_the_shell(note)}", file=sys.stderr)


def print_table(table: Table, form: str) -> None:
    _print(WRITERS[form](table), as_utf8=form != "text")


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
