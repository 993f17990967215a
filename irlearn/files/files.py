"""A file's bytes, its text and its JSON, within the limits."""

import gzip
import json
import re
import zlib
from collections import Counter
from collections.abc import Generator
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from irlearn.errors import InputError, shown, suggestion

from .progress import progress

CHUNK_BYTES = 2 * 2**20  # or up to 4 times as much, from a very big file
MAX_FILE_BYTES = 4 * 2**30
MAX_JSON_BYTES = 2**30
MAX_EXPANSION = 100  # real runs shrink by a factor of 3 to 20
_USUAL_EXPANSION = 4
_SMALL_BYTES = 16 * 2**20  # up to here, any expansion is harmless
_START = re.compile(r"""\s*(\{\s*["'}]|\[\s*[\[\]{"])""")
_SPACE = re.compile(r"\s*")


def as_path(path: Any) -> Path:
    if not isinstance(path, str | PathLike) or any(mark in str(path) for mark in "\n\0"):
        raise InputError(f"Found {shown(path)} where a file's path belongs.")
    try:
        return Path(path).expanduser()
    except RuntimeError:  # a name that merely starts with ~
        return Path(path)


def size_of(path: Path) -> int:
    """Roughly how much text a file holds, or 0 for what is no file and can be read only once."""
    with suppress(OSError):
        if path.is_file():
            return path.stat().st_size * (_USUAL_EXPANSION if path.suffix == ".gz" else 1)
    return 0


def read_text(path: Path) -> str:
    """The whole file, with a line feed at the end of each line."""
    chunks, limit, total = [], MAX_FILE_BYTES, 0
    for chunk in read_chunks(path):
        if not total and looks_like_json(path, chunk[:1000].decode("utf-8-sig", "ignore")):
            limit = MAX_JSON_BYTES
            check_size(path.stat().st_size, limit, path)
        total += len(chunk)
        check_size(total, limit, path)
        chunks.append(chunk)
    data = b"".join(chunks)
    chunks.clear()
    try:
        text = data.decode("utf-8")
        fault = data.find(0)
    except UnicodeDecodeError as error:
        fault = error.start
    if fault >= 0:
        line = data.count(b"\n", 0, fault) + 1
        raise InputError(
            f"In {path}, line {line}: this is not UTF-8 text. It may be UTF-16, Windows-1252, a "
            "spreadsheet or an archive. Save it as UTF-8, plain or gzipped. In Excel, choose "
            "'CSV UTF-8' or .xlsx."
        )
    if "\r" in text:  # Python's csv module ends lines with \r\r\n on Windows, unless told not to
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "")  # files joined end to end can hold several byte-order marks


def read_chunks(path: Path) -> Generator[bytes, None, None]:
    """The file's bytes, unpacked if it is gzipped."""
    try:
        size = path.stat().st_size
        check_size(size, MAX_FILE_BYTES, path)
        with path.open("rb") as file, progress(f"Reading {path.name}", size, "B") as advance:
            packed = file.peek(2).startswith(b"\x1f\x8b")
            stream, total = gzip.GzipFile(fileobj=file) if packed else file, 0
            chunk_bytes = min(max(CHUNK_BYTES, size // 25), 4 * CHUNK_BYTES)
            while chunk := stream.read(chunk_bytes):
                total += len(chunk)
                done = file.tell() if packed else total
                check_size(total, MAX_FILE_BYTES, path)
                if total > max(_SMALL_BYTES, MAX_EXPANSION * done):
                    raise InputError(
                        f"{path} unpacks to over {MAX_EXPANSION} times its size, which is the "
                        "limit. If it really holds judgments or results, unpack it first."
                    )
                advance(done)
                yield chunk
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(
            f"{path} is a gzip file that is damaged or cut short. Download or pack it again."
        ) from None
    except OSError as error:
        raise InputError(_cannot_open(path, error)) from None


def check_size(size: int, limit: int, name: str | Path) -> None:
    if size > limit:
        raise InputError(
            f"{name} holds more than {limit / 2**30:g} GiB, which is the limit for its format. "
            "Keep fewer results for each query, or split it by query."
        )


def _cannot_open(path: Path, error: OSError) -> str:
    if not isinstance(error, FileNotFoundError):
        with suppress(OSError):
            if path.is_dir():
                return f"{path} is a folder. Pass the path of a file in it."
        return f"Cannot read {str(path)[:200]}: {error.strerror}. Pass the path of a readable file."
    neighbours = []
    with suppress(OSError):
        neighbours = sorted(entry.name for entry in path.parent.iterdir())
    start = "" if path.is_absolute() else f" The path is followed from {Path.cwd()}."
    return f"There is no file {path}.{suggestion(path.name, neighbours)}{start}"


def looks_like_json(path: Path, text: str) -> bool:
    named = path.name.lower().removesuffix(".gz").endswith((".json", ".jsonl"))
    return named or bool(_START.match(text))


def load_json(text: str, name: str) -> Any:
    """The file's one value, or a list if there is one on each line."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        unique = dict(pairs)
        if len(unique) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise InputError(
                f"In {name}, the key {shown(key)} is repeated in one object, so one of its values "
                "would be lost. Keep each query, and each of its documents, once."
            )
        return unique

    decoder, values, position = json.JSONDecoder(object_pairs_hook=without_repeats), [], 0
    try:
        while (space := _SPACE.match(text, position)) and space.end() < len(text):
            value, position = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise InputError(
            f"In {name}, line {error.lineno}, column {error.colno}: this is not valid JSON "
            f"({error.msg}). Correct it, or write the file again with json.dump."
        ) from None
    except RecursionError:
        raise InputError(
            f"{name} is nested too deeply. Qrels and runs need two levels: "
            "{query: {document: number}}."
        ) from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{name} holds a number of thousands of digits. Correct it.") from None
    return values[0] if len(values) == 1 else values
