"""A few rankings and their scores, in one small table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from irlearn.errors import InputError, shown
from irlearn.measures.inputs import Judgments, Ranking, read_query
from irlearn.measures.names import MeasureLike, resolve
from irlearn.measures.ranking import join
from irlearn.text import decimal

from .style import GREEN, ORANGE, tint
from .tables import Markup, Table

MOST_GRADES = 20


@dataclass(frozen=True, repr=False)
class _Scores:
    head: list[str]
    rows: list[list[str]]  # name, grades, missed grades, then the scores

    def __repr__(self) -> str:
        return Table(self.head, self.rows, left=(0, 1, 2)).as_text()

    def _repr_html_(self) -> str:
        rows = [
            [name, _boxes(found, GREEN), _boxes(missed, ORANGE), *scores]
            for name, found, missed, *scores in self.rows
        ]
        return Table(self.head, rows, left=(0, 1, 2)).as_html()


def side_by_side(
    cases: Mapping[str, tuple[Judgments, Ranking]],
    measures: MeasureLike | Sequence[MeasureLike],
    *,
    digits: int | None = None,
) -> object:
    """A table of a few rankings' grades and scores. `cases` is {name: (judgments, ranking)}.

    >>> from irlearn import from_grades
    >>> side_by_side({"early": from_grades("RNN", 1), "late": from_grades("NNR", 1)}, ["P", "AP"])
    list   grades  missed grades      P     AP
    early  1 0 0   1              0.333  0.500
    late   0 0 1   1              0.333  0.167
    """
    resolved = [
        resolve(each)
        for each in ([measures] if isinstance(measures, str) or callable(measures) else measures)
    ]
    if not isinstance(cases, Mapping):
        raise InputError(f"cases is {shown(cases)}. Pass {{name: (judgments, ranking)}}.")
    rows = []
    for name, case in cases.items():
        if not isinstance(case, tuple) or len(case) != 2:
            raise InputError(f"{shown(name)} must be a pair: (judgments, ranking).")
        grades, order = read_query(*case)
        missed = sorted(
            (grades[id_] for id_ in grades.keys() - set(order) if grades[id_] > 0), reverse=True
        )
        scores = [decimal(measure.of(join(grades, order)), digits) for measure in resolved]
        rows.append(
            [str(name), _pattern([grades.get(id_) for id_ in order]), _pattern(missed), *scores]
        )
    return _Scores(["list", "grades", "missed grades", *map(str, resolved)], rows)


def _pattern(grades: Sequence[float | None]) -> str:
    marks = ["?" if grade is None else f"{grade:g}" for grade in grades[:MOST_GRADES]]
    return " ".join([*marks, "…"] if len(grades) > MOST_GRADES else marks) or "none"


def _boxes(pattern: str, colour: str) -> str:
    """A pattern of grades in HTML, with those above 0 in bold."""
    strong = f";font-weight:bold;background-color:{tint(colour, 0.25)}"

    def box(mark: str) -> str:
        look = strong if mark[0].isdigit() and mark != "0" else ""
        return f'<span style="padding:1px 4px{look}">{mark}</span>'

    return Markup(" ".join(map(box, pattern.split())))
