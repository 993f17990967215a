"""Documents' texts, and each question's passages or chunks, from files or from Python."""

import ast
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import zip_longest
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from irlearn.errors import InputError, shown
from irlearn.measures.inputs import scalar

from .files import as_path, load_json, looks_like_json, read_text
from .ids import text_id
from .sources import Source
from .text_files import long_cells

_TEXT = "(page)?content|text|excerpt|quote|body"
_NAMES = {
    "id": "(question|query|q)id|id",
    "question": "question|query|userinput|input",
    "document": "(doc|document|corpus|source|file)(id|name)?|docno",
    "start": "(char)?start(index|char|offset)?",
    "end": "(char)?end(index|char|offset)?",
    "rank": "rank",
    "score": "score|similarity",
}
# Where one table has both the passages and the chunks, the earlier pattern tells them apart.
_PIECES = {
    "evidence": ("(reference|gold|golden|relevant|expected)(passage|context|text)?s?|evidence",),
    "contexts": ("retrieved(context|chunk|text)s?|retrieved|(context|chunk)(text)?s?",),
}
_ANY_PIECE = (f"passages?|passagetext|spans?|{_TEXT}", "contexts?")
_TABLES = {".csv", ".tsv", ".xlsx", ".json", ".jsonl"}
_FORMS = "Give its text, (document id, start, end) or (document id, text)."


class Piece(NamedTuple):
    """A passage or a chunk, as it was given."""

    document: str | None = None
    start: int | None = None
    end: int | None = None
    text: str | None = None


Pieces = dict[str, list[Piece]]  # by question


def read_documents(source: Source) -> dict[str, str]:
    """{id: text}, from a dict, a table of ids and texts, one text file, or a folder of them."""
    if isinstance(source, str | PathLike):
        path = as_path(source)
        if path.is_dir():
            names = (file.relative_to(path) for file in sorted(path.rglob("*")) if file.is_file())
            shown_names = [name for name in names if not any(x[0] == "." for x in name.parts)]
            source = {name.as_posix(): read_text(path / name) for name in shown_names}
        elif Path(path.name.removesuffix(".gz")).suffix.lower() not in _TABLES:
            source = {path.name: read_text(path)}
    data = _loaded(source, "the documents")
    if not isinstance(data, Mapping):
        id_ = _column(data, _NAMES["document"], "id", needed="the document's id")
        text = _column(data, f"{_TEXT}|contents", needed="the text")
        if len({record.get(id_) for record in data}) < len(data):
            raise InputError("Two documents have the same id. Give each its own.")
        data = {record.get(id_): record.get(text) or "" for record in data}
    for id_, text in data.items():
        if not isinstance(text, str):
            raise InputError(f"Document {shown(id_)} is {shown(text)}. Pass {{id: text}}.")
    return {text_id(id_, "documents"): text for id_, text in data.items()}


def read_pieces(source: Source, kind: str) -> list[Pieces]:
    """Each question's "evidence" or "contexts": by its id, by its text, or in both ways."""
    data = _loaded(source, f"the {kind}")
    if isinstance(data, Mapping):
        return [_by_question(({"q": q, "pieces": cell} for q, cell in data.items()), "q", "pieces")]
    questions = [name for role in ("id", "question") if (name := _column(data, _NAMES[role]))]
    if not questions:
        _column(data, _NAMES["question"], needed="the question")
    piece = "the passage, which the evidence needs" if kind == "evidence" else "the chunk"
    needed = None if _column(data, _NAMES["start"]) else piece
    pieces = _column(data, *_PIECES[kind], *_ANY_PIECE, needed=needed)
    for role, sign in ("score", -1), ("rank", 1):  # ranks, if there are any, have the last word
        if kind == "contexts" and (name := _column(data, _NAMES[role])):
            data = sorted(data, key=lambda row: sign * _number(row.get(name) or 0, role))
    return [_by_question(data, question, pieces) for question in questions]


def _by_question(records: Iterable[Mapping[str, Any]], question: str, pieces: str) -> Pieces:
    found: Pieces = {}
    for record in records:
        if record.get(question) in (None, ""):
            raise InputError(f"The question is missing from {shown(record)}. Fill it in.")
        name = text_id(record[question], "questions").strip()
        try:
            found.setdefault(name, []).extend(_in_cell(record.get(pieces), _fields(record)))
        except InputError as error:
            raise InputError(f"Question {shown(name)}: {error}") from None
    return found


def _in_cell(cell: Any, row: Piece) -> Iterator[Piece]:
    """A cell holds one text, a list, or nothing if the row gives offsets."""
    if isinstance(cell, str) and re.fullmatch(r"""(?s)\s*\[\s*([\[({"'].*)?]\s*""", cell):
        for parse in json.loads, ast.literal_eval:  # the second is how pandas saves a list
            with suppress(ValueError, SyntaxError, RecursionError, MemoryError):
                cell = parse(cell.strip())
                break
    if cell is None or isinstance(cell, str | int | float):
        if (text := "" if cell is None else str(cell)).strip() or row.start is not None:
            yield row._replace(text=text if text.strip() else None)
        return
    if isinstance(cell, Mapping) or _has_offsets(cell):
        cell = [cell]
    if not isinstance(cell, Iterable) or isinstance(cell, set | frozenset):
        raise InputError(f"found {shown(cell)} in place of a list, in order.")
    for each in cell:
        piece = _piece(each)
        yield piece if piece.document else piece._replace(document=row.document)


def _has_offsets(given: Any) -> bool:
    if not isinstance(given, tuple | list) or len(given) != 3:
        return False
    return all(isinstance(scalar(offset), int) for offset in given[1:])


def _piece(given: Any) -> Piece:
    if _has_offsets(given):
        return Piece(text_id(given[0], "documents"), int(given[1]), int(given[2]))
    match given:
        case str(text):
            return Piece(text=text)
        case (document, str(text)):
            return Piece(text_id(document, "documents"), text=text)
        case Mapping():
            cell = given.get(_column([given], *_ANY_PIECE, "chunk"))
            piece = _fields(given)._replace(text=None if cell is None else str(cell))
            if piece.text is not None or piece.start is not None:
                return piece
    raise InputError(f"{shown(given)} is not a passage or a chunk. {_FORMS}")


def _fields(record: Mapping[str, Any]) -> Piece:
    document, start, end = (
        record.get(_column([record], _NAMES[role])) for role in ("document", "start", "end")
    )
    document = None if document in (None, "") else text_id(document, "documents")
    if start in (None, "") or end in (None, ""):
        return Piece(document)
    offsets = _number(start, "start"), _number(end, "end")
    if any(offset % 1 for offset in offsets):
        raise InputError(f"the offsets {shown(offsets)} must be whole numbers of characters.")
    return Piece(document, int(offsets[0]), int(offsets[1]))


def _number(cell: Any, role: str) -> float:
    try:
        return float(cell)
    except (TypeError, ValueError):
        raise InputError(f"The {role} is {shown(cell)}, which is not a number.") from None


def _column(records: list[Mapping[str, Any]], *patterns: str, needed: str | None = None) -> str:
    """The name of the column that fits the earliest pattern, or "" if none does."""
    names = tuple(dict.fromkeys(name for record in records[:100] for name in record))
    if (found := _named(names, patterns)) or not needed:
        return found
    raise InputError(
        f"None of the columns {shown(names)} is known as {needed}. Evidence has question and "
        "passage, contexts have question and chunk, and documents have id and text."
    )


@lru_cache(maxsize=256)
def _named(names: tuple[str, ...], patterns: tuple[str, ...]) -> str:
    for pattern in patterns:
        found = [n for n in names if re.fullmatch(pattern, re.sub(r"[\W_]", "", str(n).lower()))]
        if found[1:]:
            raise InputError(f"The columns {shown(found)} mean the same. Rename all but one.")
        if found:
            return found[0]
    return ""


def _loaded(source: Source, name: str) -> Any:
    """A dict, or a list of records."""
    if isinstance(source, str | PathLike):
        source = _from_file(as_path(source))
    elif hasattr(source, "columns") and hasattr(source, "notna"):
        source = source.astype(object).where(source.notna(), None).to_dict("records")
    is_table = isinstance(source, list) and all(isinstance(each, Mapping) for each in source)
    if not (is_table or isinstance(source, Mapping)) or not source:
        raise InputError(
            f"Found {shown(source)} in place of {name}. Give a dict, a table or a file."
        )
    return source


@long_cells()
def _from_file(path: Path) -> Any:
    if path.suffix.lower() == ".xlsx":
        from .workbooks import sheets_of

        rows = next(filter(any, sheets_of(path).values()), [])
    elif looks_like_json(path, text := read_text(path)):
        data = load_json(text, str(path))
        is_record = isinstance(data, dict) and _column([data], *_NAMES.values())
        return [data] if is_record else data
    else:
        separator = max(",;\t", key=text.lstrip().partition("\n")[0].count)
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
        except csv.Error as error:
            raise InputError(
                f"{path} is not sound CSV ({error}). Check its quotation marks."
            ) from None
    header, *body = [row for row in rows if any(cell not in (None, "") for cell in row)] or [[]]
    for row in body:
        if any(row[len(header) :]):
            raise InputError(
                f"In {path}, the row {shown(row)} has more cells than the header. Put text with "
                "commas in quotation marks."
            )
    return [dict(zip_longest(header, row[: len(header)])) for row in body]
