"""What the calculator's page calls in its worker. See static/calculator.js."""

import base64
import re
import tempfile
import warnings
from collections.abc import Callable
from contextlib import chdir
from functools import cache
from pathlib import Path
from typing import Any, TypedDict, TypeVar

import irlearn as ir
from irlearn.display.style import panel
from irlearn.files.files import size_of
from irlearn.measures.names import resolve
from irlearn.measures.ranking import join
from irlearn.text import counted, decimal, html_text

MAX_BYTES = 50 * 2**20  # of text in one file; a browser gives Python little memory
Read = TypeVar("Read")


class Form(TypedDict):
    """The page's fields, as they were typed or chosen."""

    source: str  # "pattern" or "files"
    grades: str
    missed: str
    measures: str
    measure: str  # the one to work out, for this run and this query
    run: str
    query: str  # "" for the mean over them all
    yours: str


EXAMPLE = Form(
    source="pattern",
    grades="RNRNNRNN",
    missed="R",
    measures="AP, nDCG@10, P@5, R@5, RR",
    measure="AP",
    run="",
    query="",
    yours="",
)
_files: dict[str, dict[str, str]] = {}


def keep(qrels: dict[str, str], runs: dict[str, str]) -> None:
    """Hold the reader's files, each given by name in base64, so that they are sent only once."""
    _files.update(qrels=qrels, runs=runs)
    _qrels_and_runs.cache_clear()


def scores(form: Form) -> dict[str, Any]:
    """A table of scores, and the measures, runs and queries whose working may be asked for."""
    measures = measures_in(form["measures"])
    if form["source"] == "pattern":
        return {"html": _tiles(form, measures), "measure": measures, "run": [], "query": []}
    qrels, runs = _qrels_and_runs()
    first, *others = runs.values()
    table = _shown(
        lambda: ir.compare(qrels, runs, measures) if others else ir.evaluate(qrels, first, measures)
    )
    return {"html": table, "measure": measures, "run": list(runs), "query": ["", *qrels]}


def working(form: Form) -> str:
    return _shown(lambda: ir.explain(form["measure"], *_chosen(form)))


def diagnosis(form: Form) -> str:
    return _shown(lambda: ir.diagnose(form["measure"], *_chosen(form), form["yours"]))


def measures_in(text: str) -> list[str]:
    """The names in a list, where commas and spaces inside brackets belong to a name.

    >>> measures_in("AP, P @ 5; RBP(p=0.5, rel=2)@10 AP")
    ['AP', 'P@5', 'RBP(p=0.5, rel=2)@10']
    """
    names = re.findall(r"(?:\([^()]*\)|[^\s,;])+", re.sub(r"\s*([@(])\s*", r"\1", text))
    if not names:
        raise ir.InputError("Name at least one measure, such as AP or nDCG@10.")
    return list(dict.fromkeys(names))


def _pattern(form: Form) -> tuple[dict[str, float], list[str]]:
    grades, missed = (re.sub(r"""[\s"'\[\]]""", "", form[name]) for name in ("grades", "missed"))
    if not grades:
        raise ir.InputError("Type the results' grades in rank order, such as RNRNN.")
    return ir.from_grades(grades, missed=missed)


def _tiles(form: Form, measures: list[str]) -> str:
    """A pattern's scores, under a line that says how it was read."""
    judgments, ranking = _pattern(form)
    query = join(judgments, ranking)
    tiles = "".join(
        f"<div><dt>{html_text(name)}</dt><dd>{decimal(resolve(name).of(query))}</dd></div>"
        for name in measures
    )
    hits = len(query.hits(None, 1))
    return (
        f"<p>{counted(len(ranking), 'result')}: {hits} relevant, and "
        f'{query.relevant_count(1) - hits} missed.</p><dl class="tiles">{tiles}</dl>'
    )


def _chosen(form: Form) -> tuple[Any, Any]:
    """The judgments and the results that are to be worked out."""
    if form["source"] == "pattern":
        return _pattern(form)
    qrels, runs = _qrels_and_runs()
    run, query = runs[form["run"]], form["query"]
    if query:
        return qrels[query], run.get(query, [])
    # Most of a TREC run's queries have no judgments, and only their number can matter.
    return qrels, {name: run[name] if name in qrels else list(run[name])[:1] for name in run}


@cache
def _qrels_and_runs() -> tuple[ir.Qrels, dict[str, ir.Run]]:
    (qrels,) = (_read(ir.read_qrels, *file) for file in _files["qrels"].items())
    return qrels, {name: _read(ir.read_run, name, data) for name, data in _files["runs"].items()}


def _read(reader: Callable[[Path], Read], name: str, data: str) -> Read:
    # From inside its folder, so that messages call the file by its name alone.
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        file = Path(name)
        file.write_bytes(base64.b64decode(data))
        if size_of(file) > MAX_BYTES:
            raise ir.InputError(
                f"{name} holds over {MAX_BYTES >> 20} MB of text, which is the limit on this "
                "page. For bigger files, install irlearn."
            )
        with warnings.catch_warnings(action="ignore"):  # the table repeats them as notes
            return reader(file)


def _shown(make: Callable[[], Any]) -> str:
    """A result's HTML, with any doubt about the input that it does not state itself."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        markup: str = make()._repr_html_()
    doubts = dict.fromkeys(
        html_text(each.message) for each in caught if each.category is ir.InputWarning
    )
    notes = "".join(panel("note", doubt) for doubt in doubts if doubt not in markup)
    return f'<div class="scrolls" tabindex="0">{markup}</div>{notes}'
