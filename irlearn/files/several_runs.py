"""Reading several runs: a list, {name: run}, or one table that holds them all."""

from collections.abc import Mapping, Sequence, ValuesView
from dataclasses import replace
from os import PathLike
from typing import Any, TypeAlias

from irlearn.errors import InputError, shown, warn

from .columns import Columns
from .run import Run, read_run, run_of
from .sources import Source, read_rows

Runs: TypeAlias = Sequence[Source] | Mapping[str, Source]

_REMEDY = "Pass a list of runs or {name: run}, even if there is only one."


def read_runs(runs: Runs | Source, *, columns: Columns | None = None) -> dict[Any, Run]:
    """Read one file or DataFrame that holds several systems' results, as {system: run}.

    Systems are told apart by TREC's tag, or by a column such as `system` or `run`. `columns` is as
    in `read_run`, with the further role "system". Runs that are already apart may be given as
    {name: run}, or as a list, which numbers them from 1.

    >>> import pandas as pd
    >>> table = pd.DataFrame({"system": ["old", "new"], "qid": 1, "doc": ["a", "b"], "score": 0.5})
    >>> read_runs(table)["new"]["1"]
    {'b': 0.5}
    """
    if is_one_table(runs):
        systems = load_systems(runs, columns)
        for note in dict.fromkeys(note for run in systems.values() for note in run._notes):
            warn(note)
        return systems
    several = isinstance(runs, Mapping | list | tuple | ValuesView) and not isinstance(runs, Run)
    if not several or not runs:
        raise InputError(f"Found {shown(runs)} in place of the runs. {_REMEDY}")
    named: Mapping[Any, Source] = runs if isinstance(runs, Mapping) else dict(enumerate(runs, 1))
    read = {}
    for name, given in named.items():
        try:
            read[name] = read_run(given, columns=columns)
        except InputError as error:
            one_ranking = isinstance(runs, Mapping) and isinstance(given, Mapping | list)
            hint = f" Is this one query's ranking? {_REMEDY}" if one_ranking else ""
            raise InputError(f"Run {shown(name)}: {error}{hint}") from None
    return read


def is_one_table(runs: object) -> bool:
    return isinstance(runs, str | PathLike) or hasattr(runs, "dtypes")


def load_systems(source: Source, columns: Columns | None = None) -> dict[str, Run]:
    """Each system's run, in the order of the rows, leaving the notes to the caller."""
    rows = read_rows(source, "run", columns, several=True)
    if "tag" not in rows:
        raise InputError(
            f"In {rows.name}, no column names the system. {_REMEDY} If a column does, give it "
            "the role 'system' in irlearn.read_runs(…, columns=…)."
        )
    places: dict[str, list[int]] = {}
    for row, tag in enumerate(rows.columns.pop("tag")):
        places.setdefault(tag.strip(), []).append(row)
    if "" in places:
        raise rows.error(places[""][0], "the system is missing. Fill it in, or remove the row.")
    return {
        system: run_of(replace(rows.take(chosen), notes=list(rows.notes)))
        for system, chosen in places.items()
    }
