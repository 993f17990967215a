"""Mistakes in gain, in discount, and in the ideal ranking."""

from itertools import groupby
from math import log, log2, log10
from statistics import fmean
from typing import Any

from irlearn._measures.gains import gain_of
from irlearn._mistakes.mistake import Mistake

_CARET = (
    "In Python `^` is exclusive or. Write `2**grade - 1`, so that a grade of {top_grade} "
    "gains {top_gain}."
)


def _gains_shared_by_ties(a: Any) -> list[float]:
    scores = a.case.ranking
    gains = []
    for _, tied in groupby(a.seen, key=scores.get if isinstance(scores, dict) else None):
        each = [a.worth(a.judgments.get(document, 0)) for document in tied]
        gains += [fmean(each)] * len(each)
    return gains[: a.depth]


MISTAKES = (
    Mistake(
        "ideal-from-retrieved",
        "nDCG",
        "Built the ideal from the retrieved list",
        "Your ideal ranking is the {listed:result} sorted by grade. Build it from all the "
        "judgments, with {useful:document} graded above 0, retrieved or not. Otherwise missing a "
        "good document costs nothing.",
        {"pool": lambda a: [a.judgments.get(document, 0) for document in a.seen]},
    ),
    Mistake(
        "ideal-from-top-k",
        "nDCG",
        "Built the ideal from the top k",
        "Your ideal ranking is the top {k} sorted by grade. Sort all the judgments first, with "
        "{useful:document} graded above 0, and then cut at {k}.",
        {"pool": lambda a: a.grades},
        when=lambda options: options["k"],
        plausible=lambda a: a.listed > a.k,
    ),
    Mistake(
        "ideal-cut-to-length",
        "nDCG",
        "Cut the ideal to the list's length",
        "You cut the ideal ranking at the list's {retrieved:result}, though the judgments have "
        "{useful:document} graded above 0. Only a cutoff k shortens the ideal.",
        {"ideal_depth": lambda a: a.retrieved},
    ),
    Mistake(
        "ideal-not-cut",
        "nDCG",
        "Did not cut the ideal at k",
        "Your ideal ranking runs through all {useful:document} graded above 0. Cut it at {k}, as "
        "you cut the results.",
        {"ideal_depth": lambda a: None},
        when=lambda options: options["k"],
    ),
    Mistake(
        "ideal-not-sorted",
        "nDCG",
        "Did not sort the ideal",
        "Your ideal ranking has the {judged:judgment} in the order given. Sort them, best first.",
        {"ideal": lambda a: [a.ideal_worth(grade) for grade in a.pool]},
    ),
    Mistake(
        "ideal-worst-first",
        "nDCG",
        "Sorted the ideal worst first",
        "You sorted the {judged:judgment} from low to high. The ideal ranking has the best first.",
        {"ideal": lambda a: sorted(map(a.ideal_worth, a.pool))},
    ),
    Mistake(
        "ideal-all-perfect",
        "nDCG",
        "An ideal of nothing but top grades",
        "Your ideal ranking has the top grade in all {places:place}. It can hold only documents "
        "that exist: the {useful} graded above 0.",
        {"pool": lambda a: [max(a.judgments.values(), default=0)] * a.places},
    ),
    Mistake(
        "ideal-with-linear-gain",
        "nDCG",
        "Used another gain for the ideal",
        "A grade of {top_grade} gains {top_gain} in your DCG, but only its grade in your ideal. "
        "Use one gain for both.",
        {"ideal_worth": lambda a: lambda grade: gain_of(grade, "linear")},
        when=lambda options: options["gain"] == "exponential",
    ),
    Mistake(
        "ideal-not-discounted",
        "nDCG",
        "Did not discount the ideal",
        "You divided by the plain sum of the ideal gains, from {useful:document}. Discount them "
        "by rank, as you did the results.",
        {"ideal_weight": lambda a: lambda rank: 1},
    ),
    Mistake(
        "not-normalised",
        "nDCG",
        "DCG in place of nDCG",
        "That is the DCG of the {retrieved:result}. Divide it by the DCG of the ideal ranking.",
        {"divisor": lambda a: 1},
    ),
    Mistake(
        "exponential-gain",
        "CG DCG nDCG",
        "Exponential gain",
        "You used the gain 2^grade − 1. Here a grade of {top_grade} gains just {top_gain}.",
        options={"gain": "exponential"},
        whose="many papers, and of ir_measures' dcg='exp-log2'",
    ),
    Mistake(
        "linear-gain",
        "CG DCG nDCG",
        "Linear gain",
        "You used each grade as its own gain. Here a grade of {top_grade} gains {top_gain}.",
        options={"gain": "linear"},
        whose="trec_eval, and irlearn's default",
    ),
    Mistake(
        "original-discount",
        "DCG nDCG",
        "The original discount",
        "You left rank 1 whole and divided by log2(rank) after it, so that rank 2 is whole too. "
        "Here each of the {retrieved:result} is divided by log2(rank + 1).",
        options={"discount": "original"},
        whose="Järvelin and Kekäläinen",
    ),
    Mistake(
        "log2-discount",
        "DCG nDCG",
        "The usual discount",
        "You divided each of the {retrieved:result} by log2(rank + 1). Here rank 1 is whole, and "
        "the rest are divided by log2(rank).",
        options={"discount": "log2"},
        whose="trec_eval, and irlearn's default",
    ),
    Mistake(
        "binary-gain",
        "CG DCG nDCG",
        "Ignored the grades",
        "You gave every relevant result a gain of 1. Here a grade of {top_grade} gains {top_gain}.",
        {"worth": lambda a: lambda grade: int(grade > 0)},
    ),
    Mistake(
        "gain-without-minus-one",
        "CG DCG nDCG",
        "Left the − 1 out of the gain",
        "You used 2^grade, so even grade 0 gains 1. A grade of {top_grade} should gain {top_gain}.",
        {"worth": lambda a: lambda grade: 2.0**grade},
        when=lambda options: options["gain"] == "exponential",
    ),
    Mistake(
        "minus-one-in-exponent",
        "CG DCG nDCG",
        "Put the − 1 in the exponent",
        "You used 2^(grade − 1). Subtract after taking the power: a grade of {top_grade} gains "
        "{top_gain}.",
        {"worth": lambda a: lambda grade: 2.0 ** (grade - 1)},
        when=lambda options: options["gain"] == "exponential",
    ),
    Mistake(
        "caret-for-power",
        "CG DCG nDCG",
        "Wrote ^ for a power",
        _CARET,
        {"worth": lambda a: lambda grade: 2 ^ (int(grade) - 1)},
        when=lambda options: options["gain"] == "exponential",
    ),
    Mistake(
        "bracketed-caret-for-power",
        "CG DCG nDCG",
        "Wrote ^ for a power",
        _CARET,
        {"worth": lambda a: lambda grade: (2 ^ int(grade)) - 1},
        when=lambda options: options["gain"] == "exponential",
    ),
    Mistake(
        "negative-gain",
        "CG DCG nDCG",
        "Let a negative grade subtract",
        lambda a: f"You let a grade of {min(a.judgments.values())} lower the sum. It gains 0.",
        {"gains": lambda a: [grade if grade < 0 else a.worth(grade) for grade in a.grades]},
    ),
    Mistake(
        "natural-logarithm",
        "DCG",
        "Natural logarithms",
        "You divided the {retrieved:gain} by natural logarithms, as `math.log` and ln give. The "
        "base is 2, so that rank 1 is divided by 1.",
        {"log": lambda a: log},
    ),
    Mistake(
        "base-ten-logarithm",
        "DCG",
        "Logarithms to base 10",
        "You divided the {retrieved:gain} by logarithms to base 10, as a calculator's log key "
        "gives. The base is 2.",
        {"log": lambda a: log10},
    ),
    Mistake(
        "discount-one-rank-late",
        "DCG nDCG",
        "Discounted each result a rank too far",
        "You divided the {retrieved:gain} by log2(rank + 2). That suits an index that starts at "
        "0, but your ranks start at 1.",
        {"weight": lambda a: lambda rank: 1 / a.log(rank + 2)},
    ),
    Mistake(
        "discount-from-rank-zero",
        "DCG nDCG",
        "Counted ranks from 0",
        "You numbered the {retrieved:result} from 0 and kept the first whole, so each later one "
        "has the discount of the rank above it. Ranks start at 1.",
        {"weight": lambda a: lambda rank: 1 / a.log(max(rank - (a.discount == "original"), 2))},
        when=lambda options: options["discount"] == "original",
    ),
    Mistake(
        "discount-by-rank",
        "DCG nDCG",
        "Divided by the rank itself",
        "You divided each of the {retrieved:gain} by its rank. The discount is a logarithm, which "
        "falls more gently.",
        {"weight": lambda a: lambda rank: 1 / rank},
    ),
    Mistake(
        "no-discount",
        "DCG nDCG",
        "No discount",
        "You added the {retrieved:gain} as they are, which is cumulative gain. Divide each by its "
        "rank's logarithm first.",
        {"weight": lambda a: lambda rank: 1},
    ),
    Mistake(
        "discount-multiplied",
        "DCG nDCG",
        "Multiplied by the discount",
        "You multiplied the {retrieved:gain} by their logarithms, which rewards late results. "
        "Divide.",
        {"weight": lambda a: lambda rank: a.log(rank + 1)},
    ),
    Mistake(
        "dcg-for-cg",
        "CG",
        "DCG in place of CG",
        "You discounted the {retrieved:gain} by rank. Cumulative gain adds them as they are.",
        {
            "total": lambda a: sum(
                gain / log2(rank + 1) for rank, gain in enumerate(a.gains, start=1)
            )
        },
    ),
    Mistake(
        "gain-averaged",
        "CG DCG",
        "Averaged the gains",
        "You divided the sum by the {retrieved:result}. This measure is the sum itself.",
        {"divisor": lambda a: a.retrieved},
    ),
    Mistake(
        "ties-averaged",
        "DCG nDCG",
        "Shared gain among tied results",
        "Some of the {listed:result} have equal scores, and you gave those their mean gain. Here "
        "ties are ordered by id, descending as text.",
        {"gains": _gains_shared_by_ties},
        whose="scikit-learn",
    ),
)
