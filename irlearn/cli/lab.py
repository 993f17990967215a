"""`irlearn lab` copies the lessons to a folder, and opens the first in JupyterLab."""

import argparse
import os
import sysconfig
from pathlib import Path

from .notebooks import copy_lessons
from .shared import Commands, path

FIRST_LESSON = "00_start_here.ipynb"
DEFAULT_FOLDER = "irlearn-course"


def add_to(commands: Commands) -> argparse.ArgumentParser:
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
    return parser


def run(arguments: argparse.Namespace) -> None:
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
