"""What a comparison's table says, whatever format it is then written in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from irlearn._errors import shown
from irlearn._text import counted, decimal

from .comparison_rows import Design, Row
from .significance import TESTS


@dataclass(frozen=True)
class Cell:
    text: str = ""
    best: bool = False
    significant: bool = False


@dataclass(frozen=True)
class Table:
    head: list[str]  # the first column holds the runs' names, and the others hold numbers
    groups: dict[str, list[list[Cell]]]  # rows under a heading, which may be empty
    footnotes: list[str]


def full_table(design: Design, rows: Sequence[Row], notes: Sequence[str]) -> Table:
    """The runs under each measure in turn, so that more measures make it longer but no wider."""
    tested, correction = _test_count(rows) > 0, _correction(design, rows)
    head = ["Run", "Mean"]
    if tested:
        head += ["W/T/L", "Difference", f"{_confidence(design)} CI", "p"]
        head += [f"{correction} p"] if correction else []
    groups: dict[str, list[list[Cell]]] = {}
    for row in rows:
        cells = [Cell(row.run), Cell(decimal(row.mean), best=tested and row.best)]
        if row.run != design.baseline:
            cells += _against_baseline(row, corrected=bool(correction))
        elif tested:
            cells += [Cell(), Cell("baseline")]
        groups.setdefault(row.measure, []).append(cells + [Cell()] * (len(head) - len(cells)))
    legend = (
        "W/T/L counts the queries won, tied and lost. CI is Student's confidence interval for "
        "the mean difference, uncorrected."
    )
    return Table(head, groups, [_method(design, rows), *[legend] * tested, *notes])


def compact_table(design: Design, rows: Sequence[Row], notes: Sequence[str]) -> Table:
    """The table that papers print: a row per run, and a column per measure."""
    measures = list(dict.fromkeys(row.measure for row in rows))
    tested = _test_count(rows) > 0
    by_run = {row.run: [Cell(row.run)] for row in rows}
    for row in rows:
        by_run[row.run].append(Cell(decimal(row.mean), tested and row.best, row.significant))
    return Table(["Run", *measures], {"": list(by_run.values())}, [_method(design, rows), *notes])


def _test_count(rows: Sequence[Row]) -> int:
    """How many runs each measure tests against the baseline."""
    return len({row.run for row in rows}) - 1


def _correction(design: Design, rows: Sequence[Row]) -> str | None:
    """Whose correction to show. One test alone has nothing to be corrected for."""
    return design.correction.title() if design.correction and _test_count(rows) > 1 else None


def _against_baseline(row: Row, *, corrected: bool) -> list[Cell]:
    interval = f"[{_signed(row.ci_low)}, {_signed(row.ci_high)}]"
    *uncorrected, final = [row.p, row.p_adjusted] if corrected else [row.p]
    return [
        Cell(f"{row.wins}/{row.ties}/{row.losses}"),
        Cell(_signed(row.difference)),
        Cell(interval if math.isfinite(row.ci_low) else "none"),
        *(Cell(_probability(p)) for p in uncorrected),
        Cell(_probability(final), significant=row.significant),
    ]


def _method(design: Design, rows: Sequence[Row]) -> str:
    queries = counted(rows[0].wins + rows[0].ties + rows[0].losses, "query", "queries")
    tests = _test_count(rows)
    if not tests:
        return f"Means over {queries}. There is one run, so nothing is tested."
    ending = ", with no correction for multiple tests" if tests > 1 else ""
    if whose := _correction(design, rows):
        ending = (
            f", with {whose}'s correction over each measure's {tests} tests against the baseline"
        )
    return (
        f"Means over {queries}; the baseline is {shown(design.baseline)}. * marks p < "
        f"{design.alpha:g} in a two-sided {TESTS[design.test][1].format(seed=design.seed)}{ending}."
    )


def _confidence(design: Design) -> str:
    return f"{100 * (1 - design.alpha):.10g}%"


def _signed(value: float) -> str:
    """Three places, like the means, unless that would make a difference look like none."""
    return ("+" if value > 0 else "") + (f"{value:.3f}" if abs(value) > 0.0005 else decimal(value))


def _probability(p: float) -> str:
    return "<0.0001" if p < 0.0001 else f"{p:.4f}"
