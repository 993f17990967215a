"""Ids that were meant to match, but are spelled differently."""

import re
from collections.abc import Iterable, Mapping
from unicodedata import normalize

from irlearn.errors import shown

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
