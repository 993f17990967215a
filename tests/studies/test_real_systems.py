"""The stored scores equal pytrec_eval's or, where it lacks the measure, the definition's."""

import csv
import gzip
import math

import pytest
import pytrec_eval

import irlearn as ir
from irlearn.studies.real_systems import FIGURES

CUTOFFS = (1, 5, 10, 20, 50, 100, 500)


def by_trec_eval(qrels, ranking):
    def score(measure, k=None, grades=qrels, **options):
        run = {"q": {document: -float(rank) for rank, document in enumerate(ranking[:k])}}
        evaluator = pytrec_eval.RelevanceEvaluator(
            {"q": grades}, {measure}, relevance_level=2, **options
        )
        return evaluator.evaluate(run)["q"][measure]

    exponential = {document: 2**grade - 1 for document, grade in qrels.items()}
    cut = {"P": "P_{}", "R": "recall_{}", "AP": "map_cut_{}", "nDCG": "ndcg_cut_{}"}
    cut |= {"Success": "success_{}", "RR": "recip_rank"}
    whole = {"AP": "map", "RR": "recip_rank", "nDCG": "ndcg", "Rprec": "Rprec", "Bpref": "bpref"}
    return {
        **{
            f"{ours}@{k}": lambda theirs=theirs, k=k: score(theirs.format(k), k)
            for ours, theirs in cut.items()
            for k in CUTOFFS
        },
        **{ours: lambda theirs=theirs: score(theirs) for ours, theirs in whole.items()},
        "nDCG(gain='exponential')@10": lambda: score("ndcg_cut_10", grades=exponential),
        "AP(judged_only=True)": lambda: score("map", judged_docs_only_flag=True),
    }


def by_definition(qrels, ranking):
    grades = [qrels.get(document, 0) for document in ranking]
    ranks = [rank for rank, grade in enumerate(grades, 1) if grade >= 2]
    unjudged = [rank for rank, document in enumerate(ranking, 1) if document not in qrels]
    relevant = sum(grade >= 2 for grade in qrels.values())
    precisions = [found / rank for found, rank in enumerate(ranks, 1)]
    top = list(enumerate(grades[:10], 1))
    hits = {k: sum(rank <= k for rank in ranks) for k in CUTOFFS}
    stop = [(2**grade - 1) / 8 for _, grade in top]
    levels = [
        max((p for found, p in enumerate(precisions, 1) if found * 10 >= t * relevant), default=0)
        for t in range(11)
    ]

    def rbp(p, ranks):
        return (1 - p) * sum(p ** (rank - 1) for rank in ranks)

    return {
        "relevant": relevant,
        **{f"F@{k}": 2 * hits[k] / (k + relevant) for k in CUTOFFS},
        **{f"Judged@{k}": 1 - sum(i <= k for i in unjudged) / len(ranking[:k]) for k in CUTOFFS},
        **{f"IPrec@{tenths / 10}": level for tenths, level in enumerate(levels)},
        "AP11": sum(levels) / 11,
        "AP(denominator='hits')@10": sum(precisions[: hits[10]]) / max(hits[10], 1),
        "DCG@10": sum(grade / math.log2(i + 1) for i, grade in top),
        "DCG(gain='exponential')@10": sum((2**grade - 1) / math.log2(i + 1) for i, grade in top),
        "ERR@10": sum(stop[i - 1] / i * math.prod(1 - s for s in stop[: i - 1]) for i, _ in top),
        "RBP@10": rbp(0.8, ranks[: hits[10]]),
        "RBP(p=0.5)@10": rbp(0.5, ranks[: hits[10]]),
        "RBP": rbp(0.8, ranks),
        "RBP(p=0.5)": rbp(0.5, ranks),
        "RBP(p=0.95)": rbp(0.95, ranks),
        "RBP(residual=True)": rbp(0.8, unjudged) + 0.8 ** len(ranking),
        "RBP(p=0.95, residual=True)": rbp(0.95, unjudged) + 0.95 ** len(ranking),
    }


@pytest.mark.parametrize("runs", ["official", "deep"])
def test_every_stored_score(shared, runs):
    deep, data = runs == "deep", shared / "data"
    with FIGURES.open(encoding="utf-8") as file:
        names = {row["measure"] for row in csv.DictReader(file) if row["runs"] == runs}
    stored = {name: ir.trec_dl_2019(name, deep=deep) for name in names}
    with (data / "dl19" / "qrels.txt").open() as file:
        qrels = pytrec_eval.parse_qrel(file)
    for system in stored["nDCG@10"]:
        stem = f"dl19/{system.lower()}" if deep else f"dl19_judges/runs/{system}"
        with gzip.open(data / f"{stem}.run.gz", "rt") as file:
            run = pytrec_eval.parse_run(file)
        for query, grades in qrels.items():
            ranking = sorted(run[query], key=lambda id_: (run[query][id_], id_), reverse=True)
            theirs, defined = by_trec_eval(grades, ranking), by_definition(grades, ranking)
            expected = {name: theirs[name]() if name in theirs else defined[name] for name in names}
            found = {name: stored[name][system][query] for name in names}
            assert found == pytest.approx(expected, rel=1e-4, abs=1e-9), (system, query)


def test_the_systems_and_queries():
    official = ir.trec_dl_2019("P@10")
    assert (len(official), {len(scores) for scores in official.values()}) == (37, {43})
    assert list(ir.trec_dl_2019("AP", deep=True)) == ["BM25", "ColBERT", "monoELECTRA"]


@pytest.mark.parametrize("measure", ["AP", "P(rel=1)@10", ["P@10"]])
def test_a_measure_that_is_not_stored_is_refused_with_those_that_are(measure):
    with pytest.raises(ir.InputError, match=r"Choose from P@1, .*deep=True"):
        ir.trec_dl_2019(measure)
