"""Run by Pyodide while the site is built, since only that Python can write its own bytecode.

Compiling sympy takes a browser longer than starting Python. So whatever a page imports is compiled
here, and the rest stays as source.
"""

import marshal
import sys
import zipfile
from contextlib import suppress
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType

# The header of a .pyc file that is used whatever the date of its source (PEP 552).
_UNCHECKED = MAGIC_NUMBER + bytes([1]) + bytes(11)


def precompile(packages: Path, library: Path) -> None:
    """Compile in place under `packages`, and write the standard library to `library`."""
    sys.dont_write_bytecode = False
    SourceFileLoader.source_to_code = staticmethod(_compile)  # type: ignore[assignment, method-assign]
    for source in sorted((packages / "irlearn").rglob("*.py")):
        parts = source.relative_to(packages).with_suffix("").parts
        if {"__main__", "cli"}.isdisjoint(parts):
            with suppress(ImportError):  # of a library that a page does without
                import_module(".".join(parts).removesuffix(".__init__"))
    _work_an_example()
    for cached in list(packages.rglob("__pycache__/*.pyc")):
        compiled = _UNCHECKED + cached.read_bytes()[len(_UNCHECKED) :]
        source = cached.parent.with_name(f"{cached.name.partition('.')[0]}.py")
        if source.is_relative_to(packages / "irlearn"):  # whose source a solution may quote
            cached.write_bytes(compiled)
        else:
            source.with_suffix(".pyc").write_bytes(compiled)
            source.unlink()
            cached.unlink()
    _write_library(library)


def _compile(source: bytes, path: str, **_: object) -> CodeType:
    """Other packages lose their docstrings, which are a third of sympy's size."""
    return compile(
        source, path, "exec", dont_inherit=True, optimize=0 if "/irlearn/" in path else 2
    )


def _work_an_example() -> None:
    """Some modules are imported only on first use."""
    explore = import_module("irlearn").explore
    for measure in "AP", "nDCG", "MAP":
        explore(measure)._parts()


def _write_library(library: Path) -> None:
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    original = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(original) as old, zipfile.ZipFile(library, "w") as new:
        for name in old.namelist():
            content, path = old.read(name), f"{original}/{name}"
            if path in used:
                name, content = (
                    f"{name}c",
                    _UNCHECKED + marshal.dumps(_compile(content, path)),
                )
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
