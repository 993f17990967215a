"""JSON, and JSON Lines."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from irlearn._errors import InputError, shown

from .blocks import check_size, decode

MAX_JSON_BYTES = 2**30
MAX_NESTING = 100
_START = re.compile(rb"""(\xef\xbb\xbf)?\s*(\{\s*["'}]|\[\s*[\[\]{"])""")
_SPACE = re.compile(r"\s*")
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # as signed bytes, +1 and -1
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[{]}"'))


def looks_like_json(path: Path, start: bytes) -> bool:
    named = path.name.lower().removesuffix(".gz").endswith((".json", ".jsonl"))
    return named or bool(_START.match(start))


def load_json(chunks: Iterator[bytes], name: str) -> Any:
    """The file's one value, or a list if there is one on each line."""
    text = _read_whole(chunks, name)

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
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{name} holds a number of thousands of digits. Correct it.") from None
    return values[0] if len(values) == 1 else values


def _read_whole(chunks: Iterator[bytes], name: str) -> str:
    parts, size = [], 0
    for chunk in chunks:
        parts.append(chunk)
        size += len(chunk)
        check_size(size, MAX_JSON_BYTES, name)
    data = b"".join(parts)
    parts.clear()
    text = decode(data, name)
    if MAX_NESTING + 1 in _depths(data):
        raise InputError(
            f"{name} is nested too deeply: the limit is {MAX_NESTING} levels. Qrels and runs need "
            "two: {query: {document: number}}."
        )
    return text


def _depths(data: bytes) -> Iterator[int]:
    """How deep the nesting is after each bracket that is not inside a string.

    >>> list(_depths(b'{"a[": [1]}'))
    [1, 2, 1, 0]
    """
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    # Most strings hold no bracket, and are quickly dropped as empty pairs of quotation marks.
    marks = data.translate(_STEPS, _NOT_STRUCTURE).replace(b'""', b"")
    return accumulate(memoryview(re.sub(rb'"[^"]*"?', b"", marks)).cast("b"))
