"""The lesson on RBP and ERR."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple

import irlearn as ir
from irlearn import from_grades, toy
from irlearn.authoring import (
    BLUE,
    GREEN,
    PURPLE,
    Axis,
    ByHand,
    Chart,
    Choice,
    Construct,
    Line,
    Opener,
    Option,
    Points,
    Rule,
    Scene,
    Settings,
    Table,
    View,
    WriteMeasure,
    a_ranking,
    bar_chart,
    decimal,
    grade_mark,
    list_view,
    menu,
    require,
    slider,
    tuple_of,
)

QUERY, TOP_GRADE, SEED = "boiled-egg", 3, 0
ERR = f"ERR(max_grade={TOP_GRADE})"
PATIENCES = [step / 20 for step in range(20)]
CROWDS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000)

Toss = Callable[[], float]


class Tally(NamedTuple):
    score: float
    reached: list[int]  # how many users got to each rank


def browse(p: float, toss: Toss) -> int:
    """How many results RBP's user reads. They go on with chance p, even past the list's end."""
    read = 1
    while toss() < p:
        read += 1
    return read


def hunt(chances: Sequence[float], toss: Toss) -> float:
    """The rank at which ERR's user is satisfied, or infinity if they never are."""
    for rank, chance in enumerate(chances, 1):
        if chance and toss() < chance:
            return rank
    return math.inf


@cache
def grades() -> list[int]:
    return [toy.judgments(QUERY)[id_] for id_ in toy.search(QUERY)]


@cache
def browsers(p: float) -> dict[int, Tally]:
    def seen_per_read(stops: Counter[float]) -> float:
        seen = sum(_reaching(rank, stops) for rank, grade in enumerate(grades(), 1) if grade)
        return seen / sum(read * users for read, users in stops.items())

    toss = Random(SEED).random
    return _tallies([browse(p, toss) for _ in range(max(CROWDS))], seen_per_read)


@cache
def hunters() -> dict[int, Tally]:
    def mean_reciprocal(stops: Counter[float]) -> float:
        return sum(users / rank for rank, users in stops.items()) / stops.total()

    toss = Random(SEED).random
    chances = [(2**grade - 1) / 2**TOP_GRADE for grade in grades()]
    return _tallies([hunt(chances, toss) for _ in range(max(CROWDS))], mean_reciprocal)


def _tallies(
    last_ranks: Sequence[float], score: Callable[[Counter[float]], float]
) -> dict[int, Tally]:
    """The record of one growing crowd, at each of the sizes in CROWDS."""
    record: dict[int, Tally] = {}
    stops: Counter[float] = Counter()
    for crowd in CROWDS:
        stops.update(last_ranks[stops.total() : crowd])
        record[crowd] = Tally(
            score(stops), [_reaching(rank, stops) for rank in range(1, len(grades()) + 1)]
        )
    return record


def _reaching(rank: int, stops: Counter[float]) -> int:
    return sum(users for last, users in stops.items() if last >= rank)


class Users(Scene):
    title = "Simulated readers"
    subtitle = f"of the results for “{toy.queries[QUERY].text}”"
    controls = (
        slider("readers", "Users", CROWDS, 10),
        slider("p", "Patience p", PATIENCES, 0.8),
        menu("model", "Model", ["RBP", "ERR"], "RBP"),
    )

    def view(self, settings: Settings) -> View:
        model, crowd, p = settings["model"], settings["readers"], settings["p"]
        if model == "RBP":
            measure, record = f"RBP(p={p})", browsers(p)
            caption = "Relevant results seen, over all results read."
        else:
            measure, record = ERR, hunters()
            caption = "The mean of 1/rank where satisfied. ERR has no p."
        exact = _explained(measure).value
        return View(
            {"Simulated": record[crowd].score, model: exact},
            table=_table(record[crowd].reached),
            charts=[_chart(record, crowd, exact)],
            steps=_explained(measure).steps,
            caption=caption,
            facts={"reached": record[crowd].reached},
        )

    def longest_steps(self, settings: Settings) -> Any:
        return _explained(ERR).steps


@cache
def _explained(measure: str) -> Any:
    return ir.explain(measure, toy.judgments(QUERY), toy.search(QUERY))


@cache
def _titles() -> list[str]:
    return [toy.documents[id_].title for id_ in toy.search(QUERY)]


def _table(reached: list[int]) -> str:
    rows = [
        [str(rank), title, grade_mark(grade, grade > 0), f"{count:,}"]
        for (rank, grade), title, count in zip(
            enumerate(grades(), 1), _titles(), reached, strict=True
        )
    ]
    tints = [GREEN if grade else None for grade in grades()]
    return Table(["rank", "title", "grade", "read by"], rows, left=(1, 2), tints=tints).as_html()


def _chart(record: dict[int, Tally], crowd: int, exact: float) -> Chart:
    sizes = tuple(size for size in CROWDS if size <= crowd)
    scores = tuple(record[size].score for size in sizes)
    ticks = tuple((10**power, f"{10**power:,}") for power in range(5))
    return Chart(
        Axis("Users so far", 0.8, 12_500, log=True, names=ticks),
        Axis("Score", 0, 0.8),
        (
            Rule(y=exact, colour=PURPLE, label="formula"),
            Line(sizes, scores, BLUE, "simulated"),
            Points(sizes[-1:], scores[-1:], BLUE),
        ),
        f"With {crowd:,} simulated users, the simulated score is {decimal(scores[-1])}, "
        f"and the formula gives {decimal(exact)}.",
    )


EXPERIMENTS = {"readers": Users}


# The opener


def _with_patience(p: float) -> View:
    reached = {rank: p ** (rank - 1) for rank in range(1, 11)}
    return list_view(
        {"RBP": f"RBP(p={p})"},
        *from_grades("NNRRRNRNNN"),
        chart=bar_chart(reached, "Rank", "Share of users who read it", strong=[3, 4, 5, 7]),
        caption=f"On average, a user reads {1 / (1 - p):.1f} results. Dark bars are relevant.",
    )


OPENER = Opener(
    "After each result, a user continues with probability p",
    slider("p", "Patience p", [step / 10 for step in range(1, 10)], 0.3),
    _with_patience,
)


# The exercises


def rbp(judgments: dict[str, int], ranking: list[str]) -> float:
    p, seen = 0.8, 0.0
    for rank, document in enumerate(ranking, start=1):
        if judgments.get(document, 0) >= 1:
            seen += p ** (rank - 1)
    return (1 - p) * seen


def _unscaled(judgments: dict[str, int], ranking: list[str]) -> float:
    return rbp(judgments, ranking) / 0.2


def _one_toss_too_many(judgments: dict[str, int], ranking: list[str]) -> float:
    return rbp(judgments, ranking) * 0.8


EXERCISES = (
    ByHand(
        name="rbp-by-hand",
        question="A user has a patience of $p = 0.6$. What is the RBP of these five results?",
        measure="RBP(p=0.6)",
        data=from_grades("RNRRN", missed=1),
        hints=(
            "The user reaches rank $i$ with probability $0.6^{i-1}$, so rank 1 is certain.",
            "Add up those chances for the relevant ranks, then multiply by $1 - p$.",
        ),
        reasoning="""
            The user reaches ranks 1, 3 and 4 with probabilities 1, 0.36 and 0.216, so sees 1.576
            relevant results on average, among 2.5 read. The missed document plays no part.
        """,
        wrong=[(1.576, "Multiply by 1 −"), (0.378, "Everyone reads the first result")],
    ),
    ByHand(
        name="rbp-residual",
        question="""
            Nobody has judged the second of these four results. With $p = 0.5$, what is RBP's
            **residual**?
        """,
        measure="RBP(p=0.5, residual=True)",
        data=from_grades("R?NR"),
        hints=(
            "Two things are unknown: the result at rank 2, and everything after rank 4.",
            "Rank $i$ weighs $(1-p)\\,p^{i-1}$, and the tail after $n$ results weighs $p^n$.",
        ),
        reasoning="""
            Rank 2 weighs $1/4$ and the tail $1/16$. The judged ranks weigh $1/2$, $1/8$ and $1/16$,
            and the residual is what they leave of 1.
        """,
        wrong=[("1/4", "is unknown too"), ("1/16", "only the tail")],
    ),
    ByHand(
        name="err-by-hand",
        question="These three results are graded on a scale from 0 to 3. What is their ERR?",
        measure="ERR(max_grade=3)",
        data=from_grades("203"),
        hints=(
            "Grades 2, 0 and 3 satisfy with probabilities $3/8$, $0$ and $7/8$.",
            "Only the users whom rank 1 did not satisfy get to rank 3. What share is that?",
            "For each rank, multiply $1/i$, the chance of satisfying and the chance of arriving.",
        ),
        reasoning="""
            Three users in eight stop at rank 1, and score 1. The other five in eight all pass
            rank 2. Seven in eight of those stop at rank 3, and score $1/3$.
        """,
        wrong=[("2/3", "as if the user always got that far")],
    ),
    Construct(
        name="rbp-construct",
        question="""
            Write two rankings of five results. An impatient user ($p = 0.5$) must prefer the
            **first**, and a patient one ($p = 0.9$) the **second**, each by at least 0.1 in RBP.

            Write `"R"` for a relevant result and `"N"` for any other, as in `("RNNRN", "NRNRN")`.
        """,
        form=tuple_of(2, a_ranking(length=5)),
        conditions=(
            require(
                "The first ranking's lead at p = 0.5",
                lambda both: both[0].score("RBP", p=0.5) - both[1].score("RBP", p=0.5),
                at_least=0.1,
            ),
            require(
                "The second ranking's lead at p = 0.9",
                lambda both: both[1].score("RBP", p=0.9) - both[0].score("RBP", p=0.9),
                at_least=0.1,
            ),
        ),
        answer=("RNNNN", "NNRRR"),
        hints=(
            "At $p = 0.5$, rank 1 weighs as much as all the other ranks together.",
            "At $p = 0.9$ the five weights are much alike, so the number of relevant results "
            "matters most.",
        ),
        reasoning="""
            The impatient user scores them 0.500 and 0.219, and the patient one 0.100 and 0.219.
            Patience trades one early result against several late ones.
        """,
        wrong=[(("RNNNN", "NRRRR"), "lead at p = 0.5 is 0.031")],
    ),
    WriteMeasure(
        name="rbp-implement",
        question="""
            Write `rbp(judgments, ranking)` for a patience of 0.8. `judgments` is a dict from
            document to grade, where 1 or more is relevant, and `ranking` is a list of documents,
            best first. A result with no judgment is not relevant, and an empty list scores 0.
        """,
        measure="RBP(p=0.8)",
        answer=rbp,
        hints=(
            "Go down the list with `enumerate(ranking, start=1)`.",
            "`judgments.get(document, 0)` gives 0 for a result with no judgment.",
            "Add `p ** (rank - 1)` at each relevant result, and multiply the total by `1 - p`.",
        ),
        reasoning="""
            `seen` is the number of relevant results that a user sees on average. They read
            `1 / (1 - p)` results on average, so the last line makes it a rate.
        """,
        wrong=[(_unscaled, "Multiply by 1 −"), (_one_toss_too_many, "the power is rank − 1")],
    ),
    Choice(
        name="err-predict",
        question="""
            On a scale from 0 to 3, two lists have the grades `3 0 0` and `1 0 0`. In each, you
            replace the second result with one of grade 3. Which list gains more?
        """,
        options={
            "a": Option(
                "They gain the same in RBP, and the same in ERR.",
                "In ERR, how many users get as far as rank 2 in each list?",
            ),
            "b": Option(
                "They gain the same in RBP. In ERR, `1 0 0` gains more.",
                "More of its users are still looking when they reach rank 2.",
            ),
            "c": Option(
                "They gain the same in RBP. In ERR, `3 0 0` gains more.",
                "A good first result does not encourage ERR's user. What does it make them do?",
            ),
            "d": Option(
                "`1 0 0` gains more in both.",
                "Does RBP's user look at a result before deciding whether to go on?",
            ),
        },
        answer="b",
        hints=(
            "A result can help only the users who reach it.",
            "For each measure, ask whether the chance of reaching rank 2 depends on rank 1.",
        ),
        reasoning="""
            In RBP, rank 2 weighs $(1-p)\\,p$ whatever is above it. In ERR, $1/8$ of users get
            past a grade of 3 and $7/8$ get past a grade of 1, so the second list gains seven times
            as much.
        """,
    ),
)
