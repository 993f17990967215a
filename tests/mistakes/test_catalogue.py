"""Every known mistake is caught and named."""

from itertools import combinations

import pytest

import irlearn as ir
from irlearn.feedback.known import explained, known_for, matters, standing, value_with
from irlearn.feedback.mistake import Mistake
from irlearn.feedback.mistakes import topic_of
from irlearn.feedback.samples import assorted, tiny, with_repeats, with_scores
from irlearn.measures.catalogue import CATALOGUE
from irlearn.measures.names import resolve, resolve_loosely
from tests.mistakes.faulty import FUNCTIONS, VALUES

OPTIONS = {"scores": {"scores": True}, "repeats": {"repeats": True}, "skip": {"unanswered": "skip"}}
VARIANTS = "P@3 R(rel=2)@4 F(beta=2)@5 AP(denominator='min')@3 AP(denominator='hits') ERR@4 MRR@2 "
VARIANTS += "nDCG(gain='exponential',discount='original')@4 nDCG(gain={1:5,2:1}) Judged@5 "
VARIANTS += "RBP(residual=True)@6 AP(judged_only=True) Bpref(rel=2) Rprec(judged_only=True)"


def settled(name):
    measure = resolve_loosely(name)
    required = {"collection_size": 2000, "recall": 0.4}
    return measure.with_options(**{key: required[key] for key in measure.missing_options()})


MEASURES = [settled(name) for name in [each.name for each in CATALOGUE] + VARIANTS.split()]
BY_NAME = {mistake.name: mistake for each in MEASURES for mistake in known_for(each, many=True)}


def test_no_mistake_lacks_a_test():
    assert sorted([*FUNCTIONS, *VALUES]) == sorted(BY_NAME)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_with_the_mistake_is_caught_and_named(name):
    measure, function, *flags = FUNCTIONS[name]
    result = ir.check_implementation(measure, function, **(OPTIONS[flags[0]] if flags else {}))
    assert not result
    assert name in result.mistakes, str(result)
    (mistake,) = (each for each in known_for(resolve(measure), many=True) if each.name == name)
    assert mistake.title in str(result).replace("\n", " ")


@pytest.mark.parametrize("name", VALUES)
def test_a_value_with_the_mistake_is_named(name):
    assert name in ir.diagnose(*VALUES[name]).mistakes


@pytest.mark.parametrize("measure", MEASURES, ids=str)
def test_every_mistake_can_be_put_into_words_for_every_measure_it_applies_to(measure):
    said = 0
    for many in False, True:
        cases = [*list(assorted(measure, many))[40:52], *tiny(measure, many)[:10]]
        cases += [with_scores(cases[0]), with_repeats(cases[0])]
        for mistake in known_for(measure, many):
            for case in [case for case in cases if matters([mistake], measure, case)][:1]:
                text = explained(mistake, measure, case) + standing(mistake, measure, case)
                assert "{" not in text
                assert "None" not in text
                assert "each of the 1 " not in text
                said += 1
    assert said >= 5


@pytest.mark.parametrize(
    "name", [m.name for m in BY_NAME.values() if m.options and isinstance(m, Mistake)]
)
def test_the_option_offered_reproduces_the_convention(name):
    measure, function = FUNCTIONS[name]
    assert ir.check_implementation(measure, function, **BY_NAME[name].options)


def test_every_measure_has_mistakes_of_its_own():
    for definition in CATALOGUE:
        topic = topic_of(settled(definition.name))
        assert topic.mistakes
        assert set(topic.exposes.split()) <= BY_NAME.keys()
    assert BY_NAME["ap-over-hits"] not in known_for(resolve("nDCG"), many=False)


@pytest.mark.parametrize("measure", MEASURES, ids=str)
def test_any_two_mistakes_can_be_made_together(measure):
    many = measure.definition.is_mean
    cases = [tiny(measure, many)[0], list(assorted(measure, many))[45]]
    pairs = [p for p in combinations(known_for(measure, many), 2) if p[0].goes_with(p[1])]
    values = [value_with(pair, measure, case) for pair in pairs for case in cases]
    assert sum(value is not None for value in values) > len(values) / 2
