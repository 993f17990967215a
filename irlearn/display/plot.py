"""`plot`: an explorer's chart, as a figure for a report."""

from typing import Any

from matplotlib.axes import Axes

from irlearn.errors import InputError
from irlearn.measures.inputs import Judgments, Ranking
from irlearn.measures.names import MeasureLike, resolve
from irlearn.measures.ranking import judge

from .draw import draw
from .kinds import chart_of

MAX_RESULTS = 2000


def plot(
    measure: MeasureLike,
    judgments: Judgments,
    ranking: Ranking,
    *,
    chart: str | None = None,
    rival: Ranking | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Draw one ranking as the measure's explorer does, on `ax` or a new figure, and return it.

    `chart` picks another view: "cutoff" (the measure against k), "balance" (precision and recall
    against k), "curve" (precision against recall), "area" (AP's strips), "roc", "ideal", "sets"
    (the relevant and retrieved documents as dots), or "discount" (DCG's weight for each rank).
    `rival` is a second ranking to draw beside the first.

    >>> from matplotlib.figure import Figure
    >>> plot("AP", {"a", "c"}, ["a", "b", "c"], ax=Figure().subplots()).get_xlabel()
    'Recall'
    """
    resolved = resolve(measure, **options)
    query = resolved.as_seen(judge(judgments, ranking, rel=resolved.options.get("rel")))
    other = None if rival is None else resolved.as_seen(judge(judgments, rival))
    if (length := max(query.length, other.length if other else 0)) > MAX_RESULTS:
        raise InputError(
            f"plot draws up to {MAX_RESULTS:,} results, not {length:,}. Pass the top of the list."
        )
    return draw(chart_of(chart or resolved.definition.chart, resolved, query, other), ax)
