import zipfile
from datetime import date

import openpyxl
import pandas as pd
import pytest

import irlearn as ir
from irlearn.files import workbooks

pytestmark = pytest.mark.filterwarnings("error")

TABLE = [["Query", "Document", "Grade"], [1, "007", 2], [1, 7.0, 0], ["NA", 'a, "é"', 1]]
EXPECTED = {"1": {"007": 2, "7": 0}, "NA": {'a, "é"': 1}}


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()  # its own first sheet stays empty
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "hidden" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


@pytest.mark.parametrize(
    "rows",
    [
        TABLE,
        TABLE[1:],
        [["My judgments"], [], *TABLE[:2], [], *TABLE[2:]],
        [[], *([None, None, *row] for row in TABLE)],
        [TABLE[0], [*TABLE[1], None, "a note\nof two lines"], *TABLE[2:]],
        [[*TABLE[0], "Judged on"], *([*row, date(2024, 1, 2)] for row in TABLE[1:])],
    ],
    ids=["plain", "no header", "title", "margin", "stray note", "dates"],
)
def test_a_sheet_as_people_lay_it_out(workbook, rows):
    assert ir.read_qrels(workbook(hidden=[["old"]], judgments=rows)) == EXPECTED


def test_trec_lines_pasted_into_one_column(workbook):
    assert ir.read_qrels(workbook(pasted=[["1 0 a 1"], ["1 0 b 0"]])) == {"1": {"a": 1, "b": 0}}


def test_runs_that_pandas_wrote_keep_their_scores(tmp_path):
    table = {"system": ["x", "y"], "qid": 1, "docno": "a", "score": [1.234, 1e-20]}
    pd.DataFrame(table).to_excel(tmp_path / "runs.xlsx")
    runs = ir.read_runs(tmp_path / "runs.xlsx")
    assert runs == {"x": {"1": {"a": 1.234}}, "y": {"1": {"a": 1e-20}}}


def test_other_sheets_are_not_passed_over_in_silence(workbook):
    with pytest.warns(ir.InputWarning, match=r"only 'ann' was read, and not \['bob'\]"):
        assert ir.read_qrels(workbook(ann=TABLE, bob=TABLE[:2])) == EXPECTED
    with pytest.warns(ir.InputWarning, match="only 'judgments' was read"):
        assert ir.read_qrels(workbook(about=[["Made in 2020"]], judgments=TABLE)) == EXPECTED
    with pytest.raises(ir.InputError, match="Put the right one first"):
        ir.read_qrels(workbook(about=[["Read me"]], judgments=TABLE[1:]))


@pytest.mark.parametrize("typed", ["6,567", "6.567", "6\xa0567"])
def test_an_id_whose_thousands_were_marked_is_noticed(workbook, typed):
    with pytest.warns(ir.InputWarning, match="count as two documents"):
        ir.evaluate(workbook(judgments=[TABLE[0], [1, typed, 1]]), {1: [6567]})


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([2, date(2024, 1, 2), 1], "line 5: the id '2024-01-02 00:00:00' is a date"),
        ([2, "a", "=1+1"], "line 5: .*grade"),
        ([None, "a", 1], "line 5: the query id is missing"),
    ],
)
def test_a_harmed_cell_is_refused(workbook, row, message):
    with pytest.raises(ir.InputError, match=message):
        ir.read_qrels(workbook(judgments=[*TABLE, row]))


def test_what_is_empty_or_no_workbook_or_too_big_is_refused(workbook, saved, monkeypatch):
    with pytest.raises(ir.InputError, match="empty"):
        ir.read_qrels(workbook())
    archive = saved("", "archive.xlsx")
    zipfile.ZipFile(archive, "w").close()
    for path in saved("1 0 a 1", "text.xlsx"), archive:
        with pytest.raises(ir.InputError, match="cannot be opened as a workbook"):
            ir.read_qrels(path)
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(ir.InputError, match="the limit for a workbook"):
        ir.read_qrels(workbook(judgments=TABLE))
