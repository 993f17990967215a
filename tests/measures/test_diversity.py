"""Subtopic recall and α-nDCG equal ndeval's, and keep their subtopics on every route."""

import copy
import json
import pickle
from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

import irlearn as ir

NAMES = {
    f"{ours}@{k}": f"{theirs}@{k}"
    for ours, theirs in {"alpha_nDCG(alpha=0.5)": "alpha-nDCG", "StRecall": "strec"}.items()
    for k in (5, 10, 20)
}
JAGUAR = {"q": {"car": {"a": 3, "b": 1}, "cat": {"c": 2, "b": 0}, "guitar": {"a": 0}}}
REPEAT = (1 + 0.5 / log2(3)) / (1 + 1 / log2(3))  # of a, b at 2


@pytest.fixture(scope="module")
def web(shared):
    folder = shared / "data" / "web2012"
    return ir.read_subtopics(folder / "qrels.diversity.gz"), ir.read_run(folder / "ql.run.gz")


def test_every_topic_of_trec_web_2012(shared, web):
    expected = json.loads((shared / "data" / "expected.json").read_text(encoding="utf-8"))
    theirs, result = expected["web2012"]["runs"]["ql"], ir.evaluate(*web, list(NAMES))
    assert len(result.per_query) == len(theirs["per_topic_trec_order"]) == 50
    for ours, name in NAMES.items():
        by_topic = {topic: row[name] for topic, row in theirs["per_topic_trec_order"].items()}
        assert result.per_query[ours].to_dict() == pytest.approx(by_topic, abs=6e-7)
        assert result.mean[ours] == pytest.approx(theirs["mean_trec_order"][name], abs=6e-7)
        assert float(result.explain(151, ours).exact) == pytest.approx(by_topic["151"], abs=6e-7)


# By pyndeval 0.0.8, on the run in TREC's order.
@pytest.mark.parametrize(
    ("alpha", "mean"), [(0, 0.2407737975), (0.3, 0.3653735984), (1, 0.4228615890)]
)
def test_other_alphas(web, alpha, mean):
    (found,) = ir.evaluate(*web, f"alpha_nDCG(alpha={alpha})@20").mean.values()
    assert found == pytest.approx(mean, abs=1e-9)


def test_the_example_of_clarke_and_colleagues(shared):
    folder = shared / "data" / "web2012"
    qrels, names = ir.read_subtopics(folder / "clarke2008.qrels"), [f"α-nDCG@{k}" for k in "123"]
    means = ir.evaluate(qrels, folder / "clarke2008.run", names).mean
    assert list(means.values()) == pytest.approx([1, 0.70986, 0.64874], abs=6e-6)


def by_definition(covers, ranking, k, alpha):
    def gain(document, above):
        times = (sum(x in covers.get(each, ()) for each in above) for x in covers.get(document, ()))
        return sum((1 - alpha) ** count for count in times)

    def dcg(order):
        return sum(gain(id_, order[:at]) / log2(at + 2) for at, id_ in enumerate(order[:k]))

    ideal = []
    while left := covers.keys() - ideal:
        ideal.append(max(left, key=lambda id_: (gain(id_, ideal), id_)))
    return dcg(ranking) / dcg(ideal)


@given(
    covers=st.dictionaries(
        st.sampled_from("abcdefg"), st.sets(st.sampled_from("wxyz"), min_size=1), min_size=1
    ),
    order=st.permutations("abcdefgh"),
    length=st.integers(0, 8),
    k=st.sampled_from([None, 1, 3, 20]),
    alpha=st.sampled_from([0, 0.25, 0.5, 1]),
)
def test_function_working_and_definition_agree(covers, order, length, k, alpha):
    rows = [("q", x, id_, 1) for id_ in covers for x in covers[id_]] + [("q", "unused", "h", 0)]
    data = ir.read_subtopics(rows)["q"], order[:length]
    expected = by_definition(covers, order[:length], k, alpha)
    assert ir.alpha_ndcg(*data, k, alpha=alpha) == pytest.approx(expected)
    assert float(ir.explain("alpha_nDCG", *data, k=k, alpha=alpha).exact) == pytest.approx(expected)
    covered = {x for id_ in order[:length][:k] for x in covers.get(id_, ())}
    share = len(covered) / len(set().union(*covers.values()))
    assert ir.subtopic_recall(*data, k) == share
    assert float(ir.explain("StRecall", *data, k=k).exact) == share


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "route",
    [
        ir.read_qrels,
        ir.read_subtopics,
        copy.deepcopy,
        lambda qrels: pickle.loads(pickle.dumps(qrels)),
        lambda qrels: {query: dict(qrels[query]) for query in qrels},
        lambda qrels: ir.pooled_qrels(qrels, [{"q": [*"abc"]}], 3),
    ],
)
def test_subtopics_survive(route):
    qrels, run, name = route(ir.read_subtopics(JAGUAR)), {"q": ["a", "b"]}, "alpha_nDCG@2"
    compared = ir.compare(qrels, {"one": run, "other": {"q": ["a", "c"]}}, name)
    found = [
        ir.evaluate(qrels, run, name).mean[name],
        compared.results["one"].mean[name],
        ir.explain(name, qrels, run).value,
        ir.explore(name, qrels, run).state.value,
        ir.explore(name, qrels, signals={"one": run}).state.value,
        ir.evaluate(qrels, run, name).explore("q").state.value,
    ]
    assert found == pytest.approx([REPEAT] * 6)


def test_other_measures_see_the_highest_grade():
    judgments = ir.read_subtopics(JAGUAR)["q"]
    assert ir.explain("CG", judgments, [*"abc"]).exact == 3 + 1 + 2


@pytest.mark.filterwarnings("error")
def test_a_regraded_document_keeps_its_subtopics():
    explorer = ir.explore("alpha_nDCG@2", ir.read_subtopics(JAGUAR)["q"], ["a", "b"])
    for grade, score in (0, 1 / (1 + 1 / log2(3))), (3, REPEAT):
        explorer.grade("b", grade)
        assert explorer.state.value == pytest.approx(score)
    assert "[car] b" in repr(explorer)


def test_plain_grades_are_one_subtopic_and_say_so():
    with pytest.warns(ir.InputWarning, match="read_subtopics"):
        assert ir.subtopic_recall({"a": 1, "b": 1}, ["a"]) == 1


def test_a_tie_between_equal_grades_can_matter():
    qrels = ir.read_subtopics({"q": {"car": ["a", "b"], "cat": ["c"]}})
    (note,) = ir.evaluate(qrels, {"q": {"a": 0.9, "b": 0.5, "c": 0.5}}, "StRecall@2").notes
    assert "between 0.500 and 1.000" in note


@pytest.mark.filterwarnings("error")
def test_feedback():
    data = ir.read_subtopics(JAGUAR)["q"], ["a", "b"]
    assert ir.diagnose("alpha_nDCG@2", *data, 0.123).mistakes == ()
    assert (
        "repeats-worth-nothing"
        in ir.diagnose("alpha_nDCG@2", *data, 1 / (1 + 1 / log2(3))).mistakes
    )
    assert ir.check_implementation("StRecall", ir.subtopic_recall)
    assert ir.check_implementation("alpha_nDCG@5", lambda j, r: ir.alpha_ndcg(j, r, k=5))
    assert not ir.check_implementation("StRecall", ir.recall)
    with pytest.raises(ir.InputError, match="from 0"):
        ir.alpha_ndcg(*data, alpha=1.5)


def test_the_toy_subtopics_leave_the_grades_alone():
    qrels = ir.toy.subtopics()
    assert len(qrels) == 7
    for query, grades in qrels.items():
        assert grades == ir.toy.judgments(query)
        assert {id_ for id_ in grades if grades[id_].subtopics} == set(ir.toy.relevant(query))
