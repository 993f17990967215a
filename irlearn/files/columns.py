"""Which column is which: from a header, from the standard layouts, or from `columns=`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from irlearn.errors import InputError, shown, suggestion

from .guessing import guess_roles, guess_the_rest
from .rows import Kind

Columns: TypeAlias = Mapping[str, str | int | None] | Sequence[str | None]
Positions: TypeAlias = dict[str, int]  # from a role to its column

MAX_COLUMNS = 1000
NUMBERS = {"qrels": ("grade",), "run": ("score", "rank", "distance")}  # after the ids
ITERATION = {"0", "Q0", "q0"}  # TREC's second column, which carries nothing

# Each word is a pattern.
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
        "(relevance|rel|doc|gold)?(grades|labels|ratings|judge?ments|gains) relevances",
        "relevance(scores|levels?)",
    ),
    "subtopic": ("subtopic subtopicid subtopicno", "aspect intent facet nugget", "iteration"),
    "score": ("score", "sim similarity", "(retrieved|retrieval|doc)?scores"),
    "distance": ("distance dist", ".*distances? dists l2"),
    "rank": ("rank rankofdoc docrank", "position"),
    "system": ("(system|model|run|retriever|ranker)(id|name|number)?",),
    "tag": ("tag runtag",),
}
# The names of a column that lists several documents in each cell, such as relevant_doc_ids.
_IDS = "((doc|document|passage|chunk|context|item|page|source|p)(s|ids)|ids)"
_LISTS = {
    "qrels": rf"(relevant|gold|golden|expected|positive|reference|groundtruth){_IDS}|positives",
    "run": rf"(retrieved|ranked|predicted|returned|result){_IDS}|retrieved|ranking|results",
}
_ANY_LIST = r"(doc|document|passage|chunk|item|p)ids|docs|documents"
_ABOUT_GRADES = re.compile("grade|relevanc|rating|judg|label|gain")
_SEVERAL_NUMBERS = re.compile(r"\{.*: *[\d.]+\}|[\[(][-\d.,\s]+[\])]|-?\d+([;|,] *-?\d+)+")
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
_NDEVAL = {4: {"query": 0, "subtopic": 1, "document": 2, "grade": 3}}
_SWAPPED = "Are the two swapped? The qrels come first and the run second."


class UnknownColumns(InputError):
    """A table whose columns cannot be told apart, with what a form needs to ask about them."""

    problem: str  # with no advice about Python
    names: list[str]  # the header, or else the first row
    has_header: bool
    roles: tuple[str, ...]  # those that must be given
    numbers: tuple[str, ...]  # those that may be
    guess: Positions


class Chooser:
    """Finds the columns of qrels or of a run. `needs` may be "subtopic" or "system"."""

    def __init__(
        self, kind: Kind, name: str, columns: Columns | None, *, needs: str | None = None
    ) -> None:
        self.kind, self.name, self.needs = kind, name, needs
        self.ids = ("query", *["subtopic"] * (needs == "subtopic"), "document")
        self.roles = (*self.ids, *NUMBERS[kind])
        roles = (*self.roles, "system") if kind == "run" else self.roles
        self.given = None if columns is None else _checked(columns, roles, self.ids)
        self.width = len(columns) if isinstance(columns, Sequence) else None
        self.by_name = any(isinstance(column, str) for column in (self.given or {}).values())
        self.finds_systems = kind == "run" and not self.width and "system" not in (columns or ())

    def is_header(self, cells: Sequence[str]) -> bool:
        if self.given and self.by_name:
            names = {_key(column) for column in self.given.values() if isinstance(column, str)}
            return names <= set(map(_key, cells))
        return bool(named("query", cells) and (named("document", cells) or self._lists(cells)))

    def from_header(self, header: Sequence[str], rows: Sequence[Sequence[Any]] = ()) -> Positions:
        """The first `rows` serve to find grades beside a list, and to give sound advice."""
        sample = [row for row in rows if len(row) == len(header)]
        if self.given:
            positions = self._as_given(self.given, header, len(header))
        else:
            positions = self._by_name(header, sample)
        if self.finds_systems:  # a table may have several such columns, as system and model
            systems = [at for at in named("system", header) if at not in positions.values()]
            positions |= {"system" + "+" * count: at for count, at in enumerate(systems)}
        if positions["document"] in self._lists(header):
            positions["documents"] = positions.pop("document")
        return positions

    def fit_of(self, field: str, keys: Sequence[str]) -> tuple[bool, bool]:
        """How well a list of records with these keys suits this kind, where there are several."""
        has_number = any(named(role, keys) for role in NUMBERS[self.kind])
        return bool(re.fullmatch(_LISTS[self.kind], _key(field))), has_number

    def _lists(self, header: Sequence[str]) -> list[int]:
        for pattern in _LISTS[self.kind], _ANY_LIST:
            if found := [at for at, name in enumerate(header) if re.fullmatch(pattern, _key(name))]:
                return found
        return []

    def _by_name(self, header: Sequence[str], sample: Sequence[Sequence[Any]]) -> Positions:
        found = {role: named(role, header) for role in _SPELLINGS}
        lists = [] if found["document"] else self._lists(header)
        found["document"] += lists
        if found["score"] or found["rank"]:
            found["distance"] = []
        if self.kind == "qrels" and not found["grade"]:
            if lists:
                found["grade"] = _grades_beside(lists, header, sample)
            elif found["rank"] or found["distance"]:
                order = "rank" if found["rank"] else "distance"
                raise self._error(
                    f"there is a {order} and no grade, as in a run. {_SWAPPED}", header
                )
            else:
                found["grade"] = found["score"]  # BEIR's and ranx's word for it
        has_number = any(found[role] for role in NUMBERS[self.kind])
        if self.kind == "run" and found["grade"] and not (has_number or lists):
            problem = f"there is a grade and no score or rank, as in qrels. {_SWAPPED}"
            raise self._error(problem, header)
        positions = {role: found[role][0] for role in self.roles if found[role]}
        only_ids = lists or (self.kind == "qrels" and sum(map(bool, header)) == len(self.ids))
        number = None if has_number or only_ids else NUMBERS[self.kind][0]
        systems = found["system"] + found["tag"] if self.kind == "run" else []
        ids = (*self.ids, "system") if self.needs == "system" and not systems else self.ids
        rivals = [role for role in self.roles if len(found[role]) > 1]
        missing = [role for role in (*self.ids, number, *ids) if role and role not in positions]
        if rivals or missing:
            if rivals:
                names = " and ".join(shown(header[at]) for at in found[rivals[0]][:2])
                problem = f"both {names} could be the {rivals[0]}."
            else:
                problem = f"none of the columns {_all_shown(header)} is known as the {missing[0]}."
            taken = [at for role in self.roles for at in found[role]] + systems
            spare = [at for at, name in enumerate(header) if name and at not in taken]
            raise self._error(
                problem, header, guess_the_rest(positions, spare, sample, ids, number)
            )
        if self.kind == "run" and found["tag"]:
            positions["tag"] = found["tag"][0]
        if self.kind == "qrels" and not lists:
            subtopics = [at for at in found["subtopic"] if _key(header[at]).startswith("subtopic")]
            if subtopics:
                positions["subtopic"] = subtopics[0]
        return positions

    def for_width(self, width: int) -> Positions | None:
        """The layout that a row of this many fields would have, without a header."""
        if self.given is None:
            layouts = _NDEVAL if self.needs == "subtopic" else _STANDARD[self.kind]
            return layouts.get(width)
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
        if self.needs == "subtopic":
            if positions is None:
                problem = (
                    f"{place} is {shown(list(sample[0]))}, but without a header there must be 4 "
                    "fields (query subtopic document grade)."
                )
                raise self._error(problem, sample[0], roles=[])
            return positions
        if positions is None or (width == 5 and not is_trec):
            problem = f"{place} has {width} field{'s' * (width != 1)}, {shown(list(sample[0]))}, "
            if self.kind == "qrels":
                problem += "but qrels have 4 (query 0 document grade) or 3."
            else:
                problem += "but a run has 6 (query Q0 document rank score tag) or 3."
            if is_trec and width in (4, 6):
                problem += f" {_SWAPPED}"
            raise self._error(problem, sample[0], roles=guess_roles(sample, self.kind) or [])
        documents = {row[positions["document"]] for row in sample}
        if width == 3 and len(sample) > 1 and documents <= ITERATION:
            problem = f"field 2 should be the document, but is always {sample[0][1]}."
            raise self._error(problem, sample[0], roles=guess_roles(sample, self.kind) or [])
        # Real qrels may keep a round of judging or a subtopic there, but these are few numbers.
        unused = len(second) == 1 and not documents <= ITERATION
        few = len(second) < len(documents) and len({row[0] for row in sample}) < len(sample)
        rounds = few and all(re.fullmatch(r"[\d.]+", cell) for cell in second)
        twice = width > 3 and all(row[1] == row[2] not in ITERATION for row in sample)
        if width > 3 and not (is_trec or unused or rounds or twice):
            problem = (
                f"field 2 holds {shown(sorted(second))}, but in a TREC file it is 0 or Q0, and "
                "the document comes third."
            )
            roles = guess_roles(sample, self.kind) or []
            if self.kind == "qrels" and roles[:1] == ["query"] and not documents <= ITERATION:
                if not all(map(str.isdigit, documents)):  # so field 3 is no rank or grade
                    roles = ["query", None, "document", "grade"]
                aside = " If field 2 is the subtopic, use irlearn.read_subtopics(…)."
                raise self._error(problem, sample[0], roles=roles, aside=aside)
            raise self._error(problem, sample[0], roles=roles)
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

    def _error(
        self,
        problem: str,
        names: Sequence[str],
        guess: Mapping[str, int | None] | None = None,
        *,
        roles: list[str | None] | None = None,
        aside: str = "",
    ) -> UnknownColumns:
        """Under a header the advice is a `guess`. Without one, it lists each column's role."""
        if roles is None:
            guess = guess or {}
            offer: object = {role: "…" if at is None else names[at] for role, at in guess.items()}
        else:
            offer, guess = roles, {role: at for at, role in enumerate(roles) if role}
        if "score" in guess and not named("score", names):
            aside += " A score is better when higher. For the opposite, the role is 'distance'."
        if self.kind == "qrels" and guess and "grade" not in guess and len(guess) < len(names):
            aside += " With no grade, every listed document counts as relevant."
        reader = {"subtopic": "subtopics", "system": "runs"}.get(self.needs or "", self.kind)
        lead = "If this is what the columns hold," if guess else "To say which column is which,"
        advice = f"{lead} use irlearn.read_{reader}(…, columns={offer or '…'})."
        error = UnknownColumns(f"In {self.name}, {problem}{aside} {advice}")
        error.problem, error.names = f"In {self.name}, {problem}", list(names)
        error.has_header, error.roles, error.numbers = roles is None, self.ids, NUMBERS[self.kind]
        error.guess = {role: at for role, at in guess.items() if at is not None}
        return error


def _grades_beside(
    lists: list[int], header: Sequence[str], sample: Sequence[Sequence[Any]]
) -> list[int]:
    """Columns that are named after grades, and hold a collection of numbers in a cell."""
    keys = list(map(_key, header))
    has_results = any(re.fullmatch(_LISTS["run"], key) for key in keys)
    return [
        at
        for at, key in enumerate(keys)
        if at not in lists
        and (_ABOUT_GRADES.search(key) or (key == "scores" and not has_results))
        and any(_SEVERAL_NUMBERS.fullmatch(str(row[at])) for row in sample)
    ]


def _all_shown(header: Sequence[str]) -> str:
    return f"[{', '.join(map(shown, header[:20]))}{', ...' * (len(header) > 20)}]"


def names_a_role(cells: Sequence[str]) -> bool:
    return any(named(role, cells) for role in ("query", "document"))


def names_a_number(cells: Sequence[str]) -> bool:
    return any(named(role, cells) for roles in NUMBERS.values() for role in roles)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower()) or name


def named(role: str, header: Sequence[str]) -> list[int]:
    """The columns that have the best of the role's spellings."""
    keys = list(map(_key, header))
    for group in _SPELLINGS[role]:
        pattern = re.compile(group.replace(" ", "|"))
        if found := [column for column, key in enumerate(keys) if pattern.fullmatch(key)]:
            return found
    return []


def _checked(columns: Columns, roles: Sequence[str], ids: Sequence[str]) -> dict[str, str | int]:
    form = (
        f"List the role of each column in order ({', '.join(roles)} or None), or pass a dict "
        "from each role to its column's name or position."
    )
    pairs: list[tuple[str, Any]]
    if isinstance(columns, Mapping):
        pairs = [pair for pair in columns.items() if pair != ("system", None)]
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
    return given
