"""The lesson's tasks, done as it asks, with the results worked out from the definition."""

from collections import Counter
from itertools import combinations, product
from math import log2

import pytest

from irlearn import toy, trec_dl_2019
from tests.lessons.running import explorers_of

BY_HAND = {"dcg-by-hand": 2 / 1 + 3 / 2 + 1 / log2(5)}
LATE = "soda-potatoes", "floury-waxy", "air-fryer-chips", "oven-chips", "triple-chips"
EARLY = "air-fryer-chips", "floury-waxy", "soda-potatoes", "roasting-fats", "oven-chips"
MIXED = "floury-waxy", "air-fryer-chips", "oven-chips", "soda-potatoes", "roasting-fats"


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
    put_first(explorer, *LATE)
    assert_score(explorer.state.value, dcg(1, 2, 3, 3, 3), 6.214)
    assert explorer.goal_met
    explorer.set(gain="exponential")
    assert_score(explorer.state.value, dcg(1, 3, 7, 7, 7), 12.115)
    assert explorer.goal_met


def test_the_missed_page_gives_another_way_and_winning_twice_does_not():
    explorer = chips()
    put_first(explorer, *EARLY)
    assert explorer.goal_met
    explorer.move("triple-chips", 1)
    assert not explorer.goal_met


def shown_leads(explorer):
    """The lead over the rival that a reader sees with each gain, and what the goal says there."""
    leads, verdicts = [], set()
    for gain in "linear", "exponential":
        explorer.set(gain=gain)
        leads.append(round(explorer.state.value, 3) - round(explorer.state["Rival"], 3))
        verdicts.add(explorer.goal_met)
    return leads, verdicts


def test_with_the_original_discount_the_late_list_wins_twice_and_misses_the_goal():
    explorer = chips()
    put_first(explorer, *LATE)
    explorer.set(discount="original")
    leads, verdicts = shown_leads(explorer)
    assert min(leads) > 0
    assert verdicts == {False}


@pytest.mark.parametrize("discount", ["log2", "original"])
def test_the_goal_agrees_with_the_scores_at_every_setting(discount):
    explorer = chips()
    explorer.set(discount=discount)
    steps = [step / 20 for step in range(21)]
    # The sliders act only through the top five, so one setting stands for each that they give.
    settings = {
        tuple(toy.search("crispy-chips", depth=5, popularity=p, freshness=f)): (p, f)
        for p, f in product(steps, steps)
    }
    met = set()
    for (popularity, freshness), by_hand in [
        *((weights, ()) for weights in settings.values()),
        *(((0.2, 0.2), order) for order in (LATE, EARLY, EARLY[::-1], LATE[::-1], MIXED)),
    ]:
        explorer.set(popularity=popularity, freshness=freshness)
        put_first(explorer, *by_hand)
        (linear, exponential), verdicts = shown_leads(explorer)
        assert verdicts == {linear > 0 > exponential}
        met |= verdicts
    assert met == {True, False}


def test_on_real_systems_the_gain_seldom_changes_the_winner():
    linear, steep = trec_dl_2019("DCG@10"), trec_dl_2019("DCG(gain='exponential')@10")
    upsets = Counter(
        query
        for (one, other), query in product(combinations(linear, 2), linear["bm25base_p"])
        if (linear[one][query] - linear[other][query]) * (steep[one][query] - steep[other][query])
        < 0
    )
    assert (len(linear), round(upsets.total() / (666 * 43), 2)) == (37, 0.03)
    assert len(upsets) > 43 / 2  # and it is not the work of a few odd queries


def test_the_chart_follows_the_discount():
    explorer = chips()
    for discount in "original", "log2":
        explorer.set(discount=discount)
        assert f"{discount} is in use" in explorer._repr_mimebundle_()[0]["text/html"]
