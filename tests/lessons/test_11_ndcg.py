"""The lesson's tasks, done as it asks, with the results worked out from the definition."""

from math import log2

import pytest

from tests.lessons.running import explorers_of

FOUND = [1, 3, 0, 3, 0, 0, 0, 0, 0, 0]
IDEAL = [3, 3, 3, 3, 2, 1, 1]


def pasta():
    (explorer,) = explorers_of("11_ndcg")
    return explorer


def dcg(grades, k=5):
    return sum(grade / log2(rank + 1) for rank, grade in enumerate(grades[:k], start=1))


def assert_score(score, by_definition, quoted):
    assert score == pytest.approx(by_definition)
    assert round(score, 3) == quoted


def test_a_weight_changes_the_list_and_not_the_ideal():
    explorer = pasta()
    explorer.set(freshness=0.7)
    assert explorer.state.ranking[:3] == ["cacio-e-pepe", "pasta-water", "puttanesca"]
    assert_score(explorer.state["DCG@5"], dcg([3, 1, 3]), 5.131)
    assert_score(explorer.state.value, dcg([3, 1, 3]) / dcg(IDEAL), 0.607)


def test_a_perfectly_sorted_list_scores_below_1():
    explorer = pasta()
    explorer.move("cacio-e-pepe", 1)
    explorer.move("puttanesca", 2)
    assert_score(explorer.state.value, dcg([3, 3, 1]) / dcg(IDEAL), 0.638)


def test_a_judgment_below_the_cutoff_raises_the_ideal():
    explorer = pasta()
    explorer.grade("ramen-eggs", 3)
    assert_score(explorer.state.value, dcg(FOUND) / dcg([3] * 5), 0.473)


@pytest.mark.parametrize(
    ("k", "quoted"),
    [(1, 0.333), (2, 0.591), (3, 0.453), (4, 0.545), (5, 0.495), (7, 0.457), (10, 0.457)],
)
def test_the_score_rises_and_falls_with_the_cutoff(k, quoted):
    explorer = pasta()
    explorer.set(k=k)
    assert_score(explorer.state.value, dcg(FOUND, k) / dcg(IDEAL, k), quoted)


def test_the_goal_needs_both_missed_recipes_and_the_ragu_fifth():
    explorer = pasta()
    for document in "ragu", "aglio-olio", "carbonara", "puttanesca", "cacio-e-pepe":
        explorer.move(document, 1)
    assert_score(explorer.state.value, dcg([3, 3, 3, 3, 0]) / dcg(IDEAL), 0.909)
    assert explorer.goal_met
    explorer.move("ragu", 4)
    assert_score(explorer.state.value, dcg([3, 3, 3, 0, 3]) / dcg(IDEAL), 0.893)
    assert not explorer.goal_met
    explorer.move("ragu", 6)
    assert explorer.state.value > 0.9
    assert not explorer.goal_met
