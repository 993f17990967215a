"""The Python that pages run: Pyodide, and one archive of irlearn and the packages that it needs."""

import gzip
import json
import re
import shutil
import subprocess
import tempfile
from importlib import metadata, resources
from pathlib import Path

from irlearn.errors import InputError

from .lite import FULL_DISTRIBUTION

PACKAGES = ["irlearn", "latex2mathml", "lazy_loader", "mpmath", "snowballstemmer", "sympy", "tqdm"]
_PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
_LEFT_OUT = shutil.ignore_patterns(
    *["__pycache__", "tests", "benchmarks", "_docs", "_lessons", "static"],
    *["physics", "_antlr", "test-examples"],  # of sympy
)


def write_python(folder: Path, pyodide: Path | None) -> str:
    """Write them into `folder`, and return Pyodide's address from there."""
    with tempfile.TemporaryDirectory() as scratch:
        packages = Path(scratch)
        for name in PACKAGES:
            _copy_package(name, packages)
        if pyodide:
            (folder / "pyodide").mkdir()
            for name in [*_PYODIDE_FILES, "python_stdlib.zip"]:
                shutil.copyfile(pyodide / name, folder / "pyodide" / name)
            if node := shutil.which("node"):
                _precompile(node, pyodide, packages, folder / "pyodide")
        (folder / "packages.bin").write_bytes(_archive(packages))
    return "./pyodide/" if pyodide else FULL_DISTRIBUTION


def _copy_package(name: str, folder: Path) -> None:
    """With its metadata, where it may look up its own version, and its licence."""
    shutil.copytree(str(resources.files(name)), folder / name, ignore=_LEFT_OUT)
    for file in metadata.files(name) or []:
        if file.parts[0].endswith(".dist-info") and re.match("METADATA|LICEN|COPYING", file.name):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.locate(), folder / file)


def _precompile(node: str, *folders: Path) -> None:
    script = Path(__file__).with_name("precompile.mjs")
    command = [node, str(script), *(str(folder.resolve()) for folder in folders)]
    ran = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if ran.returncode:
        raise InputError(
            f"Node.js could not run the Pyodide in {folders[0]}. It said:\n{ran.stderr[-2000:]}"
        )


def _archive(folder: Path) -> bytes:
    """A line of JSON with each file's name and size, then their contents, all gzipped.

    A browser opens this while Python is still starting, which it cannot do for a zip file.
    """
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    sizes = {path.relative_to(folder).as_posix(): path.stat().st_size for path in paths}
    content = b"".join([json.dumps(sizes).encode(), b"\n", *map(Path.read_bytes, paths)])
    return gzip.compress(content, compresslevel=6, mtime=0)
