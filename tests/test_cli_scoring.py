"""`irlearn eval` and `irlearn compare`."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from scipy import stats

from irlearn import cli

RANKS = {"old": [2, 4, 2, 5], "new": [1, 1, 2, 1], "worse": [5, 5, 4, 8]}  # of the one hit
RR = {name: [1 / rank for rank in ranks] for name, ranks in RANKS.items()}
ODD = ["=1+1", "a|b *c*", r"50% $x_1$ \end{tabular}", "検索", "-7"]


def trec(name):
    return "".join(
        f"q{query} Q0 {'hit' if rank == hit else rank} {rank} {-rank} {name}\n"
        for query, hit in enumerate(RANKS[name])
        for rank in range(1, 9)
    )


@pytest.fixture
def irlearn(tmp_path, monkeypatch, capsys):
    """Runs a command among some files, and gives its output and its messages."""
    monkeypatch.chdir(tmp_path)
    Path("qrels").write_text("".join(f"q{query} 0 hit 1\n" for query in range(4)))
    Path("odd.json").write_text(json.dumps({query: ["hit"] for query in ODD}))
    for name in RANKS:
        Path(f"{name}.run").write_text(trec(name))

    def run(words):
        cli.main(words.split())
        return capsys.readouterr()

    return run


def test_eval_prints_the_means(irlearn):
    out, err = irlearn("eval qrels new.run -m RR -m P@1")
    assert out.split() == "Measure Mean RR 0.875 P@1 0.750 Over 4 queries.".split()  # noqa: SIM905
    assert err == ""


def test_eval_as_json_and_csv_is_unrounded(irlearn):
    interval = stats.ttest_1samp(RR["old"], 0).confidence_interval(0.9)
    command = "eval qrels old.run -m AP --interval --alpha 0.1 --micro --format"
    found = json.loads(irlearn(f"{command} json -q").out)
    assert found["mean"] == found["micro"] == {"AP": pytest.approx(0.3625)}
    assert found["interval"]["AP"] == pytest.approx(interval)
    assert found["per_query"] == {f"q{n}": {"AP": one} for n, one in enumerate(RR["old"])}
    [row] = csv.DictReader(io.StringIO(irlearn(f"{command} csv").out))
    numbers = [float(row[name]) for name in ("mean", "micro", "ci_low", "ci_high")]
    assert numbers == pytest.approx([0.3625, 0.3625, *interval])


def test_warnings_go_to_stderr_once_and_json_stays_json(irlearn):
    Path("one.run").write_text("q0 Q0 hit 1 1 x\n")
    out, err = irlearn("eval qrels one.run -m RR --format json --interval --unanswered skip")
    assert json.loads(out)["interval"] == {"RR": [None, None]}
    assert err.startswith("irlearn: warning: No results for 3 queries")
    assert err.count("\n") == 1


@pytest.mark.parametrize("floor", ["RR=0.875", "0.8", "AP(rel=1)=0.5"])
def test_a_threshold_that_is_reached_passes(irlearn, floor):
    assert irlearn(f"eval qrels new.run -m RR --fail-below {floor}").err == ""


def test_a_missed_threshold_fails_after_printing(irlearn, capsys):
    with pytest.raises(SystemExit, match=r"^3$"):
        irlearn("eval qrels new.run --fail-below RR=0.8751 --fail-below P@1=0.5 --format json")
    out, err = capsys.readouterr()
    assert json.loads(out)["mean"]["RR"] == 0.875
    assert err == "irlearn: RR is 0.875, which is below 0.8751.\n"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("eval qrels nwe.run", "Did you mean 'new.run'"),
        ("eval new.run qrels", "swapped.*--qrels-columns"),
        ("eval qrels new.run -m nDGC@10", "nDCG"),
        ("eval qrels new.run --fail-below 0.5", "Write it as"),
        ("eval qrels new.run --fail-below RR=nan", "Write it as"),
        ("eval qrels new.run --fail-below Fallout(collection_size=99)=0.1", "lower is better"),
        ("eval qrels new.run -m nDCG --micro", "no micro-average"),
        ("eval qrels new.run -q --interval --format csv", "one table"),
        ("compare qrels new.run new.run", "Two runs are called"),
        ("compare qrels new.run old.run --baseline odl", "Did you mean 'old'"),
    ],
)
def test_bad_input_gives_one_line(irlearn, capsys, words, message):
    with pytest.raises(SystemExit, match=rf"\Airlearn: .*{message}.*\Z"):
        irlearn(words)
    assert capsys.readouterr() == ("", "")


def test_columns_can_be_named_or_listed(irlearn):
    Path("mine.csv").write_text("need,page\nq0,hit\n")
    Path("bare.txt").write_text("x 1 q0 miss\nx 2 q0 hit\ny 1 q0 hit\n")
    columns = "--qrels-columns query=need,document=page --run-columns system,rank,query,document"
    found = json.loads(irlearn(f"compare mine.csv bare.txt -m RR {columns} --format json").out)
    assert found["mean"] == {"x": {"RR": 0.5}, "y": {"RR": 1}}


def test_compare_agrees_with_scipy_from_separate_files_or_one(irlearn):
    Path("all.txt").write_text("".join(map(trec, RANKS)))
    options = "-m RR --pairs all --correction bonferroni --format json -q"
    found = json.loads(irlearn(f"compare qrels old.run new.run worse.run {options}").out)
    assert json.loads(irlearn(f"compare qrels all.txt {options}").out) == found
    assert len(found["tests"]) == 3
    for test in found["tests"]:
        p = stats.ttest_rel(RR[test["run"]], RR[test["baseline"]]).pvalue
        assert (test["p"], test["p_adjusted"]) == pytest.approx((p, min(3 * p, 1)))
    assert found["per_query"]["worse"]["q3"] == {"RR": 1 / 8}


def test_compare_in_each_form(irlearn):
    Path("b").mkdir()
    Path("b/old.run").write_text(trec("new"))
    command = "compare qrels old.run b/old.run -m RR"
    assert "b/old.run  best 0.875" in irlearn(command).out
    assert "| b/old.run | **0.875** |" in irlearn(f"{command} --format markdown --compact").out
    assert "| q1 | 0.250 | 1.000 |" in irlearn(f"{command} --format markdown -q").out
    assert "\nRR,b/old.run,0.875,True,3,1,0," in irlearn(f"{command} --format csv").out
    assert irlearn(f"{command} --format csv -q").out.startswith("run,query,RR\nold.run,q0,0.5\n")


def test_ids_stay_text_in_csv_and_markdown(irlearn):
    command = "eval odd.json odd.json -m RR -q --format"
    rows = csv.DictReader(io.StringIO(irlearn(f"{command} csv").out))
    assert {row["query"] for row in rows} == {"'=1+1", *ODD[1:]}
    assert r"| a\|b \*c\* | 1.000 |" in irlearn(f"{command} markdown").out


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(irlearn):
    shutil.copy("odd.json", "50%_$.json")
    tables = irlearn("eval odd.json odd.json -q --interval --format latex").out
    tables += irlearn("compare odd.json odd.json 50%_$.json -m RR -q --format latex").out
    page = r"\documentclass{article}\usepackage{booktabs}\begin{document}%s\end{document}"
    Path("report.tex").write_text(page % tables, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex"]
    subprocess.run(command, capture_output=True, check=True)


def test_a_narrow_console_and_a_closed_pipe(irlearn):
    command = [sys.executable, "-m", "irlearn", "eval", "odd.json", "odd.json", "-q"]
    options = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "check": True}
    assert rb"\u691c" in subprocess.run(command, capture_output=True, **options).stdout
    as_csv = subprocess.run([*command, "--format=csv"], capture_output=True, **options)
    assert "検索".encode() in as_csv.stdout
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, **options).stderr == b""
    os.close(writer)


def test_a_measure_of_diversity_has_the_qrels_read_by_subtopic(irlearn):
    Path("aspects").write_text("".join(f"q{n} 1 hit 1\nq{n} 2 other 1\n" for n in range(4)))
    assert "0.500" in irlearn("eval aspects new.run -m StRecall@2").out
    assert "0.250" in irlearn("compare aspects old.run new.run -m StRecall@2").out
    assert "no diversity to measure" in irlearn("eval qrels new.run -m StRecall@2").err


def test_micro_averages_are_given_for_the_measures_that_have_one(irlearn):
    micro = json.loads(irlearn("eval qrels new.run --micro --format json").out)["micro"]
    expected = {"AP": 0.875, "nDCG@10": None, "P@10": 0.1, "R@100": 1, "RR": None}
    assert micro == pytest.approx(expected)
    assert irlearn("eval qrels new.run --micro").out.count("none") == 2


def test_a_run_keeps_the_dots_in_its_name(irlearn):
    shutil.copy("new.run", "bm25_k0.9")
    found = json.loads(irlearn("compare qrels old.run bm25_k0.9 --format json").out)
    assert list(found["mean"]) == ["old", "bm25_k0.9"]


def test_csv_quotes_a_carriage_return(irlearn):
    Path("cr.json").write_text(json.dumps({"a\r=1+1": ["d"]}))
    out = irlearn("eval cr.json cr.json -q -m RR --format csv").out
    assert out == 'query,RR\n"a\r=1+1",1.0\n'


def test_a_drop_past_the_limit_fails_and_says_where(irlearn, capsys):
    drop = (sum(RR["old"]) - sum(RR["worse"])) / 4
    irlearn(f"compare qrels old.run worse.run new.run -m RR --max-drop {drop + 0.001}")
    with pytest.raises(SystemExit, match="3"):
        irlearn(f"compare qrels old.run worse.run new.run -m RR --max-drop {drop - 0.001}")
    out, err = capsys.readouterr()
    test = stats.ttest_rel(RR["old"], RR["worse"])
    assert "baseline" in out
    assert f"'worse' is worse than 'old' on RR by {drop:.3f}" in err
    assert "[{:+.3f}, {:+.3f}]".format(*test.confidence_interval()) in err
    holm = max(test.pvalue, 2 * stats.ttest_rel(RR["old"], RR["new"]).pvalue)
    assert f"the corrected p is {holm:.4f}" in err
    assert err.index("q0: 0.500 to 0.200") < err.index("q2: 0.500 to 0.250")
    assert "'new'" not in err


def test_a_rise_is_a_drop_where_lower_is_better(irlearn):
    options = "-m Fallout(collection_size=10)@1 --max-drop 0.01"
    irlearn(f"compare qrels old.run new.run {options}")
    with pytest.raises(SystemExit, match="3"):
        irlearn(f"compare qrels new.run old.run {options}")


@pytest.mark.parametrize("format_", ["text", "markdown", "latex"])
def test_digits(irlearn, format_):
    for command in "eval qrels old.run", "compare qrels old.run new.run":
        assert "0.36250" in irlearn(f"{command} -m RR --digits 5 --format {format_}").out


def test_a_t_test_gives_t_and_its_degrees_of_freedom(irlearn):
    tests = json.loads(irlearn("compare qrels old.run new.run -m RR --format json").out)["tests"]
    expected = stats.ttest_rel(RR["new"], RR["old"])
    assert (tests[-1]["t"], tests[-1]["df"]) == pytest.approx((expected.statistic, expected.df))


def test_one_query_is_shown_under_two_runs_with_its_text(irlearn):
    Path("texts.json").write_text(json.dumps({"hit": "The answer"}))
    out = irlearn("compare qrels old.run new.run --show q0 --documents texts.json").out
    first, second = (line for line in out.splitlines() if "The answer" in line)
    assert (first.split()[0], second.split()[0]) == ("1", "2")
    assert first.index("The answer") > second.index("The answer")


@pytest.mark.parametrize(("yes", "no"), [("5", "1"), ("good", "poor")])
def test_the_remedy_for_odd_grades_is_an_option_and_works(irlearn, capsys, yes, no):
    lines = [f"q{query} 0 hit {yes}\nq{query} 0 1 {no}\n" for query in range(4)]
    Path("odd").write_text("".join(lines) + ("q0 0 9 3\n" if yes == "5" else ""))
    try:
        said = irlearn("eval odd old.run -m RR").err
    except SystemExit as refusal:
        said = f"{refusal} {capsys.readouterr().err}"
    assert ("-m 'P(rel=4)" if yes == "5" else "--grades") in said
    assert "read_qrels" not in said
    out, err = irlearn(f"eval odd old.run -m RR --digits 4 --grades {yes}=1,{no}=0,3=0")
    assert ("0.3625" in out, err) == (True, "")
