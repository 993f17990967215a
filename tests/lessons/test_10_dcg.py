"""The lesson's tasks, done as it asks, with the results worked out from the definition."""

from math import log2

import pytest

from tests.lessons.running import explorers_of


def chips():
    (explorer,) = explorers_of("10_dcg")
    return explorer


def dcg(*gains):
    return sum(gain / log2(rank + 1) for rank, gain in enumerate(gains, start=1))


def assert_score(score, by_definition, quoted):
    assert score == pytest.approx(by_definition)
    assert round(score, 3) == quoted


def put_first(explorer, *documents):
    for rank, document in enumerate(documents, start=1):
        explorer.move(document, rank)


def test_only_the_usual_discount_tells_rank_1_from_rank_2():
    explorer = chips()
    for rank, grades, quoted in (2, (3, 0, 3, 0, 1), 4.887), (1, (0, 3, 3, 0, 1), 3.780):
        explorer.set(discount="log2")
        explorer.move("fish-batter", rank)
        assert_score(explorer.state.value, dcg(*grades), quoted)
        explorer.set(discount="original")
        assert_score(explorer.state.value, 3 + 3 / log2(3) + 1 / log2(5), 5.323)


def test_without_freshness_the_gain_picks_the_winner():
    explorer = chips()
    explorer.set(freshness=0)
    assert_score(explorer.state.value, dcg(3, 3, 0, 0, 3), 6.053)
    assert_score(explorer.state["Rival"], dcg(3, 2, 3, 1, 0), 6.193)
    explorer.set(gain="exponential")
    assert_score(explorer.state.value, dcg(7, 7, 0, 0, 7), 14.124)
    assert_score(explorer.state["Rival"], dcg(7, 3, 7, 1, 0), 12.823)
    assert not explorer.goal_met


def test_leaving_the_best_until_late_meets_the_goal_whichever_gain_is_shown():
    explorer = chips()
    put_first(
        explorer, "soda-potatoes", "floury-waxy", "air-fryer-chips", "oven-chips", "triple-chips"
    )
    assert_score(explorer.state.value, dcg(1, 2, 3, 3, 3), 6.214)
    assert explorer.goal_met
    explorer.set(gain="exponential")
    assert_score(explorer.state.value, dcg(1, 3, 7, 7, 7), 12.115)
    assert explorer.goal_met


def test_the_missed_page_gives_another_way_and_winning_twice_does_not():
    explorer = chips()
    put_first(
        explorer, "air-fryer-chips", "floury-waxy", "soda-potatoes", "roasting-fats", "oven-chips"
    )
    assert explorer.goal_met
    explorer.move("triple-chips", 1)
    assert not explorer.goal_met
