"""Comparing runs on the same queries."""

import math
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean
from typing import Literal

from irlearn.errors import InputError, shown
from irlearn.files.sources import Source
from irlearn.measures.queries import Unanswered

from .comparison import Comparison, Design, Outcome
from .comparison_runs import PairedRuns, Scores, evaluate_runs
from .scorers import DEFAULT_MEASURES, Measures
from .significance import (
    CORRECTIONS,
    NOISE,
    TESTS,
    TestName,
    checked_alpha,
    checked_seed,
    checked_test,
    choice,
    confidence_interval,
    is_constant,
    leaning,
    t_and_df,
)


def compare(
    qrels: Source,
    runs: Mapping[str, Source] | Source,
    measures: Measures = DEFAULT_MEASURES,
    *,
    baseline: str | None = None,
    pairs: Literal["baseline", "all"] = "baseline",
    test: TestName = "t",
    correction: Literal["holm", "bonferroni"] | None = "holm",
    alpha: float = 0.05,
    seed: int = 0,
    unanswered: Unanswered = "zero",
) -> Comparison:
    """Evaluate several runs, and test each against a baseline, query by query.

    `runs` is {name: run}, a list of runs, or a file of several systems. In a list, files are named
    after themselves and other runs are numbered from 1. The baseline is the first unless another is
    named. `qrels`, each run and `measures` are as `evaluate` takes them. The tests are paired and
    two-sided, and `correction` allows for testing several runs by one measure. `alpha` is the level
    for both tests and intervals, and `seed` fixes the randomisation test. With `unanswered="skip"`,
    only the queries that every run answers are compared.

    `pairs="all"` tests every run against every other, and corrects over all those tests. Each run
    then has a letter, and its mean is marked with the letters of the runs that it beats.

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
    design = designed(baseline, pairs, test, correction, alpha, seed)
    return tested(evaluate_runs(qrels, runs, measures, unanswered), design)


def designed(
    baseline: str | None = None,
    pairs: str = "baseline",
    test: str = "t",
    correction: str | None = "holm",
    alpha: float = 0.05,
    seed: int = 0,
) -> Design:
    """The options, checked before the long work. Without a baseline, it is "" for now."""
    all_pairs = choice("pairs", pairs, ["baseline", "all"]) == "all"
    if all_pairs and baseline is not None:
        raise InputError("When all pairs are tested, no run is the baseline. Leave out baseline.")
    return Design(
        "" if baseline is None else str(baseline),
        checked_test(test),
        choice("correction", correction, [*CORRECTIONS]),
        checked_alpha(alpha),
        checked_seed(seed),
        all_pairs,
    )


def tested(paired: PairedRuns, design: Design) -> Comparison:
    runs = [*paired.results]
    baseline = choice("baseline", design.baseline or runs[0], runs)
    design = replace(design, baseline=baseline, all_pairs=design.all_pairs and len(runs) > 1)
    rows, notes = [], list(paired.warnings)
    for scores in paired.scores():
        rows += _outcomes(scores, design)
        notes += _notes(scores, design)
    if len(paired.queries) == 1 and len(runs) > 1:
        notes.append("One query cannot show that a difference is more than chance, so p is 1.")
    return Comparison(paired, design, rows, notes)


def _outcomes(scores: Scores, design: Design) -> list[Outcome]:
    """Every pair's row for one measure. These tests are one family, and are corrected together."""
    means = {run: scores.mean.arithmetic(values) for run, values in scores.by_run.items()}
    best = (min if scores.lower_is_better else max)(means.values())
    test, _ = TESTS[design.test]
    p = {pair: test(scores.differences(*pair), design.seed) for pair in design.pairs([*means])}
    adjusted = dict(zip(p, CORRECTIONS[design.correction](list(p.values())), strict=True))
    better = -1 if scores.lower_is_better else 1
    pairs = [(design.baseline, design.baseline), *p]  # the baseline needs a row for its mean
    rows = []
    for run, baseline in sorted(pairs, key=lambda pair: [*means].index(pair[0])):
        by_query = scores.differences(run, baseline)
        low, high = confidence_interval(by_query, design.alpha)
        level = math.isclose(means[run], means[baseline], rel_tol=NOISE)
        p_adjusted = adjusted.get((run, baseline), 1.0)
        significant = p_adjusted < design.alpha
        winner = None
        if significant:
            winner = run if better * leaning(by_query, design.test) > 0 else baseline
        rows.append(
            Outcome(
                scores.measure,
                run,
                baseline,
                means[run],
                best=math.isclose(means[run], best, rel_tol=NOISE),
                wins=sum(better * difference > 0 for difference in by_query),
                ties=by_query.count(0),
                losses=sum(better * difference < 0 for difference in by_query),
                difference=0.0 if level else fmean(by_query),
                ci_low=low,
                ci_high=high,
                p=p.get((run, baseline), 1.0),
                p_adjusted=p_adjusted,
                significant=significant,
                winner=winner,
                **t_and_df(by_query, design.test),
            )
        )
    return rows


def _notes(scores: Scores, design: Design) -> list[str]:
    """What a reader must know to take one measure's rows the right way."""
    notes = []
    if scores.lower_is_better:
        notes.append(f"For {scores.measure}, lower is better, and a win is a lower score.")
    if scores.mean.scale is not float and len(scores.by_run) > 1:
        notes.append(
            f"{scores.measure} is a geometric mean, so its differences, intervals and tests are "
            "of the natural logarithms of the scores."
        )
    for run, baseline in design.pairs([*scores.by_run]):
        by_query = scores.differences(run, baseline)
        if design.test == "t" and len(by_query) > 1 and by_query[0] and is_constant(by_query):
            other = f" from {shown(baseline)}" if design.all_pairs else ""
            notes.append(
                f"Run {shown(run)} differs{other} by the same {scores.measure} on every query, so "
                "t is undefined: p is the exact randomisation test's."
            )
    return notes
