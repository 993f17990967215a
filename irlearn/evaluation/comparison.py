"""What `compare` gives back, and what its tables say."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count, product, zip_longest
from string import ascii_lowercase
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from irlearn.display.style import grade_mark
from irlearn.display.tables import Cell, Table, report
from irlearn.errors import shown
from irlearn.files.passages import read_documents
from irlearn.measures.catalogue import checked
from irlearn.text import counted, decimal

from .comparison_runs import PairedRuns
from .paired_test import confidence, probability, signed, signed_interval
from .result import Evaluation
from .significance import TESTS, choice

if TYPE_CHECKING:
    import pandas as pd


LONGEST_TEXT = 60  # characters of a document, beside its id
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
    t: float | None
    df: int | None


class Comparison:
    """Several runs on the same queries, tested in pairs. `compare` makes one.

    `.results[name]` is a run's own evaluation, `.baseline` is the baseline's name, and `.notes`
    holds whatever could surprise.
    """

    __module__ = "irlearn"

    def __init__(
        self, paired: PairedRuns, design: Design, rows: Sequence[Outcome], footnotes: Sequence[str]
    ) -> None:
        self._paired, self.baseline = paired, design.baseline
        self.notes: list[str] = [*footnotes, *paired.remarks]
        # Remarks, as on tied scores, are for the experimenter, and stay out of a report's table.
        self._design, self._rows, self._footnotes = design, rows, footnotes

    @property
    def results(self) -> Mapping[str, Evaluation]:
        """Each run's own evaluation, by name."""
        return MappingProxyType(self._paired.results)

    def to_dataframe(self) -> "pd.DataFrame":
        """The unrounded numbers, indexed by measure and run. A t-test has `t` and `df`.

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

    def to_markdown(self, *, compact: bool = False, digits: int | None = None) -> str:
        """The table as Markdown. `compact` keeps just the means and their marks, a row per run."""
        return self._for_report(compact, digits).as_markdown()

    def to_latex(self, *, compact: bool = False, digits: int | None = None) -> str:
        """The table as LaTeX that needs only booktabs. `digits` sets the decimal places."""
        return self._for_report(compact, digits).as_latex()

    def show(self, query: str | int, *runs: str, texts: Any = None, k: int = 10) -> Table:
        """One query's top k under each run, or under those named, side by side with their grades.

        `texts` is {id: text} for the documents, or a file or a folder of them.
        """
        names = [choice("run", name, [*self.results]) for name in runs] or [*self.results]
        words, k = {} if texts is None else read_documents(texts), checked({"k": k})["k"]
        results = [self.results[name] for name in names]
        lists = [result._one_query(query) for result in results]
        grades, id_ = lists[0][0], str(query).strip()

        def entry(document: str | None) -> str:
            if document is None:
                return ""
            grade, text = grades.get(document), " ".join(words.get(document, "").split())
            text = text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}…"
            return f"{grade_mark(grade, (grade or 0) > 0)}  {document}{': ' * bool(text)}{text}"

        by_rank = zip_longest(*(ranking[:k] for _, ranking in lists))
        rows = [[str(rank), *map(entry, documents)] for rank, documents in enumerate(by_rank, 1)]
        scores = [result._by_query()[id_] for result in results]
        rows += [[label, *(decimal(each[label]) for each in scores)] for label in scores[0]]
        note = f"Query {shown(id_)}. Each result has its grade: ● is relevant, and ? is unjudged."
        return Table(["Rank", *names], rows, left=range(len(names) + 1), notes=[note])

    def _for_report(self, compact: bool, digits: int | None) -> Table:
        table = _in_brief if compact else _in_full
        return table(self._design, self._rows, self._footnotes, digits)

    def __repr__(self) -> str:
        return _in_full(self._design, self._rows, self.notes).as_text()

    def _repr_html_(self) -> str:
        return _in_full(self._design, self._rows, self.notes).as_html()


def _in_full(
    design: Design, rows: Sequence[Outcome], notes: Sequence[str], digits: int | None = None
) -> Table:
    """The runs under each measure in turn, so that more measures make it longer but no wider."""
    tested, correction = _test_count(rows) > 0, _correction(design, rows)
    head = ["Run", "Mean"]
    if tested:
        head += ["Against"] if design.all_pairs else []
        head += ["W/T/L", "Difference", f"{confidence(design.alpha)} CI", "p"]
        head += [f"{correction} p"] if correction else []
    names, means, letters = _names(design, rows), _means(design, rows, digits), _letters(rows)
    groups: dict[str, list[list[str | Cell]]] = {}
    for row in rows:
        mean = means.pop((row.measure, row.run), None)  # a run's further pairs go under its first
        cells: list[str | Cell] = [names[row.run], mean] if mean else ["", Cell()]
        if row.run != row.baseline:
            cells += [Cell(letters[row.baseline])] if design.all_pairs else []
            cells += _test_cells(row, design.alpha, digits, corrected=bool(correction))
        elif tested and not design.all_pairs:
            cells += [Cell(), Cell("baseline")]
        groups.setdefault(row.measure, []).append(cells + [Cell()] * (len(head) - len(cells)))
    method = _method(design, rows, starred=True)
    return report(head, groups, [method, *([_LEGEND] if tested else []), *notes])


def _in_brief(
    design: Design, rows: Sequence[Outcome], notes: Sequence[str], digits: int | None = None
) -> Table:
    """The table that papers print: a row per run, and a column per measure."""
    measures = list(dict.fromkeys(row.measure for row in rows))
    means = _means(design, rows, digits)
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


def _means(
    design: Design, rows: Sequence[Outcome], digits: int | None
) -> dict[tuple[str, str], Cell]:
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
            decimal(row.mean, digits),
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


def _test_cells(row: Outcome, alpha: float, digits: int | None, *, corrected: bool) -> list[Cell]:
    *uncorrected, final = [row.p, row.p_adjusted] if corrected else [row.p]
    return [
        Cell(f"{row.wins}/{row.ties}/{row.losses}"),
        Cell(signed(row.difference, digits)),
        Cell(signed_interval(row.ci_low, row.ci_high, digits)),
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
