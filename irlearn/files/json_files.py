"""JSON, and JSON Lines."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from irlearn.errors import InputError, shown

from .files import check_size

MAX_JSON_BYTES = 2**30
_START = re.compile(r"""\s*(\{\s*["'}]|\[\s*[\[\]{"])""")
_SPACE = re.compile(r"\s*")


def looks_like_json(path: Path, text: str) -> bool:
    named = path.name.lower().removesuffix(".gz").endswith((".json", ".jsonl"))
    return named or bool(_START.match(text))


def load_json(text: str, name: str) -> Any:
    """The file's one value, or a list if there is one on each line."""
    check_size(len(text), MAX_JSON_BYTES, name)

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
