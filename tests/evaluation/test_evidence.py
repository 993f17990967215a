"""Scoring chunks against evidence, held to a plain count over sets of character positions."""

import csv
import json
import textwrap
from pathlib import Path
from random import Random
from statistics import fmean

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import irlearn as ir
from irlearn.cli import main

TEA = {"tea": "Boil water. Add tea. Wait a little.", "milk": "Warm the milk, <b>gently</b>. Wait."}
LETTERS = dict.fromkeys("abc", "x" * 30)
spans = st.tuples(st.sampled_from("abc"), st.integers(0, 29), st.integers(1, 15)).map(
    lambda span: (span[0], span[1], min(span[1] + span[2], 30))
)


def positions(span):
    return [(span[0], at) for at in range(span[1], span[2])]


def by_counting(passages, chunks, k=None, budget=None):
    retrieved = [at for chunk in chunks[:k] for at in positions(chunk)][:budget]
    evidence = {at for passage in passages for at in positions(passage)}
    covered = evidence & set(retrieved)
    return {
        "EvidenceRecall": fmean(set(positions(passage)) <= covered for passage in passages),
        "CharRecall": len(covered) / len(evidence),
        "CharPrecision": len(covered) / len(retrieved) if retrieved else 0,
    }


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(spans, min_size=1, max_size=4),
    st.lists(spans, min_size=1, max_size=6),
    st.none() | st.integers(1, 8),
    st.none() | st.integers(1, 60),
)
def test_the_measures_are_plain_counts(passages, chunks, k, budget):
    chunks = chunks + chunks[:1]
    result = ir.evaluate_evidence({"q": passages}, {"q": chunks}, LETTERS, k=k, budget=budget)
    assert result.mean == pytest.approx(by_counting(passages, chunks, k, budget))


def test_white_space_does_not_matter_and_two_chunks_can_cover_a_passage():
    chunks = {"q": ["Boil\n  water.  Add", "tea.\u00a0Wait a"]}
    mean = ir.evaluate_evidence({"q": ["Add tea."]}, chunks, TEA).mean
    assert (mean["EvidenceRecall"], mean["CharRecall"]) == (1, 1)


def test_a_question_with_no_contexts_scores_0():
    with pytest.warns(ir.InputWarning, match="No contexts for query 'b'"):
        result = ir.evaluate_evidence({"a": ["Add"], "b": ["Warm"]}, {"a": ["Add"]}, TEA)
    assert set(result.mean.values()) == {0.5}


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        ("Wait", "'Wait' is in several places"),
        ("Add sugar", "'Add sugar' is in no document"),
        (("milk", "Add tea"), "not in 'milk'"),
        (("tea", 30, 99), "is not a stretch of 'tea'"),
        (("coffee", 0, 3), "no document 'coffee'"),
    ],
)
def test_nothing_is_placed_by_a_guess(piece, message):
    for evidence, chunks in ([piece], ["Boil"]), (["Boil"], [piece]):
        with pytest.raises(ir.InputError, match=f"Question 'How.': .*{message}"):
            ir.evaluate_evidence({"How?": evidence}, {"How?": chunks}, TEA)


def test_one_question_shows_what_was_found_missed_and_wasted_as_text():
    result = ir.evaluate_evidence({"q": ["the milk,"]}, {"q": ["milk, <b>gently"]}, TEA)
    shown = result.explain("q")
    assert "[missed: the ][found: milk,][wasted: <b>gently]" in " ".join(str(shown).split())
    assert "<b>gently" not in shown._repr_html_()


ROWS = [("question", "passage"), ("How?", "Add tea."), ("How?", "milk, <b>"), ("First?", "Boil")]


def as_csv(path):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(ROWS)


def as_json_lines(path):
    path.write_text("".join(json.dumps({"question": q, "passage": p}) + "\n" for q, p in ROWS[1:]))


def as_workbook(path):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(path)


@pytest.mark.parametrize(
    ("name", "save"), [("g.csv", as_csv), ("g.jsonl", as_json_lines), ("g.xlsx", as_workbook)]
)
def test_a_golden_set_may_be_any_table(tmp_path, name, save):
    save(tmp_path / name)
    result = ir.evaluate_evidence(tmp_path / name, {"How?": ["Add tea."], "First?": ["Boil"]}, TEA)
    assert result.mean["EvidenceRecall"] == (1 / 2 + 1) / 2


@pytest.fixture
def real(shared):
    folder = shared / "data" / "evidence"
    speech = (folder / "state_of_the_union.md").read_text(encoding="utf-8")
    with (folder / "questions.csv").open(encoding="utf-8", newline="") as file:
        references = {
            row["question"]: json.loads(row["references"]) for row in csv.DictReader(file)
        }
    passages = {
        question: [("state_of_the_union", x["start_index"], x["end_index"]) for x in found]
        for question, found in references.items()
    }
    return folder / "questions.csv", passages, {"state_of_the_union": speech}


def top_five(speech, size, questions):
    index = ir.toy.BM25({at: speech[at : at + size] for at in range(0, len(speech), size)})
    starts = {question: list(index.scores(question))[:5] for question in questions}
    return {
        question: [("state_of_the_union", at, min(at + size, len(speech))) for at in found]
        for question, found in starts.items()
    }


def test_the_real_set_gives_the_lessons_table_and_scipys_test(real):
    golden, passages, documents = real
    (speech,) = documents.values()
    chunkers = {str(size): top_five(speech, size, passages) for size in (800, 200)}
    comparison, precisions = ir.compare_evidence(golden, chunkers, documents), []
    lesson = (Path(__file__).parents[2] / "notebooks/16_rag_retrieval.ipynb").read_text("utf-8")
    for size, chunks in chunkers.items():
        counts = [by_counting(passages[q], chunks[q]) for q in passages]
        means = {name: fmean(each[name] for each in counts) for name in counts[0]}
        assert comparison.results[size].mean == pytest.approx(means)
        assert " | ".join(f"{mean:.3f}" for mean in means.values()) in lesson
        precisions.append([each["CharPrecision"] for each in counts])
    test = comparison.to_dataframe().loc["CharPrecision", "200"]
    assert -test["t"] == pytest.approx(stats.ttest_rel(*precisions).statistic)


def test_real_text_that_was_wrapped_again_is_found_where_it_stood(real):
    golden, passages, documents = real
    (speech,), random = documents.values(), Random(0)
    edges = [at for at in range(1, len(speech)) if speech[at - 1] == " " != speech[at]]
    starts = {q: random.sample(edges[:-100], 3) for q in passages}
    chunks = {q: [speech[at : at + 300].rstrip() for at in starts[q]] for q in passages}
    offsets = {
        q: [(*documents, at, at + len(text)) for at, text in zip(starts[q], chunks[q], strict=True)]
        for q in passages
    }
    wrapped = {q: [textwrap.fill(text, 40) for text in chunks[q]] for q in passages}
    found = ir.evaluate_evidence(golden, wrapped, documents).mean
    assert found == pytest.approx(ir.evaluate_evidence(golden, offsets, documents).mean, abs=1e-3)


def test_it_works_from_the_shell(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    for name, text in TEA.items():
        Path("docs", f"{name}.md").write_text(text)
    as_csv(Path("golden.csv"))
    Path("large.json").write_text(json.dumps({"How?": list(TEA.values()), "First?": ["Boil"]}))
    Path("small.json").write_text(json.dumps({"How?": ["Add tea."], "First?": ["Boil"]}))
    command = ["evidence", "golden.csv", "large.json", "small.json", "--documents", "docs"]
    main([*command, "--format", "json"])
    means = json.loads(capsys.readouterr().out)["mean"]
    assert [means[name]["EvidenceRecall"] for name in ("large", "small")] == [1, 0.75]
    with pytest.raises(SystemExit, match="3"):
        main([*command, "--max-drop", "0.2"])
