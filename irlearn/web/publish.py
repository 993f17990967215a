"""Putting a built site into the user's folder, where only our own untouched files may change.

A record in the folder lists each file that we wrote, with its digest. A file is ours for as long
as it matches.
"""

import hashlib
import os
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from irlearn.errors import InputError

RECORD = ".irlearn-site"
_HEADING = "# The files that `irlearn site` made here, and may replace or remove. Format 1."

Entry = tuple[str, str]  # a file's name within the folder, and its digest


def read_record(folder: Path) -> set[Entry]:
    """What earlier builds wrote here."""
    record = folder / RECORD
    if not os.path.lexists(record):
        return set()
    heading, _, entries = record.read_text("utf-8", errors="replace").partition("\n")
    if heading != _HEADING:
        raise InputError(
            f"{record} is not a list of files that this version of irlearn wrote, so nothing was "
            "changed. Choose another folder."
        )
    return {(name, digest) for digest, name in re.findall(r"^(\w{64})  (.+)$", entries, re.M)}


def publish(built: Path, folder: Path) -> list[str]:
    """Bring `folder` up to date with `built`, and name the files that were kept instead."""
    recorded = read_record(folder)
    ours = {(name, digest) for name, digest in recorded if _digest(folder, name) == digest}
    our_names = {name for name, _ in ours}
    names = [path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()]
    wanted = {(name, _digest(built, name)) for name in names}
    new = {(name, digest) for name, digest in wanted if name in our_names or _is_free(folder, name)}

    with tempfile.TemporaryDirectory(dir=folder, prefix=f"{RECORD}-") as scratch:
        # Each file arrives whole, and is on record first, so a stopped build can be run again.
        arriving = Path(scratch, "file")
        _write_record(ours | new, arriving, folder)
        for name, _ in new - ours:
            shutil.copyfile(built / name, arriving)
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            arriving.replace(folder / name)
        for name in our_names.difference(names):
            _remove(folder, name)
        _write_record(new, arriving, folder)
    return sorted(name for name, digest in wanted - new if _digest(folder, name) != digest)


def _write_record(entries: set[Entry], arriving: Path, folder: Path) -> None:
    lines = [_HEADING, *(f"{digest}  {name}" for name, digest in sorted(entries))]
    arriving.write_text("\n".join(lines) + "\n", encoding="utf-8")
    arriving.replace(folder / RECORD)


def _digest(folder: Path, name: str) -> str:
    """A file's digest, or "" if the name is not that of a plain file inside the folder."""
    path = folder / name
    if not (_is_inside(folder, name) and path.is_file()):
        return ""
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _is_inside(folder: Path, name: str) -> bool:
    """Whether the name stays in the folder, and passes through no link."""
    root = folder.resolve()
    return not Path(name).is_absolute() and Path(os.path.realpath(root / name)) == root / name


def _is_free(folder: Path, name: str) -> bool:
    blocked = any((folder / parent).is_file() for parent in Path(name).parents)
    return _is_inside(folder, name) and not blocked and not os.path.lexists(folder / name)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # raised by the first folder that still holds something
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
