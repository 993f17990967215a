"""Mistakes in the measures that count: precision, recall, fall-out, F and their kin."""

from math import sqrt

from irlearn._measures.definition import ratio
from irlearn._mistakes.mistake import Mistake

MISTAKES = (
    Mistake(
        "short-list-as-divisor",
        "P F",
        "Divided by a short list's length",
        "For precision you divided by the {retrieved:result} in the list. With a cutoff, divide "
        "by k, which is {k}: an empty place counts as a miss.",
        {"places": lambda a: a.retrieved},
        when=lambda options: options["k"],
    ),
    Mistake(
        "recall-for-precision",
        "P",
        "Recall in place of precision",
        "You divided by the {relevant:relevant document}, which gives recall. Precision divides "
        "by the {places:place} in the list.",
        {"divisor": lambda a: a.relevant},
    ),
    Mistake(
        "precision-over-best-possible",
        "P",
        "Divided by the most that could be found",
        "You divided by {relevant}, as only that many documents are relevant. P@{k} divides by "
        "{k} even so, and a perfect list may score below 1.",
        {"divisor": lambda a: min(a.places, a.relevant)},
        when=lambda options: options["k"],
        plausible=lambda a: a.relevant < a.k,
    ),
    Mistake(
        "hits-past-the-cutoff",
        "P F",
        "Counted hits below the cutoff",
        "You counted the relevant results among all {listed}. Count only those in the top {k}.",
        {"depth": lambda a: None},
        when=lambda options: options["k"],
    ),
    Mistake(
        "precision-for-recall",
        "Recall Success",
        "Precision in its place",
        "You divided the hits by the {places:place} in the list, which gives precision. It is "
        "another question how many of the {relevant:relevant document} were found, or whether any "
        "was.",
        {"total": lambda a: a.found, "divisor": lambda a: a.places},
    ),
    Mistake(
        "success-for-share",
        "P Recall",
        "Success in its place",
        "You scored 1 because something relevant was found. That is success, or hit rate. Here it "
        "matters how many of the {relevant:relevant document} were found.",
        {"value": lambda a: min(a.found, 1)},
    ),
    Mistake(
        "missed-documents-forgotten",
        "Recall F Rprec IPrec AP11",
        "Forgot the missed documents",
        "You counted only the {listed_relevant:relevant document} in the list; the judgments hold "
        "{relevant}. The list alone cannot tell you what it missed.",
        {"relevant": lambda a: a.listed_relevant},
    ),
    Mistake(
        "recall-capped",
        "Recall",
        "Divided by min(k, R)",
        "You divided by k, which is {k}, so that a full list can score 1. Recall divides by all "
        "{relevant:relevant document}.",
        {"divisor": lambda a: min(a.places, a.relevant)},
        when=lambda options: options["k"],
        whose="capped recall",
    ),
    Mistake(
        "divided-by-all-judged",
        "Recall AP",
        "Divided by all the judged documents",
        "You divided by all {judged:judged document}. Divide by the relevant ones, which number "
        "{relevant}.",
        {"divisor": lambda a: a.judged},
    ),
    Mistake(
        "count-for-share",
        "P Recall Fallout Rprec Judged",
        "A count in place of the score",
        "You counted results and stopped there. This measure lies between 0 and 1, however many "
        "of the {retrieved:result} count.",
        {"value": lambda a: a.total},
    ),
    Mistake(
        "grades-added-up",
        "P Recall",
        "Added grades in place of counting",
        "You added up the grades of the {retrieved:result}. A relevant result counts once, "
        "whatever its grade.",
        {"total": lambda a: sum(a.grades)},
    ),
    Mistake(
        "one-minus-precision",
        "Fallout",
        "1 − precision in place of fall-out",
        "You divided by the {retrieved:result}, which gives 1 − precision. Fall-out divides by "
        "the {divisor:non-relevant document} in the collection.",
        {"divisor": lambda a: a.retrieved},
    ),
    Mistake(
        "fallout-over-collection",
        "Fallout",
        "Divided by the whole collection",
        "You divided by all {collection_size:document}. Take away the {relevant} relevant first.",
        {"divisor": lambda a: a.collection_size},
    ),
    Mistake(
        "fallout-forgets-missed",
        "Fallout",
        "Took only the hits from the collection",
        "From the collection you took away the relevant documents that were retrieved. Take away "
        "all {relevant}, missed ones too.",
        {"divisor": lambda a: a.collection_size - a.found},
    ),
    Mistake(
        "fallout-over-judged",
        "Fallout",
        "Divided by the judged non-relevant documents",
        "You looked for non-relevant documents only among the {judged} judged. The rest of the "
        "collection's {collection_size} count as non-relevant too.",
        {"divisor": lambda a: a.judged - a.relevant},
    ),
    Mistake(
        "fallout-skips-unjudged",
        "Fallout",
        "Let unjudged results off",
        "You left out the {unjudged:unjudged result}. Unjudged counts as not relevant.",
        {"total": lambda a: a.retrieved - a.found - a.unjudged},
    ),
    Mistake(
        "specificity-for-fallout",
        "Fallout",
        "Specificity in place of fall-out",
        "Of the {divisor:non-relevant document}, you counted those that were kept out. Fall-out "
        "counts those that got in.",
        {"value": lambda a: 1 - ratio(a.total, a.divisor)},
    ),
    Mistake(
        "arithmetic-mean-for-f",
        "F",
        "The arithmetic mean",
        "You took the ordinary average of precision, {P}, and recall, {R}. F is their harmonic "
        "mean, which stays near the lower.",
        {"value": lambda a: (a.P + a.R) / 2},
    ),
    Mistake(
        "geometric-mean-for-f",
        "F",
        "The geometric mean",
        "You took the square root of {P} × {R}. F is the harmonic mean of precision and recall.",
        {"value": lambda a: sqrt(a.P * a.R)},
    ),
    Mistake(
        "beta-not-squared",
        "F",
        "β not squared",
        "You used β = {beta} where the formula has β² = {square}.",
        {"square": lambda a: a.beta},
        whose="trec_eval and ir_measures, whose parameter is β² itself",
        remedy=lambda a: f"beta={a.beta} ** 0.5",
    ),
    Mistake(
        "beta-on-recall",
        "F",
        "Precision and recall swapped",
        "In the divisor you put β² = {square} with recall. It goes with precision, which is how a "
        "larger β comes to favour recall.",
        {"divisor": lambda a: a.P + a.square * a.R},
    ),
    Mistake(
        "beta-ignored",
        "F",
        "β ignored",
        "You weighed precision and recall equally, as F1 does. Here β is {beta}.",
        {"square": lambda a: 1},
    ),
    Mistake(
        "f-without-factor",
        "F",
        "Left out the factor 1 + β²",
        "Your numerator is just P × R. Multiply it by 1 + β², with β = {beta}, so that a perfect "
        "list scores 1.",
        {"total": lambda a: a.P * a.R},
    ),
    Mistake(
        "r-as-number-retrieved",
        "Rprec",
        "Took R for the number retrieved",
        "You took the precision of all {listed:result}. R is the number of relevant documents, "
        "which is {relevant}.",
        {"depth": lambda a: None, "divisor": lambda a: a.listed},
    ),
    Mistake(
        "r-precision-uncut",
        "Rprec",
        "Did not stop at rank R",
        "You counted the hits among all {listed:result}, which gives recall. Stop at rank "
        "{relevant}.",
        {"depth": lambda a: None},
    ),
    Mistake(
        "r-precision-of-short-list",
        "Rprec",
        "Divided by a short list's length",
        "You divided by the {retrieved:result} in the list. Divide by R, which is {relevant}, "
        "even if the list is shorter.",
        {"divisor": lambda a: a.retrieved},
    ),
    Mistake(
        "recall-for-success",
        "Success",
        "Recall in place of success",
        "You took the share of the {relevant:relevant document} that were found. Success asks "
        "only whether any was.",
        {"value": lambda a: ratio(a.found, a.relevant)},
    ),
    Mistake(
        "count-for-success",
        "Success",
        "Counted the hits",
        "You counted the {found:relevant result}. Success asks only whether there is one.",
        {"total": lambda a: a.found},
    ),
    Mistake(
        "success-needs-all",
        "Success",
        "Asked for every relevant document",
        "You scored 0 because not all {relevant:relevant document} were found. Success does not "
        "ask for that.",
        {"total": lambda a: 0 < a.found == a.relevant},
    ),
)
