"""The lesson on choosing a measure."""

import warnings
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random
from statistics import fmean
from typing import Any

import irlearn as ir
from irlearn import toy
from irlearn.authoring import (
    BLUE,
    ORANGE,
    Axis,
    Chart,
    Choice,
    Numeric,
    Opener,
    Option,
    Points,
    Rule,
    Scene,
    Settings,
    Table,
    View,
    WriteFunction,
    bar_chart,
    decimal,
    menu,
    slider,
)

ROBUST, DEEP = "Robust 2003", "Deep Learning 2019"
MEASURES = ("RR", "P@10", "nDCG@10", "AP")
_scores = cache(ir.trec_measures)


class TwoSets(Scene):
    title = "Two sets of queries"
    subtitle = "Each dot is a pair of real runs: the first run's lead on set A, and on set B"
    controls = (
        slider("queries", "Queries in a set", (3, 5, 10, 15, 20), 10),
        slider("split", "Split", range(1, 21), 1),
        menu("measure", "Measure", [*MEASURES, "Success@10"], "RR"),
        menu("track", "Track", [ROBUST, DEEP], ROBUST),
    )

    def view(self, settings: Settings) -> View:
        runs, size = (
            list(_scores(settings["track"])[settings["measure"]].values()),
            settings["queries"],
        )
        chosen = Random(settings["split"]).sample(list(runs[0]), 2 * size)
        means = [
            [fmean(run[q] for q in part) for part in (chosen[:size], chosen[size:])] for run in runs
        ]
        leads = [(round(a - c, 9), round(b - d, 9)) for (a, b), (c, d) in combinations(means, 2)]
        swaps, others = (
            [x for x in leads if x[0] * x[1] < 0],
            [x for x in leads if x[0] * x[1] >= 0],
        )
        reach = max(0.1, *(round(abs(lead) + 0.05, 1) for pair in leads for lead in pair))
        marks = (
            Rule(x=0),
            Rule(y=0),
            Points(
                tuple(a for a, _ in others), tuple(b for _, b in others), BLUE, "no swap", size=2
            ),
            Points(
                tuple(a for a, _ in swaps),
                tuple(b for _, b in swaps),
                ORANGE,
                "swap",
                marker="x",
                size=4,
            ),
        )
        axes = Axis("Lead on set A", -reach, reach), Axis("Lead on set B", -reach, reach)
        description = f"The two sets disagree about {len(swaps)} of the {len(leads)} pairs."
        return View(
            {
                "Swap rate": len(swaps) / len(leads),
                "Ties": sum(a * b == 0 for a, b in leads),
                "Pairs": len(leads),
            },
            charts=[Chart(*axes, marks, description)],
        )


EXPERIMENTS = {"two-sets": TwoSets}

# The opener


@cache
def _study() -> Any:
    return ir.compare_measures({measure: _scores(ROBUST)[measure] for measure in MEASURES})


@cache
def _swap_rates(queries: int) -> View:
    rates = _study().swap_rate(queries)
    return View(
        {"Swap rate of RR": rates["RR"]},
        charts=[bar_chart(rates, "Measure", "Share of pairs of systems", top=0.5)],
        caption="How often the two sets disagree about which of two systems is better.",
    )


OPENER = Opener(
    "17 real systems are scored on two separate sets of queries",
    slider("queries", "Queries in a set", range(5, 51, 5), 5),
    _swap_rates,
)

# The paper to referee


def made_up_paper() -> tuple[Table, dict[str, Any], dict[str, Any]]:
    """A results table with faults planted in it, and the qrels and the runs behind it."""
    ours, baseline = (
        toy.run(popularity=0.4, freshness=0.4, depth=30),
        toy.run(popularity=0, freshness=0),
    )
    qrels = ir.pooled_qrels(toy.qrels(), [ours], depth=10)
    hardest = sorted(ours, key=lambda q: (ir.average_precision(qrels[q], ours[q]), q))[:5]
    runs = {"Baseline": baseline, "Ours": {q: ours[q] for q in ours if q not in hardest}}
    measures = {"MAP": "AP", "nDCG@10": "nDCG@10", "Recall@5": "Success@5"}
    with warnings.catch_warnings(action="ignore"):
        means = {
            name: ir.evaluate(qrels, run, measures, unanswered="skip").mean
            for name, run in runs.items()
        }
    rows = [[name, *map(decimal, scores.values())] for name, scores in means.items()]
    note = (
        "This table is made up. Its authors write: “On 30 queries, our system is clearly better.”"
    )
    return Table(["System", *measures], rows, notes=[note], named_rows=True), qrels, runs


# The exercises


def swap_rate(first: Mapping[str, float], second: Mapping[str, float]) -> float:
    pairs = [(a, b) for a in first for b in first if a < b]
    swaps = [(first[a] - first[b]) * (second[a] - second[b]) < 0 for a, b in pairs]
    return sum(swaps) / len(pairs)


def _with_ties_as_swaps(first: Mapping[str, float], second: Mapping[str, float]) -> float:
    return fmean(
        (first[a] - first[b]) * (second[a] - second[b]) <= 0 for a, b in combinations(first, 2)
    )


def _agreement(first: Mapping[str, float], second: Mapping[str, float]) -> float:
    return 1 - swap_rate(first, second)


EXERCISES = (
    Numeric(
        name="choosing-swap-rate",
        question="""
            Four systems are scored on two sets of queries. What is the swap rate?

            | | W | X | Y | Z |
            |---|---|---|---|---|
            | **Set A** | 0.5 | 0.4 | 0.3 | 0.2 |
            | **Set B** | 0.4 | 0.6 | 0.1 | 0.3 |
        """,
        answer=Fraction(1, 3),
        replies={
            Fraction(2, 3): "That is the share of pairs on which the sets agree.",
            Fraction(1, 2): "Divide by the number of pairs of systems, and not of systems.",
            1: "Every system changes its place, but the swap rate counts pairs.",
        },
        hints=(
            "Four systems make six pairs.",
            "For each pair, find the better system on set A. Is it also better on set B?",
        ),
        reasoning="The sets disagree about W and X, and about Y and Z: 2 of the 6 pairs.",
    ),
    WriteFunction(
        name="choosing-implement",
        question="""
            Write `swap_rate(first, second)`. Each is a dict from a system's name to its mean on one
            set of queries. Return the share of pairs of systems that the two sets put in opposite
            orders. A tie is not a swap.
        """,
        answer=swap_rate,
        cases=[
            ({"a": 0.5, "b": 0.4}, {"a": 0.1, "b": 0.3}),
            ({"a": 0.5, "b": 0.4, "c": 0.1}, {"c": 0.2, "b": 0.6, "a": 0.3}),
            ({"a": 0.5, "b": 0.5, "c": 0.1}, {"a": 0.1, "b": 0.3, "c": 0.2}),
        ],
        replies={
            _with_ties_as_swaps: "You count a tie as a swap. Use `< 0`.",
            _agreement: "That is the share of pairs that do not swap.",
        },
        hints=(
            "List each pair of names once. `itertools.combinations(first, 2)` does that.",
            "The orders are opposite if the product of the two differences is negative.",
        ),
        reasoning="A product is negative only if one difference is above 0 and the other below.",
    ),
    Choice(
        name="choosing-for-a-task",
        question="""
            A voice assistant reads out only its first result. On your runs, AP separates more pairs
            than P@1, and has a lower swap rate. What should you do?
        """,
        options={
            "a": Option(
                "Make AP the main measure, because it is more stable.",
                "Most of AP comes from results that this user never hears.",
            ),
            "b": Option(
                "Make P@1 the main measure, and use more queries.",
                "P@1 models this user, and more queries make it stable enough.",
            ),
            "c": Option(
                "Compute both, and report the one that is significant.",
                "A measure that is chosen after you see the scores may have won by chance.",
            ),
        },
        answer="b",
        hints=("Which results does this user hear?", "What else can lower a swap rate?"),
        reasoning="Choose the measure for the user, then the number of queries for the measure.",
    ),
    Choice(
        name="choosing-referee",
        question="""
            This is about the lesson's made-up table, with its `qrels` and `runs`. Which of these
            faults does it really have?
        """,
        options={
            "a": Option(
                "The means of Ours leave out some queries.",
                "Ours answers only 25 of the 30 queries, and the others were skipped.",
            ),
            "b": Option(
                "nDCG@10 uses exponential gain for Ours, and linear gain for the baseline.",
                "With unanswered='skip', linear gain gives both of the table's numbers.",
            ),
            "c": Option(
                "The column Recall@5 holds another measure.",
                "It holds Success@5, which is much higher than Recall@5.",
            ),
            "d": Option(
                "The judgments favour Ours.",
                "Only Ours was pooled, so many of the baseline's results are unjudged.",
            ),
            "e": Option(
                "Ours returns some documents twice.",
                "No list has a repeat. evaluate would have refused it.",
            ),
            "f": Option(
                "The two runs have different depths.",
                "Ours has 30 results for a query, and the baseline has 10. So some documents "
                "can count for MAP in one run, and not in the other.",
            ),
        },
        answer=("a", "c", "d", "f"),
        hints=(
            "Try to reproduce each number with `ir.evaluate`, and read its warnings.",
            "Add `Judged@10` and `Success@5` to the measures, and look at the lists' lengths.",
        ),
        reasoning="""
            Four faults are real: skipped queries, success under the name of recall, a pool made
            from one system, and unequal depths. The table also has no significance test.
        """,
    ),
)
