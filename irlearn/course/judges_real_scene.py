"""TREC Deep Learning 2019's official runs, placed by NIST's grades and by GPT-4o's."""

from functools import cache
from itertools import combinations
from statistics import fmean

from irlearn.display.chart import Axis, Chart, Line, Points
from irlearn.display.style import BLUE, GREY
from irlearn.explorers.controls import slider
from irlearn.explorers.scene import Scene, Settings, View
from irlearn.studies.real_systems import trec_dl_2019
from irlearn.studies.tau import kendall_tau
from irlearn.text import decimal

RUNS = 37


@cache
def means() -> list[tuple[float, float]]:
    """Each run's mean by NIST and by GPT-4o, with NIST's best first."""
    nist, model = trec_dl_2019("nDCG@10"), trec_dl_2019("nDCG@10", judge="GPT-4o")
    both = [(fmean(nist[run].values()), fmean(model[run].values())) for run in nist]
    return sorted(both, reverse=True)


class RealJudge(Scene):
    title = "GPT-4o against NIST"
    subtitle = "The 37 official runs of TREC Deep Learning 2019, by mean nDCG@10"
    controls = (slider("top", "NIST's best", (5, 10, 15, 20, 25, 30, RUNS), RUNS),)

    def view(self, settings: Settings) -> View:
        top = settings["top"]
        nist, model = zip(*means()[:top], strict=True)
        swapped = [nist[a] - nist[b] for a, b in combinations(range(top), 2) if model[a] < model[b]]
        tau = kendall_tau(dict(enumerate(nist)), dict(enumerate(model)))
        return View(
            {"Tau": tau, "Pairs": top * (top - 1) // 2, "Swapped": len(swapped)},
            charts=[_chart(top, tau)],
            caption=f"The widest of NIST's gaps to be swapped is {max(swapped, default=0):.3f}.",
        )


def _chart(top: int, tau: float) -> Chart:
    by_nist = tuple(range(1, RUNS + 1))
    by_model = tuple(1 + sum(other > own for _, other in means()) for _, own in means())
    return Chart(
        Axis("Place by NIST", 1, RUNS, whole=True),
        Axis("Place by GPT-4o", 1, RUNS, whole=True),
        (
            Line((1, RUNS), (1, RUNS), GREY, "same place", ":"),
            Points(by_nist[top:], by_model[top:], GREY, filled=False, size=5),
            Points(by_nist[:top], by_model[:top], BLUE, "counted in tau", size=5),
        ),
        f"The runs lie close to the diagonal. Among NIST's best {top}, tau is {decimal(tau)}.",
    )


def scene() -> Scene:
    return RealJudge()


EXPERIMENTS = {"real-judge": scene}
