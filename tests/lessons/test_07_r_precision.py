"""The lesson's tasks, done as it asks, with the results worked out from the definition."""

import pytest

from tests.lessons.running import explorers_of


def potatoes():
    (explorer,) = explorers_of("07_r_precision")
    return explorer


@pytest.mark.parametrize(("rank", "expected"), [(1, 3 / 5), (5, 3 / 5), (6, 2 / 5)])
def test_only_crossing_the_line_costs_anything(rank, expected):
    explorer = potatoes()
    explorer.move("proper-roasties", rank)
    assert explorer.state.value == pytest.approx(expected)


@pytest.mark.parametrize(("popularity", "rank", "found"), [(0.2, 7, 3), (0.15, 5, 4), (0, 4, 4)])
def test_a_page_climbs_twice_and_scores_once(popularity, rank, found):
    explorer = potatoes()
    explorer.set(popularity=popularity)
    assert explorer.state.ranking[rank - 1] == "floury-waxy"
    assert explorer.state.value == pytest.approx(found / 5)


@pytest.mark.parametrize(("rel", "expected"), [(2, 2 / 4), (3, 2 / 2)])
def test_a_stricter_judge_moves_the_line(rel, expected):
    explorer = potatoes()
    explorer.set(rel=rel)
    assert explorer.state.value == pytest.approx(expected)
    assert not explorer.goal_met


def test_promoting_strays_does_not_meet_the_goal():
    explorer = potatoes()
    explorer.grade("sunday-chicken", 1)
    assert explorer.state.value == pytest.approx(4 / 6)
    assert not explorer.goal_met
    explorer.grade("roast-tomato-soup", 1)
    assert explorer.state.value == pytest.approx(6 / 7)
    assert not explorer.goal_met


def test_overlooking_a_relevant_page_meets_the_goal():
    explorer = potatoes()
    explorer.grade("floury-waxy", 0)
    assert explorer.state.value == pytest.approx(3 / 4)
    assert explorer.goal_met
