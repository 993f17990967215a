"""R-precision: precision at a cutoff that fits the query."""

from typing import TYPE_CHECKING, Any

from .definition import Definition, PracticeTopic, ratio
from .inputs import Judgments, Ranking
from .mistake import Mistake
from .ranking import JudgedRanking
from .shared_mistakes import COUNT_FOR_SHARE, FRACTION_MISTAKES, LOOP_MISTAKES, MISSED_FORGOTTEN
from .shared_options import REL

if TYPE_CHECKING:
    from .notation import Formula


def r_precision(judgments: Judgments, ranking: Ranking, *, rel: float = 1) -> float:
    """Precision at rank R, where R is the number of relevant documents.

    >>> r_precision({"a", "c"}, ["a", "b", "c"])
    0.5
    """
    return R_PRECISION.score(judgments, ranking, rel=rel)


def r_precision_of(query: JudgedRanking, rel: float) -> float:
    relevant = query.relevant_count(rel)  # from the judgments, not from the list
    hits = query.hits(k=relevant, rel=rel)
    return ratio(len(hits), relevant)


def _formula(**_: Any) -> "Formula":
    from .notation import Formula, Over, Part, R, Sum, found, i, rel

    in_top_r = Part(found, Sum(rel(i), (i, 1, R)), "the relevant results in the top R")
    return Formula(Over(found, R), parts=[in_top_r])


_MISTAKES = (
    MISSED_FORGOTTEN,
    COUNT_FOR_SHARE,
    Mistake(
        "r-as-number-retrieved",
        "Took R for the number retrieved",
        "You took the precision of all {listed:result}. R is the number of relevant documents, "
        "which is {relevant}.",
        lambda a: ratio(a.listed_relevant, a.listed),
    ),
    Mistake(
        "r-precision-uncut",
        "Did not stop at rank R",
        "You counted the hits among all {listed:result}, which gives recall. Stop at rank "
        "{relevant}.",
        lambda a: ratio(a.listed_relevant, a.relevant),
    ),
    Mistake(
        "r-precision-of-short-list",
        "Divided by a short list's length",
        "You divided by the {retrieved:result} in the list. Divide by R, which is {relevant}, "
        "even if the list is shorter.",
        lambda a: ratio(a.found, a.retrieved),
    ),
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
)


R_PRECISION = Definition(
    name="Rprec",
    symbol="Rprec",
    title="R-precision",
    summary="Precision at rank R, the number of relevant documents.",
    function=r_precision,
    arithmetic=r_precision_of,
    options=(REL,),
    micro_weight=lambda query, rel: query.relevant_count(rel),
    formula=_formula,
    convention="R-precision divides by R even if the list is shorter.",
    chart="balance",
    cutoff=lambda query, rel: query.relevant_count(rel),
    mistakes=_MISTAKES,
    divisor=lambda a: a.relevant,
    topic=PracticeTopic(
        hints=(
            "Count all the relevant documents, including those that were not retrieved. That "
            "is $R$.",
            "Take the precision of the top $R$.",
        ),
        exposes="r-as-number-retrieved r-precision-uncut missed-documents-forgotten",
    ),
)
