"""`irlearn exercises` lists the course's exercises, and `irlearn progress` a class's results."""

import argparse
import re
import sys
from pathlib import Path
from statistics import fmean
from textwrap import shorten
from typing import NamedTuple

from irlearn.display.tables import Table
from irlearn.errors import InputError, shown
from irlearn.evaluation.comparison_runs import names_of
from irlearn.files.files import load_json, read_text, size_of
from irlearn.text import counted

from . import printing
from .notebooks import lessons
from .shared import Commands, path

MAX_BYTES = 2 * 10**6  # as on the site
HARDEST = 5
KINDS = {
    "ByHand": "by hand",
    "Numeric": "number",
    "Choice": "choice",
    "Construct": "construct",
    "WriteMeasure": "code",
    "WriteFunction": "code",
}


class Listed(NamedTuple):
    name: str
    lesson: str
    kind: str
    question: str


def add_to(commands: Commands) -> None:
    formats = [*printing.WRITERS, "csv"]
    parser = commands.add_parser("exercises", help="list the course's exercises")
    parser.add_argument("--format", choices=formats, default="text")
    parser.set_defaults(run=list_exercises)
    parser = commands.add_parser(
        "progress",
        help="make one table from a class's progress files",
        description="Say who passed what. Each student is known by the name of their file.",
    )
    parser.add_argument("files", metavar="FILE", type=path, nargs="+")
    parser.add_argument("--format", choices=formats, default="text")
    parser.set_defaults(run=progress)


def exercises() -> list[Listed]:
    """Every exercise, in the order of the course."""
    from irlearn.course import tasks_of

    return [
        Listed(task.name, lesson.stem, KINDS[type(task).__name__], _in_a_line(task.question))
        for lesson in lessons()
        for task in tasks_of(lesson.stem.lstrip("0123456789_"))
    ]


def _in_a_line(question: str) -> str:
    return " ".join(re.sub(r"(?s)```.*?```|(?m:^ *\|[^\n]*)", " ", question).split())


def list_exercises(arguments: argparse.Namespace) -> None:
    listed = exercises()
    if arguments.format == "csv":
        return printing.print_csv([each._asdict() for each in listed])
    if arguments.format == "text":
        listed = [each._replace(question=shorten(each.question, 70)) for each in listed]
    table = Table(["Name", "Lesson", "Kind", "Question"], listed, left=range(4))
    printing.print_table(table, arguments.format)


def progress(arguments: argparse.Namespace) -> None:
    course = [each.name for each in exercises()]
    files = list(dict.fromkeys(arguments.files))
    students: dict[str, dict[str, bool]] = {}
    for student, file in zip(names_of(files), files, strict=True):
        try:
            students[student] = _results(file, course)
        except InputError as error:
            print(f"irlearn: {file} was left out. {error}", file=sys.stderr)
    if students:
        tried = {name for results in students.values() for name in results}
        names = [name for name in course if name in tried] + sorted(tried.difference(course))
        _print(students, names, arguments.format)
    if len(students) < len(files):
        sys.exit(1)


def _results(file: Path, course: list[str]) -> dict[str, bool]:
    """Whether each thing that was tried has passed. An exercise may have moved to another page."""
    if size_of(file) > MAX_BYTES:
        raise InputError("It is over 2 MB, which no progress file is.")
    text = read_text(file)
    try:
        saved = load_json(text, file.name)
    except InputError:
        saved = None
    match saved:
        case {"format": "irlearn-progress", "version": 1, "records": dict(records)}:
            pass
        case {"format": "irlearn-progress", "version": version} if version != 1:
            raise InputError("It is in another version of the format, and this reads version 1.")
        case _:
            raise InputError("It is not a progress file, or it is damaged.")
    results: dict[str, bool] = {}
    for key, record in records.items():
        name = key.partition("/")[2] if key.partition("/")[2] in course else key
        if not isinstance(record, dict) or not isinstance(record.get("passed"), bool):
            printing.print_notes([f"In {file}, {shown(key)} is damaged, and was left out."])
        elif record["passed"] or "/explorer-" not in name:  # moving a slider is no attempt
            results[name] = results.get(name, False) or record["passed"]
    return results


def _print(students: dict[str, dict[str, bool]], names: list[str], form: str) -> None:
    def mark(results: dict[str, bool], name: str) -> str:
        return {True: "passed", False: "tried", None: ""}[results.get(name)]

    outcomes = {name: [each[name] for each in students.values() if name in each] for name in names}
    counts = {name: f"{sum(each)} of {len(each)}" for name, each in outcomes.items()}
    if form == "csv":  # a row for each student, as a gradebook has
        rows: list[dict[str, object]] = [
            {
                "student": student,
                "passed": sum(results.values()),
                **{n: mark(results, n) for n in names},
            }
            for student, results in students.items()
        ]
        return printing.print_csv([*rows, {"student": "passed, of tried", "passed": "", **counts}])
    failed = [name for name in names if not all(outcomes[name])]
    failed.sort(key=lambda name: (fmean(outcomes[name]), -len(outcomes[name])))
    hardest = ", ".join(f"{name} ({counts[name]})" for name in failed[:HARDEST]) or "none"
    cells = [[name, counts[name], *(mark(s, name) for s in students.values())] for name in names]
    totals = ["Passed in all", "", *(str(sum(each.values())) for each in students.values())]
    notes = [
        f"{counted(len(students), 'student')}. Passed counts those who passed, of those who tried.",
        f"Hardest: {hardest}.",
    ]
    head = ["Exercise", "Passed", *students]
    printing.print_table(Table(head, [*cells, totals], notes=notes), form)
