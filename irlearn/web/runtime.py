"""The Python that pages run: Pyodide, and one archive of irlearn and the packages that it needs."""

import gzip
import json
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from irlearn.errors import InputError

PACKAGE = Path(__file__).parents[1]
PACKAGES = ["irlearn", "latex2mathml", "lazy_loader", "mpmath", "snowballstemmer", "sympy", "tqdm"]
WORKBOOK_PACKAGES = ["et_xmlfile", "openpyxl"]  # which only the calculator fetches
PYODIDE_CORE = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
    "package.json",
]
# Stock nginx gives .mjs files a type that browsers refuse to run.
LOADER = "pyodide.module.js"
_RENAMED = {"pyodide.mjs": LOADER, "pyodide.asm.mjs": "pyodide.asm.js"}
_LEFT_OUT = {
    *["..", ".pyc", ".so", ".pyd", "tests", "_docs", "_lessons"],
    *[".pth", "RECORD", "direct_url.json"],  # which hold the paths of the machine that builds
}
_NOT_ON_A_PAGE = {"static", "benchmarks", "physics", "_antlr", "test-examples"}  # most are sympy's


def check_pyodide(folder: Path) -> None:
    for name in PYODIDE_CORE:
        if not (folder / name).is_file():
            raise InputError(
                f"{folder} is not an unpacked Pyodide: it has no {name}. After `npm install "
                "pyodide`, the folder to name is node_modules/pyodide."
            )


def full_distribution(pyodide: Path | None) -> str:
    """Pyodide's address on its CDN.

    A copy's lock file holds the hashes of its own version's packages, so the copy sets the version.
    """
    version = PYODIDE_VERSION
    if pyodide:
        version = json.loads((pyodide / "package.json").read_bytes())["version"]
    return f"https://cdn.jsdelivr.net/pyodide/v{version}/full/"


def copy_pyodide(files: Iterable[Path], folder: Path) -> None:
    """Copy Pyodide's files, under names that any file host serves."""
    folder.mkdir()
    for file in files:
        if file.name in _RENAMED:
            script = file.read_bytes().replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
            (folder / _RENAMED[file.name]).write_bytes(script)
        else:
            shutil.copyfile(file, folder / file.name)


def write_python(folder: Path, pyodide: Path | None) -> str:
    """Write Pyodide and the packages into `folder`, and return its loader's address from there."""
    with tempfile.TemporaryDirectory() as scratch:
        packages = Path(scratch)
        for name in PACKAGES:
            for path, content in installed_files(name).items():
                if _NOT_ON_A_PAGE.isdisjoint(Path(path).parts):
                    (packages / path).parent.mkdir(parents=True, exist_ok=True)
                    (packages / path).write_bytes(content)
        if pyodide:
            copy_pyodide((pyodide / name for name in PYODIDE_CORE), folder / "pyodide")
            if node := shutil.which("node"):
                _precompile(node, pyodide, packages, folder / "pyodide")
        (folder / "packages.bin").write_bytes(_archive(packages))
    with zipfile.ZipFile(folder / "workbooks.zip", "w") as archive:
        for name in WORKBOOK_PACKAGES:
            for path, content in installed_files(name).items():
                archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return f"./pyodide/{LOADER}" if pyodide else f"{full_distribution(None)}pyodide.mjs"


def installed_files(name: str) -> dict[str, bytes]:
    """What a browser needs of an installed distribution, by path within site-packages."""
    paths = {Path(file): Path(file.locate()) for file in metadata.files(name) or []}
    if name == "irlearn":  # whose own files an editable install does not list
        paths |= {path.relative_to(PACKAGE.parent): path for path in PACKAGE.rglob("*")}
    return {
        path.as_posix(): place.read_bytes()
        for path, place in sorted(paths.items())
        if _LEFT_OUT.isdisjoint([*path.parts, path.suffix]) and place.is_file()
    }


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
