"""The lesson's tasks, done as it asks, with the results worked out from the definition."""

import pytest

from tests.lessons.running import explorers_of


def jam():
    (explorer,) = explorers_of("08_average_precision")
    return explorer


def test_raising_the_last_hit_changes_one_term():
    explorer = jam()
    explorer.move("marmalade", 5)
    assert explorer.state.value == pytest.approx((1 / 2 + 2 / 3 + 3 / 4 + 4 / 5) / 5)


def test_dropping_the_first_result_changes_three_terms():
    explorer = jam()
    explorer.move("jam-jars", 4)
    assert explorer.state.value == pytest.approx((3 + 4 / 9) / 5)


def test_without_popularity_the_first_three_terms_shrink():
    explorer = jam()
    explorer.set(popularity=0)
    assert explorer.state.value == pytest.approx((1 / 3 + 2 / 4 + 3 / 5 + 4 / 9) / 5)


def test_the_goal_needs_the_missed_document():
    explorer = jam()
    explorer.move("jam-jars", 4)
    explorer.move("marmalade", 6)
    assert explorer.state.value == pytest.approx((3 + 4 / 6) / 5)
    assert not explorer.goal_met
    explorer.move("pectin", 10)
    assert explorer.goal_met
