"""The harder levels of `practice`."""

import hashlib
import json

import pytest

import irlearn as ir
from irlearn.measures.catalogue import CATALOGUE

NAMES = [definition.name for definition in CATALOGUE]
NAMES += ["P@5", "P@1", "nDCG@5", "Success@3", "AP(rel=2)@5", "RBP(residual=True)"]

# Instructors print keys for these problems. If this test fails, mend the code, not the pins.
PINS = {
    "P": "fee503b6bd36",
    "R": "75e54edceb39",
    "Fallout": "b86e794d1004",
    "IPrec": "ac21acd76a65",
    "AP11": "390efd69757d",
    "F": "3cac3c98b8d2",
    "Rprec": "f70d20abf307",
    "AP": "3f97c2c84be2",
    "MAP": "d48a40084e27",
    "GMAP": "3d5bea21e3f9",
    "CG": "be06ade84155",
    "DCG": "a7b0da29ea00",
    "nDCG": "fa84db7ff81a",
    "RR": "b48827b35e9b",
    "MRR": "326bc4437d12",
    "Success": "f7b0abefdfb6",
    "RBP": "57acf9a2e985",
    "ERR": "9e607c44aba8",
    "Judged": "8c5fc9f3c702",
    "Bpref": "d976c1922fce",
    "StRecall": "3682c33f67df",
    "alpha_nDCG": "981246263675",
    "P@5": "df1d6e4d0867",
    "P@1": "452468dad4f3",
    "nDCG@5": "898ccb39e29d",
    "Success@3": "af21abca82de",
    "AP(rel=2)@5": "7105f62b6aaa",
    "RBP(residual=True)": "075bdaba0689",
}


@pytest.mark.parametrize(
    ("name", "level"), [*((name, 2) for name in NAMES), ("P@5", 3), ("RR", 3), ("Success", 3)]
)
def test_a_hundred_seeds_give_at_least_fifteen_answers(name, level):
    answers = set()
    for seed in range(100):
        answers.add(round(ir.practice(name, seed=seed, level=level).answer, 3))
        if len(answers) >= 15:
            break
    assert len(answers) >= 15


def fingerprint(name):
    problems = [
        ir.practice(name, seed=seed, level=level) for seed in (0, "Zoë") for level in (2, 3)
    ]
    data = [[each.measure, each.judgments, each.ranking] for each in problems]
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", PINS)
def test_a_seed_always_gives_the_same_problem(name):
    assert fingerprint(name) == PINS[name]


@pytest.mark.filterwarnings("error")
def test_a_mean_is_asked_for_in_words_and_an_unanswered_query_counts():
    problem = ir.practice("P@5", seed=1, level=3)
    count = len(problem.judgments)
    hits = sum(
        problem.judgments[q][d] for q, results in problem.ranking.items() for d in results[:5]
    )
    assert f"the mean of `P@5` over all {count} queries" in repr(problem)
    assert len(problem.ranking) == count - 1
    assert problem.check(f"{hits}/{5 * count}")
    assert "unanswered-dropped" in problem.check(f"{hits}/{5 * (count - 1)}").mistakes
    assert "mean" in repr(problem.solution())


@pytest.mark.parametrize("level", [0, 4, "2", True, 2.5, None])
def test_another_level_is_refused(level):
    with pytest.raises(ir.InputError, match="1, 2 or 3"):
        ir.practice("AP", level=level)
