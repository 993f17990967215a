"""Exercises for the lesson on retrieval for RAG."""

from fractions import Fraction

from irlearn.authoring import (
    Choice,
    Construct,
    Numeric,
    Option,
    WriteFunction,
    a_ranking,
    require,
    tuple_of,
)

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
            length. Walk down the ranking. Pass over a chunk if its document is already in the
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
            A repeat is passed over before its length is looked at, so it cannot end the context
            early. Each query now gets its own $k$, and none goes over budget. In real use, stop
            sooner when the chunks turn weak, and keep a repeat that holds new evidence.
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
                "Document recall for the short chunks at $k = 20$.",
                "Then both spend the same 2,000 tokens.",
            ),
            "c": Option(
                "Document recall for both at $k = 20$.",
                "How many tokens would twenty long chunks take?",
            ),
            "d": Option(
                "Nothing, since $k$ was the same for both.",
                "The model's room is counted in tokens. How many did each context use?",
            ),
        },
        answer="b",
        hints=(
            "Work out the tokens in each of the two contexts.",
            "How many short chunks would the budget hold?",
        ),
        reasoning="""
            The long chunks used 2,000 tokens and the short ones 500, so the test changed two things
            at once. Twenty short chunks cost the same as five long ones. That is only a start:
            document recall flatters short chunks, so go on to evidence recall, and to the answers.
        """,
    ),
)
