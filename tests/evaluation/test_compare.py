import copy
import math
import warnings

import numpy as np
import pytest
from scipy import stats

import irlearn as ir

pytestmark = pytest.mark.filterwarnings("error")

QRELS = {f"q{number}": {"hit": 1} for number in range(8)}
RANKS = {
    "base": [2, 3, 1, 5, 4, 2, 6, 3],
    "good": [1, 1, 1, 2, 1, 1, 3, 4],
    "poor": [3, 3, 2, 4, 8, 5, 7, 3],
}
RR = {name: 1 / np.array(ranks) for name, ranks in RANKS.items()}


def run_with_hits_at(ranks):
    return {f"q{n}": [*(f"miss{i}" for i in range(1, rank)), "hit"] for n, rank in enumerate(ranks)}


RUNS = {name: run_with_hits_at(ranks) for name, ranks in RANKS.items()}


def table(runs=RUNS, measure="RR", qrels=QRELS, **options):
    return ir.compare(qrels, runs, [measure], **options).to_dataframe().droplevel("measure")


def test_a_row_agrees_with_scipy():
    row = table(alpha=0.1).loc["good"]
    expected = stats.ttest_rel(RR["good"], RR["base"])
    assert (row.wins, row.ties, row.losses, row.best) == (6, 1, 1, True)
    assert row["mean"] == pytest.approx(RR["good"].mean())
    assert row.difference == pytest.approx((RR["good"] - RR["base"]).mean())
    assert (row.ci_low, row.ci_high) == pytest.approx(expected.confidence_interval(0.9))
    assert row.p == pytest.approx(expected.pvalue)


def test_the_other_tests_agree_with_scipy():
    differences = np.round(RR["good"] - RR["base"], 12)
    assert table(test="wilcoxon").p["good"] == pytest.approx(stats.wilcoxon(differences).pvalue)
    expected = stats.permutation_test((differences,), np.mean, permutation_type="samples").pvalue
    assert table(test="randomisation").p["good"] == pytest.approx(expected)
    assert table(test="randomization").p["good"] == pytest.approx(expected)


def test_the_family_is_one_measures_tests_against_the_baseline():
    good, poor = (stats.ttest_rel(RR[name], RR["base"]).pvalue for name in ("good", "poor"))
    assert 2 * good < poor
    expected = {"holm": [2 * good, poor], "bonferroni": [2 * good, 2 * poor], None: [good, poor]}
    for correction, adjusted in expected.items():
        rows = ir.compare(QRELS, RUNS, ["RR", "P@2"], correction=correction).to_dataframe()
        assert rows.loc["RR"].p_adjusted.tolist() == pytest.approx([1, *adjusted])
    assert not table(alpha=1.5 * good).significant["good"]
    assert table(alpha=1.5 * good, correction=None).significant["good"]


def test_another_baseline():
    row = table(baseline="good").loc["base"]
    assert (row.wins, row.ties, row.losses) == (1, 1, 6)


def test_queries_are_paired_by_id_and_the_input_is_unchanged():
    runs = RUNS | {"good": dict(reversed(RUNS["good"].items()))}
    before = copy.deepcopy(runs)
    assert table(runs).equals(table())
    assert runs == before


def test_the_lowest_fallout_is_the_best_and_wins():
    rows = table(measure="Fallout(collection_size=100)")
    assert rows.best.tolist() == [False, True, False]
    assert rows.wins["good"] == 6
    assert rows.difference["good"] < 0


def test_gmap_is_tested_on_logarithms():
    row = table(measure="GMAP").loc["good"]
    assert row["mean"] == pytest.approx(stats.gmean(RR["good"]))
    assert row.p == pytest.approx(stats.ttest_rel(np.log(RR["good"]), np.log(RR["base"])).pvalue)
    assert "logarithms" in repr(ir.compare(QRELS, RUNS, "GMAP"))


def test_float_noise_in_a_students_own_measure_is_a_tie():
    def noisy(judgments, ranking):
        return 0.1 + 0.2 if len(ranking) == 1 else 0.3

    rows = table(measure=noisy)
    assert rows.ties.tolist() == [8, 8, 8]
    assert rows.best.all()
    assert (rows.difference == 0).all()


@pytest.mark.parametrize("test", ["t", "randomisation", "wilcoxon"])
@pytest.mark.parametrize(
    ("old", "new", "p", "interval"),
    [
        ([1, 2, 3], [1, 2, 3], 1, (0, 0)),
        ([2] * 8, [1] * 8, 2 / 2**8, (0.5, 0.5)),
        ([2], [1], 1, (-math.inf, math.inf)),
    ],
    ids=["identical", "constant", "one query"],
)
def test_degenerate_comparisons(test, old, new, p, interval):
    runs = {"old": run_with_hits_at(old), "new": run_with_hits_at(new)}
    comparison = ir.compare({query: ["hit"] for query in runs["old"]}, runs, "RR", test=test)
    rows = comparison.to_dataframe()
    assert rows.drop(columns=["t", "df"]).notna().all(axis=None)
    assert tuple(rows.loc["RR", "new"][["p", "ci_low", "ci_high"]]) == pytest.approx((p, *interval))
    assert "nan" not in repr(comparison)
    assert "inf" not in repr(comparison)


def test_one_run_has_its_means_and_no_test():
    comparison = ir.compare(QRELS, {"only": RUNS["base"]}, "RR")
    assert comparison.results["only"].mean["RR"] == pytest.approx(RR["base"].mean())
    assert "nothing is tested" in repr(comparison)
    assert "W/T/L" not in repr(comparison)


def test_each_warning_comes_once_and_names_its_runs():
    runs = {"whole": RUNS["base"], "short": run_with_hits_at([1] * 7)}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ir.compare(QRELS | {"q0": {"hit": 0}}, runs, ["RR", "AP", "nDCG"])
    barren, unanswered = (str(warning.message) for warning in caught)
    assert barren.startswith("Runs 'whole', 'short': Nothing is graded")
    assert unanswered.startswith("Run 'short': No results for query 'q7'")
    assert {warning.filename for warning in caught} == {__file__}


@pytest.mark.parametrize(("unanswered", "queries"), [("zero", 8), ("skip", 7)])
def test_both_means_are_over_the_same_queries(unanswered, queries):
    runs = {"whole": RUNS["base"], "short": run_with_hits_at([1] * 7)}
    with pytest.warns(ir.InputWarning):
        rows = table(runs, unanswered=unanswered)
    assert rows["mean"].tolist() == pytest.approx([RR["base"][:queries].mean(), 7 / queries])


@pytest.mark.filterwarnings("ignore::irlearn.InputWarning")
@pytest.mark.parametrize(
    ("runs", "options", "message"),
    [
        (["miss1", "miss1"], {}, "Two runs are called 'miss1'"),
        ({}, {}, r"\{name: run\}"),
        (RUNS["base"], {}, r"\{name: run\}"),
        ({1: RUNS["base"], "1": RUNS["good"]}, {}, "the same as text"),
        (RUNS | {"odd": {"z": ["hit"]}}, {}, "Run 'odd'.*no query in common"),
        ({"a": {"q0": ["hit"]}, "b": {"q1": ["hit"]}}, {"unanswered": "skip"}, "by every run"),
        (RUNS, {"baseline": "bass"}, "Did you mean 'base'"),
        (RUNS, {"test": "sign"}, "'wilcoxon'"),
        (RUNS, {"correction": "fdr"}, "'holm'"),
        (RUNS, {"alpha": 0.95}, "alpha=0.05"),
        (RUNS, {"seed": None}, "seed"),
        (RUNS, {"unanswered": "drop"}, "^unanswered"),
    ],
)
def test_bad_input(runs, options, message):
    with pytest.raises(ir.InputError, match=message):
        ir.compare(QRELS, runs, "RR", **options)


@pytest.mark.filterwarnings("ignore::irlearn.InputWarning")
def test_real_runs_agree_with_pytrec_eval_and_scipy(shared):
    import pytrec_eval

    qrels = dict(ir.read_qrels(shared / "data/dl19/qrels.txt"))
    runs = {name: shared / f"data/dl19/{name}.run.gz" for name in ("colbert", "monoelectra")}
    oracle = pytrec_eval.RelevanceEvaluator(qrels, {"ndcg_cut_10"})
    scored = [oracle.evaluate(dict(ir.read_run(path))) for path in runs.values()]
    colbert, electra = ([each[query]["ndcg_cut_10"] for query in qrels] for each in scored)
    row = table(runs, "nDCG@10", qrels).loc["monoelectra"]
    assert row.p == pytest.approx(stats.ttest_rel(electra, colbert).pvalue)


def test_two_runs_have_no_correction_to_show():
    two = ir.compare(QRELS, {name: RUNS[name] for name in ("base", "good")}, "RR")
    for text in repr(two), two._repr_html_(), two.to_latex(), two.to_markdown(compact=True):
        assert "Holm" not in text
    assert f"{stats.ttest_rel(RR['good'], RR['base']).pvalue:.4f}*" in repr(two)


def test_the_rule_for_ties_is_given_once():
    runs = {"two": {"q": {"hit": 1, "x": 1}}, "three": {"q": {"hit": 1, "x": 1, "y": 1}}}
    assert ir.compare({"q": ["hit"]}, runs, "RR").notes[-3:] == [
        "Tied scores were ordered by id, descending, as trec_eval does.",
        "Run 'two': ties in 1 query could move RR between 0.500 and 1.000.",
        "Run 'three': ties in 1 query could move RR between 0.333 and 1.000.",
    ]


def test_the_smallest_residual_is_the_best():
    assert table(measure="RBP(residual=True)").best.tolist() == [False, True, False]


def test_a_list_of_runs_is_named_by_file_or_by_place(tmp_path):
    paths = [tmp_path / name for name in ("bm25_k0.9", "bm25_k1.2.run.gz")]
    for path, name in zip(paths, ("base", "good"), strict=True):
        ir.write_run(RUNS[name], path)
    rows = table([*paths, RUNS["poor"]])
    assert rows.index.tolist() == ["bm25_k0.9", "bm25_k1.2", "3"]
    assert rows["mean"].tolist() == pytest.approx([each.mean() for each in RR.values()])
    assert table(RUNS.values(), baseline=2).wins.tolist() == [1, 0, 1]


def test_a_fallout_gains_nothing_from_an_unanswered_query():
    runs = {"whole": RUNS["base"], "silent": run_with_hits_at(RANKS["base"][:1])}
    with pytest.warns(ir.InputWarning, match=r"7 queries.*worst score, 1 for Fallout.*0 for the"):
        rows = ir.compare(QRELS, runs, ["Fallout(collection_size=11)", "RR"]).to_dataframe()
    assert rows["mean"].tolist() == pytest.approx([18 / 80, 7.1 / 8, RR["base"].mean(), 0.5 / 8])
    assert rows.best.tolist() == [True, False, True, False]


def test_a_cost_with_no_worst_value_refuses_an_unanswered_query():
    def length(query):
        return query.retrieved_count(None)

    cost = ir.define_measure(length, highest=None, lower_is_better=True)
    with pytest.raises(ir.InputError, match=r"query 'q1'.*unanswered='skip'"):
        ir.evaluate(QRELS, run_with_hits_at([2]), cost)
    with pytest.warns(ir.InputWarning, match="left out"):
        assert (
            ir.evaluate(QRELS, run_with_hits_at([2]), cost, unanswered="skip").mean["length"] == 2
        )


def test_randomisation_finds_a_clear_difference_however_strict_the_correction():
    runs = {rank: run_with_hits_at([rank, rank + 1] * 25) for rank in (1, 2, 3)}
    qrels = dict.fromkeys(runs[1], ("hit",))
    assert table(runs, qrels=qrels, pairs="all", test="randomisation", alpha=1e-6).significant.all()
