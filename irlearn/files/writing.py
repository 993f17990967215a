"""Writing qrels and runs as TREC files, or as JSON."""

import gzip
import json
import os
import re
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from irlearn.errors import InputError, shown, warn

from .by_query import ByQuery
from .files import as_path
from .qrels import read_qrels
from .run import read_run
from .sources import Source

_SPLITS = re.compile(r"[\s\ufeff]")
_MISREAD_START = re.compile(r"""#|\{["'}]|\[[\[\]{"]""")  # as a comment, or as JSON


def write_qrels(qrels: Source, path: str | PathLike[str]) -> None:
    """Write judgments as a TREC file: `query 0 document grade`.

    A name that ends in .json gives JSON, and a further .gz compresses either.
    """
    target, judgments = as_path(path), read_qrels(qrels)
    if _is_json(target):
        return _write_json(judgments, target)
    check_ids_fit_trec(judgments)
    _write((f"{query} 0 {id_} {grade}\n" for query, id_, _, grade in judgments._rows()), target)
    if any(grade % 1 for *_, grade in judgments._rows()):
        warn(f"{target} holds fractional grades. irlearn reads them, but trec_eval does not.")


def write_run(run: Source, path: str | PathLike[str], *, tag: str = "irlearn") -> None:
    """Write rankings as a TREC file: `query Q0 document rank score tag`, with exact scores.

    A name that ends in .json gives JSON, and a further .gz compresses either.
    """
    if not isinstance(tag, str) or tag.split() != [tag] or not tag.isprintable():
        raise InputError(f"tag={shown(tag)} must be one word, such as 'bm25'.")
    target, rankings = as_path(path), read_run(run)
    if _is_json(target):
        return _write_json(rankings, target)
    check_ids_fit_trec(rankings)
    rows = rankings._rows()
    _write((f"{query} Q0 {id_} {rank} {score} {tag}\n" for query, id_, rank, score in rows), target)


def _is_json(path: Path) -> bool:
    name = path.name.lower().removesuffix(".gz")
    if name.endswith((".csv", ".xlsx", ".jsonl")):
        raise InputError(
            f"Cannot write {path}: the formats are TREC (any other name, such as .txt) and JSON. "
            "For a spreadsheet, use .to_pandas() on what read_qrels or read_run gives."
        )
    return name.endswith(".json")


def _write_json(data: ByQuery[Any], path: Path) -> None:
    _write([json.dumps(dict(data), ensure_ascii=False), "\n"], path)


def check_ids_fit_trec(data: Mapping[str, Collection[str]]) -> None:
    for query, entries in data.items():
        if _SPLITS.search(query) or _MISREAD_START.match(query):
            role, id_ = "query", query
        elif _SPLITS.search("".join(entries)):
            role, id_ = "document", next(filter(_SPLITS.search, entries))
        else:
            continue
        raise InputError(
            f"The {role} id {shown(id_)} would not read back from a TREC file, where spaces "
            "separate fields and # starts a comment. Change the id, or write a .json file."
        )


def _write(lines: Iterable[str], path: Path) -> None:
    remaining = iter(lines)
    with replacing(path) as file:
        while text := "".join(islice(remaining, 10_000)):
            file.write(text.encode())


@contextmanager
def replacing(path: Path) -> Iterator[Any]:
    """A file that takes the path's place only when it is complete, so a failure loses nothing."""
    target = path.resolve()
    draft = target.parent / f".irlearn-{os.urandom(8).hex()}"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is not a file. Pass a file's name.")
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise InputError(f"Cannot write {path}: it is read-only. Choose another name.")
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            packed = path.suffix.lower() == ".gz"
            with gzip.GzipFile("", "wb", 6, file, mtime=0) if packed else nullcontext(file) as out:
                yield out
        draft.replace(target)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Choose a folder that exists and is writable."
        ) from None
    finally:
        if draft.exists():
            draft.unlink()
