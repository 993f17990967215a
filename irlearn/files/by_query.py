"""What qrels and runs share: each is used as a read-only dict of queries."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from itertools import islice
from typing import Any, Generic, NoReturn, TypeVar

from irlearn.errors import shown
from irlearn.measures.inputs import scalar
from irlearn.text import counted

Entry = TypeVar("Entry", bound=Sized)


class ReadOnly(dict[str, float]):
    """One query's entries. An edit would be lost, so it is refused. A copy is a plain dict."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError(
            "Qrels and runs are read-only. Edit a copy, and pass that instead: "
            "{query: dict(entries) for query, entries in original.items()}."
        )

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class ByQuery(Mapping[str, dict[str, float]], Generic[Entry]):
    _noun: str

    def __init__(
        self,
        entries: Mapping[str, Entry],
        notes: Sequence[str],
        only_ids: bool = False,
        cut_cells: Mapping[str, list[str]] | None = None,
    ) -> None:
        self._entries = {query: entries[query] for query in sorted(entries, key=natural)}
        self._notes, self._only_ids = list(notes), only_ids
        self._cut_cells = cut_cells or {}  # as in Rows

    @abstractmethod
    def _pairs(self, query: str) -> Iterable[tuple[str, float]]:
        """Each of the query's documents with its number."""

    def __getitem__(self, query: str | int) -> dict[str, float]:
        return ReadOnly(self._pairs(_as_id(query)))

    def __contains__(self, query: object) -> bool:
        return _as_id(query) in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        query, total = next(iter(self)), sum(map(len, self._entries.values()))
        entries = [f"{shown(id_)}: {value!r}" for id_, value in islice(self._pairs(query), 4)]
        example = ", ".join(entries if len(entries) < 4 else [*entries[:3], "…"])
        return (
            f"<{type(self).__name__}: {counted(total, self._noun)} for "
            f"{counted(len(self), 'query', 'queries')}, such as {shown(query)}: {{{example}}}>"
        )

    def _rows(self) -> Iterator[tuple[str, str, int, float]]:
        """The query, document, rank and number of every entry."""
        for query in self:
            for rank, (document, number) in enumerate(self._pairs(query), 1):
                yield query, document, rank, number


def natural(id_: str) -> tuple[list[Any], str]:
    """A sort key that puts q2 before q10.

    >>> sorted(["q10", "q2", "10", "9"], key=natural)
    ['9', '10', 'q2', 'q10']
    """
    parts: list[Any] = re.split("0*([0-9]+)", id_)
    parts[1::2] = [(len(digits), digits) for digits in parts[1::2]]
    return parts, id_


def _as_id(query: object) -> Any:
    return str(query).strip() if type(scalar(query)) in (int, str) else query
