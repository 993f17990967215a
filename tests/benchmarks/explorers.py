"""How fast the explorers answer: python -m tests.benchmarks.explorers [LESSON...]

In real JupyterLab, each lesson is run, and each of its explorers is timed from a key press to the
next painted frame that shows the change. The peer, timed in the same notebook, is the usual
`interact` with a new pyplot figure. Run All and the kernel's peak memory are reported too.

"dl19" is timed like a lesson: sliders on three real runs, which need the public data in ../shared.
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
from tests.conftest import SHARED
from tests.lessons.running import LESSONS

PRESSES = 12  # on each slider, each to a setting that it has not been at before
DL19 = SHARED / "data" / "dl19"
OWN_RUNS = [
    f"import irlearn as ir\nfolder = {DL19.as_posix()!r}",
    "runs = {name: f'{folder}/{name}.run.gz' for name in ('bm25', 'colbert', 'monoelectra')}",
    "ir.explore('nDCG@10', f'{folder}/qrels.txt', signals=runs, controls=list(runs))",
]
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
    // An explorer stops a keydown at the window, and passes it on as an "irl-key".
    addEventListener("keydown", key => {{ pressed = key.timeStamp; }}, {{capture: true}});
    addEventListener("irl-key", key => {{ pressed = key.detail.timeStamp; }}, {{capture: true}});
    const observer = new MutationObserver(() => {{
        const image = watched.querySelector("img");
        painted = image ? image.decode().catch(() => {{}}).then(afterPaint) : afterPaint();
    }});
    observer.observe(watched, {{childList: true, subtree: true}});
    // A reply to an earlier press must not stop the clock, so each message is followed by its id.
    const unanswered = new Set();
    let quiet;
    window.elapsed = new Promise(resolve => {{
        const finish = async () => {{
            kernel.anyMessage.disconnect(listen);
            observer.disconnect();
            resolve(painted && await painted - pressed);
        }};
        const listen = (_, {{direction, msg: {{header, parent_header, content}}}}) => {{
            if (pressed && direction === "send" && header.msg_type === "comm_msg") {{
                unanswered.add(header.msg_id);
                clearTimeout(quiet);
            }}
            if (content.execution_state !== "idle") return;
            if (unanswered.delete(parent_header.msg_id) && !unanswered.size)
                quiet = setTimeout(finish, 80);
        }};
        kernel.anyMessage.connect(listen);
    }});
}}"""


def time_press(page, watched, key):
    watched.evaluate(STOPWATCH)
    page.keyboard.press(key)
    return page.evaluate("elapsed")


def time_steps(page, handle, watched):
    """Step from where the slider starts towards its farther end."""
    handle.focus()
    page.wait_for_timeout(200)
    low, start, high = (
        float(handle.get_attribute(f"aria-value{at}")) for at in ("min", "now", "max")
    )
    key, end = ("ArrowRight", high) if high - start >= start - low else ("ArrowLeft", low)
    times = []
    while len(times) < PRESSES and float(handle.get_attribute("aria-valuenow")) != end:
        times.append(time_press(page, watched, key))
    return times


def time_leaps(page, handle, watched):
    """Leap to each end."""
    handle.focus()
    page.wait_for_timeout(200)
    at_top = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    return [
        time_press(page, watched, key) for key in (("Home", "End") if at_top else ("End", "Home"))
    ]


def time_explorer(page, explorer):
    """The median times of steps, of leaps and moves together, and of moves alone."""
    for _ in range(2):  # cells take their true height only as they come into view
        explorer.evaluate("explorer => explorer.scrollIntoView()")
        wait_until_drawn(page)
    screen, sliders = explorer.locator(".irl-screen"), explorer.get_by_role("slider").all()
    steps = [each for slider in sliders for each in time_steps(page, slider, screen)]
    leaps = [each for slider in sliders for each in time_leaps(page, slider, screen)]
    moves = []
    if explorer.locator(".irl-editable").count():
        explorer.locator(".irl-row").first.focus()
        moves = [time_press(page, screen, "Shift+ArrowDown") for _ in range(5)]
    return median(steps), median(leaps + moves), median(moves)


def median(times):
    changed = [each for each in times if each is not None]
    return statistics.median(changed) if changed else None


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
    times = time_steps(page, peer.get_by_role("slider"), peer.locator(".widget-output"))
    return median(times)


def kernel_peak_megabytes():
    """Linux records each process's peak resident memory."""
    children = psutil.Process().children(recursive=True)
    (kernel,) = (child for child in children if "ipykernel_launcher" in child.cmdline())
    status = Path(f"/proc/{kernel.pid}/status").read_text(encoding="utf-8")
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def time_run_all(page):
    started = time.perf_counter()
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    return time.perf_counter() - started


def cells(times, peer):
    """The slowest of a lesson's explorers, in milliseconds and as a ratio to the peer."""
    slowest = max(filter(None, times), default=None)
    return f"{slowest:.0f} | {slowest / peer:.2f}" if slowest else "– | –"


def main(lessons):
    print(
        "| Lesson | `interact` (ms) | Step (ms) | Ratio | Leap (ms) | Ratio | Move (ms) | Ratio "
        "| Run All (s) | Peak (MB) |"
    )
    print("|---|" + "--:|" * 9)
    with start_lab(settings=USUAL_SETTINGS) as lab, start_browser() as browser:
        lab.write_notebook(OWN_RUNS, "dl19.ipynb")
        for lesson in lessons:
            with open_notebook(browser, lab, f"{lesson}.ipynb") as page:
                seconds = time_run_all(page)
                wait_until_drawn(page)
                times = [time_explorer(page, each) for each in page.locator(".irl-explorer").all()]
                megabytes, peer = kernel_peak_megabytes(), time_peer(page)
            timed = " | ".join(cells(kind, peer) for kind in zip(*times, strict=True))
            print(
                f"| {lesson} | {peer:.0f} | {timed} | {seconds:.1f} | {megabytes:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:] or [*LESSONS, *["dl19"] * DL19.is_dir()])
