"""`explain`: the working for one query, for a mean over many, or for a confusion matrix."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from sympy import Function
from sympy.core.function import AppliedUndef

from irlearn.errors import InputError, shown
from irlearn.measures.catalogue import checked
from irlearn.measures.confusion_matrix import RATES, find_rate, rate_only
from irlearn.measures.f_measure import by_beta
from irlearn.measures.formula import COMMON, Case
from irlearn.measures.inputs import Id, Judgments, Ranking, plain
from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike, resolve
from irlearn.measures.queries import Unanswered, judge_queries
from irlearn.measures.ranking import JudgedRanking, join
from irlearn.measures.subtopics import with_subtopics
from irlearn.text import counted, decimal

from .explanation import Cell, Explanation, Terms
from .formula import legend
from .matrix import ConfusionMatrix, matrix_for
from .notation import Q, grade, i, q
from .style import GREEN, grade_mark
from .substitution import Effort, Substitution, settled
from .typesetting import text
from .working import NO_FORMULA, Working, formula_of, label, work_out, work_out_mean, work_out_rate
from .written import number

MAX_ROWS = 30


def explain(
    measure: MeasureLike,
    judgments: Judgments | ConfusionMatrix | str,
    ranking: Ranking | str | None = None,
    **options: Any,
) -> Explanation:
    """The working of a measure: its formula, this ranking's numbers in it, and the result.

    Given {query: judgments} and {query: ranking}, it works out the mean over the queries.
    Given a confusion matrix, it works out one of its rates, such as "accuracy". For
    "kappa" or "pooled kappa", give a matrix or the two judges' labels.

    >>> working = explain("AP", {"a", "c", "z"}, ["a", "b", "c"])
    >>> working.exact
    5/9
    >>> print(working)
    Average precision: AP
    <BLANKLINE>
    AP = 1/R * sum[i=1..n](rel(i) * hits(i)/i)
       = 1/3 * (1/1 + 2/3)
       = 5/9 ≈ 0.556
    ...
    """
    if isinstance(judgments, ConfusionMatrix) or rate_only(measure):
        return _explain_rate(measure, judgments, ranking, **options)
    if ranking is None:
        raise InputError(
            "explain needs a ranking after the judgments, or a confusion matrix alone."
        )
    if holds_many_queries(judgments):
        unanswered = options.pop("unanswered", "zero")
        return _explain_mean(_with_formula(measure, options), judgments, ranking, unanswered)
    resolved = _with_formula(measure, options)
    grades, order = resolved.read(judgments, ranking)
    return _explain_one(resolved, grades, order, _tie_notes(ranking))


def _with_formula(measure: MeasureLike, options: Mapping[str, Any]) -> Measure:
    resolved = resolve(measure, **options)
    if formula_of(resolved) is NO_FORMULA:
        raise InputError(
            f"{resolved.definition.name} was defined without a formula, so it has no working. "
            "Define it with one, or use evaluate or explore for its score."
        )
    return resolved


def holds_many_queries(judgments: object) -> bool:
    first = next(iter(judgments.values()), None) if isinstance(judgments, Mapping) else None
    return (
        isinstance(first, Iterable) and not isinstance(first, str) and getattr(first, "ndim", 1) > 0
    )


def _explain_one(
    measure: Measure, grades: dict[Id, float], order: list[Id], notes: list[str]
) -> Explanation:
    if measure.judged_only:
        order = [document for document in order if grades.get(document, -1) >= 0]
        notes.append("Unjudged results were taken out of the list first.")
    query = join(grades, order)
    value = measure.of(query)  # first, so that input which the measure refuses is refused here
    working, case = work_out(measure, query), Case(query, measure.options)
    table = _rank_table(measure, case, order, working)
    definition = measure.definition
    scope = ", for one query" if definition.is_mean else ""
    return Explanation(
        f"{definition.title}{scope}: {measure}",
        value,
        working,
        table,
        legend(formula_of(measure)),
        _missed_notes(measure, case, grades, order) + notes + _convention_notes(measure, working),
    )


def _rank_table(measure: Measure, case: Case, order: Sequence[Id], working: Working) -> Terms:
    stated, terms = formula_of(measure), working.terms()
    shares = working.contributions() if stated.has_contributions else {}
    expressions = [stated.expression, *(part for _, part, _ in stated.parts)]
    used = {call for each in expressions for call in each.atoms(AppliedUndef) if call.args == (i,)}
    columns = sorted(used - {grade(i)}, key=str, reverse=True)
    substitution = Substitution(stated, case)
    rows: list[list[Cell]] = []
    tints: list[str | None] = []
    for rank in _ranks_to_list(case.query.retrieved_count(measure.options.get("k")), terms):
        if rank is None:
            rows.append(["…"] + [""] * (len(columns) + 4))
            tints.append(None)
            continue
        its_grade, its_terms = case.grade_at.get(rank), terms.get(rank, [])
        relevant = measure.is_relevant(its_grade)
        values = [substitution.fill(column, {i: number(rank)}) for column in columns]
        term = f"{len(its_terms)} × " if len(its_terms) > 1 else ""
        term += "".join(text(each) for each in its_terms[:1])
        share = decimal(shares[rank]) if rank in shares else ""
        name = with_subtopics(str(order[rank - 1]), its_grade)
        rows.append([str(rank), name, grade_mark(its_grade, relevant), *values, term, share])
        tints.append(GREEN if relevant else None)
    head = ["rank", "document", "grade", *columns, "term", f"adds to {label(measure)}"]
    width = len(head) if stated.has_contributions else len(head) - 1
    return Terms(head[:width], [row[:width] for row in rows], tints, left=(1, 2))


def _ranks_to_list(length: int, with_terms: Iterable[int]) -> list[int | None]:
    """Every rank of a short list; of a long one, the top and those that count. None is a gap."""
    if length <= MAX_ROWS:
        return list(range(1, length + 1))
    listed: list[int | None] = []
    previous = 0
    for rank in sorted({1, 2, 3, *with_terms})[:MAX_ROWS]:
        listed += [None, rank] if rank > previous + 1 else [rank]
        previous = rank
    return [*listed, None] if previous < length else listed


def missed_documents(measure: Measure, grades: Mapping[Id, float], order: Sequence[Id]) -> list[Id]:
    """The relevant documents that are not in a list, best first."""
    missed = (id_ for id_ in grades.keys() - set(order) if measure.is_relevant(grades[id_]))
    return sorted(missed, key=lambda id_: (-grades[id_], str(id_)))


def _missed_notes(
    measure: Measure, case: Case, grades: Mapping[Id, float], order: Sequence[Id]
) -> list[str]:
    k = measure.cutoff(case.query)
    missed = missed_documents(measure, grades, order[:k])
    if not missed:
        return []
    names = ", ".join(f"{id_} (grade {grades[id_]:g})" for id_ in missed[:6])
    where = f"not in the top {k}" if k else "not retrieved"
    more = ", …" if len(missed) > 6 else ""
    return [f"{counted(len(missed), 'relevant document')} {where}: {names}{more}."]


def _tie_notes(ranking: Ranking) -> list[str]:
    scores = plain(ranking, "ranking")
    if isinstance(scores, Mapping) and len(set(scores.values())) < len(scores):
        return ["Equal scores are ordered by id, descending as text."]
    return []


def _convention_notes(measure: Measure, working: Working) -> list[str]:
    notes = []
    if "rel" in measure.options:
        notes.append(
            f"Relevant means a grade of {measure.options['rel']} or more; unjudged is not relevant."
        )
    notes.append(measure.definition.convention)
    if working.divides_zero_by_zero():
        notes.append("There is nothing to divide by here, and 0/0 is taken as 0.")
    return list(filter(None, notes))


def _explain_mean(measure: Measure, qrels: Any, run: Any, unanswered: Unanswered) -> Explanation:
    worst = measure.if_unanswered
    queries = judge_queries(
        qrels, run, rel=measure.options.get("rel"), unanswered=unanswered, fate=f"scored {worst:g}"
    )
    values = [measure.of(query) if query.length else worst for query in queries.values()]
    effort = Effort()
    effort.spend_on_queries(len(queries))
    scores = [
        settled(work_out(measure, query, effort).result if query.length else number(worst))
        for query in queries.values()
    ]
    working = work_out_mean(measure, scores)
    rows = [
        [name, _answer(query), score, decimal(value)]
        for (name, query), score, value in zip(queries.items(), scores, values, strict=True)
    ]
    if len(rows) > MAX_ROWS:
        rows[MAX_ROWS:] = [[f"… and {len(rows) - MAX_ROWS:,} more", "", "", ""]]
    fate = f"scores {worst:g}" if unanswered == "zero" else "is left out"
    score = Function(label(measure))(q)
    return Explanation(
        f"{measure.definition.title}, over {counted(len(queries), 'query', 'queries')}: {measure}",
        measure.mean(values),
        working,
        Terms(["query", "results", score, "as a decimal"], rows, [None] * len(rows), left=(0,)),
        [(Q, COMMON["Q"].words), (score, "the score of query q")],
        [f"A judged query with no results {fate}.", *_convention_notes(measure, working)],
    )


def _answer(query: JudgedRanking) -> str:
    return f"{query.length:,}" if query.length else "none"


def _explain_rate(
    name: object,
    first: Any,
    second: Any,
    *,
    label: Hashable = None,
    beta: float = 1,
    alpha: float | None = None,
    pooled: bool = False,
    **options: Any,
) -> Explanation:
    rate = find_rate(name, pooled)
    if rate is None:
        titles = ", ".join(rate.title for rate in RATES)
        raise InputError(f"A confusion matrix has no rate {shown(name)}. Its rates are {titles}.")
    matrix = matrix_for(rate, first, second, **options)
    beta = checked(by_beta(alpha, beta=beta))["beta"]
    weights = {"beta": beta} if rate.method is ConfusionMatrix.f_measure else {}
    value = rate.method(matrix) if rate.over_classes else rate.method(matrix, label, **weights)
    formula, working = work_out_rate(rate, matrix, label, beta)
    notes = [rate.convention]
    if not rate.over_classes:
        notes.append(f"The positive class is {matrix.positive if label is None else label}.")
    if working.divides_zero_by_zero():
        notes.append("There is nothing to divide by here, and 0/0 is taken as 0.")
    head, *rows = matrix._table()
    table = Terms(head, rows, [None] * len(rows), left=(0,))
    return Explanation(rate.title, value, working, table, legend(formula), notes)
