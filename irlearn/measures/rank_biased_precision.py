"""Rank-biased precision: what a reader of limited patience gets from each result read."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from irlearn.errors import InputError

from .attempt import Attempt
from .definition import Definition, PracticeTopic, ratio
from .inputs import Judgments, Ranking
from .mistake import Mistake
from .option import MeasureOption, Variant, choice, number, twentieths
from .ranking import JudgedRanking
from .shared_mistakes import LOOP_MISTAKES
from .shared_options import REL, K

if TYPE_CHECKING:
    from .notation import Formula


def rank_biased_precision(
    judgments: Judgments,
    ranking: Ranking,
    k: int | None = None,
    *,
    p: float = 0.8,
    rel: float = 1,
    residual: bool = False,
) -> float:
    """The rate of relevant results for a reader who goes on to the next with probability p.

    `residual=True` gives instead the most that the score could rise, if every unjudged result
    and everything past the end of the list proved relevant.

    >>> rank_biased_precision({"a", "c"}, ["a", "b", "c"], p=0.5)  # 1/2 + 1/8
    0.625
    >>> rank_biased_precision({"a", "c"}, ["a", "b", "c"], p=0.5, residual=True)
    0.375
    """
    return RANK_BIASED_PRECISION.score(judgments, ranking, k=k, p=p, rel=rel, residual=residual)


def rank_biased_precision_of(
    query: JudgedRanking, k: int | None, p: float, rel: float, residual: bool
) -> float:
    def weight(rank: int) -> float:
        return (1 - p) * p ** (rank - 1)  # over an endless list these add up to 1

    if residual:
        return max(0.0, 1 - sum(weight(rank) for rank, _ in query.judged(k)))
    return sum(weight(rank) for rank in query.hits(k, rel))


def _formula(k: int | None, residual: bool, **_: Any) -> "Formula":
    from .notation import (
        Formula,
        Minus,
        Power,
        Sum,
        Symbol,
        Times,
        i,
        is_judged,
        last_rank,
        option,
        rel,
    )

    p = Symbol("p")
    counted = is_judged(i) if residual else rel(i)
    weight = Times(Minus(1, p), Sum(Times(counted, Power(p, i - 1)), (i, 1, last_rank(k))))
    return Formula(
        Minus(1, weight) if residual else weight,
        meanings={p: option("p", "patience: the chance of going on to the next result")},
        has_contributions=not residual,
    )


PATIENCE = MeasureOption(
    "p",
    0.8,
    number(lambda p: 0 <= p < 1, "at least 0 and below 1"),
    label="Patience p",
    offers=lambda extent: [*twentieths(19), 0.99],
    in_words=lambda p: f"Take $p = {p}$.",
)
RESIDUAL = MeasureOption(
    "residual",
    False,
    choice(True, False),
    variant=Variant(
        "Residual",
        lower_is_better=True,  # it is what is still unknown
        hints=(
            r"Rank $i$ has the weight $(1 - p)\,p^{i-1}$, and all the weights add up to 1.",
            "The residual is what remains when you take away the weight of every judged result.",
        ),
    ),
    label="Residual",
    offers=lambda extent: (False, True),
    on_request=True,
)


def _read_ending(ending: str) -> Mapping[str, Any]:
    """ranx writes p = 0.85 as "rbp.85"."""
    if not (digits := re.fullmatch(r"(?:[._]0)?\.(\d+)", ending)):
        raise InputError(
            f"In RBP{ending}, the number may be p or a cutoff. Write RBP(p=0.85) for p, or "
            "RBP@10 for the top 10."
        )
    return {"p": float(f"0.{digits[1]}")}


def _p(a: Attempt) -> float:
    return float(a.options["p"])


def _scaled(a: Attempt, factor: float) -> float:
    """The value if the weight of every rank is multiplied."""
    return max(0, 1 - factor * (1 - a.value)) if a.options["residual"] else factor * a.value


def _graded(a: Attempt) -> float:
    return (1 - _p(a)) * sum(a.grades[rank - 1] * _p(a) ** (rank - 1) for rank in a.hits)


_MISTAKES = (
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


RANK_BIASED_PRECISION = Definition(
    name="RBP",
    symbol="RBP",
    title="Rank-biased precision",
    summary="The rate of relevant results for a reader who goes on with probability p.",
    function=rank_biased_precision,
    arithmetic=rank_biased_precision_of,
    options=(K, PATIENCE, REL, RESIDUAL),
    formula=_formula,
    convention="RBP is binary. Its residual covers unjudged results and the unseen tail.",
    ending=_read_ending,
    mistakes=_MISTAKES,
    topic=PracticeTopic(
        hints=(
            "A relevant result at rank $i$ adds $p^{i-1}$.",
            "Multiply the sum by $1 - p$.",
        ),
        exposes="rbp-not-scaled rbp-power-of-rank rbp-p-as-stopping residual-without-tail",
    ),
)
