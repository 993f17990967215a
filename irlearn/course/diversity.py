"""The lesson on diversity."""

from collections import Counter

import irlearn as ir
from irlearn import read_subtopics
from irlearn.authoring import (
    GREEN,
    ByHand,
    Choice,
    Construct,
    Opener,
    Option,
    Table,
    View,
    WriteFunction,
    an_order,
    require,
    slider,
)

# The opener


MEANINGS = ("car", "animal", "guitar", "team", "film")


def _with_replaced(replaced: int) -> View:
    about = ["car"] * (5 - replaced) + list(MEANINGS[1 : 1 + replaced])
    ranking = [f"{meaning} {rank}" for rank, meaning in enumerate(about, 1)]
    pages = {meaning: [f"{meaning} {rank}" for rank in range(1, 6)] for meaning in MEANINGS}
    judgments = read_subtopics({"jaguar": pages})["jaguar"]
    rows = [
        [str(rank), *("●" * (x == meaning) for x in MEANINGS)]
        for rank, meaning in enumerate(about, 1)
    ]
    tints = [None if meaning in about[:at] else GREEN for at, meaning in enumerate(about)]
    return View(
        {
            "Subtopic recall": ir.subtopic_recall(judgments, ranking),
            "Precision": ir.precision(judgments, ranking),
        },
        table=Table(["Rank", *MEANINGS], rows, tints=tints, ruled=True).as_html(),
        caption=f"The list covers {1 + replaced} of the 5 meanings.",
    )


OPENER = Opener(
    "Five relevant results for “jaguar”, a word with five meanings",
    slider("replaced", "Results replaced", range(5), 0),
    _with_replaced,
)


# The exercises


def _judgments(**documents: str) -> dict[str, float]:
    """From each subtopic's documents, as one letter each."""
    return dict(read_subtopics({"q": {name: [*ids] for name, ids in documents.items()}})["q"])


def gains(results: list[set[str]], alpha: float) -> list[float]:
    seen: Counter[str] = Counter()
    found: list[float] = []
    for subtopics in results:
        found.append(sum((1 - alpha) ** seen[subtopic] for subtopic in subtopics))
        seen.update(subtopics)
    return found


def _alpha_for_what_is_kept(results: list[set[str]], alpha: float) -> list[float]:
    return gains(results, 1 - alpha)


def _counted_too_soon(results: list[set[str]], alpha: float) -> list[float]:
    return [(1 - alpha) * gain for gain in gains(results, alpha)]


def _discounted_only_once(results: list[set[str]], alpha: float) -> list[float]:
    return [
        sum(1 - alpha * any(each in above for above in results[:at]) for each in subtopics)
        for at, subtopics in enumerate(results)
    ]


EXERCISES = (
    ByHand(
        name="diversity-recall",
        question="Someone searches for “mercury”. What is StRecall@3?",
        measure="StRecall@3",
        data=(
            _judgments(planet="abd", metal="b", singer="d", god="y", car="z") | {"c": 0},
            [*"abcd"],
        ),
        wrong=[(0.667, "missed document")],
        reasoning="""
            The top three cover the planet and the metal. The singer comes too late, and the god
            and the car are missed, so that is 2 subtopics of 5.
        """,
    ),
    ByHand(
        name="diversity-by-hand",
        question=r"""
            Someone searches for “jaguar”. What is α-nDCG@3, with α = 0.5? Give three decimal
            places; $\log_2 3 \approx 1.585$.
        """,
        measure="alpha_nDCG@3",
        data=(_judgments(car="abc", cat="c", guitar="z"), [*"abc"]),
        wrong=[(0.840, "Multiply that by"), (0.795, "retrieved or not")],
        reasoning=r"""
            The gains are 1, 1/2 and 1/4 + 1. The ideal takes the third result first, for 2, then
            the guitar, for 1, and then a car, for 1/2. So the score is
            $(1 + 0.5/\log_2 3 + 1.25/2) / (2 + 1/\log_2 3 + 0.5/2)$.
        """,
    ),
    Construct(
        name="diversity-construct",
        question="""
            A query has the subtopics x, y and z. Document `a` covers x, `b` covers x and y, `c`
            covers all three, `d` covers y, and `e` covers z. Rank three of them so that
            **StRecall@3 is 1**, and yet **α-nDCG@3 is below 0.6**. Answer as in `"abc"`.
        """,
        form=an_order("abcde", _judgments(x="abc", y="bcd", z="ce"), length=3),
        conditions=(
            require("StRecall@3", lambda ranked: ranked.score("StRecall@3"), at_least=1),
            require("α-nDCG@3", lambda ranked: ranked.score("alpha_nDCG@3"), below=0.6),
        ),
        answer="ade",
        hints=(
            "The ideal ranking covers everything at rank 1, and still gains from the repeats.",
            "Cover the subtopics as slowly as you can.",
        ),
        reasoning="""
            With one subtopic each, the gains are 1, 1 and 1, against the ideal's 3, 1 and 1/2.
            Subtopic recall asks only whether each user is served, and α-nDCG also asks how soon.
        """,
        wrong=[("cab", "α-nDCG@3"), ("abd", "StRecall@3")],
    ),
    WriteFunction(
        name="diversity-implement",
        question="""
            Write `gains(results, alpha)`. `results` has a set of subtopics for each rank, such as
            `[{"car"}, set(), {"car", "cat"}]`. Return the list of their gains, before any discount
            for rank.
        """,
        answer=gains,
        cases=[
            ([{"car"}, {"cat"}], 0.5),
            ([{"car"}, set(), {"car", "cat"}], 0.5),
            ([{"car"}, {"car"}, {"car"}], 0.5),
            ([{"car", "cat"}, {"cat"}, {"car", "cat"}], 0.25),
            ([{"car"}, {"car"}], 1),
        ],
        replies={
            _alpha_for_what_is_kept: "Alpha is the share that a repeat loses. It keeps 1 − alpha.",
            _counted_too_soon: "Count a result's subtopics as seen only after taking its gain.",
            _discounted_only_once: "Each further repeat loses again. Keep a count, and not a set.",
        },
        hints=(
            "Keep a `Counter` of how often each subtopic has been covered so far.",
            "A subtopic gains `(1 - alpha) ** count`. Add those up, and then update the counts.",
        ),
        reasoning="""
            The counts are all that a result needs to know of those above it.
        """,
    ),
    Choice(
        name="diversity-decide",
        question="""
            You add a step that pushes down results which resemble those above them. Mean
            α-nDCG@10 rises and mean nDCG@10 falls, both significantly. What follows?
        """,
        options={
            "a": Option(
                "One of the two was computed wrongly.",
                "They read different things in the judgments.",
            ),
            "b": Option(
                "The step is a gain, since α-nDCG measures all that nDCG does, and more.",
                "Can α-nDCG tell a grade of 1 from a 3?",
            ),
            "c": Option(
                "You should lower α until the two agree.",
                "α describes your users. Do not choose it for the result that it gives.",
            ),
            "d": Option(
                "It trades grades for variety. Whether that is good depends on your users.",
                "Each measure ignores what the other rewards.",
            ),
        },
        answer="d",
        hints=("What does nDCG ignore?", "What does α-nDCG ignore?"),
        reasoning="""
            The lists now cover more subtopics early, with worse pages. That may suit a vague query
            and harm a precise one, so look at the two kinds apart, and report both measures.
        """,
    ),
)
