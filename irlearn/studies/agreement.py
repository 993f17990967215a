"""Kappa and Krippendorff's alpha: how far assessors agree, beyond what chance would give.

Both are 1 - observed/expected: the disagreement that was seen, as a share of the disagreement
between grades that are paired at random.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sized
from fractions import Fraction
from operator import ne
from os import PathLike
from typing import Any, Literal, TypeAlias

from irlearn.errors import InputError, shown, warn
from irlearn.files.assessors import check_scale, paired, read_assessors
from irlearn.measures.catalogue import checked
from irlearn.measures.option import choice

Distance: TypeAlias = Callable[[float, float], float]
Tally: TypeAlias = Mapping[tuple[float, ...], int]  # how many items got each tuple of grades

MAX_PANEL = 10  # more rows than this, and than columns, are likelier items than judges
MAX_GRADES = 1000  # where distances matter, every grade is set against every other
WEIGHTS: dict[str | None, Distance] = {
    None: ne,
    "linear": lambda one, other: abs(one - other),
    "quadratic": lambda one, other: (one - other) ** 2,
}


def kappa(
    first: Any,
    second: Any,
    *,
    rel: float | None = None,
    pooled: bool = False,
    weights: Literal["linear", "quadratic"] | None = None,
) -> float:
    """(agreement - chance) / (1 - chance), over the items that both assessors judged.

    Each assessor's judgments are {document: label}, or qrels for many queries, or a list of
    labels in the same order as the other's, or a pattern such as "RRN". A label is a number or a
    word, and None or NaN marks an item that was not judged. Two labels agree if they are equal, or
    with `rel` if they are on the same side of it. With `weights`, a disagreement costs the gap
    between two grades ("linear"), or its square ("quadratic").

    Chance comes from each assessor's own habits (Cohen's kappa), or with `pooled` from both
    together, as in Manning, Raghavan and Schütze.

    >>> kappa("RRNN", "RNNN")  # agreement 3/4, chance 1/2
    0.5
    >>> kappa([0, 1, 2, 3], [0, 1, 3, 2], weights="quadratic")
    0.8
    """
    assessors = read_assessors({"first assessor": first, "second assessor": second})
    tally: Tally = Counter(paired(*assessors).values())
    who = "Both assessors"
    if rel is not None:
        rel = checked({"rel": rel})["rel"]
        if weights is not None:
            raise InputError(
                f"rel={rel:g} leaves two labels, and weights= is for the gaps between grades. "
                "Pass one or the other."
            )
        check_scale(_all_grades(tally), "rel=")
        tally, who = as_relevant_or_not(tally, rel), f"At rel={rel:g}, both assessors"
    if weights is not None:
        choice("linear", "quadratic")("weights", weights)
        check_scale(_all_grades(tally), "weights=", MAX_GRADES)
    return _or_one(kappa_of(tally, weights, pooled=pooled), who, "kappa")


def kappa_of(tally: Tally, weights: str | None = None, *, pooled: bool = False) -> float | None:
    """None stands for 0/0."""
    distance, ours, theirs = WEIGHTS[weights], Counter[float](), Counter[float]()
    for (one, other), count in tally.items():
        ours[one] += count
        theirs[other] += count
    seen = sum(count * distance(*pair) for pair, count in tally.items())
    observed = Fraction(seen) / ours.total()
    if pooled:
        ours = theirs = ours + theirs
    expected = _total_distance(ours, theirs, distance) / (ours.total() * theirs.total())
    return float(1 - observed / expected) if expected else None


def krippendorff_alpha(
    judges: Iterable[Any], level: Literal["nominal", "ordinal", "interval"] | None = None
) -> float:
    """Agreement among any number of judges, who need not all have judged the same items.

    `judges` lists each one's judgments, in any one of the forms that `kappa` takes. An item
    with one judgment is left out. `level` says what a disagreement costs: always 1 ("nominal"),
    the square of the gap ("interval"), or the square of how many judgments lie between the two
    grades ("ordinal"), for which only the order of the grades matters. Unless given, it is
    "ordinal" for numbers and "nominal" for words.

    >>> krippendorff_alpha([[0, 1, 1], [0, 1, 0], [0, None, 1]])  # observed 2/8, expected 32/56
    0.5625
    """
    listed = _panel(judges)
    if level is not None:
        choice("nominal", "ordinal", "interval")("level", level)
    by_item = defaultdict(list)
    for grades in read_assessors({f"judge at index {at}": each for at, each in enumerate(listed)}):
        for item, grade in grades.items():
            by_item[item].append(grade)
    tally = Counter(
        tuple(sorted(grades, key=str)) for grades in by_item.values() if len(grades) > 1
    )
    if not tally:
        raise InputError("No item has two judgments. Check that the ids are spelt alike.")
    labels = _all_grades(tally)
    level = level or ("nominal" if all(isinstance(each, str) for each in labels) else "ordinal")
    if level != "nominal":
        check_scale(labels, f"level={level!r}", MAX_GRADES)
    return _or_one(alpha_of(tally, level), "The judges", "alpha")


def _panel(judges: Any) -> list[Any]:
    """Each judge's judgments."""
    if hasattr(judges, "columns"):
        raise InputError(
            "Found a table in place of the judges. If it has a column for each judge, pass those "
            "columns in a list, as in [table[name] for name in names]."
        )
    is_list = isinstance(judges, Iterable) and not isinstance(judges, Mapping | str)
    listed = list(judges) if is_list else []
    if len(listed) < 2 or not all(isinstance(each, Iterable | PathLike) for each in listed):
        raise InputError(
            f"Found {shown(judges)} in place of the judges. Pass a list of two or more judges' "
            "judgments, as in [first, second, third]."
        )
    first = listed[0]
    is_row = isinstance(first, Sized) and not hasattr(first, "keys") and not isinstance(first, str)
    if is_row and len(listed) > len(first):
        doubt = (
            f"A row is one judge, so these are {len(listed):,} judges of only {len(first)} items. "
            "If a row is an item, pass list(zip(*rows)). If it is a judge, pass "
            "[dict(enumerate(row)) for row in rows]."
        )
        if len(listed) > MAX_PANEL:
            raise InputError(doubt)
        warn(doubt)
    return listed


def alpha_of(tally: Tally, level: str = "ordinal") -> float | None:
    """None stands for 0/0."""
    everyone = _all_grades(tally)
    distance: Distance = ne if level == "nominal" else WEIGHTS["quadratic"]
    if level == "ordinal":
        distance = _by_rank(everyone)
    # Each judgment is set against the others of its item, and then against all the others.
    observed = sum(
        count * _total_distance(Counter(item), Counter(item), distance) / (len(item) - 1)
        for item, count in tally.items()
    )
    expected = _total_distance(everyone, everyone, distance) / (everyone.total() - 1)
    return float(1 - observed / expected) if expected else None


def as_relevant_or_not(tally: Tally, rel: float) -> Tally:
    verdicts = Counter[tuple[float, ...]]()
    for grades, count in tally.items():
        verdicts[tuple(grade >= rel for grade in grades)] += count
    return verdicts


def _all_grades(tally: Tally) -> Counter[float]:
    counts = Counter[float]()
    for grades, count in tally.items():
        for grade in grades:
            counts[grade] += count
    return counts


def _by_rank(counts: Counter[float]) -> Distance:
    """The squared gap between two grades' middle places, when all the judgments are sorted."""
    middle, below = {}, 0
    for grade in sorted(counts):
        middle[grade] = below + counts[grade] / 2
        below += counts[grade]
    return lambda one, other: (middle[one] - middle[other]) ** 2


def _total_distance(ours: Counter[float], theirs: Counter[float], distance: Distance) -> Fraction:
    """The sum over every way to pair one of our grades with one of theirs."""
    if distance is ne:  # every pair but the equal ones, which is quick for any number of labels
        return Fraction(ours.total() * theirs.total() - sum(ours[g] * theirs[g] for g in ours))
    return Fraction(sum(ours[g] * theirs[h] * distance(g, h) for g in ours for h in theirs))


def _or_one(value: float | None, who: str, name: str) -> float:
    if value is None:
        warn(
            f"{who} gave every item the same label, so {name} is 0/0: taken as 1, since "
            "they never disagree. Include items of both kinds to learn more."
        )
    return 1.0 if value is None else value
