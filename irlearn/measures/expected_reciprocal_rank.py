"""Expected reciprocal rank: the expected value of 1/rank at the result that satisfies the user.

The user goes down the list, and is likelier to stop at a result with a higher grade.
"""

from irlearn.errors import InputError

from .cumulative_gain import gain_of
from .definition import Definition
from .formula import Formula, Meaning, option
from .inputs import Judgments, Ranking
from .option import K, MeasureOption, number
from .ranking import JudgedRanking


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


FORMULA = Formula(
    "sum[i=1..k](1/i * [(2**grade(i) - 1) / 2**G]"
    " * product[j=1..i - 1](1 - [(2**grade(j) - 1) / 2**G]))",
    {
        "G": option("max_grade", "the top grade of the scale"),
        "j": Meaning("a rank above i", indices=lambda case: case.query.ranks),
    },
)


def expected_reciprocal_rank(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, max_grade: float = 4
) -> float:
    """The expected value of 1/rank at the result that satisfies the user.

    A result satisfies with probability (2**grade - 1) / 2**max_grade, so set `max_grade` to the
    top of your scale.

    >>> expected_reciprocal_rank({"a": 1, "b": 2}, ["a", "b"], max_grade=2)  # 1/4 + 3/4 * 3/4 / 2
    0.53125
    """
    return EXPECTED_RECIPROCAL_RANK.score(judgments, ranking, k=k, max_grade=max_grade)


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
    title="Expected reciprocal rank",
    summary="The expected value of 1/rank at the result that satisfies the user.",
    function=expected_reciprocal_rank,
    arithmetic=expected_reciprocal_rank_of,
    options=(K, MAX_GRADE),
    formula=FORMULA,
    convention="Each term is 1/rank × the chance of stopping there × the chance of getting there.",
)
