"""The capstone as a student reuses it: run again, on Cranfield, or with files of their own."""

import contextlib
import os
import pickle
import re
import shutil
import subprocess
import sys
import tarfile
import warnings
from itertools import combinations
from math import log2
from pathlib import Path
from statistics import fmean

import pytest
import pytrec_eval

import irlearn as ir
from tests.lessons.running import prose_of, run_cells, run_lesson, sources_of

CELLS = sources_of("17_capstone")
TREC_NAMES = {"AP": "map", "nDCG@10": "ndcg_cut_10"}
READING = re.compile(r"^qrels = .*\nruns = .*$", re.MULTILINE)
LOAD = """
import pickle, sys, irlearn
pickle.dump(irlearn.load_cranfield(download=False), sys.stdout.buffer)
"""

pytestmark = pytest.mark.filterwarnings("error::irlearn.InputWarning")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cells(*phrases):
    return [source for source in CELLS if any(phrase in source for phrase in phrases)]


def toys_names():
    return run_lesson("17_capstone").names


# Running it again


def save_runs_and_report(**changed):
    return run_cells(cells("= keep("), toys_names() | changed).printed


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def folders():
    return sorted(path.name for path in Path("my-experiment").iterdir() if path.is_dir())


def test_the_same_results_are_saved_once_and_other_results_beside_them(monkeypatch):
    save_runs_and_report()
    first = contents()
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")  # to matplotlib, it is another day
    assert "my-experiment/runs-1 holds" in save_runs_and_report()
    assert (contents(), folders()) == (first, ["report-1", "runs-1"])
    save_runs_and_report(systems={"plain": toys_names()["systems"]["stemmed"]})
    assert first.items() < contents().items()
    assert folders() == ["report-1", "runs-1", "runs-2"]


def test_no_file_is_written_over_or_put_among_a_students_own():
    for name in "qrels.txt", "runs-1/qrels.txt", "report-1/notes.txt":
        path = Path("my-experiment", name)
        path.parent.mkdir(exist_ok=True)
        path.write_text("A week of my work")
    for number in 2, 3:
        before = contents()
        said = save_runs_and_report()
        assert before.items() < contents().items()
        assert "my-experiment/runs-2 holds" in said
        assert f"my-experiment/report-{number} holds precision-recall.pdf, results.tex" in said
        Path(f"my-experiment/report-{number}/results.tex").write_text("My own caption")
    assert [path.name for path in Path("my-experiment/report-1").iterdir()] == ["notes.txt"]


# With one's own files


def read_the_failure(qrels, run, names=None):
    """Step 6 and the explorer, after a student's qrels and run were read in step 4."""
    runs = dict.fromkeys(["theirs", "mine"], ir.read_run(run))
    own = {"qrels": ir.read_qrels(qrels), "runs": runs, "baseline": "theirs", "candidate": "mine"}
    step = cells("same_collection =", "worst =", "ir.explore")
    with warnings.catch_warnings(action="ignore"):  # of results that are missing or unjudged
        return run_cells(step, (names or toys_names()) | own)


def test_a_students_own_files_go_in_where_the_lesson_says():
    Path("data").mkdir()
    Path("data/qrels.txt").write_text("1 0 a 1\n1 0 b 0\n2 0 c 2\n2 0 d 1\n")
    Path("data/bm25.run").write_text("1 Q0 b 1 2 x\n1 Q0 a 2 1 x\n2 Q0 c 1 1 x\n")
    Path("data/mine.run").write_text("1 Q0 a 1 1 x\n2 Q0 d 1 1 x\n")
    (advice,) = READING.findall(prose_of("17_capstone"))
    reading, *rest = CELLS[CELLS.index(*cells("# Your own files")) :]
    ran = run_cells([READING.sub(advice, reading), *rest], toys_names())
    means = {name: each.mean["AP"] for name, each in ran.names["comparison"].results.items()}
    assert means == {"bm25": 0.5, "mine": 0.75}


def test_a_failure_lists_only_what_the_top_ten_lacks_and_scores_say_their_depth():
    qrels = {"q": {"first": 3, "late": 2, "lost": 1, "x1": 0}, "easy": {"a": 1}}
    run = {"q": ["first", *(f"x{i}" for i in range(10)), "late"], "easy": ["a"]}
    ran = read_the_failure(qrels, run)
    listed = re.findall(r"^Grade.*", ran.printed, flags=re.M)
    assert listed == ["Grade 2, at rank 12: late", "Grade 1, not retrieved: lost"]
    assert ran.names["result"].explain("q").value == pytest.approx((1 + 2 / 12) / 3)
    shown = repr(*ran.explorers)
    assert "AP@10 = 0.333" in shown
    assert not re.search(r"\b(AP|RR) =", shown)


def test_the_collections_text_is_shown_only_beside_its_own_judgments():
    query, run = "curry-too-hot", {"curry-too-hot": ["risotto"]}
    for judgments, is_the_toy in (ir.toy.judgments(query), True), ({"raita": 1}, False):
        ran = read_the_failure({query: judgments}, run)
        shown = ran.printed + repr(*ran.explorers)
        for text in ir.toy.queries[query].text, "Cucumber raita", "Risotto":
            assert (text in shown) is is_the_toy


def ranks_that_meet_the_goal(grades):
    """Where to put the best documents, from the definitions of the three measures."""
    ideal = sum(grade / log2(rank + 1) for rank, grade in enumerate(grades[:10], 1))
    for ranks in (each for n in range(1, 10) for each in combinations(range(2, 11), n)):
        dcg = sum(grade / log2(rank + 1) for rank, grade in zip(ranks, grades, strict=False))
        ap = sum(hits / rank for hits, rank in enumerate(ranks, 1)) / len(grades)
        if len(ranks) <= len(grades) and dcg / ideal > 0.6 and ap <= 0.5:
            return ranks
    raise AssertionError("No ranking meets the goal.")


@pytest.mark.parametrize("results", [[], ["junk"]], ids=["unanswered", "short"])
@pytest.mark.parametrize("grades", [[1], [3, 2], [3, 1, 1, 1, 1, 1], [1] * 10, [2] * 40])
def test_the_goal_can_be_met_however_few_results_the_worst_query_got(grades, results):
    relevant = {f"d{place:02}": grade for place, grade in enumerate(grades)}
    qrels = {"0-nothing-relevant": {"a": 0}, "easy": {"a": 1}, "worst": relevant}
    ran = read_the_failure(qrels, {"easy": ["a"]} | ({"worst": results} if results else {}))
    (explorer,) = ran.explorers
    assert (ran.names["worst"], len(explorer.state.ranking)) == ("worst", 10)
    assert not explorer.goal_met
    for document, rank in zip(relevant, ranks_that_meet_the_goal(grades), strict=False):
        explorer.move(document, rank)
    assert explorer.goal_met


def test_a_worst_query_that_is_answered_well_gets_no_goal():
    documents = [f"d{place}" for place in range(10)]
    assert read_the_failure({"q": documents}, {"q": documents}).names["goal"] is None


# On Cranfield


@pytest.fixture(scope="module")
def archive(shared):
    return shared / "data/cranfield/cran.tar.gz"


@pytest.fixture(scope="module")
def cranfield(archive, tmp_path_factory):
    """The names that the whole lesson leaves, and the folder in which it ran."""
    folder = tmp_path_factory.mktemp("capstone")
    (folder / "cranfield").mkdir()
    shutil.copy(archive, folder / "cranfield")
    # ir_datasets settles on its folder when it is first imported, so it needs its own process.
    environment = os.environ | {"IR_DATASETS_HOME": str(folder)}
    loaded = pickle.loads(subprocess.check_output([sys.executable, "-c", LOAD], env=environment))
    with contextlib.chdir(folder):
        ran = run_cells([s.replace("ir.load_toy()", "loaded") for s in CELLS], {"loaded": loaded})
    return ran.names, folder / "my-experiment"


@pytest.fixture(scope="module")
def qrels(archive):
    """The judgments straight from the archive, where 1 is best and -1 is of no interest."""
    judgments = {}
    with tarfile.open(archive) as files:
        for line in files.extractfile("cranqrel").read().decode().splitlines():
            query, document, code = line.split()
            judgments.setdefault(query, {})[document] = 0 if code == "-1" else 5 - int(code)
    return judgments


def test_the_qrels_file_has_the_grades_the_right_way_round(cranfield, qrels):
    _, folder = cranfield
    assert pytrec_eval.parse_qrel((folder / "runs-1/qrels.txt").read_text().splitlines()) == qrels


@pytest.mark.parametrize("system", ["plain", "stemmed", "no-length"])
def test_the_means_agree_with_pytrec_eval_on_the_files_written(cranfield, qrels, system):
    names, folder = cranfield
    run = pytrec_eval.parse_run((folder / f"runs-1/{system}.run").read_text().splitlines())
    scores = pytrec_eval.RelevanceEvaluator(qrels, set(TREC_NAMES.values())).evaluate(run)
    assert len(scores) == 225
    for ours, theirs in TREC_NAMES.items():
        expected = fmean(each[theirs] for each in scores.values())
        assert names["comparison"].results[system].mean[ours] == pytest.approx(expected, abs=1e-9)


def test_plain_bm25_has_its_usual_map_and_the_report_gives_it(cranfield):
    names, folder = cranfield
    mean = names["comparison"].results["plain"].mean["AP"]
    assert mean == pytest.approx(0.28, abs=0.01)
    assert f"{mean:.3f}" in (folder / "report-1/results.tex").read_text(encoding="utf-8")
    assert (folder / "report-1/precision-recall.pdf").read_bytes().startswith(b"%PDF")


def test_cranfields_text_is_not_shown_for_a_students_own_query_1(cranfield):
    names, _ = cranfield
    assert names["queries"] == names["collection"].queries
    ran = read_the_failure({"1": {"12": 2}}, {"1": ["13"]}, names)
    assert " ".join(ran.printed.split()) == "Query 1: Grade 2, not retrieved: 12"
    assert names["collection"].documents["13"][:15] not in repr(*ran.explorers)
