"""Discounted cumulative gain: what the results are worth, less for each step down the list."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from math import log, log2, log10
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal

from .attempt import Attempt
from .definition import Definition, PracticeTopic, ratio
from .gains import (
    GAIN,
    GAIN_AVERAGED,
    NO_GAIN,
    Gain,
    gain_in_symbols,
    gain_meanings,
    gain_mistakes,
    gain_of,
    worth_in,
)
from .inputs import Judgments, Ranking
from .mistake import DEFAULT_CONVENTION, Mistake
from .option import MeasureOption, choice
from .ranking import JudgedRanking
from .shared_mistakes import LOOP_MISTAKES
from .shared_options import K

if TYPE_CHECKING:
    from .notation import Formula


Discount = Literal["log2", "original"]


def dcg(
    judgments: Judgments,
    ranking: Ranking,
    k: int | None = None,
    *,
    gain: Gain = "linear",
    discount: Discount = "log2",
) -> float:
    """The sum of the gains in the top k, each divided by log2(rank + 1).

    A gain is the grade (`"linear"`), 2**grade - 1 (`"exponential"`), or given by {grade: gain}.
    `discount="original"` keeps rank 1 whole and divides the others by log2(rank).

    >>> dcg({"a": 3, "c": 2}, ["a", "b", "c"])  # 3/1 + 2/2
    4.0
    """
    return DCG.score(judgments, ranking, k=k, gain=gain, discount=discount)


def dcg_of(query: JudgedRanking, k: int | None, gain: Gain, discount: Discount) -> float:
    total = 0.0
    for rank, grade in query.judged(k):
        divisor = log2(rank + 1) if discount == "log2" else log2(max(rank, 2))
        total += gain_of(grade, gain) / divisor
    return total


def dcg_in_symbols(grade: Any, rank: Any, last: Any, gain: Gain, discount: Discount) -> Any:
    from .notation import Log2, Max, Over, Sum

    divisor = Log2(rank + 1) if discount == "log2" else Log2(Max(rank, 2))
    return Sum(Over(gain_in_symbols(grade(rank), gain), divisor), (rank, 1, last))


def _formula(k: int | None, gain: Gain, discount: Discount) -> "Formula":
    from .notation import Formula, grade, i, last_rank

    return Formula(dcg_in_symbols(grade, i, last_rank(k), gain, discount), meanings=gain_meanings())


_DISCOUNTS = {
    "log2": r"Rank $i$ is discounted by $\log_2(i + 1)$.",
    "original": r"Rank 1 is not discounted, and any later rank $i$ is by $\log_2 i$.",
}
DISCOUNT = MeasureOption(
    "discount",
    "log2",
    choice(*_DISCOUNTS),
    label="Discount",
    offers=lambda extent: list(_DISCOUNTS),
    in_words=lambda discount: _DISCOUNTS[discount],
    mistakes=(
        Mistake(
            "original-discount",
            "The original discount",
            "You left rank 1 whole and divided by log2(rank) after it, so that rank 2 is whole "
            "too. Here each of the {retrieved:result} is divided by log2(rank + 1).",
            options={"discount": "original"},
            whose="Järvelin and Kekäläinen",
        ),
        Mistake(
            "log2-discount",
            "The usual discount",
            "You divided each of the {retrieved:result} by log2(rank + 1). Here rank 1 is whole, "
            "and the rest are divided by log2(rank).",
            options={"discount": "log2"},
            whose=DEFAULT_CONVENTION,
        ),
    ),
)

Divisor = Callable[[int], float]  # of the gain at a rank


def discount_in(a: Attempt) -> Divisor:
    return lambda rank: log2(rank + 1 if a.options["discount"] == "log2" else max(rank, 2))


def discounted(gains: Iterable[float], by: Divisor) -> float:
    return sum(gain / by(rank) for rank, gain in enumerate(gains, start=1) if gain)


def _with_ties_averaged(a: Attempt) -> float:
    gains: list[float] = []
    for _, tied in groupby(a.seen, key=a.ranking.get if isinstance(a.ranking, Mapping) else None):
        each = [worth_in(a)(a.judgments.get(document, 0)) for document in tied]
        gains += [fmean(each)] * len(each)
    return ratio(discounted(gains[: a.retrieved], discount_in(a)), a.divisor)


def discount_mistakes(score: Callable[[Attempt, Divisor], float]) -> tuple[Mistake, ...]:
    """`score` works the measure out with another discount."""
    return (
        Mistake(
            "ranks-from-zero",
            "Counted ranks from 0",
            "You numbered the {retrieved:result} from 0, as `enumerate` does, and so divided by "
            "log2(rank). Ranks start at 1.",
            lambda a: score(a, log2),
            when=lambda options: options["discount"] == "log2",
        ),
        Mistake(
            "discount-one-rank-late",
            "Discounted each result a rank too far",
            "You divided the {retrieved:gain} by log2(rank + 2). That suits an index that starts "
            "at 0, but your ranks start at 1.",
            lambda a: score(a, lambda rank: log2(rank + 2)),
        ),
        Mistake(
            "discount-from-rank-zero",
            "Counted ranks from 0",
            "You numbered the {retrieved:result} from 0 and kept the first whole, so each later "
            "one has the discount of the rank above it. Ranks start at 1.",
            lambda a: score(a, lambda rank: log2(max(rank - 1, 2))),
            when=lambda options: options["discount"] == "original",
        ),
        Mistake(
            "discount-by-rank",
            "Divided by the rank itself",
            "You divided each of the {retrieved:gain} by its rank. The discount is a logarithm, "
            "which falls more gently.",
            lambda a: score(a, lambda rank: rank),
        ),
        Mistake(
            "no-discount",
            "No discount",
            "You added the {retrieved:gain} as they are, which is cumulative gain. Divide each "
            "by its rank's logarithm first.",
            lambda a: score(a, lambda rank: 1),
        ),
        Mistake(
            "discount-multiplied",
            "Multiplied by the discount",
            "You multiplied the {retrieved:gain} by their logarithms, which rewards late "
            "results. Divide.",
            lambda a: score(a, lambda rank: 1 / log2(rank + 1)),
        ),
        Mistake(
            "ties-averaged",
            "Shared gain among tied results",
            "Some of the {listed:result} have equal scores, and you gave those their mean gain. "
            "Here ties are ordered by id, descending as text.",
            _with_ties_averaged,
            whose="scikit-learn",
        ),
    )


_MISTAKES = (
    *gain_mistakes(lambda a, worth: discounted(map(worth, a.grades), discount_in(a))),
    Mistake(
        "natural-logarithm",
        "Natural logarithms",
        "You divided the {retrieved:gain} by natural logarithms, as `math.log` and ln give. The "
        "base is 2, so that rank 1 is divided by 1.",
        lambda a: a.value / log(2),
    ),
    Mistake(
        "base-ten-logarithm",
        "Logarithms to base 10",
        "You divided the {retrieved:gain} by logarithms to base 10, as a calculator's log key "
        "gives. The base is 2.",
        lambda a: a.value / log10(2),
    ),
    *discount_mistakes(lambda a, by: discounted(map(worth_in(a), a.grades), by)),
    GAIN_AVERAGED,
    *LOOP_MISTAKES,
)


DCG = Definition(
    name="DCG",
    symbol="DCG",
    title="Discounted cumulative gain",
    summary="The sum of the results' gains, each discounted by its rank.",
    function=dcg,
    arithmetic=dcg_of,
    options=(K, GAIN, DISCOUNT),
    formula=_formula,
    convention=NO_GAIN,
    aliases={"dcg_burges": {"gain": "exponential"}},
    highest=None,
    chart="ideal",
    mistakes=_MISTAKES,
    topic=PracticeTopic(
        hints=(
            "Write down each result's gain.",
            "Divide each gain by its rank's discount, and add them up.",
        ),
        exposes="exponential-gain linear-gain original-discount log2-discount natural-logarithm "
        "no-discount cutoff-ignored",
    ),
)
