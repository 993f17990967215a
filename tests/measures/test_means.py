import pytest

import irlearn as ir

RUN = {"1": ["a"]}


def test_an_unanswered_query_scores_zero_unless_skipped():
    qrels = {"1": {"a"}, "2": {"b"}}
    for run in RUN, {**RUN, "2": []}:
        with pytest.warns(ir.InputWarning, match="No results for query '2': scored 0") as said:
            assert ir.mean_average_precision(qrels, run) == 0.5
        assert [warning.filename for warning in said] == [__file__]
    with pytest.warns(ir.InputWarning, match="left out"):
        assert ir.mean_average_precision(qrels, RUN, unanswered="skip") == 1
    with pytest.warns(ir.InputWarning):
        assert ir.geometric_mean_average_precision(qrels, RUN) == pytest.approx(1e-5**0.5)


def test_a_query_without_judgments_is_left_out():
    with pytest.warns(ir.InputWarning, match="No judgments for query '2'"):
        assert ir.mean_average_precision({"1": {"a"}}, {**RUN, "2": ["b"]}) == 1


def test_a_query_with_nothing_relevant_counts():
    with pytest.warns(ir.InputWarning, match="Nothing is graded 1 or more for query '2'"):
        assert ir.mean_average_precision({"1": {"a"}, "2": {"b": 0}}, {**RUN, "2": ["b"]}) == 0.5


@pytest.mark.parametrize(
    ("qrels", "run", "message"),
    [
        ({"001": {"a"}}, RUN, "'001' in the qrels looks like '1' in the run"),
        ({"1": {"a"}}, {}, "run is empty"),
        ({"1": {"a"}}, {"1": ["a", "a"]}, "Query '1': Document 'a' is repeated"),
        ({"1": {"a"}, 1: {"b"}}, RUN, "twice"),
        ("qrels.txt", RUN, "evaluate"),
    ],
)
def test_bad_input_is_named(qrels, run, message):
    with pytest.raises(ir.InputError, match=message):
        ir.mean_average_precision(qrels, run)
