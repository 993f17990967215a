import re
from math import log2

import pytest
import pytrec_eval

import irlearn as ir
from irlearn.measures.names import resolve


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("ndcg_cut_10", "nDCG@10"),
        ("ndcg_cut.10", "nDCG@10"),
        (" NDCG @ 10 ", "nDCG@10"),
        ("ndcg_burges@5", "nDCG(gain='exponential')@5"),
        ("nDCG(dcg='exp-log2')@5", "nDCG(gain='exponential')@5"),
        ("nDCG(gain=exponential)", "nDCG(gain='exponential')"),
        ("ndcg@10-l1", "nDCG@10"),
        ("P_5", "P@5"),
        ("precision@5-l2", "P(rel=2)@5"),
        ("recall_1000", "R@1000"),
        ("map_cut_3", "MAP@3"),
        ("mrr@10", "MRR@10"),
        ("recip_rank", "RR"),
        ("hit_rate@3", "Success@3"),
        ("r-precision", "Rprec"),
        ("f1@5", "F@5"),
        ("set_F", "F"),
        ("rbp.95", "RBP(p=0.95)"),
        ("iprec_at_recall_0.40", "IPrec@0.4"),
        ("11pt_avg", "AP11"),
        ("gm_map", "GMAP"),
        ("Fall-out(collection_size=9)", "Fallout(collection_size=9)"),
        (ir.average_precision, "AP"),
    ],
)
def test_other_spellings(written, meant):
    assert str(resolve(written)) == meant


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nDGC@10", "Did you mean 'nDCG'"),
        ("SetF(beta=2)", "Use F, which does"),
        ("SetP@5", "Use P"),
        ("Rprec@5", "no option 'k'"),
        ("AP(rell=2)", "Did you mean 'rel'"),
        ("P(k=3)@5", "twice"),
        ("P@", "followed by a number"),
        ("P@0", "1 or more"),
        ("IPrec", "needs a value for recall"),
        ("Fallout", "needs a value for collection_size"),
        ("AP(2)", "option=value"),
        ("AP(rel=print('run'))", "option=value"),
        ("AP(rel=1) + (2)", "option=value"),
        ("", "Cannot read"),
        ("P" * 1000, "at most 300"),
        (len, "not one of irlearn's measures"),
    ],
)
def test_a_bad_name_is_explained(name, message, capsys):
    with pytest.raises(ir.InputError, match=message):
        resolve(name)
    assert capsys.readouterr().out == ""


QRELS = {"q": {"a": 1, "c": 2, "d": 3, "z": 2}}
RUN = {"q": {"a": 4.0, "b": 3.0, "c": 2.0, "d": 1.0}}


def by_advice(name):
    """The score of each spelling that the refusal of a name offers."""
    with pytest.raises(ir.InputError) as refusal:
        ir.explain(name, QRELS["q"], RUN["q"])
    offers = re.findall('"(.+?)"', str(refusal.value))
    return [ir.explain(offer, QRELS["q"], RUN["q"]).value for offer in offers]


@pytest.mark.parametrize(
    "name",
    ["P.2,3", "ndcg_cut.1,3", "recall.1,2,4", "map_cut.2,3", "set_F.4", "set_F.0.5", "ndcg.1=3.5"],
)
def test_the_spelling_offered_gives_trec_evals_number(name):
    if "=" in name:  # pytrec_eval aborts on a table of gains
        expected = [(3.5 + 2 / 2 + 3 / log2(5)) / (3.5 + 3 / log2(3) + 2 / 2 + 2 / log2(5))]
    else:
        expected = list(pytrec_eval.RelevanceEvaluator(QRELS, {name}).evaluate(RUN)["q"].values())
    assert by_advice(name) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("rbp@85", [0.15 * (1 + 0.85**2 + 0.85**3), 0.2 * (1 + 0.8**2 + 0.8**3)]),
        ("rbp.p=0.5", [1 / 2 + 1 / 8 + 1 / 16]),
        ("rbp_resid", [0.1 * 0.9 + 0.9**4]),
        ("ndcg@3-l2", [(2 / 2) / (3 + 2 / log2(3) + 2 / 2)]),
        ("dcg_burges@3-l2", [3 / 2]),
        ("map_cut", [(1 + 2 / 3 + 3 / 4) / 4]),
        ("iprec_at_recall..2,.5", [1, 3 / 4]),
    ],
)
def test_a_name_with_another_meaning_is_refused_with_our_spelling(name, expected):
    assert by_advice(name) == pytest.approx(expected)
