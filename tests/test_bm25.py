import bm25s
import pytest
from snowballstemmer.english_stemmer import EnglishStemmer

import irlearn as ir
from irlearn import toy

TEXTS = ir.load_toy().documents


def words(texts, stemmer):
    return bm25s.tokenize(list(texts), stemmer=stemmer, return_ids=False, show_progress=False)


@pytest.mark.parametrize(("k1", "b", "stem"), [(1.5, 0.75, True), (0.9, 0, False), (2, 1, True)])
def test_scores_agree_with_bm25s(k1, b, stem):
    stemmer = EnglishStemmer() if stem else None
    theirs = bm25s.BM25(k1=k1, b=b, dtype="float64")
    theirs.index(words(TEXTS.values(), stemmer), show_progress=False)
    ours = toy.BM25(TEXTS, k1=k1, b=b, stem=stem)
    for query in [*(each.need for each in toy.queries.values()), "Eggs, EGGS and crème brûlée"]:
        expected = zip(TEXTS, theirs.get_scores(*words([query], stemmer)), strict=True)
        scores = ours.scores(query)
        assert scores == pytest.approx({id_: score for id_, score in expected if score}, rel=1e-12)
        assert list(scores.values()) == sorted(scores.values(), reverse=True)


def test_texts_and_queries_without_words_match_nothing():
    assert toy.BM25({1: "", 2: "the"}).scores("the soup") == {}


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [(["soup"], {}, "id: text"), ({1: None}, {}, "Give a string"), ({1: "a"}, {"b": 2}, "0 to 1")],
)
def test_bad_input_is_named(texts, options, message):
    with pytest.raises(ir.InputError, match=message):
        toy.BM25(texts, **options)
