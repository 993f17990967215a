"""The short cuts give what the usual way of reading gives, or else give up."""

import gzip
import multiprocessing
import subprocess
import sys
import warnings
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import irlearn as ir
from irlearn.files import big_runs, files, tidy_files

RUN_LAYOUTS = [
    ("", "{query} Q0 {document} {rank} {score} tag"),
    ("", "{query}\tQ0\t{document}\t{rank}\t{score}"),
    ("qid docno score\n", "{query} {document} {score}"),
    ("docno,qid,rank,score\n", "{document},{query},{rank},{score}"),
    ("", "{query}\t{document}\t{rank}"),
]
PADDED = ("", "{query} Q0 {document} {rank} {score} tag ")
QRELS_LAYOUTS = [
    ("", "{query} 0 {document} {rank}"),
    ("qid did rel\n", "{query} {document} {rank}"),
]
ODD_CELLS = [
    "", "a", "1", "0", "-0", "+3", "1.000", "1,5", "1e3", "1e", ".", "1.5x", "0x1", "inf", "nan",
    "1_0", "#", "#1", "null", "1.2E+07", '"a"', "['a']", "a b", "é", "a\xa0", "\x1c", "\r", "\n",
]  # fmt: skip


@st.composite
def texts(draw, layouts):
    """A tidy file, perhaps shuffled, with up to two of its cells spoiled."""
    header, line = draw(st.sampled_from(layouts))
    separator = next(mark for mark in "\t, " if mark in line)
    lines = []
    for query in draw(st.lists(st.sampled_from(["1", "10", "q"]), min_size=1, unique=True)):
        documents = draw(st.lists(st.sampled_from("9aBcd"), min_size=1, unique=True))
        scores = sorted(draw(st.sampled_from([-0.0, 0.0, 1, 2, 2.5])) for _ in documents)[::-1]
        for rank, (document, score) in enumerate(zip(documents, scores, strict=True), 1):
            text = line.format(query=query, document=document, rank=rank, score=score)
            lines.append(text.split(separator))
    if draw(st.booleans()):
        lines = draw(st.permutations(lines))
    for odd in draw(st.lists(st.sampled_from(ODD_CELLS), max_size=2)):
        cells = draw(st.sampled_from(lines))
        cells[draw(st.integers(0, len(cells) - 1))] = odd
    end = draw(st.sampled_from(["\n", "\r\n"]))
    return header + end.join(map(separator.join, lines)) + draw(st.sampled_from(["", end]))


def outcome(read, path):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        try:
            found = read(path)
        except ir.InputError as error:
            return str(error)
    entries = [(query, list(each.items())) for query, each in found.items()]
    ties = [getattr(each, "tied", None) for each in found._entries.values()]
    return entries, ties, [str(each.message) for each in said]


@pytest.mark.parametrize(
    ("read", "layouts", "module", "threshold"),
    [
        (ir.read_run, RUN_LAYOUTS, big_runs, "BIG_BYTES"),
        (ir.read_run, [*RUN_LAYOUTS[:3], PADDED], tidy_files, "LONG_BYTES"),
        (ir.read_qrels, QRELS_LAYOUTS, tidy_files, "LONG_BYTES"),
    ],
)
@settings(max_examples=300)
@given(data=st.data())
def test_a_short_cut_changes_nothing(tmp_path_factory, read, layouts, module, threshold, data):
    path = tmp_path_factory.getbasetemp() / "short cut"
    path.write_bytes(data.draw(texts(layouts)).encode())
    usual = outcome(read, path)
    with (
        patch.object(module, threshold, 0),
        patch.object(tidy_files, "SAMPLE_LINES", data.draw(st.sampled_from([1000, 4]))),
        patch.object(files, "CHUNK_BYTES", data.draw(st.sampled_from([40, 4000]))),
    ):
        assert outcome(read, path) == usual


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("layout", RUN_LAYOUTS[:4])
def test_tidy_files_do_take_the_short_cuts(layout, shuffled, saved, monkeypatch):
    monkeypatch.setattr(big_runs, "BIG_BYTES", 0)
    monkeypatch.setattr(tidy_files, "LONG_BYTES", 0)
    monkeypatch.setattr(files, "CHUNK_BYTES", 1000)
    header, line = layout
    pairs = [(query, rank) for query in range(30) for rank in range(1, 31)]
    if shuffled:
        pairs.sort(key=lambda pair: pair[1] * 7 % 31)
    lines = [line.format(query=q, document=f"d{r}", rank=r, score=0.5 - r) for q, r in pairs]
    path = saved(gzip.compress((header + "\n".join(lines)).encode()), "run.gz")
    readers = [big_runs.read_big_run]
    if not shuffled and "," not in line:
        readers.append(tidy_files.read_tidy_run)
    for read in readers:
        found = {query: each.documents() for query, each in read(path, None).items()}
        assert found == {str(query): [f"d{r}" for r in range(1, 31)] for query in range(30)}
    assert tidy_files.read_tidy_qrels(saved("1 0 a 2\n2 0 a 0"), None) == {
        "1": {"a": 2},
        "2": {"a": 0},
    }


def test_spaces_after_the_tag_and_blank_last_lines_are_tidy(saved, monkeypatch):
    monkeypatch.setattr(tidy_files, "LONG_BYTES", 0)
    path = saved("1 Q0 a 1 2.5 tag \n1 Q0 b 2 1.5 tag \n\n \n")
    assert tidy_files.read_tidy_run(path, None)["1"].documents() == ["a", "b"]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_worker_can_read_a_big_file(saved):
    program = (
        "import multiprocessing, sys, irlearn as ir, irlearn.files.big_runs as big\n"
        "big.BIG_BYTES = 0\n"
        "def score(run): return ir.evaluate({'1': ['a']}, run, 'AP').mean['AP']\n"
        "print(score(sys.argv[1]), 'polars' in sys.modules)\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool:\n"
        "    print(pool.map_async(score, sys.argv[1:]).get(60))\n"
    )
    command = [sys.executable, "-c", program, saved("1 Q0 b 1 2 x\n1 Q0 a 2 1 x\n")]
    assert subprocess.check_output(command, text=True).split() == ["0.5", "True", "[0.5]"]
