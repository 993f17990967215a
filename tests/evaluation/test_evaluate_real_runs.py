"""Public runs, against published means and against pytrec_eval query by query."""

import gzip
import json
from collections import defaultdict

import numpy as np
import pytest
import pytrec_eval

import irlearn as ir

pytestmark = pytest.mark.filterwarnings("ignore::irlearn.InputWarning")

RUNS = [
    "nist/run.txt",
    "dl19/bm25.run.gz",
    "dl19/colbert.run.gz",
    "dl19/monoelectra.run.gz",
    "msmarco/bm25.top10.tsv.gz",
]
TREC_NAMES = {
    "AP": "map",
    "AP@100": "map_cut_100",
    "P@5": "P_5",
    "P@1000": "P_1000",
    "R@100": "recall_100",
    "RR": "recip_rank",
    "Rprec": "Rprec",
    "Bpref": "bpref",
    "Success@10": "success_10",
    "nDCG": "ndcg",
    "nDCG@10": "ndcg_cut_10",
    "SetP": "set_P",
    "SetR": "set_recall",
    "SetF": "set_F",
}
LEVELS = [tenths / 10 for tenths in range(11)]


@pytest.fixture(params=RUNS)
def paths(request, shared):
    run = shared / "data" / request.param
    return run.with_name("qrels.txt"), run


def read_without_irlearn(qrels, run):
    rankings = defaultdict(dict)
    with (gzip.open if run.suffix == ".gz" else open)(run, "rt") as lines:
        for fields in map(str.split, lines):
            if len(fields) == 3:
                rankings[fields[0]][fields[1]] = -float(fields[2])
            else:
                rankings[fields[0]][fields[2]] = float(fields[4])
    with qrels.open() as lines:
        return pytrec_eval.parse_qrel(lines), dict(rankings)


def test_the_published_means(paths, shared):
    cases = json.loads((shared / "cases/real_runs.json").read_text())
    [case] = [case for case in cases if paths[1].as_posix().endswith(case["id"])]
    mean = ir.evaluate(*paths, list(case["mean"])).mean
    assert mean == pytest.approx(case["mean"], abs=case["tolerance"])


def test_every_query_agrees_with_pytrec_eval(paths):
    qrels, run = read_without_irlearn(*paths)
    theirs = pytrec_eval.RelevanceEvaluator(qrels, TREC_NAMES.values()).evaluate(run)
    ours = ir.evaluate(*paths, list(TREC_NAMES)).per_query
    assert set(ours.index) == set(theirs)
    for name, trec_name in TREC_NAMES.items():
        expected = [theirs[query][trec_name] for query in ours.index]
        np.testing.assert_allclose(ours[name], expected, rtol=0, atol=1e-12, err_msg=name)


def test_interpolated_precision_differs_only_by_pytrec_evals_rounding(paths):
    """It asks for int(level × R + 0.9) hits. In floating point, that can be one too few."""
    qrels, run = read_without_irlearn(*paths)
    theirs = pytrec_eval.RelevanceEvaluator(qrels, ["iprec_at_recall"]).evaluate(run)
    ours = ir.evaluate(*paths, [f"IPrec@{level}" for level in LEVELS]).per_query
    for query, *values in ours.itertuples():
        relevant = sum(grade > 0 for grade in qrels[query].values())
        for tenths, (level, value) in enumerate(zip(LEVELS, values, strict=True)):
            hits = int(level * relevant + 0.9)
            if hits * 10 < tenths * relevant:
                recall = max(hits - 0.5, 0) / relevant
                value = ir.interpolated_precision(qrels[query], run[query], recall=recall)
            assert abs(value - theirs[query][f"iprec_at_recall_{level:.2f}"]) < 1e-12


def test_beirs_qrels(shared):
    path = shared / "data/scifact/test.tsv"
    rows = [line.split("\t") for line in path.read_text().splitlines()[1:]]
    read = ir.read_qrels(path).to_pandas().astype(str).to_numpy().tolist()
    assert sorted(read) == sorted(rows)
