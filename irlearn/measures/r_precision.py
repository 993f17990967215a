"""R-precision: precision at a cutoff that fits the query."""

from typing import TYPE_CHECKING, Any

from .definition import Definition, ratio
from .inputs import Judgments, Ranking
from .ranking import JudgedRanking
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
)
