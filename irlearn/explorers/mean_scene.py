"""The scene of many queries, which one set of sliders reranks together."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from os.path import commonprefix

from irlearn.display.chart import Axis, Bars, Chart, Points, Rule
from irlearn.display.style import BLUE, GREEN, ORANGE, PURPLE, tint
from irlearn.display.working import work_out_mean
from irlearn.display.written import Rounded, number
from irlearn.errors import InputError, shown, suggestion
from irlearn.measures.measure import Measure
from irlearn.measures.names import resolve
from irlearn.text import counted, decimal, html_attribute, html_text

from .controls import Control
from .measures import Measures
from .ranking_scene import RankingScene
from .scene import Opened, Scene, Settings, View
from .sources import ManyQueries

NOISE = 1e-9  # a smaller change is rounding, not movement
TILE_FITS = 17  # characters


class MeanScene(Scene):
    def __init__(
        self, controls: Sequence[Control], measures: Measures, source: ManyQueries
    ) -> None:
        self.controls, self.measures, self.search = controls, measures, source.search
        self._source = source
        measure = measures.main({})
        scores = {name: measure.of(query) for name, query in source.search({}).items()}
        self.title = f"{measure.definition.symbol} for {counted(len(scores), 'query', 'queries')}"
        # Best first, and in that order from then on, so that the eye can follow one query.
        self._first = dict(sorted(scores.items(), key=lambda item: -item[1]))
        self._names = _told_apart([source.names.get(query, query) for query in self._first])

    def view(self, settings: Settings) -> View:
        queries, measure = self.search(settings), self.measures.main(settings)
        scores = {name: measure.of(queries[name]) for name in self._first}
        changes = {name: scores[name] - first for name, first in self._first.items()}
        rose, fell = (sum(sign * change > NOISE for change in changes.values()) for sign in (1, -1))
        terms = [Rounded(number(Fraction(score))) for score in scores.values()]
        return View(
            {
                label: self._mean(each, settings)
                for label, each in self.measures.at(settings).items()
            },
            table="".join(map(_tile, self._names, scores.values(), changes.values())),
            charts=[self._chart(measure, list(scores.values()))],
            steps=work_out_mean(measure, terms).steps,
            caption=f"Since the start, {counted(rose, 'query', 'queries')} rose and {fell} fell.",
            facts={"per_query": scores},
            lookup=lambda name: self._mean(resolve(name), settings),
            tiles=list(scores),
        )

    def opened(self, query: str, settings: Settings) -> Scene:
        if query not in self._first:
            raise InputError(
                f"This explorer has no query {shown(query)}.{suggestion(query, self._first)}"
            )
        measures = self.measures.of_one_query()
        measure = measures.main(settings)
        source = self._source.open(measure, query)
        one = RankingScene(self.controls, measures, source, [measure.definition.chart])
        opened = Opened(query, one.title, one.subtitle, one.longest_steps(settings))
        return OpenedScene(self, lambda now: self._mean(self.measures.main(now), now), one, opened)

    def _mean(self, measure: Measure, settings: Settings) -> float:
        return measure.mean([measure.of(query) for query in self.search(settings).values()])

    def _chart(self, measure: Measure, scores: list[float]) -> Chart:
        places, first = tuple(range(1, len(scores) + 1)), tuple(self._first.values())
        name, mean = measure.definition.symbol, measure.mean(scores)
        fit = len(places) * max(map(len, self._first)) <= 56  # characters across the chart
        names = tuple(zip(places, self._first, strict=True)) if fit else ()
        return Chart(
            Axis("Queries, in the order of the list", 0.5, len(scores) + 0.5, True, names=names),
            Axis(name, 0, measure.definition.highest or int(max(*scores, *first)) + 1),
            (
                Bars(places, tuple(scores), colour=BLUE, label="now", opacity=0.45),
                Points(places, first, ORANGE, "at the start", marker="_", size=8),
                Rule(y=mean, colour=PURPLE, label="mean"),
            ),
            f"{name} for each query, from {decimal(min(scores))} to {decimal(max(scores))}, with a "
            f"mean of {decimal(mean)}.",
        )


def _told_apart(names: list[str]) -> list[tuple[str, str]]:
    """Each name, and its label. A tile has no room for a long start that another name shares.

    >>> [label for _, label in _told_apart(["How do I make tea?", "How do I make toast?", "Jam"])]
    ['…tea?', '…toast?', 'Jam']
    """
    ordered = sorted(set(names))
    shared = dict.fromkeys(ordered, 0)
    for pair in pairwise(ordered):
        for name in pair:
            shared[name] = max(shared[name], len(commonprefix(pair)))  # noqa: RUF071

    def label(name: str) -> str:
        if len(name) <= TILE_FITS or shared[name] < TILE_FITS - 4:
            return name
        word = name.rfind(" ", 0, shared[name]) + 1
        return f"…{name[max(word, shared[name] - 8) :]}"

    return [(name, label(name)) for name in names]


def _tile(named: tuple[str, str], score: float, change: float) -> str:
    name, label = named
    sign, colour = (
        ("▲", GREEN) if change > NOISE else ("▼", ORANGE) if change < -NOISE else ("", "")
    )
    wash = f";background-color:{tint(colour)}" if colour else ""
    cell = "display:inline-block;white-space:nowrap;vertical-align:top"
    return (
        f'<span class="irl-tile" title="{html_attribute(name)}" '
        f'style="{cell};margin:1px 2px 1px 0;padding:1px 3px{wash}">'
        f'<span style="{cell};width:9.7em;overflow:hidden;text-overflow:ellipsis">'
        f"{html_text(label)}</span>"
        f'<span style="{cell};width:3.5em">{score:.2f} {sign}</span></span>'
    )


class OpenedScene(Scene):
    def __init__(
        self, many: Scene, mean: Callable[[Settings], float], one: Scene, opened: Opened
    ) -> None:
        self.title, self.subtitle, self.controls = one.title, one.subtitle, many.controls
        self._many, self._mean, self._one, self._opened = many, mean, one, opened

    def view(self, settings: Settings) -> View:
        view = self._one.view(settings)
        headline, *others = view.scores.items()
        scores = dict([headline, ("All queries", self._mean(settings)), *others])
        return replace(view, scores=scores, opened=self._opened)

    def opened(self, query: str, settings: Settings) -> Scene:
        return self._many.opened(query, settings)

    def closed(self) -> Scene:
        return self._many

    def moved(self, document: str, rank: int, settings: Settings) -> Scene:
        return self._showing(self._one.moved(document, rank, settings))

    def fetched(self, document: str, settings: Settings) -> Scene:
        return self._showing(self._one.fetched(document, settings))

    def regraded(self, document: str, grade: float | None) -> Scene:
        return self._showing(self._one.regraded(document, grade))

    def after_setting(self, name: str) -> Scene:
        return self._showing(self._one.after_setting(name))

    def _showing(self, one: Scene) -> Scene:
        scene = copy.copy(self)
        scene._one = one
        return scene
