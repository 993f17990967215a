"""Which queries count towards a mean, and joining each of them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from irlearn.errors import InputError, shown, warn

from .doubts import AS_TEXT, ratings_note
from .inputs import Judgments, Ranking, read_id, read_query_quietly, report
from .ranking import JudgedRanking, join

Unanswered: TypeAlias = Literal["zero", "skip"]
ManyJudgments: TypeAlias = Mapping[Any, Judgments]
ManyRankings: TypeAlias = Mapping[Any, Ranking]


def judge_queries(
    qrels: ManyJudgments,
    run: ManyRankings,
    *,
    rel: float | None = None,
    unanswered: Unanswered = "zero",
    fate: str = "scored 0",
) -> dict[str, JudgedRanking]:
    """Join every query that counts, with a warning for each thing that could surprise.

    `rel` is the measure's threshold of relevance, if it has one.
    """
    judgments, rankings = by_query(qrels, "qrels"), by_query(run, "run")
    queries = {}
    doubts: dict[str, list[str]] = {}
    for query in judgments:
        try:
            grades, order, found = read_query_quietly(judgments[query], rankings.get(query, ()))
        except InputError as error:
            raise InputError(f"Query {shown(query)}: {error}") from None
        queries[query] = join(grades, order)
        for cause, doubt in found.items():
            doubts.setdefault(cause, []).append(f"Query {shown(query)}: {doubt}")
    judged = [query for query in queries if queries[query].all_grades]
    answered = [query for query in rankings if query not in queries or queries[query].length]
    counted, notes = select_queries(judged, answered, unanswered, fate)
    for note in notes:
        warn(note)
    for cause, found_in in doubts.items():
        # One list in many may look swapped, or like ranks, by chance.
        if cause == "spelling" or 2 * len(found_in) > len(set(judged) & set(answered)):
            report(cause, found_in[0])
    queries = {query: queries[query] for query in counted}
    lowest = rel or 1
    if barren := [query for query in counted if max(queries[query].all_grades) < lowest]:
        warn(f"Nothing is graded {lowest} or more for {listed(barren)}: scored 0, and counted.")
    used = {grade for query in queries.values() for grade in query.all_grades}
    if rel and (ratings := ratings_note(used, rel)):
        warn(ratings)
    return queries


def select_queries(
    judged: Collection[str],
    answered: Collection[str],
    unanswered: Unanswered,
    fate: str = "scored 0",
) -> tuple[list[str], list[str]]:
    """The queries that count, in the order of `judged`, and notes on those that do not pair up."""
    if unanswered not in ("zero", "skip"):
        raise InputError(f"unanswered={shown(unanswered)} must be 'zero' or 'skip'.")
    for name, queries in ("qrels are", judged), ("run is", answered):
        if not queries:
            raise InputError(f"The {name} empty, so there is nothing to score.")
    has_judgments, has_answer = set(judged), set(answered)
    if has_judgments.isdisjoint(has_answer):
        raise InputError(_no_query_in_common(judged, answered))
    notes = []
    if missing := [query for query in judged if query not in has_answer]:
        fate = fate if unanswered == "zero" else "left out of the mean"
        notes.append(f"No results for {listed(missing)}: {fate}.")
    if extra := [query for query in answered if query not in has_judgments]:
        notes.append(f"No judgments for {listed(extra)}: left out of the mean.")
    return [query for query in judged if unanswered == "zero" or query in has_answer], notes


def listed(queries: Sequence[str]) -> str:
    """Queries as a message counts and names them."""
    if len(queries) == 1:
        return f"query {shown(queries[0])}"
    names = ", ".join(map(shown, queries[:3])) + (", …" if len(queries) > 3 else "")
    return f"{len(queries):,} queries ({names})"


def _no_query_in_common(judged: Collection[str], answered: Collection[str]) -> str:
    def core(query: str) -> str:
        return query.strip().lower().removesuffix(".0").lstrip("q0")

    by_core = {core(query): query for query in answered}
    twin = next((query for query in judged if core(query) in by_core), None)
    if twin is None:
        example = f"The qrels have {shown(min(judged))} and the run has {shown(min(answered))}."
    else:
        example = f"{shown(twin)} in the qrels looks like {shown(by_core[core(twin)])} in the run."
    return f"The qrels and the run have no query in common. {example} {AS_TEXT}"


def by_query(many: Any, name: str) -> dict[str, Any]:
    """Qrels or a run as a dict, with each query's id as text."""
    if not isinstance(many, Mapping):
        raise InputError(
            f"Found {shown(many)} in place of the {name}. Pass a dict with an entry for each "
            "query; for files and tables, use irlearn.evaluate."
        )
    entries = {}
    for key, value in many.items():
        query = str(read_id(key, name))
        if query in entries:
            raise InputError(f"Query {query} is in the {name} twice, as text and as an integer.")
        entries[query] = value
    return entries
