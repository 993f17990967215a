"""Choosing how many chunks to hand a language model, when they must fit a budget of tokens.

BM25 retrieves chunks of the toy documents. A chunk has its document's grade, and a token is a word
between spaces.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from irlearn import toy
from irlearn.display.chart import Axis, Chart, Line, Points, Rule
from irlearn.display.style import BLUE, GREEN, ORANGE, PURPLE, grade_mark
from irlearn.display.tables import Markup, Table
from irlearn.display.working import Step, work_out_mean
from irlearn.display.written import Over
from irlearn.explorers.controls import menu, slider
from irlearn.explorers.scene import Scene, Settings, View
from irlearn.measures.names import resolve
from irlearn.measures.ranking import join
from irlearn.text import decimal, html_attribute, html_text

SENTENCES, NO_REPEATS, DOCUMENTS = "sentences", "no repeats", "documents"
LOOKS = {SENTENCES: (BLUE, "o"), NO_REPEATS: (GREEN, "s"), DOCUMENTS: (PURPLE, "^")}
CUTOFFS = range(1, 11)
EXAMPLE = "egg-whites"
RECALL, CONTEXT_PRECISION = resolve("R"), resolve("AP", denominator="hits")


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
    """What comes of handing over the top k chunks, over all the queries."""

    recall: float
    context_precision: float
    noise: float  # the share of a context's chunks that are not relevant
    tokens: list[int]  # for each query
    found: list[tuple[int, int]]  # for each query: relevant documents in the context, and in all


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
    recalls, precisions, noise, tokens, found = [], [], [], [], []
    for query, ranking in rankings_by_kind()[kind].items():
        relevant, context = _relevant(query), ranking[:k]
        documents = join(relevant, [chunk.document for chunk in without_repeats(context)])
        chunks = join({chunk: relevant.get(chunk.document, 0) for chunk in context}, context)
        recalls.append(RECALL.of(documents))
        precisions.append(CONTEXT_PRECISION.of(chunks))
        noise.append(chunks.grades.count(0) / len(context))
        tokens.append(sum(chunk.tokens for chunk in context))
        found.append((len(documents.ranks), len(relevant)))
    return Outcome(fmean(recalls), fmean(precisions), fmean(noise), tokens, found)


@cache
def _steps(kind: str, k: int) -> Sequence[Step]:
    return work_out_mean(RECALL, [Over(*counts) for counts in outcome_of(kind, k).found]).steps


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
            steps=_steps(kind, k),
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
    return _cell(f"<b>{html_text(chunk.id)}</b> {html_text(words)}", 16.5, about=chunk.text)


def _cell(html: str, ems: float, about: str = "") -> str:
    """A cell of fixed width, so that the table keeps its shape. Pointing at it shows `about`."""
    return Markup(
        f'<span title="{html_attribute(about)}" style="display:inline-block;vertical-align:top;'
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


def scene() -> Scene:
    return ContextBudget()


EXPERIMENTS = {"context-budget": scene}
