"""Random queries, and every measure with each of its variants, for property tests."""

from hypothesis import strategies as st

from irlearn.measures.catalogue import CATALOGUE
from irlearn.measures.names import resolve_loosely

DOCUMENTS = [f"d{number}" for number in range(24)]
VALUES = {
    "k": [None, 1, 3, 10, 40],
    "rel": [1, 2, 0.5],
    "beta": [1, 0, 0.5, 2],
    "recall": [0, 0.28, 0.5, 5 / 7, 1],
    "collection_size": [24, 1000],
    "p": [0.8, 0, 0.95],
    "max_grade": [3, 4],
    "gain": ["linear", "exponential", {0.5: 1, 1: 5, 1.5: 0, 2: 2, 3: 10}],
    "discount": ["log2", "original"],
    "denominator": ["relevant", "min", "hits"],
    "alpha": [0.5, 0, 0.3, 1],
    "residual": [False, True],
}
ONE_QUERY = [definition for definition in CATALOGUE if not definition.is_mean]


def queries(grades=(-2, 0, 0, 0.5, 1, 1, 1.5, 2, 3), least=0):
    """(judgments, ranking), with unjudged results and missed documents."""
    judgments = st.dictionaries(st.sampled_from(DOCUMENTS), st.sampled_from(grades), min_size=least)
    ranking = st.builds(
        lambda order, length: order[:length], st.permutations(DOCUMENTS), st.integers(least, 24)
    )
    return st.tuples(judgments, ranking)


def variants(definition):
    """The measure with any values of its options. A new option must be given values above."""
    options = {option: st.sampled_from(VALUES[option]) for option in definition.defaults}
    chosen = st.fixed_dictionaries(options | {"judged_only": st.sampled_from([False, False, True])})
    return chosen.map(lambda options: resolve_loosely(definition.name, **options))


def name_of(definition):
    return definition.name
