"""What `evaluate` gives back."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import exp, fsum, inf, isclose
from operator import mul
from typing import TYPE_CHECKING, Any

from irlearn.display.tables import Table
from irlearn.errors import InputError, shown, suggestion, warn
from irlearn.files.qrels import Qrels
from irlearn.files.run import Run
from irlearn.measures.catalogue import CATALOGUE
from irlearn.measures.definition import arithmetic_mean, ratio
from irlearn.measures.inputs import read_id, scalar
from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike, of_one_query, resolve
from irlearn.measures.ranking import JudgedRanking, join
from irlearn.text import counted, decimal, html_text, printable

from .scorers import Scorer
from .significance import checked_alpha, confidence_interval
from .ties import TieEffect

if TYPE_CHECKING:
    import pandas as pd

LEVELS = tuple(tenths / 10 for tenths in range(11))
USUAL_DEPTH = 20
MAX_DEPTH = 200  # the most results that an explorer takes
_LARGEST_EXPONENT = 700  # whose power of e a float can hold


class Evaluation:
    """A run's scores. Make one with `evaluate`.

    `mean` is {measure: value}, `per_query` is a DataFrame, and `notes` lists what could surprise.
    """

    __module__ = "irlearn"

    def __init__(
        self,
        qrels: Qrels,
        run: Run,
        queries: dict[str, JudgedRanking],
        measures: dict[str, Scorer],
        scores: dict[str, list[float]],
        warnings: list[str],
        ties: TieEffect | None,
    ) -> None:
        self._qrels, self._run, self._queries, self._measures = qrels, run, queries, measures
        self._scores = scores  # for each label, in the order of the queries
        self._warnings = warnings  # the notes that are about doubtful input
        self._ties = ties
        self.notes: list[str] = warnings + ([ties.in_full()] if ties else [])
        self.mean: dict[str, float] = {
            label: (measure.mean if isinstance(measure, Measure) else arithmetic_mean)(
                scores[label]
            )
            for label, measure in measures.items()
        }

    @cached_property
    def per_query(self) -> "pd.DataFrame":
        """A row for each query and a column for each measure."""
        from irlearn.files.frames import data_frame

        return data_frame(self._scores, index=list(self._queries)).rename_axis("query")

    def interval(self, measure: str | None = None, *, alpha: float = 0.05) -> tuple[float, float]:
        """Student's confidence interval for a mean: the first, unless another is named.

        It says how far the mean might move on other queries like these. `alpha=0.05` gives 95%.
        """
        label = self._label(measure)
        scorer, scores, alpha = self._measures[label], self._scores[label], checked_alpha(alpha)
        if not isinstance(scorer, Measure) or scorer.definition.mean.scale is float:
            return confidence_interval(scores, alpha)
        # A geometric mean's interval is found for the logarithms, and turned back.
        low, high = confidence_interval([*map(scorer.definition.mean.scale, scores)], alpha)
        return exp(low), exp(high) if high < _LARGEST_EXPONENT else inf

    def micro_average(self, measure: str | None = None) -> float:
        """A measure with its counts added up over all the queries, and divided once.

        In `mean` each query counts equally. Here, for recall, each relevant document does.
        """
        label = self._label(measure)
        scorer = self._measures[label]
        if not isinstance(scorer, Measure) or (weigh := scorer.definition.micro_weight) is None:
            names = ", ".join(each.name for each in CATALOGUE if each.micro_weight)
            raise InputError(f"{label} has no micro-average. The measures that have are {names}.")
        weights = [weigh(scorer.as_seen(one), **scorer.options) for one in self._queries.values()]
        return ratio(fsum(map(mul, weights, self._scores[label])), fsum(weights))

    def precision_recall(self, *, rel: float = 1) -> dict[float, float]:
        """The mean 11-point curve, as {recall: mean interpolated precision}."""
        curve = {}
        for level in LEVELS:
            measure = resolve("IPrec", recall=level, rel=rel)
            curve[level] = measure.mean([measure.of(one) for one in self._queries.values()])
        return curve

    def to_markdown(self, *, digits: int | None = None) -> str:
        """The table as Markdown. `digits` sets the decimal places."""
        return replace(self._table(digits), notes=[f"{self._caption()}."]).as_markdown()

    def to_latex(self, *, digits: int | None = None) -> str:
        """The table as LaTeX that needs only booktabs."""
        return replace(self._table(digits), notes=[f"{self._caption()}."]).as_latex()

    def explain(self, query: str | int, measure: MeasureLike | None = None) -> Any:
        """The working behind one query's value, for the first measure unless another is named."""
        from irlearn.display.explain import explain

        return explain(self._measure(measure), *self._one_query(query))

    def explore(
        self,
        query: str | int,
        measure: MeasureLike | None = None,
        *,
        depth: int | None = None,
        **keywords: Any,
    ) -> Any:
        """Open one query in the explorer, with as many results as its value depends on.

        That is 20 to 200, unless `depth` says. If 200 are too few, the top 20 are shown: the
        measure is cut and named so (AP becomes AP@20), and the title gives the uncut value.
        Further keywords, such as `titles`, `also` and `goal`, are as in `irlearn.explore`.
        """
        from irlearn.explorers.explore import explore

        whole, (judgments, ranking) = self._measure(measure), self._one_query(query)
        options = {name: keywords.pop(name) for name in whole.options if name in keywords}
        cut = whole = whole.with_options(**options)
        judged, title = join(judgments, ranking), f"Query {read_id(query, 'call')}"
        depth = _depth_needed(whole, judged) if depth is None else scalar(depth)
        if type(depth) is not int or not 1 <= depth <= MAX_DEPTH:
            raise InputError(f"depth={shown(depth)} must be a whole number from 1 to {MAX_DEPTH}.")
        if not _is_unharmed(whole, judged, depth):
            title += f", top {depth} of {len(ranking):,}"
            title += f" (on them all, {whole} is {decimal(whole.of(judged))})"
            if "k" in whole.options:
                cut = whole.with_options(k=min(depth, whole.options["k"] or depth))
        elif "(" in str(whole):  # a headline names the cutoff, but no other option
            title += f", by {whole}"
        also = keywords.get("also", ())
        for each in cut, *(also if isinstance(also, list | tuple) else [also]):
            with suppress(InputError):  # "R@k" has no one value, and explore refuses the rest
                _warn_if_cutting_matters(resolve(each), judged, depth)
        return explore(cut, judgments, ranking[:depth], **{"title": title, **keywords})

    def __getstate__(self) -> dict[str, Any]:
        """A caller's own function has done its work, and may be one that cannot be pickled."""
        measures = {
            label: each if isinstance(each, Measure) else _own_function
            for label, each in self._measures.items()
        }
        return vars(self) | {"_measures": measures}

    def __repr__(self) -> str:
        notes = (f"Note: {note}" for note in self.notes)
        return printable("\n".join([self._caption(), self._table().as_text(), *notes]))

    def _repr_html_(self) -> str:
        notes = "".join(f"<li>{html_text(note)}</li>" for note in self.notes)
        return (
            f'<div style="font-variant-numeric:tabular-nums"><div>{self._caption()}</div>'
            + self._table().as_html()
            + (f'<ul aria-label="Notes">{notes}</ul>' if notes else "")
            + "</div>"
        )

    def _caption(self) -> str:
        return f"Scores over {counted(len(self._queries), 'query', 'queries')}"

    def _table(self, digits: int | None = None) -> Table:
        rows = [
            [label, *(decimal(x, digits) for x in (self.mean[label], min(scores), max(scores)))]
            for label, scores in self._scores.items()
        ]
        return Table(["Measure", "Mean", "Lowest", "Highest"], rows, named_rows=True)

    def _by_query(self) -> dict[str, dict[str, float]]:
        return {
            query: {label: scores[at] for label, scores in self._scores.items()}
            for at, query in enumerate(self._queries)
        }

    def _label(self, measure: str | None) -> str:
        if measure is None:
            return next(iter(self.mean))
        if not isinstance(measure, str) or measure not in self.mean:
            raise InputError(
                f"{shown(measure)} is not among the measures that were scored, "
                f"{shown([*self.mean])}. Name one of those, or evaluate again."
            )
        return measure

    def _one_query(self, query: str | int) -> tuple[dict[str, float], list[str]]:
        id_ = str(read_id(query, "call")).strip()
        if id_ in self._queries:
            return dict(self._qrels[id_]), list(self._run.get(id_, ()))
        if id_ in self._run or id_ in self._qrels:
            lacks = "judgments" if id_ in self._run else "results"
            raise InputError(f"Query {shown(id_)} has no {lacks}, so it was left out.")
        raise InputError(
            f"There is no query {shown(id_)}.{suggestion(id_, self._queries)} "
            "The queries are in .per_query.index."
        )

    def _measure(self, measure: MeasureLike | None) -> Measure:
        """The measure of one query: for MAP, that is AP."""
        scorers = self._measures
        chosen: Any = scorers.get(measure, measure) if isinstance(measure, str) else measure
        if measure is None:
            ours = (each for each in scorers.values() if isinstance(each, Measure))
            chosen = next(ours, next(iter(scorers.values())))
        if not isinstance(chosen, Measure) and chosen in scorers.values():
            raise InputError(
                "irlearn cannot show the working of your own function. Name one of its measures, "
                "such as 'AP', or test your function with irlearn.check_implementation."
            )
        return of_one_query(resolve(chosen))


def _own_function(*_: Any) -> float:
    """Stands for a caller's function in an Evaluation that has been pickled."""
    raise NotImplementedError


def _depth_needed(measure: Measure, judged: JudgedRanking) -> int:
    """The fewest results that show the cutoff and give the measure its value, if they fit."""
    least = min(max(USUAL_DEPTH, measure.cutoff(judged) or 0), MAX_DEPTH)
    enough = (
        depth for depth in range(least, MAX_DEPTH + 1) if _is_unharmed(measure, judged, depth)
    )
    return next(enough, USUAL_DEPTH)


def _is_unharmed(measure: Measure, judged: JudgedRanking, depth: int) -> bool:
    return isclose(measure.of(judged), measure.of(judged.top(depth)))


def _warn_if_cutting_matters(measure: Measure, judged: JudgedRanking, depth: int) -> None:
    if not _is_unharmed(measure, judged, depth):
        warn(
            f"The explorer scores only the top {depth} of {judged.length:,} results. "
            f"For the whole list, {measure} is {decimal(measure.of(judged))}."
        )
