"""Joining each query's results with its judgments, and the signs that they do not match."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from irlearn.errors import shown
from irlearn.files.qrels import Qrels
from irlearn.files.results import NO_RESULTS
from irlearn.files.run import Run
from irlearn.measures.doubts import AS_TEXT, USUAL_GRADES, ratings_note, respelling, seem_swapped
from irlearn.measures.measure import Measure
from irlearn.measures.queries import listed
from irlearn.measures.ranking import JudgedRanking

_MOST_PARTS = 8  # that one id may have been cut into
_QUOTE = "To keep such ids whole, put each in quotation marks inside its cell."


def with_whole_ids(qrels: Qrels, runs: Iterable[Run]) -> Qrels:
    """A cell such as "Paris, Texas" was read as two ids. A run may show that it is one."""
    if not qrels._cut_cells:
        return qrels
    retrieved = {id_ for run in runs for each in run._entries.values() for id_ in each.documents()}
    judgments, notes = dict(qrels._entries), []
    for query, whole, parts in _cut_ids(qrels, retrieved):
        grades = judgments[query]
        if all(part in grades for part in parts):
            kept = {id_: grade for id_, grade in grades.items() if id_ not in parts}
            judgments[query] = kept | {whole: grades[parts[0]]}
            notes.append(
                f"For query {shown(query)}, the qrels' {shown(whole)} was taken as one id, since "
                f"it was retrieved whole. {_QUOTE}"
            )
    return Qrels(judgments, qrels._notes + notes[:1], qrels._only_ids) if notes else qrels


def _cut_ids(read: Qrels | Run, known: Collection[str]) -> list[tuple[str, str, list[str]]]:
    """Each query, known id and parts, where a cell that lists ids was cut inside that id."""
    found = []
    for query, cells in read._cut_cells.items():
        for cell in cells if query in read else ():
            parts = list(re.finditer(r"[^\s;|,]([^;|,\n]*[^\s;|,])?", cell))
            for at, first in enumerate(parts):
                for count, last in enumerate(parts[at + 1 : at + _MOST_PARTS], 2):
                    whole = cell[first.start() : last.end()]
                    if whole in known and whole not in read[query]:
                        found.append((query, whole, [part[0] for part in parts[at : at + count]]))
    return sorted(found, key=lambda cut: -len(cut[2]))


def join_all(
    qrels: Qrels, run: Run, queries: list[str]
) -> tuple[dict[str, JudgedRanking], str | None]:
    """Each query's judged ranking, and a note on the first id that only just fails to match."""
    joined, note = {}, None
    for query in queries:
        grades, results = qrels._entries[query], run._entries.get(query, NO_RESULTS)
        judged = JudgedRanking(*results.judged(grades), len(results), sorted(grades.values()))
        joined[query] = judged
        may_miss = not note and len(judged.ranks) < len(grades)
        if may_miss and (near_miss := respelling(grades, results.ids)):
            note = f"For query {shown(query)}, {near_miss}"
    return joined, note


def mismatch_notes(
    qrels: Qrels, run: Run, queries: Mapping[str, JudgedRanking], near_miss: str | None
) -> list[str]:
    notes = [near_miss] if near_miss else []
    answered = [query for query in queries if query in run]
    if not any(query.ranks for query in queries.values()):
        query = answered[0]
        judged, result = next(iter(qrels[query])), next(iter(run[query]))
        example = (
            f"For query {shown(query)}, the qrels have ids like {shown(judged)} and the run has "
            f"ids like {shown(result)}. {AS_TEXT}"
        )
        notes = [f"No retrieved document is judged. {near_miss or example}"]
    judged_ids = (
        {id_ for grades in qrels._entries.values() for id_ in grades} if run._cut_cells else ()
    )
    for query, whole, _ in _cut_ids(run, judged_ids)[:1]:
        notes = [
            f"For query {shown(query)}, the run's {shown(whole)} was read as several results, but "
            f"the qrels have it as one id. {_QUOTE}"
        ]
    if _seem_swapped(qrels, run, answered):
        notes.append(
            "The qrels look like results and the scores like grades. Are the two swapped? "
            "The qrels come first and the run second."
        )
    return notes


def _seem_swapped(qrels: Qrels, run: Run, queries: Sequence[str]) -> bool:
    if run._only_ids or not all(USUAL_GRADES.issuperset(r.scores) for r in run._entries.values()):
        return False
    signs = [
        seem_swapped(qrels[query].values(), run._entries[query].scores, listed=qrels._only_ids)
        for query in queries
    ]
    return signs.count(True) >= signs.count(False)


def nothing_relevant_notes(
    queries: Mapping[str, JudgedRanking],
    measures: Mapping[str, Measure],
    scores: Mapping[str, Sequence[float]],
) -> list[str]:
    """A note for each threshold that some query's grades never reach, or that every rating does."""
    names, best = list(queries), [max(query.all_grades) for query in queries.values()]
    notes: dict[tuple[int, ...], str] = {}
    thresholds = {measure.threshold for measure in measures.values()}
    for threshold in sorted(thresholds) or [0.0]:
        barren = tuple(at for at, grade in enumerate(best) if grade < threshold or grade <= 0)
        if not barren or barren in notes:
            continue
        highest = max(best[at] for at in barren)
        zero = [
            label
            for label, measure in measures.items()
            if measure.threshold > highest and not any(scores[label][at] for at in barren)
        ]
        fate = "scored 0, and counted"
        if len(zero) < len(scores):
            fate = f"counted, with 0 for {', '.join(zero)}" if zero else "counted all the same"
        level = threshold if highest > 0 else max(threshold, 1)
        where = listed([names[at] for at in barren])
        notes[barren] = f"Nothing is graded {level:g} or more for {where}: {fate}."
        if 0 < highest < 1:
            notes[barren] += f" To count lower grades, set rel, as in 'AP(rel={highest:g})'."
    binary = [measure.threshold for measure in measures.values() if "rel" in measure.options]
    ends = {query.all_grades[end] for query in queries.values() for end in (0, -1)}  # are sorted
    ratings = ratings_note(ends, min(binary)) if binary else None
    return [*notes.values(), *filter(None, [ratings])]
