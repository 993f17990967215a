"""Write the figures that `irlearn.click_log` gives.

    python scripts/click_logs.py ../shared/data

The folder holds `clicks/`. docs/real-systems.md says where the logs come from.
"""

import csv
import gzip
import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean, stdev

from irlearn.studies.clicks import FIGURES


def rows(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def clara2(folder: Path) -> dict[str, object]:
    pages = [
        (row["query"], row["docs"].split(), list(map(int, row["clicks"].split())))
        for row in rows(folder / "clara2.csv.gz")
    ]
    first, second = defaultdict(list), defaultdict(list)
    for query, documents, clicks in pages:
        if len(set(documents)) == len(documents):
            first[query, documents[0]].append(clicks[0])
            second[query, documents[1]].append(clicks[1])
    moved = first.keys() & second.keys()
    return {
        "pages": len(pages),
        "click rates": [fmean(clicks[place] for *_, clicks in pages) for place in range(10)],
        "seen at both": len(moved),
        "rates at both": [fmean(fmean(rank[pair]) for pair in moved) for rank in (first, second)],
    }


def open_bandit(folder: Path, campaign: str) -> dict[str, object]:
    tuned, uniform = (rows(folder / f"obd_{each}_{campaign}.csv.gz") for each in ("bts", "random"))
    chance = 1 / len({row["item"] for row in uniform})
    weights = [chance / float(row["propensity"]) for row in tuned]
    terms = [weight * int(row["click"]) for weight, row in zip(weights, tuned, strict=True)]
    return {
        "rows": len(tuned),
        "estimate": fmean(terms),
        "standard error": stdev(terms) / len(terms) ** 0.5,
        "largest weight": max(weights),
        "observed": fmean(int(row["click"]) for row in uniform),
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1], "clicks")
    logs = {f"obd-{campaign}": open_bandit(folder, campaign) for campaign in ("men", "women")}
    figures = json.dumps({"clara2": clara2(folder), **logs}, indent=1)
    FIGURES.write_text(figures + "\n", encoding="utf-8", newline="\n")
