"""Precision: how much of what was returned is relevant."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .definition import Definition, PracticeTopic, ratio
from .inputs import Judgments, Ranking
from .mistake import Mistake, has_cutoff
from .ranking import JudgedRanking
from .shared_mistakes import FRACTION_MISTAKES, LOOP_MISTAKES, SHARE_MISTAKES
from .shared_options import ONE_LONG, ONE_SHORT, REL, K

if TYPE_CHECKING:
    from .notation import Formula


def precision(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, rel: float = 1
) -> float:
    """The share of the top k results that are relevant; of all results if k is None.

    >>> precision({"a", "c", "z"}, ["a", "b", "c", "d"])
    0.5
    >>> precision({"a", "c", "z"}, ["a", "b", "c", "d"], k=5)
    0.4
    """
    return PRECISION.score(judgments, ranking, k=k, rel=rel)


def precision_of(query: JudgedRanking, k: int | None, rel: float) -> float:
    hits = query.hits(k, rel)  # the ranks of the relevant results
    places = query.length if k is None else k  # a short list still has k places to fill
    return ratio(len(hits), places)


def _formula(k: int | None, **_: Any) -> "Formula":
    from .notation import Formula, Over, found, found_part, last_rank

    return Formula(Over(found, last_rank(k)), parts=[found_part(k)])


def _set_formula(k: int | None) -> Any:
    from .notation import Over, Size, last_rank, relevant_set, retrieved_set

    retrieved = retrieved_set(k)
    return Over(Size(relevant_set, retrieved), last_rank(k) if k else Size(retrieved))


SHORT_LIST = Mistake(
    "short-list-as-divisor",
    "Divided by a short list's length",
    "For precision you divided by the {retrieved:result} in the list. With a cutoff, divide "
    "by k, which is {k}: an empty place counts as a miss.",
    lambda a: ratio(a.found, a.retrieved),
    when=has_cutoff,
    whose="Elasticsearch",
)
HITS_PAST_CUTOFF = Mistake(
    "hits-past-the-cutoff",
    "Counted hits below the cutoff",
    "You counted the relevant results among all {listed}. Count only those in the top {k}.",
    lambda a: a.listed_relevant / a.places,
    when=has_cutoff,
)
_MISTAKES = (
    SHORT_LIST,
    Mistake(
        "recall-for-precision",
        "Recall in place of precision",
        "You divided by the {relevant:relevant document}, which gives recall. Precision divides "
        "by the {places:place} in the list.",
        lambda a: ratio(a.found, a.relevant),
    ),
    Mistake(
        "precision-over-best-possible",
        "Divided by the most that could be found",
        "You divided by {relevant}, as only that many documents are relevant. P@{k} divides by "
        "{k} even so, and a perfect list may score below 1.",
        lambda a: ratio(a.found, min(a.places, a.relevant)),
        when=has_cutoff,
        plausible=lambda a: a.relevant < a.places,
    ),
    HITS_PAST_CUTOFF,
    Mistake(
        "precision-over-judged",
        "Left unjudged results out of the divisor",
        "You left the {unjudged:unjudged result} out of the divisor. An unjudged result takes up "
        "a place, and counts as not relevant.",
        lambda a: ratio(a.found, a.retrieved - a.unjudged),
        whose="Elasticsearch with `ignore_unlabeled`",
        plausible=lambda a: a.unjudged,
    ),
    *SHARE_MISTAKES,
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
    # Whoever misses the cutoff by one still divides by k.
    replace(ONE_SHORT, reads=lambda a: a.down_to(a.places - 1)),
    replace(ONE_LONG, gives=lambda a: a.found / (a.places - 1)),
)


PRECISION = Definition(
    name="P",
    symbol="P",
    title="Precision",
    summary="The share of the results that are relevant.",
    function=precision,
    arithmetic=precision_of,
    options=(K, REL),
    micro_weight=lambda query, k, **_: k or query.length,
    formula=_formula,
    set_formula=_set_formula,
    convention="With a cutoff, precision divides by k even if the list is shorter.",
    aliases={"precision": {}, "SetP": {"k": None}},
    counts_a_set=True,
    mistakes=_MISTAKES,
    divisor=lambda a: a.places,
    topic=PracticeTopic(
        hints=(
            "Count the relevant results.",
            "Divide by the cutoff or, if there is none, by the number of results.",
        ),
        exposes="recall-for-precision success-for-share cutoff-ignored",
    ),
)
