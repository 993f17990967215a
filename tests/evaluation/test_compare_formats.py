import pickle
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

import irlearn as ir
from irlearn.text import latex_text

QRELS = {f"q{number}": ["hit"] for number in range(6)}
NAMES = ["(base)", "<b>a_b</b> | $x$ & 5% \\ #1 {~^}", "[x]*"]
RANKINGS = [["miss", "hit"], ["hit"], ["miss", "other", "hit"]]
RUNS = {name: dict.fromkeys(QRELS, one) for name, one in zip(NAMES, RANKINGS, strict=True)}


@pytest.fixture(scope="module")
def comparison():
    return ir.compare(QRELS, RUNS, {"R_R": "RR"}, test="randomisation", alpha=0.1)


def test_text_marks_the_best_and_the_significant_and_says_how(comparison):
    # All six signs agree, so p is 2 / 2**6; Holm doubles it.
    text = " ".join(repr(comparison).split())
    assert f"{NAMES[1]} best 1.000 6/0/0 +0.500 [+0.500, +0.500] 0.0312 0.0625*" in text
    assert "90% CI" in text
    assert "* marks p < 0.1 in a two-sided paired randomisation test (seed 0)" in text
    assert "Holm's correction over each measure's 2 tests against the baseline" in text


def test_names_stay_text_in_html(comparison):
    page = ElementTree.fromstring(comparison._repr_html_().replace("<br>", "<br/>"))
    names = [cell for cell in page.iter("th") if cell.get("scope") == "row"]
    assert ["".join(cell.itertext()) for cell in names] == NAMES
    assert [bold.text for bold in page.iter("b")] == ["1.000"]
    assert "$x$" not in comparison._repr_html_()


def test_compact_markdown(comparison):
    assert comparison.to_markdown(compact=True).splitlines()[:5] == [
        r"| Run | R\_R |",
        "| :-- | --: |",
        "| (base) | 0.500 |",
        r"| \<b\>a\_b\</b\> \| \$x\$ \& 5% \\ \#1 {\~^} | **1.000**\* |",
        r"| \[x\]\* | 0.333\* |",
    ]


def test_every_markdown_row_has_every_column(comparison):
    rows = comparison.to_markdown().split("\n\n")[0].splitlines()
    assert [row.replace(r"\|", "").count("|") for row in rows] == [8] * 6


def test_latex_is_booktabs_with_names_escaped(comparison):
    latex = comparison.to_latex()
    for expected in (
        r"\toprule",
        r"\textbf{1.000}",
        r"a\_b",
        r"\$x\$ \& 5\%",
        r"90\% CI",
        "$-$0.167",
    ):
        assert expected in latex


def test_latex_keeps_symbols_and_hyphens():
    latex = ir.compare(QRELS, {"α≥1 --fast": RUNS["(base)"]}, ["RR"]).to_latex()
    assert r"\ensuremath{\alpha}\ensuremath{\geq}1 -{}-fast" in latex


def test_a_tiny_mean_is_a_power_of_ten_in_latex():
    latex = ir.compare({"q": ["a"]}, {"run": {"q": ["x", "a"]}}, ["RBP(p=2e-12)"]).to_latex()
    assert r"$2.00 \times 10^{-12}$" in latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_whatever_the_names_hold(comparison, tmp_path):
    characters = "".join(map(chr, [*range(0x500), *range(0x2000, 0x2300)])) + "検索🙂"
    (tmp_path / "report.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}"
        + comparison.to_latex()
        + comparison.to_latex(compact=True)
        + "\n".join(map(latex_text, characters))
        + r"\end{document}",
        encoding="utf-8",
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-500:]


def test_a_comparison_can_be_pickled(comparison):
    copy = pickle.loads(pickle.dumps(comparison))
    assert repr(copy) == repr(comparison)
    assert copy.results["(base)"].mean["R_R"] == 0.5
