"""Values from textbooks and from the definitions. Each example names its source."""

import json
from pathlib import Path

import pytest

import irlearn as ir

EXAMPLES = json.loads(Path(__file__).with_name("worked_examples.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["id"])
def test_function_and_working_give_the_published_value(example):
    query = ir.from_grades(example["grades"], example["missed"])
    function, expected = getattr(ir, example["function"]), pytest.approx(example["value"], abs=1e-9)
    assert function(*query, **example["options"]) == expected
    assert float(ir.explain(function, *query, **example["options"]).exact) == expected


@pytest.mark.parametrize(
    ("name", "grades", "missed", "expected"),
    [
        ("AP(denominator='min')@3", "RNR", 3, (1 + 2 / 3) / 3),
        ("AP(denominator='min')", "RN", 3, 1 / 2),
        ("AP(denominator='hits')@3", "RNRR", 3, (1 + 2 / 3) / 2),
        ("AP(judged_only=True)", "?R?NR", 0, (1 + 2 / 3) / 2),
        ("AP11", "RNR", 1, (4 * 1 + 3 * 2 / 3) / 11),
        ("IPrec@0.28", "R" * 7 + "NNNR", 17, 1),  # 7 of 25 is exactly 0.28
        ("CG(gain={1: 1, 2: 10})", "2102", 0, 21),
        ("nDCG(gain={1: 5, 2: 1})@1", "2", "1", 1 / 5),  # the ideal goes by gain, not by grade
        ("RBP(p=0.8)", "3201", 0, 0.2 * (1 + 0.8 + 0.8**3)),
        ("RBP(p=0.5, residual=True)", "R?N", 0, 1 / 4 + 1 / 8),
        ("ERR(max_grade=3)@3", "3201", 0, 7 / 8 + 1 / 8 * 3 / 8 / 2),
        ("Judged@10", "R?N?R", 0, 3 / 5),
        ("Bpref", [-2, 1, 1, 0], 0, 1),
        ("Bpref", "?R", 1, 1 / 2),
        ("F(beta=0)", "RN", 3, 1 / 2),
        ("Fallout(collection_size=12)@2", "R?NR", 0, 1 / 10),
        ("Rprec", "R", 3, 1 / 4),
    ],
)
def test_variants_follow_their_definitions(name, grades, missed, expected):
    assert ir.explain(name, *ir.from_grades(grades, missed)).value == pytest.approx(expected)
