"""Comparing runs on the same queries."""

from collections.abc import Mapping
from typing import Any, Literal

from irlearn._errors import InputError, shown, suggestion
from irlearn._judged.inputs import read_number, scalar
from irlearn._judged.queries import Unanswered
from irlearn._reading.sources import Source

from .comparison import Comparison
from .comparison_rows import Design, notes_for, rows_for
from .comparison_runs import evaluate_runs, named_runs
from .scorers import DEFAULT_MEASURES, Measures
from .significance import CORRECTIONS, TESTS


def compare(
    qrels: Source,
    runs: Mapping[str, Source],
    measures: Measures = DEFAULT_MEASURES,
    *,
    baseline: str | None = None,
    test: Literal["t", "randomisation", "wilcoxon"] = "t",
    correction: Literal["holm", "bonferroni"] | None = "holm",
    alpha: float = 0.05,
    seed: int = 0,
    unanswered: Unanswered = "zero",
) -> Comparison:
    """Evaluate several runs, and test each against a baseline, query by query.

    `runs` is {name: run}, and the baseline is the first unless another is named. `qrels`, each
    run and `measures` are as `evaluate` takes them. The tests are paired and two-sided, and
    `correction` allows for testing several runs by one measure. `alpha` is the level for both
    tests and intervals, and `seed` fixes the randomisation test. With `unanswered="skip"`, only
    the queries that every run answers are compared.

    >>> qrels = {"q1": {"a"}, "q2": {"b"}, "q3": {"c"}}
    >>> old = {"q1": ["x", "a"], "q2": ["x", "b"], "q3": ["c"]}
    >>> new = {"q1": ["a"], "q2": ["b"], "q3": ["c"]}
    >>> compare(qrels, {"old": old, "new": new}, ["RR"])
    Run          Mean   W/T/L   Difference             95% CI        p
    RR
      old       0.667             baseline
      new  best 1.000   2/1/0       +0.333   [-0.384, +1.050]   0.1835
    ...
    """
    runs = named_runs(runs)
    design = Design(
        _choice("baseline", next(iter(runs)) if baseline is None else str(baseline), [*runs]),
        _choice("test", "randomisation" if str(test) == "randomization" else test, [*TESTS]),
        _choice("correction", correction, [*CORRECTIONS]),
        _checked_alpha(alpha),
        _checked_seed(seed),
    )
    paired = evaluate_runs(qrels, runs, measures, unanswered)
    rows, notes = [], list(paired.warnings)
    for scores in paired.scores():
        rows += rows_for(scores, design)
        notes += notes_for(scores, design)
    if len(paired.queries) == 1 and len(runs) > 1:
        notes.append("One query cannot show that a difference is more than chance, so p is 1.")
    return Comparison(paired.results, design, rows, notes, paired.remarks)


def _choice(option: str, value: Any, choices: list[Any]) -> Any:
    if not isinstance(value, str | None) or value not in choices:
        raise InputError(
            f"{option}={shown(value)} is not allowed: choose from "
            f"{', '.join(map(shown, choices))}.{suggestion(value, filter(None, choices))}"
        )
    return value


def _checked_alpha(alpha: float) -> float:
    level = read_number(alpha, "alpha")
    if not 1e-9 <= level <= 0.5:
        raise InputError(
            f"alpha={shown(alpha)} is not allowed: it is the risk of a false alarm, from 1e-9 to "
            "0.5. For 95% confidence, pass alpha=0.05."
        )
    return level


def _checked_seed(seed: int) -> int:
    number = scalar(seed)
    if type(number) is not int or number < 0:
        raise InputError(f"seed={shown(seed)} must be a whole number, 0 or more.")
    return number
