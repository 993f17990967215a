"""Write the scores that `irlearn.trec_dl_2019` gives.

    python scripts/trec_dl_2019.py ../shared/data

The folder holds `dl19/` (NIST's qrels and three deep runs) and `dl19_judges/` (the official
runs' top tens, and GPT-4o's qrels). docs/real-systems.md says where they come from.
"""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path

import irlearn as ir
from irlearn.measures.measure import Measure
from irlearn.measures.names import resolve
from irlearn.studies.real_systems import FIGURES

TRACK_OPTIONS = {"rel": 2, "max_grade": 3}
DEEP_RUNS = {"BM25": "bm25", "ColBERT": "colbert", "monoELECTRA": "monoelectra"}
TOP_TEN = [
    *["P@1", "P@5", "P@10", "R@10", "F@10", "AP@10", "RR@10", "Success@10"],
    *["DCG@10", "DCG(gain='exponential')@10", "nDCG@10", "nDCG(gain='exponential')@10"],
    *["RBP(p=0.5)@10", "RBP@10", "ERR@10", "Judged@10"],
]
DEEP = [
    *TOP_TEN,
    *[f"{name}@{k}" for name in ("P", "R", "F", "Judged") for k in (20, 50, 100, 500)],
    *["R@1", "R@5", "F@1", "F@5", "Success@1", "Success@5", "Success@100"],
    *[f"IPrec@{tenths / 10}" for tenths in range(11)],
    *["AP11", "Rprec", "AP", "AP@100", "AP(denominator='hits')@10", "AP(judged_only=True)"],
    *["RR", "nDCG", "nDCG@100", "RBP(p=0.5)", "RBP", "RBP(p=0.95)", "Bpref"],
    *["RBP(residual=True)", "RBP(p=0.95, residual=True)"],
]


def as_in_the_track(name: str) -> Measure:
    measure = resolve(name)
    return measure.with_options(
        **{option: value for option, value in TRACK_OPTIONS.items() if option in measure.options}
    )


def relevant(judgments: dict[str, float], ranking: list[str]) -> int:
    return sum(grade >= TRACK_OPTIONS["rel"] for grade in judgments.values())


def rows(data: Path) -> Iterator[list[str]]:
    qrels = ir.read_qrels(data / "dl19" / "qrels.txt")
    queries = sorted(qrels, key=int)
    official = {
        path.name.removesuffix(".run.gz"): path
        for path in sorted(data.glob("dl19_judges/runs/*.run.gz"))
    }
    deep = {system: data / "dl19" / f"{file}.run.gz" for system, file in DEEP_RUNS.items()}
    yield ["runs", "measure", "system", *queries]
    for runs, paths, names in ("official", official, TOP_TEN), ("deep", deep, DEEP):
        measures = {name: as_in_the_track(name) for name in names} | {"relevant": relevant}
        for system, path in paths.items():
            table = ir.evaluate(qrels, path, measures).per_query
            for name in measures:
                yield [runs, name, system, *(f"{table[name][query]:.5g}" for query in queries)]
    by_model = ir.read_qrels(data / "dl19_judges" / "gpt4o_umbrela.qrels")
    for system, path in official.items():
        scores = ir.evaluate(by_model, path, "nDCG@10").per_query["nDCG@10"]
        yield ["GPT-4o", "nDCG@10", system, *(f"{scores[query]:.5g}" for query in queries)]


if __name__ == "__main__":
    table = list(rows(Path(sys.argv[1])))
    with FIGURES.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(table)
