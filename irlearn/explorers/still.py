"""An explorer as a still picture, for a notebook that is not running.

It uses only what survives in an untrusted notebook: tables, inline styles and data URIs.
"""

from irlearn.display import svg, typesetting
from irlearn.display.style import GREEN, grade_mark, panel
from irlearn.display.tables import Table
from irlearn.text import html_text

from .goal import Goal
from .live import score_text
from .scene import Results, Scene, Settings, View

MAX_ROWS = 15
_BESIDE = '<div style="display:inline-block;vertical-align:top;margin:4px 8px 0 0;max-width:480px">'
HEAD = ["rank", "result", "grade", "adds"]


def as_html(scene: Scene, settings: Settings, view: View, goal: Goal | None) -> str:
    controls = " · ".join(
        f"{control.label} {control.text(settings[control.name])}" for control in scene.controls
    )
    lines = [
        f"<strong>{html_text(scene.title)}</strong> {html_text(scene.subtitle)}",
        html_text(controls),
        f"<strong>{html_text(_scores(view))}</strong>",
        html_text(view.caption),
        goal and f"Goal: {html_text(goal.text)}",
    ]
    blocks = [view.results and _list(view.results), view.table, *map(svg.as_still, view.charts)]
    return (
        '<div class="irl-still">'
        + "".join(f"<div>{line}</div>" for line in lines if line)
        + "".join(f"{_BESIDE}{block}</div>" for block in blocks if block)
        + typesetting.as_html(list(view.steps))
        + panel("note", "This is a still picture. To use it, choose Run ▸ Run All Cells.")
        + "</div>"
    )


def as_text(scene: Scene, view: View) -> str:
    sections = [f"{scene.title} {scene.subtitle}".strip(), _scores(view), view.caption]
    if view.results:
        sections += [Table(HEAD, _rows(view.results), left=(1, 2)).as_text(), _missed(view.results)]
    return "\n".join(filter(None, [*sections, typesetting.as_text(list(view.steps))]))


def _scores(view: View) -> str:
    return " · ".join(f"{label} = {score_text(score)}" for label, score in view.scores.items())


def _rows(results: Results) -> list[list[str]]:
    rows = [
        [str(row.rank or "–"), row.title, grade_mark(row.grade, row.relevant), row.adds]
        for row in results.rows[:MAX_ROWS]
    ]
    if results.cutoff is not None and results.cutoff < len(rows):
        rows.insert(results.cutoff, ["", "(cutoff)", "", ""])
    if hidden := results.rows[MAX_ROWS:]:
        rows.append(["", f"… and {len(hidden)} more", "", ""])
    return rows


def _missed(results: Results) -> str:
    names = [f"{row.title} (grade {row.grade:g})" for row in results.missed]
    if unnamed := results.missed_count - len(names):
        names.append(f"and {unnamed:,} more")
    if results.below_cutoff:
        names.append(f"{results.below_cutoff} below the cutoff")
    return f"Relevant but missed: {'; '.join(names) or 'none'}."


def _list(results: Results) -> str:
    rows = _rows(results)
    table = Table(
        HEAD,
        rows,
        left=(1, 2),
        tints=[GREEN if row[2].startswith("●") else None for row in rows],
    ).as_html()
    return f"{table}<div>{html_text(_missed(results))}</div>"
