"""Write the scores that `irlearn.toy.model_scores` gives.

    pip install sentence-transformers
    python scripts/toy_model_scores.py

It downloads two small models from Hugging Face, and needs no GPU.
"""

import csv

from sentence_transformers import CrossEncoder, SentenceTransformer

import irlearn as ir
from irlearn.toy.models import MODELS, SCORES

if __name__ == "__main__":
    toy = ir.load_toy()
    texts = list(toy.documents.values())
    encoder, reranker = SentenceTransformer(MODELS["dense"]), CrossEncoder(MODELS["reranker"])
    vectors = encoder.encode(texts)
    table = [["model", "query", *toy.documents]]
    for query, words in toy.queries.items():
        by_model = {
            "dense": encoder.similarity(encoder.encode(words), vectors)[0],
            "reranker": reranker.predict([(words, text) for text in texts]),
        }
        for model, scores in by_model.items():
            table.append([model, query, *(f"{score:.4f}" for score in scores)])
    with SCORES.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(table)
