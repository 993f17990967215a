"""R-precision: precision at rank R, where R is the number of relevant documents."""

from .definition import Definition, ratio
from .formula import Formula, Part
from .inputs import Judgments, Ranking
from .option import REL
from .ranking import JudgedRanking


def r_precision_of(query: JudgedRanking, rel: float) -> float:
    relevant = query.relevant_count(rel)  # from the judgments, not from the list
    hits = query.hits(k=relevant, rel=rel)
    return ratio(len(hits), relevant)


FORMULA = Formula(
    "found / R", {"found": Part("sum[i=1..R](rel(i))", "the relevant results in the top R")}
)


def r_precision(judgments: Judgments, ranking: Ranking, *, rel: float = 1) -> float:
    """Precision at rank R, where R is the number of relevant documents.

    >>> r_precision({"a", "c"}, ["a", "b", "c"])
    0.5
    """
    return R_PRECISION.score(judgments, ranking, rel=rel)


R_PRECISION = Definition(
    name="Rprec",
    title="R-precision",
    summary="Precision at rank R, the number of relevant documents.",
    function=r_precision,
    arithmetic=r_precision_of,
    options=(REL,),
    micro_weight=lambda query, rel: query.relevant_count(rel),
    formula=FORMULA,
    convention="R-precision divides by R even if the list is shorter.",
    chart="balance",
    cutoff=lambda query, rel: query.relevant_count(rel),
)
