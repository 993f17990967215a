"""One of many queries, opened from its tile. The same controls go on ranking them all."""

import copy
from collections.abc import Callable
from dataclasses import replace

from .scene import Opened, Scene, Settings, View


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
