import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import irlearn as ir
from irlearn.display.kinds import KINDS

QUERY = ir.from_grades("RNR", missed=1)


def line(ax, label):
    (found,) = (each for each in ax.lines if each.get_label() == label)
    return list(found.get_xdata()), list(found.get_ydata())


def test_it_draws_on_the_given_axes_and_returns_them():
    ax = Figure().subplots()
    assert ir.plot("P@2", *QUERY, ax=ax) is ax
    assert line(ax, "P") == ([1, 2, 3], [1, 1 / 2, 2 / 3])


def test_the_strips_of_ap_have_its_area():
    (strips,) = ir.plot("AP", *QUERY, ax=Figure().subplots()).collections
    boxes = [path.get_extents() for path in strips.get_paths()]
    assert sum(box.width * box.height for box in boxes) == pytest.approx(5 / 9)


def test_the_interpolated_curve_falls_to_zero_past_the_last_hit():
    ax = ir.plot("AP11", *QUERY, ax=Figure().subplots())
    assert line(ax, "interpolated") == ([0, 1 / 3, 2 / 3, 1], [1, 1, 2 / 3, 0])


def test_the_ideal_holds_what_was_missed():
    ax = ir.plot("CG", *ir.from_grades("10", missed=[3]), ax=Figure().subplots())
    assert line(ax, "ideal") == ([1, 2], [3, 4])


@pytest.mark.parametrize("chart", KINDS)
@pytest.mark.parametrize("query", [QUERY, ({}, ["a"]), ({"a": 1}, [])])
def test_every_chart_copes_with_empty_input_and_has_a_text_alternative(chart, query):
    ax = ir.plot("AP", *query, chart=chart, rival=query[1][::-1])
    assert ax.figure.get_label()
    assert f'alt="{ax.figure.get_label()[:10]}' in ax.figure._repr_html_()
    pyplot.close(ax.figure)


def test_bad_requests_are_named():
    with pytest.raises(ir.InputError, match="Did you mean 'curve'"):
        ir.plot("AP", *QUERY, chart="curv")
    with pytest.raises(ir.InputError, match="up to 2,000 results"):
        ir.plot("AP", {1}, range(5000))
