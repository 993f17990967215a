"""`irlearn exam` writes many versions of an exam paper, and their key."""

import argparse
import re
import runpy
import secrets
import shlex
from pathlib import Path
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.text import counted

from .shared import Commands, path, write_if_new

MAX_QUESTIONS = 2000  # in all versions together
MAX_TEXT = 200  # characters, of a title or a salt
GUESSABLE = 12  # a salt with fewer characters
FILES = {
    "html": ("papers.html", "key.html"),
    "latex": ("papers.tex", "key.tex"),
    "moodle": ("questions.xml", "key.html"),
}


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "exam",
        help="write exam papers and their key",
        description="Write papers of like difficulty in DIR, and a separate key with workings.",
    )
    parser.add_argument("folder", metavar="DIR", type=path, help="the folder to write in")
    parser.add_argument(
        "-m",
        "--measure",
        dest="questions",
        metavar="MEASURE[:MARKS]",
        action="append",
        type=lambda word: ("measure", word),
        help="a question on a measure, such as AP, nDCG@5:3, kappa or accuracy; may be repeated",
    )
    parser.add_argument(
        "-e",
        "--exercise",
        dest="questions",
        metavar="NAME[:MARKS]",
        action="append",
        type=lambda word: ("exercise", word),
        help="an exercise that `irlearn exercises` lists, or your own: FILE.py or FILE.py:NAME",
    )
    parser.add_argument(
        "--versions", metavar="N", type=int, default=1, help="how many papers (default: 1)"
    )
    parser.add_argument("--format", choices=FILES, default="html", help="(default: html)")
    parser.add_argument(
        "--level",
        type=int,
        choices=(2, 3),
        default=2,
        help="as in irlearn.practice; at 3 every question asks for a mean (default: 2)",
    )
    parser.add_argument("--title", default="Search evaluation", help="(default: %(default)s)")
    parser.add_argument(
        "--salt", help="the secret of an earlier exam, to write it again (default: a new secret)"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    _check(arguments)
    targets = [arguments.folder / name for name in FILES[arguments.format]]
    try:
        if taken := [target for target in targets if target.exists() or target.is_symlink()]:
            raise InputError(f"{taken[0]} is there already. Move it, or choose another folder.")
        salt = arguments.salt or secrets.token_hex(10)
        subjects = [each for kind, word in arguments.questions for each in _subjects(kind, word)]
        _check_size(arguments.versions, len(subjects))
        _write_both(targets, _documents(arguments, subjects, salt))
    except FileExistsError:
        raise InputError(f"{arguments.folder} is a file. Choose another name.") from None
    except OSError as error:
        raise InputError(
            f"Cannot write {error.filename or arguments.folder}: {error.strerror}."
        ) from None
    print(
        f"{counted(arguments.versions, 'version')} of "
        f"{counted(len(subjects), 'question')}: {targets[0]}\n"
        f"The key: {targets[1]}\n"
        f"To write the same exam again, add --salt={shlex.quote(salt)} (keep it secret)"
    )
    if len(salt) < GUESSABLE:
        print("A salt so short can be guessed. For a real exam, leave --salt out.")


def _check_size(versions: int, questions: int) -> None:
    if not 1 <= versions * questions <= MAX_QUESTIONS:
        raise InputError(
            f"--versions must be 1 or more, with at most {MAX_QUESTIONS:,} questions in all."
        )


def _check(arguments: argparse.Namespace) -> None:
    if not arguments.questions:
        raise InputError("An exam needs a question. Add -m MEASURE or -e EXERCISE.")
    _check_size(arguments.versions, len(arguments.questions))
    arguments.title = " ".join(arguments.title.split())
    if not (0 < len(arguments.title) <= MAX_TEXT and arguments.title.isprintable()):
        raise InputError(f"--title must be 1 to {MAX_TEXT} printable characters.")
    salt = arguments.salt
    if salt is not None and not (
        0 < len(salt) <= MAX_TEXT and salt.isprintable() and "`" not in salt
    ):
        raise InputError(
            f"--salt must be 1 to {MAX_TEXT} printable characters, without a backtick. "
            "Leave it out to have one made."
        )


def _subjects(kind: str, word: str) -> list[tuple[Any, float]]:
    """What one option asks about, each with its marks."""
    from irlearn.course import exercise
    from irlearn.measures.confusion_matrix import rate_only
    from irlearn.measures.names import resolve_loosely

    marked = re.fullmatch(r"(.+):\s*(-?[\d.]+)", word)
    name, marks = (marked[1], marked[2]) if marked else (word, "1")
    if not re.fullmatch(r"\d{1,3}(\.\d{1,2})?", marks) or not float(marks):
        raise InputError(f"In {shown(word)}, the marks must be a number above 0, as in AP:2.5.")
    if kind == "measure":
        found: list[Any] = [rate_only(name) or resolve_loosely(name)]
    elif own := re.fullmatch(r"(.+\.py)(?::(.+))?", name):
        found = _own_exercises(path(own[1]), own[2])
    else:
        try:
            found = [exercise(name)._task]
        except InputError as error:
            problem = str(error).partition(" Each lesson")[0]
            raise InputError(f"{problem} `irlearn exercises` lists them all.") from None
    return [(each, float(marks)) for each in found]


def _own_exercises(file: Path, name: str | None) -> list[Any]:
    """The file is run, as `python FILE` would run it."""
    from irlearn.exercises.task import Task

    if not file.is_file():
        raise InputError(f"There is no file {file}.")
    try:
        names = runpy.run_path(str(file))
    except Exception as error:  # it is the instructor's code
        raise InputError(f"{file} stops with {type(error).__name__}: {error}") from None
    listed = names.get("EXERCISES", names.values())
    tasks = list(dict.fromkeys(each for each in listed if isinstance(each, Task)))
    if not tasks:
        raise InputError(f"{file} has no exercises. List them in it as EXERCISES = [...].")
    if name is None:
        return tasks
    if not (named := [task for task in tasks if task.name == name]):
        known = ", ".join(task.name for task in tasks if task.name) or "none"
        raise InputError(f"{file} has no exercise {shown(name)}. Its names are: {known}.")
    return named


def _documents(
    arguments: argparse.Namespace, subjects: list[tuple[Any, float]], salt: str
) -> tuple[str, str]:
    from irlearn.exercises.exam.blocks import html_document, latex_document
    from irlearn.exercises.exam.documents import key, papers
    from irlearn.exercises.exam.exam import set_exam
    from irlearn.exercises.exam.moodle import moodle_xml

    exam = set_exam(arguments.title, subjects, arguments.versions, salt, arguments.level)
    if arguments.format == "latex":
        return latex_document(papers(exam)), latex_document(key(exam))
    return (
        moodle_xml(exam)
        if arguments.format == "moodle"
        else html_document(exam.title, papers(exam)),
        html_document(f"Key: {exam.title}", key(exam)),
    )


def _write_both(targets: list[Path], documents: tuple[str, str]) -> None:
    """The key goes first, so that there are never papers without one."""
    targets[0].parent.mkdir(parents=True, exist_ok=True)
    for target, document in reversed(list(zip(targets, documents, strict=True))):
        if not write_if_new(target, document.encode()):
            raise InputError(f"{target} is there already. Move it, or choose another folder.")
