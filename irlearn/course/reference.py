"""The mixed review. No question names its measure: choosing it is half of the work."""

from fractions import Fraction
from math import log2

from irlearn.authoring import Choice, Numeric, Option

SHOP_DCG = 1 + 3 / log2(3)

EXERCISES = (
    Numeric(
        name="review-help-desk",
        question="""
            A help desk's users read down the list, and leave at the first page that solves their
            problem. For four queries, that page is at rank 2, at rank 1, nowhere, and at rank 4.
            Score the system with the usual measure of how soon they can leave.
        """,
        answer=Fraction(7, 16),
        replies={
            Fraction(3, 4): "That is the hit rate, which does not care how long they read.",
            Fraction(7, 12): "The right measure, but the query that failed must count too.",
            Fraction(7, 3): "A mean rank has no place for the query that failed.",
        },
        hints=(
            "One answer is enough, and sooner is better.",
            "Take 1 over each rank, or 0 if there is none, and then the mean.",
        ),
        reasoning="This is mean reciprocal rank: $(1/2 + 1 + 0 + 1/4)/4$.",
    ),
    Numeric(
        name="review-first-stage",
        question="""
            A fast search hands its top five to a reranker, which can reorder them but add nothing.
            It returns `"NRNNRNR"`, and misses one more relevant document altogether. What score
            says how much of what is relevant the reranker gets to see?
        """,
        answer=Fraction(1, 2),
        replies={
            Fraction(
                2, 5
            ): "That is P@5. The reranker can move non-relevant results down. What can it not "
            "repair?",
            Fraction(3, 4): "The right measure, but the reranker never sees rank 7.",
            Fraction(2, 3): "The right measure, but the missed document is relevant too.",
            Fraction(9, 40): "That is AP@5. The order will be thrown away, so it should not count.",
        },
        hints=(
            "Order does not matter here, and nor do non-relevant results.",
            "Count the relevant documents in the top five, and then all of them.",
        ),
        reasoning="This is Recall@5. Two of the four relevant documents are in the top five.",
    ),
    Choice(
        name="review-new-system",
        question="""
            A test collection was judged years ago, from the results of keyword systems. Your new
            system ranks by meaning. Its results look good, but its nDCG@10 is far below BM25's.
            What do you compute next?
        """,
        options={
            "a": Option("P@10, for a second opinion.", "It reads the same judgments."),
            "b": Option("Judged@10.", "It tells results judged bad from results never judged."),
            "c": Option(
                "A paired t-test.",
                "A test allows for the luck of the queries, but not for a bias in the judgments.",
            ),
            "d": Option(
                "nDCG@10 with exponential gain.", "A result that gained 0 will still gain 0."
            ),
        },
        answer="b",
        hints=("Whose results were judged?", "What does an unjudged result gain?"),
        reasoning="""
            An unjudged result counts as not relevant, and a new kind of system finds documents that
            were never pooled. If Judged@10 is low, judge those results before you compare.
        """,
    ),
    Numeric(
        name="review-shop",
        question="""
            A shop shows three products, whose grades are 1, 3 and 0. It missed the only other
            relevant product, of grade 2. Give a score that rewards putting better products first,
            and is 1 for the best possible page. Use the measure's default form.
        """,
        answer=SHOP_DCG / (3 + 2 / log2(3) + 1 / 2),
        replies={
            SHOP_DCG: "That is DCG@3. The best possible page does not score 1 on it.",
            SHOP_DCG / (3 + 1 / log2(3)): "The right measure, but the best possible page would "
            "hold the missed product.",
            Fraction(2, 3): "That measure cannot tell the order, or a grade of 1 from a 3.",
        },
        hints=(
            "You need grades, a discount for rank, and something to divide by.",
            "Divide each grade by $\\log_2(i + 1)$ and add. Do the same for the grades 3, 2, 1.",
        ),
        reasoning=r"""
            This is nDCG@3: $(1 + 3/\log_2 3) / (3 + 2/\log_2 3 + 1/2)$.
        """,
    ),
    Numeric(
        name="review-alerts",
        question="""
            Of 10,000 articles, 20 are about your company. A filter sends you 40, in no order, and
            15 of those are about it. Give the usual single score that gives a false alarm and a
            miss equal weight, and gives no credit for the articles that were rightly ignored.
        """,
        answer=Fraction(1, 2),
        replies={
            Fraction(997, 1000): "That is accuracy. Sending nothing would score 0.998.",
            Fraction(3, 8): "That is precision, which ignores a miss.",
            Fraction(3, 4): "That is recall, which ignores a false alarm.",
            Fraction(9, 16): "The right two parts, but with this mean, sending everything would "
            "score over a half.",
        },
        hints=(
            "Compute precision and recall first.",
            "Combine them with the mean that stays near the lower of the two.",
        ),
        reasoning="This is $F_1$, the harmonic mean of precision, $15/40$, and recall, $15/20$.",
    ),
    Numeric(
        name="review-every-study",
        question="""
            A researcher wants all four studies of a drug, each as early as possible, and has no
            fixed number of results in mind. The search returns `"RNRNN"`. Score it with the measure
            that is an area under the precision-recall curve.
        """,
        answer=Fraction(5, 12),
        replies={
            Fraction(5, 6): "The right measure, but the two missed studies must count, as 0.",
            Fraction(1, 2): "That would stay the same if the first study fell to rank 4.",
            Fraction(2, 5): "That is precision, which sees neither the order nor the misses.",
        },
        hints=(
            "Take the precision at the rank of each study.",
            "A study that was not found has a precision of 0. Take the mean of all four.",
        ),
        reasoning="This is average precision: $(1 + 2/3 + 0 + 0)/4$.",
    ),
    Choice(
        name="review-context",
        question="""
            A language model must answer from retrieved chunks, and most answers draw on several
            documents. You are comparing long chunks with short ones. Which comparison is fairest?
        """,
        options={
            "a": Option(
                "Evidence recall at the same number of tokens, and then the answers.",
                "Both have the same budget, and only complete passages count.",
            ),
            "b": Option(
                "Recall in the top five chunks.",
                "Five long chunks cost more than five short ones.",
            ),
            "c": Option(
                "Mean reciprocal rank.",
                "It stops at the first relevant chunk, and these answers need several.",
            ),
            "d": Option(
                "Context precision alone.",
                "One relevant chunk at rank 1 scores 1, whatever is missing.",
            ),
        },
        answer="a",
        hints=("What does the model have a limited amount of?", "Which scores notice a miss?"),
        reasoning="""
            Use the same budget, and count the evidence that reaches the model. Document recall
            would favour chunks that are too short to hold an answer.
        """,
    ),
    Choice(
        name="review-ship-it",
        question="""
            You chose nDCG@10 in advance. On the same 50 fully judged queries, your change lifts it
            from 0.52 to 0.54. What best tells you whether to expect a gain on other queries?
        """,
        options={
            "a": Option(
                "Whether AP rose too.", "It is computed on the same queries, and shares their luck."
            ),
            "b": Option(
                "Whether the two means' intervals overlap.",
                "Each is wide because queries differ. You can use the fact that they are the same "
                "queries.",
            ),
            "c": Option(
                "The gain on the ten queries that improved most.",
                "Even a useless change has ten best queries.",
            ),
            "d": Option(
                "An interval for the mean of the 50 differences.",
                "Pairing removes the effect of each query's difficulty.",
            ),
        },
        answer="d",
        hints=("Both systems answered the same queries.", "Subtract first, and average after."),
        reasoning="""
            A paired interval gives the size of the gain and how unsure it is. `compare` reports it.
        """,
    ),
)
