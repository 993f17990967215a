"""Write the real scores that the lesson on choosing a measure studies.

    python scripts/trec_measures.py ../shared/data

The folder holds `measures/per_query.csv.gz`. docs/real-systems.md says where it comes from.
"""

import sys
from pathlib import Path

import pandas as pd

from irlearn.studies.real_systems import TRACKS, WHOLE_RUNS

MEASURES = ["AP", "nDCG@10", "P@10", "RR", "Success@10"]

if __name__ == "__main__":
    table, lines = pd.read_csv(Path(sys.argv[1], "measures/per_query.csv.gz")), []
    for track, code in zip(TRACKS, ["robust03", "dl19"], strict=True):
        wide = table[table["collection"] == code].pivot(index="system", columns="query")
        lines.append([track, "measure", "run", *map(str, wide["AP"].columns)])
        for measure in MEASURES:
            for run, scores in wide[measure].iterrows():
                lines.append([track, measure, run, *(f"{score:g}" for score in scores)])
    WHOLE_RUNS.write_text("".join(",".join(line) + "\n" for line in lines), encoding="utf-8")
