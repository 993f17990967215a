import io

import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import irlearn as ir

QRELS = {"q1": {"a": 2, "b": 1}, "q2": {"x": 2}, r"$\q3$": {"m": 2}}
OLD = {"q1": ["a", "n", "o", "b"], "q2": ["n", "x"], r"$\q3$": ["m"]}
NEW = {"q1": ["n", "a"], "q2": ["x"], r"$\q3$": ["m"]}
RUNS = {"_old": OLD, r"$\new$": NEW}
PLOTS = [
    lambda **options: ir.plot_precision_recall(QRELS, RUNS, **options),
    lambda **options: ir.plot_cutoffs(QRELS, RUNS, "nDCG", **options),
    lambda **options: ir.plot_differences(QRELS, NEW, OLD, "AP", **options),
]


@pytest.fixture
def ax():
    return Figure().subplots()


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def heights(bars):
    return [path.vertices[1][1] for path in bars.get_paths()]


@pytest.mark.parametrize("plot", PLOTS)
def test_it_draws_on_the_axes_given_or_on_new_ones(plot, ax):
    figures = pyplot.get_fignums()
    assert plot(ax=ax) is ax
    assert pyplot.get_fignums() == figures
    ax.figure.savefig(io.BytesIO())  # fails if a name is read as mathematics
    new = plot()
    assert new.figure.number not in figures
    pyplot.close(new.figure)


def test_the_averaged_curve(ax):
    old, new = ir.plot_precision_recall(QRELS, RUNS, ax=ax).lines
    assert list(old.get_xdata()) == [tenths / 10 for tenths in range(11)]
    assert old.get_ydata() == pytest.approx([2.5 / 3] * 6 + [2 / 3] * 5)
    numbers = ir.evaluate(QRELS, OLD, "AP").precision_recall()
    assert numbers == pytest.approx(dict(zip(*old.get_data(), strict=True)))
    assert legend(ax) == list(RUNS)
    assert old.get_marker() != new.get_marker()


def test_the_curve_heeds_rel(ax):
    old, _ = ir.plot_precision_recall(QRELS, RUNS, rel=2, ax=ax).lines
    assert old.get_ydata() == pytest.approx([2.5 / 3] * 11)


def test_a_measure_against_k(ax):
    old, _ = ir.plot_cutoffs(QRELS, RUNS, ir.recall, cutoffs=[4, 1, 2, 2], ax=ax).lines
    assert list(old.get_xdata()) == [1, 2, 4]
    assert old.get_ydata() == pytest.approx([1.5 / 3, 2.5 / 3, 1])
    assert ax.get_ylabel() == "R@k"


def test_differences_are_sorted_and_named(ax):
    wins, losses = ir.plot_differences(QRELS, NEW, OLD, "AP", ax=ax).collections
    assert (heights(wins), heights(losses)) == ([1 - 1 / 2], [1 / 4 - 3 / 4])
    assert [label.get_text() for label in ax.get_xticklabels()] == ["q2", r"$\q3$", "q1"]
    assert legend(ax) == ["1 win", "1 loss"]


def test_lower_fallout_wins(ax):
    ir.plot_differences(QRELS, NEW, OLD, "Fallout(collection_size=10)", ax=ax)
    assert legend(ax) == ["2 wins", "0 losses"]


@pytest.mark.filterwarnings("error")
def test_identical_runs_and_one_cutoff_still_draw():
    left, right = Figure().subplots(1, 2)
    ir.plot_differences(QRELS, OLD, OLD, "AP", ax=left)
    ir.plot_cutoffs(QRELS, RUNS, "P", cutoffs=[5], ax=right)
    left.figure.savefig(io.BytesIO())
    assert "3 ties" in left.get_xlabel()


@pytest.mark.parametrize(
    ("measure", "cutoffs", "message"),
    [
        ("Rprec", [1], "no cutoff"),
        ("P", [], "cutoffs="),
        ("P", 10, "cutoffs="),
        ("P", range(1, 10**12), "1,000"),
        ("P", [0], "k=0"),
    ],
)
def test_bad_cutoffs(measure, cutoffs, message, ax):
    with pytest.raises(ir.InputError, match=message):
        ir.plot_cutoffs(QRELS, RUNS, measure, cutoffs=cutoffs, ax=ax)
