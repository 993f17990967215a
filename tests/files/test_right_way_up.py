"""Lower is better for distances and ranks, and higher for scores. No run is read upside down."""

import ast
import re
import warnings

import pandas as pd
import pytest

import irlearn as ir

pytestmark = pytest.mark.filterwarnings("error")

BEST_FIRST = ["own", "kin", "odd"]


def table(name, numbers, separator=","):
    lines = [["query_id", "doc_id", name]] if name else []
    lines += [["q", id_, str(number)] for id_, number in zip(BEST_FIRST, numbers, strict=True)]
    return "".join(separator.join(line) + "\n" for line in lines)


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("distance", [0.08, 0.35, 1.2]),
        ("_distance", [0, 3, 17]),
        ("Cosine distance", [0.1, 0.2, 0.3]),
        ("rank", [0.47, 0.19, 0.03]),  # PostgreSQL's ts_rank
        ("rank", [-9.1, -4.2, -0.5]),  # SQLite's, where the lowest is best
        ("rank", [1, 1.5, 3]),
        ("rank", [1, 2, 3]),
    ],
)
def test_the_name_and_the_order_settle_which_end_is_best(name, numbers, saved):
    path = saved(table(name, numbers))
    for source in path, pd.read_csv(path), pd.read_csv(path).to_dict("records"):
        assert list(ir.read_run(source)["q"]) == BEST_FIRST


def test_distances_need_no_order_and_may_be_listed(saved):
    run = ir.read_run(saved("qid,docno,distance\nq,kin,0.5\nq,own,0\nq,odd,2\n"))
    assert list(run["q"].items()) == [("own", 0), ("kin", -0.5), ("odd", -2)]
    record = {"query": "q", "retrieved_ids": BEST_FIRST, "distances": [0, 0.5, 2]}
    assert ir.read_run([record]) == run


@pytest.mark.parametrize(
    "text",
    [
        table("gap", [0.08, 0.35, 1.2]),
        table("gap", ["0,08", "0,35", "1,2"], ";"),
        table("bm25", [9.5, 7.1, 2.2]),
        table("place", [1, 2, 3]),
        table(None, [0.08, 0.35, 1.2]),
        "q own 0.08 knn\nq kin 0.35 knn\nq odd 1.2 knn\n",
        "qid,docno,title,gap\nq,own,Own,0.08\nq,kin,Kin,0.35\nq,odd,Odd,1.2\n",
    ],
)
def test_following_our_advice_keeps_the_order(text, saved):
    with pytest.raises(ir.InputError) as refusal:
        ir.read_run(saved(text))
    columns = ast.literal_eval(re.search(r"columns=(\{.*?\}|\[.*?\])", str(refusal.value))[1])
    assert list(ir.read_run(saved(text), columns=columns)["q"]) == BEST_FIRST


@pytest.mark.parametrize(
    ("name", "numbers", "role"),
    [
        ("distance", [0.9, 0.5, 0.1], "distance"),  # some vector stores call a similarity so
        ("rank", [90, 17, 3], "rank"),
        ("rank", [0.47, 0.03, 0.19], "distance"),
    ],
)
def test_true_doubt_is_refused_with_both_remedies(name, numbers, role, saved):
    path = saved(table(name, numbers))
    with pytest.raises(ir.InputError, match=f"column 'score'.*role '{role}'"):
        ir.read_run(path)
    highest_first = list(ir.read_run(saved(table("score", numbers), "renamed"))["q"])
    assert highest_first[0] == "own"
    with warnings.catch_warnings(action="ignore"):  # of gaps in the ranks
        lowest_first = ir.read_run(path, columns=["query", "document", role])
    assert list(lowest_first["q"]) == highest_first[::-1]


def test_scores_that_rise_down_every_list_are_doubted(saved):
    near = {query: dict(zip(BEST_FIRST, [0.1, 0.4, 0.9], strict=True)) for query in "pq"}
    for source in near, saved(table("score", [0.1, 0.4, 0.9])):
        with pytest.warns(ir.InputWarning, match=r"scores rise.*distances"):
            ir.read_run(source)
    ir.read_run({"q": near["q"]})  # one short dict may rise by chance
