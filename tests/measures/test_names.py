import pytest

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
