"""Every lesson, run in both themes and looked at on three screens."""

import pytest

from tests.browser.checks import SCREENS, layout, out_of_sight, overflowing, serious_faults, settle
from tests.browser.lab import open_notebook, run_all, wait_until_drawn
from tests.lessons.running import LESSONS

ONE_LINE = 24  # pixels by which text at the very bottom may grow, rather than be cut
every_lesson = pytest.mark.parametrize("lesson", LESSONS)


def faults_on_this_screen(page, explorer):
    """Push each slider to its top and leave it there, then each to its bottom."""
    start, faults = layout(explorer), overflowing(explorer)
    for key in "End", "Home":
        for slider in explorer.get_by_role("slider").all():
            slider.press(key)
        settle(page)
        faults += overflowing(explorer)
        (_, height), *parts = now = layout(explorer)
        if parts != start[1:] or not 0 <= height - start[0][1] <= ONE_LINE:
            faults.append(f"jumped at {key} from {start} to {now}")
    explorer.get_by_role("button", name="Reset").click()
    settle(page)
    return faults


@every_lesson
def test_explorers_fit_hold_still_and_are_accessible(browser, lab, lesson):
    with open_notebook(browser, lab, f"{lesson}.ipynb") as page:
        run_all(page)
        explorers = page.locator(".irl-explorer").all()
        assert explorers
        faults = serious_faults(page, ".irl-explorer")
        assert page.locator(".jp-OutputArea img:not([alt])").count() == 0
        assert page.locator("mjx-merror, merror").count() == 0
        for name, (width, height) in SCREENS.items():
            page.set_viewport_size({"width": width, "height": height})
            wait_until_drawn(page)
            for number, explorer in enumerate(explorers, 1):
                found = faults_on_this_screen(page, explorer)
                faults += [f"{name}, explorer {number}: {fault}" for fault in dict.fromkeys(found)]
        for number, explorer in enumerate(explorers, 1):  # still at 150%
            explorer.get_by_role("button", name="Full screen").click()
            explorer.get_by_role("button", name="Leave full screen").wait_for()
            found = out_of_sight(explorer) + overflowing(explorer)
            faults += [f"full screen, explorer {number}: {fault}" for fault in found]
            page.keyboard.press("Escape")
        assert not faults, "\n".join(faults)


def test_ten_top_grades_fit_the_full_screen(browser, lab):
    lines = ["import irlearn as ir", "shown = ir.explore('nDCG@10', query='quick-pasta')", "shown"]
    regrade = "for id_ in shown.state.ranking:\n    shown.grade(id_, 3)"
    with open_notebook(browser, lab, lab.write_notebook(["\n".join(lines), regrade])) as page:
        run_all(page)
        explorer = page.locator(".irl-explorer")
        explorer.get_by_role("button", name="Full screen").click()
        settle(page)
        assert out_of_sight(explorer) + overflowing(explorer) == []


GALLERY = [
    "import irlearn as ir\nfrom irlearn.course import experiments",
    "ir.explore('nDCG@5', rival=['pappa'], goal=ir.Goal('Stay.', lambda now, start: True))",
    "ir.explore('Fallout@5', chart=['roc', 'matrix'], goal=ir.Goal('Go.', lambda *_: False))",
    "many = ir.explore('MAP')\nmany.set(freshness=1)\nmany",
    "display(*map(ir.experiment, experiments()))",
    "query = ir.from_grades('RNR', 1)\nir.explain('AP', *query)",
    "ir.diagnose('AP', *query, 0.833)",
    "ir.check_implementation('AP', ir.average_precision)",
    "ir.side_by_side({'one': query}, 'AP')",
    "ir.toy.show('runny-jam')",
    "ir.evaluate(ir.toy.qrels(), ir.toy.run(), ['AP'])",
    "ir.compare(ir.toy.qrels(), {'a': ir.toy.run(), 'b': ir.toy.run(text=0)}, ['AP'])",
]


@pytest.mark.parametrize("theme", ["lab", "dark_lab"])
def test_every_kind_of_output_is_accessible_in_both_themes(browser, request, theme):
    lab = request.getfixturevalue(theme)
    with open_notebook(browser, lab, lab.write_notebook(GALLERY), height=9000) as page:
        run_all(page)
        faults = serious_faults(page, ".jp-OutputArea-output")
        assert not faults, "\n".join(faults)
        ink = page.locator(".irl-charts text[fill='currentColor']").last
        text = page.locator(".irl-score").first.evaluate("score => getComputedStyle(score).color")
        assert ink.evaluate("ink => getComputedStyle(ink).fill") == text
