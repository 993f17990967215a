"""The lesson's tasks, done as it asks, with the results worked out from the definition."""

from fractions import Fraction
from statistics import geometric_mean, mean

import pytest

from irlearn import toy
from tests.lessons.running import explorers_of


def all_queries():
    (explorer,) = explorers_of("09_mean_average_precision")
    return explorer


def exact_aps(**weights):
    aps = {}
    for query, ranking in toy.run(**weights).items():
        relevant = toy.relevant(query)
        hits = [rank for rank, document in enumerate(ranking, start=1) if document in relevant]
        aps[query] = sum(
            Fraction(found, rank * len(relevant)) for found, rank in enumerate(hits, start=1)
        )
    return aps


def changes(**weights):
    before, after = exact_aps(), exact_aps(**weights)
    return [after[query] - before[query] for query in before]


@pytest.mark.parametrize(
    ("weights", "quoted"),
    [
        ({}, {"MAP": 0.501, "GMAP": 0.324}),
        ({"popularity": 0.6}, {"MAP": 0.478}),
        ({"popularity": 0.1}, {"MAP": 0.506, "GMAP": 0.240}),
        ({"freshness": 1}, {"MAP": 0.419}),
    ],
)
def test_the_quoted_means(weights, quoted):
    explorer, aps = all_queries(), [float(ap) for ap in exact_aps(**weights).values()]
    explorer.set(**weights)
    assert explorer.state["MAP"] == pytest.approx(mean(aps))
    assert explorer.state["GMAP"] == pytest.approx(geometric_mean(max(ap, 1e-5) for ap in aps))
    assert {name: round(explorer.state[name], 3) for name in quoted} == quoted


def test_the_proposal_moves_most_queries():
    moves = changes(popularity=0.6)
    assert (sum(move > 0 for move in moves), sum(move < 0 for move in moves)) == (7, 15)


def test_less_popularity_makes_a_second_total_failure():
    explorer = all_queries()
    assert explorer.state.per_query["roman-pasta"] == pytest.approx(1 / 9)
    explorer.set(popularity=0.1)
    failures = {query for query, ap in explorer.state.per_query.items() if ap == 0}
    assert failures == {"curry-too-hot", "roman-pasta"}


def test_freshness_doubles_two_queries_and_hurts_twenty():
    before, after = exact_aps(), exact_aps(freshness=1)
    assert all(after[query] == 2 * before[query] for query in ("air-fryer", "dense-loaf"))
    assert sum(move < 0 for move in changes(freshness=1)) == 20


def test_the_goal_needs_both_sliders():
    explorer = all_queries()
    for step in range(21):
        for weight in "popularity", "freshness":
            explorer.reset()
            explorer.set(**{weight: step / 20})
            assert not explorer.goal_met
    explorer.set(popularity=0.35, freshness=0.1)
    assert explorer.state.per_query["roman-pasta"] == pytest.approx(1 / 4)
    assert explorer.goal_met
