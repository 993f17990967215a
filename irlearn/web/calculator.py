"""What the calculator's page calls in its worker. See static/calculator.js."""

import base64
import re
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import chdir, contextmanager
from functools import cache
from itertools import cycle, starmap
from pathlib import Path
from typing import Any

import irlearn as ir
from irlearn.display.explain import holds_many_queries
from irlearn.display.matrix import agreement_matrix
from irlearn.display.style import panel
from irlearn.files.columns import UnknownColumns
from irlearn.files.files import size_of
from irlearn.files.qrels import load_qrels
from irlearn.files.run import systems_in
from irlearn.measures.confusion_matrix import KAPPA, POOLED_KAPPA, find_rate, rate_only
from irlearn.measures.names import resolve
from irlearn.measures.ranking import join
from irlearn.text import counted, decimal, html_attribute, html_text

MAX_BYTES = 50 * 2**20  # of text in one file; a browser gives Python little memory
MAX_COLUMNS = 40  # that the reader is asked about

Form = Mapping[str, str]  # the page's fields by name, as they were typed or chosen

EXAMPLE = {
    "source": "pattern",  # or "counts", "judges" or "files"
    "grades": "RNRNNRNN",
    "missed": "R",
    "relevant": "",
    "measures": "AP, nDCG@10, P@5, R@5, RR",
    "measure": "AP",  # the one to work out
    "yours": "",
}
_files: dict[str, dict[str, str]] = {}
_ADVICE_FOR_A_PAGE = {
    "grades=": "Change the grades in the file to numbers, higher for better.",
    "columns=": "To say what the columns hold, name them in a header: query, document, and grade, "
    "score, rank or distance.",
}


def keep(qrels: dict[str, str], runs: dict[str, str], packages: str = "") -> None:
    """Hold the reader's files, each given by name in base64, so that they are sent only once.

    `packages` is an archive of what reads workbooks, which most readers never need.
    """
    _files.update(qrels=qrels, runs=runs)
    _read.cache_clear()
    if packages and (archive := f"{tempfile.gettempdir()}/workbooks.zip") not in sys.path:
        Path(archive).write_bytes(base64.b64decode(packages))
        sys.path.append(archive)


def scores(form: Form) -> dict[str, Any]:
    """A table of scores, and the measures, runs and queries whose working may be asked for."""
    measures = _measures(form)
    if form["source"] != "files":
        return {"html": _tiles(form, measures), "measure": measures, "run": [], "query": []}
    try:
        qrels, runs = _qrels_and_runs(form)
    except _Unsure as unsure:
        return {"columns": unsure.args}
    first, *others = runs.values()
    table = _shown(
        lambda: ir.compare(qrels, runs, measures) if others else ir.evaluate(qrels, first, measures)
    )
    return {"html": table, "measure": measures, "run": list(runs), "query": ["", *qrels]}


def working(form: Form) -> str:
    return _shown(lambda: ir.explain(form["measure"], *_chosen(form, form["measure"])))


def diagnosis(form: Form) -> str:
    measure = form["measure"]
    return _shown(lambda: ir.diagnose(measure, *_chosen(form, measure), form["yours"]))


def measures_in(text: str) -> list[str]:
    """The names in a list, where commas and spaces inside brackets belong to a name.

    >>> measures_in("AP, P @ 5; RBP(p=0.5, rel=2)@10 AP")
    ['AP', 'P@5', 'RBP(p=0.5, rel=2)@10']
    """
    names = re.findall(r"(?:\([^()]*\)|[^\s,;])+", re.sub(r"\s*([@(])\s*", r"\1", text))
    if not names:
        raise ir.InputError("Name at least one measure, such as AP or nDCG@10.")
    return list(dict.fromkeys(names))


def _measures(form: Form) -> list[str]:
    if form["source"] == "judges":
        return ["Kappa", "Pooled kappa"]
    if form["source"] != "counts":
        return measures_in(form["measures"])
    named = measures_in(form["set_measures"])
    asked = [find_rate(name) for name in named]
    more = ["Fallout", "Accuracy"] if form["tn"].strip() else []
    return named + [name for name in more if find_rate(name) not in asked]


def _bare(text: str) -> str:
    return re.sub(r"""[\s"'\[\]]""", "", text)


def _whole(text: str, name: str) -> int:
    if not re.fullmatch(r"\d{1,15}|\d{1,3}(,\d{3}){1,4}", digits := _bare(text)):
        raise ir.InputError(f"{name} must be a whole number, 0 or more.")
    return int(digits.replace(",", ""))


def _pattern(form: Form) -> tuple[Any, Any]:
    """One query's judgments and ranking or, if there are semicolons, qrels and a run."""
    grades, missed, relevant = (
        _bare(form[name]).rstrip(";").split(";") for name in ("grades", "missed", "relevant")
    )
    if not any(grades):
        raise ir.InputError("Type the results' grades in rank order, such as RNRNN.")
    queries = [f"q{number}" for number in range(1, len(grades) + 1)]
    given: list[Any] = (
        [_whole(x, "The number relevant") for x in relevant] if any(relevant) else missed
    )
    if len(given) not in (1, len(grades)):
        raise ir.InputError(
            f"There are {counted(len(grades), 'list')} of results. Give the missed or relevant "
            "documents once for all, or once for each."
        )
    option = "relevant" if any(relevant) else "missed"
    if len(grades) == 1:
        return ir.from_grades(grades[0], **{option: given[0]})
    each = dict(zip(queries, cycle(given)))
    return ir.from_grades(dict(zip(queries, grades, strict=True)), **{option: each})


def _counts(form: Form, measure: str) -> tuple[Any, Any]:
    tp, fp, fn = (_whole(form[name], name.upper()) for name in ("tp", "fp", "fn"))
    if rate_only(measure) or find_rate(measure) is find_rate("Fallout"):
        tn = _whole(form["tn"], f"For {measure}, TN")
        if find_rate(measure) in (KAPPA, POOLED_KAPPA):
            return agreement_matrix([[tp, fn], [fp, tn]], "RN"), None
        return ir.retrieval_matrix(*ir.from_counts(tp=tp, fp=fp, fn=fn, tn=tn)), None
    if not (resolved := resolve(measure)).definition.ignores_order(resolved.options):
        raise ir.InputError(f"{measure} needs the order of the results. Type a pattern instead.")
    return ir.from_counts(tp=tp, fp=fp, fn=fn)


def _chosen(form: Form, measure: str) -> tuple[Any, Any]:
    """What a measure is to be worked out from."""
    if form["source"] == "pattern":
        return _pattern(form)
    if form["source"] == "counts":
        return _counts(form, measure)
    if form["source"] == "judges":
        first, second = (ir.from_grades(_bare(form[name])) for name in ("first", "second"))
        return [*map(first[0].get, first[1])], [*map(second[0].get, second[1])]
    qrels, runs = _qrels_and_runs(form)
    run, query = runs[form["run"]], form["query"]
    if query:
        return qrels[query], run.get(query, [])
    # Most of a TREC run's queries have no judgments, and only their number can matter.
    return qrels, {name: run[name] if name in qrels else list(run[name])[:1] for name in run}


def _tiles(form: Form, measures: list[str]) -> str:
    """The scores of what was typed. A pattern's come under a line that says how it was read."""

    def score(name: str) -> float:
        first, second = _chosen(form, name)
        if second is None or rate_only(name):
            return ir.explain(name, first, second).value
        if holds_many_queries(first):
            return ir.evaluate(first, second, name).mean[name]
        return resolve(name).of(join(first, second))

    with warnings.catch_warnings(action="ignore"), _advice_for_a_page():  # the working has them
        tiles = "".join(
            f"<div><dt>{html_text(name)}</dt><dd>{decimal(score(name))}</dd></div>"
            for name in measures
        )
    as_read = _as_read(*_pattern(form)) if form["source"] == "pattern" else ""
    return f'{as_read}<dl class="tiles">{tiles}</dl>'


def _as_read(judgments: Any, ranking: Any) -> str:
    if holds_many_queries(judgments):
        return f"<p>Means over {counted(len(ranking), 'query', 'queries')}.</p>"
    query = join(judgments, ranking)
    hits = len(query.hits(None, 1))
    missed = query.relevant_count(1) - hits
    return f"<p>{counted(len(ranking), 'result')}: {hits} relevant, and {missed} missed.</p>"


class _Unsure(Exception):
    """The reader must say what a file's columns hold: (the fields' prefix, a form that asks)."""


def _qrels_and_runs(form: Form) -> tuple[ir.Qrels, dict[str, ir.Run]]:
    def read(kind: str, name: str) -> Any:
        prefix = f"{kind}/{name}/"
        try:
            return _read(kind, name)
        except UnknownColumns as error:
            if f"{prefix}sure" not in form:
                raise _Unsure(prefix, _column_chooser(prefix, error)) from None
            roles = [form.get(f"{prefix}{at}") for at in range(len(error.names))]
            if len(given := [*filter(None, roles)]) > len({*given}) or not {*error.roles} <= {
                *given
            }:
                raise ir.InputError(
                    f"In {name}, choose one column for the query and one for the document, and "
                    "no role twice."
                ) from None
            places = enumerate(roles)
            columns = [(r, error.names[at] if error.has_header else at) for at, r in places if r]
            return _read(kind, name, tuple(columns))

    with _advice_for_a_page():
        (qrels,) = (read("qrels", name) for name in _files["qrels"])
        return qrels, {
            f"{name}/{system}" if system else name: run
            for name in _files["runs"]
            for system, run in read("runs", name).items()
        }


def _column_chooser(prefix: str, error: UnknownColumns) -> str:
    def menu(at: int, name: str) -> str:
        options = "".join(
            f'<option value="{role}"{" selected" * (error.guess.get(role) == at)}>'
            f"{role or 'not needed'}</option>"
            for role in ["", *error.roles, *error.numbers]
        )
        field = html_attribute(f"{prefix}{at}")
        select = f'<select name="{field}">{options}</select>'
        return f'<label class="irl-box">{html_text(name)} {select}</label>'

    menus = "".join(starmap(menu, enumerate(error.names[:MAX_COLUMNS])))
    sure = f'<input type="checkbox" name="{html_attribute(prefix)}sure">'
    return (
        f'<p>{html_text(error.problem)} Say what each column holds.</p><div class="fields">{menus}'
        f'</div><label class="sure">{sure} These are right</label>'
    )


@cache
def _read(kind: str, name: str, columns: tuple[tuple[str, str | int], ...] = ()) -> Any:
    # From inside its folder, so that messages call the file by its name alone.
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        file = Path(name)
        file.write_bytes(base64.b64decode(_files[kind][name]))
        if size_of(file) > MAX_BYTES:
            raise ir.InputError(
                f"{name} holds over {MAX_BYTES >> 20} MB of text, which is the limit on this "
                "page. For bigger files, install irlearn."
            )
        reader = load_qrels if kind == "qrels" else systems_in  # the table gives their notes
        return reader(file, columns=dict(columns) or None)


def _for_a_page(text: str) -> str:
    """A page cannot call Python, so a sentence that says to is given other advice."""
    for keyword, advice in _ADVICE_FOR_A_PAGE.items():
        text = re.sub(
            rf"(?<=[.:] )[A-Zi](?:(?!\. )[^<>])*{keyword}[^<>]*?\.(?= [A-Z]|<|$)", advice, text
        )
    return text


@contextmanager
def _advice_for_a_page() -> Iterator[None]:
    try:
        yield
    except ir.InputError as error:
        raise ir.InputError(_for_a_page(re.sub(r"\brelevant=(\d+)", r"\1", str(error)))) from None


def _shown(make: Callable[[], Any]) -> str:
    """A result's HTML, with any doubt about the input that it does not state itself."""
    with warnings.catch_warnings(record=True, action="always") as caught, _advice_for_a_page():
        markup: str = make()._repr_html_()
    doubts = dict.fromkeys(
        html_text(each.message) for each in caught if each.category is ir.InputWarning
    )
    notes = "".join(panel("note", doubt) for doubt in doubts if doubt not in markup)
    return _for_a_page(f'<div class="scrolls" tabindex="0">{markup}</div>{notes}')
