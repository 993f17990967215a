"""Charts as values, and as SVG."""

import base64
import math
import re
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import irlearn as ir
from irlearn.display import svg
from irlearn.display.chart import Axis, Bars, Box, Chart, Line, Note, Points
from irlearn.display.kinds import KINDS, chart_of
from irlearn.display.sets import sets_chart
from irlearn.measures.names import resolve
from irlearn.measures.ranking import judge

QUERY = judge(*ir.from_grades("RNRNN", missed=1))
COUNTS = st.integers(0, 20) | st.integers(0, 220) | st.integers(0, 10_000) | st.integers(0, 10**8)


def picture(chart):
    return ElementTree.fromstring(
        base64.b64decode(re.search('base64,(.*?)"', svg.as_still(chart))[1])
    )


def marks(chart, kind):
    return [mark for mark in chart.marks if isinstance(mark, kind)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("query", [QUERY, judge({}, ["a"]), judge({"a": 1}, [])])
def test_every_kind_is_valid_svg_with_a_layer_for_each_mark(kind, query):
    chart = chart_of(kind, resolve("DCG@3"), query, query)
    assert len(svg.as_layers(chart)) == 1 + len(chart.marks)
    assert picture(chart).findall(".//{*}text")


@pytest.mark.parametrize(
    ("axis", "value", "name"),
    [(Axis("", -2, 6), 4, "4"), (Axis("", 1, 1000, log=True), 100, "100"), (Axis(""), 0.4, "0.4")],
)
def test_a_point_lies_over_the_tick_for_its_value(axis, value, name):
    drawn = picture(Chart(axis, Axis("", 0, 50), (Points((value,), (1,)),), ""))
    (tick,) = (text for text in drawn.findall(".//{*}text") if text.text == name)
    assert drawn.findall(".//{*}path")[-1].get("d").startswith(f"M{tick.get('x')} ")


def test_a_step_holds_its_height_from_the_place_before_it():
    line = Line((0, 200), (16, 116), steps=True)
    chart = Chart(Axis("", 0, svg.WIDTH), Axis("", 0, svg.HEIGHT), (line,), "", framed=False)
    assert 'd="M0 200 0 100 200 100"' in svg.as_layers(chart)[1]


def test_names_stay_text():
    name = '<b>&"$x$'
    chart = Chart(Axis(name, names=((0, name),)), Axis("\0"), (Line((), (), label=name),), name)
    assert ["".join(text.itertext()) for text in picture(chart).findall(".//{*}text")].count(
        name
    ) == 3


@settings(max_examples=150, derandomize=True, deadline=None)
@given(COUNTS, COUNTS, COUNTS, COUNTS)
@example(200, 0, 0, 0)
@example(15, 15, 15, 200_000)
@example(50, 0, 0, 200_000)
@example(66, 67, 61, 6)
def test_the_dots_in_each_part_of_the_sets_add_up_to_its_count(tp, fp, fn, tn):
    chart = sets_chart(tp=tp, fp=fp, fn=fn, tn=tn)
    dot, square = re.search(r"A dot is ([\d,]+) \w+(?:.*is ([\d,]+))?", chart.description).groups()
    collection, relevant, retrieved = marks(chart, Box)
    drawn = {(True, True): 0, (False, True): 0, (True, False): 0, (False, False): 0}

    def holds(box, x, y):
        return box.x[0] < x < box.x[1] and box.y[0] < y < box.y[1]

    for points in marks(chart, Points):
        for place in zip(points.x, points.y, strict=True):
            assert holds(collection, *place)
            drawn[holds(relevant, *place), holds(retrieved, *place)] += 1
    units = [int(unit.replace(",", "")) for unit in (dot, dot, dot, square or dot)]
    expected = [math.ceil(size / unit) for size, unit in zip((tp, fp, fn, tn), units, strict=True)]
    assert list(drawn.values()) == expected


@pytest.mark.parametrize(
    ("measure", "documents", "expected"),
    [
        ("P@2", 50, {"TP 1", "FP 1", "FN 2", "TN 46", "Collection 50"}),
        ("R@3", None, {"TP 2", "FP 1", "FN 1", "TN 2", "Judged or listed 6"}),
        ("Fallout(collection_size=1000000)@4", 50, {"TP 2", "FP 2", "FN 1", "TN 999,995"}),
    ],
)
def test_the_sets_follow_the_cutoff_and_the_collection(measure, documents, expected):
    chart = chart_of("sets", resolve(measure), QUERY, documents=documents)
    assert expected <= {note.text for note in marks(chart, Note)}


@pytest.mark.parametrize(
    ("discount", "weights"),
    [("log2", (1, 1 / math.log2(3), 1 / 2)), ("original", (1, 1, 1 / math.log2(3)))],
)
def test_the_discount_in_use_is_marked_down_to_the_cutoff(discount, weights):
    chart = chart_of("discount", resolve("nDCG@3", discount=discount), QUERY)
    assert marks(chart, Bars)[0].y == pytest.approx(weights)
    (in_use,) = (line for line in marks(chart, Line) if "in use" in line.label)
    assert in_use.label.startswith(discount)
