"""Present: a lesson's slides, on a projector's screen."""

from playwright.sync_api import expect

from tests.lessons.running import read_lesson
from tests.site.visiting import live_explorers, visit

PROJECTOR = {"viewport": {"width": 1366, "height": 768}}
# What does not fit, and the height in pixels of the slide's ordinary text.
FIT = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const stage = document.querySelector(".irl-stage"), slide = stage.firstChild;
    const spills = [stage, ...slide.querySelectorAll(".scrolls")].filter(box =>
        box.scrollWidth > box.clientWidth + 1
        || box === stage && box.scrollHeight > box.clientHeight);
    return [spills.length, slide.style.zoom * parseFloat(getComputedStyle(slide).fontSize)];
}"""
SMALLEST_TEXT = 16


def misfits(page, name):
    """Turn through a lesson's slides, and give those that overflow or are too small to read."""
    count = sum(cell.metadata.slideshow.slide_type == "slide" for cell in read_lesson(name).cells)
    page.get_by_role("link", name="Present").click()
    found = {}
    for number in range(1, count + 1):
        expect(page.locator(".irl-slide-bar [role=status]")).to_have_text(f"{number} / {count}")
        spills, size = page.evaluate(FIT)
        if spills or size < SMALLEST_TEXT:
            found[number] = spills, size
        page.keyboard.press("PageDown")
    page.keyboard.press("Escape")
    return found


def test_keys_turn_the_slides_but_not_while_they_move_a_slider(browser, site_url):
    with visit(browser, site_url, "01_precision.html#slide-1", python=False, **PROJECTOR) as page:
        slide, score = page.locator(".irl-slide"), page.locator(".irl-slide .irl-score")
        expect(slide).to_contain_text("How many of the results are relevant?")
        expect(slide).not_to_contain_text("You will learn")
        slide.get_by_role("slider").press("ArrowRight")
        expect(score).to_have_text("Precision = 0.750")
        for key, number in ("PageDown", 2), ("ArrowRight", 3), ("ArrowLeft", 2), ("PageDown", 3):
            page.keyboard.press(key)
            assert page.url.endswith(f"#slide-{number}")
        page.reload()
        expect(slide).to_contain_text("Precision at k")
        page.keyboard.press("Escape")
        expect(slide).to_be_hidden()
        expect(page.get_by_text("You will learn")).to_be_visible()


def test_an_explorer_is_live_on_its_slide(browser, site_url):
    with visit(browser, site_url, "01_precision.html#slide-5", **PROJECTOR) as page:
        (explorer,) = live_explorers(page)
        explorer.get_by_role("slider", name="Cutoff k").press("ArrowRight")
        expect(page.locator(".irl-slide .irl-score")).to_have_text("P@6 = 0.667")
        page.keyboard.press("PageDown")
        assert page.url.endswith("#slide-6")
