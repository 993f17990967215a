"""Python's and pandas' values as columns of ids and of numbers."""

from contextlib import suppress
from typing import Any

import polars as pl

from irlearn._errors import InputError, shown
from irlearn._judged.inputs import read_id, read_number, scalar

EXACT = {"float16": 2**11, "float32": 2**24, "float64": 2**53}  # whole numbers held exactly


def id_column(values: list[Any], role: str, exact: int, place: str) -> list[Any]:
    if set(map(type, values)) <= {str, int}:
        return list(map(str, values))
    ids: list[str | None] = []
    for number, value in enumerate(values, 1):
        try:
            ids.append(None if value is None else text_id(value, f"{role} column", exact))
        except InputError as error:
            raise InputError(f"{place} {number}: {error}") from None
    return ids


def text_ids(values: list[Any], where: str) -> list[str]:
    if set(map(type, values)) <= {str, int}:
        return list(map(str, values))
    return [text_id(value, where) for value in values]


def text_id(value: Any, where: str, exact: int = EXACT["float64"]) -> str:
    """An id as text. pandas turns integers into floats, so 7.0 is '7'."""
    if isinstance(scalar(value), float) and abs(value) >= exact:
        raise InputError(
            f"The id {value} is a float too large to have kept its last digits. Load the ids as "
            "text, as with pandas.read_csv(…, dtype=str)."
        )
    return str(read_id(value, where.removeprefix("the ")))


def text_column(values: list[Any]) -> pl.Series:
    try:
        return pl.Series(values, dtype=pl.String)
    except (UnicodeError, TypeError):
        raise InputError("An id holds half of a Unicode surrogate pair. Correct it.") from None


def number_column(values: list[Any]) -> pl.Series:
    """Floats if all are numbers. Otherwise text, for numbers.py to read or to point at."""
    with suppress(InputError, OverflowError):
        if set(map(type, values)) <= {float, int}:
            return pl.Series(list(map(float, values)), dtype=pl.Float64)
        floats = [float(read_number(value, "", finite=False)) for value in values]
        return pl.Series(floats, dtype=pl.Float64)
    return text_column(
        [value if isinstance(value, str | None) else shown(scalar(value)) for value in values]
    )
