"""A guess at an unknown layout. It is only ever offered as advice, never acted on."""

import re
from collections.abc import Sequence

from irlearn.measures.doubts import counts_up

from .rows import Kind


def guess_roles(sample: Sequence[Sequence[str]], kind: Kind) -> list[str | None] | None:
    """The likely role of each column, as `columns=` takes them.

    >>> guess_roles([["1", "28", "0", "0.0"], ["1", "35", "0", "0.0"]], "qrels")
    ['query', 'document', None, None]
    """
    columns = list(zip(*sample, strict=True))
    numbers = {
        at: list(map(float, column))
        for at, column in enumerate(columns)
        if all(re.fullmatch(r"-?\d+(\.\d*)?(e[-+]?\d+)?", cell) for cell in column)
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
    first_query = [row for row, id_ in enumerate(columns[query]) if id_ == columns[query][0]]
    for at in telling[1:]:
        if at in numbers and kind == "qrels":
            roles["grade"] = at
        elif at in numbers:
            roles["rank" if counts_up([numbers[at][row] for row in first_query]) else "score"] = at
    role_at = {at: role for role, at in roles.items()}
    return [role_at.get(at) for at in range(len(columns))]
