"""Run a lesson in JupyterLab, and save it as page-sized pictures with one of each explorer."""

import argparse
import sys
from pathlib import Path

from tests.browser.lab import cell_errors, open_notebook, run_all, start_browser, start_lab

WINDOW_HEIGHT = 1620  # leaves about 1500 pixels between JupyterLab's bars
SCROLLER = ".jp-NotebookPanel:not(.lm-mod-hidden) .jp-WindowedPanel-outer"
CELL_BOTTOMS = """scroller => {
    const origin = scroller.getBoundingClientRect().top - scroller.scrollTop;
    return [...scroller.querySelectorAll('.jp-Cell')]
        .map(cell => Math.ceil(cell.getBoundingClientRect().bottom - origin));
}"""


def page_spans(cell_bottoms, height):
    """The top and bottom of each page, which ends with a cell if one ends in its lower half.

    >>> list(page_spans([40, 90, 130, 350], 100))
    [(0, 90), (90, 190), (190, 290), (290, 350)]
    """
    top, end = 0, max(cell_bottoms)
    while top < end:
        breaks = [bottom for bottom in cell_bottoms if top + height / 2 < bottom <= top + height]
        bottom = max(breaks, default=min(top + height, end))
        yield top, bottom
        top = bottom


def save_pages(page, prefix):
    scroller = page.locator(SCROLLER)
    box = scroller.bounding_box()
    spans = page_spans(scroller.evaluate(CELL_BOTTOMS), int(box["height"]))
    for number, (top, bottom) in enumerate(spans, 1):
        scrolled = scroller.evaluate("(node, y) => (node.scrollTop = y, node.scrollTop)", top)
        path = f"{prefix}-page-{number:02}.png"
        clip = {**box, "y": box["y"] + top - scrolled, "height": bottom - top}
        page.screenshot(path=path, clip=clip)
        print(path)


def save_explorers(page, prefix):
    for number, explorer in enumerate(page.locator(".irl-explorer:visible").all(), 1):
        path = f"{prefix}-explorer-{number}.png"
        explorer.screenshot(path=path)
        print(path)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.browser.screenshot", description=__doc__)
    parser.add_argument("notebook", type=Path)
    parser.add_argument("out_dir", type=Path)
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--no-run", action="store_true", help="show it as saved, and untrusted")
    parser.add_argument("--width", type=int, default=1180, help="the window's width in pixels")
    options = parser.parse_args()
    notebook, run = options.notebook, not options.no_run
    if not notebook.is_file() or notebook.suffix != ".ipynb":
        parser.error(f"there is no notebook at {notebook}")

    options.out_dir.mkdir(parents=True, exist_ok=True)
    name = notebook.stem + ("-dark" if options.dark else "") + ("" if run else "-saved")
    for kind in ("page", "explorer"):  # A lesson that has shrunk leaves no old last page.
        for stale in options.out_dir.glob(f"{name}-{kind}-*.png"):
            stale.unlink()
    view = {"width": options.width, "height": WINDOW_HEIGHT}
    with (
        start_lab(notebook.parent, dark=options.dark) as lab,
        start_browser() as browser,
        open_notebook(browser, lab, notebook.name, trusted=run, **view) as page,
    ):
        if run:
            run_all(page, allow_errors=True)
        save_pages(page, options.out_dir / name)
        save_explorers(page, options.out_dir / name)
        errors = cell_errors(page)
    if errors:
        sys.exit(f"A cell failed: {errors[0]}")


if __name__ == "__main__":
    main()
