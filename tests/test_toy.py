"""The toy engine ranks as it says it does, and its collection has what the lessons need."""

import dataclasses
import itertools
import math
import re
import subprocess
import sys
from statistics import mean

import numpy as np
import pytest
import pytrec_eval
from bm25s.stopwords import STOPWORDS_EN
from hypothesis import given
from hypothesis import strategies as st
from snowballstemmer.english_stemmer import EnglishStemmer

from irlearn import InputError, toy

EVERYTHING = len(toy.documents)
STEMMER = EnglishStemmer()


def words(text):
    found = re.findall(r"\w\w+", text.lower())
    return STEMMER.stemWords([word for word in found if word not in STOPWORDS_EN])


WORDS = {doc.id: words(f"{doc.title} {doc.text}") for doc in toy.documents.values()}


def matching(query):
    asked = set(words(toy.queries[query].text))
    return {doc for doc in WORDS if asked.intersection(WORDS[doc])}


def bm25(text, k1=1.5, b=0.75):
    """Lucene's BM25, from its definition."""
    scores = dict.fromkeys(WORDS, 0.0)
    usual_length = mean(map(len, WORDS.values()))
    for word in words(text):
        holders = [doc for doc in WORDS if word in WORDS[doc]]
        idf = math.log(1 + (EVERYTHING - len(holders) + 0.5) / (len(holders) + 0.5))
        for doc in holders:
            count = WORDS[doc].count(word)
            scores[doc] += idf * count / (count + k1 * (1 - b + b * len(WORDS[doc]) / usual_length))
    return scores


def measured(measure="map", **options):
    """Each query's score, according to trec_eval."""
    run = {
        query: {doc: -rank for rank, doc in enumerate(ranking)}
        for query, ranking in toy.run(**options).items()
    }
    scores = pytrec_eval.RelevanceEvaluator(toy.qrels(), {measure}).evaluate(run)
    return {query: scores[query][measure] for query in toy.queries}


def test_documents_and_queries_are_well_formed():
    assert (len(toy.documents), len(toy.queries)) == (150, 30)
    for name, item in [*toy.documents.items(), *toy.queries.items()]:
        assert name == item.id
        assert re.fullmatch(r"[a-z]+(-[a-z]+)*", name)
    for doc in toy.documents.values():
        assert 0 < len(doc.title) <= 32
        assert 1 <= len(re.findall(r"[.?!](?: |$)", doc.text)) <= 2
        assert min(doc.popularity, doc.age_days) > 0
    assert len({query.text for query in toy.queries.values()}) == 30
    assert not toy.queries.keys() & toy.documents.keys()


@pytest.mark.parametrize("query", toy.queries)
def test_judgments_are_complete_and_agree(query):
    grades, relevant = toy.judgments(query), toy.relevant(query)
    assert grades.keys() == toy.documents.keys()
    assert grades == toy.judgments(toy.queries[query].text) == toy.qrels()[query]
    assert relevant == {doc: grade for doc, grade in grades.items() if grade}
    assert list(relevant.values()) == sorted(relevant.values(), reverse=True)
    assert max(grades.values()) == 3


def test_a_caller_cannot_change_the_collection():
    before = toy.qrels(), toy.run()
    toy.judgments("tomato-soup").clear()
    toy.relevant("tomato-soup").clear()
    toy.qrels()["tomato-soup"].clear()
    toy.search("tomato-soup").clear()
    assert (toy.qrels(), toy.run()) == before
    for mapping in toy.documents, toy.queries:
        with pytest.raises(TypeError):
            mapping["new"] = None
        with pytest.raises(dataclasses.FrozenInstanceError):
            next(iter(mapping.values())).text = ""


@pytest.mark.parametrize("query", toy.queries)
def test_the_ranking_follows_the_documented_score(query):
    text_scores = bm25(toy.queries[query].text)
    best = max(text_scores.values())
    most_popular = max(doc.popularity for doc in toy.documents.values())

    def key(doc):
        score = (
            0.6 * round(text_scores[doc.id] / best, 6)
            + 0.2 * round(doc.popularity / most_popular, 6)
            + 0.2 * round(0.5 ** (doc.age_days / 365), 6)
        )
        return text_scores[doc.id] > 0, score, doc.id

    expected = [doc.id for doc in sorted(toy.documents.values(), key=key, reverse=True)]
    assert toy.search(query, depth=EVERYTHING) == expected
    assert toy.search(toy.queries[query].text) == toy.run()[query] == expected[:10]


def test_ties_go_by_id_descending():
    matches = matching("tomato-soup")
    ranking = toy.search("tomato-soup", text=0, popularity=0, freshness=0, depth=EVERYTHING)
    assert ranking == sorted(matches)[::-1] + sorted(toy.documents.keys() - matches)[::-1]


@given(st.text(), st.floats(0, 10), st.floats(0, 10), st.floats(0, 10), st.integers(1, 200))
def test_any_search_is_the_start_of_a_full_ranking(query, text, popularity, freshness, depth):
    weights = {"text": text, "popularity": popularity, "freshness": freshness}
    full = toy.search(query, depth=EVERYTHING, **weights)
    assert sorted(full) == sorted(toy.documents)
    assert toy.search(query, depth=depth, **weights) == full[:depth]


@pytest.mark.parametrize("query", ["", "the of", "xylophone"])
def test_a_query_that_matches_nothing_is_ranked_by_the_other_signals(query):
    newest = min(toy.documents.values(), key=lambda doc: doc.age_days)
    assert toy.search(query, popularity=0, depth=1) == [newest.id]


def test_numpy_numbers_are_numbers():
    assert toy.run(text=np.float32(0.5), depth=np.int64(3)) == toy.run(text=0.5, depth=3)


@pytest.mark.parametrize("name", ["text", "popularity", "freshness"])
@pytest.mark.parametrize("weight", [-0.1, math.nan, math.inf, 2**1024, "1", None])
def test_a_bad_weight_is_named(name, weight):
    with pytest.raises(InputError, match=f"weight {name} .* finite number"):
        toy.run(**{name: weight})


@pytest.mark.parametrize("depth", [0, -1, 2.5, "10", None, True])
def test_a_bad_depth_is_refused(depth):
    with pytest.raises(InputError, match=r"depth .* whole number"):
        toy.search("soup", depth=depth)


@pytest.mark.parametrize("function", [toy.search, toy.judgments, toy.relevant])
@pytest.mark.parametrize("query", [None, 3, ["tomato-soup"]])
def test_a_query_must_be_text(function, query):
    with pytest.raises(InputError, match="Give"):
        function(query)


def test_an_unknown_query_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean 'tomato-soup'"):
        toy.judgments("tomatoe-soup")


def test_reading_the_collection_loads_no_heavy_library():
    code = "import sys; from irlearn import toy; toy.qrels(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "irlearn.toy" in loaded
    assert not {"bm25s", "numpy"}.intersection(loaded)


def test_queries_have_few_some_or_many_answers():
    counts = [len(toy.relevant(query)) for query in toy.queries]
    assert sum(count <= 2 for count in counts) >= 2
    assert sum(4 <= count <= 9 for count in counts) >= 20
    assert sum(count >= 12 for count in counts) >= 2


def test_nearly_every_query_fills_a_page_with_matches():
    assert sum(len(matching(query)) >= 10 for query in toy.queries) >= 28


def test_most_pages_mix_hits_with_near_misses_and_leave_something_out():
    precision, recall = measured("P_10"), measured("recall_10")
    assert sum(0 < precision[query] < 1 and recall[query] < 1 for query in toy.queries) >= 24


def test_most_queries_have_an_answer_that_shares_no_word_with_them():
    assert sum(bool(toy.relevant(query).keys() - matching(query)) for query in toy.queries) >= 20


def test_some_queries_are_easy_and_some_are_hard():
    scores = measured().values()
    assert sum(score > 0.9 for score in scores) >= 2
    assert sum(score < 0.15 for score in scores) >= 2


@pytest.mark.parametrize("signal", ["popularity", "freshness"])
def test_a_signal_helps_some_queries_and_hurts_others(signal):
    without, with_it = measured(**{signal: 0}), measured(**{signal: 0.5})
    changes = [with_it[query] - without[query] for query in toy.queries]
    assert sum(change > 0.05 for change in changes) >= 4
    assert sum(change < -0.05 for change in changes) >= 4


@pytest.mark.parametrize("depth", [10, EVERYTHING])
def test_the_default_mix_beats_text_alone_by_a_little(depth):
    text_alone = measured(popularity=0, freshness=0, depth=depth)
    assert 0 < mean(measured(depth=depth).values()) - mean(text_alone.values()) < 0.05


def test_no_setting_is_best_for_every_query_or_every_measure():
    grid = itertools.product([0, 0.1, 0.2, 0.4], repeat=2)
    settings = [
        {"popularity": popularity, "freshness": freshness} for popularity, freshness in grid
    ]

    def winners(scores):
        return {place for place, score in enumerate(scores) if score > max(scores) - 1e-9}

    runs = [measured(**setting) for setting in settings]
    by_query = [winners([scores[query] for scores in runs]) for query in toy.queries]
    by_measure = [
        winners([mean(measured(measure, **setting).values()) for setting in settings])
        for measure in ["map", "P_10", "recip_rank", "ndcg_cut_10"]
    ]
    assert not set.intersection(*by_query)
    assert not set.intersection(*by_measure)
