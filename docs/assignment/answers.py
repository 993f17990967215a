"""Assignment 1: hand in this file. Run it to see your two problems."""

import irlearn as ir

STUDENT = "your student id"

# Work these out by hand. Write a fraction, such as 17 / 30, or three decimal places.
AP = ...
NDCG_AT_5 = ...


def average_precision(judgments, ranking):
    """AP, from {document: grade} and a list of documents, best first. 0 if nothing is relevant."""


if __name__ == "__main__":
    print(ir.practice("AP", seed=STUDENT), ir.practice("nDCG@5", seed=STUDENT), sep="\n\n")
