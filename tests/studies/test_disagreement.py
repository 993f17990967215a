from itertools import permutations, product

import pytest

import irlearn as ir

MEASURES = {
    "AP": ir.average_precision,
    "RR": ir.reciprocal_rank,
    "nDCG": ir.ndcg,
    "Rprec": ir.r_precision,
    "P": ir.precision,
    "R": ir.recall,
}


def disagree_within(first, second, length):
    """By brute force, over every pair of rankings."""
    for relevant in range(1, 6):
        queries = [
            ir.from_grades(grades, missed=relevant - sum(grades))
            for size in range(1, length + 1)
            for grades in product((0, 1), repeat=size)
            if sum(grades) <= relevant
        ]
        scores = [(round(first(*query), 9), round(second(*query), 9)) for query in queries]
        if any(a > c and b < d for (a, b), (c, d) in permutations(scores, 2)):
            return True
    return False


@pytest.mark.parametrize(("first", "second"), list(permutations(MEASURES, 2)))
def test_the_pair_is_opposed_and_no_shorter_one_is(first, second):
    found = ir.find_disagreement(first, second, max_length=5)
    one, other = MEASURES[first], MEASURES[second]
    assert bool(found) == disagree_within(one, other, 5)
    if found:
        assert one(found.judgments, found.first) > one(found.judgments, found.second)
        assert other(found.judgments, found.first) < other(found.judgments, found.second)
        assert not disagree_within(one, other, max(len(found.first), len(found.second)) - 1)


def test_gains_disagree_only_on_graded_judgments():
    measures = "nDCG", "nDCG(gain='exponential')"
    assert "Try graded=True" in repr(ir.find_disagreement(*measures, max_length=4))
    found = ir.find_disagreement(*measures, graded=True)
    for gain, preferred in ("linear", found.first), ("exponential", found.second):
        scores = [ir.ndcg(found.judgments, one, gain=gain) for one in (found.first, found.second)]
        assert ir.ndcg(found.judgments, preferred, gain=gain) == max(scores) > min(scores)


def test_lower_fallout_is_the_better():
    found = ir.find_disagreement("Fallout(collection_size=50)", ir.recall)
    first, second = (
        ir.fallout(found.judgments, one, collection_size=50) for one in (found.first, found.second)
    )
    assert first < second


def test_none_is_said_clearly():
    found = ir.find_disagreement("DCG", "nDCG", max_length=7)  # one is a multiple of the other
    assert not found
    assert (found.judgments, found.first, found.second) == ({}, [], [])
    assert "never order" in repr(found)
    assert "up to 7 results" in found._repr_html_()


def test_the_table_shows_both_rankings_and_their_scores():
    found = ir.find_disagreement("RR", "AP")
    assert repr(found).split()[-6:] == ["second", "0", "1", "1", "0.500", "0.583"]  # (1/2 + 2/3)/2
    assert ">0.583</td>" in found._repr_html_()


@pytest.mark.parametrize(
    "options",
    [{"max_length": 13}, {"max_length": 0}, {"max_length": 2.5}, {"max_length": 7, "graded": True}],
)
def test_limits(options):
    with pytest.raises(ir.InputError, match="max_length"):
        ir.find_disagreement("AP", "RR", **options)
