"""The lesson's tasks, with the experiment's numbers checked against a BM25 written from scratch."""

import math
import re
from collections import Counter
from functools import cache
from statistics import fmean

import bm25s
import pytest
import pytrec_eval
import snowballstemmer
from scipy import stats

from irlearn import toy
from irlearn.course.rag_retrieval import ContextBudget
from tests.lessons.running import explorers_of

KINDS = "sentences", "no repeats", "documents"


def experiment(**settings):
    (explorer,) = explorers_of("16_rag_retrieval")
    explorer.set(**settings)
    return explorer


def words(texts):
    stemmer = snowballstemmer.stemmer("english")
    return bm25s.tokenize(texts, stemmer=stemmer, return_ids=False, show_progress=False)


@cache
def retrieved(kind):
    """For each query, (document, tokens) of its chunks, by Lucene's BM25 at k1 1.5 and b 0.75."""
    chunks = [
        (id_, f"{id_}#{number}", f"{document.title}: {part}")
        for id_, document in toy.documents.items()
        for number, part in enumerate(
            [document.text] if kind == "documents" else re.split(r"(?<=[.?!]) ", document.text)
        )
    ]
    bags = [Counter(each) for each in words([text for _, _, text in chunks])]
    holding, usual = Counter(word for bag in bags for word in bag), fmean(map(Counter.total, bags))

    def weight(word, bag):
        rarity = math.log(1 + (len(bags) - holding[word] + 0.5) / (holding[word] + 0.5))
        return rarity * bag[word] / (bag[word] + 1.5 * (0.25 + 0.75 * bag.total() / usual))

    rankings = {}
    for query in toy.queries.values():
        (terms,) = words([query.text])
        scored = [
            (round(sum(weight(word, bag) for word in terms), 6), id_, document, len(text.split()))
            for (document, id_, text), bag in zip(chunks, bags, strict=True)
            if bag.keys() & terms
        ]
        ranking = rankings[query.id] = []
        for _, _, document, tokens in sorted(scored, reverse=True):
            if kind != "no repeats" or document not in dict(ranking):
                ranking.append((document, tokens))
    return rankings


def tokens_used(kind, k):
    return [sum(tokens for _, tokens in ranking[:k]) for ranking in retrieved(kind).values()]


def context_precision(query, context):
    ranks = [rank for rank, (id_, _) in enumerate(context, 1) if toy.judgments(query)[id_]]
    return fmean([hits / rank for hits, rank in enumerate(ranks, 1)] or [0])


@pytest.mark.parametrize("kind", KINDS)
def test_the_scores_follow_their_definitions_at_every_k(kind):
    evaluator = pytrec_eval.RelevanceEvaluator(toy.qrels(), {"set_recall"})
    for k in range(1, 11):
        state = experiment(chunks=kind, k=k).state
        contexts = {query: ranking[:k] for query, ranking in retrieved(kind).items()}
        recalls = evaluator.evaluate({query: dict(each) for query, each in contexts.items()})
        assert state.value == pytest.approx(fmean(each["set_recall"] for each in recalls.values()))
        assert state["Context precision"] == pytest.approx(
            fmean(context_precision(*each) for each in contexts.items())
        )
        assert state.noise == pytest.approx(
            fmean(
                fmean(toy.judgments(query)[id_] == 0 for id_, _ in context)
                for query, context in contexts.items()
            )
        )
        assert state["Queries over budget"] == sum(used > 100 for used in tokens_used(kind, k))


def test_seven_chunks_fit_on_average_but_only_five_always_do():
    explorer = experiment(k=7)
    assert (round(fmean(tokens_used("sentences", 7))), max(tokens_used("sentences", 7))) == (
        98,
        119,
    )
    assert explorer.state.tokens == tokens_used("sentences", 7)
    assert explorer.state["Queries over budget"] == 14
    assert max(tokens_used("sentences", 5)) <= 100 < max(tokens_used("sentences", 6))


def test_recall_and_noise_climb_and_context_precision_hides_it():
    states = [experiment(k=k).state for k in range(1, 11)]
    precisions = [round(state["Context precision"], 3) for state in states]
    recalls = [round(state.value, 3) for state in states]
    assert precisions[-1] > precisions[0]
    assert (round(states[0].noise, 2), round(states[-1].noise, 2)) == (0.37, 0.62)
    assert (recalls, recalls[0], recalls[-1]) == (sorted(recalls), 0.135, 0.602)


def test_documents_win_at_the_same_k_and_lose_at_the_same_budget():
    settings = ("sentences", 3), ("documents", 3), ("sentences", 5)
    recalls = [round(experiment(chunks=kind, k=k).state.value, 3) for kind, k in settings]
    assert recalls == [0.374, 0.416, 0.503]
    assert [round(fmean(tokens_used(*each))) for each in settings[:2]] == [44, 76]
    assert max(tokens_used("documents", 3)) <= 100 < max(tokens_used("documents", 4))


def test_one_setting_meets_the_goal_and_a_larger_budget_does_not_count():
    met = [
        (kind, k) for kind in KINDS for k in range(1, 11) if experiment(chunks=kind, k=k).goal_met
    ]
    assert met == [("no repeats", 6)]
    assert round(experiment(chunks="no repeats", k=6).state.value, 3) == 0.549
    assert not experiment(k=10, budget=260).goal_met


def rows_of(kind, k):
    return ContextBudget().view({"chunks": kind, "k": k, "budget": 100}).table.split("<tr>")[2:]


def test_the_list_marks_the_repeat_the_overflow_and_what_is_not_sent():
    rows = rows_of("sentences", 7)
    marked = {
        word: [rank for rank, row in enumerate(rows, 1) if f"{word}<" in row]
        for word in ("repeat", " over", "not sent")
    }
    assert marked["repeat"][0] == 4
    assert marked[" over"] == [7]  # 17 + 14 + 16 + 11 + 13 + 15 + 18 = 104
    assert marked["not sent"] == [8, 9, 10]


@pytest.mark.parametrize("kind", KINDS)
def test_the_chunks_differ_in_the_part_that_is_not_clipped(kind):
    texts = [re.sub("<.*?>", "", row.split("</td>")[1]) for row in rows_of(kind, 3)]
    assert len({text[:20] for text in texts}) == 10


def recalls(contexts):
    return [
        len(toy.relevant(query).keys() & dict(context)) / len(toy.relevant(query))
        for query, context in contexts.items()
    ]


def top(kind, k):
    return {query: ranking[:k] for query, ranking in retrieved(kind).items()}


def test_the_win_for_sentences_at_the_same_budget_is_not_luck():
    sentences, documents = recalls(top("sentences", 5)), recalls(top("documents", 3))
    assert stats.ttest_rel(sentences, documents, alternative="greater").pvalue < 0.01


def test_bare_titles_beat_the_best_honest_context_over_all_the_queries():
    titles = top("no repeats", 20)
    for context in titles.values():
        assert sum(len(toy.documents[id_].title.split()) for id_, _ in context) <= 100
    honest = recalls(top("no repeats", 6))
    assert stats.ttest_rel(recalls(titles), honest, alternative="greater").pvalue < 0.01
