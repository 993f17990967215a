"""The scene of one query's result list, which sliders and hands may rerank."""

import copy
from collections.abc import Mapping, Sequence

from irlearn.display.kinds import chart_of
from irlearn.display.matrix import retrieval_matrix_of
from irlearn.display.style import grade_mark
from irlearn.display.working import Step, formula_of, work_out
from irlearn.errors import InputError, shown
from irlearn.measures.inputs import Id, read_number
from irlearn.measures.measure import Measure
from irlearn.measures.names import resolve
from irlearn.measures.ranking import JudgedRanking, join
from irlearn.measures.subtopics import as_regraded
from irlearn.text import decimal

from .controls import Control
from .measures import Measures
from .option_controls import at_its_longest, collection_size
from .rows import results_of
from .scene import Scene, Settings, View
from .sources import OneQuery

MATRIX = "matrix"  # asked for like a chart, and shown as a table


class RankingScene(Scene):
    def __init__(
        self,
        controls: Sequence[Control],
        measures: Measures,
        source: OneQuery,
        charts: Sequence[str],
    ) -> None:
        self.title, self.subtitle, self.controls = source.title, source.subtitle, controls
        self.measures, self.source, self.charts = measures, source, charts
        self._first_order = source.search({})
        self._ids = {str(id_): id_ for id_ in source.documents}
        self._order_by_hand: list[Id] | None = None
        self._grades_by_hand: dict[Id, float | None] = {}

    def view(self, settings: Settings) -> View:
        measures = self.measures.at(settings)
        measure, *_ = measures.values()
        order, grades = self._order(settings), self._grades()
        query = join(grades, order)
        rival = None if self.source.rival is None else join(grades, self.source.rival)
        scores = [(name, each.of(query)) for name, each in measures.items()]
        if rival:
            scores.insert(1, ("Rival", measure.of(rival)))  # beside the score that it rivals
        working = work_out(measure, query)
        contributions = working.contributions() if formula_of(measure).has_contributions else {}
        seen, rival_seen = measure.as_seen(query), rival and measure.as_seen(rival)
        return View(
            dict(scores),
            results_of(
                measure,
                grades,
                order,
                contributions,
                self.source.shelf,
                before=self._first_order,
                scale=self.source.extent.grades,
                room=self.source.extent.length,
            ),
            table=self._matrix(measure, query) if MATRIX in self.charts else "",
            charts=[
                chart_of(kind, measure, seen, rival_seen, documents=self.source.extent.documents)
                for kind in self.charts
                if kind != MATRIX
            ],
            steps=working.steps,
            caption=" ".join(
                filter(
                    None, [self._on_the_rest(measures, settings), self._caption(measure, grades)]
                )
            ),
            facts={"ranking": list(order), "judgments": grades, "rival": self.source.rival},
            lookup=lambda name: resolve(name).of(query),
        )

    def longest_steps(self, settings: Settings) -> Sequence[Step]:
        length = self.source.extent.length
        measure = at_its_longest(self.measures.main(settings), settings, length)
        # Every relevant document retrieved, and one more for a reader who regrades.
        grades = [*join(self.source.judgments, []).ideal().grades, max(self.source.extent.grades)]
        best = JudgedRanking(range(1, len(grades) + 1), grades, max(length, len(grades)), grades)
        return work_out(measure, best.top(length)).steps

    def moved(self, document: str, rank: int, settings: Settings) -> Scene:
        order = self._order(settings)
        places = max(len(order), 1)
        if rank not in range(1, places + 1):
            raise InputError(
                f"rank={shown(rank)} is not in the list, which runs from 1 to {places}."
            )
        moved = self._document(document)
        others = [each for each in order if each != moved][: places - 1]
        return self._with_order([*others[: int(rank) - 1], moved, *others[int(rank) - 1 :]])

    def fetched(self, document: str, settings: Settings) -> Scene:
        """The list with a missed document in place of the result that it can best spare."""
        order, newcomer = self._order(settings), self._document(document)
        if newcomer in order:
            return self
        measure, grades = self.measures.main(settings), self._grades()
        duds = [each for each in order if not measure.is_relevant(grades.get(each))]
        found = self.source.search(settings)
        spare = duds or [each for each in order if each in found] or order
        replaced = [newcomer if each == spare[-1] else each for each in order]
        return self._with_order(replaced or [newcomer])

    def regraded(self, document: str, grade: float | None) -> Scene:
        if (
            grade is not None
            and (grade := read_number(grade, "The grade")) not in self.source.extent.grades
        ):
            raise InputError(
                f"Grade {grade} is not on this scale: {shown(list(self.source.extent.grades))}."
            )
        scene, id_ = copy.copy(self), self._document(document)
        grade = as_regraded(self.source.judgments.get(id_), grade)
        scene._grades_by_hand = {**self._grades_by_hand, id_: grade}
        return scene

    def after_setting(self, name: str) -> Scene:
        # Whatever is not an option is a weight, and the engine then ranks afresh.
        return self if self.measures.has_option(name) else self._with_order(None)

    def edits(self, settings: Settings) -> set[str]:
        changes = {
            "order": self._order(settings) != self.source.search(settings),
            "grades": self._grades() != self.source.judgments,
        }
        return {kind for kind, changed in changes.items() if changed}

    def _with_order(self, order: list[Id] | None) -> Scene:
        scene = copy.copy(self)
        scene._order_by_hand = order
        return scene

    def _grades(self) -> dict[Id, float]:
        edited = {**self.source.judgments, **self._grades_by_hand}
        return {document: grade for document, grade in edited.items() if grade is not None}

    def _order(self, settings: Settings) -> list[Id]:
        return self._order_by_hand or self.source.search(settings)

    def _document(self, key: str) -> Id:
        if key not in self._ids:
            raise InputError(f"This explorer has no document {shown(key)}.")
        return self._ids[key]

    def _matrix(self, measure: Measure, query: JudgedRanking) -> str:
        size = collection_size(measure, self.source.extent)
        return retrieval_matrix_of(
            query, measure.cutoff(query), size, measure.threshold
        )._repr_html_()

    def _on_the_rest(self, measures: Mapping[str, Measure], settings: Settings) -> str:
        """The scores that results beyond the end of the list could change."""
        found, length = self.source.search_all(settings), self.source.extent.length
        if len(found) <= length:
            return ""
        whole = join(self.source.judgments, found)
        scores = [
            f"{label} = {decimal(each.of(whole))}"
            for label, each in measures.items()
            if each.may_reach(length + 1, whole)
        ]
        rest = f"These are the top {length} of {len(found):,}. On them all, {', '.join(scores)}."
        return rest if scores else ""

    def _caption(self, measure: Measure, grades: Mapping[Id, float]) -> str:
        if self.source.rival is None:
            return ""
        top = [grades.get(document) for document in self.source.rival[:12]]
        marks = [grade_mark(grade, measure.is_relevant(grade)).replace(" ", "") for grade in top]
        return f"The rival's grades: {'  '.join(marks)}{' …' * (len(self.source.rival) > len(top))}"
