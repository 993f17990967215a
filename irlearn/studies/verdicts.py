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
from irlearn.files.ids import text_id
from irlearn.files.writing import check_ids_fit_trec, replacing

MAX_GRADES = 10  # a digit for each
PATIENCE = 10  # seconds to wait for another judge's write
_TREC_LINE = re.compile(r"\s*([^\s#]\S*)\s+Q?0\s+(\S+)\s+(-?\d+(?:\.\d+)?)\s*")


class Pair(NamedTuple):
    query: str
    document: str


class Verdicts:
    """`grades` is what the file held when it was last looked at, oldest first.

    The file is read again only when someone else has changed it, so a long file costs no more.
    """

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
        self.readings = 0  # how often `grades` has changed by another's hand
        self._text = ""
        self._stamp: tuple[int, ...] = ()
        self._is_tidy = False  # the file is byte for byte as we would write it
        self.refresh()

    def refresh(self) -> None:
        if (stamp := self._stamp_now()) == self._stamp:
            return
        text, name = read_text(self.path) if stamp else "", str(self.path)
        if self._is_json:
            self.grades, self._is_tidy = _from_json(text, name), False
        else:
            has_grown = self._is_tidy and text.startswith(self._text)
            known, start = (self.grades, len(self._text)) if has_grown else ({}, 0)
            known.update(_from_trec(text, start, known, name))
            self.grades = known
            self._is_tidy = text.endswith("\n") and len(text.encode()) == stamp[0]
        self._text, self._stamp = text, stamp
        self.readings += 1

    def change(self, pair: Pair, old: float | None, new: float | None) -> bool:
        """Save a grade, or remove it with None, unless someone else has changed it from `old`."""
        with self._lock():
            self.refresh()
            if self.grades.get(pair) != old:
                return False
            line = "" if new is None else f"{pair.query} 0 {pair.document} {new:g}\n"
            if self._is_json:
                self._replace(self._json_with(pair, old, new))
            elif old is None and self._is_tidy and self.path.stat().st_mode & 0o222:
                self._append(line)
            else:
                self._replace(_trec_without(self._text, pair) + line)
            self._stamp, self._is_tidy = self._stamp_now(), True
            self.grades.pop(pair, None)
            if new is not None:
                self.grades[pair] = new
        return True

    def _json_with(self, pair: Pair, old: float | None, new: float | None) -> str:
        start = self._text.find(f"\n {_as_json(pair.query)}: {{\n") if self._is_tidy else -1
        if old is None and start >= 0:  # one more line in its query's block
            end = self._text.index("\n }", start)
            return f"{self._text[:end]},\n  {_as_json(pair.document)}: {new:g}{self._text[end:]}"
        if old is None and self._is_tidy and self.grades:  # one more block
            return self._text.removesuffix("\n}\n") + f",{_as_json(_nested({pair: new}))[1:]}\n"
        return _as_json(_nested({**self.grades, pair: new})) + "\n"

    def _append(self, line: str) -> None:
        data = line.encode()
        with self.path.open("ab", buffering=0) as file:
            size = file.tell()
            if file.write(data) != len(data):  # half a line would spoil the file
                file.truncate(size)
                raise InputError(f"Cannot write {self.path}: the disk is full. Make some room.")
            os.fsync(file.fileno())
        self._text += line

    def _replace(self, text: str) -> None:
        with replacing(self.path) as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave an empty file in its place
        self._text = text

    def _stamp_now(self) -> tuple[int, ...]:
        if not self.path.exists():
            return ()
        now = self.path.stat()
        return now.st_size, now.st_ino, now.st_mtime_ns, now.st_ctime_ns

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


def _from_trec(text: str, start: int, known: Mapping[Pair, float], name: str) -> dict[Pair, float]:
    """The grades from `start` on. `known` has those before it."""
    grades: dict[Pair, float] = {}
    lines = text[start:].split("\n")
    for number, line in enumerate(lines, text.count("\n", 0, start) + 1):
        if found := _TREC_LINE.fullmatch(line):
            pair, grade = Pair(found[1], found[2]), float(found[3])
            if grades.setdefault(pair, known.get(pair, grade)) != grade:
                raise InputError(
                    f"In {name}, line {number}: {shown(found[2])} has a second grade for query "
                    f"{shown(found[1])}. Keep one."
                )
        elif line.strip() and not line.lstrip().startswith("#"):
            if known or any(map(_TREC_LINE.fullmatch, lines)):
                raise InputError(
                    f"In {name}, line {number}: {shown(line)} is not `query 0 document grade`. "
                    "Correct that line, or put # in front of it. The other verdicts are safe."
                )
            raise _cannot_add(name, f"line {number} is not `query 0 document grade`")
    return grades


def _trec_without(text: str, pair: Pair) -> str:
    """Every other line stays as its author left it."""
    query, document = map(re.escape, pair)
    lines = f"\n{text}" if text.endswith("\n") or not text else f"\n{text}\n"
    return re.sub(rf"\n[^\S\n]*{query}\s+Q?0\s+{document}\s.*", "", lines)[1:]


def _from_json(text: str, name: str) -> dict[Pair, float]:
    nested = load_json(text, name) if text.strip() else {}
    if not isinstance(nested, dict) or not all(isinstance(each, dict) for each in nested.values()):
        raise _cannot_add(name, "it is not {query: {document: grade}}")
    grades: dict[Pair, float] = {}
    for key, judged in nested.items():
        query = text_id(key, name)
        for id_, grade in judged.items():
            if not isinstance(grade, int | float):
                raise _cannot_add(name, "it is not {query: {document: grade}}")
            if grade % 1 or grade >= MAX_GRADES:
                raise _cannot_add(name, f"{grade:g} is not a grade, so it may be a run")
            if grades.setdefault(Pair(query, id_.strip()), grade) != grade:
                raise InputError(f"In {name}, {shown(id_)} has a second grade. Keep one.")
    return grades


def _nested(grades: Mapping[Pair, float | None]) -> dict[str, dict[str, float]]:
    nested: dict[str, dict[str, float]] = {}
    for (query, document), grade in grades.items():
        if grade is not None:
            nested.setdefault(query, {})[document] = grade
    return nested


def _as_json(value: object) -> str:
    # Readers drop a byte-order mark, unless it is escaped.
    return json.dumps(value, ensure_ascii=False, indent=1).replace("\ufeff", r"\ufeff")


def _cannot_add(name: str, reason: str) -> InputError:
    return InputError(
        f"Cannot add verdicts to {name}: {reason}. Choose another name. To go on from judgments "
        "in another layout, first copy them with irlearn.write_qrels."
    )
