"""A simulated classifier, whose threshold and prevalence set its confusion matrix.

Each class's scores follow a bell curve. The counts are the expected ones, rounded, so that no
sampling noise blurs what a slider does.
"""

from statistics import NormalDist

from irlearn.display.chart import Axis, Chart, Line, Note, Rule
from irlearn.display.matrix import ConfusionMatrix
from irlearn.display.sets import sets_chart
from irlearn.display.style import GREEN, GREY, ORANGE
from irlearn.display.working import work_out_rate
from irlearn.explorers.controls import Control, slider
from irlearn.explorers.scene import Scene, Settings, View
from irlearn.measures.confusion_matrix import RATES

DOCUMENTS = 10_000
RELEVANT_SCORES = NormalDist(mu=60, sigma=10)
OTHER_SCORES = NormalDist(mu=40, sigma=10)
SCORES = tuple(range(0, 101, 2))
PREVALENCES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9)
(ACCURACY,) = (rate for rate in RATES if rate.method is ConfusionMatrix.accuracy)


def classify(relevant: int, threshold: float) -> ConfusionMatrix:
    """The outcome of returning every document whose score reaches the threshold."""
    others = DOCUMENTS - relevant
    fn = round(relevant * RELEVANT_SCORES.cdf(threshold))
    tn = round(others * OTHER_SCORES.cdf(threshold))
    return ConfusionMatrix(
        [[relevant - fn, fn], [others - tn, tn]], ["relevant", "not relevant"], positive="relevant"
    )


def _humps(relevant: int, threshold: float) -> Chart:
    def heights(count: int, scores: NormalDist) -> tuple[float, ...]:
        return tuple(count * scores.pdf(score) for score in SCORES)

    others = DOCUMENTS - relevant
    return Chart(
        Axis("Score", 0, 100),
        Axis("Documents per point", 0, 450),
        (
            Line(SCORES, heights(others, OTHER_SCORES), GREY, "not relevant", "-."),
            Line(SCORES, heights(relevant, RELEVANT_SCORES), GREEN, "relevant"),
            Rule(x=threshold, colour=ORANGE, label="threshold"),
            Note(threshold, 405, "no     yes"),
        ),
        f"Two overlapping humps: {others:,} non-relevant documents score around "
        f"{OTHER_SCORES.mean:g}, and {relevant:,} relevant ones around {RELEVANT_SCORES.mean:g}. "
        f"Those from {threshold:g} up are returned.",
    )


class ThresholdScene(Scene):
    title = "A simulated classifier."
    subtitle = f"Of {DOCUMENTS:,} documents, it returns those whose score reaches the threshold."
    controls = (
        slider("threshold", "Threshold", SCORES, 50),
        Control("prevalence", "Prevalence", [(f"{each:.0%}", each) for each in PREVALENCES], 0.5),
    )

    def view(self, settings: Settings) -> View:
        relevant = round(DOCUMENTS * settings["prevalence"])
        matrix = classify(relevant, settings["threshold"])
        _, working = work_out_rate(ACCURACY, matrix)
        return View(
            {
                "Accuracy": matrix.accuracy(),
                "Returning nothing": classify(relevant, float("inf")).accuracy(),
                "Balanced accuracy": matrix.balanced_accuracy(),
                "Precision": matrix.precision(),
                "Sensitivity": matrix.recall(),
                "Specificity": matrix.specificity(),
            },
            table=matrix._repr_html_(),
            charts=[
                _humps(relevant, settings["threshold"]),
                sets_chart(**matrix.outcomes()._asdict()),
            ],
            steps=working.steps,
            facts={"matrix": matrix},
        )


def scene() -> Scene:
    return ThresholdScene()


EXPERIMENTS = {"threshold": scene}
