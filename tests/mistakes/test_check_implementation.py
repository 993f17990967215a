import sys
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
import sympy

import irlearn as ir
from irlearn.measures.catalogue import CATALOGUE


def loop(judgments, ranking):
    found = total = 0
    for rank, document in enumerate(ranking, start=1):
        if judgments.get(document, 0) >= 1:
            found += 1
            total += found / rank
    relevant = len([grade for grade in judgments.values() if grade >= 1])
    return total / relevant if relevant else 0


def vectorised(judgments, ranking):
    hit = np.array([judgments.get(document, 0) > 0 for document in ranking], dtype=np.float32)
    precision = hit.cumsum() / np.arange(1, len(hit) + 1, dtype=np.float32)
    return (hit * precision).sum() / max(1, np.count_nonzero(list(judgments.values())))


def exact(judgments, ranking, over=Fraction):
    ranks = [rank for rank, document in enumerate(ranking, 1) if judgments.get(document)]
    relevant = sum(map(bool, judgments.values()))
    return sum(over(n, rank * relevant) for n, rank in enumerate(ranks, 1))


def comprehension(judgments, ranking):
    good = {document for document in judgments if judgments[document] > 0}
    terms = [
        len(good & set(ranking[: i + 1])) / (i + 1) for i, d in enumerate(ranking) if d in good
    ]
    return sum(terms) / (len(good) + 1e-10)


def words(feedback):
    return " ".join(str(feedback).split())


@pytest.mark.parametrize(
    "function", [loop, vectorised, exact, partial(exact, over=sympy.Rational), comprehension]
)
def test_right_functions_pass_in_any_style(function):
    result = ir.check_implementation("AP", function)
    assert result, str(result)
    assert result.passed is True


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "definition", [d for d in CATALOGUE if not d.reads_subtopics], ids=lambda each: each.name
)
def test_the_librarys_own_functions_pass(definition):
    given = {"k": 7, "collection_size": 30, "recall": 0.3, "max_grade": 2, "gain": {1: 1, 3: 9}}
    options = {name: given[name] for name in given if name in definition.defaults}
    assert ir.check_implementation(definition.name, definition.function, repeats=True, **options)
    assert ir.check_implementation(definition.name, definition.function, scores=True, **options)
    assert not ir.check_implementation(definition.name, lambda a, b: 0.5, **options)


@pytest.mark.parametrize(
    ("function", "phrase"),
    [
        (lambda j, r: loop(j, r[:10]), "from_grades([0] * 10 + [1])"),
        (lambda j, r: loop(j, r[:100]), "from_grades([0] * 100 + [1])"),
        (lambda j, r: loop(j, r[:1000]), "from_grades([0] * 1000 + [1])"),
        (lambda j, r: loop({d: g for d, g in j.items() if g != 3}, r), "judgments = {'d1': 3}"),
        (lambda j, r: loop(j, r) if r else 1, "ranking = []"),
        (lambda j, r: round(loop(j, r), 4), "looks rounded"),
        (lambda j, r: loop(j, sorted(r, key=lambda d: int(d[1:]))), "Your function gives"),
        (lambda j, r: loop(j, r) if "d1" in j else loop(j, r) * 0.999, "Your function gives"),
    ],
)
def test_faults_outside_the_catalogue_are_caught_and_shrunk(function, phrase):
    result = ir.check_implementation("AP", function)
    assert not result
    assert result.mistakes == ()
    assert phrase in words(result)


def test_two_mistakes_at_once_are_both_named():
    def both(judgments, ranking):
        return ir.ndcg({d: judgments.get(d, 0) for d in ranking}, ranking, gain="exponential")

    result = ir.check_implementation("nDCG", both)
    assert set(result.mistakes) == {"ideal-from-retrieved", "exponential-gain"}


def test_a_crash_shows_its_line_and_what_to_try():
    def crashes(judgments, ranking):
        return sum(judgments[document] > 0 for document in ranking[:5]) / 5

    result = words(ir.check_implementation("P@5", crashes))
    assert "return sum(judgments[document] > 0" in result
    assert "KeyError" in result
    assert "judgments.get(document, 0)" in result


def test_a_missing_return_is_not_a_blank():
    def forgets(judgments, ranking):
        loop(judgments, ranking)

    assert "`return` missing" in words(ir.check_implementation("AP", forgets))
    assert "Printing a value" in words(
        ir.check_implementation("AP", lambda j, r: print(loop(j, r)))
    )


def test_stubs_are_not_attempted():
    def dots(judgments, ranking): ...

    def passes(judgments, ranking):
        pass

    def documented(judgments, ranking):
        """Average precision."""

    def raises(judgments, ranking):
        raise NotImplementedError

    def half_filled(judgments, ranking):
        total = ...
        return total

    for stub in dots, passes, documented, raises, half_filled, ..., None:
        result = ir.check_implementation("AP", stub)
        assert not result
        assert str(result).startswith("Not attempted yet")


def test_a_changed_input():
    def consumes(judgments, ranking):
        value = loop(judgments, ranking)
        ranking.clear()
        return value

    assert "changes its input" in words(ir.check_implementation("AP", consumes))


@pytest.mark.parametrize(
    ("function", "phrase"),
    [
        (0.5, "not a function"),
        (lambda ranking: 0, "function(judgments, ranking)"),
        (lambda j, r: "0.5", "one number"),
        (lambda j, r: np.mean([]), "mean of nothing"),
        (lambda j, r: exit(), "stops with an error"),
    ],
)
def test_other_slips(function, phrase):
    assert phrase in words(ir.check_implementation("AP", function))


def test_prints_are_kept_in(capsys):
    def chatty(judgments, ranking):
        print("debug\n" * 1000)
        return 2

    result = ir.check_implementation("AP", chatty)
    assert capsys.readouterr().out == ""
    assert str(result).count("debug") == 5


def test_repeats_are_mentioned_and_fail_only_on_request():
    assert "counts a repeated document twice" in words(ir.check_implementation("AP", loop))
    assert not ir.check_implementation("AP", loop, repeats=True)

    def drops(judgments, ranking):
        return loop(judgments, list(dict.fromkeys(ranking)))

    def blanks(judgments, ranking):
        return loop(judgments, [None if d in ranking[:i] else d for i, d in enumerate(ranking)])

    for fair in drops, blanks, ir.average_precision:
        assert ir.check_implementation("AP", fair, repeats=True)


def test_the_message_is_the_repr_and_never_varies():
    first, second = (ir.check_implementation("AP@3", loop) for _ in range(2))
    assert repr(first) == str(first) == repr(second)
    assert first._repr_html_() == second._repr_html_()


def test_a_huge_cutoff_is_refused():
    with pytest.raises(ir.InputError, match="at most 5,000"):
        ir.check_implementation("P@1000000", loop)


def test_an_endless_loop_is_stopped_at_its_first_case():
    stuck = set()

    def never_moves_on(judgments, ranking):
        index = 0
        while index < len(ranking):
            try:
                if judgments[ranking[index]] > 0:
                    return 1 / (index + 1)
                index += 1
            except Exception:
                stuck.add(repr((judgments, ranking)))
        return 0

    tracer = sys.gettrace()
    result = ir.check_implementation("RR", never_moves_on)
    assert not result
    assert "loop for ever" in words(result)
    assert "judgments = {} ranking = ['d1']" in words(result)
    assert len(stuck) == 1
    assert sys.gettrace() is tracer


def test_a_loop_on_repeats_fails_only_on_request():
    def hates_repeats(judgments, ranking):
        while len(set(ranking)) < len(ranking):
            pass
        return loop(judgments, ranking)

    assert ir.check_implementation("AP", hates_repeats)
    assert "loop for ever" in words(ir.check_implementation("AP", hates_repeats, repeats=True))


@pytest.mark.parametrize(
    ("measure", "function"),
    [
        ("RBP(p=0.8)", lambda j, r: sum(0.2 * 0.8 ^ i for i, d in enumerate(r) if j.get(d))),
        ("F(beta=5)", lambda j, r, beta: ir.f_measure(j, r, beta=(beta ^ 2) ** 0.5)),
    ],
)
def test_a_caret_is_pointed_out_wherever_it_is(measure, function):
    assert "exclusive or" in words(ir.check_implementation(measure, function))
