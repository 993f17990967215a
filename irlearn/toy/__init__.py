"""A toy search engine over a small collection on home cooking.

The judgments are model-labelled and complete: every document has a grade from 0 to 3 for every
query. Each document's popularity and age are invented.

>>> from irlearn import toy
>>> toy.queries["runny-jam"].text
'jam not setting'
>>> toy.relevant("runny-jam")
{'jam-rescue': 3, 'wrinkle-test': 2, 'pectin': 2, 'strawberry-jam': 1, 'marmalade': 1}
>>> "pectin" in toy.search("runny-jam")  # It shares no word with the query.
False
"""

from .bm25 import BM25
from .collection import documents, judgments, qrels, queries, relevant, subtopics
from .engine import run, search
from .listing import show
from .models import model_scores

__all__ = [
    "BM25",
    "documents",
    "judgments",
    "model_scores",
    "qrels",
    "queries",
    "relevant",
    "run",
    "search",
    "show",
    "subtopics",
]
