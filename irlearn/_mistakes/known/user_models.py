"""Mistakes in RBP and ERR, and in the measures for incomplete judgments."""

from math import log2

from irlearn._measures.definition import ratio
from irlearn._mistakes.mistake import Mistake

MISTAKES = (
    Mistake(
        "rbp-not-scaled",
        "RBP",
        "Left out the factor 1 − p",
        "You added up powers of {p} and stopped. Multiply by 1 − {p}, so that an endless perfect "
        "list scores 1.",
        {"weight": lambda a: lambda rank: a.p ** (a.position(rank) - 1)},
    ),
    Mistake(
        "rbp-power-of-rank",
        "RBP",
        "Raised p to the rank",
        "You used {p}^rank. Everyone reads the first result, so the power is rank − 1.",
        {"position": lambda a: lambda rank: rank + 1},
    ),
    Mistake(
        "rbp-p-as-stopping",
        "RBP",
        "Took p for the chance of stopping",
        "You swapped p and 1 − p. Here {p} is the chance of going on to the next result.",
        {"p": lambda a: 1 - a.measure.options["p"]},
        whose="those who give the chance of stopping",
        remedy=lambda a: f"p={1 - a.p:g}",
    ),
    Mistake(
        "rbp-graded",
        "RBP",
        "Weighted by grade",
        "You multiplied each of the {found:relevant result} by its grade. Here each counts as 1.",
        {"total": lambda a: sum(a.weight(rank) * a.grades[rank - 1] for rank in a.hits)},
        when=lambda options: not options["residual"],
    ),
    Mistake(
        "rbp-over-list",
        "RBP",
        "Rescaled to the list's length",
        "You divided by the weight of the {retrieved:result}. RBP leaves the rest of the weight "
        "to the unseen tail.",
        {"divisor": lambda a: 1 - a.p**a.retrieved},
        when=lambda options: not options["residual"],
    ),
    Mistake(
        "residual-without-tail",
        "RBP",
        "Left the tail out of the residual",
        "You counted only the {unjudged:unjudged result}. Everything below rank {retrieved} is "
        "unknown too.",
        {"total": lambda a: 1 - sum(map(a.weight, a.known)) - a.p**a.retrieved},
        when=lambda options: options["residual"],
    ),
    Mistake(
        "residual-of-tail-alone",
        "RBP",
        "Left unjudged results out of the residual",
        "You counted only the tail below rank {retrieved}. Add the weight of the "
        "{unjudged:unjudged result}.",
        {"total": lambda a: a.p**a.retrieved},
        when=lambda options: options["residual"],
    ),
    Mistake(
        "err-without-cascade",
        "ERR",
        "Forgot that the reader may have stopped",
        "You scored each of the {retrieved:result} as if the reader always got that far. Multiply "
        "by the chance that nothing above it satisfied them.",
        {"goes_on": lambda a: lambda chance: 1},
    ),
    Mistake(
        "err-scale-from-judgments",
        "ERR",
        "Took the top grade from the judgments",
        "You took {top_grade}, this query's highest grade, as the top of the scale. Here the "
        "scale goes up to {max_grade}.",
        {"max_grade": lambda a: a.top_grade},
        whose="those whose scale ends there",
        remedy=lambda a: f"max_grade={a.top_grade}",
    ),
    Mistake(
        "err-linear-chance",
        "ERR",
        "A chance in proportion to the grade",
        "You took grade/{max_grade} as the chance of being satisfied. It is (2^grade − 1) / "
        "2^{max_grade}.",
        {"satisfies": lambda a: lambda grade: max(grade, 0) / a.max_grade},
    ),
    Mistake(
        "err-top-grade-certain",
        "ERR",
        "Made the top grade certain to satisfy",
        "You divided 2^grade − 1 by 2^{max_grade} − 1. Divide by 2^{max_grade}: even the best "
        "result may not satisfy.",
        {"satisfies": lambda a: lambda grade: ratio(2 ** max(grade, 0) - 1, 2**a.max_grade - 1)},
    ),
    Mistake(
        "err-without-rank",
        "ERR",
        "Left out 1/rank",
        "You added the chances of stopping at each of the {retrieved:result}. Divide each by its "
        "rank first.",
        {"weight": lambda a: lambda rank: 1},
    ),
    Mistake(
        "err-log-discount",
        "ERR",
        "DCG's discount in place of 1/rank",
        "You divided each of the {retrieved:term} by log2(rank + 1). ERR divides by the rank "
        "itself.",
        {"weight": lambda a: lambda rank: 1 / log2(rank + 1)},
    ),
    Mistake(
        "judged-over-k",
        "Judged",
        "Divided a short list by k",
        "You divided by k, which is {k}. The list has only {retrieved:result}, and an empty place "
        "needs no judgment.",
        {"divisor": lambda a: a.k},
        when=lambda options: options["k"],
    ),
    Mistake(
        "grade-zero-as-unjudged",
        "Judged",
        "Took grade 0 for unjudged",
        "Of the {retrieved:result}, you counted only the relevant ones. A grade of 0 is a "
        "judgment too.",
        {"total": lambda a: a.found},
    ),
    Mistake(
        "unjudged-share",
        "Judged",
        "The unjudged share",
        "Of the {retrieved:result}, you counted those without a judgment. Count those with one.",
        {"total": lambda a: a.unjudged},
    ),
    Mistake(
        "judged-over-judgments",
        "Judged",
        "Divided by the number of judgments",
        "You divided by the {judged:judgment}. Divide by the {retrieved:result}.",
        {"divisor": lambda a: a.judged},
    ),
    Mistake(
        "bpref-counts-unjudged",
        "Bpref",
        "Took unjudged results as non-relevant",
        "You held the {unjudged:unjudged result} against the relevant ones below. Bpref passes "
        "over them: that is its purpose.",
        {"is_non_relevant": lambda a: lambda document: True},
    ),
    Mistake(
        "bpref-penalty-over-r",
        "Bpref",
        "Divided each penalty by R",
        "You divided each penalty by R, which is {relevant}. The divisor is min(N, R), and the "
        "judgments have {non_relevant:non-relevant document}.",
        {"scale": lambda a: a.relevant},
        whose="the simpler statement of Bpref, which assumes that N is at least R",
    ),
    Mistake(
        "bpref-penalty-over-n",
        "Bpref",
        "Divided each penalty by N",
        "You divided each penalty by all {non_relevant:judged non-relevant document}. Both the "
        "count and its divisor stop at R, which is {relevant}.",
        {"scale": lambda a: a.non_relevant, "cap": lambda a: a.non_relevant},
    ),
    Mistake(
        "bpref-not-capped",
        "Bpref",
        "Did not cap the penalty",
        "You counted every non-relevant result above a hit, so a term went below 0. Count at most "
        "R, which is {relevant}.",
        {"cap": lambda a: a.listed},
    ),
    Mistake(
        "bpref-over-hits",
        "Bpref",
        "Divided by the hits",
        "You divided by the {found:relevant document} that you retrieved; there are {relevant}.",
        {"divisor": lambda a: a.found},
    ),
    Mistake(
        "bpref-n-from-list",
        "Bpref",
        "Counted N in the list alone",
        "You took N from the results. It counts all {non_relevant:judged non-relevant document}, "
        "retrieved or not.",
        {"non_relevant": lambda a: sum(map(a.is_non_relevant, a.top)) - a.found},
    ),
)
