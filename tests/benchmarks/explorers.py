"""How fast the explorers answer: python -m tests.benchmarks.explorers [LESSON...]

In real JupyterLab, each lesson is run, and each of its explorers is timed from a key press to the
next painted frame that shows the change. The peer, timed in the same notebook, is the usual
`interact` with a new pyplot figure. Run All and the kernel's peak memory are reported too.
"""

import statistics
import sys
import time
from pathlib import Path

import psutil

from tests.browser.lab import (
    PANEL,
    USUAL_SETTINGS,
    open_notebook,
    start_browser,
    start_lab,
    wait_until_drawn,
)
from tests.lessons.running import LESSONS

PRESSES = 12  # on each slider, each to a setting that it has not been at before
PEER = """
import ipywidgets
from matplotlib import pyplot
import irlearn as ir

@ipywidgets.interact(peer=(0.0, 1.0, 0.05))
def show(peer=0.0):
    judgments = ir.toy.judgments("crispy-chips")
    ranking = ir.toy.search("crispy-chips", popularity=peer)
    print(*ranking, ir.average_precision(judgments, ranking))
    curve = ir.precision_recall_curve(judgments, ranking)
    pyplot.figure()
    pyplot.plot(curve.recall, curve.precision)
    pyplot.show()
"""
# Resolves to the milliseconds from the next key press to the paint that follows the last change
# under `watched`, or to null if the kernel has finished with the press and nothing has changed.
STOPWATCH = f"""watched => {{
    const kernel = {PANEL}.sessionContext.session.kernel;
    const afterPaint = () => new Promise(done => requestAnimationFrame(() => {{
        const channel = new MessageChannel();
        channel.port1.onmessage = () => done(performance.now());
        channel.port2.postMessage(0);
    }}));
    let pressed, painted = null;
    addEventListener("keydown", event => {{ pressed = event.timeStamp; }}, {{capture: true}});
    const observer = new MutationObserver(() => {{
        const image = watched.querySelector("img");
        painted = image ? image.decode().catch(() => {{}}).then(afterPaint) : afterPaint();
    }});
    observer.observe(watched, {{childList: true, subtree: true}});
    window.elapsed = new Promise(resolve => {{
        const listen = (_, message) => {{
            if (message.content.execution_state !== "idle") return;
            if (message.parent_header.msg_type !== "comm_msg") return;
            kernel.iopubMessage.disconnect(listen);
            setTimeout(async () => {{
                observer.disconnect();
                resolve(painted && await painted - pressed);
            }}, 80);
        }};
        kernel.iopubMessage.connect(listen);
    }});
}}"""


def time_press(page, watched, key):
    watched.evaluate(STOPWATCH)
    page.keyboard.press(key)
    return page.evaluate("elapsed")


def time_slider(page, handle, watched):
    """Step from where the slider starts towards its farther end."""
    handle.focus()
    low, start, high = (
        float(handle.get_attribute(f"aria-value{at}")) for at in ("min", "now", "max")
    )
    key, times = "ArrowRight" if high - start >= start - low else "ArrowLeft", []
    for _ in range(PRESSES):
        if float(handle.get_attribute("aria-valuenow")) == (high if key == "ArrowRight" else low):
            break
        times.append(time_press(page, watched, key))
    return times


def time_explorer(page, explorer):
    for _ in range(2):  # cells take their true height only as they come into view
        explorer.evaluate("explorer => explorer.scrollIntoView()")
        wait_until_drawn(page)
    screen, times = explorer.locator(".irl-screen"), []
    for handle in explorer.get_by_role("slider").all():
        times += time_slider(page, handle, screen)
    if len(list(filter(None, times))) < 5:  # few sliders, or none: move a result too
        explorer.locator(".irl-row").first.focus()
        moves = min(explorer.locator(".irl-row").count() - 1, PRESSES)
        times += [time_press(page, screen, "Shift+ArrowDown") for _ in range(moves)]
    return statistics.median(filter(None, times))


def time_peer(page):
    page.evaluate(
        f"source => {{ {PANEL}.model.sharedModel.addCell({{cell_type: 'code', source}}); }}", PEER
    )
    page.evaluate(f"({PANEL}).content.activeCellIndex = {PANEL}.content.widgets.length - 1")
    page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")
    peer = page.locator(".widget-interact")
    peer.locator("img").wait_for()
    wait_until_drawn(page)
    peer.locator("img").scroll_into_view_if_needed()
    times = time_slider(page, peer.get_by_role("slider"), peer.locator(".widget-output"))
    return statistics.median(filter(None, times))


def kernel_peak_megabytes():
    """Linux records each process's peak resident memory."""
    children = psutil.Process().children(recursive=True)
    (kernel,) = (child for child in children if "ipykernel_launcher" in child.cmdline())
    status = Path(f"/proc/{kernel.pid}/status").read_text(encoding="utf-8")
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def time_run_all(page):
    started = time.perf_counter()
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    return time.perf_counter() - started


def main(lessons):
    print("| Lesson | Explorers, ms | `interact`, ms | Worst ratio | Run All, s | Peak, MB |")
    print("|---|---|---|---|---|---|")
    with start_lab(settings=USUAL_SETTINGS) as lab, start_browser() as browser:
        for lesson in lessons:
            with open_notebook(browser, lab, f"{lesson}.ipynb") as page:
                seconds = time_run_all(page)
                wait_until_drawn(page)
                times = [time_explorer(page, each) for each in page.locator(".irl-explorer").all()]
                megabytes, peer = kernel_peak_megabytes(), time_peer(page)
            print(
                f"| {lesson} | {', '.join(f'{each:.0f}' for each in times)} | {peer:.0f} "
                f"| {max(times) / peer:.2f} | {seconds:.1f} | {megabytes:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:] or LESSONS)
