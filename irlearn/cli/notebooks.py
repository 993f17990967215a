"""`irlearn notebooks` copies the lessons to a folder."""

import argparse
from pathlib import Path

from irlearn.errors import InputError

from .shared import Commands, list_names, path, write_if_new


def add_to(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "notebooks",
        help="copy the lessons to a folder",
        description="Copy the lessons to DIR, keeping any already there.",
    )
    parser.add_argument("folder", metavar="DIR", type=path, help="the folder to work in")
    return parser


def run(arguments: argparse.Namespace) -> None:
    copy_lessons(arguments.folder)


def lessons() -> list[Path]:
    """The lessons: inside the package when it came from a wheel, and beside it in a clone."""
    package = Path(__file__).parents[1]
    packaged = package / "_lessons"
    folder = packaged if packaged.is_dir() else package.parent / "notebooks"
    lessons = sorted([*folder.glob("[0-9][0-9]_*.ipynb"), *folder.glob("reference.ipynb")])
    if not lessons:
        raise InputError("The lessons are missing from this installation. Install irlearn again.")
    return lessons


def copy_lessons(folder: Path) -> None:
    """Copy the lessons that the folder lacks, and say what was done."""
    copied, same, different = [], [], []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in lessons():
            target, content = folder / lesson.name, lesson.read_bytes()
            if write_if_new(target, content):
                copied.append(lesson.name)
            elif target.is_file() and target.read_bytes() == content:
                same.append(lesson.name)
            else:
                different.append(lesson.name)
    except FileExistsError:
        raise InputError(f"{folder} is a file, not a folder. Choose another name.") from None
    except OSError as error:
        raise InputError(
            f"Cannot copy the lessons to {error.filename or folder}: {error.strerror}. "
            "Choose a folder that you can write to."
        ) from None

    print(f"Your lessons are in {folder.resolve()}")
    list_names("Copied", copied)
    list_names("Already there and up to date", same)
    list_names("Kept as you left them", different)
    if different:
        print("For a fresh copy of a lesson, rename or move yours and run this command again.")
