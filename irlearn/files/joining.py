"""Joining each query's results with its judgments, and the signs that they do not match."""

from collections.abc import Mapping, Sequence

from irlearn.errors import shown
from irlearn.files.qrels import Qrels
from irlearn.files.results import NO_RESULTS
from irlearn.files.run import Run
from irlearn.measures.doubts import AS_TEXT, USUAL_GRADES, respelling, seem_swapped
from irlearn.measures.measure import Measure
from irlearn.measures.queries import listed
from irlearn.measures.ranking import JudgedRanking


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
    """A note for each threshold that some query's grades never reach, and who scores 0 for it."""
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
    return list(notes.values())
