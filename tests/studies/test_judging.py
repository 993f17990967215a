"""Judging from code, which is also what the keys do."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import pytrec_eval

import irlearn as ir

QUERIES = {1: "jam", 2: "bread"}
DOCUMENTS = {name: f"All about {name}" for name in "abcdef"}
RUNS = {"first": {1: ["a", "b", "c"], 2: ["d"]}, "second": {1: ["b", "e", "f"], 3: ["a"]}}
POOL = {("1", "a"), ("1", "b"), ("1", "e"), ("2", "d")}
JUDGE = """
import sys, irlearn as ir
_, path, query, count = sys.argv
ids = [str(n) for n in range(int(count))]
work = ir.assess({query: "?"}, dict.fromkeys(ids, ""), [{query: ids}], len(ids), path=path)
print("ready", flush=True)
input()
while pair := work.current:
    work.grade(int(pair.document) % 3)
    print(pair.document, flush=True)
"""

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=["qrels.txt", "qrels.json"])
def path(request, tmp_path):
    return tmp_path / request.param


def assess(path, **changes):
    given = {"queries": QUERIES, "documents": DOCUMENTS, "runs": RUNS, "depth": 2}
    return ir.assess(**given | changes, path=path)


def judge_all(work, grade=1):
    asked = []
    while work.current:
        asked.append(work.current)
        work.grade(grade)
    return asked


def one_pair(path):
    return assess(path, queries={2: "bread"})


def test_each_verdict_is_saved_at_once_and_only_what_is_new_is_asked(path):
    work = assess(path)
    first = work.current
    work.grade(2)
    assert ir.read_qrels(path) == {first.query: {first.document: 2}}
    with pytest.warns(ir.InputWarning, match="3 documents left"):
        assert work.qrels == ir.read_qrels(path)
    assert sorted([first, *judge_all(assess(path))]) == sorted(POOL)
    work = assess(path, runs=RUNS | {"third": {2: ["f", "d"]}})
    assert judge_all(work) == [("2", "f")]
    assert work.qrels[first.query][first.document] == 2
    assert repr(work) == f"Judged 5 of 5 pooled documents, in {path.name}."


def test_the_order_and_the_view_tell_nothing_of_rank_or_system(tmp_path):
    works = [assess(tmp_path / "qrels.txt") for _ in range(50)]
    assert {work.current.document for work in works} == {"a", "b", "e"}
    assert not any(name in json.dumps(works[0]._view()) for name in RUNS)


def test_undo_and_skip(path):
    work = assess(path)
    skipped = work.current
    work.skip()
    asked = judge_all(work)
    assert asked[-1] == skipped
    for pair in reversed(asked):
        work.undo()
        assert work.current == pair
    assert len(judge_all(assess(path), 0)) == len(POOL)


def test_undo_after_a_skip_brings_that_document_back_and_deletes_nothing(path):
    work = assess(path)
    graded = work.current
    work.grade(2)
    skipped = work.current
    work.skip()
    work.undo()
    assert work.current == skipped
    assert ir.read_qrels(path) == {graded.query: {graded.document: 2}}


def test_any_verdict_can_be_revisited_after_resuming(path):
    judge_all(assess(path))
    work = assess(path, runs=[{1: ["b"], 2: ["d"]}])  # which no longer returns "a"
    with pytest.warns(ir.InputWarning, match=r"nothing to undo.*\.revisit"):
        work.undo()
    work.revisit(1, "a")
    work.skip()
    assert work.current is None
    work.revisit(1, "a")
    work.grade(0)
    assert work.qrels == {"1": {"a": 0, "b": 1, "e": 1}, "2": {"d": 1}}
    work.undo()
    assert (work.qrels["1"]["a"], work.current) == (1, None)
    with pytest.raises(ir.InputError, match="no verdict on '1' for query 'a'"):
        work.revisit("a", 1)


def test_a_verdict_does_not_read_the_file_again(path, monkeypatch):
    """So it costs no more in a long file than in a short one."""
    ir.write_qrels({"old": ["x", "y"]}, path)
    work = assess(path)
    with monkeypatch.context() as patch:
        patch.setattr("irlearn.studies.verdicts.read_text", None)
        judge_all(work)
    assert work.qrels == {"old": {"x": 1, "y": 1}, "1": dict.fromkeys("abe", 1), "2": {"d": 1}}


def test_a_stray_line_is_named_and_judging_goes_on_once_it_is_mended(tmp_path):
    path = tmp_path / "qrels.txt"
    work = assess(path)
    work.grade(1)
    path.write_text(path.read_text() + "ask Bob\n")
    for attempt in lambda: work.grade(1), lambda: assess(path):
        with pytest.raises(ir.InputError, match=r"line 2: 'ask Bob'.* put # in front"):
            attempt()
    path.write_text(path.read_text().replace("ask", "# ask"))
    assert len(judge_all(work)) == len(POOL) - 1


def test_a_file_on_a_longer_scale_is_refused_with_a_remedy_that_works(path):
    assess(path, grades=list("abcd")).grade(3)
    with pytest.raises(ir.InputError, match=r"grades=\['0', '1', '2', '3'\]"):
        assess(path)
    assert len(judge_all(assess(path, grades=["0", "1", "2", "3"]))) == len(POOL) - 1


def test_an_existing_file_keeps_its_lines_and_trec_eval_reads_ours(tmp_path):
    path = tmp_path / "qrels.txt"
    path.write_text("# by Ada\n9\t0\tz\t4\n1 0 a 0")
    work = one_pair(path)
    work.grade(2)
    assert path.read_text() == "# by Ada\n9\t0\tz\t4\n1 0 a 0\n2 0 d 2\n"
    assert pytrec_eval.parse_qrel(path.read_text().splitlines()[1:]) == work.qrels


def test_json_holds_any_id(tmp_path):
    given = {"Why jam?": "Why jam?"}, {"my notes.md": ""}, [{"Why jam?": ["my notes.md"]}]
    with pytest.raises(ir.InputError, match=r"write a \.json file"):
        ir.assess(*given, path=tmp_path / "qrels.txt")
    work = ir.assess(*given, path=tmp_path / "qrels.json")
    work.grade(1)
    assert work.qrels == {"Why jam?": {"my notes.md": 1}}


def test_an_id_that_starts_with_a_byte_order_mark_is_asked_once(tmp_path):
    given = {"\ufeffq": "jam"}, {"a": ""}, [{"\ufeffq": ["a"]}]
    ir.assess(*given, path=tmp_path / "qrels.json").grade(1)
    assert ir.assess(*given, path=tmp_path / "qrels.json").current is None


def test_another_judges_grade_is_replaced_only_by_revisiting_it(path):
    ada, bob = one_pair(path), one_pair(path)
    ada.grade(2)
    with pytest.warns(ir.InputWarning, match="Another judge has graded d as 2. Your 0 was not"):
        judge_all(bob, 0)
    assert ada.qrels["2"] == {"d": 2}
    bob.revisit(2, "d")
    bob.grade(0)
    with pytest.warns(ir.InputWarning, match="Nothing was undone"):
        ada.undo()
    assert (ada.qrels["2"], ada.current) == ({"d": 0}, None)
    bob.undo()
    assert (ada.qrels["2"], bob.current) == ({"d": 2}, None)


def test_undo_after_agreeing_with_another_judge_deletes_no_verdict(path):
    ada = assess(path)
    ada.grade(1)
    judge_all(assess(path), 2)
    before = path.read_text()
    ada.grade(2)
    with pytest.warns(ir.InputWarning, match="Nothing was undone"):
        ada.undo()
    assert path.read_text() == before


def test_an_event_counts_only_for_the_view_that_it_was_about(path):
    work = assess(path)
    event = {"turn": work._view()["turn"], "action": 1}
    for _ in range(3):
        work._answer(event)
    assert len(ir.read_qrels(path).to_pandas()) == 1


def test_a_verdict_that_cannot_be_saved_is_said_so_and_asked_again(path):
    work = assess(path)
    work.grade(1)
    pair, before = work.current, path.read_bytes()
    path.chmod(0o444)
    work._answer({"turn": work._view()["turn"], "action": 2})
    assert work._view()["message"].startswith("Nothing was saved. Cannot write")
    assert (work.current, path.read_bytes()) == (pair, before)


def start_judges(path, queries, count):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    commands = [[sys.executable, "-c", JUDGE, path, query, str(count)] for query in queries]
    judges = [subprocess.Popen(each, cwd=Path(__file__).parents[2], **pipes) for each in commands]
    assert [judge.stdout.readline() for judge in judges] == ["ready\n"] * len(judges)
    for judge in judges:
        print(file=judge.stdin, flush=True)
    return judges


def test_a_killed_judge_loses_nothing_and_blocks_nobody(path):
    with start_judges(path, ["q"], 5000)[0] as judge:
        saved = [judge.stdout.readline().strip() for _ in range(20)]
        judge.kill()
        saved += judge.stdout.read().split()
    one_pair(path).grade(1)
    assert ir.read_qrels(path)["q"].items() >= {id_: int(id_) % 3 for id_ in saved}.items()


def test_judges_who_write_at_the_same_time_lose_nothing(path):
    for judge in start_judges(path, ["p", "q", "q"], 40):
        judge.communicate()
        assert judge.returncode == 0
    assert ir.read_qrels(path) == {query: {str(n): n % 3 for n in range(40)} for query in "pq"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("bm25.run", "1 Q0 a 1 2.5 bm25\n"),
        ("qrels.tsv", "query\tdocument\tgrade\n1\ta\t1\n"),
        ("qrels.txt", "1 0 a 1\n1 0 a 2\n"),
        ("qrels.json", '[{"qid": 1, "docno": "a", "label": 1, "note": "mine"}]'),
        ("settings.json", '{"theme": {"name": "dark"}}'),
        ("run.json", '{"1": {"a": 12.5, "z": 3.3}}'),
        ("qrels.csv", "1,a,1\n"),
    ],
)
def test_a_file_of_another_kind_is_left_alone(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(ir.InputError, match=name):
        assess(tmp_path / name)
    assert [each.read_text() for each in tmp_path.iterdir()] == [text]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"queries": ["jam"]}, "in place of the queries"),
        ({"queries": {"q1": "jam"}}, "answer none of the queries"),
        ({"documents": {"a.txt": ""}}, "no text for 4 pooled documents, such as 'a'"),
        ({"documents": DOCUMENTS | {"b": None}}, "document 'b' is None"),
        ({"grades": "01"}, "must list from 2 to 10 names"),
    ],
)
def test_bad_input_is_refused_before_any_judging(tmp_path, changes, message):
    with pytest.raises(ir.InputError, match=message):
        assess(tmp_path / "qrels.txt", **changes)


@pytest.mark.parametrize("grade", [3, -1, 0.5, "1", None])
def test_a_grade_off_the_scale_is_refused(tmp_path, grade):
    with pytest.raises(ir.InputError, match="from 0 to 2"):
        assess(tmp_path / "qrels.txt").grade(grade)
