"""`explore`: choosing the scene and its controls from what the caller gave."""

import json
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from irlearn import toy
from irlearn.display.explain import holds_many_queries
from irlearn.errors import InputError, shown, suggestion
from irlearn.files.files import as_path, load_json, read_text
from irlearn.files.run import Run
from irlearn.files.sources import Source
from irlearn.files.writing import replacing
from irlearn.measures.inputs import Judgments, Ranking
from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike, resolve_loosely

from . import sources
from .controls import Control, weight_sliders
from .engines import MAX_RESULTS, Engine, FixedRun, FusedRuns, ToyEngine
from .explorer import Explorer
from .goal import Goal
from .mean_scene import MeanScene
from .measures import Measures
from .option_controls import Extent, completed, offered_controls, usual_controls
from .ranking_scene import RankingScene
from .rows import Shelf
from .scene import Scene, State

DEFAULT_QUERY = "tomato-soup"
TOY_DEPTH = 10
USUAL_DEPTH = 20  # of fused runs: enough to see what lies just below a cutoff of 10


def explore(
    measure: MeasureLike,
    judgments: Judgments | Source | None = None,
    ranking: Ranking | None = None,
    *,
    signals: Mapping[str, Source] | None = None,
    query: str | int | Sequence[str | int] | None = None,
    depth: int | None = None,
    weights: Mapping[str, float] | None = None,
    title: str | None = None,
    titles: Mapping[Any, str] | None = None,
    texts: Mapping[Any, str] | None = None,
    queries: Mapping[Any, str] | None = None,
    controls: Sequence[str] | None = None,
    also: Sequence[MeasureLike] = (),
    rival: Ranking | None = None,
    chart: str | Sequence[str] | None = None,
    goal: Goal | None = None,
    keep: str | PathLike[str] | None = None,
    **options: Any,
) -> Explorer:
    """A live explorer of a measure: on the toy engine, on your own list, or on your own runs.

    Without a ranking, sliders weight the toy engine's signals. `query`, `depth` and `weights` say
    where it starts, and `judgments` may replace the toy ones. A mean such as "MAP" takes all the
    toy queries, a list of them, or your own qrels and run of up to 250 queries. One list of your
    own may have 200 results.

    With qrels and `signals={name: run}`, each run gets a slider, and they rank as
    `fuse(signals, "minmax")` does. It shows all the queries, or those that `query` names.

    `controls` names the sliders to show: weights, and options of the measure such as "k".
    `also` lists more scores; "R@k" follows the cutoff. `rival` is a fixed list to compare with.
    `chart` is one or more of the kinds that `plot` draws, or "matrix". `title` is the heading.
    `titles` and `texts` are {id: text} for the documents, and `queries` for the queries.
    `keep` names a JSON file that keeps the grades which a reader gives, from one run to the next.

    >>> explorer = explore("AP", {"b", "z"}, ["a", "b"])
    >>> explorer.move("b", 1)
    >>> explorer.state.ranking, explorer.state.value
    (['b', 'a'], 0.5)
    """
    main, others = resolve_loosely(measure, **options), _listed(also)
    shelf = Shelf.read(titles=titles, texts=texts, queries=queries)
    _check_one_source(judgments, ranking, signals, query, weights)
    several = isinstance(query, Iterable) and not isinstance(query, str)
    named: Any = None if query is None else _listed(query) if several else [query]
    engine: Engine | None = None
    if signals is not None:
        several = several or query is None
        enough = int(min(max(USUAL_DEPTH, Measures(main, others).deepest_cutoff()), MAX_RESULTS))
        engine = FusedRuns(judgments, signals, named, weights, enough if depth is None else depth)
    elif ranking is None:
        if query is None:
            several = main.definition.is_mean and judgments is None
            named = toy.queries if several else [DEFAULT_QUERY]
        if holds_many_queries(judgments) or (several and judgments is not None):
            raise InputError(
                "To explore many queries of your own, pass a run after the qrels, or several as "
                "signals={name: run}."
            )
        depth, subtopics = TOY_DEPTH if depth is None else depth, main.definition.reads_subtopics
        engine = ToyEngine(named, judgments, weights, depth, subtopics=subtopics)
    elif several := holds_many_queries(judgments):
        engine = FixedRun(judgments, ranking)

    if engine and several:
        if rival is not None or chart is not None:
            raise InputError("rival= and chart= are for an explorer of one query.")
        many = sources.many_queries(engine, shelf)
        main = completed(main, many.extent)
        chosen = _controls(main, many.extent, engine, controls)
        scene: Scene = MeanScene(chosen, Measures(main, others), many)
    else:
        if engine:
            one = sources.one_query(main, engine, next(iter(engine.qrels)), shelf, rival)
        else:
            one = sources.own_list(main, judgments, ranking, shelf, rival)
        main = completed(main, one.extent)
        chosen = _controls(main, one.extent, engine, controls)
        charts = _listed(main.definition.chart if chart is None else chart)
        scene = RankingScene(chosen, Measures(main, others), one, charts)
    if title is not None:
        scene.title, scene.subtitle = str(title), scene.subtitle or scene.title
    explorer = Explorer(scene, goal)
    if keep is not None:
        if several:
            raise InputError("keep= is for an explorer of one query. For many, use irlearn.assess.")
        _keep_grades(explorer, as_path(keep))
    return explorer


def _keep_grades(explorer: Explorer, path: Path) -> None:
    """Give the grades that the file holds, and write it again whenever one changes."""
    given = vars(explorer.state)["judgments"]
    kept = load_json(read_text(path), str(path)) if path.exists() else {}
    try:
        explorer._do(*({"regrade": id_, "to": grade} for id_, grade in kept.items()))
    except (InputError, AttributeError):
        raise InputError(
            f"{path} does not hold grades for this explorer, and was left as it is. "
            "Move it, or give keep= another name."
        ) from None

    def write(state: State) -> None:
        nonlocal kept
        now = vars(state)["judgments"]
        changed = {str(id_): now.get(id_) for id_ in now | given if now.get(id_) != given.get(id_)}
        if changed != kept:
            with replacing(path) as file:
                file.write(json.dumps(changed, indent=1).encode())
            kept = changed

    explorer._on_change = write


def _check_one_source(judgments: Any, ranking: Any, signals: Any, query: Any, weights: Any) -> None:
    if signals is not None and (judgments is None or ranking is not None):
        raise InputError(
            "signals= takes the place of a run, and needs qrels: "
            "explore(measure, qrels, signals={name: run})."
        )
    if holds_many_queries(judgments) and _are_runs(ranking):
        raise InputError(
            "There are several runs here. Give each a name for its slider, and pass them as "
            "explore(measure, qrels, signals={'bm25': one_run, 'dense': another})."
        )
    if ranking is not None and (judgments is None or query is not None or weights is not None):
        raise InputError(
            "A ranking of your own needs its judgments, and takes neither query= nor weights=, "
            "which belong to the toy engine and to signals=."
        )


def _are_runs(given: Any) -> bool:
    parts = given.values() if isinstance(given, Mapping) else given
    first = next(iter(parts), None) if isinstance(given, Mapping | list | tuple) else None
    return isinstance(first, Run | str | PathLike) or holds_many_queries(first)


def _listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str) or callable(given) else list(given)


def _controls(
    measure: Measure,
    extent: Extent,
    engine: Engine | None,
    wanted: Sequence[str] | None,
) -> list[Control]:
    weights = weight_sliders(engine.weights, engine.labels) if engine else []
    for option, _ in measure.settings():
        if any(slider.name == option.name for slider in weights):
            raise InputError(
                f"{shown(option.name)} is an option of {measure.definition.name}, so it cannot "
                "also be the name of a signal. Give that run another name."
            )
    offered = {control.name: control for control in [*weights, *offered_controls(measure, extent)]}
    if wanted is None:
        usual = usual_controls(measure, extent, has_weights=bool(weights))
        wanted = [control.name for control in [*weights, *usual]]
    for name in _listed(wanted):
        if name not in offered:
            raise InputError(
                f"There is no control {shown(name)} here.{suggestion(name, offered)} "
                f"Choose from {', '.join(offered)}."
            )
    return [offered[name] for name in dict.fromkeys(_listed(wanted))]
