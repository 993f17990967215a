"""What two neural models make of the toy collection. Only their scores are kept."""

import csv
from pathlib import Path
from typing import Literal

from irlearn.errors import InputError, shown

SCORES = Path(__file__).with_name("model_scores.csv")  # made by scripts/toy_model_scores.py
MODELS = {
    "dense": "sentence-transformers/all-MiniLM-L6-v2",
    "reranker": "cross-encoder/ms-marco-MiniLM-L6-v2",
}


def model_scores(model: Literal["dense", "reranker"]) -> dict[str, dict[str, float]]:
    """A real model's stored score of every document for every query, as a run.

    "dense" is the cosine similarity of sentence-transformers/all-MiniLM-L6-v2's vectors, and
    "reranker" is the output of cross-encoder/ms-marco-MiniLM-L6-v2. Higher is better.

    >>> scores = model_scores("dense")["onion-tears"]
    >>> max(scores, key=scores.get)
    'tearless-onions'
    """
    if not isinstance(model, str) or model not in MODELS:
        raise InputError(f"There are no scores for {shown(model)}. Choose 'dense' or 'reranker'.")
    with SCORES.open(encoding="utf-8", newline="") as file:
        (_, _, *documents), *rows = csv.reader(file)
    return {
        query: dict(zip(documents, map(float, scores), strict=True))
        for name, query, *scores in rows
        if name == model
    }
