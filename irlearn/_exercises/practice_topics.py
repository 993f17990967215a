"""For each measure, the hints of a practice problem and the mistakes that it must expose.

Changing a measure's mistakes or grades would change its problems, and so the keys already printed.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from irlearn._measures.measure import Measure
from irlearn._text import counted


@dataclass(frozen=True)
class Topic:
    mistakes: str
    steps: tuple[str, ...]
    grades: tuple[int, ...] = (1, 2, 3)  # for a measure that has no threshold of relevance
    unjudged: bool = False
    all_or_nothing: bool = False

    def hints(self, measure: Measure) -> tuple[str, ...]:
        if measure.options.get("residual"):
            return _RESIDUAL
        k = measure.options.get("k")
        return (f"Only the top {counted(k, 'result')} can count.", *self.steps) if k else self.steps

    def allows(self, answer: float) -> bool:
        """An answer of 0 or 1 is too easily guessed, unless the measure has no others."""
        return self.all_or_nothing or (answer > 0.001 and abs(answer - 1) > 1e-9)


_HITS = "Count the relevant results."
_ALL = "Count all the relevant documents, including those that were not retrieved."
_POINTS = "Write down the recall and the precision at each relevant result."
_GAINS = "Write down each result's gain."
_DISCOUNT = "Divide each gain by its rank's discount, and add them up."
_RESIDUAL = (
    "Rank $i$ has the weight $(1 - p)\\,p^{i-1}$, and the weights of all ranks add up to 1.",
    "The residual is what remains when you take away the weight of every judged result.",
)

TOPICS = {
    "P": Topic(
        "recall-for-precision success-for-share cutoff-ignored",
        (_HITS, "Divide by the cutoff or, if there is none, by the number of results."),
    ),
    "Recall": Topic(
        "precision-for-recall missed-documents-forgotten divided-by-all-judged cutoff-ignored",
        (_HITS, _ALL, "Divide the first count by the second."),
    ),
    "Fallout": Topic(
        "one-minus-precision fallout-over-collection specificity-for-fallout cutoff-ignored",
        (
            "Count the results that are not relevant.",
            "Divide by the size of the collection less all its relevant documents.",
        ),
    ),
    "IPrec": Topic(
        "not-interpolated missed-documents-forgotten interpolated-leftwards",
        (_ALL, _POINTS, "Take the highest precision at that level of recall or beyond."),
    ),
    "AP11": Topic(
        "not-interpolated missed-documents-forgotten level-zero-left-out unreached-levels-dropped",
        (
            _POINTS,
            "At each of 0, 0.1, …, 1, take the highest precision at that recall or beyond.",
            "A level that is never reached scores 0. Divide the sum by 11.",
        ),
    ),
    "F": Topic(
        "arithmetic-mean-for-f beta-not-squared beta-on-recall missed-documents-forgotten",
        (
            "Work out precision $P$ and recall $R$. Missed documents count towards recall.",
            "Put them into $(1 + \\beta^2) P R / (\\beta^2 P + R)$.",
        ),
    ),
    "Rprec": Topic(
        "r-as-number-retrieved r-precision-uncut missed-documents-forgotten",
        (f"{_ALL} That is $R$.", "Take the precision of the top $R$."),
    ),
    "AP": Topic(
        "ap-over-hits ap-over-length ap-of-reciprocal-ranks ap-mean-of-every-rank cutoff-ignored",
        (
            "Find the ranks of the relevant results.",
            "At each of them take the precision so far, and add those up.",
            "Unless the question names another divisor, divide by all the relevant documents.",
        ),
    ),
    "CG": Topic(
        "binary-gain dcg-for-cg exponential-gain linear-gain cutoff-ignored",
        (_GAINS, "Add them up. Rank plays no part, and nor do the missed documents."),
    ),
    "DCG": Topic(
        "exponential-gain linear-gain original-discount log2-discount natural-logarithm "
        "no-discount cutoff-ignored",
        (_GAINS, _DISCOUNT),
    ),
    "nDCG": Topic(
        "ideal-from-retrieved exponential-gain linear-gain original-discount log2-discount "
        "cutoff-ignored",
        (
            f"{_GAINS} {_DISCOUNT} That is the DCG.",
            "The ideal ranking has all the judged documents, missed ones too, best first.",
            "Take its DCG in the same way, with the same cutoff, and divide by that.",
        ),
    ),
    "RR": Topic(
        "rr-of-every-hit rr-of-last-hit rank-for-reciprocal ranks-from-two",
        ("Find the first relevant result, counting from 1.", "Take 1 over its rank; 0 if none."),
    ),
    "Success": Topic(
        "",  # any choice among its two values would give the answer away
        ("Look for a relevant result.", "One is enough to score 1. Otherwise the score is 0."),
        all_or_nothing=True,
    ),
    "RBP": Topic(
        "rbp-not-scaled rbp-power-of-rank rbp-p-as-stopping residual-without-tail",
        ("A relevant result at rank $i$ adds $p^{i-1}$.", "Multiply the sum by $1 - p$."),
    ),
    "ERR": Topic(
        "err-without-cascade err-linear-chance err-without-rank",
        (
            "A result with grade $g$ satisfies with chance $(2^g - 1)/2^G$, for a top grade $G$.",
            "The reader stops at a result if it satisfies and none above it did.",
            "Divide each chance of stopping by its rank, and add them up.",
        ),
    ),
    "Judged": Topic(
        "grade-zero-as-unjudged unjudged-share judged-over-judgments cutoff-ignored",
        ("Count the results that have any judgment.", "Divide by the results that you looked at."),
        grades=(1,),
        unjudged=True,
    ),
    "Bpref": Topic(
        "bpref-counts-unjudged bpref-over-hits bpref-penalty-over-r",
        (
            "Cross out the unjudged results. Count the relevant ($R$) and non-relevant ($N$) "
            "documents in the judgments.",
            "A relevant result below $n$ non-relevant ones adds $1 - \\min(n, R)/\\min(N, R)$.",
            "Divide the sum by $R$.",
        ),
        unjudged=True,
    ),
}

ANY_TOPIC = Topic("", ("`ir.formula` shows the formula.", "Fill it in, one rank at a time."))

MEAN_MISTAKES = ("unanswered-dropped", "sum-for-mean")
_AVERAGE = "Do that for each query, and take the mean. An unanswered query scores 0, and counts."
MEAN_HINTS = {
    "MAP": _AVERAGE,
    "MRR": _AVERAGE,
    "GMAP": "Do that for each query, raising a score of 0 to 0.00001. Multiply the four, and take "
    "the fourth root.",
}


def settings_in_words(measure: Measure) -> str:
    """What a student must be told besides the data, so that there is one right answer."""
    options = measure.options
    gain = options.get("gain")
    sentences = {
        "rel": options.get("rel") != 1 and "A grade of {rel} or more is relevant.",
        "collection_size": "The collection holds {collection_size:,} documents.",
        "beta": "Take $\\beta = {beta}$.",
        "p": "Take $p = {p}$.",
        "max_grade": "The top grade of the scale is {max_grade}.",
        "gain": "Each grade gains what the measure's name says."
        if isinstance(gain, Mapping)
        else f"Grade $g$ gains ${'g' if gain == 'linear' else '2^g - 1'}$.",
        "discount": "Rank $i$ is discounted by $\\log_2(i + 1)$."
        if options.get("discount") == "log2"
        else "Rank 1 is not discounted, and any later rank $i$ is by $\\log_2 i$.",
        "denominator": {
            "min": "Divide by the smaller of the cutoff and the number of relevant documents.",
            "hits": "Divide by the number of relevant results.",
        }.get(options.get("denominator", "")),
    }
    said = [text.format(**options) for name, text in sentences.items() if text and name in options]
    return " ".join(said + ["Take the unjudged results out first."] * measure.judged_only)
