"""Run lessons afresh and save them tidily: python -m tests.tidy_notebooks [LESSON...]

A lesson is given by its number, its name or its path: 8, average_precision or week-3.ipynb.

A saved lesson holds its outputs, but no widget state and nothing about the machine that ran it.
It shows each explorer's static view until it is run, and tidying it again changes nothing.
"""

import argparse
import hashlib
import json
import os
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

REPOSITORY = Path(__file__).resolve().parents[1]
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
ABSOLUTE_PATH = re.compile(r"(?<![\w/:.)])(?:~?/[\w.-]+(?:/[\w.-]+)+|[A-Za-z]:\\\S+)")
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
AUTHORS_CELL_METADATA = {"tags", "jupyter", "slideshow"}
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {
        "codemirror_mode": {"name": "ipython", "version": 3},
        "file_extension": ".py",
        "mimetype": "text/x-python",
        "name": "python",
        "pygments_lexer": "ipython3",
    },
}


class UnfitError(Exception):
    """A notebook whose outputs should not be saved."""


def execute(notebook, scratch):
    """Run every cell with this interpreter, in a scratch folder and without personal settings."""
    # With no folders to search, "python3" can only be the kernel of this interpreter.
    kernels = KernelSpecManager(kernel_dirs=[])
    # ipykernel warns about plain TCP, but Windows has nothing else.
    sockets = {} if os.name == "nt" else {"transport": "ipc", "ip": str(scratch / ".kernel")}
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=kernels, **sockets),
        timeout=600,
        startup_timeout=180,
        force_raise_errors=True,
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
        resources={"metadata": {"path": str(scratch)}},
    )
    environment = {**os.environ, "IPYTHONDIR": str(scratch / ".ipython")}
    environment.pop("MPLBACKEND", None)
    try:
        client.execute(env=environment, cleanup_kc=True)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise UnfitError(COLOUR_CODE.sub("", str(error))) from None


def check_outputs(notebook, scratch):
    """Refuse errors, and paths that belong to this machine."""
    local_folders = [str(scratch), f"{REPOSITORY}{os.sep}", f"{sys.prefix}{os.sep}"]
    for number, cell in enumerate(notebook.cells, 1):
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                raise UnfitError(f"cell {number} shows {output.ename}: {output.evalue}")
            if output.get("name") == "stderr" and ABSOLUTE_PATH.search(output.text):
                raise UnfitError(f"cell {number} writes a local path to stderr:\n{output.text}")
            for folder in local_folders:
                if json.dumps(folder).strip('"') in json.dumps(output):
                    raise UnfitError(f"cell {number} shows the local path {folder}")


def strip(notebook):
    """Keep what a reader sees, and what the author wrote."""
    ours = {key: value for key, value in notebook.metadata.items() if key == "irlearn"}
    notebook.metadata = nbformat.from_dict(METADATA | ours)
    for cell in notebook.cells:
        for key in cell.metadata.keys() - AUTHORS_CELL_METADATA:
            del cell.metadata[key]
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
            output.get("metadata", {}).pop(WIDGET_VIEW, None)


def as_saved(notebook):
    """A notebook's file, in which each cell's id depends on its source alone."""
    notebook.nbformat_minor = 5
    seen = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
    nbformat.validate(notebook)
    return nbformat.writes(notebook) + "\n"


def tidy(path):
    """Run and save one notebook, and say whether its file changed."""
    before = path.read_text(encoding="utf-8")
    notebook = nbformat.reads(before, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        execute(notebook, Path(scratch))
        check_outputs(notebook, Path(scratch))
    strip(notebook)
    after = as_saved(notebook)
    if after != before:
        path.write_text(after, encoding="utf-8", newline="\n")
    return after != before


def notebook_called(name):
    for path in REPOSITORY.glob("notebooks/*.ipynb"):
        number, _, words = path.stem.partition("_")
        if name in (path.stem, words) or name.zfill(2) == number:
            return path
    return Path(name)


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tests.tidy_notebooks", description=__doc__)
    parser.add_argument("lessons", nargs="*", type=notebook_called, help="default: all")
    paths = parser.parse_args(argv).lessons or sorted(REPOSITORY.glob("notebooks/*.ipynb"))
    failures = 0
    for path in paths:
        try:
            print(f"{path.name}: {'saved' if tidy(path) else 'unchanged'}", flush=True)
        except (UnfitError, OSError, ValueError, nbformat.ValidationError) as error:
            print(f"{path.name}: NOT SAVED: {error}", file=sys.stderr)
            failures += 1
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
