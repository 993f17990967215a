"""How fast the web edition starts and answers: python -m tests.benchmarks.web [LESSON...]

Each lesson's page is opened in a new browser profile, and timed until its explorers are live. The
peer is the same Pyodide, as it is published, started in a worker with nothing in it. The page's
explorers are then timed from a key press to the painted frame that shows the change, against
`interact` in JupyterLab just afterwards. IRLEARN_SITE may name a site that is already built.
"""

import gzip
import os
import shutil
import statistics
import sys
import tempfile
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from irlearn.cli.notebooks import lessons
from irlearn.web.build import build
from tests.benchmarks.explorers import cells, median, time_peer
from tests.browser.lab import PATIENCE, open_notebook, start_browser, start_lab
from tests.lessons.running import LESSONS
from tests.site.serving import PREFIX, PYODIDE, SITE, serve

STEPS = 8  # on each slider
BARE_PAGE = """<script>
new Worker("bare.js", {type: "module"}).onmessage = () => window.started = performance.now();
</script>"""
BARE_WORKER = """import {loadPyodide} from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));"""
# The page's own clock starts when it is asked for.
WHEN_LIVE = """new MutationObserver(() => {
    if (document.querySelector(".irl-explorer") && !document.querySelector(".irl-loading"))
        requestAnimationFrame(() => window.started ??= performance.now());
}).observe(document, {subtree: true, attributeFilter: ["class"]})"""
# Resolves to the milliseconds from the next key press to the paint that follows the last change
# under `watched`, or to null if Python has finished with the press and nothing has changed.
STOPWATCH = """watched => {
    let painted = null;
    const observer = new MutationObserver(() => {
        painted = new Promise(done => requestAnimationFrame(() => {
            const channel = new MessageChannel();
            channel.port1.onmessage = () => done(performance.now());
            channel.port2.postMessage(0);
        }));
    });
    observer.observe(watched, {childList: true, subtree: true});
    window.elapsed = new Promise(resolve => addEventListener("keyup", async () => {
        const {python} = await import("./_static/live/python.js");
        for (const turn of [1, 2]) await python.call("time:time");
        observer.disconnect();
        resolve(painted && await painted - window.pressed);
    }, {once: true}));
}"""
# An explorer keeps its keys from any listener that comes after its own.
WHEN_PRESSED = "addEventListener('keydown', event => window.pressed = event.timeStamp, true)"


def time_press(page, watched, key):
    watched.evaluate(STOPWATCH)
    page.keyboard.press(key)
    return page.evaluate("elapsed")


def time_explorer(page, explorer):
    """The median times of steps, of leaps and moves together, and of moves alone."""
    explorer.scroll_into_view_if_needed()
    screen, steps, leaps, moves = explorer.locator(".irl-screen"), [], [], []
    for slider in explorer.get_by_role("slider").all():
        slider.focus()
        page.wait_for_timeout(300)
        start, last = int(slider.input_value()), int(slider.get_attribute("max"))
        key, room = ("ArrowRight", last - start) if 2 * start <= last else ("ArrowLeft", start)
        steps += [time_press(page, screen, key) for _ in range(min(STEPS, room))]
        ends = ("Home", "End") if key == "ArrowRight" else ("End", "Home")
        leaps += [time_press(page, screen, end) for end in ends]
    if explorer.locator(".irl-editable").count():
        explorer.locator(".irl-row").first.focus()
        moves = [time_press(page, screen, "Shift+ArrowDown") for _ in range(5)]
    return median(steps), median(leaps + moves), median(moves)


def open_cold(context, address):
    """A page, and the seconds that it took to start."""
    context.set_default_timeout(PATIENCE * 1000)
    page = context.new_page()
    page.add_init_script(f"{WHEN_LIVE}; {WHEN_PRESSED}")
    page.goto(address)
    return page, page.wait_for_function("window.started", polling=200).json_value() / 1000


@cache
def gzipped_size(path):
    return min(len(gzip.compress(path.read_bytes(), 6)), path.stat().st_size)


def time_bare(browser, address):
    with browser.new_context() as context:
        return open_cold(context, address)[1]


def time_interact(browser):
    with start_lab() as lab, open_notebook(browser, lab, lab.write_notebook([""])) as page:
        return time_peer(page)


def time_lesson(browser, site, address):
    """Seconds to start, megabytes fetched, and each explorer's times."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        fetched = set()
        context.on("request", lambda request: fetched.add(urlsplit(request.url).path))
        page, seconds = open_cold(context, address)
        times = [time_explorer(page, each) for each in page.locator(".irl-explorer").all()]
    files = [site / path.removeprefix(PREFIX) for path in fetched if path.startswith(PREFIX)]
    return seconds, sum(map(gzipped_size, files)) / 1e6, times


def main(names, scratch):
    site, bare = Path(os.environ.get("IRLEARN_SITE", scratch), SITE), scratch / "bare"
    if not site.exists():
        build(site, lessons(), PYODIDE, only=names, lite=False)
    shutil.copytree(PYODIDE, bare)
    (bare / "index.html").write_text(BARE_PAGE)
    (bare / "bare.js").write_text(BARE_WORKER)
    with start_browser() as browser, serve(site) as site_url, serve(bare) as bare_url:
        print(
            "| Lesson | Bare (s) | Live (s) | Ratio | MB | `interact` (ms) | Step (ms) | Ratio "
            "| Leap (ms) | Ratio | Move (ms) | Ratio |"
        )
        print("|---|" + "--:|" * 11)
        after = time_bare(browser, bare_url)
        for name in names:
            if 'class="irl-live"' not in (site / f"{name}.html").read_text(encoding="utf-8"):
                continue
            seconds, megabytes, times = time_lesson(browser, site, f"{site_url}{name}.html")
            peer = time_interact(browser)
            before, after = after, time_bare(browser, bare_url)
            alone = statistics.mean([before, after])
            timed = " | ".join(cells(kind, peer) for kind in zip(*times, strict=True))
            print(
                f"| {name} | {alone:.1f} | {seconds:.1f} | {seconds / alone:.2f} | {megabytes:.1f} "
                f"| {peer:.0f} | {timed} |",
                flush=True,
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1:] or LESSONS, Path(folder))
