"""Write docs/exercise-list.md from the course: python -m tests.write_exercises_page"""

import contextlib
import csv
import io
import re
from itertools import groupby
from pathlib import Path

from irlearn.cli import main

PAGE = Path(__file__).resolve().parents[1] / "docs" / "exercise-list.md"
HEAD = """# The course's exercises

<!-- Written by python -m tests.write_exercises_page -->

`irlearn exercises` prints this list. Give a name to `ir.exercise`, or to
[`irlearn exam -e`](exams.md#setting-an-exam). Each question is cut to its first paragraph.
"""


def page():
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        main(["exercises", "--format", "csv"])
    _, *rows = csv.reader(io.StringIO(printed.getvalue()))
    lines = [HEAD]
    for lesson, own in groupby(rows, key=lambda row: row[1]):
        lines += [f"## [{lesson}](../notebooks/{lesson}.ipynb)\n", "| Name | Kind | Question |"]
        lines += ["|---|---|---|"]
        lines += [f"| `{name}` | {kind} | {in_a_cell(text)} |" for name, _, kind, text in own]
        lines += [""]
    return "\n".join(lines)


def in_a_cell(text):
    return re.sub(r"\s+", " ", text).replace("|", "\\|")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
