"""A qrels file that changes by one verdict at a time, even with several judges at work on it."""

import json
import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from typing import NamedTuple

from irlearn.errors import InputError, shown
from irlearn.files.files import as_path, load_json, read_text
from irlearn.files.qrels import load_qrels
from irlearn.files.writing import check_ids_fit_trec, replacing

PATIENCE = 10  # seconds to wait for another judge's write
_TREC_LINE = re.compile(r"\s*([^\s#]\S*)\s+Q?0\s+(\S+)\s+(-?\d+(?:\.\d+)?)\s*")


class Pair(NamedTuple):
    query: str
    document: str


class Verdicts:
    """`grades` is what the file held when it was last looked at."""

    def __init__(self, path: str | PathLike[str], pool: Mapping[str, Collection[str]]) -> None:
        self.path = as_path(path).resolve()  # the working directory may change
        self._is_json = self.path.suffix.lower() == ".json"
        if self.path.suffix.lower() in (".csv", ".xlsx", ".jsonl", ".gz"):
            raise InputError(f"Cannot save verdicts to {path}. End its name in .txt or .json.")
        if not self.path.parent.is_dir():
            raise InputError(f"Cannot save verdicts to {path}: its folder does not exist.")
        if not self._is_json:
            check_ids_fit_trec(pool)
        self.grades: dict[Pair, float] = {}
        self.refresh()

    def refresh(self) -> None:
        self.grades = self._parse(self._text())

    def change(self, pair: Pair, old: float | None, new: float | None) -> bool:
        """Save a grade, or remove it with None, unless someone else has changed it from `old`."""
        with self._lock():
            text = self._text()
            self.grades = self._parse(text)
            if self.grades.get(pair) != old:
                return False
            grades = {other: grade for other, grade in self.grades.items() if other != pair}
            if new is not None:
                grades[pair] = new
            with replacing(self.path) as file:
                text = _as_json(grades) if self._is_json else _edited(text, pair, new)
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave an empty file in its place
            self.grades = grades
        return True

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """The system frees it if its holder is killed."""
        from filelock import FileLock, Timeout

        try:
            with FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=PATIENCE):
                yield
        except OSError as error:
            cause = "another judge is writing" if isinstance(error, Timeout) else error.strerror
            raise InputError(f"Cannot write {self.path}: {cause}. Try again.") from None

    def _text(self) -> str:
        return read_text(self.path) if self.path.exists() else ""

    def _parse(self, text: str) -> dict[Pair, float]:
        name = str(self.path)
        return _from_json(text, name) if self._is_json else _from_trec(text, name)


def _from_trec(text: str, name: str) -> dict[Pair, float]:
    grades: dict[Pair, float] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if found := _TREC_LINE.fullmatch(line):
            grade = float(found[3])
            if grades.setdefault(Pair(found[1], found[2]), grade) != grade:
                raise InputError(
                    f"In {name}, line {number}: {shown(found[2])} has a second grade for query "
                    f"{shown(found[1])}. Keep one."
                )
        elif line.strip() and not line.lstrip().startswith("#"):
            raise _cannot_add(name, f"line {number} is not `query 0 document grade`")
    return grades


def _edited(text: str, pair: Pair, grade: float | None) -> str:
    """Every other line stays as its author left it."""
    lines = text.removesuffix("\n").split("\n") if text else []
    kept = [line for line in lines if line.split()[:3:2] != list(pair)]
    added = [] if grade is None else [f"{pair.query} 0 {pair.document} {grade:g}"]
    return "".join(f"{line}\n" for line in kept + added)


def _from_json(text: str, name: str) -> dict[Pair, float]:
    nested = load_json(text, name) if text.strip() else {}
    if nested == {}:
        return {}
    if isinstance(nested, dict) and all(isinstance(each, dict) for each in nested.values()):
        try:
            qrels = load_qrels(nested)
        except InputError as error:
            raise InputError(f"Cannot add verdicts to {name}. {error}") from None
        if qrels.keys() <= nested.keys():  # and not the columns of a table
            return {Pair(query, id_): grade for query, id_, _, grade in qrels._rows()}
    raise _cannot_add(name, "it is not {query: {document: grade}}")


def _as_json(grades: Mapping[Pair, float]) -> str:
    nested: dict[str, dict[str, float]] = {}
    for (query, document), grade in grades.items():
        nested.setdefault(query, {})[document] = grade
    return json.dumps(nested, ensure_ascii=False, indent=1) + "\n"


def _cannot_add(name: str, reason: str) -> InputError:
    return InputError(
        f"Cannot add verdicts to {name}: {reason}. Choose another name. To go on from judgments "
        "in another layout, first copy them with irlearn.write_qrels."
    )
