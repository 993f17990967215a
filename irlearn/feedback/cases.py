"""The data of one query or of many, with its repeats and scores left in for us to look at."""

from collections.abc import Iterator, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, TypeAlias

from irlearn.display.explain import explain, holds_many_queries
from irlearn.errors import InputError, shown
from irlearn.measures.from_grades import from_grades
from irlearn.measures.inputs import Id, plain, read_id, read_judgments, read_query, read_ranking
from irlearn.measures.measure import Measure
from irlearn.measures.queries import Unanswered, judge_queries
from irlearn.measures.ranking import join
from irlearn.measures.subtopics import SubtopicGrade, all_subtopics, subtopics_of

from .calling import quietly

MAX_CODE = 1500  # characters of a case that are worth printing
MAX_SIZE = 200_000  # results and judgments together


@dataclass(frozen=True)
class QuerySample:
    judgments: dict[Id, float]
    ranking: list[Id] | dict[Id, float]

    @cached_property
    def order(self) -> list[Id]:
        """The ranking as the library takes it: best first, and each document once."""
        is_scores = isinstance(self.ranking, dict)
        return read_ranking(self.ranking) if is_scores else list(dict.fromkeys(self.ranking))

    def grades(self) -> list[float | None]:
        return [self.judgments.get(document) for document in self.ranking]

    def missed(self) -> list[float]:
        retrieved = set(self.ranking)
        return [grade for document, grade in self.judgments.items() if document not in retrieved]

    def has_subtopics(self) -> bool:
        return any(isinstance(grade, SubtopicGrade) for grade in self.judgments.values())

    def size(self) -> int:
        return len(self.ranking) + len(self.missed())

    def score(self, measure: Measure) -> float:
        return measure.of(join(self.judgments, self.order))

    def working(self, measure: Measure) -> Any:
        is_scores = isinstance(self.ranking, dict)
        return _working(measure, self.judgments, self.ranking if is_scores else self.order)

    def arguments(self) -> tuple[Any, Any]:
        """Copies, for a function that may change them."""
        return self.judgments.copy(), self.ranking.copy()

    def renamed(self) -> "QuerySample":
        """The same query with the ids that `from_grades` gives, unless its own ids matter."""
        if self.order != self.ranking or self.has_subtopics():
            return self
        return QuerySample(*from_grades(self.grades(), self.missed()))  # type: ignore[arg-type]

    def code(self) -> str:
        """Python that makes this case, for the student to paste."""
        summary = f"{len(self.ranking):,} results and {len(self.judgments):,} judgments"
        return _unless_too_long(self._code(), summary)

    def _code(self) -> str:
        if self.has_subtopics():
            covering = {
                name: [id_ for id_, grade in self.judgments.items() if name in subtopics_of(grade)]
                for name in sorted(all_subtopics(self.judgments.values()))
            }
            return (
                f"judgments = ir.read_subtopics({{'q': {covering}}})['q']\n"
                "# judgments[document].subtopics is the set that a judged document covers\n"
                f"ranking = {self.ranking}"
            )
        if self.size() <= 8 or self.renamed() != self:
            return f"judgments = {self.judgments}\nranking = {self.ranking}"
        missed = f", missed={_in_runs(self.missed())}" if self.missed() else ""
        return f"judgments, ranking = ir.from_grades({_in_runs(self.grades())}{missed})"


@dataclass(frozen=True)
class RunSample:
    qrels: dict[str, dict[Id, float]]
    run: dict[str, list[Id] | dict[Id, float]]
    unanswered: Unanswered = "zero"

    def query(self, name: str) -> QuerySample:
        return self.queries.get(name) or QuerySample({}, self.run.get(name, []))

    @cached_property
    def queries(self) -> dict[str, QuerySample]:
        """Those that have judgments, answered or not."""
        return {
            name: QuerySample(judgments, self.run.get(name, []))
            for name, judgments in self.qrels.items()
            if judgments
        }

    def size(self) -> int:
        return sum(1 + self.query(name).size() for name in self.qrels | self.run)

    def score(self, measure: Measure) -> float:
        with quietly():
            joined = judge_queries(self.qrels, self._orders(), unanswered=self.unanswered)
        return measure.mean([measure.of(query) for query in joined.values()])

    def working(self, measure: Measure) -> Any:
        with quietly():
            return _working(measure, self.qrels, self._orders(), unanswered=self.unanswered)

    def arguments(self) -> tuple[Any, Any]:
        qrels = {name: judgments.copy() for name, judgments in self.qrels.items()}
        return qrels, {name: ranking.copy() for name, ranking in self.run.items()}

    def renamed(self) -> "RunSample":
        renamed = {name: self.query(name).renamed() for name in self.qrels | self.run}
        qrels = {name: renamed[name].judgments for name in self.qrels}
        return replace(self, qrels=qrels, run={name: renamed[name].ranking for name in self.run})

    def code(self) -> str:
        summary = f"rankings of up to {max(map(len, self.run.values()), default=0):,} results"
        return _unless_too_long(f"qrels = {self.qrels}\nrun = {self.run}", summary)

    def _orders(self) -> dict[str, list[Id]]:
        return {name: self.query(name).order for name in self.run}


Sample: TypeAlias = QuerySample | RunSample


def read_case(
    judgments: Any, ranking: Any, *, any_order: bool = False, unanswered: Unanswered = "zero"
) -> Sample:
    """One query's judgments and ranking, or qrels and a run, checked as the library checks them."""
    if not holds_many_queries(judgments):
        _check_size([judgments, ranking])
        return _read_one(judgments, ranking, any_order)
    if not isinstance(ranking, Mapping):
        raise InputError("The judgments are of many queries, so pass a run: {query: ranking}.")
    _check_size([*judgments.values(), *ranking.values()])
    qrels, run = dict(_by_name(judgments, "qrels")), dict(_by_name(ranking, "run"))
    read = {}
    for name in qrels | run:
        try:
            read[name] = _read_one(qrels.get(name, ()), run.get(name, ()), any_order)
        except InputError as error:
            raise InputError(f"Query {shown(name)}: {error}") from None
    return RunSample(
        {name: read[name].judgments for name in qrels},
        {name: read[name].ranking for name in run},
        unanswered,
    )


def _by_name(many: Mapping[Any, Any], where: str) -> Iterator[tuple[str, Any]]:
    names = [str(read_id(key, where)) for key in many]
    if len(set(names)) < len(names):
        raise InputError(f"A query is in the {where} twice, as text and as an integer.")
    return zip(names, many.values(), strict=True)


def _read_one(judgments: Any, ranking: Any, any_order: bool) -> QuerySample:
    grades, given = read_judgments(judgments), plain(ranking, "ranking")
    if isinstance(given, Mapping):
        read_query(grades, given)
        return QuerySample(grades, {read_id(id_, "ranking"): float(given[id_]) for id_ in given})
    if isinstance(given, AbstractSet):
        return QuerySample(*read_query(grades, given, any_order=any_order))
    listed = [read_id(document, "ranking") for document in given]
    # Repeats are let through, unless they show that these are grades and not ids.
    read_query(grades, listed if set(listed) <= {0, 1} else list(dict.fromkeys(listed)))
    return QuerySample(grades, listed)


def _check_size(collections: list[Any]) -> None:
    size = sum(len(each) for each in collections if getattr(each, "ndim", 1) and _is_sized(each))
    if size > MAX_SIZE:
        raise InputError(
            f"Found {size:,} results and judgments, and diagnose takes at most {MAX_SIZE:,}. "
            "A few queries are enough to find the cause: compute your number on those."
        )


def _is_sized(collection: Any) -> bool:
    return hasattr(collection, "__len__")


def _working(measure: Measure, judgments: Any, ranking: Any, **options: Any) -> Any:
    if measure.definition.formula is None:
        return "The measure was defined without a formula, so it has no working."
    try:
        return explain(measure, judgments, ranking, **options)
    except InputError:  # the case has been scored already, so only its length can be at fault
        return "The calculation is too long to show here. It can be shown for a shorter list."


def _unless_too_long(code: str, summary: str) -> str:
    return code if len(code) <= MAX_CODE else f"# {summary}: too many to print"


def _in_runs(grades: list[Any]) -> str:
    """A list as Python, with long runs multiplied: [0] * 100 + [1, 2]."""
    parts: list[Any] = []
    for grade, equals in groupby(grades):
        run = list(equals)
        if len(run) > 4:
            parts.append(f"[{grade}] * {len(run)}")
        elif parts and isinstance(parts[-1], list):
            parts[-1] += run
        else:
            parts.append(run)
    return " + ".join(map(str, parts)) or "[]"
