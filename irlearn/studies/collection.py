"""A test collection in one plain shape, so that an experiment can swap one for another."""

from dataclasses import dataclass

from irlearn.text import counted


@dataclass(frozen=True, repr=False)
class Collection:
    """Documents, queries, and the judgments that join them."""

    name: str
    documents: dict[str, str]  # {id: text}
    queries: dict[str, str]  # {id: text}
    qrels: dict[str, dict[str, int]]  # {query: {document: grade}}; a higher grade is better

    def __repr__(self) -> str:
        judgments = sum(map(len, self.qrels.values()))
        return (
            f"{self.name}: {counted(len(self.documents), 'document')}, "
            f"{counted(len(self.queries), 'query', 'queries')}, {counted(judgments, 'judgment')}"
        )


def load_toy() -> Collection:
    """The toy collection, with `.documents`, `.queries` and `.qrels` as in `load_cranfield`.

    A document's text begins with its title. The judgments are model-labelled, from 0 to 3.

    >>> load_toy().queries["runny-jam"]
    'jam not setting'
    """
    from irlearn import toy

    return Collection(
        "Toy collection",
        {id_: f"{document.title}\n{document.text}" for id_, document in toy.documents.items()},
        {id_: query.text for id_, query in toy.queries.items()},
        toy.qrels(),
    )
