"""The lesson's tasks on the toy collection, with the results worked out from the definitions."""

from math import log2

import pytest

from irlearn import toy
from tests.lessons.running import explorers_of, read_lesson

IDEAL = 3 + 2 / log2(3)


def curry(**ranks):
    (explorer,) = explorers_of("17_capstone")
    for document, rank in ranks.items():
        explorer.move(document.replace("_", "-"), rank)
    return explorer


def scores(explorer):
    return [explorer.state[measure] for measure in ("AP", "nDCG@10", "RR")]


def test_reranking_cannot_help_a_list_with_nothing_relevant():
    explorer = curry()
    explorer.move(explorer.state.ranking[-1], 1)
    assert scores(explorer) == [0, 0, 0]


def test_only_ndcg_tells_the_two_repairs_apart():
    assert scores(curry(raita=1)) == pytest.approx([1 / 2, 2 / IDEAL, 1])
    assert scores(curry(tame_chilli=1)) == pytest.approx([1 / 2, 3 / IDEAL, 1])


def test_the_perfect_repair_scores_one():
    assert scores(curry(tame_chilli=1, raita=2)) == pytest.approx([1, 1, 1])


def test_the_goal_needs_the_better_page_second_and_the_other_from_four_to_seven():
    assert [r for r in range(3, 11) if curry(tame_chilli=2, raita=r).goal_met] == [4, 5, 6, 7]
    assert not any(curry(raita=2, tame_chilli=rank).goal_met for rank in range(3, 11))
    assert not curry(tame_chilli=1).goal_met
    assert scores(curry(tame_chilli=2, raita=5)) == pytest.approx(
        [(1 / 2 + 2 / 5) / 2, (3 / log2(3) + 2 / log2(6)) / IDEAL, 1 / 2]
    )


def test_no_code_names_a_toy_query_or_uses_the_toy_engine():
    code = " ".join(c.source for c in read_lesson("17_capstone").cells if c.cell_type == "code")
    assert [name for name in [*toy.queries, "ir.toy"] if name in code] == []
