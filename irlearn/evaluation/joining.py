"""Joining each query's results with its judgments."""

from irlearn.errors import shown
from irlearn.files.qrels import Qrels
from irlearn.files.results import NO_RESULTS
from irlearn.files.run import Run
from irlearn.measures.ranking import JudgedRanking
from irlearn.measures.spelling import respelling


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
