"""The calculator, in a browser. Expected values come from the definitions and from pytrec_eval."""

import gzip
import io
import re
from statistics import fmean

import openpyxl
import pytest
import pytrec_eval
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import irlearn as ir
from tests.site.visiting import PHONE, visit

QRELS = "q1 0 a 1\nq1 0 z 1\nq2 0 b 1\n"
RUN = "q1 Q0 x 1 2.0 mine\nq1 Q0 a 2 1.0 mine\nq2 Q0 b 1 1.0 mine\n"


@pytest.fixture(scope="module")
def opened(browser, site_url):
    """One page for all these tests, as Python takes seconds to start."""
    with visit(browser, site_url, "calculator.html", **PHONE) as page:
        yield page


@pytest.fixture
def page(opened):
    remove_files(opened, "")
    opened.get_by_label("Type a pattern").tap()
    opened.get_by_label("Your number").fill("")
    opened.get_by_role("textbox", name="Measures").fill("AP")
    type_pattern(opened, "RNR", "R")
    return opened


def shown(page, part):
    page.locator("#calc[aria-busy=false]").wait_for()
    return " ".join(page.locator(f"#calc-{part}").inner_text().split())


def type_pattern(page, grades, missed):
    page.get_by_label("The results, in rank order").fill(grades)
    page.get_by_label("Relevant but missed").fill(missed)


def remove_files(page, kind):
    page.get_by_label("Use my files").tap()
    while (chips := page.locator("#calc-chosen button", has_text=kind)).count():
        chips.first.press("Enter")


def choose(page, label, files, keep=False):
    if not keep:
        remove_files(page, label[:3])
    buffers = {
        name: data if isinstance(data, bytes) else data.encode() for name, data in files.items()
    }
    page.get_by_label(label).set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in buffers.items()]
    )


def drop(page, target, name, text):
    transfer = page.evaluate_handle(
        """([name, text]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], name));
            return transfer;
        }""",
        [name, text],
    )
    target.dispatch_event("drop", {"dataTransfer": transfer})


def test_with_no_script_it_shows_a_worked_example(browser, site_url):
    with visit(browser, site_url, "calculator.html", java_script_enabled=False) as page:
        expect(page.get_by_label("The results, in rank order")).to_have_value("RNRNNRNN")
        for part in "#calc-scores", "#calc-working":
            expect(page.locator(part)).to_contain_text(f"{(1 + 2 / 3 + 3 / 6) / 4:.3f}")


def test_a_pattern_is_scored_and_worked_out_as_it_is_typed(page):
    page.get_by_role("textbox", name="Measures").fill("AP, P@4 RBP(p=0.5, rel=1)")
    type_pattern(page, "", "RR")
    page.get_by_label("The results, in rank order").press_sequentially("n r, n R\n")
    assert shown(page, "scores").endswith(
        "AP 0.250 P@4 0.500 RBP(p=0.5, rel=1) 0.313"
    )  # RBP is 1/4 + 1/16
    assert "4 results: 2 relevant, and 2 missed." in shown(page, "scores")
    assert "Average precision" in shown(page, "working")
    page.get_by_role("combobox", name="Measure").select_option("P@4")
    assert "Precision: P@4" in shown(page, "working")


def test_it_says_why_a_number_is_different(page):
    page.get_by_label("Your number").fill("5/6")  # (1 + 2/3) / 2, where the divisor should be 3
    assert "You divided by the 2 relevant documents that you retrieved" in shown(page, "diagnosis")
    page.get_by_label("Your number").fill("5/9")
    assert "agrees" in shown(page, "diagnosis")
    page.get_by_label("Your number").fill("lots")
    assert "'lots'" in shown(page, "diagnosis")
    assert "0.556" in shown(page, "scores")


@pytest.mark.parametrize(
    ("label", "text", "message"),
    [
        ("The results", "RXR", "Found 'X'"),
        ("The results", " ", "Type the results' grades"),
        ("Measures", "nDGC", "Did you mean"),
        ("Measures", ",", "Name at least one measure"),
    ],
)
def test_bad_typing_gets_a_reason_and_leaves_no_old_answer(page, label, text, message):
    page.get_by_role("textbox", name=label).fill(text)
    assert message in shown(page, "scores")
    assert shown(page, "working") == ""


def test_dropped_files_give_the_mean_and_each_querys_working(page):
    drop(page, page.locator("h1"), "stray.txt", RUN)
    assert "Drop the judgments on the first box" in shown(page, "state")
    drop(page, page.get_by_label("Judgments (qrels)"), "qrels.txt", QRELS)
    drop(page, page.get_by_label("Runs:"), "mine.run", RUN)
    assert "AP 0.625" in shown(page, "scores")  # the mean of 1/4 and 1
    assert "over 2 queries" in shown(page, "working")
    page.get_by_label("Your number").fill("0.75")
    assert "that you retrieved" in shown(page, "diagnosis")
    page.get_by_role("combobox", name="Query").select_option("q1")
    assert "AP is 0.250" in shown(page, "diagnosis")
    assert "not retrieved: z" in shown(page, "working")


def test_several_runs_are_compared_and_their_means_are_trec_evals(page):
    qrels = {query: dict(grades) for query, grades in ir.toy.qrels().items()}
    runs = {
        name: {query: {id_: -float(at) for at, id_ in enumerate(ids)} for query, ids in run.items()}
        for name, run in [("first.csv", ir.toy.run()), ("other.csv", ir.toy.run(popularity=1))]
    }

    def as_csv(by_query, column):
        rows = [
            f"{query},{id_},{value}" for query in by_query for id_, value in by_query[query].items()
        ]
        return "\r\n".join([f"\ufeffquery,doc,{column}", *rows])

    choose(
        page, "Judgments (qrels)", {"qrels.csv.gz": gzip.compress(as_csv(qrels, "grade").encode())}
    )
    choose(page, "Runs:", {name: as_csv(run, "score") for name, run in runs.items()})
    for name, run in runs.items():
        scores = pytrec_eval.RelevanceEvaluator(qrels, {"map"}).evaluate(run).values()
        mean = f"{fmean(each['map'] for each in scores):.3f}"
        assert re.search(f"{name} (best )?{mean}", shown(page, "scores"))
        page.get_by_role("combobox", name="Run").select_option(name)
        assert mean in shown(page, "working")


def test_two_runs_of_one_name_are_both_kept_and_back_finds_them(page, site_url):
    choose(page, "Judgments (qrels)", {"qrels.txt": QRELS})
    choose(page, "Runs:", {"run.txt": RUN})
    choose(page, "Runs:", {"run.txt": RUN.replace(" x ", " z ")}, keep=True)
    for _ in range(2):
        expect(page.locator("#calc-scores")).to_contain_text("run (2).txt")
        assert re.search(r"run.txt 0.625 .* run \(2\).txt best 1.000", shown(page, "scores"))
        page.goto(f"{site_url}index.html")
        page.go_back()
    shown(page, "scores")


def test_a_workbook_with_unknown_columns_is_asked_about(page):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ("Question", "Page name", "My stars"),
        ("q1", "a", 1),
        ("q2", "b", 1),
        ("q2", "c", 0),
    ):
        book.active.append(row)
    book.save(saved)
    choose(page, "Judgments (qrels)", {"golden.xlsx": saved.getvalue()})
    choose(page, "Runs:", {"mine.run": RUN})
    assert "say what the columns hold" in shown(page, "scores")
    page.locator("#calc-columns [type=checkbox]").check()
    assert "AP 0.750" in shown(page, "scores")  # the mean of 1/2 and 1


def test_a_textbooks_problems(page):
    type_pattern(page, "RNNR; NRRN", "")
    page.get_by_label("Or: relevant in all").fill("2; 4")
    assert f"AP {25 / 48:.3f}" in shown(page, "scores")
    page.get_by_label("Type counts").tap()
    for label, count in {"TP:": 6, "FP:": 9, "FN:": 4, "TN:": 181}.items():
        page.get_by_label(label).fill(str(count))
    page.get_by_label("Set measures").fill("P, F(alpha=0.2)")
    for value in 6 / 15, 1 / (0.2 / 0.4 + 0.8 / 0.6), 187 / 200, 9 / 190:
        assert f"{value:.3f}" in shown(page, "scores")
    page.get_by_label("Two judges").tap()
    page.get_by_label("The first judge").fill("RRRRRNNNNN")
    page.get_by_label("The second judge").fill("RRRNNNNNNN")
    assert re.search(rf"0\.600.*ooled.*{7 / 12:.3f}", shown(page, "scores"))
    page.get_by_label("Your number").fill("0.8")
    assert "chance" in shown(page, "diagnosis")


def test_a_bad_file_is_named_and_the_next_is_read(page):
    choose(page, "Judgments (qrels)", {"qrels.txt": QRELS})
    choose(page, "Runs:", {"mine.run": RUN + "q2 Q0 c 2 high mine\n"})
    assert "mine.run, line 4" in shown(page, "scores")
    choose(page, "Runs:", {"empty.run": ""})
    assert "empty.run is empty" in shown(page, "scores")
    choose(page, "Runs:", {"mine.run": RUN})
    assert "AP 0.625" in shown(page, "scores")


def test_a_file_past_the_limit_is_refused(page, tmp_path):
    with (tmp_path / "big.run").open("wb") as file:
        file.truncate(50 * 2**20 + 1)
    choose(page, "Judgments (qrels)", {"qrels.txt": QRELS})
    page.get_by_label("Runs:").set_input_files(tmp_path / "big.run")
    assert "big.run is over 50 MB" in shown(page, "scores")


def test_text_from_a_file_stays_text(page):
    mark = "<marquee>"
    choose(page, "Judgments (qrels)", {f"{mark}.txt": f"{mark} 0 {mark} 1\nlost{mark} 0 a 1\n"})
    run = f"{mark} Q0 {mark} 1 1 x\n"
    choose(page, "Runs:", {f"{mark}.run": run, "b.run": run})
    assert f"{mark}.run" in shown(page, "scores")
    page.get_by_role("combobox", name="Query").select_option(mark)
    page.get_by_label("Your number").fill(mark)
    assert mark in shown(page, "working")
    assert mark in shown(page, "diagnosis")
    assert page.locator("marquee").count() == 0


@pytest.mark.parametrize(("source", "scheme"), [("Type a pattern", "light"), ("Use my", "dark")])
def test_it_fits_a_phone_and_axe_finds_nothing(page, source, scheme):
    page.emulate_media(color_scheme=scheme)
    choose(page, "Judgments (qrels)", {"qrels.txt": QRELS})
    choose(page, "Runs:", {"mine.run": RUN})
    page.get_by_label(source).tap()
    page.get_by_label("Your number").fill("0.75")
    assert shown(page, "diagnosis")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    found = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"][:150]) for each in found] == []
