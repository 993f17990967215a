"""Finding where a text stands in the documents, whatever has become of its white space."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import accumulate, islice
from pathlib import PurePosixPath
from typing import NamedTuple

from irlearn.errors import InputError, shown, suggestion
from irlearn.files.passages import Piece

GRAM = 16  # the index holds every 16th stretch of so many characters
BLOCK = 256
FEW = 30  # searches, after which an index is quicker than reading everything each time
_WORD = re.compile(r"\S+")


class Span(NamedTuple):
    document: str
    start: int
    end: int


def squeezed(text: str) -> str:
    return "".join(text.split())


class Documents:
    """The documents, and all their characters but the white space as one text to search."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts, self._searches = texts, 0
        self._found: dict[Piece, Span] = {}
        self._counts: dict[str, list[int]] = {}

    def locate(self, piece: Piece) -> Span:
        if piece not in self._found:
            self._found[piece] = self._locate(piece)
        return self._found[piece]

    def _locate(self, piece: Piece) -> Span:
        document, text = piece.document and self._id(piece.document), piece.text
        if piece.start is not None and piece.end is not None:
            if document is None and len(self.texts) == 1:
                (document,) = self.texts
            whole = self.texts[document] if document else ""
            fits = 0 <= piece.start < piece.end <= len(whole)
            there = whole[piece.start : piece.end]
            if document and fits and (text is None or squeezed(text) == squeezed(there)):
                return Span(document, piece.start, piece.end)
            if text is None:
                raise InputError(
                    f"{piece.start} to {piece.end} is not a stretch of {shown(document)}, which "
                    f"has {len(whole):,} characters. Offsets count from 0, and the end is left out."
                    if document
                    else f"the offsets {piece.start} to {piece.end} need a document. Give its id."
                )
        if not (wanted := squeezed(text or "")):
            raise InputError("a text is empty. Remove it.")
        places = map(self._place, self._occurrences(wanted))
        found = list(islice(((id_, at) for id_, at in places if document in (None, id_)), 2))
        if not found:
            where = f"not in {shown(document)}" if document else "in no document"
            raise InputError(
                f"the text {shown(text)} is {where}. Only its white space may differ. Correct it, "
                "or give (document id, start, end)."
            )
        spans = [
            Span(id_, self._offset(id_, at), self._offset(id_, at + len(wanted) - 1) + 1)
            for id_, at in found
        ]
        if len(spans) > 1:
            one, other = sorted(map(tuple, spans))
            raise InputError(
                f"the text {shown(text)} is in several places, such as {one} and {other}. Give "
                f"the one that is meant as {'(document id, text) or ' * (one[0] != other[0])}"
                "(document id, start, end)."
            )
        return spans[0]

    def _id(self, given: str) -> str:
        """A file's name may be given without its folder or its ending."""
        if given in self.texts:
            return given
        if len(alike := self._by_stem.get(PurePosixPath(given).name, [])) == 1:
            return alike[0]
        near = suggestion(given, islice(self.texts, 1000))
        raise InputError(f"there is no document {shown(given)}.{near}")

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for id_ in self.texts:
            if re.search(r"\.[A-Za-z]{2,4}$", id_):
                for name in PurePosixPath(id_).name, PurePosixPath(id_).stem:
                    names[name].append(id_)
        return names

    @cached_property
    def _all(self) -> tuple[str, list[int], list[str]]:
        """The text, where each document starts in it, and their ids. A space parts them."""
        parts = [squeezed(text) for text in self.texts.values()]
        starts = list(accumulate((len(part) + 1 for part in parts), initial=0))
        return " ".join(parts), starts, list(self.texts)

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        text, index = self._all[0], defaultdict(list)
        for at in range(0, len(text), GRAM):
            index[text[at : at + GRAM]].append(at)
        return index

    def _occurrences(self, wanted: str) -> Iterator[int]:
        text = self._all[0]
        self._searches += 1
        if self._searches <= FEW or len(wanted) < 2 * GRAM - 1:
            at = -1
            while (at := text.find(wanted, at + 1)) >= 0:
                yield at
            return
        # Wherever it stands, one of its first GRAM characters begins a stretch that is indexed.
        for first in range(GRAM):
            places: list[int] | None = None
            for offset in range(first, len(wanted) - GRAM + 1, GRAM):
                others = self._index.get(wanted[offset : offset + GRAM], [])
                if places is None or len(others) < len(places):
                    places, back = others, offset
                if len(places) <= 2:
                    break
            for at in places or ():
                if at >= back and text.startswith(wanted, at - back):
                    yield at - back

    def _place(self, at: int) -> tuple[str, int]:
        _, starts, ids = self._all
        place = bisect_right(starts, at) - 1
        return ids[place], at - starts[place]

    def _offset(self, document: str, count: int) -> int:
        """Where a document's character stands, given how many before it are not white space."""
        text = self.texts[document]
        if document not in self._counts:
            sizes = (len(squeezed(text[at : at + BLOCK])) for at in range(0, len(text), BLOCK))
            self._counts[document] = list(accumulate(sizes, initial=0))
        block = bisect_right(self._counts[document], count) - 1
        count -= self._counts[document][block]
        for word in _WORD.finditer(text, block * BLOCK, (block + 1) * BLOCK):
            if count < len(word[0]):
                break
            count -= len(word[0])
        return word.start() + count
