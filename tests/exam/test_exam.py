"""`irlearn exam`, judged from the files that it writes."""

import re
import shutil
import subprocess
from statistics import fmean
from xml.etree.ElementTree import parse

import pytest
import pytrec_eval
from bs4 import BeautifulSoup

from irlearn.cli import main
from irlearn.course import LESSONS, tasks_of
from irlearn.measures.catalogue import CATALOGUE

IN_TREC_EVAL = {"AP": "map", "RR": "recip_rank", "P@5": "P_5", "nDCG@5": "ndcg_cut_5"}
SALT = "a-salt-for-tests"
AWKWARD_TITLE = r"/ R&D <b>50%</b> $x_1$ \end{document} `Zoë` ]]> /"
needs_latex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs pdflatex, pdftotext"
)


def write(folder, *options, measures=IN_TREC_EVAL, versions=6, salt=SALT):
    words = [word for measure in measures for word in ("-m", measure)]
    words += ["--salt", salt] if salt is not None else []
    main(["exam", str(folder), "--versions", str(versions), *words, *options])
    return folder


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def cells(table):
    return [[cell.text for cell in row.select("th, td")] for row in table.select("tr")]


def read_queries(question):
    """Each query's (grades in rank order, grades missed), as a student would read them."""

    def grades(marks):
        return [int(mark.replace("R", "1").replace("N", "0")) for mark in marks if mark]

    head, *rows = cells(question.table)
    if head[0] == "Query":
        return [(grades(row[1:-1]), grades(row[-1].split())) for row in rows]
    count, listed = re.search(r"retrieved: (\d) [^,.]*(?:, graded (.*))?\.", question.text).groups()
    return [(grades(rows[0][1:]), grades(listed.split(", ")) if listed else [1] * int(count))]


def by_trec_eval(question, measure):
    name, scores = IN_TREC_EVAL[measure], []
    for listed, missed in read_queries(question):
        qrels = {"q": {f"d{place}": grade for place, grade in enumerate(listed + missed)}}
        run = {"q": {f"d{place}": -float(place) for place in range(len(listed))}}
        evaluator = pytrec_eval.RelevanceEvaluator(qrels, {name})
        scores.append(evaluator.evaluate(run)["q"][name] if listed else 0)
    return fmean(scores)


def ap_over_hits(question):
    ((listed, _),) = read_queries(question)
    ranks = [rank for rank, grade in enumerate(listed, 1) if grade]
    return fmean(found / rank for found, rank in enumerate(ranks, 1))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write(tmp_path_factory.mktemp("exam"))


@pytest.mark.parametrize("level", ["2", "3"])
def test_the_key_gives_what_trec_eval_makes_of_the_papers(tmp_path, level):
    write(tmp_path, "--level", level)
    questions, key = soup(tmp_path / "papers.html").select("section"), soup(tmp_path / "key.html")
    expected = list(map(by_trec_eval, questions, [*IN_TREC_EVAL] * 6))
    at_a_glance = [float(cell) for row in cells(key.table)[1:] for cell in row[1:]]
    worked = [heading.parent for heading in key.select("h2")]
    assert len(expected) == 24
    assert at_a_glance == pytest.approx(expected, abs=0.00051)
    assert [float(each.h2.text.split()[4]) for each in worked] == at_a_glance
    assert [float(each.text.split()[-1]) for each in worked] == at_a_glance
    assert list(map(read_queries, worked)) == list(map(read_queries, questions))


def test_the_key_names_the_commonest_mistake(folder):
    question = soup(folder / "papers.html").section
    wrong = soup(folder / "key.html").h2.parent.find_next_sibling("section")
    flat = [cell for row in cells(wrong) for cell in row]
    assert "Divided by the hits" in flat[flat.index(f"{ap_over_hits(question):.3f}") + 1]


def test_papers_are_alike_in_size_and_neighbours_differ_in_answers(folder):
    questions = soup(folder / "papers.html").select("section")
    for number, measure in enumerate(IN_TREC_EVAL):
        versions = questions[number::4]
        assert len({tuple(len(listed) for listed, _ in read_queries(v)) for v in versions}) == 1
        answers = [round(by_trec_eval(version, measure), 2) for version in versions]
        assert all(len(set(answers[start : start + 4])) == 4 for start in range(3))
    assert {sum(read_queries(version)[0][0]) for version in questions[::4]} == {4}  # terms of AP


def test_papers_hold_neither_the_salt_nor_an_answer(folder):
    assert SALT in soup(folder / "key.html").text
    assert SALT not in (folder / "papers.html").read_text(encoding="utf-8")
    assert not re.search(r"\d\.\d", soup(folder / "papers.html").body.text)


def test_only_the_salt_gives_the_same_exam_again(tmp_path, capsys):
    def questions(name, **options):
        folder = write(tmp_path / name, measures=["AP", "AP"], **options)
        return [str(read_queries(each)) for each in soup(folder / "papers.html").select("section")]

    first = questions("first", salt=None)
    salt = re.search(r"--salt=(\w{20}) ", capsys.readouterr().out)[1]
    assert first[::2] != first[1::2]
    assert questions("more", salt=salt, versions=8)[:12] == first
    assert questions("another", salt=None) != first
    questions("weak", salt="2026")
    assert capsys.readouterr().out.count("can be guessed") == 1


def answer_in_moodle(question, number):
    """The mark and feedback, by the rule of Moodle's `get_matching_answer`."""
    for answer in question.findall("answer"):
        value, within = answer.findtext("text"), float(answer.findtext("tolerance"))
        if value == "*" or abs(float(value) - number) <= within + 1e-14:
            return int(answer.get("fraction")), answer.findtext("feedback/text")


def test_moodle_marks_fairly_and_names_mistakes(tmp_path, folder):
    write(tmp_path, "--format", "moodle")
    assert (tmp_path / "key.html").read_bytes() == (folder / "key.html").read_bytes()
    assert (tmp_path / "questions.xml").read_bytes().startswith(b'<?xml version="1.0"')
    quiz = parse(tmp_path / "questions.xml").getroot()
    assert quiz.tag == "quiz"
    assert [each.get("type") for each in quiz] == ["category", *["numerical"] * 6] * 4
    assert quiz[7].findtext("category/text") == "$course$/top/Search evaluation/Question 2, RR"
    questions = quiz.findall("question[@type='numerical']")
    assert len({question.findtext("name/text") for question in questions}) == 24
    for index, question in enumerate(questions):
        text = BeautifulSoup(question.findtext("questiontext[@format='html']/text"), "html.parser")
        right = by_trec_eval(text, measure := list(IN_TREC_EVAL)[index // 6])
        for fair in right, round(right, 3), round(right, 2), int(right * 1000) / 1000:
            assert answer_in_moodle(question, fair)[0] == 100
        assert answer_in_moodle(question, right + 0.011)[0] == 0
        assert "No known mistake" in answer_in_moodle(question, -1)[1]
        assert question.findtext("generalfeedback/text")
        for wrong in question.findall("answer")[1:-1]:  # none is hidden by an earlier one
            said = answer_in_moodle(question, float(wrong.findtext("text")))
            assert said == (0, wrong.findtext("feedback/text"))
        if measure == "AP":
            assert "that you retrieved" in answer_in_moodle(question, ap_over_hits(text))[1]


def test_a_title_stays_text_in_html_and_in_moodle(tmp_path):
    write(tmp_path, "--format", "moodle", "--title", AWKWARD_TITLE, measures=["AP"], versions=1)
    assert soup(tmp_path / "key.html").h1.text == AWKWARD_TITLE
    path = parse(tmp_path / "questions.xml").findtext("question/category/text")
    names = [name.replace("//", "/").strip() for name in re.split(r"(?<!/)/(?!/)", path)]
    assert names == ["$course$", "top", AWKWARD_TITLE, "Question 1, AP"]


def compiled(folder, name):
    """The text of each page."""
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", f"{name}.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Overfull" not in done.stdout
    text = subprocess.check_output(["pdftotext", "-layout", f"{name}.pdf", "-"], cwd=folder)
    return text.decode().split("\f")[:-1]


@needs_latex
@pytest.mark.parametrize(
    ("level", "measures"),
    [
        ("2", [*(definition.name for definition in CATALOGUE), "DCG(gain={1: 1, 2: 5})@4"]),
        ("3", ["AP11", "alpha_nDCG", "AP(rel=2, judged_only=True)", "RBP(residual=True)"]),
    ],
)
def test_latex_compiles_for_every_measure_and_fits_its_pages(tmp_path, level, measures):
    options = ["--format", "latex", "--level", level, "--title", AWKWARD_TITLE]
    write(tmp_path, *options, measures=measures, versions=1)
    assert "<b>50%</b>" in compiled(tmp_path, "papers")[0]
    assert f"question {len(measures)}:" in "".join(compiled(tmp_path, "key"))


@needs_latex
def test_in_latex_a_paper_of_two_questions_is_one_page(tmp_path):
    write(tmp_path, "--format", "latex", measures=["AP", "RR"], versions=32)
    pages = compiled(tmp_path, "papers")
    assert [set(re.findall(r"Version (\d+)", page)) for page in pages] == [
        {str(version)} for version in range(1, 33)
    ]
    assert len(re.findall(r"Key to version", "".join(compiled(tmp_path, "key")))) == 32


@pytest.mark.parametrize("name", ["papers.html", "key.html"])
def test_nothing_is_overwritten_and_no_half_is_written(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(SystemExit, match=f"{name} is there already"):
        write(tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "mine"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-m", "nDGC@5"], "nDCG"),
        (["-m", "Fallout(collection_size=3)"], "too small"),
        (["--versions", "0"], "1 or more"),
        (["--versions", "1000000000"], "at most 2,000"),
        (["--title", "a\x00b"], "printable"),
        (["--salt", ""], "Leave it out"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(SystemExit, match=message):
        write(tmp_path / "new", *options, measures=["AP"], versions=1)
    assert not list(tmp_path.iterdir())


def test_a_file_is_not_a_folder(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match="is a file"):
        write(tmp_path / "taken", measures=["AP"], versions=1)


OWN = """
from irlearn.authoring import Numeric
half = Numeric(name="half", question="What is 50% of $R = 7$ & no more?", answer="7/2")
"""
MARKS = [3, 2, 1, 2, 1, 4]


def mixed(folder, *options):
    (folder / "own.py").write_text(OWN)
    exercises = ["-e", "holm-by-hand:2", "-e", "ap-predict", "-e", f"{folder / 'own.py'}:4"]
    measures = ["AP:3", "kappa:2", "accuracy"]
    return write(folder / "exam", *exercises, *options, measures=measures, versions=3)


def counts_in(question):
    rows = [row for row in cells(question.table) if row[1].isdigit()]
    return [[int(count) for count in row[1:3]] for row in rows[:2]]


def test_a_mixed_exam_has_its_marks_and_a_right_key(tmp_path):
    folder = mixed(tmp_path)
    papers, key = soup(folder / "papers.html"), soup(folder / "key.html")
    assert papers.text.count(f"{sum(MARKS)} marks") == 3
    for version, (_, *answers) in enumerate(cells(key.table)[1:]):
        ap, kappa, accuracy = papers.select("section")[len(MARKS) * version :][:3]
        (a, b), (c, d) = counts_in(kappa)
        cohens = 2 * (a * d - b * c) / ((a + b) * (b + d) + (a + c) * (c + d))
        (a, b), (c, d) = counts_in(accuracy)
        expected = [by_trec_eval(ap, "AP"), cohens, (a + d) / (a + b + c + d)]
        assert list(map(float, answers[:3])) == pytest.approx(expected, abs=6e-4)
        assert "3.5" in answers[5]


def test_moodle_keeps_the_marks(tmp_path):
    questions = parse(mixed(tmp_path, "--format", "moodle") / "questions.xml")
    marks = [float(each.text) for each in questions.iter("defaultgrade")]
    assert marks == [3] * 3 + [2] * 3 + [1] * 3 + MARKS[3:]


@needs_latex
def test_a_mixed_exam_compiles(tmp_path):
    folder = mixed(tmp_path, "--format", "latex")
    papers, key = (" ".join(" ".join(compiled(folder, n)).split()) for n in ("papers", "key"))
    assert f"{sum(MARKS)} marks" in papers
    assert "50% of R = 7 & no more?" in papers
    assert "3.5" in key


@needs_latex
def test_every_exercise_of_the_course_compiles(tmp_path):
    names = [word for each in LESSONS for task in tasks_of(each) for word in ("-e", task.name)]
    write(tmp_path, *names, "--format", "latex", measures=[], versions=1)
    for name in "papers", "key":
        assert f"question {len(names) // 2}" in " ".join(compiled(tmp_path, name)).lower()
