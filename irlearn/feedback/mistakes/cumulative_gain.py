"""Mistakes in gains and discounts, and so in CG and DCG."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from math import log, log2, log10
from statistics import fmean
from typing import Any, TypeAlias

from irlearn.feedback.mistake import DEFAULT_CONVENTION, Attempt, Mistake, Topic
from irlearn.measures.cumulative_gain import Gain, gain_of
from irlearn.measures.definition import ratio

from .general import CUTOFF_MISTAKES, LOOP_MISTAKES

Worth: TypeAlias = Callable[[float], float]  # from a grade to its gain


Divisor = Callable[[int], float]  # of the gain at a rank


DISCOUNTS = {
    "log2": r"Rank $i$ is discounted by $\log_2(i + 1)$.",
    "original": r"Rank 1 is not discounted, and any later rank $i$ is by $\log_2 i$.",
}


def gain_in_words(gain: Gain) -> str:
    if isinstance(gain, Mapping):
        return "Each grade gains what the measure's name says."
    return f"Grade $g$ gains ${'g' if gain == 'linear' else '2^g - 1'}$."


def worth_in(a: Attempt) -> Worth:
    return lambda grade: gain_of(grade, a.options["gain"])


def _with_example(words: str) -> Callable[[Attempt], str]:
    def says(a: Attempt) -> str:
        grade = max(a.grades, default=0) or a.top_grade
        return f"{words} Here a grade of {grade:g} gains {worth_in(a)(grade):g}."

    return says


def is_exponential(options: Mapping[str, Any]) -> bool:
    return bool(options["gain"] == "exponential")


def _with_table(a: Attempt, worth: Worth) -> Attempt:
    return a.with_options(gain={grade: worth(grade) for grade in a.judgments.values()})


OTHER_GAINS = (
    Mistake(
        "exponential-gain",
        "Exponential gain",
        _with_example("You used the gain 2^grade − 1."),
        options={"gain": "exponential"},
        whose="many papers, XGBoost, LightGBM, Spark and Elasticsearch",
    ),
    Mistake(
        "linear-gain",
        "Linear gain",
        _with_example("You used each grade as its own gain."),
        options={"gain": "linear"},
        whose=DEFAULT_CONVENTION,
    ),
    Mistake(
        "binary-gain",
        "Ignored the grades",
        _with_example("You gave every relevant result a gain of 1."),
        reads=lambda a: _with_table(a, lambda grade: 1),
    ),
    Mistake(
        "hit-gain-without-minus-one",
        "Left the − 1 out of each hit's gain",
        _with_example("You used 2^grade, with no − 1, for each relevant result."),
        reads=lambda a: _with_table(a, lambda grade: 2.0**grade),
    ),
)


def gain_mistakes(score: Callable[[Attempt, Worth], float]) -> tuple[Mistake, ...]:
    """Gains that no table can give. `score` works the measure out with one."""
    caret = _with_example("In Python `^` is exclusive or. Write `2**grade - 1`.")
    return (
        Mistake(
            "gain-without-minus-one",
            "Left the − 1 out of the gain",
            _with_example("You used 2^grade, with no − 1, so even grade 0 gains 1."),
            lambda a: score(a, lambda grade: 2.0**grade),
        ),
        Mistake(
            "minus-one-in-exponent",
            "Put the − 1 in the exponent",
            _with_example("You used 2^(grade − 1). Subtract after taking the power."),
            lambda a: score(a, lambda grade: 2.0 ** (grade - 1)),
            when=is_exponential,
        ),
        Mistake(
            "caret-for-power",
            "Wrote ^ for a power",
            caret,
            lambda a: score(a, lambda grade: 2 ^ (int(grade) - 1)),
            when=is_exponential,
        ),
        Mistake(
            "bracketed-caret-for-power",
            "Wrote ^ for a power",
            caret,
            lambda a: score(a, lambda grade: (2 ^ int(grade)) - 1),
            when=is_exponential,
        ),
        Mistake(
            "negative-gain",
            "Let a negative grade subtract",
            lambda a: f"You let a grade of {min(a.judgments.values())} subtract. It gains 0.",
            lambda a: score(a, lambda grade: grade if grade < 0 else worth_in(a)(grade)),
        ),
    )


GAIN_AVERAGED = Mistake(
    "gain-averaged",
    "Averaged the gains",
    "You divided the sum by the {retrieved:result}. This measure is the sum itself.",
    lambda a: ratio(a.value, a.retrieved),
)


def discount_in(a: Attempt) -> Divisor:
    return lambda rank: log2(rank + 1 if a.options["discount"] == "log2" else max(rank, 2))


def discounted(gains: Iterable[float], by: Divisor) -> float:
    return sum(gain / by(rank) for rank, gain in enumerate(gains, start=1) if gain)


def _with_ties_averaged(a: Attempt) -> float:
    gains: list[float] = []
    for _, tied in groupby(a.seen, key=a.ranking.get if isinstance(a.ranking, Mapping) else None):
        each = [worth_in(a)(a.judgments.get(document, 0)) for document in tied]
        gains += [fmean(each)] * len(each)
    return ratio(discounted(gains[: a.retrieved], discount_in(a)), a.divisor)


OTHER_DISCOUNTS = (
    Mistake(
        "original-discount",
        "The original discount",
        "You left rank 1 whole and divided by log2(rank) after it, so that rank 2 is whole "
        "too. Here each of the {retrieved:result} is divided by log2(rank + 1).",
        options={"discount": "original"},
        whose="Järvelin and Kekäläinen",
    ),
    Mistake(
        "log2-discount",
        "The usual discount",
        "You divided each of the {retrieved:result} by log2(rank + 1). Here rank 1 is whole, "
        "and the rest are divided by log2(rank).",
        options={"discount": "log2"},
        whose=DEFAULT_CONVENTION,
    ),
)


def discount_mistakes(score: Callable[[Attempt, Divisor], float]) -> tuple[Mistake, ...]:
    """`score` works the measure out with another discount."""
    return (
        Mistake(
            "ranks-from-zero",
            "Counted ranks from 0",
            "You numbered the {retrieved:result} from 0, as `enumerate` does, and so divided by "
            "log2(rank). Ranks start at 1.",
            lambda a: score(a, log2),
            when=lambda options: options["discount"] == "log2",
        ),
        Mistake(
            "discount-one-rank-late",
            "Discounted each result a rank too far",
            "You divided the {retrieved:gain} by log2(rank + 2). That suits an index that starts "
            "at 0, but your ranks start at 1.",
            lambda a: score(a, lambda rank: log2(rank + 2)),
        ),
        Mistake(
            "discount-from-rank-zero",
            "Counted ranks from 0",
            "You numbered the {retrieved:result} from 0 and kept the first whole, so each later "
            "one has the discount of the rank above it. Ranks start at 1.",
            lambda a: score(a, lambda rank: log2(max(rank - 1, 2))),
            when=lambda options: options["discount"] == "original",
        ),
        Mistake(
            "discount-by-rank",
            "Divided by the rank itself",
            "You divided each of the {retrieved:gain} by its rank. The discount is a logarithm, "
            "which falls more gently.",
            lambda a: score(a, lambda rank: rank),
        ),
        Mistake(
            "no-discount",
            "No discount",
            "You added the {retrieved:gain} as they are, which is cumulative gain. Divide each "
            "by its rank's logarithm first.",
            lambda a: score(a, lambda rank: 1),
        ),
        Mistake(
            "discount-multiplied",
            "Multiplied by the discount",
            "You multiplied the {retrieved:gain} by their logarithms, which rewards late "
            "results. Divide.",
            lambda a: score(a, lambda rank: 1 / log2(rank + 1)),
        ),
        Mistake(
            "ties-averaged",
            "Shared gain among tied results",
            "Some of the {listed:result} have equal scores, and you gave those their mean gain. "
            "Here ties are ordered by id, descending as text.",
            _with_ties_averaged,
            whose="scikit-learn",
        ),
    )


_IN_CUMULATIVE_GAIN = (
    *gain_mistakes(lambda a, worth: sum(map(worth, a.grades))),
    Mistake(
        "dcg-for-cg",
        "DCG in place of CG",
        "You discounted the {retrieved:gain} by rank. Cumulative gain adds them as they are.",
        lambda a: discounted(map(worth_in(a), a.grades), lambda rank: log2(rank + 1)),
    ),
    GAIN_AVERAGED,
    *LOOP_MISTAKES,
    *CUTOFF_MISTAKES,
    *OTHER_GAINS,
)
CUMULATIVE_GAIN = Topic(
    mistakes=_IN_CUMULATIVE_GAIN,
    hints=(
        "Write down each result's gain.",
        "Add them up. Rank plays no part, and nor do the missed documents.",
    ),
    exposes="binary-gain dcg-for-cg exponential-gain linear-gain cutoff-ignored",
    in_words={"gain": gain_in_words},
)

_IN_DCG = (
    *gain_mistakes(lambda a, worth: discounted(map(worth, a.grades), discount_in(a))),
    Mistake(
        "natural-logarithm",
        "Natural logarithms",
        "You divided the {retrieved:gain} by natural logarithms, as `math.log` and ln give. The "
        "base is 2, so that rank 1 is divided by 1.",
        lambda a: a.value / log(2),
    ),
    Mistake(
        "base-ten-logarithm",
        "Logarithms to base 10",
        "You divided the {retrieved:gain} by logarithms to base 10, as a calculator's log key "
        "gives. The base is 2.",
        lambda a: a.value / log10(2),
    ),
    *discount_mistakes(lambda a, by: discounted(map(worth_in(a), a.grades), by)),
    GAIN_AVERAGED,
    *LOOP_MISTAKES,
    *CUTOFF_MISTAKES,
    *OTHER_GAINS,
    *OTHER_DISCOUNTS,
)
DCG = Topic(
    mistakes=_IN_DCG,
    hints=(
        "Write down each result's gain.",
        "Divide each gain by its rank's discount, and add them up.",
    ),
    exposes="exponential-gain linear-gain original-discount log2-discount natural-logarithm "
    "no-discount cutoff-ignored",
    in_words={"gain": gain_in_words, "discount": DISCOUNTS.__getitem__},
)

TOPICS = {"CG": CUMULATIVE_GAIN, "DCG": DCG}
