"""The lesson on clicks."""

import math
from bisect import bisect
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from random import Random
from statistics import fmean

from irlearn import toy
from irlearn.authoring import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    Axis,
    Chart,
    Choice,
    Construct,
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
    a_number,
    bar_chart,
    decimal,
    grade_mark,
    require,
    require_that,
    slider,
    tuple_of,
)

QUERY = "roman-pasta"
OLD = toy.search(QUERY)
GRADES = [toy.judgments(QUERY)[document] for document in OLD]
ATTRACTIVENESS = [0.1 + 0.2 * grade for grade in GRADES]
RANKS = tuple(range(1, len(OLD) + 1))
BEST = GRADES.index(max(GRADES)) + 1  # the rank of the result that the new ranker puts first
NEW_RANKS = [1 if rank == BEST else rank + (rank < BEST) for rank in RANKS]
BIASES = [step / 4 for step in range(13)]
SIZES = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)
LOGS = range(1, 21)
LOWEST, HIGHEST = -0.2, 1.2  # the leads that the chart has room for


@cache
def luck(rank: int) -> list[float]:
    """One toss for each log. Keeping it while a slider moves shows the slider's effect alone."""
    toss = Random(rank).random
    return [toss() for _ in LOGS]


def binomial(searches: int, chance: float, tosses: list[float]) -> list[int]:
    """For each toss, a count of clicks. It is as if every search were simulated, but quicker."""
    mean = searches * chance
    reach = 6 * math.sqrt(mean) + 6  # no count beyond this has a chance worth keeping
    counts = range(max(round(mean - reach), 0), min(round(mean + reach), searches) + 1)
    odds, weights = chance / (1 - chance), [1.0]
    for count in counts[1:]:
        weights.append(weights[-1] * odds * (searches - count + 1) / count)
    below = list(accumulate(weights))
    return [counts[bisect(below, toss * below[-1])] for toss in tosses]


@lru_cache(maxsize=256)
def logs(searches: int, bias: float) -> list[tuple[int, ...]]:
    """Each log's clicks at each rank."""
    by_rank = [binomial(searches, ATTRACTIVENESS[i - 1] / i**bias, luck(i)) for i in RANKS]
    return list(zip(*by_rank, strict=True))


def lead(gains: list[float]) -> float:
    """The new ranker's DCG less the old one's, with these gains for the old one's results."""
    return sum(
        gain / math.log2(new + 1) - gain / math.log2(old + 1)
        for gain, old, new in zip(gains, RANKS, NEW_RANKS, strict=True)
    )


class ClickLogs(Scene):
    title = "Simulated clicks"
    subtitle = f"on the old ranker's results for “{toy.queries[QUERY].text}”"
    controls = (
        slider("bias", "Real η", BIASES, 0),
        slider("correction", "Assumed η", BIASES, 0),
        slider("searches", "Searches S", SIZES, 10_000),
        slider("log", "Log", LOGS, 1),
    )

    def view(self, settings: Settings) -> View:
        searches, correction, log = settings["searches"], settings["correction"], settings["log"]
        clicks = logs(searches, settings["bias"])
        estimates = [[each[i - 1] * i**correction / searches for i in RANKS] for each in clicks]
        leads, truth = [lead(each) for each in estimates], lead(ATTRACTIVENESS)
        return View(
            {
                "Lead": leads[log - 1],
                "True lead": truth,
                "Logs above 0": sum(each > 0 for each in leads),
                "Typical error": math.sqrt(fmean((each - truth) ** 2 for each in leads)),
                f"estimate({BEST})": estimates[log - 1][BEST - 1],
            },
            table=_table(clicks[log - 1], estimates[log - 1]),
            charts=[_leads_chart(leads, log, truth)],
            caption=f"estimate({BEST}) = {clicks[log - 1][BEST - 1]:,} clicks / "
            f"{searches:,} searches × a weight of {BEST**correction:,.1f}",
            facts={"leads": leads, "clicks": clicks[log - 1]},
        )


def _table(clicks: tuple[int, ...], estimates: list[float]) -> str:
    rows = [
        [
            f"{old} → {new}",
            toy.documents[document].title,
            grade_mark(grade, grade > 0),
            f"{count:,}",
            f"{estimate:.2f}",
        ]
        for old, new, document, grade, count, estimate in zip(
            RANKS, NEW_RANKS, OLD, GRADES, clicks, estimates, strict=True
        )
    ]
    tints = [GREEN if grade else None for grade in GRADES]
    head = ["old → new", "title", "grade", "clicks", "estimate"]
    return Table(head, rows, left=(1, 2), tints=tints).as_html()


def _leads_chart(leads: list[float], chosen: int, truth: float) -> Chart:
    inside = {log: each for log, each in enumerate(leads, 1) if LOWEST <= each <= HIGHEST}
    drawn = [min(max(each, LOWEST), HIGHEST) for each in leads]
    outside = tuple(log for log in LOGS if log not in inside)
    return Chart(
        Axis("Log", 1, len(LOGS), whole=True),
        Axis("New ranker's lead", LOWEST, HIGHEST),
        (
            Rule(y=0, colour=GREY, style=":"),
            Rule(y=truth, colour=PURPLE, label="truth"),
            Points(tuple(inside), tuple(inside.values()), BLUE, "estimate", size=5),
            Points(
                outside,
                tuple(drawn[log - 1] for log in outside),
                ORANGE,
                "off the chart",
                marker="x",
            ),
            Points((chosen,), (drawn[chosen - 1],), BLUE, filled=False, size=11),
        ),
        f"Twenty logs put the new ranker's lead between {decimal(min(leads))} and "
        f"{decimal(max(leads))}. It is truly {decimal(truth)}.",
    )


EXPERIMENTS = {"click-logs": ClickLogs}


# The opener


def _with_position_bias(eta: float) -> View:
    attractiveness = {1: 0.3, 2: 0.2, 3: 0.2, 4: 0.8, 5: 0.2}
    rates = {rank: chance / rank**eta for rank, chance in attractiveness.items()}
    most = "The best result" if rates[4] > rates[1] else "A worse result, at rank 1,"
    return View(
        {"Clicks on the best result": rates[4]},
        charts=[bar_chart(rates, "Rank", "Share of users who click", strong=[4])],
        caption=f"{most} gets the most clicks.",
    )


OPENER = Opener(
    "The best result is at rank 4, but users look less at lower ranks",
    slider("eta", "Position bias", [step / 5 for step in range(11)], 0),
    _with_position_bias,
)


# The exercises


def best_rank(clicks: list[int], bias: float) -> int:
    weighted = [count * rank**bias for rank, count in enumerate(clicks, 1)]
    return weighted.index(max(weighted)) + 1


def _most_clicked(clicks: list[int], bias: float) -> int:
    return best_rank(clicks, 0)


def _times_look(clicks: list[int], bias: float) -> int:
    return best_rank(clicks, -bias)


def _whatever_the_bias(clicks: list[int], bias: float) -> int:
    return best_rank(clicks, 1)


def _place_in_the_list(clicks: list[int], bias: float) -> int:
    return best_rank(clicks, bias) - 1


EXERCISES = (
    Numeric(
        name="clicks-by-hand",
        question=r"""
            A result stood at rank 3 in 900 searches, and was clicked 40 times. The position bias is
            $\eta = 2$. What is the IPS estimate of its attractiveness?
        """,
        answer=Fraction(2, 5),
        replies={
            Fraction(2, 45): "That is its CTR. Most of those users never examined it.",
            Fraction(2, 15): "That corrects for η = 1. Here examination(3) is 1/9.",
            Fraction(2, 405): "You multiplied by the probability of examination. Divide by it.",
            360: "That is how many would have clicked if all had examined it. Divide by the "
            "searches.",
        },
        hints=(
            "What share of users examine rank 3?",
            "About 100 of the 900 users examined it. What share of those clicked?",
        ),
        reasoning="examination(3) is 1/9, so about 100 users examined it, and 40 of them clicked.",
    ),
    Numeric(
        name="clicks-team-draft",
        question="""
            Ranker A gives x, y, z, w and ranker B gives x, z, y, w. They are interleaved by team
            draft. A user clicks z, and nothing else. What is the chance that B wins this search?
        """,
        answer=Fraction(3, 4),
        replies={
            1: "B ranks z higher, but if B picks first it takes x, and z is left for later.",
            Fraction(1, 2): "That counts the drafts in which A picks first. B can get z later too.",
            Fraction(1, 4): "That is A's chance.",
        },
        hints=(
            "If A wins the first coin, it takes x. What does B take then?",
            "If B wins the first coin, it takes x and A takes y. Who gets z?",
        ),
        reasoning="""
            Half the time A takes x, and B takes z. Otherwise B takes x and A takes y, and the
            second coin gives z to either. So B's chance is 1/2 + 1/4.
        """,
    ),
    Construct(
        name="clicks-construct",
        question=r"""
            The position bias is $\eta = 1$. Give the attractiveness, from 0 to 1, for ranks 1, 2
            and 3. Each must be at least **0.1 more** than the one above it, and yet get **fewer
            clicks** in the long run. Answer as in `(0.1, 0.5, 0.9)`.
        """,
        form=tuple_of(3, a_number),
        conditions=(
            require_that(
                lambda appeals: all(0 <= appeal <= 1 for appeal in appeals),
                "Attractiveness is a probability, from 0 to 1.",
            ),
            require("Rank 2's extra attractiveness", lambda each: each[1] - each[0], at_least=0.1),
            require("Rank 3's extra attractiveness", lambda each: each[2] - each[1], at_least=0.1),
            require("Rank 1's lead in clicks", lambda each: each[0] - each[1] / 2, above=0),
            require("Rank 2's lead in clicks", lambda each: each[1] / 2 - each[2] / 3, above=0),
        ),
        answer=(0.5, 0.6, 0.7),
        hints=(
            "The CTRs are your three numbers, divided by 1, 2 and 3.",
            "Start high, so that a step of 0.1 is a small share of the number.",
        ),
        reasoning="""
            The CTRs are 0.5, 0.3 and 0.23. This list is in the wrong order, and sorting it by
            clicks would never correct it.
        """,
        wrong=[((0.1, 0.5, 0.9), "Rank 1's lead in clicks")],
    ),
    WriteFunction(
        name="clicks-implement",
        question="""
            Write `best_rank(clicks, bias)`. `clicks` lists the clicks at ranks 1, 2, 3 and so on,
            over the same searches. `bias` is η. Return the rank whose result has the highest
            estimated attractiveness. There will be no ties.
        """,
        answer=best_rank,
        cases=[
            ([50, 30, 10], 1),
            ([50, 30, 10], 0),
            ([50, 20, 10], 2),
            ([90, 10, 5, 8], 1),
            ([90, 10, 5, 8], 2),
            ([7], 1),
        ],
        replies={
            _most_clicked: "That is the most clicked result. Allow for the probability of "
            "examination.",
            _times_look: "You multiplied by the probability of examination. Divide by it.",
            _whatever_the_bias: "Your weights are right only for η = 1. Use `bias`, which is η.",
            _place_in_the_list: "Ranks count from 1, and a list's places from 0.",
        },
        hints=(
            "Dividing by `1 / rank**bias` is multiplying by `rank**bias`.",
            "The number of searches is the same at every rank, so you do not need it.",
        ),
        reasoning="Each click is weighted by its rank to the power of η.",
    ),
    Choice(
        name="clicks-interpret",
        question="""
            A new ranker puts first some documents that the old one never showed. You have a
            million searches in the old ranker's log. How can you learn which ranker users prefer?
        """,
        options={
            "a": Option(
                "Weight the log's clicks by their inverse propensities.",
                "A document that was never shown has no clicks to weight, and a propensity of 0.",
            ),
            "b": Option(
                "Wait until the old ranker's log holds ten million searches.",
                "More of the same log will not show those documents either.",
            ),
            "c": Option(
                "Count the documents with no clicks as not relevant.",
                "That punishes the new ranker for finding something new.",
            ),
            "d": Option(
                "Interleave the two rankers for a share of the searches.",
                "Users then see both rankers' results, each as likely as the other to be first.",
            ),
        },
        answer="d",
        hints=(
            "What is the probability of examination at a document that is not on the page?",
            "Which of these ever puts the new documents in front of a user?",
        ),
        reasoning="""
            A log has data only on what was shown. As with pool bias, somebody must see the new
            documents.
        """,
    ),
)
