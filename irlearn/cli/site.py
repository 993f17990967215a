"""`irlearn site` builds the web edition."""

import argparse
import sys
import warnings

from irlearn.errors import InputError

from .notebooks import lessons
from .shared import Commands, list_names, path


def add_to(commands: Commands) -> argparse.ArgumentParser:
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
    return parser


def run(arguments: argparse.Namespace) -> None:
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
    list_names("Kept as you left them, in place of the site's own", kept)
    if kept:
        print("For the site's own copy of a file, rename or move yours and run this command again.")
    print("To see it, run `python -m http.server` in that folder.")
