"""From a link to the first touch, on a slow line: python -m tests.benchmarks.first_touch [PAGE...]

Each page is opened in a new browser profile, at 10 Mbit/s and 40 ms. Its time ends with the first
painted frame in which the opener's slider works. The peer is the same page with its scripts taken
out, whose time ends with the first painted frame that shows the slider.
IRLEARN_SITE may name a site that is already built.
"""

import os
import re
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from irlearn.cli.notebooks import lessons
from irlearn.web.build import build
from tests.browser.lab import start_browser
from tests.site.serving import PYODIDE, SITE, serve

PAGES = ["index", "01_precision", "08_average_precision", "16_rag_retrieval", "22_tuning"]
LINE = {"offline": False, "latency": 40, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}
REPEATS = 7
WHEN_PAINTED = """const look = () => document.querySelector(%r)
    ? setTimeout(() => window.touchable = performance.now()) : requestAnimationFrame(look);
requestAnimationFrame(look)"""


def milliseconds(browser, address, slider):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", LINE)
        page.add_init_script(WHEN_PAINTED % slider)
        page.goto(address, wait_until="commit")
        return page.wait_for_function("window.touchable", polling=100).json_value()


def main(names, site):
    if built := os.environ.get("IRLEARN_SITE"):
        shutil.copytree(Path(built, SITE), site)
    else:
        build(site, lessons(), PYODIDE, lite=False)
    print("| Page | No script (ms) | First touch (ms) | Ratio |\n|---|--:|--:|--:|")
    with start_browser() as browser, serve(site) as url:
        for name in names:
            html = (site / f"{name}.html").read_text(encoding="utf-8")
            bare = re.sub(r"(?s)<script.*?</script>|<link[^>]*modulepreload[^>]*>", "", html)
            (site / f"bare-{name}.html").write_text(bare, encoding="utf-8")
            pairs = [
                (
                    milliseconds(browser, f"{url}bare-{name}.html", ".irl-opener input"),
                    milliseconds(browser, f"{url}{name}.html", ".irl-opener input:enabled"),
                )
                for _ in range(REPEATS)
            ]
            peer, ours = map(statistics.median, zip(*pairs, strict=True))
            print(f"| {name} | {peer:.0f} | {ours:.0f} | {ours / peer:.2f} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1:] or PAGES, Path(folder, "site"))
