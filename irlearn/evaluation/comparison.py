"""What `compare` gives back, and what its tables say."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count, product
from string import ascii_lowercase
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from irlearn.display.tables import Cell, Table, report
from irlearn.errors import shown
from irlearn.text import counted, decimal

from .paired_test import confidence, probability, signed, signed_interval
from .result import Evaluation
from .significance import TESTS

if TYPE_CHECKING:
    import pandas as pd


_LEGEND = (
    "W/T/L counts the queries won, tied and lost. CI is Student's confidence interval for the mean "
    "difference, uncorrected."
)


@dataclass(frozen=True)
class Design:
    """How the runs are tested."""

    baseline: str
    test: str
    correction: str | None
    alpha: float
    seed: int
    all_pairs: bool = False

    def pairs(self, runs: list[str]) -> list[tuple[str, str]]:
        """Each run with each that it is tested against."""
        if self.all_pairs:
            return [(run, earlier) for at, run in enumerate(runs) for earlier in runs[:at]]
        return [(run, self.baseline) for run in runs if run != self.baseline]


@dataclass(frozen=True)
class Outcome:
    """One run against another, by one measure."""

    measure: str
    run: str
    baseline: str
    mean: float
    best: bool
    wins: int
    ties: int
    losses: int
    difference: float
    ci_low: float
    ci_high: float
    p: float
    p_adjusted: float
    significant: bool
    winner: str | None  # the better of the two, if the test tells them apart


class Comparison:
    """Several runs on the same queries, tested in pairs. `compare` makes one.

    `.results[name]` is a run's own evaluation, `.baseline` is the baseline's name, and `.notes`
    holds whatever could surprise.
    """

    __module__ = "irlearn"

    def __init__(
        self,
        results: Mapping[str, Evaluation],
        design: Design,
        rows: Sequence[Outcome],
        footnotes: Sequence[str],
        remarks: Sequence[str],
    ) -> None:
        self._results = dict(results)
        self.baseline = design.baseline
        self.notes: list[str] = [*footnotes, *remarks]
        # Remarks, as on tied scores, are for the experimenter, and stay out of a report's table.
        self._design, self._rows, self._footnotes = design, rows, footnotes

    @property
    def results(self) -> Mapping[str, Evaluation]:
        """Each run's own evaluation, by name."""
        return MappingProxyType(self._results)

    def to_dataframe(self) -> "pd.DataFrame":
        """The unrounded numbers, indexed by measure and run.

        The baseline's rows compare it with itself: every query ties, and p is 1. With
        `pairs="all"` there is a row for each pair, indexed by measure, run and baseline.
        """
        import pandas as pd

        index = ["measure", "run", *(["baseline"] if self._design.all_pairs else [])]
        return pd.DataFrame(self._records()).set_index(index)

    def _records(self) -> list[dict[str, Any]]:
        records = [asdict(row) for row in self._rows]
        means = {(row.measure, row.run): row.mean for row in self._rows}
        for record in records:
            del record["winner"]
            if self._design.all_pairs:
                record["baseline_mean"] = means[record["measure"], record["baseline"]]
            else:
                del record["baseline"]
        return [record for record in records if record["run"] != record.get("baseline")]

    def to_markdown(self, *, compact: bool = False) -> str:
        """The table as Markdown. `compact` keeps just the means and their marks, a row per run."""
        return self._for_report(compact).as_markdown()

    def to_latex(self, *, compact: bool = False) -> str:
        """The table as LaTeX that needs only booktabs. `compact` is as in `to_markdown`."""
        return self._for_report(compact).as_latex()

    def _for_report(self, compact: bool) -> Table:
        table = _in_brief if compact else _in_full
        return table(self._design, self._rows, self._footnotes)

    def __repr__(self) -> str:
        return _in_full(self._design, self._rows, self.notes).as_text()

    def _repr_html_(self) -> str:
        return _in_full(self._design, self._rows, self.notes).as_html()


def _in_full(design: Design, rows: Sequence[Outcome], notes: Sequence[str]) -> Table:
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


def _in_brief(design: Design, rows: Sequence[Outcome], notes: Sequence[str]) -> Table:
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
