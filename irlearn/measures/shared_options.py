"""The options that most measures have: where the list ends, and what is relevant."""

from typing import Any

from .option import MeasureOption, as_meant, choice, is_count, number


def _check_cutoff(name: str, value: Any) -> Any:
    wanted = "a whole number of results, 1 or more, or None for the whole list"
    return None if value is None else number(is_count, wanted)(name, value)


K = MeasureOption(
    "k",
    None,
    _check_cutoff,
    label="Cutoff k",
    offers=lambda extent: range(1, max(extent.length, 1) + 1),
    longest=lambda length: max(length, 1),
)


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
)

# Every measure has this one. It changes the list, so no arithmetic needs to know of it.
JUDGED_ONLY = MeasureOption(
    "judged_only",
    False,
    choice(True, False),
    label="Judged only",
    offers=lambda extent: (False, True),
    on_request=True,
)
