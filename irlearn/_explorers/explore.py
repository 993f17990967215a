"""`explore`: choosing the scene and its controls from what the caller gave."""

from collections.abc import Mapping, Sequence
from typing import Any

from irlearn._errors import InputError, shown, suggestion
from irlearn._explanation.explain import holds_many_queries
from irlearn._judged.inputs import Judgments, Ranking
from irlearn._measures.measure import Measure
from irlearn._measures.names import MeasureLike, resolve, resolve_loosely

from . import sources
from .controls import Control, option_control, weight_sliders
from .explorer import Explorer
from .goal import Goal
from .mean_scene import MeanScene
from .measures import Measures
from .ranking_scene import RankingScene

_ON_REQUEST = ("rel", "denominator", "max_grade", "residual", "judged_only")


def explore(
    measure: MeasureLike,
    judgments: Judgments | None = None,
    ranking: Ranking | None = None,
    *,
    query: str | Sequence[str] | None = None,
    depth: int = 10,
    weights: Mapping[str, float] | None = None,
    titles: Mapping[Any, str] | None = None,
    controls: Sequence[str] | None = None,
    also: Sequence[MeasureLike] = (),
    rival: Ranking | None = None,
    chart: str | Sequence[str] | None = None,
    goal: Goal | None = None,
    **options: Any,
) -> Explorer:
    """A live explorer of a measure: on your own list of up to 200 results, or on the toy engine.

    Without a ranking, sliders weight the toy engine's signals. `query`, `depth` and `weights` say
    where it starts, and `judgments` may replace the toy ones. A mean such as "MAP" takes all the
    toy queries, a list of them, or your own qrels and run of up to 250 queries.

    `controls` names the sliders to show: weights, and options of the measure such as "k".
    `also` lists more scores; "R@k" follows the cutoff. `rival` is a fixed list to compare with.
    `chart` is one or more of the kinds that `plot` draws, or "matrix". `titles` is {id: title}.

    >>> explorer = explore("AP", {"b", "z"}, ["a", "b"])
    >>> explorer.move("b", 1)
    >>> explorer.state.ranking, explorer.state.value
    (['b', 'a'], 0.5)
    """
    if ranking is not None and (judgments is None or query is not None or weights is not None):
        raise InputError(
            "A ranking of your own needs its judgments, and takes neither query= nor weights=, "
            "which belong to the toy engine."
        )
    main = resolve_loosely(measure, **options)
    engine = sources.Engine(depth, weights) if ranking is None else None
    whole_toy = main.definition.is_mean and judgments is None and query is None
    if whole_toy or holds_many_queries(judgments) or not isinstance(query, str | None):
        if rival is not None or chart is not None or titles is not None:
            raise InputError("rival=, chart= and titles= are for an explorer of one query.")
        many = sources.many_queries(judgments, ranking, engine, query)
        main = _completed(main, many.extent)
        chosen = _controls(main, many.extent, engine, controls)
        return Explorer(MeanScene(chosen, Measures(main, _listed(also)), many), goal)
    one = sources.one_query(main, judgments, ranking, engine, query, titles, rival)
    main = _completed(main, one.extent)
    chosen = _controls(main, one.extent, engine, controls)
    charts = _listed(main.definition.chart if chart is None else chart)
    return Explorer(RankingScene(chosen, Measures(main, _listed(also)), one, charts), goal)


def _listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str) or callable(given) else list(given)


def _completed(measure: Measure, extent: sources.Extent) -> Measure:
    """The measure with a start for each option that has no default, as a slider will set it."""
    starts = {"recall": 0.5, "collection_size": max(extent.documents, 1)}
    return resolve(measure, **{option: starts[option] for option in measure.missing_options()})


def _controls(
    measure: Measure,
    extent: sources.Extent,
    engine: sources.Engine | None,
    wanted: Sequence[str] | None,
) -> list[Control]:
    offered = {
        control.name: control for control in weight_sliders(engine.weights if engine else {})
    }
    for option, start in {**measure.options, "judged_only": measure.judged_only}.items():
        if control := option_control(option, start, **extent._asdict()):
            offered[option] = control
    if wanted is None:
        # The toy engine's weights are enough to move; a list of one's own needs at least a cutoff.
        unused = ["k"] if engine and measure.options.get("k") is None else []
        wanted = [name for name in offered if name not in (*_ON_REQUEST, *unused)]
    for name in _listed(wanted):
        if name not in offered:
            raise InputError(
                f"There is no control {shown(name)} here.{suggestion(name, offered)} "
                f"Choose from {', '.join(offered)}."
            )
    return [offered[name] for name in dict.fromkeys(_listed(wanted))]
