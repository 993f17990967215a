"""Which column is which: from a header, from the standard layouts, or from `columns=`."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from irlearn.errors import InputError, shown, suggestion

from .guessing import guess_roles
from .rows import Kind

Columns: TypeAlias = Mapping[str, str | int] | Sequence[str | None]
Positions: TypeAlias = dict[str, int]  # from a role to its column

MAX_COLUMNS = 1000
NUMBERS = {"qrels": ("grade",), "run": ("score", "rank")}  # the roles that follow the ids
ITERATION = {"0", "Q0", "q0"}  # TREC's second column, which carries nothing

# An earlier group wins: PyTerrier has `query` (its text) beside `qid`, and `docid` beside `docno`.
_SPELLINGS = {
    "query": (
        "qid queryid topicid questionid qno queryno querynumber topicno topicnumber",
        "query topic question",
    ),
    "document": (
        "docno",
        "docid documentid corpusid passageid pid did itemid productid chunkid "
        "docnumber documentnumber",
        "doc document passage item",
        "relevantid relevantdoc relevantdocid relevantdocument goldid golddoc golddocid",
    ),
    "grade": (
        "relevance rel label grade judgment judgement relevant rating relevancy isrelevant "
        "relevancescore relevancegrade relevancelabel",
        "grades labels relevances",
    ),
    "subtopic": ("subtopic subtopicid subtopicno", "aspect intent facet nugget", "iteration"),
    "score": ("score", "sim similarity", "scores"),
    "rank": ("rank rankofdoc docrank", "position"),
    "tag": ("tag runtag runid runname run system systemid systemname systemnumber",),
}
# The names of a column that lists several documents in each cell, such as relevant_doc_ids.
_IDS = "((doc|document|passage|chunk|context|item|page|source|p)(s|ids)|ids)"
_LISTS = {
    "qrels": rf"(relevant|gold|golden|expected|positive|reference|groundtruth){_IDS}|positives",
    "run": rf"(retrieved|ranked|predicted|returned|result){_IDS}|retrieved|ranking|results",
}
_ANY_LIST = r"(doc|document|passage|chunk|item|p)ids|docs|documents"
_STANDARD: dict[Kind, dict[int, Positions]] = {
    "qrels": {
        4: {"query": 0, "document": 2, "grade": 3},
        3: {"query": 0, "document": 1, "grade": 2},
    },
    "run": {
        6: {"query": 0, "document": 2, "rank": 3, "score": 4, "tag": 5},
        5: {"query": 0, "document": 2, "rank": 3, "score": 4},
        3: {"query": 0, "document": 1, "rank_or_score": 2},
    },
}
_SWAPPED = "Are the two swapped? The qrels come first and the run second."


class Chooser:
    """Finds the columns of qrels, of a run, or of `several` runs in one table."""

    reader = ""  # the function to advise, if it is not named after the kind
    more_ids: tuple[str, ...] = ()  # roles that are needed as the query and the document are

    def __init__(
        self, kind: Kind, name: str, columns: Columns | None, *, several: bool = False
    ) -> None:
        self.kind, self.name, self.several = kind, name, several
        self.ids = ("query", *self.more_ids, "document")
        self.roles = (*self.ids, *NUMBERS[kind])
        roles = (*self.roles, "system") if several else self.roles
        self.given = None if columns is None else _checked(columns, roles, self.ids)
        self.width = len(columns) if isinstance(columns, Sequence) else None
        self.by_name = any(isinstance(column, str) for column in (self.given or {}).values())

    def is_header(self, cells: Sequence[str]) -> bool:
        if self.given and self.by_name:
            names = {_key(column) for column in self.given.values() if isinstance(column, str)}
            return names <= set(map(_key, cells))
        return bool(_named("query", cells) and (_named("document", cells) or self._lists(cells)))

    def from_header(self, header: Sequence[str]) -> Positions:
        if self.given:
            positions = self._as_given(self.given, header, len(header))
        else:
            positions = self._by_name(header)
        if positions["document"] in self._lists(header):
            positions["documents"] = positions.pop("document")
        return positions

    def _lists(self, header: Sequence[str]) -> list[int]:
        for pattern in _LISTS[self.kind], _ANY_LIST:
            if found := [at for at, name in enumerate(header) if re.fullmatch(pattern, _key(name))]:
                return found
        return []

    def _by_name(self, header: Sequence[str]) -> Positions:
        found = {role: _named(role, header) for role in _SPELLINGS}
        lists = [] if found["document"] else self._lists(header)
        found["document"] += lists
        if self.kind == "qrels" and not found["grade"] and not lists:
            if found["rank"]:
                raise self._error(f"there is a rank and no grade, as in a run. {_SWAPPED}")
            found["grade"] = found["score"]  # BEIR's and ranx's word for it
        if self.kind == "run" and found["grade"] and not (found["score"] or found["rank"] or lists):
            raise self._error(f"there is a grade and no score or rank, as in qrels. {_SWAPPED}")
        roles, ids = self.roles, len(self.ids)
        positions = {role: found[role][0] for role in roles if found[role]}
        names = {role: header[at] for role, at in positions.items()}
        for role in roles:
            if len(found[role]) > 1:
                rivals = " and ".join(shown(header[column]) for column in found[role][:2])
                raise self._error(f"both {rivals} could be the {role}.", names)
        only_ids = lists or (self.kind == "qrels" and sum(map(bool, header)) == ids)
        needed = roles[: ids if only_ids or positions.keys() & roles[ids:] else ids + 1]
        if missing := [role for role in needed if role not in positions]:
            spare = [name for name in header if name and name not in names.values()]
            guesses = spare if len(spare) == len(missing) else ["…"] * len(missing)
            raise self._error(
                f"none of the columns {shown(list(header))} is known as the {missing[0]}.",
                names | dict(zip(missing, guesses, strict=True)),
            )
        if self.kind == "run" and found["tag"]:
            positions["tag"] = found["tag"][0]
        elif self.several:
            spare = [name for name in header if name and name not in names.values()]
            raise self._error(
                f"none of the columns {shown(list(header))} is known as the system.",
                names | {"system": spare[0] if len(spare) == 1 else "…"},
            )
        return positions

    def for_width(self, width: int) -> Positions | None:
        """The layout that a row of this many fields would have, without a header."""
        if self.given is None:
            return _STANDARD[self.kind].get(width)
        positions = {role: at for role, at in self.given.items() if isinstance(at, int)}
        fits = not self.by_name and max(positions.values()) < width == (self.width or width)
        return positions if fits else None

    def without_header(self, sample: Sequence[Sequence[str]], place: str) -> Positions:
        """The layout of the first rows, unless they give reason to doubt it."""
        width = len(sample[0])
        if self.given:
            return self._as_given(self.given, sample[0], width)
        sample = [row for row in sample if len(row) == width]
        second = {row[1] for row in sample if width > 1}
        is_trec = bool(second) and second <= ITERATION
        positions = self.for_width(width)
        if positions is None or (width == 5 and not is_trec):
            problem = f"{place} has {width} field{'s' * (width != 1)}, {shown(list(sample[0]))}, "
            if self.kind == "qrels":
                problem += "but qrels have 4 (query 0 document grade) or 3."
            else:
                problem += "but a run has 6 (query Q0 document rank score tag) or 3."
            if is_trec and width in (4, 6):
                problem += f" {_SWAPPED}"
            raise self._error(problem, guess_roles(sample, self.kind))
        documents = {row[positions["document"]] for row in sample}
        if width == 3 and len(sample) > 1 and documents <= ITERATION:
            problem = f"field 2 should be the document, but is always {sample[0][1]}."
            raise self._error(problem, guess_roles(sample, self.kind))
        # Real qrels may keep a round of judging or a subtopic there, but these are few numbers.
        unused = len(second) == 1 and not documents <= ITERATION
        few = len(second) < len(documents) and len({row[0] for row in sample}) < len(sample)
        rounds = few and all(re.fullmatch(r"[\d.]+", cell) for cell in second)
        twice = width > 3 and all(row[1] == row[2] not in ITERATION for row in sample)
        if width > 3 and not (is_trec or unused or rounds or twice):
            raise self._error(
                f"field 2 holds {shown(sorted(second))}, but in a TREC file it is 0 or Q0, and "
                "the document comes third.",
                guess_roles(sample, self.kind),
            )
        return positions

    def _as_given(
        self, given: Mapping[str, str | int], header: Sequence[str], width: int
    ) -> Positions:
        if self.width not in (None, width):
            raise InputError(
                f"columns= lists {self.width} columns, but {self.name} has {width}: "
                f"{shown(list(header))}. Write None for each one that is not needed."
            )
        positions = {}
        for role, column in given.items():
            if isinstance(column, int):
                found = [column] if column < width else []
            else:
                found = [at for at, cell in enumerate(header) if cell == column]
                found = found or [
                    at for at, cell in enumerate(header) if _key(cell) == _key(column)
                ]
            if len(found) != 1:
                raise InputError(
                    f"{self.name} has {'more than one' if found else 'no'} column {shown(column)}. "
                    f"It begins {shown(list(header))}; positions count from 0."
                    + ("" if found else suggestion(column, header))
                )
            positions[role] = found[0]
        if len(set(positions.values())) < len(positions):
            raise InputError("columns= gives one column two roles. Give each role its own.")
        return positions

    def _error(self, problem: str, guess: Columns | None = None) -> InputError:
        reader = self.reader or f"read_{self.kind}{'s' * self.several}"
        advice = f"irlearn.{reader}(…, columns={guess or '…'})"
        lead = "If this is what the columns hold," if guess else "To say which column is which,"
        return InputError(f"In {self.name}, {problem} {lead} use {advice}.")


def names_a_role(cells: Sequence[str]) -> bool:
    return any(_named(role, cells) for role in ("query", "document"))


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower()) or name


def _named(role: str, header: Sequence[str]) -> list[int]:
    """The columns that have the best of the role's spellings."""
    keys = list(map(_key, header))
    for group in _SPELLINGS[role]:
        if found := [column for column, key in enumerate(keys) if key in group.split()]:
            return found
    return []


def _checked(columns: Columns, roles: Sequence[str], ids: Sequence[str]) -> dict[str, str | int]:
    form = (
        f"List the role of each column in order ({', '.join(roles)} or None), or pass a dict "
        "from each role to its column's name or position."
    )
    if isinstance(columns, Mapping):
        pairs = list(columns.items())
    elif isinstance(columns, list | tuple):
        pairs = [(role, at) for at, role in enumerate(columns) if role is not None]
    else:
        raise InputError(f"Cannot read columns={shown(columns)}. {form}")
    for role, column in pairs:
        if role not in roles:
            raise InputError(f"{shown(role)} is not a role.{suggestion(role, roles)} {form}")
        if not isinstance(column, str) and (type(column) is not int or column < 0):
            raise InputError(f"{shown(column)} is not a column's name or position. {form}")
    given = dict(pairs)
    if len(given) < len(pairs) or not set(ids) <= given.keys():
        raise InputError(f"columns= needs the {' and the '.join(ids)}, and no role twice. {form}")
    return {"tag" if role == "system" else role: column for role, column in given.items()}
