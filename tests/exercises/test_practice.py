import hashlib
import json

import numpy as np
import pytest

import irlearn as ir
from irlearn.measures.catalogue import CATALOGUE

NAMES = [definition.name for definition in CATALOGUE]
WITH_OPTIONS = ["P@5", "nDCG(gain='exponential')@4", "AP(rel=2, denominator='min')@3", "F(beta=2)"]
WITH_OPTIONS += ["RBP(residual=True)", "ERR(max_grade=2)", "DCG(gain={1: 1, 2: 5})", "MRR@3"]
WITH_OPTIONS += ["Fallout(collection_size=1000)@3", "AP(judged_only=True)", "IPrec@1", "R@1000"]

# Instructors have printed keys for these problems. If this test fails, mend the code, not the pins.
PINS = {
    "P": "4334675b59b8",
    "R": "22e943106310",
    "Fallout": "301f3a069be8",
    "IPrec": "72a5647e2d6a",
    "AP11": "7fd4df8e1f1b",
    "F": "92ce709b4147",
    "Rprec": "159c80d83efb",
    "AP": "c7ef1a53ba12",
    "MAP": "94b407cbbaf9",
    "GMAP": "2fe5c4b80eb4",
    "CG": "d4f19391aeb5",
    "DCG": "203f3ef0f725",
    "nDCG": "f1f1fedf097b",
    "RR": "e8ef4a10cfa4",
    "MRR": "76866164b2ae",
    "Success": "8f6e198260c9",
    "RBP": "3d610a1f1cba",
    "ERR": "3a24c2eab373",
    "Judged": "66f5df38eb7a",
    "Bpref": "b11289f55220",
    "StRecall": "fd8a30ab3ce6",
    "alpha_nDCG": "e8b366275dc6",
    "P@5": "6f2d212cd618",
    "nDCG(gain='exponential')@4": "1195db5459be",
    "AP(rel=2, denominator='min')@3": "2884dba4fab5",
    "F(beta=2)": "12c5828c1c3b",
    "RBP(residual=True)": "2a7943a71469",
    "ERR(max_grade=2)": "890222b6f932",
    "DCG(gain={1: 1, 2: 5})": "0391043c9947",
    "MRR@3": "643156882aa1",
    "Fallout(collection_size=1000)@3": "016989e21f50",
    "AP(judged_only=True)": "637c7a9142a7",
    "IPrec@1": "2a4516502e54",
    "R@1000": "55e3012c88ac",
}


def fingerprint(name):
    problems = [ir.practice(name, seed=seed) for seed in (0, 1, 7, "s1234567", "Zoë")]
    data = [[each.measure, each.judgments, each.ranking] for each in problems]
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", NAMES + WITH_OPTIONS)
def test_a_seed_always_gives_the_same_problem(name):
    assert fingerprint(name) == PINS[name]


@pytest.mark.filterwarnings("ignore::irlearn.InputWarning")
@pytest.mark.parametrize("name", NAMES + WITH_OPTIONS)
def test_every_measure_has_a_problem_that_can_be_worked(name):
    problem = ir.practice(name, seed="a student")
    working = ir.explain(problem.measure, problem.judgments, problem.ranking)
    assert len(problem.ranking) <= 12
    assert problem.answer == pytest.approx(working.value)
    assert problem.check(working.exact)
    assert problem.check(f"{problem.answer:.4g}")
    assert not problem.check(problem.answer + 0.11)
    assert str(problem.check(...)).startswith("Not attempted")
    assert "Hint 1" in str(problem.hint())
    assert working.latex in problem.solution()._repr_markdown_()


@pytest.mark.parametrize("seed", range(12))
def test_the_commonest_mistakes_show(seed):
    problem = ir.practice("AP", seed=seed)
    over_hits = ir.average_precision(problem.judgments, problem.ranking, denominator="hits")
    assert over_hits - problem.answer > 0.02
    assert "ap-over-hits" in problem.check(over_hits).mistakes
    problem = ir.practice("nDCG@5", seed=seed)
    retrieved = {document: problem.judgments[document] for document in problem.ranking}
    assert ir.ndcg(retrieved, problem.ranking, k=5) - problem.answer > 0.02


def test_students_get_different_problems():
    assert len({str(ir.practice("AP", seed=seed).judgments) for seed in range(30)}) >= 25


@pytest.mark.parametrize("name", ["Success@1", "P@1"])
def test_a_yes_or_no_answer_cannot_be_guessed(name):
    assert {ir.practice(name, seed=seed).answer for seed in range(8)} == {0, 1}


def test_a_seed_is_the_same_in_any_type():
    assert len({repr(ir.practice("AP", seed=seed)) for seed in (7, "7", np.int64(7))}) == 1


def test_changing_the_data_does_not_change_the_problem():
    problem = ir.practice("AP", seed=1)
    problem.ranking.clear()
    assert problem.check(problem.answer)


def test_a_seed_stays_text():
    assert "\\<b\\>\\$" in ir.practice("AP", seed="<b>$")._repr_markdown_()


@pytest.mark.parametrize("options", [{"seed": 0.5}, {"seed": [1]}, {"collection_size": 3}])
def test_bad_options_are_refused(options):
    with pytest.raises(ir.InputError):
        ir.practice("Fallout", **options)
