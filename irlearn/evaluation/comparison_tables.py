"""What a comparison's tables say, in any format."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, product
from string import ascii_lowercase

from irlearn.display.tables import Cell, Table, report
from irlearn.errors import shown
from irlearn.text import counted, decimal

from .design import Design
from .outcomes import Outcome
from .significance import TESTS

_LEGEND = (
    "W/T/L counts the queries won, tied and lost. CI is Student's confidence interval for the mean "
    "difference, uncorrected."
)


def in_full(design: Design, rows: Sequence[Outcome], notes: Sequence[str]) -> Table:
    """The runs under each measure in turn, so that more measures make it longer but no wider."""
    tested, correction = _test_count(rows) > 0, _correction(design, rows)
    head = ["Run", "Mean"]
    if tested:
        head += ["Against"] if design.all_pairs else []
        head += ["W/T/L", "Difference", f"{confidence(design.alpha)} CI", "p"]
        head += [f"{correction} p"] if correction else []
    names, means, letters = _names(design, rows), _means(design, rows), _letters(rows)
    groups: dict[str, list[list[str | Cell]]] = {}
    for row in rows:
        mean = means.pop((row.measure, row.run), None)  # a run's further pairs go under its first
        cells: list[str | Cell] = [names[row.run], mean] if mean else ["", Cell()]
        if row.run != row.baseline:
            cells += [Cell(letters[row.baseline])] if design.all_pairs else []
            cells += _test_cells(row, design.alpha, corrected=bool(correction))
        elif tested and not design.all_pairs:
            cells += [Cell(), Cell("baseline")]
        groups.setdefault(row.measure, []).append(cells + [Cell()] * (len(head) - len(cells)))
    method = _method(design, rows, starred=True)
    return report(head, groups, [method, *([_LEGEND] if tested else []), *notes])


def in_brief(design: Design, rows: Sequence[Outcome], notes: Sequence[str]) -> Table:
    """The table that papers print: a row per run, and a column per measure."""
    measures = list(dict.fromkeys(row.measure for row in rows))
    means = _means(design, rows)
    if not design.all_pairs:
        for row in rows:
            key = row.measure, row.run
            means[key] = replace(means[key], significant=row.significant)
    lines: list[list[str | Cell]] = [
        [name, *(means[measure, run] for measure in measures)]
        for run, name in _names(design, rows).items()
    ]
    method = _method(design, rows, starred=not design.all_pairs)
    return report(["Run", *measures], {"": lines}, [method, *notes])


def _letters(rows: Sequence[Outcome]) -> dict[str, str]:
    """a to z, and then aa, ab and so on."""
    labels = ("".join(each) for size in count(1) for each in product(ascii_lowercase, repeat=size))
    return dict(zip(dict.fromkeys(row.run for row in rows), labels, strict=False))


def _names(design: Design, rows: Sequence[Outcome]) -> dict[str, str]:
    return {
        run: f"({letter}) {run}" if design.all_pairs else run
        for run, letter in _letters(rows).items()
    }


def _means(design: Design, rows: Sequence[Outcome]) -> dict[tuple[str, str], Cell]:
    """By measure and run, with the letters of the runs that each beats."""
    letters, tested = _letters(rows), _test_count(rows) > 0
    beaten: dict[tuple[str, str], list[str]] = {}
    for row in rows:
        if design.all_pairs and row.winner is not None:
            loser = row.baseline if row.winner == row.run else row.run
            beaten.setdefault((row.measure, row.winner), []).append(letters[loser])
    between = "" if len(letters) <= len(ascii_lowercase) else ","
    return {
        (row.measure, row.run): Cell(
            decimal(row.mean),
            best=tested and row.best,
            letters=between.join(beaten.get((row.measure, row.run), [])),
        )
        for row in rows
    }


def _test_count(rows: Sequence[Outcome]) -> int:
    """How many pairs each measure tests."""
    return sum(row.run != row.baseline for row in rows if row.measure == rows[0].measure)


def _correction(design: Design, rows: Sequence[Outcome]) -> str | None:
    """Whose correction to show. One test alone has nothing to be corrected for."""
    return design.correction.title() if design.correction and _test_count(rows) > 1 else None


def _test_cells(row: Outcome, alpha: float, *, corrected: bool) -> list[Cell]:
    *uncorrected, final = [row.p, row.p_adjusted] if corrected else [row.p]
    return [
        Cell(f"{row.wins}/{row.ties}/{row.losses}"),
        Cell(signed(row.difference)),
        Cell(signed_interval(row.ci_low, row.ci_high)),
        *(Cell(probability(p, alpha)) for p in uncorrected),
        Cell(probability(final, alpha), significant=row.significant),
    ]


def _method(design: Design, rows: Sequence[Outcome], *, starred: bool) -> str:
    queries = counted(rows[0].wins + rows[0].ties + rows[0].losses, "query", "queries")
    tests = _test_count(rows)
    if not tests:
        return f"Means over {queries}. There is one run, so nothing is tested."
    rule = f"p < {design.alpha:g} in a two-sided {TESTS[design.test][1].format(seed=design.seed)}"
    if whose := _correction(design, rows):
        family = "pairs of runs" if design.all_pairs else "tests against the baseline"
        rule += f", with {whose}'s correction over each measure's {tests} {family}"
    elif tests > 1:
        rule += ", with no correction for multiple tests"
    if not design.all_pairs:
        return f"Means over {queries}; the baseline is {shown(design.baseline)}. * marks {rule}."
    stars = " * marks those pairs." if starred else ""
    return f"Means over {queries}. Letters name the runs that a run beats at {rule}.{stars}"


def confidence(alpha: float) -> str:
    return f"{100 * (1 - alpha):.10g}%"


def signed(value: float) -> str:
    """Three places, like the means, unless that would make a difference look like none."""
    return ("+" if value > 0 else "") + (f"{value:.3f}" if abs(value) > 0.0005 else decimal(value))


def signed_interval(low: float, high: float) -> str:
    return f"[{signed(low)}, {signed(high)}]" if math.isfinite(low) else "none"


def probability(p: float, alpha: float) -> str:
    """Four places, unless rounding would carry it across alpha.

    >>> probability(0.0312, 0.05), probability(0.04997, 0.05), probability(1e-9, 0.05)
    ('0.0312', '0.04997', '<0.0001')
    """
    if p < 0.0001:
        return "<0.0001"
    places = next(n for n in count(4) if (round(p, n) < alpha) == (p < alpha))
    return f"{p:.{places}f}"
