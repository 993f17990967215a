"""Mistakes in rank-biased precision and its residual."""

from irlearn.feedback.mistake import Attempt, Mistake, Topic
from irlearn.measures.definition import ratio

from .general import LOOP_MISTAKES


def _p(a: Attempt) -> float:
    return float(a.options["p"])


def _scaled(a: Attempt, factor: float) -> float:
    """The value if the weight of every rank is multiplied."""
    return max(0, 1 - factor * (1 - a.value)) if a.options["residual"] else factor * a.value


def _graded(a: Attempt) -> float:
    return (1 - _p(a)) * sum(a.grades[rank - 1] * _p(a) ** (rank - 1) for rank in a.hits)


_IN_RANK_BIASED_PRECISION = (
    Mistake(
        "ranks-from-zero",
        "Counted ranks from 0",
        "You numbered the {retrieved:result} from 0, as Python does. Ranks start at 1.",
        lambda a: _scaled(a, 1 / _p(a)),
    ),
    Mistake(
        "rbp-not-scaled",
        "Left out the factor 1 − p",
        "You added up powers of {p} and stopped. Multiply by 1 − {p}, so that an endless perfect "
        "list scores 1.",
        lambda a: _scaled(a, 1 / (1 - _p(a))),
    ),
    Mistake(
        "rbp-power-of-rank",
        "Raised p to the rank",
        "You used {p}^rank. Everyone reads the first result, so the power is rank − 1.",
        lambda a: _scaled(a, _p(a)),
    ),
    Mistake(
        "rbp-p-as-stopping",
        "Took p for the chance of stopping",
        "You swapped p and 1 − p. Here {p} is the chance of going on to the next result.",
        whose="those who give the chance of stopping",
        remedy=lambda a: f"p={1 - _p(a):g}",
        reads=lambda a: a.with_options(p=1 - _p(a)),
    ),
    Mistake(
        "rbp-graded",
        "Weighted by grade",
        "You multiplied each of the {found:relevant result} by its grade. Here each counts as 1.",
        _graded,
        when=lambda options: not options["residual"],
        whose="ranx",
    ),
    Mistake(
        "rbp-graded-to-one",
        "Weighted by grade, scaled to 1",
        "You multiplied each of the {found:relevant result} by its grade over the top grade, "
        "{top_grade}. Here each counts as 1.",
        lambda a: _graded(a) / max(a.top_grade, 1),
        whose="trec_eval, whose p is 0.9 unless it is set",
        when=lambda options: not options["residual"],
    ),
    Mistake(
        "rbp-over-list",
        "Rescaled to the list's length",
        "You divided by the weight of the {retrieved:result}. RBP leaves the rest of the weight "
        "to the unseen tail.",
        lambda a: ratio(a.value, 1 - _p(a) ** a.retrieved),
        when=lambda options: not options["residual"],
    ),
    Mistake(
        "residual-without-tail",
        "Left the tail out of the residual",
        "You counted only the {unjudged:unjudged result}. Everything below rank {retrieved} is "
        "unknown too.",
        lambda a: a.value - _p(a) ** a.retrieved,
        when=lambda options: options["residual"],
    ),
    Mistake(
        "residual-of-tail-alone",
        "Left unjudged results out of the residual",
        "You counted only the tail below rank {retrieved}. Add the weight of the "
        "{unjudged:unjudged result}.",
        lambda a: _p(a) ** a.retrieved,
        when=lambda options: options["residual"],
    ),
    *LOOP_MISTAKES,
)
RANK_BIASED_PRECISION = Topic(
    mistakes=_IN_RANK_BIASED_PRECISION,
    hints=(
        "A relevant result at rank $i$ adds $p^{i-1}$.",
        "Multiply the sum by $1 - p$.",
    ),
    exposes="rbp-not-scaled rbp-power-of-rank rbp-p-as-stopping residual-without-tail",
    variant_hints=(
        r"Rank $i$ has the weight $(1 - p)\,p^{i-1}$, and all the weights add up to 1.",
        "The residual is what remains when you take away the weight of every judged result.",
    ),
    in_words={"p": lambda p: f"Take $p = {p}$."},
)

TOPICS = {"RBP": RANK_BIASED_PRECISION}
