"""From queries, documents and runs to a pool that is ready to judge."""

import math
from collections.abc import Collection, Mapping, Sequence
from os import PathLike
from random import Random
from typing import Any

from irlearn.errors import InputError, shown, warn
from irlearn.files.ids import text_id
from irlearn.files.run import Runs
from irlearn.measures.queries import listed
from irlearn.text import counted

from .assessment import Assessment, Material
from .pooling import pool
from .verdicts import MAX_GRADES, Pair, Verdicts


def assess(
    queries: Mapping[Any, str],
    documents: Mapping[Any, str],
    runs: Runs,
    depth: int = 10,
    *,
    path: str | PathLike[str],
    grades: Sequence[str] = ("Not relevant", "Relevant", "Highly relevant"),
) -> Assessment:
    """Judge the runs' top results in a notebook, one at a time, and blind to system and rank.

    `queries` and `documents` are {id: text}, and `runs` and `depth` are as in `pool`. Each verdict
    is saved at once to the qrels file at `path`, and what that file already grades is not asked
    again. `grades` names the grades 0, 1, 2 and so on. The result has `.qrels`, and `.current`,
    `.grade(number)`, `.skip()`, `.undo()` and `.revisit(query, document)` for judging from code.
    """
    labels, questions = _labels(grades), _by_id(queries, "queries")
    pooled = _pool_for(questions, pool(runs, depth))
    shuffler = Random()  # with no seed, so that two judges seldom meet at one document
    pairs = [
        Pair(query, document)
        for query, ids in pooled.items()
        for document in shuffler.sample(sorted(ids), len(ids))
    ]
    texts = _by_id(documents, "documents")
    asked = _texts(questions, pooled, "query")
    to_show = _texts(texts, {pair.document for pair in pairs}, "document")
    verdicts = Verdicts(path, pooled)
    earlier = {pair: grade for pair, grade in verdicts.grades.items() if pair.query in asked}
    if (top := max(earlier.values(), default=0)) > len(labels) - 1:
        raise _shorter_scale(top, len(labels), verdicts.path.name)
    # An earlier verdict can be revisited even if today's runs do not return its document.
    to_show |= {id_: texts[id_] for _, id_ in earlier if isinstance(texts.get(id_), str)}
    return Assessment(Material(pairs, asked, to_show, labels), verdicts)


def _shorter_scale(top: float, count: int, name: str) -> InputError:
    names = [str(grade) for grade in range(min(math.ceil(top) + 1, MAX_GRADES))]
    go_on = f"To go on with its scale, name every grade, as grades={names} does. "
    return InputError(
        f"{name} has grades up to {top:g} for these queries, but yours would run from 0 to "
        f"{count - 1}. {go_on if top < MAX_GRADES else ''}To start afresh, choose another path."
    )


def _labels(grades: Any) -> list[str]:
    is_list = isinstance(grades, list | tuple) and all(isinstance(one, str) for one in grades)
    if not is_list or not 2 <= len(grades) <= MAX_GRADES:
        raise InputError(
            f"grades={shown(grades)} must list from 2 to {MAX_GRADES} names, the worst first, as "
            "['No', 'Yes'] does."
        )
    return list(grades)


def _by_id(texts: Any, name: str) -> dict[str, Any]:
    if not hasattr(texts, "items") or hasattr(texts, "columns") or not len(texts):
        raise InputError(f"Found {shown(texts)} in place of the {name}. Pass {{id: text}}.")
    by_id = {text_id(id_, name): text for id_, text in texts.items()}
    if len(by_id) < len(texts):
        raise InputError(f"Two of the {name} have the same id, as text. Give each its own.")
    return by_id


def _pool_for(queries: Collection[str], pooled: Mapping[str, set[str]]) -> dict[str, set[str]]:
    """The runs may answer more queries than are to be judged."""
    missing = [query for query in queries if query not in pooled]
    if len(missing) == len(queries):
        raise InputError(
            f"The runs answer none of the queries. The queries have the id {shown(missing[0])} "
            f"and the runs have {shown(min(pooled))}. Use the same ids in both."
        )
    if missing:
        warn(f"No run has results for {listed(missing)}, so there is nothing to judge there.")
    return {query: pooled[query] for query in queries if query in pooled}


def _texts(texts: Mapping[str, Any], ids: Collection[str], noun: str) -> dict[str, str]:
    if missing := sorted(id_ for id_ in ids if id_ not in texts):
        raise InputError(
            f"There is no text for {counted(len(missing), f'pooled {noun}')}, such as "
            f"{shown(missing[0])}. The texts have ids such as {shown(next(iter(texts)))}. Pass a "
            "text for every id that the runs return."
        )
    for id_ in ids:
        if not isinstance(texts[id_], str):
            raise InputError(f"The {noun} {shown(id_)} is {shown(texts[id_])}, but must be text.")
    return {id_: texts[id_] for id_ in ids}
