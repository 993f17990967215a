"""From a ranking of chunks to a ranking of the documents that they were cut from."""

from collections.abc import Callable, Mapping
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.measures.inputs import Id, Ranking, read_id, read_ranking


def collapse_chunks(
    ranking: Ranking, document_of: Mapping[Any, Any] | Callable[[Any], Any]
) -> list[Id]:
    """Rank documents by their best chunk, so that each counts once.

    `ranking` lists chunk ids, best first, or is {chunk: score}. `document_of` is
    {chunk: document}, or a function from the one to the other.

    >>> collapse_chunks(["b#2", "a#1", "b#1", "c#4"], lambda chunk: chunk.split("#")[0])
    ['b', 'a', 'c']
    """
    chunks = read_ranking(ranking)
    documents = (read_id(_document(chunk, document_of), "chunks' documents") for chunk in chunks)
    return list(dict.fromkeys(documents))


def _document(chunk: Id, document_of: Any) -> Any:
    if callable(document_of):
        return document_of(chunk)
    if not hasattr(document_of, "keys"):  # a pandas Series has keys, though it is no Mapping
        raise InputError(
            f"document_of={shown(document_of)} must be {{chunk: document}}, or a function that "
            "takes a chunk's id and returns its document's."
        )
    if chunk not in document_of:
        raise InputError(f"Chunk {shown(chunk)} is not in document_of. Add it, with its document.")
    return document_of[chunk]
