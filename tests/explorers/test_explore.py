import re
import sys
from unittest.mock import Mock

import pytest

import irlearn as ir
from irlearn.explorers.option_controls import option_control
from irlearn.measures.catalogue import CATALOGUE
from tests.cases import ONE_QUERY, name_of

WIDGET = "application/vnd.jupyter.widget-view+json"


def small(**options):
    return ir.explore("AP", {"b": 1, "c": 2, "z": 3}, ["a", "b", "c"], **options)


def send(explorer, **edit):
    """An edit as the browser reports it."""
    assert not explorer._answer([edit])["trouble"]


@pytest.mark.parametrize("definition", CATALOGUE, ids=name_of)
def test_every_measure_has_an_explorer_whose_controls_go_to_both_ends(definition):
    explorer = ir.explore(
        definition.name, controls=["popularity", "judged_only", *definition.defaults]
    )
    for name, control in explorer._controls.items():
        for _, value in control.choices[0], control.choices[-1]:
            explorer.set(**{name: value})
            state = explorer.state
            options = {option: state.settings[option] for option in definition.defaults}
            run = ir.toy.run(popularity=state.settings["popularity"])
            if definition.is_mean:
                data = ir.toy.qrels(), run
            else:
                data = ir.toy.subtopics()["tomato-soup"], run["tomato-soup"]
            if options.get("rel", 1) == 1:  # at higher ones some query has nothing relevant
                assert state.value == pytest.approx(definition.function(*data, **options))


@pytest.mark.parametrize("definition", ONE_QUERY, ids=name_of)
@pytest.mark.parametrize("query", [({}, []), ({"a": 1}, []), ({1: 0.5, 2: -2}, [3, 2, 1])])
def test_every_measure_explores_odd_data(definition, query):
    explorer = ir.explore(definition.name, *query)
    assert explorer.state.ranking == query[1]
    assert explorer.state.value == definition.function(
        *query, **explorer.state._scene.measures.main(explorer.state.settings).options
    )


def test_moving_fetching_grading_and_resetting():
    explorer = small()
    send(explorer, move="c", by=-1)
    assert [(row.id, row.moved) for row in explorer._view.results.rows] == [
        ("a", ""),
        ("c", "▲1"),
        ("b", "▼1"),
    ]
    send(explorer, move="a", by=-1)
    send(explorer, move="z", to=1)
    assert explorer.state.ranking == ["z", "a", "c"]
    assert [row.id for row in explorer._view.results.missed] == ["b"]
    assert [row.adds for row in explorer._view.results.rows] == ["+0.333", "", "+0.222"]
    send(explorer, regrade="a", to=1)
    assert explorer.state.value == 3 / 4
    explorer.reset()
    assert explorer.state.value == pytest.approx((1 / 2 + 2 / 3) / 3)


def test_a_weight_reranks_afresh_but_a_cutoff_keeps_the_order():
    explorer = ir.explore("P@5")
    explorer.move("gazpacho", 1)
    explorer.set(k=3)
    assert explorer.state.ranking[0] == "gazpacho"
    explorer.set(freshness=1)
    assert explorer.state.ranking == ir.toy.search("tomato-soup", freshness=1)


def test_the_views_sent_ahead_are_those_that_a_step_or_leap_gives_and_change_nothing():
    explorer = ir.explore("AP", query="crispy-chips", controls=["popularity"])
    explorer.move("kale-chips", 1)
    ahead = explorer._ahead("popularity")
    assert explorer.state.ranking[0] == "kale-chips"
    for parts, weight in zip(ahead, (0, 0.15, 0.25, 1), strict=True):
        explorer.set(popularity=weight)
        assert parts == explorer._parts()


def test_events_apply_in_order_and_a_failed_batch_changes_nothing():
    explorer = small()
    take = explorer._answer
    take([{"set": "k", "place": 0}, {"reset": True}, {"move": "c", "by": -1}] * 2)
    assert (explorer.state.ranking, explorer.state.settings["k"]) == (["a", "c", "b"], None)
    assert "no document 'q'" in take([{"reset": True}, {"fetch": "q"}])["trouble"]
    assert explorer.state.ranking == ["a", "c", "b"]


def test_a_goal_that_fails_is_reported_to_the_page():
    explorer = small(goal=ir.Goal("Divide.", lambda now, start: 1 / (now["P@1"] - 1)))
    assert "ZeroDivisionError" in explorer._answer([{"move": "b", "to": 1}])["trouble"]


def test_a_fetch_spares_relevant_results_and_then_those_just_fetched():
    explorer = ir.explore("AP", set("bdxyz"), list("abcd"))
    for document, order in (
        ("x", "abxd"),
        ("x", "abxd"),
        ("y", "ybxd"),
        ("z", "ybxz"),
        ("d", "ydxz"),
    ):
        explorer.fetch(document)
        assert explorer.state.ranking == list(order)


def test_a_fetch_fills_an_empty_list():
    explorer = ir.explore("AP", {"a"}, [])
    explorer.fetch("a")
    assert explorer.state.value == 1


def test_a_result_that_is_moved_back_was_never_moved():
    explorer = small(goal=ir.Goal("Stay.", lambda now, start: True, sliders_only=True))
    explorer.move("a", 2)
    assert not explorer.goal_met
    explorer.move("a", 1)
    assert explorer.goal_met


def test_a_title_heads_the_explorer():
    assert repr(small(title="Query 7")).startswith("Query 7 Average precision")


def test_explorers_share_nothing_and_leave_their_input_alone():
    judgments, ranking = {"b": 1}, ["a", "b"]
    first, second = (ir.explore("RR", judgments, ranking) for _ in range(2))
    first.move("b", 1)
    first.grade("a", 1)
    assert (first.state.value, second.state.value) == (1, 0.5)
    assert (judgments, ranking) == ({"b": 1}, ["a", "b"])


def test_other_scores_follow_the_cutoff_only_if_asked_to():
    explorer = small(k=1, also=["R@k", "P@2"])
    explorer.set(k=3)
    assert dict(list(explorer._view.scores.items())[1:]) == {"R@3": 2 / 3, "P@2": 1 / 2}


def test_judged_only_numbers_the_ranks_that_the_measure_sees():
    rows = small(judged_only=True)._view.results.rows
    assert [(row.rank, row.adds) for row in rows] == [(None, ""), (1, "+0.333"), (2, "+0.333")]


def test_a_goal_is_not_met_by_changing_the_judgments():
    explorer = small(goal=ir.Goal("Beat the start.", lambda now, start: now["AP"] > start["AP"]))
    explorer.grade("a", 1)
    assert not explorer.goal_met
    explorer.grade("a", None)
    explorer.move("b", 1)
    assert explorer.goal_met


def test_one_output_holds_the_widget_and_a_still_view_with_text_escaped():
    bundle, _ = small(titles={"a": "<script>$x$"})._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert "&lt;script&gt;<span>$</span>x" in bundle["text/html"]
    assert "AP = 0.389" in bundle["text/html"]
    assert "Relevant but missed: z (grade 3)" in bundle["text/plain"]


def test_a_start_between_the_steps_of_a_slider_is_kept():
    control = option_control("p", 0.123, length=1, documents=1, grades=[0, 1])
    assert control.text(0.123) == "0.123"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ir.explore("AP", {1}, range(201)), "up to 200 results"),
        (lambda: ir.explore("AP", {"a": 1, "b": 0}), "need your ranking too"),
        (lambda: ir.explore("AP", depth=0), "depth"),
        (lambda: ir.explore("AP", ranking=["a"]), "needs its judgments"),
        (lambda: ir.explore("AP", query="tomato-sop"), "Did you mean"),
        (lambda: ir.explore("AP", weights={"fresh": 1}), "Did you mean 'freshness'"),
        (lambda: ir.explore("MAP", query=[]), "from 1 to 250 queries"),
        (lambda: small(controls=["beta"]), "no control 'beta'"),
        (lambda: small(goal="win"), "irlearn.Goal"),
        (lambda: small().set(k=9), "not among its values"),
        (lambda: small().move("q", 1), "no document 'q'"),
        (lambda: small().move("a", 4), "from 1 to 3"),
        (lambda: small().grade("a", 7), "not on this scale"),
        (lambda: ir.experiment("treshold"), "Did you mean 'threshold'"),
    ],
)
def test_bad_requests_are_named(call, message):
    with pytest.raises(ir.InputError, match=message):
        call()


def test_in_colab_an_explorer_has_the_metadata_that_anywidget_adds(monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab.output", colab := Mock())
    colab._widgets._installed_url = "manager.js"
    data, metadata = small()._repr_mimebundle_()
    assert metadata[WIDGET] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
    assert data[WIDGET]["model_id"]


def test_kept_grades_outlive_the_explorer_and_a_strange_file_is_left_alone(tmp_path):
    path = tmp_path / "grades.json"
    explorer = small(keep=path)
    explorer.move("b", 1)
    assert not path.exists()
    explorer.grade("a", 2)
    send(explorer, regrade="b", to=None)
    assert small(keep=path).state.judgments == {"a": 2, "c": 2, "z": 3}
    for text in '{"nobody": 1}', "[1]", '{"a": 7}':
        path.write_text(text)
        with pytest.raises(ir.InputError, match="left as it is"):
            small(keep=path)
        assert path.read_text() == text


@pytest.mark.parametrize("several", [list, lambda runs: dict(zip("ab", runs, strict=True))])
def test_runs_that_are_passed_wrongly_are_told_of_signals(several):
    runs = several([ir.toy.run(), ir.toy.run(text=0)])
    with pytest.raises(ir.InputError, match=r"^There are several runs.*signals=\{"):
        ir.explore("MAP", ir.toy.qrels(), runs)
    with pytest.raises(ir.InputError, match=r"^signals= must give each run a name"):
        ir.explore("MAP", ir.toy.qrels(), signals=[ir.toy.run()])


def test_tiles_of_questions_that_begin_alike_differ():
    questions = {"1": "How do I make tomato soup?", "2": "How do I make toast?"}
    qrels = run = {query: ["a"] for query in questions}
    table = ir.explore("MAP", qrels, run, queries=questions)._view.table
    assert re.findall(r">(…[^<]*)<", table) == ["…tomato soup?", "…toast?"]
