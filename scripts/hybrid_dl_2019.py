"""Write the real scores that the lesson on tuning shows: BM25 fused with ColBERT.

    python scripts/hybrid_dl_2019.py ../shared/data

The folder holds `dl19/`, with NIST's qrels and the runs. docs/real-systems.md says where they come
from.
"""

import csv
import sys
from pathlib import Path

import irlearn as ir
from irlearn.course.tuning import REAL, hybrid_scores

if __name__ == "__main__":
    folder = Path(sys.argv[1], "dl19")
    qrels = ir.read_qrels(folder / "qrels.txt")
    scores = hybrid_scores(qrels, folder / "bm25.run.gz", folder / "colbert.run.gz")
    table = [[mix, *(f"{each[query]:.5g}" for query in qrels)] for mix, each in scores.items()]
    with REAL.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([["mix", *qrels], *table])
