"""Writing qrels and runs as TREC files, or as JSON."""

import gzip
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from irlearn._errors import InputError, shown, warn

from .by_query import ByQuery
from .qrels import read_qrels
from .run import read_run
from .sources import Source, as_path

_SPLITS = r"[\s\x00\x1c-\x1f\x{feff}]"
_MISREAD_START = r"""^(#|\{["'}]|\[[\[\]{"])"""  # as a comment, or as JSON


def write_qrels(qrels: Source, path: str | PathLike[str]) -> None:
    """Write judgments as a TREC file: `query 0 document grade`.

    A name that ends in .json gives JSON, and a further .gz compresses either.
    """
    target, judgments = as_path(path), read_qrels(qrels)
    if _is_json(target):
        return _write_json(judgments, target)
    grade = pl.col("grade").cast(pl.String).str.strip_suffix(".0")
    table = judgments._in_order().select("query", pl.lit("0"), "document", grade)
    _write_trec(table, target)
    if (judgments._table["grade"] % 1 != 0).any():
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
    columns = "query", pl.lit("Q0"), "document", "rank", "score", pl.lit(tag).alias("tag")
    _write_trec(rankings._in_order().select(columns), target)


def _is_json(path: Path) -> bool:
    name = path.name.lower().removesuffix(".gz")
    if name.endswith((".csv", ".xlsx", ".jsonl")):
        raise InputError(
            f"Cannot write {path}: the formats are TREC (any other name, such as .txt) and JSON. "
            "For a spreadsheet, use .to_pandas() on what read_qrels or read_run gives."
        )
    return name.endswith(".json")


def _write_json(data: ByQuery, path: Path) -> None:
    with _replacing(path) as file:
        file.write(json.dumps(dict(data), ensure_ascii=False).encode() + b"\n")


def _write_trec(table: pl.DataFrame, path: Path) -> None:
    for role, pattern in ("query", f"{_SPLITS}|{_MISREAD_START}"), ("document", _SPLITS):
        for id_ in table[role].filter(table[role].str.contains(pattern)).head(1):
            raise InputError(
                f"The {role} id {shown(id_)} would not read back from a TREC file, where spaces "
                "separate fields and # starts a comment. Change the id, or write a .json file."
            )
    with _replacing(path) as file:
        for part in table.iter_slices(200_000):
            text = part.write_csv(separator=" ", include_header=False, quote_style="never")
            file.write(text.encode())


@contextmanager
def _replacing(path: Path) -> Iterator[Any]:
    """A file that takes the path's place only when it is complete, so a failure loses nothing."""
    target = path.resolve()
    draft = target.parent / f".irlearn-{secrets.token_hex(8)}"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is not a file. Pass a file's name.")
        with draft.open("xb") as file:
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
