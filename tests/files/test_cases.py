"""The cases in files.json: a qrels file, a run file, and what `evaluate` must make of them."""

import gzip
import json
import warnings
from pathlib import Path

import pytest

import irlearn as ir

CASES = json.loads(Path(__file__).with_name("files.json").read_text(encoding="utf-8"))


def cases(*outcomes):
    chosen = [case for case in CASES if case["outcome"] in outcomes]
    return pytest.mark.parametrize("case", chosen, ids=[case["id"] for case in chosen])


@pytest.fixture
def paths(case, saved):
    def save(file):
        data = file["text"].encode(file.get("encoding", "utf-8"))
        return saved(gzip.compress(data) if file["name"].endswith(".gz") else data, file["name"])

    return save(case["qrels"]), save(case["run"])


@cases("value", "warning")
def test_the_value_comes_with_a_warning_only_where_one_is_due(case, paths):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        result = ir.evaluate(*paths, list(case["mean"]))
    assert result.mean == pytest.approx(case["mean"], abs=1e-9)
    assert [each.category for each in said] == [ir.InputWarning] * (case["outcome"] == "warning")
    assert all(str(each.message) in result.notes for each in said)


@cases("error", "value-or-error")
def test_a_refusal_names_the_cause(case, paths, tmp_path):
    with pytest.raises(ir.InputError) as refusal:
        ir.evaluate(*paths, "AP")
    assert case.get("mentions", "swapped") in str(refusal.value).replace(str(tmp_path), "")
