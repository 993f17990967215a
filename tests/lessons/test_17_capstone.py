"""The lesson's tasks on the toy collection, with the results worked out from the definitions."""

import re
from math import log2
from statistics import fmean

import pytest
from scipy.stats import kendalltau, ttest_rel

import irlearn as ir
from irlearn import toy
from tests.lessons.running import explorers_of, run_lesson, sources_of

IDEAL = 3 + 2 / log2(3)


def curry(**ranks):
    (explorer,) = explorers_of("17_capstone")
    for document, rank in ranks.items():
        explorer.move(document.replace("_", "-"), rank)
    return explorer


def scores(explorer):
    return [explorer.state[measure] for measure in ("AP@10", "nDCG@10", "RR@10")]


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
    code = " ".join(sources_of("17_capstone"))
    assert [name for name in [*toy.queries, "ir.toy"] if name in code] == []


def test_the_verdicts_hold_at_other_depths():
    systems = run_lesson("17_capstone").names["systems"]
    for measure in "AP@10", "AP@20", "AP":
        plain, stemmed, no_length = (
            ir.evaluate(toy.qrels(), run, measure).per_query[measure] for run in systems.values()
        )
        assert (stemmed - plain).mean() > 0.04
        assert abs((no_length - plain).mean()) < 0.01
        assert 2 * ttest_rel(stemmed, plain).pvalue > 0.05


def test_the_pages_that_the_curry_needs_share_no_word_with_it():
    for document in toy.relevant("curry-too-hot"):
        text = ir.load_toy().documents[document].lower()
        assert not re.search(r"\b(curr|too|hot)", text)


def test_real_systems_are_ordered_much_alike_but_for_the_winner():
    ap, ndcg = (
        [fmean(scores.values()) for scores in ir.trec_dl_2019(measure).values()]
        for measure in ("AP@10", "nDCG@10")
    )
    assert round(kendalltau(ap, ndcg).statistic, 2) == 0.85
    assert ap.index(max(ap)) != ndcg.index(max(ndcg))
