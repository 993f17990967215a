"""The lesson on incomplete judgments."""

import warnings
from fractions import Fraction
from functools import cache

import irlearn as ir
from irlearn import from_grades, toy
from irlearn.authoring import (
    BLUE,
    GREY,
    ORANGE,
    Axis,
    ByHand,
    Chart,
    Choice,
    Construct,
    Line,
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
    a_ranking,
    bar_chart,
    decimal,
    list_view,
    menu,
    require,
    slider,
    tuple_of,
)

LENGTH = 20
DEPTHS = (1, 2, 3, 4, 5, 6, 8, 10, 15, LENGTH)
MEASURES = {"AP": "AP", "AP, judged only": "AP(judged_only=True)", "Bpref": "Bpref"}
COVERAGE, NEW = "Judged@10", "new"
OLD, ALL = "old systems", "all four"


@cache
def systems() -> dict[str, dict[str, list[str]]]:
    """Three mixes of the engine's signals, and one that also searches for the words of the need."""
    return {
        "text": toy.run(text=1, popularity=0, freshness=0, depth=LENGTH),
        "popular": toy.run(popularity=0.4, freshness=0, depth=LENGTH),
        "fresh": toy.run(popularity=0, freshness=0.4, depth=LENGTH),
        NEW: {
            id_: toy.search(f"{query.text} {query.need}", popularity=0, freshness=0, depth=LENGTH)
            for id_, query in toy.queries.items()
        },
    }


@cache
def qrels_of(pooled: str, depth: int | None) -> dict[str, dict[str, int]]:
    """The judgments in a pool. With no depth, every document is judged."""
    if depth is None:
        return toy.qrels()
    runs = [run for system, run in systems().items() if pooled == ALL or system != NEW]
    return {
        query: {id_: grades[id_] for run in runs for id_ in run[query][:depth]}
        for query, grades in qrels_of(ALL, None).items()
    }


@cache
def _read(pooled: str, depth: int | None) -> ir.Qrels:
    return ir.read_qrels(qrels_of(pooled, depth))


@cache
def _runs() -> dict[str, ir.Run]:
    return ir.read_runs(systems())


@cache
def means_of(name: str, pooled: str, depth: int | None) -> dict[str, float]:
    with warnings.catch_warnings(action="ignore"):  # a shallow pool may hold nothing relevant
        results = {
            system: ir.evaluate(_read(pooled, depth), run, name) for system, run in _runs().items()
        }
    return {system: result.mean[name] for system, result in results.items()}


class PoolDepth(Scene):
    title = "Four systems, one pool"
    subtitle = "Means over the 30 toy queries"
    controls = (
        slider("depth", "Pool depth", DEPTHS, 3),
        menu("pooled", "Pooled", [OLD, ALL], OLD),
        menu("measure", "Measure", list(MEASURES), "AP"),
    )

    def view(self, settings: Settings) -> View:
        name, pooled, depth = MEASURES[settings["measure"]], settings["pooled"], settings["depth"]
        means, complete = means_of(name, pooled, depth), means_of(name, ALL, None)
        coverage = means_of(COVERAGE, pooled, depth)
        rows = [
            [
                system,
                decimal(coverage[system]),
                *(f"{decimal(of[system])} ({_place(of, system)})" for of in (means, complete)),
            ]
            for system in means
        ]
        return View(
            {
                "Lead": _lead(means),
                "Judgments": sum(map(len, qrels_of(pooled, depth).values())),
                "Tau": ir.kendall_tau(means, complete),
            },
            table=Table(
                ["system", COVERAGE, "on the pool", "fully judged"],
                rows,
                tints=[BLUE if system == NEW else None for system in means],
            ).as_html(),
            charts=[_chart(name, pooled, depth)],
            caption="The lead is the new system's score minus the best old system's.",
            facts={"means": means, "coverage": coverage},
        )


def _chart(name: str, pooled: str, depth: int) -> Chart:
    leads = {each: _lead(means_of(name, pooled, each)) for each in DEPTHS}
    now, complete = leads[depth], _lead(means_of(name, ALL, None))
    return Chart(
        Axis("Pool depth", 0, LENGTH, whole=True),
        Axis("The new system's lead", -0.2, 0.1),
        (
            Rule(y=0, colour=GREY, style="-"),
            Line(DEPTHS, tuple(leads.values()), BLUE, "on the pool"),
            Rule(y=complete, colour=ORANGE, label="fully judged"),
            Points((depth,), (now,), BLUE, size=8),
        ),
        f"The new system's lead is {decimal(now)} on this pool, and {decimal(complete)} "
        "when every document is judged.",
    )


def _lead(means: dict[str, float]) -> float:
    return means[NEW] - max(mean for system, mean in means.items() if system != NEW)


def _place(means: dict[str, float], system: str) -> str:
    return ("1st", "2nd", "3rd", "4th")[sum(mean > means[system] for mean in means.values())]


EXPERIMENTS = {"pool-depth": PoolDepth}


# The opener


def _on_a_pool(depth: int) -> View:
    query = "crispy-chips"
    ranking, judgments = systems()[NEW][query][:10], qrels_of(OLD, depth)[query]
    pooled, true = (ir.precision(each, ranking, k=10) for each in (judgments, toy.judgments(query)))
    return list_view(
        {"P@10": "P@10"},
        {id_: min(grade, 1) for id_, grade in judgments.items()},
        ranking,
        chart=bar_chart(
            {"As judged": pooled, "If all were judged": true}, up="P@10", strong=["As judged"]
        ),
        caption="? means that nobody judged this result. It counts as not relevant.",
    )


OPENER = Opener(
    "A new system's list. Only the top results of three older systems were judged",
    slider("depth", "Judged per system", range(1, 11), 2),
    _on_a_pool,
)


# The exercises


def pool(rankings: list[list[str]], depth: int) -> list[str]:
    pooled = set()
    for ranking in rankings:
        pooled.update(ranking[:depth])
    return sorted(pooled)


def _with_repeats(rankings: list[list[str]], depth: int) -> list[str]:
    return sorted(document for ranking in rankings for document in ranking[:depth])


def _one_too_deep(rankings: list[list[str]], depth: int) -> list[str]:
    return pool(rankings, depth + 1)


def _common_to_all(rankings: list[list[str]], depth: int) -> list[str]:
    return [id_ for id_ in pool(rankings, depth) if all(id_ in each[:depth] for each in rankings)]


EXERCISES = (
    ByHand(
        name="bpref-by-hand",
        question="Two of these eight results were never judged. What is the list's Bpref?",
        measure="Bpref",
        data=from_grades("?RN?RNRN", missed=1),
        hints=(
            "Cross out the unjudged results. Count $R$, with the missed document, and the "
            "documents that were judged not relevant, or *rejected*.",
            "For each relevant result, count the non-relevant ones above it, and divide by "
            "$\\min(\\mathrm{rejected}, R)$. That is its penalty.",
            "Add up 1 minus each penalty, and divide by $R$.",
        ),
        reasoning="""
            $R = 4$ and 3 documents are rejected, so each penalty is in thirds. The relevant results
            have 0, 1 and 2 known non-relevant results above them, and earn $1$, $2/3$ and $1/3$.
            The missed one earns nothing.
        """,
        wrong=[("2/3", "that you retrieved"), ("9/16", "divided each penalty by R")],
    ),
    Numeric(
        name="kappa-by-hand",
        question="""
            Two assessors judge 100 documents. Both call 10 of them relevant, only the first calls
            another 10 relevant, only the second another 20, and both reject the other 60. What is
            Cohen's kappa?
        """,
        answer=Fraction(4, 19),
        replies={
            Fraction(7, 10): "That is how often they agree. Now allow for chance.",
            Fraction(31, 50): "That is the agreement that chance would give. Now compute kappa.",
            Fraction(2, 25): "That is their lead over chance. Divide by the most that it could be.",
            Fraction(2, 5): "You took chance to be 1/2. Work it out from how often each says yes.",
            Fraction(1, 5): "You averaged the assessors' shares. For Cohen's, keep each one's own.",
        },
        hints=(
            "They agree when both say relevant, and when both say not.",
            "The first says relevant to $a = 0.2$ of the documents, and the second to $b = 0.3$.",
            "Chance agreement is $p_e = ab + (1-a)(1-b)$. Kappa is $(p_o - p_e)/(1 - p_e)$.",
        ),
        reasoning=r"""
            $p_o = 0.7$, and $p_e = 0.2 \times 0.3 + 0.8 \times 0.7 = 0.62$. So kappa is
            $0.08/0.38$. Agreeing on 70% sounds fair, but chance would have done nearly as well.
        """,
    ),
    Construct(
        name="bpref-construct",
        question="""
            A query has 2 relevant documents. Write two rankings of five results on which the
            measures disagree: **AP prefers the first**, and **Bpref prefers the second**.

            Write `"R"` for relevant, `"N"` for judged non-relevant and `"?"` for unjudged, as in
            `("RN?NR", "N?RRN")`. Put `"N"` twice in each, so that both have the same judgments.
        """,
        form=tuple_of(2, a_ranking(length=5, relevant=2, allow="RN?")),
        conditions=(
            require("The first's count of Ns", lambda both: both[0].grades.count(0), equals=2),
            require("The second's count of Ns", lambda both: both[1].grades.count(0), equals=2),
            require(
                "The first ranking's lead in AP",
                lambda both: both[0].score("AP") - both[1].score("AP"),
                above=0,
            ),
            require(
                "The second ranking's lead in Bpref",
                lambda both: both[1].score("Bpref") - both[0].score("Bpref"),
                above=0,
            ),
        ),
        answer=("RNRN?", "?RRNN"),
        hints=(
            'To AP, a `"?"` above a relevant result is as bad as an `"N"`. Bpref ignores it.',
            'Begin the second ranking with `"?"`. In the first, put an `"N"` between the Rs.',
        ),
        reasoning="""
            AP gives $5/6$ and $7/12$, since it counts the second's top result as not relevant.
            Bpref gives $3/4$ and $1$. Only a judgment of that result can say which list is better.
        """,
        wrong=[(("RRNN?", "?RRNN"), "lead in Bpref is 0, and must be above 0")],
    ),
    WriteFunction(
        name="pool-implement",
        question="""
            Write `pool(rankings, depth)` for one query. `rankings` holds a list of documents from
            each system, best first, and some may be shorter than `depth`. Return the documents to
            be judged as a **sorted list**, which hides from the assessor how they were ranked.
        """,
        answer=pool,
        cases=[
            ([["a", "b", "c"]], 2),
            ([["c", "a"], ["b", "d"]], 1),
            ([["a", "b", "c"], ["b", "d", "e"]], 2),
            ([["z"], [], ["y", "x", "z", "w"]], 3),
            ([], 5),
        ],
        replies={
            _with_repeats: "A document that two systems found needs judging only once.",
            _one_too_deep: "You took one result too many from each ranking.",
            _common_to_all: "One system is enough to put a document in the pool.",
        },
        hints=(
            "`ranking[:depth]` is one system's share, even if its list is short.",
            "Gather the shares in a set, and return `sorted` of it.",
        ),
        reasoning="""
            The pool is the union of the tops of the rankings. The more alike the systems are, the
            smaller it is, and the less it knows about any other kind of system.
        """,
    ),
    Choice(
        name="pool-decide",
        question="""
            On an old collection, a baseline has a mean P@10 of 0.50 and Judged@10 of 1.00. Your new
            system has a mean P@10 of 0.40 and Judged@10 of 0.70. Both return ten results for every
            query. If the rest were judged, what could your P@10 be?
        """,
        options={
            "a": Option(
                "Still 0.40, so the baseline is better.",
                "That assumes that no unjudged result is relevant. Nobody has looked at them.",
            ),
            "b": Option(
                "It would be 0.40/0.70, about 0.57, so yours is better.",
                "That assumes that the unjudged results are as good as the judged. Must they be?",
            ),
            "c": Option(
                "Anything from 0.40 to 0.70, so either system could be better.",
                "The range holds the baseline's 0.50, so it is worth judging the rest.",
            ),
            "d": Option(
                "Anything from 0.10 to 0.70, so either system could be better.",
                "How does P@10 count an unjudged result now? Could a judgment make that worse?",
            ),
        },
        answer="c",
        hints=(
            "Of ten typical results, how many are relevant, how many not, and how many unknown?",
            "Try the two extremes: none of the unknown ones is relevant, or all are.",
        ),
        reasoning="""
            Three results in ten are unjudged, and now count as not relevant. Judging them can only
            add to P@10, by 0.30 at most. The baseline's P@10 cannot move.
        """,
    ),
)
