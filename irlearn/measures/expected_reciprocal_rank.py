"""Expected reciprocal rank: how soon a reader who stops when satisfied will stop."""

from typing import TYPE_CHECKING, Any

from irlearn.errors import InputError

from .definition import Definition
from .gains import gain_in_symbols, gain_of
from .inputs import Judgments, Ranking
from .option import MeasureOption, number
from .ranking import JudgedRanking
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
)
