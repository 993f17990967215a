"""Expected reciprocal rank: how soon a reader who stops when satisfied will stop."""

from collections.abc import Callable, Sequence
from math import log2
from typing import TYPE_CHECKING, Any

from irlearn.errors import InputError

from .attempt import Attempt
from .definition import Definition, PracticeTopic
from .gains import gain_in_symbols, gain_of
from .inputs import Judgments, Ranking
from .mistake import Mistake
from .option import MeasureOption, number
from .ranking import JudgedRanking
from .shared_mistakes import LOOP_MISTAKES, rank_mistakes
from .shared_options import K

if TYPE_CHECKING:
    from .notation import Formula


def expected_reciprocal_rank(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, max_grade: float = 4
) -> float:
    """The expected value of 1/rank at the result that satisfies the reader.

    A result satisfies with probability (2**grade - 1) / 2**max_grade, so set `max_grade` to the
    top of your scale.

    >>> expected_reciprocal_rank({"a": 1, "b": 2}, ["a", "b"], max_grade=2)  # 1/4 + 3/4 * 3/4 / 2
    0.53125
    """
    return EXPECTED_RECIPROCAL_RANK.score(judgments, ranking, k=k, max_grade=max_grade)


def expected_reciprocal_rank_of(query: JudgedRanking, k: int | None, max_grade: float) -> float:
    _check_scale(query, max_grade)
    total, still_looking = 0.0, 1.0
    for rank, grade in query.judged(k):
        satisfied = gain_of(grade, "exponential") / 2**max_grade
        total += still_looking * satisfied / rank
        still_looking *= 1 - satisfied
    return total


def _check_scale(query: JudgedRanking, max_grade: float) -> None:
    if (highest := max(query.all_grades, default=0)) > max_grade:
        raise InputError(
            f"The judgments hold a grade of {highest}, above max_grade={max_grade}. "
            "Set max_grade to the top of your scale."
        )


def _formula(k: int | None, **_: Any) -> "Formula":
    from .notation import (
        Formula,
        Meaning,
        Minus,
        Over,
        Power,
        Product,
        Reduced,
        Sum,
        Symbol,
        Times,
        grade,
        i,
        last_rank,
        option,
    )

    G, j = Symbol("G"), Symbol("j")

    def satisfied(rank: Any) -> Any:
        return Reduced(Over(gain_in_symbols(grade(rank), "exponential"), Power(2, G)))

    still_looking = Product(Minus(1, satisfied(j)), (j, 1, i - 1))
    return Formula(
        Sum(Times(Over(1, i), satisfied(i), still_looking), (i, 1, last_rank(k))),
        meanings={
            G: option("max_grade", "the top grade of the scale"),
            j: Meaning("a rank above i", indices=lambda case: case.query.ranks),
        },
    )


_HIGHEST = 100
MAX_GRADE = MeasureOption(
    "max_grade",
    4,
    number(lambda grade: 0 < grade <= _HIGHEST, f"above 0 and at most {_HIGHEST}"),
    scale=lambda top, grades: [min(grade, top) for grade in grades],
    label="Top grade",
    offers=lambda extent: [min(max(extent.grades) + step, _HIGHEST) for step in range(4)],
    on_request=True,
    in_words=lambda top: f"The top grade of the scale is {top}.",
)


def _chances(a: Attempt) -> list[float]:
    return [gain_of(grade, "exponential") / 2 ** a.options["max_grade"] for grade in a.grades]


def _cascade(chances: Sequence[float], by: Callable[[int], float] = float) -> float:
    total, still_looking = 0.0, 1.0
    for rank, chance in enumerate(chances, start=1):
        if chance:
            total += still_looking * chance / by(rank)
            still_looking *= 1 - chance
    return total


_MISTAKES = (
    *rank_mistakes(lambda a, first: _cascade(_chances(a), by=lambda rank: rank - 1 + first)),
    Mistake(
        "err-without-cascade",
        "Forgot that the reader may have stopped",
        "You scored each of the {retrieved:result} as if the reader always got that far. "
        "Multiply by the chance that nothing above it satisfied them.",
        lambda a: sum(chance / rank for rank, chance in enumerate(_chances(a), start=1)),
    ),
    Mistake(
        "err-scale-from-judgments",
        "Took the top grade from the judgments",
        "You took {top_grade}, this query's highest grade, as the top of the scale. Here the "
        "scale goes up to {max_grade}.",
        whose="those whose scale ends there",
        remedy=lambda a: f"max_grade={a.top_grade}",
        reads=lambda a: a.with_options(max_grade=a.top_grade),
    ),
    Mistake(
        "err-linear-chance",
        "A chance in proportion to the grade",
        "You took grade/{max_grade} as the chance of being satisfied. It is (2^grade − 1) / "
        "2^{max_grade}.",
        lambda a: _cascade([max(grade, 0) / a.options["max_grade"] for grade in a.grades]),
    ),
    Mistake(
        "err-top-grade-certain",
        "Made the top grade certain to satisfy",
        "You divided 2^grade − 1 by 2^{max_grade} − 1. Divide by 2^{max_grade}: even the best "
        "result may not satisfy.",
        lambda a: _cascade([chance / (1 - 2 ** -a.options["max_grade"]) for chance in _chances(a)]),
    ),
    Mistake(
        "err-without-rank",
        "Left out 1/rank",
        "You added the chances of stopping at each of the {retrieved:result}. Divide each by its "
        "rank first.",
        lambda a: _cascade(_chances(a), by=lambda rank: 1),
    ),
    Mistake(
        "err-log-discount",
        "DCG's discount in place of 1/rank",
        "You divided each of the {retrieved:term} by log2(rank + 1). ERR divides by the rank "
        "itself.",
        lambda a: _cascade(_chances(a), by=lambda rank: log2(rank + 1)),
    ),
    *LOOP_MISTAKES,
)


EXPECTED_RECIPROCAL_RANK = Definition(
    name="ERR",
    symbol="ERR",
    title="Expected reciprocal rank",
    summary="The expected value of 1/rank at the result that satisfies the reader.",
    function=expected_reciprocal_rank,
    arithmetic=expected_reciprocal_rank_of,
    options=(K, MAX_GRADE),
    formula=_formula,
    convention="Each term is 1/rank × the chance of stopping there × the chance of getting there.",
    mistakes=_MISTAKES,
    topic=PracticeTopic(
        hints=(
            "A result with grade $g$ satisfies with chance $(2^g - 1)/2^G$, for a top grade $G$.",
            "The reader stops at a result if it satisfies and none above it did.",
            "Divide each chance of stopping by its rank, and add them up.",
        ),
        exposes="err-without-cascade err-linear-chance err-without-rank",
    ),
)
