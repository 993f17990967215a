"""Choosing the weights of a fusion, and finding what they are worth on queries they never saw."""

import math
import random
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, TypeAlias

from irlearn.display.tables import Markup, Table
from irlearn.errors import InputError, shown
from irlearn.evaluation.comparison_runs import evaluate_runs
from irlearn.evaluation.scorers import Scorer, resolve_measures
from irlearn.files.progress import progress
from irlearn.files.qrels import read_qrels
from irlearn.files.run import Run, Runs
from irlearn.files.sources import Source
from irlearn.fusion import METHODS, Fusion, Method, TunedWeights
from irlearn.measures.inputs import read_number, scalar
from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike
from irlearn.measures.ranking import join
from irlearn.text import counted, decimal, html_text, printable

Weights: TypeAlias = tuple[float, ...]
MOST_TRIALS = 2_000


@dataclass(frozen=True, repr=False)
class Tuning:
    """Weights for a fusion, with their tuned score and the score to report."""

    weights: dict[Any, float]  # the best on all the queries
    tuned_score: float
    held_out_score: float
    run: Run  # fused at `weights`
    held_out_run: Run  # each judged query fused at weights that were chosen without it
    folds: list[tuple[list[str], dict[Any, float]]]  # each fold's queries, and the weights it got
    _measure: str
    _method: str
    _alone: Mapping[Any, float]

    def __repr__(self) -> str:
        head, *rows = self._rows()
        return printable(f"{Table(head, rows).as_text()}\n\n{textwrap.fill(self._note(), 80)}")

    def _repr_html_(self) -> str:
        head, *rows = self._rows()
        rows[-1] = [Markup(f"<b>{html_text(cell)}</b>") for cell in rows[-1]]
        return (
            f'<div style="max-width:640px">{Table(head, rows, named_rows=True).as_html()}'
            f'<p style="font-size:.9em">{html_text(self._note())}</p></div>'
        )

    def _rows(self) -> list[list[str]]:
        rows = [["Run", "Weight", "Across folds", self._measure]]
        for name, weight in self.weights.items():
            chosen = [weights[name] for _, weights in self.folds]
            span = " to ".join(f"{each:g}" for each in sorted({min(chosen), max(chosen)}))
            rows.append([str(name), f"{weight:g}", span, decimal(self._alone[name])])
        return [
            *rows,
            ["Fused, tuned", "", "", decimal(self.tuned_score)],
            ["Fused, held out", "", "", decimal(self.held_out_score)],
        ]

    def _note(self) -> str:
        count = sum(len(queries) for queries, _ in self.folds)
        return (
            f"Fused by {self._method}. The tuned score is too high: the same {count:,} queries "
            f"chose "
            f"the weights. Report the held-out score, for which each of {len(self.folds)} folds "
            "was scored at the weights that did best on the others."
        )


def tune(
    qrels: Source,
    runs: Runs,
    measure: MeasureLike = "nDCG@10",
    *,
    method: Method = "minmax",
    k: float = 60,
    folds: int = 5,
    step: float = 0.1,
    seed: int = 0,
) -> Tuning:
    """Choose weights for `fuse`, and say by cross-validation what they are worth.

    It tries all weights that are multiples of `step` and add up to 1. `.weights` are the best, and
    `.tuned_score` is their mean, which is too high: the same queries chose them. For
    `.held_out_score` the queries are shuffled by `seed` and dealt into `folds`, and each fold is
    scored at the weights that did best on the others. Report that one. `.run` and `.held_out_run`
    are the runs behind the two scores. `fuse(new_runs, weights=tuning.weights)` keeps this `method`
    and `k`.

    >>> qrels = {"q1": {"a"}, "q2": {"b"}}
    >>> words = {"q1": ["a", "x"], "q2": ["x", "b"]}
    >>> meaning = {"q1": ["x", "a"], "q2": ["b", "x"]}
    >>> tuning = tune(qrels, {"words": words, "meaning": meaning}, "RR")
    >>> tuning.tuned_score, tuning.held_out_score
    (0.75, 0.5)
    """
    (label, scorer), *others = resolve_measures(measure).items()
    if others:
        raise InputError(f"Weights are tuned for one measure at a time. Pass {shown(label)} alone.")
    folds, seed = _whole(folds, "folds", least=2), _whole(seed, "seed", least=0)
    judgments, fusion = read_qrels(qrels), Fusion(runs, method, k)
    if len(fusion.runs) < 2 or len(judgments) < 2:
        raise InputError(
            f"Tuning needs at least 2 runs and 2 judged queries, but has "
            f"{counted(len(fusion.runs), 'run')} and {counted(len(judgments), 'query', 'queries')}."
        )
    grid = weight_grid(len(fusion.runs), step)
    (alone,) = evaluate_runs(judgments, fusion.runs, {label: scorer}, "zero").scores()
    if alone.lower_is_better:  # an empty list would be the best, since it holds nothing bad
        grid = _answering_most(grid, judgments, fusion)
    trials = Trials(
        scores_at(grid, judgments, fusion, scorer), alone.mean.arithmetic, alone.lower_is_better
    )
    dealt = deal(judgments, folds, seed)
    best, held_out = trials.best(judgments), trials.cross_validate(dealt)
    everywhere = dict.fromkeys(fusion.queries, best)

    def by_name(weights: Weights) -> TunedWeights:
        return TunedWeights(dict(zip(fusion.runs, weights, strict=True)), method, fusion.k)

    return Tuning(
        weights=by_name(best),
        tuned_score=trials.score(dict.fromkeys(judgments, best)),
        held_out_score=trials.score(held_out),
        run=fusion.run(everywhere),
        held_out_run=fusion.run(everywhere | held_out),
        folds=[(fold, by_name(held_out[fold[0]])) for fold in dealt],
        _measure=label,
        _method=METHODS[method],
        _alone={name: trials.mean(scores) for name, scores in alone.by_run.items()},
    )


@dataclass(frozen=True)
class Trials:
    """Every query's score at each of the weights that were tried."""

    scores: Mapping[Weights, Mapping[str, float]]
    mean: Callable[[Sequence[float]], float]
    lower_is_better: bool = False

    def score(self, weights_by_query: Mapping[str, Weights]) -> float:
        return self.mean([self.scores[weights][q] for q, weights in weights_by_query.items()])

    def best(self, queries: Iterable[str]) -> Weights:
        """The weights that do best on these queries. Of several, the most even, then the first."""
        queries, sign = list(queries), -1 if self.lower_is_better else 1

        def merit(weights: Weights) -> tuple[float, float]:
            mean = self.mean([self.scores[weights][query] for query in queries])
            return round(sign * mean, 12), -round(math.hypot(*weights), 12)

        return max(self.scores, key=merit)

    def cross_validate(self, folds: Sequence[Sequence[str]]) -> dict[str, Weights]:
        """For each query, the weights that do best on the folds that it is not in."""
        chosen: dict[str, Weights] = {}
        for fold in folds:
            training = [query for other in folds if other is not fold for query in other]
            chosen |= dict.fromkeys(fold, self.best(training))
        return chosen


def deal(queries: Iterable[str], folds: int, seed: int) -> list[list[str]]:
    """The queries, shuffled and dealt like cards. With too few, each is a fold of its own."""
    shuffled = list(queries)
    random.Random(seed).shuffle(shuffled)
    return [shuffled[first::folds] for first in range(min(folds, len(shuffled)))]


def weight_grid(runs: int, step: float) -> list[Weights]:
    """All the ways to share a weight of 1 among some runs.

    >>> weight_grid(2, 0.5)
    [(1.0, 0.0), (0.5, 0.5), (0.0, 1.0)]
    """
    size = read_number(step, "step")
    if not 0.001 <= size <= 1 or not math.isclose(size * (steps := round(1 / size)), 1):
        raise InputError(
            f"step={shown(step)} must divide 1 evenly, as 0.1 or 0.25 does, and be 0.001 or more."
        )
    if (count := math.comb(steps + runs - 1, steps)) > MOST_TRIALS:
        raise InputError(
            f"With {runs} runs and step={size:g} there are {count:,} weightings to try, and the "
            f"limit is {MOST_TRIALS:,}. Take a larger step, or fewer runs."
        )
    return [tuple(share / steps for share in shares) for shares in _shares(steps, runs)]


def _shares(total: int, among: int) -> Iterator[tuple[int, ...]]:
    if among == 1:
        yield (total,)
        return
    for first in range(total, -1, -1):
        for rest in _shares(total - first, among - 1):
            yield first, *rest


def _answering_most(grid: list[Weights], queries: Iterable[str], fusion: Fusion) -> list[Weights]:
    """The weights that leave the fewest queries with no results."""
    answerers = [[query in run for run in fusion.runs.values()] for query in queries]
    answered = {
        weights: sum(any(compress(weights, runs)) for runs in answerers) for weights in grid
    }
    most = max(answered.values())
    return [weights for weights in grid if answered[weights] == most]


def scores_at(
    grid: Sequence[Weights],
    qrels: Mapping[str, Mapping[str, float]],
    fusion: Fusion,
    measure: Scorer,
) -> dict[Weights, dict[str, float]]:
    scores: dict[Weights, dict[str, float]] = {weights: {} for weights in grid}
    with progress("Tuning", len(qrels), " queries") as advance:
        for done, (query, grades) in enumerate(qrels.items(), 1):
            tally = fusion.tally(query)
            for weights in grid:
                scores[weights][query] = _score(measure, grades, tally.ranking(weights))
            advance(done)
    return scores


def _score(measure: Scorer, grades: Mapping[str, float], ranking: list[str]) -> float:
    if isinstance(measure, Measure):
        return measure.of(join(grades, ranking))
    return read_number(measure(dict(grades), ranking), "The value returned") if ranking else 0


def _whole(value: Any, name: str, least: int) -> int:
    number = scalar(value)
    if type(number) is not int or number < least:
        raise InputError(f"{name}={shown(value)} must be a whole number, {least} or more.")
    return number
