from random import Random

import numpy as np
import pytest
from scipy import stats

import irlearn as ir

PEOPLE = {"q1": {"a": 2, "b": 0, "c": 1}, "q2": {"a": 0, "b": 2, "c": 1}}
MODEL = {"q1": {"a": 1, "b": 2, "c": 1, "z": 3}, "q2": {"a": 2, "b": 1, "c": 1}, "q3": {"a": 1}}
RUNS = {
    "good": {"q1": ["a"], "q2": ["b"], "q3": ["a"]},
    "fair": {"q1": ["c"], "q2": ["a"]},
    "poor": {"q1": ["b"], "q2": ["a"]},
}


def test_only_shared_pairs_count():
    audit = ir.audit_judge(PEOPLE, MODEL, RUNS, "CG@1", top=2)
    assert audit.matrix.counts == ((0, 0, 2), (0, 2, 0), (0, 2, 0))
    assert (audit.values["Same grade"], audit.values["Leniency"]) == (2 / 6, 2 / 6)
    assert audit.means == {"good": (2, 1), "fair": (0.5, 1.5), "poor": (0, 2)}
    assert (audit.values["Tau"], audit.values["Tau, top"]) == (-1, -1)
    for shown in " ".join(repr(audit).split()), audit.to_markdown():
        assert "2 that only the judge did" in shown
        assert "'good' for the reference, and 'poor' for the judge" in shown
        assert "too narrow" in shown


def test_the_best_by_fallout_is_the_lowest():
    audit = ir.audit_judge(PEOPLE, PEOPLE, RUNS, "Fallout(collection_size=9)")
    assert list(audit.means) == ["good", "fair", "poor"]


def test_intervals_resample_whole_queries_as_scipy_does():
    toss = Random(1)
    shares = [toss.randrange(11) / 10 for _ in range(40)]
    people = {query: dict.fromkeys(range(10), 2) for query in range(40)}
    model = {q: {id_: 2 * (id_ < 10 * shares[q]) for id_ in range(10)} for q in people}
    theirs = stats.bootstrap([shares], np.mean, method="percentile", rng=0).confidence_interval
    audit = ir.audit_judge(people, model)
    assert audit.intervals["Same grade"] == pytest.approx(tuple(theirs), abs=0.012)
    assert audit.intervals == ir.audit_judge(people, model).intervals
    assert audit.intervals != ir.audit_judge(people, model, seed=1).intervals


@pytest.mark.parametrize(
    ("arguments", "note"),
    [
        (({"q": {"a": 0, "b": 1}}, {"q": {"a": 0, "b": 10}}), "use one scale"),
        (({"q": {"a": 0, "b": 1}},) * 2, "so there are none"),
        (({"q": {"a": 2, "b": 3}},) * 2, "0/0 where nothing varies: Kappa, relevant or not."),
        ((PEOPLE, MODEL, RUNS | {"new": {"q1": ["z"], "q2": ["a"]}}), "as low as 0.50, for 'new'"),
    ],
)
def test_notes(arguments, note):
    assert note in " ".join(ir.audit_judge(*arguments).notes)


def test_an_unanswered_query_scores_nothing():
    with pytest.warns(ir.InputWarning, match="Run 'half': No results for query 'q2'"):
        audit = ir.audit_judge(PEOPLE, MODEL, RUNS | {"half": {"q1": ["a"]}}, "CG@1")
    assert audit.means["half"] == (1, 0.5)


def test_names_stay_text():
    audit = ir.audit_judge(PEOPLE, MODEL, {"<script>": RUNS["good"], "b": RUNS["poor"]})
    assert "&lt;script" in audit._repr_html_()
    assert "<script" not in audit._repr_html_()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"judge": {"other": {"a": 1}}}, "No item was judged by both"),
        ({"judge": {"q1": ["a"]}}, "judge's judgments hold only relevant"),
        ({"runs": {"one": RUNS["good"]}}, "at least two runs"),
        ({"runs": [RUNS["good"]]}, "at least two runs"),
        ({"runs": RUNS | {"lost": {"q9": ["a"]}}}, "Run 'lost': .* no query in common"),
        ({"top": 1}, "2 or more"),
        ({"seed": -1}, "seed"),
        (
            {
                "reference": {"q": {n: n for n in range(30)}},
                "judge": {"q": dict.fromkeys(range(30), 0)},
            },
            "is 20",
        ),
    ],
)
def test_bad_input(changes, message):
    with pytest.raises(ir.InputError, match=message):
        ir.audit_judge(**{"reference": PEOPLE, "judge": MODEL} | changes)
