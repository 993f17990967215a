"""The options that most measures have: where the list ends, and what is relevant."""

from dataclasses import replace
from math import inf, nextafter
from typing import Any

from .attempt import Attempt
from .mistake import DEFAULT_CONVENTION, Mistake, has_cutoff
from .option import MeasureOption, as_meant, choice, is_count, number
from .ranking import join


def _check_cutoff(name: str, value: Any) -> Any:
    wanted = "a whole number of results, 1 or more, or None for the whole list"
    return None if value is None else number(is_count, wanted)(name, value)


ONE_SHORT = Mistake(
    "cutoff-one-short",
    "Stopped one result early",
    "You stopped just before rank {k}. The top {k} includes it.",
    when=has_cutoff,
    reads=lambda a: a.with_options(k=a.places - 1),
)
ONE_LONG = Mistake(
    "cutoff-one-long",
    "Went one result too far",
    "You went one result past rank {k}, as happens when ranks are counted from 0.",
    when=has_cutoff,
    reads=lambda a: a.with_options(k=a.places + 1),
)
K = MeasureOption(
    "k",
    None,
    _check_cutoff,
    label="Cutoff k",
    offers=lambda extent: range(1, max(extent.length, 1) + 1),
    longest=lambda length: max(length, 1),
    mistakes=(
        Mistake(
            "cutoff-ignored",
            "Ignored the cutoff",
            "You scored the whole list of {listed:result}, with no cutoff. Here k is {k}.",
            when=has_cutoff,
            reads=lambda a: a.with_options(k=None),
        ),
        ONE_SHORT,
        ONE_LONG,
    ),
)


def _unjudged_as_relevant(a: Attempt) -> float:
    assumed = dict.fromkeys(a.seen, a.measure.threshold) | dict(a.judgments)
    return a.measure.of(replace(join(assumed, a.seen), all_grades=list(a.judgments.values())))


REL = MeasureOption(
    "rel",
    1,
    number(
        lambda rel: rel > 0,
        "above 0: it is the lowest grade that is relevant",
        tidy=lambda rel: min(rel, as_meant(rel)),  # never up, past a grade that equals it
    ),
    label="Relevant from",
    offers=lambda extent: [grade for grade in extent.grades if grade > 0],
    on_request=True,
    in_words=lambda rel: "" if rel == 1 else f"A grade of {rel} or more is relevant.",
    mistakes=(
        Mistake(
            "judged-as-relevant",
            "Took every judged document as relevant",
            "You took every judged document as relevant, {judged} in all. Those with a grade of "
            "{rel} or more number {relevant}; a grade of 0 says that a document is not relevant.",
            reads=lambda a: a.regraded(lambda grade: max(grade, a.measure.threshold)),
        ),
        Mistake(
            "threshold-of-two",
            "Counted only grades of 2 or more",
            "You counted a document as relevant from grade 2. Here a grade of {rel} is the least "
            "that counts, which makes {relevant:relevant document}.",
            options={"rel": 2},
            whose="collections where grade 1 is too weak to count",
            plausible=lambda a: a.top_grade >= 2,
        ),
        Mistake(
            "threshold-of-one",
            "Counted every grade above 0",
            "You counted a document as relevant from grade 1. Here a grade of {rel} is the least "
            "that counts, which makes {relevant:relevant document}.",
            options={"rel": 1},
            whose=DEFAULT_CONVENTION,
        ),
        Mistake(
            "threshold-excluded",
            "Wrote > for >=",
            "You counted only grades above {rel}. A grade of exactly {rel} is relevant too.",
            plausible=lambda a: a.top_grade > a.measure.threshold,
            reads=lambda a: a.with_options(rel=nextafter(a.measure.threshold, inf)),
        ),
        Mistake(
            "higher-grades-excluded",
            "Wrote == for >=",
            "You counted only grades of exactly {rel}. Higher grades are relevant too, which "
            "makes {relevant:relevant document}.",
            reads=lambda a: a.regraded(lambda grade: 0 if grade > a.measure.threshold else grade),
        ),
        Mistake(
            "unjudged-as-relevant",
            "Took unjudged results as relevant",
            "You counted the {unjudged:unjudged result} as relevant. Unjudged counts as not "
            "relevant.",
            _unjudged_as_relevant,
        ),
    ),
)

# Every measure has this one. It changes the list, so no arithmetic needs to know of it.
JUDGED_ONLY = MeasureOption(
    "judged_only",
    False,
    choice(True, False),
    label="Judged only",
    offers=lambda extent: (False, True),
    on_request=True,
    in_words=lambda is_on: "Take the unjudged results out first." if is_on else "",
    mistakes=(
        Mistake(
            "unjudged-removed",
            "Took the unjudged results out",
            "You closed up the list over its {unjudged:unjudged result}. Here an unjudged result "
            "keeps its place.",
            options={"judged_only": True},
            whose="condensed lists, which hold judged results alone",
        ),
        Mistake(
            "unjudged-kept",
            "Left the unjudged results in",
            "You scored all {listed:result}. Here the unjudged ones are taken out first.",
            options={"judged_only": False},
            whose=DEFAULT_CONVENTION,
        ),
    ),
)
