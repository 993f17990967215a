"""The forms that a constructed answer can take. Each reads an answer, or says what is amiss."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from irlearn.errors import InputError, shown
from irlearn.feedback.given import read_given
from irlearn.measures.from_grades import from_grades
from irlearn.measures.inputs import read_judgments, read_ranking
from irlearn.measures.names import resolve
from irlearn.text import counted

Form: TypeAlias = Callable[[Any], Any]
MAX_LENGTH = 1000


class Ranked(NamedTuple):
    """A student's ranking, with the judgments that go with it."""

    judgments: dict[Any, float]
    ranking: list[Any]

    @property
    def grades(self) -> list[float | None]:
        """In rank order, with None for an unjudged result."""
        return [self.judgments.get(document) for document in self.ranking]

    def score(self, measure: str, **options: Any) -> float:
        return resolve(measure, **options)(self.judgments, self.ranking)


def a_ranking(
    *,
    length: int | None = None,
    relevant: int | None = None,
    pool: Sequence[float] | None = None,
    missed: int | Sequence[float] = (),
    allow: str | None = None,
) -> Form:
    """A ranking in the notation of `from_grades`, such as "RNRN" or [3, 0, 2].

    The query has `relevant` relevant documents, or documents with the grades in `pool`, and those
    that the ranking leaves out are missed. Failing those, `missed` says what is missed. `allow`
    lists the characters that may be used: R and N unless there is a pool.
    """
    available = Counter([1] * relevant if relevant is not None else pool or ())
    letters = allow or ("RN" if pool is None else "".join(map(str, sorted({0, *available}))))
    allowed = Ranked(*from_grades(letters)).grades

    def read(answer: Any) -> Ranked:
        if not isinstance(answer, str | Sequence) and getattr(answer, "ndim", 0) != 1:
            raise InputError(f'Write the ranking as text, such as "{letters[::-1] * 2}".')
        if len(answer) > MAX_LENGTH:
            raise InputError(f"A ranking here may have at most {MAX_LENGTH:,} results.")
        grades = Ranked(*from_grades(answer)).grades
        if any(grade not in allowed for grade in grades):
            raise InputError(f"Use only {', '.join(letters)} in this ranking.")
        _check_length(len(grades), length)
        if relevant is None and pool is None:
            return Ranked(*from_grades(grades, missed))
        used = Counter(grade for grade in grades if grade)
        for grade in used - available:
            kind = "relevant" if pool is None else f"grade-{grade}"
            raise InputError(
                f"The query has only {counted(available[grade], f'{kind} document')}, "
                f"and your ranking holds {used[grade]}."
            )
        unused = available - Counter(grade for grade in grades if grade is not None)
        return Ranked(*from_grades(grades, list(unused.elements())))

    return read


def an_order(ids: Iterable[Any], judgments: Any = (), *, length: int | None = None) -> Form:
    """The given ids in some order: all of them, or any `length` of them."""
    known = list(ids)
    by_text = {str(document): document for document in known}

    def read(answer: Any) -> Ranked:
        if isinstance(answer, str):
            words = answer.replace(",", " ").split()
            answer = list(words[0]) if len(words) == 1 and words[0] not in by_text else words
        order = read_ranking(answer)
        for document in order:
            if str(document) not in by_text:
                raise InputError(f"{shown(document)} is not one of {', '.join(by_text)}.")
        _check_length(len(order), length or len(known))
        return Ranked(read_judgments(judgments), read_ranking([by_text[str(d)] for d in order]))

    return read


def a_number(answer: Any) -> float:
    """One number, of any type or as text."""
    return read_given(answer).value


def tuple_of(count: int, form: Form) -> Callable[[Any], tuple[Any, ...]]:
    """A tuple of so many answers, each of the same form."""

    def read(answer: Any) -> tuple[Any, ...]:
        if isinstance(answer, str):
            answer = answer.strip("()[] ").split(",")
        ordered = isinstance(answer, Sequence) or getattr(answer, "ndim", 0) > 0
        if not ordered or isinstance(answer, Mapping) or len(answer) != count:
            raise InputError(f"This answer has {count} parts. Give them in order, with commas.")
        return tuple(form(part) for part in answer)

    return read


def _check_length(found: int, wanted: int | None) -> None:
    if wanted is not None and found != wanted:
        raise InputError(f"The ranking needs {counted(wanted, 'result')}, and yours has {found}.")
