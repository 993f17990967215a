"""Print the real figures of the lesson on RAG: two chunkers, on questions about one speech.

    python scripts/evidence.py ../shared/data

The folder holds `evidence/`. docs/real-systems.md says where it comes from.
"""

import csv
import json
import sys
from pathlib import Path

import irlearn as ir

SECTION = 4000  # characters; the speech is one text, so its sections stand for documents
SIZES = (800, 200)
K = 5


def rows(folder: Path) -> list[str]:
    speech = (folder / "state_of_the_union.md").read_text(encoding="utf-8")
    with (folder / "questions.csv").open(encoding="utf-8", newline="") as file:
        passages = {row["question"]: json.loads(row["references"]) for row in csv.DictReader(file)}
    sections = {q: {one["start_index"] // SECTION for one in passages[q]} for q in passages}
    found = []
    for size in SIZES:
        index = ir.toy.BM25({at: speech[at : at + size] for at in range(0, len(speech), size)})
        top = {question: list(index.scores(question))[:K] for question in passages}
        run = {q: list(dict.fromkeys(at // SECTION for at in top[q])) for q in top}
        spans = {
            q: [("state_of_the_union", at, min(at + size, len(speech))) for at in top[q]]
            for q in top
        }
        scores = ir.evaluate(sections, run, "Success").mean
        documents = {"state_of_the_union": speech}
        scores |= ir.evaluate_evidence(folder / "questions.csv", spans, documents).mean
        found.append(f"| {size} characters | {' | '.join(f'{x:.3f}' for x in scores.values())} |")
    return found


if __name__ == "__main__":
    print(*rows(Path(sys.argv[1], "evidence")), sep="\n")
