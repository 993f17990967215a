"""Mistakes in going from each query's score to one number. Any measure allows them."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import replace
from statistics import median
from typing import Any

from irlearn.feedback.mistake import Attempts, MeanMistake
from irlearn.measures.queries import listed


def _flattened(many: Attempts, id_of: Callable[[str, Any], Any]) -> float:
    """The score of one long list: in order of score if there are scores, or else of query."""
    queries = many.by_query.items()
    judgments = {id_of(name, d): grade for name, a in queries for d, grade in a.judgments.items()}
    results = [
        (id_of(name, d), a.ranking.get(d, 0) if isinstance(a.ranking, Mapping) else 0)
        for name, a in queries
        for d in a.order
    ]
    order = [id_ for id_, _ in sorted(results, key=lambda result: -result[1])]
    return many.score(replace(many.counted[0], judgments=judgments, order=order, ranking=order))


_FLATTENED = MeanMistake(
    "queries-flattened",
    "Flattened the queries into one list",
    "You joined the results of the {count:query/queries} into one list, and scored that. "
    "Score each query alone, then take the mean.",
    lambda a: _flattened(a, lambda query, id_: (query, id_)),
    in_code=True,
)
AVERAGING_MISTAKES = (
    MeanMistake(
        "unanswered-dropped",
        "Dropped the unanswered queries",
        "You left out {silent}, for which the run has no results. An unanswered query scores 0; "
        "otherwise a system could gain by skipping the hard ones.",
        options={"unanswered": "skip"},
        whose="pytrec_eval",
    ),
    MeanMistake(
        "unanswered-counted",
        "Counted the unanswered queries",
        "You counted {silent}, for which the run has no results, as 0. Here unanswered queries "
        "are left out.",
        options={"unanswered": "zero"},
        whose="trec_eval with -c, and irlearn's default",
    ),
    MeanMistake(
        "unjudged-queries-counted",
        "Counted queries that have no judgments",
        lambda a: (
            f"You scored {listed(list(a.unjudged))} as 0. With no judgments a query cannot be "
            "scored, so leave it out."
        ),
        reads=lambda a: replace(a, by_query={**a.by_query, **a.unjudged}),
    ),
    MeanMistake(
        "barren-queries-dropped",
        "Dropped the queries with nothing relevant",
        "Of the {count:query/queries}, you left out those with no relevant document. Here they "
        "score 0, and count.",
        whose="those who take 0/0 as undefined",
        reads=lambda a: a.keeping(lambda query: query.relevant),
    ),
    MeanMistake(
        "zero-scores-dropped",
        "Dropped the queries that score 0",
        "Of the {count:query/queries}, you averaged only those that score above 0. Failures "
        "count too.",
        reads=lambda a: a.keeping(a.score),
    ),
    MeanMistake(
        "sum-for-mean",
        "Added the scores, but did not divide",
        "You added the scores of the {count:query/queries}, and stopped short of their mean.",
        lambda a: sum(a.scores),
    ),
    MeanMistake(
        "median-for-mean",
        "The median in place of the mean",
        "You took the middle of the {count:score}, not their mean.",
        lambda a: median(a.scores),
    ),
    _FLATTENED,
    replace(
        _FLATTENED, name="queries-merged", gives=lambda a: _flattened(a, lambda query, id_: id_)
    ),
    MeanMistake(
        "only-first-query",
        "`return` inside the loop",
        "You scored only the first of the {count:query/queries}, as happens when `return` is "
        "indented inside the loop. Move it out, so that it runs once the loop has finished.",
        lambda a: a.scores[0] / a.count,
        in_code=True,
        in_a_loop=ast.Return,
    ),
    MeanMistake(
        "only-last-query",
        "Wrote `=` for `+=`",
        "Only the last of the {count:query/queries} counts in your sum, as happens when `=` "
        "replaces the total each time. Add to it with `+=`.",
        lambda a: a.scores[-1] / a.count,
        in_code=True,
        in_a_loop=ast.Assign,
    ),
)
