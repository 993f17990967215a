"""The docs are current, and their commands work."""

import re
import shlex
from itertools import combinations
from pathlib import Path
from statistics import median, stdev

import pytest
from scipy import stats

import irlearn as ir
from irlearn.cli import main
from tests import write_api_page, write_exercises_page, write_measures_page

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def test_the_reference_matches_the_catalogue():
    assert read(write_measures_page.PAGE) == write_measures_page.page()


def test_the_list_of_exercises_matches_the_course():
    assert read(write_exercises_page.PAGE) == write_exercises_page.page()


def test_the_smallest_drop_that_50_queries_show():
    """By SciPy's noncentral t, with the spread of the median pair of real runs."""
    page = " ".join(read(ROOT / "docs" / "command-line.md").split())
    for measure in "nDCG@10", "RR":
        runs = ir.trec_measures("Deep Learning 2019")[measure].values()
        spread = median(stdev(a[q] - b[q] for q in a) for a, b in combinations(runs, 2))
        drop = float(re.search(rf"([\d.]+) in {measure}", page)[1])
        power = stats.nct.sf(stats.t.ppf(0.975, 49), 49, drop / spread * 50**0.5)
        assert power == pytest.approx(0.8, abs=0.05)


def test_the_api_reference_matches_the_docstrings():
    assert read(write_api_page.PAGE) == write_api_page.page(), "run python -m tests.write_api_page"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_leads_to_every_page(page):
    prose = re.sub(r"```.*?```", "", read(page), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert page.name == "README.md" or f"({page.relative_to(ROOT).as_posix()})" in read(
        ROOT / "README.md"
    )


def test_ci_runs_the_test_command_of_the_readme():
    (command,) = re.findall(r"^python3 .*pytest.*$", read(ROOT / "README.md"), re.MULTILINE)
    assert command in read(ROOT / ".ci" / "run")


def test_the_exams_of_the_docs_are_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = read(ROOT / "docs" / "exams.md")
    for command in re.findall(r"^irlearn (exam .*)", page, re.MULTILINE):
        main(shlex.split(command))
    named = set(re.findall(r"`(\w+\.(?:html|tex|xml))`", page))
    assert {path.name for path in tmp_path.glob("*/*")} == named != set()
