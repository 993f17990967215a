"""The reference notebook is complete, its links hold, and its review is marked rightly."""

import re
from collections import Counter

import pytest
import pytrec_eval
from sklearn.metrics import accuracy_score, f1_score

import irlearn as ir
from irlearn.authoring import Choice
from irlearn.course import tasks_of
from irlearn.measures.catalogue import CATALOGUE
from irlearn.measures.names import is_measure_name, resolve_loosely
from tests.lessons.running import LESSONS, read_lesson


def text_of(notebook, kind):
    return "\n".join(c.source for c in read_lesson(notebook).cells if c.cell_type == kind)


def section(heading):
    return text_of("reference", "markdown").partition(f"## {heading}\n")[2].partition("\n## ")[0]


def on_the_sheet():
    calls = re.findall(r"^sheet\(.*", text_of("reference", "code"), flags=re.M)
    return re.findall(r'"([^"]+)"', " ".join(calls))


def test_the_sheet_has_every_measure():
    names = {re.split(r"[(@]", name)[0] for name in on_the_sheet()}
    shown = {resolve_loosely(name).definition.name for name in names if is_measure_name(name)}
    assert shown == {definition.name for definition in CATALOGUE}


def test_every_symbol_on_the_sheet_is_in_the_table_of_letters():
    rows = re.findall(r"^\| (.*?) \|", section("Letters"), flags=re.M)
    explained = set(re.findall(r"\w+", " ".join(rows))) | {"Recall", "AP", "RR"}
    operations = {"Sum", "Product", "Min", "min", "Max", "max", "over", "of", "exp", "ln", "log2"}
    for name in on_the_sheet():
        assert set(re.findall(r"[A-Za-z]\w*", str(ir.formula(name).rhs))) <= explained | operations


def test_the_glossary_is_in_order_and_has_the_words_met_elsewhere():
    terms = re.findall(r"^\| ([^|,]+)", section("Glossary"), flags=re.M)[1:]
    terms = [term.strip().lower() for term in terms]
    assert terms == sorted(terms)
    assert {"ground truth", "contingency table", "f-score", "unbalanced"} <= set(terms)


@pytest.mark.parametrize("notebook", [*LESSONS, "reference"])
def test_links_lead_to_notebooks_and_their_headings(notebook):
    links = re.findall(r"\]\((?:(\w+)\.ipynb)?(?:#([^)]+))?\)", text_of(notebook, "markdown"))
    assert links
    for target, anchor in links:
        headings = re.findall(r"^#+ (.*)", text_of(target or notebook, "markdown"), flags=re.M)
        assert anchor in ["", *(heading.replace(" ", "-") for heading in headings)]


def test_the_review_asks_every_question_and_spreads_its_keys():
    tasks = tasks_of("reference")
    asked = re.findall(r'ir\.exercise\("(.*)"\)', text_of("reference", "code"))
    assert asked == [task.name for task in tasks]
    assert max(Counter(task.answer for task in tasks if isinstance(task, Choice)).values()) == 1


def by_trec_eval(measure, grades, missed=""):
    qrels = {f"d{rank}": int(grade) for rank, grade in enumerate(grades + missed)}
    run = {f"d{rank}": -float(rank) for rank in range(len(grades))}
    evaluator = pytrec_eval.RelevanceEvaluator({"q": qrels}, {measure})
    return evaluator.evaluate({"q": run})["q"][measure]


def mean_of(measure, rankings):
    return sum(by_trec_eval(measure, grades, "1") for grades in rankings) / len(rankings)


HELP_DESK = ["01", "1", "0", "0001"]
ALERTS = [1] * 20 + [0] * 9980, [1] * 15 + [0] * 5 + [1] * 25 + [0] * 9955


@pytest.mark.parametrize(
    ("name", "right", "wrong", "reply"),
    [
        ("help-desk", mean_of("recip_rank", HELP_DESK), mean_of("success_5", HELP_DESK), "hit"),
        (
            "first-stage",
            by_trec_eval("recall_5", "0100101", "1"),
            by_trec_eval("map_cut_5", "0100101", "1"),
            "AP@5",
        ),
        (
            "shop",
            by_trec_eval("ndcg_cut_3", "130", "2"),
            by_trec_eval("ndcg_cut_3", "130"),
            "missed product",
        ),
        ("alerts", f1_score(*ALERTS), accuracy_score(*ALERTS), "accuracy"),
        (
            "every-study",
            by_trec_eval("map", "10100", "11"),
            by_trec_eval("P_5", "10100", "11"),
            "precision",
        ),
    ],
)
def test_the_right_measure_passes_and_another_is_named(name, right, wrong, reply):
    exercise = ir.exercise(f"review-{name}")
    assert exercise.check(round(right, 3))
    assert not exercise.check(round(wrong, 3))
    assert reply in " ".join(str(exercise.check(round(wrong, 3))).split())
