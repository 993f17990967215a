"""The lesson on judges."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import log2
from random import Random
from statistics import NormalDist, fmean

import irlearn as ir
from irlearn import toy
from irlearn.authoring import (
    BLUE,
    GREY,
    ORANGE,
    Axis,
    Chart,
    Choice,
    Construct,
    Line,
    Numeric,
    Opener,
    Option,
    Points,
    Scene,
    Settings,
    Table,
    View,
    WriteFunction,
    a_number,
    decimal,
    require_that,
    slider,
    tuple_of,
)

RUNS = 37


@cache
def real_means() -> list[tuple[float, float]]:
    """Each run's mean by NIST and by GPT-4o, with NIST's best first."""
    nist, model = ir.trec_dl_2019("nDCG@10"), ir.trec_dl_2019("nDCG@10", judge="GPT-4o")
    both = [(fmean(nist[run].values()), fmean(model[run].values())) for run in nist]
    return sorted(both, reverse=True)


class RealJudge(Scene):
    title = "GPT-4o against NIST"
    subtitle = "The 37 official runs of TREC Deep Learning 2019, by mean nDCG@10"
    controls = (slider("top", "NIST's best", (5, 10, 15, 20, 25, 30, RUNS), RUNS),)

    def view(self, settings: Settings) -> View:
        top = settings["top"]
        nist, model = zip(*real_means()[:top], strict=True)
        swapped = [nist[a] - nist[b] for a, b in combinations(range(top), 2) if model[a] < model[b]]
        widest = max(swapped, default=0)
        tau = ir.kendall_tau(dict(enumerate(nist)), dict(enumerate(model)))
        return View(
            {"Tau": tau, "Pairs": top * (top - 1) // 2, "Swapped": len(swapped)},
            charts=[_places_chart(top, tau)],
            caption=f"Swapped runs differ in NIST's score by at most {widest:.3f}.",
        )


def _places_chart(top: int, tau: float) -> Chart:
    by_nist = tuple(range(1, RUNS + 1))
    by_model = tuple(1 + sum(other > own for _, other in real_means()) for _, own in real_means())
    return Chart(
        Axis("Place by NIST", 1, RUNS, whole=True),
        Axis("Place by GPT-4o", 1, RUNS, whole=True),
        (
            Line((1, RUNS), (1, RUNS), GREY, "same place", ":"),
            Points(by_nist[top:], by_model[top:], GREY, filled=False, size=5),
            Points(by_nist[:top], by_model[:top], BLUE, "counted in tau", size=5),
        ),
        f"The runs lie close to the diagonal. Among NIST's best {top}, tau is {decimal(tau)}.",
    )


GRADES = range(4)
# The weights of text, popularity and freshness, in tenths.
MIXES = [
    *[(10, 0, 0), (6, 2, 2), (2, 4, 4), (0, 5, 5)],
    *[(6, 4, 0), (4, 6, 0), (2, 8, 0), (0, 10, 0)],
    *[(6, 0, 4), (4, 0, 6), (2, 0, 8), (0, 0, 10)],
]

Mix = tuple[int, int, int]
Qrels = dict[str, dict[str, int]]


@cache
def systems() -> dict[Mix, dict[str, list[str]]]:
    return {
        (text, popular, fresh): toy.run(text=text, popularity=popular, freshness=fresh)
        for text, popular, fresh in MIXES
    }


@cache
def reference() -> Qrels:
    """The toy grades of every document that some system returns."""
    return {
        query: {id_: grades[id_] for run in systems().values() for id_ in run[query]}
        for query, grades in toy.qrels().items()
    }


@cache
def _errors(judge: int) -> dict[str, dict[str, float]]:
    toss, bell = Random(judge).random, NormalDist()
    return {query: {id_: bell.inv_cdf(toss()) for id_ in ids} for query, ids in reference().items()}


@cache
def _freshness() -> dict[str, float]:
    return {id_: round(0.5 ** (page.age_days / 365), 6) for id_, page in toy.documents.items()}


def judged(noise: float, leniency: float, taste: float, judge: int) -> Qrels:
    def grade(query: str, id_: str) -> int:
        freshness = _freshness()[id_]
        error = noise * _errors(judge)[query][id_] + leniency + taste * (freshness - 0.5)
        return min(max(round(reference()[query][id_] + error), GRADES[0]), GRADES[-1])

    return {query: {id_: grade(query, id_) for id_ in ids} for query, ids in reference().items()}


def means_by(qrels: Qrels) -> list[float]:
    """Each system's mean nDCG@10. It is written out, to be quick enough for a slider."""

    def dcg(grades: list[int]) -> float:
        return sum(grade / log2(rank + 1) for rank, grade in enumerate(grades[:10], 1))

    ideal = {query: dcg(sorted(qrels[query].values(), reverse=True)) or 1 for query in qrels}
    return [
        fmean(dcg([qrels[query][id_] for id_ in run[query]]) / ideal[query] for query in qrels)
        for run in systems().values()
    ]


@cache
def _true_means() -> list[float]:
    return means_by(reference())


class SimulatedJudge(Scene):
    title = "A simulated judge"
    subtitle = "Twelve toy systems, by mean nDCG@10 over 30 queries"
    controls = (
        slider("noise", "Noise", [step / 4 for step in range(9)], 0.25),
        slider("leniency", "Leniency", [step / 4 for step in range(-4, 5)], 0),
        slider("taste", "Bias to new pages", [step / 4 for step in range(13)], 0),
        slider("judge", "Judge", range(1, 11), 1),
    )

    def view(self, settings: Settings) -> View:
        qrels, true = judged(**settings), _true_means()
        means = means_by(qrels)
        tally = Counter[tuple[float, ...]](
            (grade, qrels[query][id_])
            for query, grades in reference().items()
            for id_, grade in grades.items()
        )
        winner = means.index(max(means))
        counts = [[tally[row, column] for column in GRADES] for row in GRADES]
        rows = [[f"reference {row}", *map(str, counts[row])] for row in GRADES]
        return View(
            {
                "Kappa": ir.ConfusionMatrix(counts, GRADES).kappa(),
                "Tau": ir.kendall_tau(dict(enumerate(true)), dict(enumerate(means))),
                "True place of its winner": 1 + sum(mean > true[winner] for mean in true),
            },
            table=Table(["judge says", *map(str, GRADES)], rows).as_html(),
            charts=[_chart(true, means)],
            facts={"means": means},
        )


def _chart(true: list[float], means: list[float]) -> Chart:
    def points(fresh: bool, colour: str, label: str, marker: str) -> Points:
        chosen = [at for at, mix in enumerate(MIXES) if (mix[2] > 5) == fresh]
        x, y = (tuple(side[at] for at in chosen) for side in (true, means))
        return Points(x, y, colour, label, marker=marker)

    return Chart(
        Axis("By the reference", 0.4, 0.8),
        Axis("By the judge", 0.2, 1),
        (
            Line((0.4, 0.8), (0.4, 0.8), GREY, "same score", ":"),
            points(True, ORANGE, "mostly freshness", "D"),
            points(False, BLUE, "other systems", "o"),
        ),
        f"The systems score from {decimal(min(true))} to {decimal(max(true))} by the reference, "
        f"and from {decimal(min(means))} to {decimal(max(means))} by the judge.",
    )


EXPERIMENTS = {"real-judge": RealJudge, "simulated-judge": SimulatedJudge}


# The opener


def _with_noise(noise: float) -> View:
    view = SimulatedJudge().view({"noise": noise, "leniency": 0, "taste": 0, "judge": 1})
    scores = {
        "Agreement on systems (tau)": view.scores["Tau"],
        "on grades (kappa)": view.scores["Kappa"],
    }
    return View(scores, charts=view.charts, caption="Each dot is one system's mean nDCG@10.")


OPENER = Opener(
    "A simulated judge makes random errors. Does it still find the better systems?",
    slider("noise", "Size of the errors", [step / 4 for step in range(7)], 0),
    _with_noise,
)


# The exercises

Grades = list[int]
REFERENCE = (3, 2, 2, 1, 0, 0)


def linear_kappa(first: Grades, second: Grades) -> float:
    observed = fmean(abs(a - b) for a, b in zip(first, second, strict=True))
    expected = fmean(abs(a - b) for a in first for b in second)
    return 1 - observed / expected


def _kappa(first: Grades, second: Grades, power: int, pooled: bool = False) -> float:
    def cost(a: int, b: int) -> float:
        return float(a != b and abs(a - b) ** power)

    ours, theirs = (first + second,) * 2 if pooled else (first, second)
    return 1 - fmean(map(cost, first, second)) / fmean(cost(a, b) for a in ours for b in theirs)


def _totals(grades: Sequence[float]) -> tuple[float, float]:
    """Of system A, which returns the first and fourth documents, and of B."""
    return grades[0] + grades[3], grades[2] + grades[4]


def _same(grades: Sequence[float]) -> int:
    return sum(ours == theirs for ours, theirs in zip(REFERENCE, grades, strict=True))


EXERCISES = (
    Numeric(
        name="judges-by-hand",
        question="""
            A person grades four documents 0, 0, 1, 3. A model grades the same four 0, 1, 1, 1.
            What is their kappa, with linear weights?
        """,
        answer=Fraction(1, 4),
        replies={
            Fraction(3, 11): "That is plain kappa, where a gap of 2 costs the same as one of 1.",
            Fraction(2, 7): "You squared the gaps, which gives the quadratic weights.",
            Fraction(3, 4): "That is observed over expected. Take it from 1.",
            Fraction(1, 2): "That is the share of equal grades. Allow for gaps, and for chance.",
        },
        hints=(
            "The observed cost is the mean of the four gaps.",
            "The expected cost is the mean gap over all 16 ways to pair one of the person's "
            "grades with one of the model's.",
        ),
        reasoning="""
            The gaps are 0, 1, 0 and 2, so the observed cost is 3/4. Against all four of the
            model's grades, each 0 of the person's costs 3, the 1 costs 1, and the 3 costs 9. The
            expected cost is 16/16, and kappa is $1 - 3/4$.
        """,
    ),
    Construct(
        name="judges-construct",
        question="""
            A person grades six documents `[3, 2, 2, 1, 0, 0]`. System A returns the first and the
            fourth, and system B the third and the fifth. A system scores the sum of its grades, so
            A wins by 4 to 2.

            Invent two judges, who grade from 0 to 3. The **first** matches the person on at least
            five documents, yet makes B win. The **second** matches on none, yet A still wins.
            Answer with two lists of six grades, as in `([3, 2, 2, 1, 0, 0], [0, 1, 2, 3, 0, 1])`.
        """,
        form=tuple_of(2, tuple_of(6, a_number)),
        conditions=(
            require_that(
                lambda both: all(grade in range(4) for grades in both for grade in grades),
                "Every grade must be 0, 1, 2 or 3.",
            ),
            require_that(
                lambda both: _same(both[0]) >= 5, "The first judge may change only one grade."
            ),
            require_that(
                lambda both: _totals(both[0])[1] > _totals(both[0])[0],
                "B must score more than A for the first judge.",
            ),
            require_that(
                lambda both: _same(both[1]) == 0, "The second judge must change every grade."
            ),
            require_that(
                lambda both: _totals(both[1])[0] > _totals(both[1])[1],
                "A must score more than B for the second judge.",
            ),
        ),
        answer=([3, 2, 2, 1, 3, 0], [2, 1, 1, 2, 1, 1]),
        hints=(
            "The first judge may make one error. Choose a document that only one system returns.",
            "Let the second judge's errors help both systems alike, or neither.",
        ),
        reasoning="""
            One error in B's favour makes it 5 to 4 for B. Six errors that favour neither leave it
            at 4 to 2 for A. Agreement counts the errors, but the winner depends on which documents
            they are in.
        """,
        wrong=[(([3, 2, 3, 1, 0, 0], [2, 1, 1, 2, 1, 1]), "B must score more than A")],
    ),
    WriteFunction(
        name="judges-implement",
        question="""
            Write `linear_kappa(first, second)`, for two lists of grades of the same documents. A
            disagreement costs the gap between the grades. The grades are never all the same.
        """,
        answer=linear_kappa,
        cases=[
            ([0, 1], [0, 1]),
            ([0, 1, 2, 3], [1, 1, 3, 3]),
            ([0, 0, 0, 3], [3, 1, 0, 2]),
            ([0, 3], [3, 0]),
            ([2, 0, 1, 3, 0, 0], [3, 1, 1, 3, 2, 0]),
        ],
        replies={
            (lambda first, second: _kappa(first, second, 0)): "That is plain kappa. Let a "
            "disagreement cost `abs(a - b)`.",
            (lambda first, second: _kappa(first, second, 2)): "You squared the gaps. Linear "
            "weights leave them as they are.",
            (lambda first, second: _kappa(first, second, 1, pooled=True)): "You pooled both "
            "judges' grades. Kappa pairs each of the first's with each of the second's.",
        },
        hints=(
            "The observed cost is a mean over `zip(first, second)`.",
            "The expected cost is a mean over every `a` in `first` and every `b` in `second`.",
        ),
        reasoning="""
            The two means differ only in how the grades are paired: by document, or in every way.
        """,
    ),
    Choice(
        name="judges-decide",
        question="""
            Last year a model's grades ordered your 30 systems much as people's did, with a tau of
            0.9. You have since trained a reranker on that model's grades. By those grades, it beats
            your best system by 0.02. What is the best next step?
        """,
        options={
            "a": Option(
                "Release it, since a tau of 0.9 shows that the model can be trusted.",
                "None of those 30 systems had learned from the judge.",
            ),
            "b": Option(
                "Have the model grade ten times as many queries, and test the difference.",
                "More queries reduce noise. What happens to a bias?",
            ),
            "c": Option(
                "Have people grade both systems' results on a random sample of fresh queries.",
                "The reranker has not learned their errors.",
            ),
            "d": Option(
                "Ask the model three times, and check that alpha is high among its answers.",
                "A judge can agree with itself perfectly, and be wrong each time.",
            ),
        },
        answer="c",
        hints=(
            "What has the reranker learned, besides relevance?",
            "Which step brings in a judge who does not share its errors?",
        ),
        reasoning="""
            The reranker was trained on this judge's grades, so the judge's errors favour it. Last
            year's audit had no such system. Use enough queries to detect a gain of 0.02.
        """,
    ),
)
