"""Real systems' scores, from two of TREC's tracks."""

import csv
from pathlib import Path
from typing import Literal

from irlearn.errors import InputError, shown
from irlearn.measures.option import choice

FIGURES = Path(__file__).with_name("trec_dl_2019.csv")  # made by scripts/trec_dl_2019.py
WHOLE_RUNS = FIGURES.with_name("trec_measures.csv")  # made by scripts/trec_measures.py
TRACKS = ("Robust 2003", "Deep Learning 2019")


def trec_dl_2019(
    measure: str, *, deep: bool = False, judge: Literal["NIST", "GPT-4o"] = "NIST"
) -> dict[str, dict[str, float]]:
    """Real systems' scores on the 43 queries of TREC Deep Learning 2019: {system: {query: score}}.

    The systems are the passage task's 37 official runs, down to rank 10. With `deep=True` they are
    three later runs: BM25 and ColBERT, to rank 500, and monoELECTRA, to rank 100. NIST's assessors
    graded the passages, which are MS MARCO's, from 0 to 3. As in the track, a passage is relevant
    to a binary measure from grade 2 up. ERR takes 3 as the top grade.

    `measure` is a name such as "nDCG@10", or "relevant" for each query's number of relevant
    passages. Only scores are stored, to five figures. A name that is not stored raises an error
    that lists those that are. With `judge="GPT-4o"`, the official runs' nDCG@10 comes from that
    model's grades for the same passages.

    >>> scores = trec_dl_2019("nDCG@10", deep=True)["BM25"]
    >>> len(scores), round(sum(scores.values()) / len(scores), 3)
    (43, 0.512)
    """
    wanted = "deep" if deep else "official"
    if choice("NIST", "GPT-4o")("judge", judge) != "NIST":
        if deep or measure != "nDCG@10":
            raise InputError(f"With judge={judge!r} there is only 'nDCG@10', and no deep=True.")
        wanted = judge
    with FIGURES.open(encoding="utf-8", newline="") as file:
        (_, _, _, *queries), *rows = csv.reader(file)
    stored: dict[str, dict[str, dict[str, float]]] = {}
    for runs, name, system, *scores in rows:
        if runs == wanted:
            stored.setdefault(name, {})[system] = dict(
                zip(queries, map(float, scores), strict=True)
            )
    if not isinstance(measure, str) or measure not in stored:
        raise InputError(
            f"There are no scores for {shown(measure)} with deep={deep}. Choose from "
            f"{', '.join(stored)}. Measures that look below rank 10 need deep=True."
        )
    return stored[measure]


def trec_measures(track: str) -> dict[str, dict[str, dict[str, float]]]:
    """Five measures of real runs, as {measure: {run: {query: score}}}, for `compare_measures`.

    `track` is "Robust 2003", with 17 runs and 100 queries, or "Deep Learning 2019", with 37 runs
    and 43 queries. NIST's assessors made the judgments. The scores are of whole runs, to 4 places.

    >>> list(trec_measures("Robust 2003"))
    ['AP', 'nDCG@10', 'P@10', 'RR', 'Success@10']
    """
    choice(*TRACKS)("track", track)
    scores: dict[str, dict[str, dict[str, float]]] = {}
    with WHOLE_RUNS.open(encoding="utf-8", newline="") as file:
        (_, _, _, *queries), *rows = (row for row in csv.reader(file) if row[0] == track)
    for _, measure, run, *values in rows:
        scores.setdefault(measure, {})[run] = dict(zip(queries, map(float, values), strict=True))
    return scores
