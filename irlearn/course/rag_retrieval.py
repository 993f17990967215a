"""The lesson on retrieval for RAG."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from html import escape
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

import irlearn as ir
from irlearn import toy
from irlearn.authoring import (
    BLUE,
    GREEN,
    ORANGE,
    PURPLE,
    Axis,
    Chart,
    Choice,
    Construct,
    Line,
    Markup,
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
    decimal,
    grade_mark,
    menu,
    require,
    slider,
    tuple_of,
)

SENTENCES, NO_REPEATS, DOCUMENTS = "sentences", "no repeats", "documents"
LOOKS = {SENTENCES: (BLUE, "o"), NO_REPEATS: (GREEN, "s"), DOCUMENTS: (PURPLE, "^")}
CUTOFFS = range(1, 11)
EXAMPLE = "egg-whites"


class Chunk(NamedTuple):
    id: str
    text: str

    @property
    def document(self) -> str:
        return self.id.partition("#")[0]

    @property
    def tokens(self) -> int:
        return len(self.text.split())


Rankings = Mapping[str, Sequence[Chunk]]  # by query, best first


class Outcome(NamedTuple):
    """The top k chunks of every query. A chunk has its document's grade, and a token is a word."""

    recall: float
    context_precision: float
    noise: float  # the share of a context's chunks that are not relevant
    tokens: list[int]  # for each query


def retrieve(chunks: Sequence[Chunk]) -> Rankings:
    """The chunks that share a word with each query, by BM25. Ties go by id, descending."""
    index = toy.BM25({chunk: chunk.text for chunk in chunks})

    def ranked(query: str) -> list[Chunk]:
        scores = index.scores(query)
        # Rounded, since machines differ in the last bits of a logarithm.
        return sorted(scores, key=lambda chunk: (round(scores[chunk], 6), chunk), reverse=True)

    return {query.id: ranked(query.text) for query in toy.queries.values()}


def without_repeats(ranking: Sequence[Chunk]) -> list[Chunk]:
    best: dict[str, Chunk] = {}
    for chunk in ranking:
        best.setdefault(chunk.document, chunk)
    return list(best.values())


@cache
def rankings_by_kind() -> dict[str, Rankings]:
    documents = toy.documents.values()
    sentences = retrieve(
        [
            Chunk(f"{document.id}#{number}", f"{document.title}: {sentence}")
            for document in documents
            for number, sentence in enumerate(re.split(r"(?<=[.?!]) ", document.text), start=1)
        ]
    )
    return {
        SENTENCES: sentences,
        NO_REPEATS: {query: without_repeats(ranking) for query, ranking in sentences.items()},
        DOCUMENTS: retrieve([Chunk(each.id, f"{each.title}: {each.text}") for each in documents]),
    }


_relevant = cache(toy.relevant)


@cache
def outcome_of(kind: str, k: int) -> Outcome:
    recalls, precisions, noise, tokens = [], [], [], []
    for query, ranking in rankings_by_kind()[kind].items():
        relevant, context = _relevant(query), ranking[:k]
        hits = [rank for rank, chunk in enumerate(context, 1) if chunk.document in relevant]
        recalls.append(len(relevant.keys() & {chunk.document for chunk in context}) / len(relevant))
        precisions.append(fmean([found / rank for found, rank in enumerate(hits, 1)] or [0]))
        noise.append(1 - len(hits) / len(context))
        tokens.append(sum(chunk.tokens for chunk in context))
    return Outcome(fmean(recalls), fmean(precisions), fmean(noise), tokens)


class ContextBudget(Scene):
    title = "Filling a context"
    subtitle = (
        f"Scores are over all the toy queries. The list is for “{toy.queries[EXAMPLE].text}”."
    )
    controls = (
        slider("k", "Chunks k", CUTOFFS, 3),
        menu("chunks", "Chunks are", list(LOOKS), SENTENCES),
        slider("budget", "Budget", range(40, 261, 20), 100),
    )

    def view(self, settings: Settings) -> View:
        kind, k, budget = settings["chunks"], settings["k"], settings["budget"]
        outcome = outcome_of(kind, k)
        return View(
            {
                "Document recall": outcome.recall,
                "Context precision": outcome.context_precision,
                "Queries over budget": sum(tokens > budget for tokens in outcome.tokens),
            },
            table=_table(rankings_by_kind()[kind][EXAMPLE][: max(CUTOFFS)], k, budget),
            charts=[_chart(outcome, budget)],
            caption=f"Tokens: mean {fmean(outcome.tokens):.0f}, longest {max(outcome.tokens)}. "
            f"Chunks not relevant: {outcome.noise:.0%}.",
            facts={"noise": outcome.noise, "tokens": outcome.tokens},
        )


def _table(ranking: Sequence[Chunk], k: int, budget: int) -> str:
    rows = []
    tints: list[str | None] = []
    totals = accumulate(chunk.tokens for chunk in ranking)
    for rank, (chunk, total) in enumerate(zip(ranking, totals, strict=True), start=1):
        grade = _relevant(EXAMPLE).get(chunk.document, 0)
        if rank > k:
            fate, colour = "not sent", None
        elif total > budget:
            fate, colour = f"{total} over", ORANGE
        else:
            fate, colour = str(total), GREEN if grade else None
        mark = grade_mark(grade, grade > 0)
        if any(chunk.document == above.document for above in ranking[: rank - 1]):
            mark += " repeat"
        rows.append([str(rank), _named(chunk), _cell(mark, 5.9), _cell(fate, 4.2)])
        tints.append(colour)
    return Table(["rank", "chunk", "grade", "total"], rows, left=(1, 2, 3), tints=tints).as_html()


def _named(chunk: Chunk) -> str:
    """Its id and its own first words, since a document's chunks all begin with the same title."""
    words = chunk.text.removeprefix(f"{toy.documents[chunk.document].title}: ")
    return _cell(f"<b>{escape(chunk.id)}</b> {escape(words)}", 16.5, about=chunk.text)


def _cell(html: str, ems: float, about: str = "") -> str:
    """A cell of fixed width, so that the table keeps its shape. Pointing at it shows `about`."""
    return Markup(
        f'<span title="{escape(about)}" style="display:inline-block;vertical-align:top;'
        f'width:{ems}em;white-space:nowrap;overflow:hidden;text-overflow:ellipsis">{html}</span>'
    )


@cache
def _curve(kind: str) -> Line:
    outcomes = [outcome_of(kind, k) for k in CUTOFFS]
    colour, marker = LOOKS[kind]
    longest = tuple(max(outcome.tokens) for outcome in outcomes)
    return Line(longest, tuple(each.recall for each in outcomes), colour, kind, marker=marker)


def _chart(now: Outcome, budget: int) -> Chart:
    longest = max(now.tokens)
    return Chart(
        Axis("Tokens in the longest context", 0, 280, whole=True),
        Axis("Document recall", 0, 0.8),
        (
            *map(_curve, LOOKS),
            Rule(x=budget, label="budget"),
            Points((longest,), (now.recall,), ORANGE, "now", filled=False, size=13),
        ),
        f"Recall against tokens, with a point for each k. Recall is now {decimal(now.recall)}, and "
        f"the longest context has {longest} tokens against a budget of {budget}.",
    )


EXPERIMENTS = {"context-budget": ContextBudget}


# The opener


QUESTION = "How do I keep leftover rice safe?"
ANSWER = (
    "To keep leftover rice safe, cool it within an hour, put it in the fridge, "
    "and eat it the next day."
)
PAGE = (
    f"Cooked food can make you ill. Some bacteria survive boiling. {ANSWER} Heat it again only "
    "once, until it is very hot. Cold grains are also the best for frying, because they stay apart."
)


def _in_chunks_of(size: int) -> View:
    words = PAGE.split()
    chunks = [" ".join(words[at : at + size]) for at in range(0, len(words), size)]
    best = next(iter(toy.BM25(dict(zip(chunks, chunks, strict=True))).scores(QUESTION)))
    result = ir.evaluate_evidence({QUESTION: [ANSWER]}, {QUESTION: [best]}, {"rice": PAGE})
    return View(
        {"Share of the answer retrieved": result.mean["CharRecall"]},
        table=result.explain(QUESTION).passages(),
        caption="At every size, the chunk comes from the right document.",
    )


OPENER = Opener(
    f"“{QUESTION}” The best chunk of this page goes to an LLM",
    slider("size", "Words in a chunk", (5, 8, 15, 20, 25, 30, 40, 50), 5),
    _in_chunks_of,
)


# The exercises

CONTEXT_PRECISION = "AP(denominator='hits')"


def fill_context(ranking: list[str], tokens: dict[str, int], budget: int) -> list[str]:
    context, documents, used = [], set(), 0
    for chunk in ranking:
        document = chunk.partition("#")[0]
        if document in documents:
            continue
        if used + tokens[chunk] > budget:
            break
        context.append(chunk)
        documents.add(document)
        used += tokens[chunk]
    return context


def _keeping_repeats(ranking: list[str], tokens: dict[str, int], budget: int) -> list[str]:
    return [
        chunk
        for rank, chunk in enumerate(ranking, start=1)
        if sum(tokens[each] for each in ranking[:rank]) <= budget
    ]


def _never_full(ranking: list[str], tokens: dict[str, int], budget: int) -> list[str]:
    return fill_context(ranking, tokens, budget - 1)


def _never_stopping(ranking: list[str], tokens: dict[str, int], budget: int) -> list[str]:
    context: list[str] = []
    for chunk in ranking:
        context = fill_context([*context, chunk], tokens, budget)
    return context


_TOKENS = {"a#1": 10, "a#2": 30, "b#1": 20, "b#2": 5, "c#1": 5, "ab#1": 10}

EXERCISES = (
    Numeric(
        name="rag-context-precision",
        question="""
            A context holds six chunks, `"NRRNRN"`, where `"R"` is relevant and `"N"` is not. The
            collection has 10 relevant chunks in all. What is the context precision?
        """,
        answer=Fraction(53, 90),
        replies={
            Fraction(53, 300): "That is true AP, which divides by all 10 relevant chunks. Context "
            "precision looks only inside the context.",
            Fraction(53, 180): "You divided by all six chunks. Take the mean over the relevant "
            "ones alone.",
            Fraction(1, 2): "That is P@6, the share of the context that is relevant. Context "
            "precision takes the precision at each relevant chunk.",
        },
        hints=(
            "Note the precision so far at each relevant chunk. At rank 2 it is $1/2$.",
            "Take the mean of the numbers that you noted. Do you need the 10?",
        ),
        reasoning=r"""
            The relevant chunks are at ranks 2, 3 and 5, so the score is $(1/2 + 2/3 + 3/5)/3$.
            The seven that were missed play no part. Multiplying by the recall, $3/10$, brings them
            back and gives the true AP, $53/300 \approx 0.177$.
        """,
    ),
    Numeric(
        name="rag-document-recall",
        question="""
            Documents `a`, `b`, `c`, `d` and `e` are relevant, and `x` is not. A retriever ranks
            these chunks, and **the top five** are sent to the model. What is the document recall?

            `a#2  a#1  x#1  b#3  a#4  c#1  x#2  d#2`
        """,
        answer=Fraction(2, 5),
        replies={
            Fraction(4, 5): "Either you counted one document once for each of its chunks, or you "
            "collapsed before you cut. Cut at five chunks, then count each document once.",
            Fraction(2, 3): "You divided by the documents in the context, which gives their "
            "precision. Recall divides by all the relevant documents.",
        },
        hints=(
            "Cross out every chunk after the fifth. The model never sees those.",
            "List the documents that are left, each once. How many of the five relevant are there?",
        ),
        reasoning="""
            The top five chunks collapse to `a`, `x` and `b`, so two of the five relevant documents
            reach the model. Counting chunks would give $4/5$, and so would collapsing first, which
            takes credit for `c` and `d`.
        """,
    ),
    Construct(
        name="rag-construct",
        question="""
            Write two contexts of five chunks. The second must hold **more relevant chunks** than
            the first, yet have a context precision that is **at least 0.5 lower**.

            Write `"R"` for a relevant chunk and `"N"` for any other, as in `("RNRNN", "RRNRN")`.
        """,
        form=tuple_of(2, a_ranking(length=5, relevant=5)),
        conditions=(
            require(
                "The second context's lead in relevant chunks",
                lambda both: 5 * (both[1].score("P@5") - both[0].score("P@5")),
                at_least=1,
            ),
            require(
                "The first context's lead in context precision",
                lambda both: both[0].score(CONTEXT_PRECISION) - both[1].score(CONTEXT_PRECISION),
                at_least=0.5,
            ),
        ),
        answer=("RNNNN", "NNRRR"),
        hints=(
            "How few relevant chunks does a context need for a score of 1?",
            "In the second context, put the relevant chunks as late as you can.",
        ),
        reasoning=r"""
            The first scores $1/1 = 1$, and the second $(1/3 + 2/4 + 3/5)/3 \approx 0.478$. The
            model gets three times the evidence from the second, which recall would have told you.
        """,
        wrong=[
            (("RNNNN", "NRRRR"), "lead in context precision is 0.321"),
            (("RNNNN", "NNNNR"), "lead in relevant chunks is 0"),
        ],
    ),
    WriteFunction(
        name="rag-fill-the-context",
        question="""
            A fixed $k$ wastes room on some queries and overflows on others. Write
            `fill_context(ranking, tokens, budget)`, which returns the list of chunks to send.

            `ranking` lists ids such as `"a#2"`, best first, and `tokens` is a dict from id to
            length. Go down the ranking. Skip a chunk if its document is already in the
            context. Otherwise add it, but **stop** if it would take the total above `budget`.
        """,
        answer=fill_context,
        cases=[
            (ranking, {chunk: _TOKENS[chunk] for chunk in ranking}, budget)
            for ranking, budget in [
                (["a#1"], 50),
                (["a#1", "b#1"], 25),
                (["b#1", "a#1"], 30),
                (["a#1", "a#2", "b#1"], 100),
                (["a#1", "b#1", "c#1"], 20),
                (["a#1", "a#2", "b#1"], 35),
                (["b#2", "ab#1", "b#1", "a#1", "c#1"], 100),
                (["a#2"], 10),
                ([], 10),
            ]
        ],
        replies={
            _keeping_repeats: "Your function sends a second chunk from the same document.",
            _never_full: "A context that uses exactly the budget still fits.",
            _never_stopping: "Your function carries on past a chunk that does not fit. Stop there.",
        },
        hints=(
            'Keep a running total and a set of documents. A chunk is from `chunk.split("#")[0]`.',
            "Test for a repeat first, and `continue`. Then test the budget, and `break`.",
        ),
        reasoning="""
            A repeat is skipped before its length is looked at, so it cannot end the context
            early. Each query now gets its own $k$, and none goes over budget. In real use, stop
            sooner when the chunks' scores are low, and keep a repeat that holds new evidence.
        """,
    ),
    Choice(
        name="rag-fair-comparison",
        question="""
            A team changes its chunks from 100 tokens to 400, and keeps $k = 5$. Document recall
            rises from 0.55 to 0.62. Their budget is 2,000 tokens. Which of these would make the
            comparison fairer?
        """,
        options={
            "a": Option(
                "Context precision for both, at $k = 5$.",
                "That cannot see what either one missed, and one context is still four times as "
                "long as the other.",
            ),
            "b": Option(
                "Evidence recall for both, with the short chunks at $k = 20$.",
                "Both then use 2,000 tokens, and only complete passages count.",
            ),
            "c": Option(
                "Document recall for both at $k = 20$.",
                "How many tokens would twenty long chunks take?",
            ),
            "d": Option(
                "Nothing, since $k$ was the same for both.",
                "The model's budget is counted in tokens. How many did each context use?",
            ),
        },
        answer="b",
        hints=(
            "Compute the tokens in each of the two contexts.",
            "How many short chunks would the budget hold?",
        ),
        reasoning="""
            The long chunks used 2,000 tokens and the short ones 500, so the test changed two things
            at once. Twenty short chunks cost the same as five long ones. Document recall would then
            favour the short chunks, because it credits any piece of a document. Evidence recall
            does not.
        """,
    ),
)
