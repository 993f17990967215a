"""Input as a table, before it is checked, with what a message needs to point into it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, Literal, TypeAlias

from irlearn.errors import InputError, shown

Kind: TypeAlias = Literal["qrels", "run"]

NUMBER_ROLES = ("grade", "score", "distance", "rank", "rank_or_score")


@dataclass
class Rows:
    """A row for each judgment or result, held column by column.

    The columns are `query` and `document`, and perhaps `system`, `tag` and the NUMBER_ROLES.
    """

    name: str  # a path, or "the run"
    unit: str | None  # what `lines` counts; nested dicts have nothing to count
    lines: Sequence[int] = ()
    columns: dict[str, list[Any]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    separator: str | None = None  # of the cells, if they come from a CSV file
    only_ids: bool = False  # any numbers are ours, since the source gave none
    roles_given: bool = False  # by columns=, and so not to be doubted
    cut_cells: dict[str, list[str]] = field(default_factory=dict)  # by query: "a, b", read as two

    def __getitem__(self, role: str) -> list[Any]:
        return self.columns[role]

    def __contains__(self, role: str) -> bool:
        return role in self.columns

    def __len__(self) -> int:
        return len(self.lines)

    def by_query(self) -> Iterator[tuple[str, "Rows"]]:
        """Each query with its own rows, in the order that they came in."""
        stretches = [(query, len(list(same))) for query, same in groupby(self["query"])]
        if len(dict(stretches)) < len(stretches):  # some query's rows are scattered
            yield from self.take(sorted(range(len(self)), key=self["query"].__getitem__)).by_query()
            return
        start = 0
        for query, count in stretches:
            part = slice(start, start + count)
            columns = {role: column[part] for role, column in self.columns.items()}
            yield query, replace(self, lines=self.lines[part], columns=columns)
            start += count

    def by(self, role: str) -> dict[str, "Rows"]:
        """The rows that have each value of a column, in the order that the values first come."""
        places: dict[str, list[int]] = {}
        for row, value in enumerate(self[role]):
            places.setdefault(value, []).append(row)
        return {value: self.take(chosen) for value, chosen in places.items()}

    def take(self, chosen: Sequence[int]) -> "Rows":
        """The rows at these positions."""
        columns = {role: [column[row] for row in chosen] for role, column in self.columns.items()}
        return replace(self, lines=[self.lines[row] for row in chosen], columns=columns)

    def place(self, *rows: int) -> str:
        """Where some rows came from."""
        if self.unit is None:
            return f"In {self.name}, query {shown(self['query'][rows[0]])}"
        lines = dict.fromkeys(f"{self.unit} {self.lines[row]}" for row in rows)
        return f"In {self.name}, {' and '.join(lines)}"

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.place(row)}: {problem}")
