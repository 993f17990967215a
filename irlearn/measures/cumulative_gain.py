"""Cumulative gain: what the results are worth, added up."""

from typing import TYPE_CHECKING, Any

from .definition import Definition
from .gains import (
    GAIN,
    NO_GAIN,
    Gain,
    gain_in_symbols,
    gain_meanings,
    gain_of,
)
from .inputs import Judgments, Ranking
from .ranking import JudgedRanking
from .shared_options import K

if TYPE_CHECKING:
    from .notation import Formula


def cumulative_gain(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, gain: Gain = "linear"
) -> float:
    """The sum of the gains in the top k.

    A gain is the grade (`"linear"`), 2**grade - 1 (`"exponential"`), or given by {grade: gain}.

    >>> cumulative_gain({"a": 3, "c": 2, "z": 3}, ["a", "b", "c"])
    5.0
    """
    return CUMULATIVE_GAIN.score(judgments, ranking, k=k, gain=gain)


def cumulative_gain_of(query: JudgedRanking, k: int | None, gain: Gain) -> float:
    return sum(gain_of(grade, gain) for _, grade in query.judged(k))


def _formula(k: int | None, gain: Gain, **_: Any) -> "Formula":
    from .notation import Formula, Sum, grade, i, last_rank

    term = gain_in_symbols(grade(i), gain)
    return Formula(Sum(term, (i, 1, last_rank(k))), meanings=gain_meanings())


CUMULATIVE_GAIN = Definition(
    name="CG",
    symbol="CG",
    title="Cumulative gain",
    summary="The sum of the results' gains, in any order.",
    function=cumulative_gain,
    arithmetic=cumulative_gain_of,
    options=(K, GAIN),
    formula=_formula,
    convention=NO_GAIN,
    counts_a_set=True,
    highest=None,
    chart="ideal",
)
