"""Mistakes in the measures for incomplete judgments: Judged and Bpref."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from irlearn.feedback.mistake import Attempt, Known, Mistake, Topic, has_cutoff
from irlearn.measures.definition import ratio
from irlearn.text import counted

from .general import COUNT_FOR_SHARE, FRACTION_MISTAKES, LOOP_MISTAKES

_IN_JUDGED: tuple[Known[Any], ...] = (
    COUNT_FOR_SHARE,
    Mistake(
        "judged-over-k",
        "Divided a short list by k",
        "You divided by k, which is {k}. The list has only {retrieved:result}, and an empty "
        "place needs no judgment.",
        lambda a: a.total / a.places,
        when=has_cutoff,
    ),
    Mistake(
        "grade-zero-as-unjudged",
        "Took grade 0 for unjudged",
        "Of the {retrieved:result}, you counted only the relevant ones. A grade of 0 is a "
        "judgment too.",
        lambda a: ratio(a.found, a.retrieved),
    ),
    Mistake(
        "unjudged-share",
        "The unjudged share",
        "Of the {retrieved:result}, you counted those without a judgment. Count those with one.",
        lambda a: ratio(a.unjudged, a.retrieved),
    ),
    Mistake(
        "judged-over-judgments",
        "Divided by the number of judgments",
        "You divided by the {judged:judgment}. Divide by the {retrieved:result}.",
        lambda a: ratio(a.total, a.judged),
    ),
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
)
JUDGED = Topic(
    mistakes=_IN_JUDGED,
    divisor=lambda a: a.retrieved,
    hints=(
        "Count the results that have any judgment.",
        "Divide by the results that you looked at.",
    ),
    exposes="grade-zero-as-unjudged unjudged-share judged-over-judgments cutoff-ignored",
    grades=(1,),
    unjudged=True,
)


def _rejected(a: Attempt) -> int:
    return sum(0 <= grade < a.measure.threshold for grade in a.judgments.values())


def _rejected_in_words(a: Attempt) -> str:
    return counted(_rejected(a), "judged non-relevant document")


def _scale(a: Attempt) -> int:
    return min(_rejected(a), a.relevant)


def _above(a: Attempt) -> list[int]:
    so_far = list(accumulate(0 <= a.judgments.get(d, -1) < a.measure.threshold for d in a.top))
    return [so_far[rank - 1] for rank in a.hits]


def _penalised(a: Attempt, above: Sequence[int], cap: int, scale: int) -> float:
    return ratio(sum(1 - ratio(min(count, cap), scale) for count in above), a.relevant)


_IN_BPREF: tuple[Known[Any], ...] = (
    Mistake(
        "bpref-counts-unjudged",
        "Took unjudged results as non-relevant",
        "You held the {unjudged:unjudged result} against the relevant ones below. Bpref passes "
        "over them: that is its purpose.",
        lambda a: _penalised(
            a, [rank - n for n, rank in enumerate(a.hits, start=1)], a.relevant, _scale(a)
        ),
    ),
    Mistake(
        "bpref-penalty-over-r",
        "Divided each penalty by R",
        lambda a: (
            f"You divided each penalty by R, which is {a.relevant}. The denominator is the "
            f"smaller of R and the {_rejected_in_words(a)}."
        ),
        lambda a: _penalised(a, _above(a), cap=a.relevant, scale=a.relevant),
        whose="the simpler statement of Bpref, which assumes R or more non-relevant judgments",
    ),
    Mistake(
        "bpref-penalty-over-n",
        "Divided each penalty by all the non-relevant",
        lambda a: (
            f"You divided each penalty by the {_rejected_in_words(a)}. Both the count and "
            f"its denominator stop at R, which is {a.relevant}."
        ),
        lambda a: _penalised(a, _above(a), cap=_rejected(a), scale=_rejected(a)),
    ),
    Mistake(
        "bpref-not-capped",
        "Did not cap the penalty",
        "You counted every non-relevant result above a hit, so a term went below 0. Count at "
        "most R, which is {relevant}.",
        lambda a: _penalised(a, _above(a), cap=a.listed, scale=_scale(a)),
    ),
    Mistake(
        "bpref-over-hits",
        "Divided by the hits",
        "You divided by the {found:relevant document} that you retrieved; there are {relevant}.",
        lambda a: ratio(a.total, a.found),
    ),
    Mistake(
        "bpref-n-from-list",
        "Counted the non-relevant in the list alone",
        lambda a: (
            "You counted the non-relevant documents among the results. Count the "
            f"{_rejected_in_words(a)}, retrieved or not."
        ),
        lambda a: _penalised(
            a, _above(a), a.relevant, min(_rejected(a.without_missed()), a.relevant)
        ),
    ),
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
)
BPREF = Topic(
    mistakes=_IN_BPREF,
    divisor=lambda a: a.relevant,
    hints=(
        "Cross out the unjudged results. In the judgments, count the relevant documents "
        "($R$) and the non-relevant ones.",
        "Each relevant result adds 1, less a penalty: the non-relevant results above it, "
        "counting at most $R$, over the smaller of your two counts.",
        "Divide the sum by $R$.",
    ),
    exposes="bpref-counts-unjudged bpref-over-hits bpref-penalty-over-r",
    unjudged=True,
)

TOPICS = {"Judged": JUDGED, "Bpref": BPREF}
