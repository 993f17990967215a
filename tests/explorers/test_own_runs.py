"""Sliders on the reader's own runs, and opening one query of many."""

import json
from math import log2

import pandas as pd
import pytest

import irlearn as ir
from irlearn.measures.catalogue import CATALOGUE
from tests.cases import name_of

QRELS = {"q1": {"a": 2, "d": 1, "z": 1}, 2: {"x": 1}}
SIGNALS = {
    "words": {"q1": {"a": 12, "b": 10, "c": 4}, "2": {"y": 9, "x": 8, "w": 0}},
    "meaning": {"q1": {"b": 0.9, "d": 0.8, "e": 0.5}, "2": {"x": 0.7, "y": 0.1}},
}


def own(measure="RR", **options):
    return ir.explore(measure, QRELS, signals=SIGNALS, **options)


def rows(explorer):
    return {row.id: (row.title, row.about) for row in explorer._view.results.rows}


@pytest.fixture(scope="module")
def dl19(shared):
    folder = shared / "data" / "dl19"
    runs = {name: folder / f"{name}.run.gz" for name in ("bm25", "colbert", "monoelectra")}
    return folder / "qrels.txt", runs


def test_the_sliders_give_ranxs_values_on_real_runs(shared, dl19):
    explorer = ir.explore("nDCG@10", dl19[0], signals=dl19[1])
    expected = json.loads((shared / "data" / "expected.json").read_text(encoding="utf-8"))["fusion"]
    alone = [{"runs": [run], "weights": [1], "ranx": x} for run, x in expected["single"].items()]
    for case in expected["minmax_weighted_sum"] + alone:
        weights = dict(zip(case["runs"], case["weights"], strict=True))
        explorer.set(**dict.fromkeys(dl19[1], 0) | weights)
        assert explorer.state.value == pytest.approx(case["ranx"], abs=5e-7), case


def test_a_mean_is_of_the_whole_lists_and_a_cut_list_says_so(dl19):
    result = ir.evaluate(dl19[0], ir.fuse(dl19[1], "minmax"), "AP")
    explorer = ir.explore("MAP", dl19[0], signals=dl19[1])
    assert explorer.state.value == pytest.approx(result.mean["AP"])
    explorer.open(1114819)
    assert len(explorer.state.ranking) == 200
    assert f"On them all, AP = {result.per_query['AP']['1114819']:.3f}." in repr(explorer)


def test_one_query_is_reranked_by_the_weighted_sum():
    explorer = own("nDCG@2", query="q1")
    assert explorer.state.settings.items() >= {"words": 0.5, "meaning": 0.5, "k": 2}.items()
    assert explorer.state.ranking == ["b", "a", "d", "e", "c"]  # 1.75, 1, 0.75, 0, 0
    explorer.set(words=1 - 0.8, meaning=0.8)
    assert explorer.state.ranking[:3] == ["b", "d", "a"]  # 0.95, 0.6, 0.2
    assert explorer.state.value == pytest.approx((1 / log2(3)) / (2 + 1 / log2(3)))
    explorer.set(meaning=0)
    assert explorer.state.ranking == ["a", "b", "c"]
    explorer.set(words=0)
    assert (explorer.state.ranking, explorer.state.value) == ([], 0)


def test_it_starts_at_given_weights_on_given_queries():
    explorer = own(query=[2], weights={"meaning": 0.02})
    assert explorer.state.per_query == {"2": 1 / 2}
    assert own(query=2).state.ranking == ["x", "y", "w"]


@pytest.mark.filterwarnings("ignore:These judgments have no subtopics")
@pytest.mark.parametrize("definition", CATALOGUE, ids=name_of)
def test_every_measure_opens_a_query_at_the_score_on_its_tile(definition):
    explorer = own(definition.name)
    for weight in 0, 1:
        explorer.set(words=weight)
        overall = explorer.state
        explorer.open("q1")
        assert explorer.state.value == overall.per_query["q1"]
        assert explorer.state["All queries"] == overall.value
        explorer.open(None)


def test_an_opened_query_follows_the_sliders_and_its_edits_are_its_own():
    goal = ir.Goal("Answer both first.", lambda now, start: min(now.per_query.values()) == 1)
    explorer = own(goal=goal)
    explorer.open("q1")
    explorer.move("a", 1)
    assert (explorer.state.value, explorer.state["All queries"]) == (1, 3 / 4)
    assert not explorer.goal_met
    explorer.set(meaning=0.1)
    assert explorer.state.ranking[:2] == ["a", "b"]
    assert explorer.goal_met
    explorer.grade("a", 0)
    explorer.open(None)
    assert explorer.state.per_query == {"q1": 1, "2": 1}


def test_the_toy_engine_and_a_fixed_run_open_their_queries_too():
    toy = ir.explore("MAP")
    toy.set(popularity=1)
    toy.open("runny-jam")
    assert toy.state.ranking == ir.toy.search("runny-jam", popularity=1)
    fixed = ir.explore("MAP", {1: {7}, 2: {8}}, {1: [6, 7], 2: [8]}, titles={7: "Seven"})
    fixed.open(1)
    assert (fixed.state["AP"], rows(fixed)["7"]) == (1 / 2, ("Seven", ""))


def test_titles_and_texts_are_the_readers_own():
    texts = pd.Series({"a": "All of A", "b": "\nFirst line\nSecond", "c": None, "d": "x" * 9000})
    explorer = own(titles={"a": "Title"}, texts=texts, queries={"q1": "<b>why?"})
    assert "&lt;b&gt;why?" in explorer._view.table
    explorer.open("q1")
    assert repr(explorer).startswith("“<b>why?” Query q1")
    shown = rows(explorer)
    assert shown["a"] == ("Title", "All of A")
    assert (shown["b"][0], shown["c"]) == ("b: First line", ("c", ""))
    assert shown["d"] == (f"d: {'x' * 80}…", f"{'x' * 2000}…")


def test_doubtful_input_is_warned_of():
    with pytest.warns(ir.InputWarning, match="No results for query 'q3': scored 0"):
        explorer = ir.explore("RR", QRELS | {"q3": {"a"}}, signals=SIGNALS)
    explorer.open("q3")
    assert (explorer.state.ranking, explorer.state["All queries"]) == ([], 1 / 2)
    with pytest.warns(ir.InputWarning, match="No retrieved document is judged"):
        ir.explore("RR", {"q1": {"a.txt"}}, signals=SIGNALS, query="q1")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ir.explore("AP", signals=SIGNALS), "needs qrels"),
        (lambda: ir.explore("AP", QRELS, SIGNALS["words"], signals=SIGNALS), "place of a run"),
        (lambda: ir.explore("AP", QRELS), "signals="),
        (lambda: ir.explore("AP", QRELS, signals=[*SIGNALS.values()]), "a name for its slider"),
        (lambda: ir.explore("AP", QRELS, signals={}), "in place of the runs"),
        (lambda: ir.explore("AP", QRELS, signals={"k": SIGNALS["words"]}), "another name"),
        (lambda: ir.explore("AP", {"z": {"a"}}, signals=SIGNALS), "no query in common"),
        (lambda: ir.explore("AP", {n: {"a"} for n in range(251)}, signals=SIGNALS), "not 251"),
        (lambda: own(query="q11"), "Did you mean 'q1'"),
        (lambda: own(queries=["q1"]), "must be a dict"),
        (lambda: own(depth=201), "from 1 to 200"),
        (lambda: own(weights={"word": 1}), "Did you mean 'words'"),
        (lambda: own(weights={"words": -1}), "is -1"),
        (lambda: own(weights=[1, 0]), "must be a dict"),
        (lambda: own().set(dense=1), "no control 'dense'"),
        (lambda: own().open("q3"), "no query 'q3'"),
        (lambda: own(query="q1").open("q1"), "no tiles"),
    ],
)
def test_bad_requests_are_named(call, message):
    with pytest.raises(ir.InputError, match=message):
        call()
