"""The first lesson, on needs, judgments and rankings."""

from irlearn import toy
from irlearn.authoring import (
    GREEN,
    Choice,
    Construct,
    Numeric,
    Opener,
    Option,
    Table,
    View,
    WriteFunction,
    an_order,
    require_that,
    slider,
)

# The opener


def _top_five(popularity: float) -> View:
    judgments, ranking = (
        toy.judgments("crispy-chips"),
        toy.search("crispy-chips", popularity=popularity),
    )
    rows = [
        [str(rank), toy.documents[id_].title, "● relevant" if judgments[id_] else "○ not relevant"]
        for rank, id_ in enumerate(ranking[:5], 1)
    ]
    tints = [GREEN if judgments[id_] else None for id_ in ranking[:5]]
    table = Table(["Rank", "Result", "Judgment"], rows, left=(0, 1, 2), tints=tints)
    return View({"Relevant in the top five": tints.count(GREEN)}, table=table.as_html())


OPENER = Opener(
    "A search for “crispy chips”: how to fry potatoes at home",
    slider("popularity", "Favour popular pages", [step / 10 for step in range(11)], 0),
    _top_five,
)


# The exercises

SOUPS = {"leek": 1, "miso": 0, "pea": 3, "stew": 0, "tomato": 2}


def grades_in_order(judgments: dict[str, int], ranking: list[str]) -> list[int]:
    return [judgments.get(document, 0) for document in ranking]


def _skipping_unjudged(judgments: dict[str, int], ranking: list[str]) -> list[int]:
    return [judgments[document] for document in ranking if document in judgments]


def _in_the_dicts_order(judgments: dict[str, int], ranking: list[str]) -> list[int]:
    return [grade for document, grade in judgments.items() if document in ranking]


def _ignoring_the_ranking(judgments: dict[str, int], ranking: list[str]) -> list[int]:
    return list(judgments.values())


EXERCISES = (
    Choice(
        name="start-need-or-query",
        question="""
            Someone types **baking with dates**. They have a box of dates, and want to bake
            something sweet with them. Which document deserves the highest grade?
        """,
        options={
            "a": Option(
                "*Baking with out-of-date flour*: check the dates on the bag before baking.",
                "It matches the query's words best, so an engine may well rank it first. Would it "
                "help to use up the box?",
            ),
            "b": Option(
                "*Medjool brownies*: blend the soft fruit with cocoa, and give it 20 minutes in "
                "the oven.",
                "Medjools are dates. It meets the need without a word of the query.",
            ),
            "c": Option(
                "*A history of the date palm*: dates have been grown for thousands of years.",
                "It is about the right fruit, but being on the topic is not enough. What does "
                "this person want to do?",
            ),
        },
        answer="b",
        hints=(
            "Judge against the need, and forget the words that were typed.",
            "After reading which one could they start baking? A Medjool is a kind of date.",
        ),
        reasoning="""
            Only the brownies help someone to bake with dates. Shared words are only the engine's
            guess. A judge must use the need.
        """,
    ),
    Numeric(
        name="start-read-a-ranking",
        question="""
            A grade of 1 or more is relevant.

            ```python
            judgments = {"pie": 2, "tart": 0, "flan": 3, "cake": 1, "scone": 2}
            ranking = ["tart", "bun", "cake", "pie"]
            ```

            At what rank is the first relevant result, and how many relevant documents did the
            search miss?
        """,
        answer=(3, 2),
        labels=("the rank", "the number missed"),
        replies={
            (2, 2): "Ranks are counted from 1, and a result with no judgment keeps its place but "
            "is not relevant.",
            (1, 2): "The tart has a judgment, but its grade of 0 says that it is not relevant.",
            (4, 2): "A grade of 1 is low, but it still counts as relevant.",
        },
        hints=(
            "Look up each result's grade, in the ranking's order. The bun is unjudged.",
            "For the missed ones, go through the judgments, and look for each in the ranking.",
        ),
        reasoning="""
            The tart has grade 0 and the bun is unjudged, so the first relevant result is the cake,
            at rank 3. The flan and the scone are relevant, and are not in the ranking.
        """,
    ),
    Construct(
        name="start-best-ranking",
        question=f"""
            Be the perfect search engine. With the judgments below, return the best possible
            ranking of **three** results, as a list of ids such as `["stew", "miso", "leek"]`.

            ```python
            judgments = {str(SOUPS).replace("'", '"')}
            ```
        """,
        form=an_order(list(SOUPS), SOUPS, length=3),
        conditions=(
            require_that(
                lambda ranked: all(ranked.grades),
                "One of your results has grade 0, while a relevant document is left out.",
            ),
            require_that(
                lambda ranked: ranked.grades == sorted(ranked.grades, reverse=True),
                "A better document comes after a worse one. Users start at the top.",
            ),
        ),
        answer=["pea", "tomato", "leek"],
        hints=(
            "First choose the documents: three of the five are relevant.",
            "Then order them, so that a user who stops early has seen the best.",
        ),
        reasoning="""
            Sorting by grade, highest first, gives the *ideal ranking*. A real engine cannot do
            this, because it never sees the judgments.
        """,
        wrong=[
            (["pea", "tomato", "miso"], "has grade 0"),
            (["leek", "tomato", "pea"], "comes after a worse one"),
        ],
    ),
    WriteFunction(
        name="start-look-up-grades",
        question="""
            Nearly every measure begins with this step. Write `grades_in_order(judgments, ranking)`,
            which returns a list of the results' grades, in rank order. `judgments` is a dict from
            id to grade, and `ranking` is a list of ids. Give an unjudged result the grade 0.
        """,
        answer=grades_in_order,
        cases=[
            ({"pie": 2}, ["pie"]),
            ({"pie": 2, "tart": 0, "flan": 3}, ["flan", "pie", "tart"]),
            ({"pie": 2, "flan": 3}, ["pie"]),
            ({"pie": 2, "flan": 3}, ["pie", "bun", "flan"]),
            ({"pie": 2}, []),
        ],
        replies={
            _skipping_unjudged: "An unjudged result needs a grade too, or those below it would "
            "move up a rank.",
            _in_the_dicts_order: "Your grades are in the order of the judgments. Loop over the "
            "ranking.",
            _ignoring_the_ranking: "Those are all the grades in the judgments. Look up only the "
            "results, in their order.",
        },
        hints=(
            "Loop over the ranking, and look each id up in the judgments.",
            "`judgments[document]` fails on an unjudged result. A dict's `get` takes a default.",
        ),
        reasoning="""
            The ranking supplies the order, and the judgments supply the grades. The list that
            comes out says nothing of the relevant documents that were missed.
        """,
    ),
    Choice(
        name="start-fair-test",
        question="""
            Two engines search the same collection with the same query, and return different lists.
            Which is the fair way to learn which list is better?
        """,
        options={
            "a": Option(
                "See which engine gave its own results the higher text-match scores.",
                "Those are each engine's opinion of its own work. The risotto matched well, too.",
            ),
            "b": Option(
                "Judge the first engine's results, and score both lists with those judgments.",
                "What grade would a fine document get if only the second engine had found it?",
            ),
            "c": Option(
                "Judge the results of both against the need, and score both with those judgments.",
                "One need and one set of judgments, so that only the rankings differ.",
            ),
            "d": Option(
                "Have each engine's maker judge its results, and compare the scores.",
                "Judges disagree. Is the list better, or is the judge less strict?",
            ),
        },
        answer="c",
        hints=(
            "A score depends on the ranking and on the judgments. Which must stay the same?",
            "Remember that an unjudged result counts as not relevant.",
        ),
        reasoning="""
            A difference in score is caused by the engines only if the judgments are the same for
            both, and cover both. Otherwise one loses points for finding something new.
        """,
    ),
)
