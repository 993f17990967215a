"""Signs that input which can be scored does not mean what its author thought."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any
from unicodedata import normalize

from irlearn.errors import shown

USUAL_GRADES = frozenset(range(-2, 5))
SMALL_GRADES = frozenset(range(6))
RANKS_AS_SCORES = "count up as ranks do, but the highest score was taken as the best."


def counts_up(numbers: Sequence[float]) -> bool:
    """Whether these are 1, 2, 3 … or 0, 1, 2 …"""
    return any(all(each == n for n, each in enumerate(numbers, first)) for first in (0, 1))


def seem_swapped(grades: Collection[float], scores: Sequence[float], *, listed: bool) -> bool:
    """Whether the scores look like grades, and the judgments like results.

    `listed` says that the judgments were only a list of ids. Small whole scores are no sign alone.
    """
    if not scores or len(grades) < 2 or not USUAL_GRADES.issuperset(scores):
        return False
    tied = len(set(scores)) < len(scores)
    if not listed:
        fine = len(set(grades)) == len(grades) and any(g % 1 or g > 10 for g in grades)
        return fine and (tied or 0 in scores)
    unlike_results = min(scores) <= 0 or list(scores) != sorted(scores, reverse=True)
    return len(grades) > len(scores) or (tied and (unlike_results or max(scores) == 1))


def seem_grades(judged: Sequence[Any], order: Sequence[Any]) -> bool:
    """Whether two lists of ids could as well be the best grades and those that were found."""
    if min(len(judged), len(order)) < 2 or not all(
        map(SMALL_GRADES.__contains__, [*judged, *order])
    ):
        return False
    best_first = len(judged) > 2 and list(judged) == sorted(judged, reverse=True)
    # Ids in a list tend to be ascending, and to differ from the results.
    return best_first or (set(judged) == set(order) and (0 in judged or judged != sorted(judged)))


def ratings_note(grades: Collection[float], rel: float) -> str | None:
    """A note if these are ratings, from 1 to 5 or to 10, and even the worst count as relevant."""
    if rel > 1 or not grades or not 0.5 <= min(grades) < max(grades) or not 4 < max(grades) <= 10:
        return None
    if any(grade % 1 for grade in grades) and max(grades) > 5:  # half stars end at 5
        return None
    liked = 4 if max(grades) <= 5 else 7
    return (
        f"The grades run from {min(grades):g} to {max(grades):g} with no 0, as ratings do, so even "
        f"a rating of 1 counts as relevant. Set rel to the lowest good rating: rel={liked}, or in "
        f"a name, 'P(rel={liked})@10'."
    )


def respelled(grades: Mapping[Any, float], order: Sequence[Any]) -> str | None:
    """One query's relevant document that was retrieved under another spelling, if any was."""
    if not all(isinstance(id_, str) and END not in id_ for id_ in [*grades, *order]):
        return None
    found = respelling(grades, packed(order))
    if found is None:
        return None
    found = found.replace("the run has", "The ranking has", 1)
    return found.replace("the qrels have", "the judgments have", 1)


# Ids that were meant to match, but are spelled differently.

AS_TEXT = "Ids are compared as text: spell them the same way on both sides."
END = "\0"  # of an id, where many are held as one text
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_LEADING_ZEROS = re.compile(f"{END}00*(?!{END})")
_THOUSANDS = re.compile(rf"{END}[1-9]\d{{0,2}}([ ,.]\d{{3}})+(?={END})")
_SEPARATORS = ";,| \t\n"


def packed(ids: Iterable[str]) -> str:
    return END + END.join(ids) + END


def respelling(grades: Mapping[str, float], results: str) -> str | None:
    """Say so if a relevant document that seems missed is among the packed `results` after all."""
    judged = packed(grades)
    bare_results = _bare(results)
    if (_bare(judged), bare_results) == (judged, results) and not _has_any(judged, _SEPARATORS):
        return None
    retrieved = set(results.split(END))
    wanted = packed(id_ for id_, grade in grades.items() if grade > 0 and id_ not in retrieved)
    unjudged = {
        bare: id_
        for bare, id_ in zip(bare_results.split(END), results.split(END), strict=True)
        if id_ and id_ not in grades
    }
    for id_, bare in sorted(zip(wanted.split(END), _bare(wanted).split(END), strict=True)):
        if id_ and bare in unjudged:
            twin = unjudged[bare]
            # Two forms of one letter look alike until they are written as codes.
            quote = ascii if normalize("NFKC", twin) == normalize("NFKC", id_) else shown
            return (
                f"the run has {quote(twin)} and the qrels have {quote(id_)}, which count as two "
                f"documents. {AS_TEXT}"
            )
        parts = re.split("[;,|]" if _has_any(bare, ";,|") else r"\s", bare.strip("[](){}"))
        for part in (_bare(packed([part]))[1:-1] for part in parts):
            if part and part in unjudged and not _has_any(results, set(bare) & set(_SEPARATORS)):
                return (
                    f"the run has {shown(unjudged[part])}, and the qrels have {shown(id_)} as one "
                    "id. If it lists several, give each its own entry, or in a file name the "
                    "column relevant_ids and put commas between them."
                )
    return None


def twins(ids: Iterable[str]) -> tuple[str, str] | None:
    """Two different ids that may be spellings of one."""
    different = list(dict.fromkeys(ids))
    first: dict[str, str] = {}
    for id_, bare in zip(different, _bare(packed(different)).split(END)[1:-1], strict=True):
        if first.setdefault(bare, id_) != id_:
            return first[bare], id_
    return None


def _bare(ids: str) -> str:
    """Packed ids without what spreadsheets, pandas, editors and file systems add or change."""
    if not ids.isascii():
        ids = _UNSEEN.sub("", normalize("NFKC", ids))
    if _has_any(ids, " \t\r\n'\""):
        ids = END.join(id_.strip().strip("'\"") for id_ in ids.split(END))
    if _has_any(ids, " ,."):
        ids = _THOUSANDS.sub(lambda found: re.sub("[ ,.]", "", found[0]), ids)
    if "." in ids:
        ids = ids.replace(".0" + END, END)
    return _LEADING_ZEROS.sub(END, ids.lower())


def _has_any(text: str, marks: Iterable[str]) -> bool:
    return any(mark in text for mark in marks)
