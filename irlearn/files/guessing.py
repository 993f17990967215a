"""A guess at an unknown layout. It is only ever offered as advice, never acted on."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from irlearn.measures.doubts import counts_up

from .ranks import trend
from .rows import Kind

_PLAIN_NUMBER = re.compile(r"-?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d+)?")
_VERDICT = re.compile(r"[^\W\d]+([ -][^\W\d]+)?")  # such as True, or "not relevant"


def guess_roles(sample: Sequence[Sequence[str]], kind: Kind) -> list[str | None] | None:
    """The likely role of each column, as `columns=` takes them.

    >>> guess_roles([["1", "28", "0", "0.0"], ["1", "35", "0", "0.0"]], "qrels")
    ['query', 'document', None, None]
    """
    columns = list(zip(*sample, strict=True))
    numbers = {
        at: [float(cell.replace(",", ".")) for cell in column]
        for at, column in enumerate(columns)
        if all(_PLAIN_NUMBER.fullmatch(cell) for cell in column)
    }
    has_row_numbers = len(columns) > 3 and len(sample) > 1 and counts_up(numbers.get(0, [2]))
    query = 1 if has_row_numbers else 0
    # A column of zeros, or one that never changes, tells the documents nothing.
    telling = [
        at
        for at in range(query + 1, len(columns))
        if any(numbers.get(at, [1])) and (len(set(columns[at])) > 1 or len(sample) == 1)
    ]
    if not telling or len(columns) > 12:
        return None
    roles = {"query": query, "document": telling[0]}
    for at in telling[1:]:
        if at in numbers and kind == "qrels":
            roles["grade"] = at
        elif at in numbers:
            roles[_order_role(sample, query, at)] = at
    role_at = {at: role for role, at in roles.items()}
    return [role_at.get(at) for at in range(len(columns))]


def guess_the_rest(
    known: Mapping[str, int],
    spare: list[int],
    sample: Sequence[Sequence[Any]],
    ids: Sequence[str],
    number: str | None,
) -> dict[str, int | None]:
    """Give the `spare` columns the roles that no name gave. None marks a role left in doubt."""

    def all_like(pattern: re.Pattern[str], at: int) -> bool:
        cells = [str(row[at]) for row in sample if row[at] not in (None, "")]
        return bool(cells) and all(map(pattern.fullmatch, cells))

    missing = [role for role in ids if role not in known]
    choices = []
    if number and len(spare) > len(missing):
        late = spare[len(missing) :]  # ids, which may be numbers too, tend to come first
        choices = [at for at in late if all_like(_PLAIN_NUMBER, at)]
        choices = choices or [at for at in spare if all_like(_PLAIN_NUMBER, at)]
        if number == "grade" and not choices:
            choices = [at for at in spare[-1:] if not sample or all_like(_VERDICT, at)]
    rest = [at for at in spare if at not in choices]
    guess: dict[str, int | None] = dict(known)
    guess |= (
        zip(missing, rest, strict=True) if len(rest) == len(missing) else dict.fromkeys(missing)
    )
    if number and len(choices) == 1:
        query = guess["query"]
        if number == "score" and query is not None:
            number = _order_role(sample, query, choices[0])
        guess[number] = choices[0]
    elif number and (choices or (number == "score" and len(spare) > len(missing))):
        guess[number] = None
    return guess


def _order_role(sample: Sequence[Sequence[Any]], query: int, at: int) -> str:
    """Results are mostly written best first, so numbers that rise down every list are no scores."""
    lists: dict[str, list[float]] = {}
    for row in sample:
        if row[at] not in (None, ""):
            lists.setdefault(str(row[query]), []).append(float(str(row[at]).replace(",", ".")))
    if lists and all(counts_up(sorted(each)) for each in lists.values()):
        falls = any(each != sorted(each) for each in lists.values())
        return "score" if falls and all(counts_up(e[::-1]) for e in lists.values()) else "rank"
    return "distance" if trend(lists.values()) > 0 else "score"
