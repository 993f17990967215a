"""Input that can be scored, but hardly as it was meant, is never scored in silence."""

import re

import pytest

import irlearn as ir

pytestmark = pytest.mark.filterwarnings("error::irlearn.InputWarning")

CALLS = {
    "function": ir.average_precision,
    "mean": lambda j, r: ir.mean_average_precision({1: j, 2: j}, {1: r, 2: r}),
    "evaluate": lambda j, r: ir.evaluate({1: j, 2: j}, {1: r, 2: r}, "AP"),
    "explain": lambda j, r: ir.explain("AP", j, r),
    "explore": lambda j, r: ir.explore("AP", j, r),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("judgments", "ranking", "message"),
    [
        (["a", "b", "c", "d"], {"a": 1, "c": 2, "z": 1}, "swapped"),
        (["a", "b"], {"a": 1, "c": 0, "z": 1}, "swapped"),
        ({"a": 9.5, "b": 4.5, "c": 0.1}, {"a": 1, "c": 0}, "swapped"),
        ({"a": 1}, {"a": 1, "b": 2, "c": 3}, "count up as ranks do"),
        ({"a": 1}, {"a": 0, "b": 1}, "count up as ranks do"),
        (["caf\u00e9", "x"], ["cafe\u0301", "x"], r"cafe\\u0301.*caf\\xe9"),
        (["\ufeffa", "x"], ["a", "x"], "two documents"),
        (["Doc1", "x"], ["doc1", "x"], "two documents"),
        (["a;b", "x"], ["a", "x"], "as one id"),
    ],
)
def test_a_doubt_is_raised_once(call, judgments, ranking, message):
    with pytest.warns(ir.InputWarning, match=message) as said:
        CALLS[call](judgments, ranking)
    assert len(said) == 1


def test_ids_that_kept_their_line_ends():
    with pytest.warns(ir.InputWarning, match=r"has 'a' and the judgments have 'a\\n'"):
        ir.average_precision({"a\n": 1, "b\n": 1}, ["a", "b"])
    assert ir.evaluate({"q": ["a\n", "b\n"]}, {"q": ["a", "b"]}, "AP").mean == {"AP": 1}


def test_a_list_and_a_set_in_the_wrong_order():
    with pytest.warns(ir.InputWarning, match="swapped"):
        ir.precision(["a", "b", "c"], {"a", "z"})
    with pytest.raises(ir.InputError, match="swapped"):
        ir.average_precision(["a", "b", "c"], {"a", "z"})


@pytest.mark.parametrize("call", ["function", "mean", "evaluate"])
@pytest.mark.parametrize(
    ("judgments", "ranking"),
    [
        (["a", "c"], {"a": 3, "b": 2, "c": 1}),
        (["a", "c"], {"a": 1, "b": 3, "c": 2}),
        (["a", "c"], {"a": 3, "b": 2, "c": 2}),
        (["a", "c", "y", "z"], {"a": 0.9, "b": 0.5}),
        (["a"], {"a": 1, "b": 1}),
        (["a", "c", "z"], ["a", "b"]),
        ({"a": 1, "A": 0}, ["A", "a"]),
    ],
)
def test_honest_input_raises_none(call, judgments, ranking, recwarn):
    CALLS[call](judgments, ranking)
    assert not recwarn.list


def test_a_short_list_from_a_run_is_not_taken_for_grades():
    assert ir.recall(["a", "y", "z"], ir.read_run({"q": ["a", "b"]})["q"]) == 1 / 3


@pytest.mark.parametrize("call", ["function", "mean", "explain"])
@pytest.mark.parametrize(
    ("best", "found"),
    [([3, 2, 1, 0], [2, 3, 0, 1]), ([5, 4, 2], [2, 5]), ([0, 1, 2], [2, 0, 1]), ([1, 0], [0, 1])],
)
def test_two_lists_of_grades_are_refused(call, best, found):
    with pytest.raises(ir.InputError, match=r"look like grades.*from_grades.*as a set"):
        CALLS[call](best, found)
    assert ir.precision(set(best), found) == 1


def test_short_lists_of_small_ids_are_scored():
    assert ir.precision([1, 2, 3], [3, 1, 2]) == 1
    assert ir.precision([0, 2], [0, 1]) == ir.precision([4, 1], [1, 2]) == 0.5


@pytest.mark.parametrize("call", ["function", "mean", "explain"])
@pytest.mark.parametrize("ratings", [(1, 5, 4), (2, 4.5, 4), (1, 10, 8)])
def test_ratings_do_not_make_everything_relevant_in_silence(call, ratings):
    judgments, ranking = dict(zip("abc", ratings, strict=True)), ["a", "b", "c"]
    with pytest.warns(ir.InputWarning, match="as ratings do") as said:
        CALLS[call](judgments, ranking)
    rel = int(re.search(r"rel=(\d)", str(said[0].message))[1])
    assert ir.precision(judgments, ranking, rel=rel) == 2 / 3
    assert ir.cumulative_gain(judgments, ranking) == sum(ratings)


@pytest.mark.parametrize("grades", [(1, 2, 3), (0, 5, 4), (1, 4, 4), (5, 5, 5)])
def test_grades_are_not_taken_for_ratings(grades):
    assert ir.recall(dict(zip("abc", grades, strict=True)), ["a", "b", "c"]) == 1
