"""`irlearn lab`, `irlearn notebooks` and `irlearn site` hand out the lessons."""

import argparse
import os
import sys
import sysconfig
import textwrap
import warnings
from pathlib import Path

from irlearn.errors import InputError

from .shared import Commands, path, write_if_new

FIRST_LESSON = "00_start_here.ipynb"
DEFAULT_FOLDER = "irlearn-course"


def add_to(commands: Commands) -> None:
    for add in _add_lab, _add_notebooks, _add_site:
        add(commands)


def _add_lab(commands: Commands) -> None:
    parser = commands.add_parser(
        "lab",
        help="copy the lessons to a folder and open the first in JupyterLab",
        description="Copy the lessons to DIR, keeping any already there, and open the first.",
        epilog="Other options, such as --no-browser or --port 8890, are passed to JupyterLab.",
    )
    parser.add_argument(
        "folder",
        metavar="DIR",
        type=path,
        nargs="?",
        default=DEFAULT_FOLDER,
        help="the folder to work in (default: ./%(default)s)",
    )
    parser.set_defaults(run=_lab)


def _lab(arguments: argparse.Namespace) -> None:
    copy_lessons(arguments.folder)
    _open_lab(arguments.folder, arguments.lab_options)


def split_off_options(words: list[str]) -> tuple[list[str], list[str]]:
    """Our words and JupyterLab's. argparse alone would take the 8890 of `--port 8890` for DIR."""
    from jupyterlab.labapp import LabApp

    ours: list[str] = []
    theirs: list[str] = []
    value_is_due = False
    for word in words:
        is_option = word.startswith("-") and word not in ("-h", "--help")
        (theirs if is_option or value_is_due else ours).append(word)
        value_is_due = is_option and "=" not in word and word.lstrip("-") not in LabApp.flags
    return ours, theirs


def _open_lab(folder: Path, options: list[str]) -> None:
    """Run JupyterLab in this process, until it is stopped."""
    from jupyterlab.labapp import LabApp

    # Even if this environment was never activated, notebooks get its kernel and its `!pip`.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    print("Starting JupyterLab. To stop it, press Ctrl+C twice.", flush=True)
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
            "--allow-root",  # A container often has no other user.
            *options,
        ]
    )


def _add_notebooks(commands: Commands) -> None:
    parser = commands.add_parser(
        "notebooks",
        help="copy the lessons to a folder",
        description="Copy the lessons to DIR, keeping any already there.",
    )
    parser.add_argument("folder", metavar="DIR", type=path, help="the folder to work in")
    parser.set_defaults(run=_notebooks)


def _notebooks(arguments: argparse.Namespace) -> None:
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


def _list_names(heading: str, names: list[str]) -> None:
    if names:
        print(
            textwrap.fill(
                f"{heading} ({len(names)}): {', '.join(names)}", 79, subsequent_indent="  "
            )
        )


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
    _list_names("Copied", copied)
    _list_names("Already there and up to date", same)
    _list_names("Kept as you left them", different)
    if different:
        print("For a fresh copy of a lesson, rename or move yours and run this command again.")


def _add_site(commands: Commands) -> None:
    parser = commands.add_parser(
        "site",
        help="build the course as a static web site",
        description="Build the web edition in DIR. Files that you made or edited there are kept.",
    )
    parser.add_argument("folder", metavar="DIR", type=path, help="the folder to build in")
    parser.add_argument(
        "--pyodide",
        metavar="PATH",
        type=path,
        help="an unpacked Pyodide to copy in (default: pages load it from its public CDN)",
    )
    parser.add_argument(
        "--add",
        metavar="NOTEBOOK",
        type=path,
        action="append",
        default=[],
        help="a notebook of your own, to become a page; may be given again",
    )
    parser.set_defaults(run=_site)


def _site(arguments: argparse.Namespace) -> None:
    """Build the web edition, and say what was done."""
    folder = arguments.folder
    try:
        from irlearn.web.build import build
    except ModuleNotFoundError as error:
        raise InputError(
            f"Building the site needs the `site` extra, and {error.name} is missing. Install "
            'irlearn again with it: in a clone, pip install -e ".[site]"'
        ) from None

    print("Building the site. This takes a minute or so.", flush=True)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: print(f"irlearn: {message}", file=sys.stderr)
            kept = build(folder, lessons(), arguments.pyodide, added=arguments.add)
    except FileExistsError:
        raise InputError(f"{folder} is a file, not a folder. Choose another name.") from None
    except OSError as error:
        raise InputError(
            f"Cannot build the site: {error.filename or folder}: {error.strerror}."
        ) from None
    print(f"The site is in {folder.resolve()}")
    _list_names("Kept as you left them, in place of the site's own", kept)
    if kept:
        print("For the site's own copy of a file, rename or move yours and run this command again.")
    print("To see it, run `python -m http.server` in that folder.")
