import pandas as pd
import pytest

import irlearn as ir

DOCUMENT_OF = {"a1": "a", "a2": "a", "b1": "b", "c1": "c"}


@pytest.mark.parametrize("document_of", [DOCUMENT_OF, pd.Series(DOCUMENT_OF), lambda id_: id_[0]])
def test_each_document_stands_at_its_best_chunk(document_of):
    assert ir.collapse_chunks(["b1", "a2", "a1", "c1"], document_of) == ["b", "a", "c"]
    scores = {"a1": 0.6, "a2": 0.5, "b1": 0.7, "c1": 0.55}  # a sum or a mean would differ
    assert ir.collapse_chunks(scores, document_of) == ["b", "a", "c"]


def test_no_chunks_give_no_documents():
    assert ir.collapse_chunks([], DOCUMENT_OF) == []


@pytest.mark.parametrize(
    ("ranking", "document_of", "message"),
    [
        (["z9"], DOCUMENT_OF, "'z9' is not in document_of"),
        (["z9"], DOCUMENT_OF.get, "Found None"),
        (["a1"], ["a"], "or a function"),
        ({"a1", "b1"}, DOCUMENT_OF, "no order"),
    ],
)
def test_bad_input(ranking, document_of, message):
    with pytest.raises(ir.InputError, match=message):
        ir.collapse_chunks(ranking, document_of)
