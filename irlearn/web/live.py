"""The live parts of a lesson's page, and the files that bring them to life."""

import json
import re
import shutil
from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256
from html import escape
from itertools import count
from pathlib import Path

from nbformat import NotebookNode

from irlearn.explorers import page

from .article import code, printed
from .exercise_form import exercise_form
from .lesson import Lesson, lesson_of, saved_still
from .opener import stored_opener
from .runtime import write_python

PROGRESS = (
    '<div class="irl-progress"><p class="irl-total">Your answers are kept in this browser, and '
    'sent nowhere.</p><fieldset class="irl-buttons" aria-label="Your progress" disabled>'
    '<button type="button" name="save">Save to a file</button>'
    '<button type="button" name="load">Load from a file</button>'
    '<input type="file" accept=".json,application/json" hidden></fieldset>'
    '<p class="irl-outcome" role="status"></p></div>'
)
_PAGE = Path(__file__).with_name("page")
_PAINTING = "Link, acceptTyping, add, paintFrame, paintScreen, setText"
_HOW_TO_RUN = re.compile(r"<div [^<>]*>This is a still picture\.[^<>]*</div>")


def live_cells(notebook: NotebookNode, name: str, taken: Collection[str] = ()) -> dict[int, str]:
    """HTML to stand in place of the cells of explorers and exercises, by their index.

    `taken` are the former keys of the whole site, which no other explorer may have.
    """
    lesson, cells = lesson_of(notebook, name), notebook.cells
    live = {at: stored_opener(scene) for at, scene in lesson.openers.items()}
    names = _names(notebook, name, taken)
    for at, explorer in lesson.explorers.items():
        status = '<p class="irl-status" role="status">This is a still picture.</p>'
        live[at] = _explorer_cell(
            cells[at],
            f'<div class="irl-live" id="{names[at]}" data-cell="{at}">'
            '<span class="irl-reached" hidden>✓ You have reached the goal</span>'
            f"{status}{_HOW_TO_RUN.sub('', explorer._still())}</div>",
        )
    for at, cell in enumerate(cells):
        if at not in live and (picture := saved_still(cell)):
            status = "This explorer needs more than a page can run. Choose Open as a notebook."
            picture = f'<p class="irl-status">{status}</p>{_HOW_TO_RUN.sub("", picture)}'
            live[at] = _explorer_cell(cell, f"<div>{picture}</div>")
    live |= {at: _follower_cell(cells[at], at) for at in lesson.followers}
    live |= _exercise_cells(lesson, notebook, names)
    if lesson.explorers or lesson.exercises:
        data = json.dumps({"name": name, "cells": lesson.cells}).replace("<", "\\u003c")
        live[max(live)] += f'<script type="application/json" id="irl-lesson">{data}</script>'
    return live


def write_runtime(
    folder: Path, notebooks: Mapping[str, NotebookNode], pyodide: Path | None
) -> None:
    """Write the scripts, the style and the Python that pages load."""
    for script in set(_PAGE.glob("*.js")) - {_PAGE / "opener.js"}:
        shutil.copyfile(script, folder / script.name)
    moved: dict[str, str] = {}
    tasks, taken = {}, former_keys(notebooks.values())
    for page_name, notebook in notebooks.items():
        lesson, names = lesson_of(notebook, page_name), _names(notebook, page_name, taken)
        goals = [at for at, explorer in lesson.explorers.items() if explorer._goal]
        tasks[page_name] = [names[at] for at in [*goals, *lesson.exercises]]
        for at, name in names.items():
            moved |= dict.fromkeys(_was(notebook.cells[at]), f"{page_name}/{name}")
    made = {
        "painting.js": f"{page.script()}\nexport {{ {_PAINTING} }};\n",
        "live.css": page.STYLE + (_PAGE / "live.css").read_text(encoding="utf-8"),
        "course.js": f"export const PYODIDE = {json.dumps(write_python(folder, pyodide))};\n"
        f"export const TASKS = {json.dumps(tasks)};\n"
        f"export const MOVED = {json.dumps(moved)};\n",
    }
    for name, text in made.items():
        (folder / name).write_text(text, encoding="utf-8")


def former_keys(notebooks: Iterable[NotebookNode]) -> set[str]:
    """The keys, as page/name, that explorers and exercises had before they were moved."""
    return {key for notebook in notebooks for cell in notebook.cells for key in _was(cell)}


def _was(cell: NotebookNode) -> list[str]:
    tags = cell.metadata.get("tags", [])
    return [tag.removeprefix("was:") for tag in tags if tag.startswith("was:")]


def _names(notebook: NotebookNode, page_name: str, taken: Collection[str]) -> dict[int, str]:
    """The name in links and in stored work of each explorer and exercise, by its cell.

    An explorer that has moved within its page keeps its number. The others take the free ones.
    """
    lesson, here = lesson_of(notebook, page_name), f"{page_name}/"
    names = dict(zip(lesson.exercises, _exercise_names(lesson), strict=True))
    numbered = (f"{here}explorer-{number}" for number in count(1))
    free = (key for key in numbered if key not in taken)
    for at in lesson.explorers:
        kept = [key for key in _was(notebook.cells[at]) if key.startswith(here)]
        names[at] = escape(kept[0] if kept else next(free)).removeprefix(here)
    return names


def _exercise_names(lesson: Lesson) -> list[str]:
    """An exercise with no name of its own is known by its question, and so may be moved."""
    tasks = [exercise._task for exercise in lesson.exercises.values()]
    names = [task.name for task in tasks]
    return [
        task.name
        if task.name and names.count(task.name) == 1
        else sha256(task.asked()._repr_markdown_().encode()).hexdigest()[:12]
        for task in tasks
    ]


def _explorer_cell(cell: NotebookNode, explorer: str) -> str:
    prints = _prints(cell) and printed(_prints(cell))
    source = code(re.sub(r"\A# The explorer\..*\n", "", cell.source), "python")
    return f'{prints}{explorer}<details class="code"><summary>The code</summary>{source}</details>'


def _follower_cell(cell: NotebookNode, at: int) -> str:
    prints = printed(_prints(cell))
    shown = f'<div class="shown" data-follower="{at}">{prints}</div>'
    return f'<div class="example">{code(cell.source, "python")}{shown}</div>'


def _prints(cell: NotebookNode) -> str:
    return "".join(output.get("text", "") for output in cell.outputs)


def _exercise_cells(
    lesson: Lesson, notebook: NotebookNode, names: Mapping[int, str]
) -> dict[int, str]:
    """A form where each question is shown, and nothing where the notebook checks its answer."""
    live: dict[int, str] = {}
    for number, (at, exercise) in enumerate(lesson.exercises.items(), start=1):
        checks = [cell for cell, checked in lesson.checks.items() if checked is exercise]
        source = notebook.cells[checks[0]].source if checks else ""
        live |= dict.fromkeys(checks[:1], "")
        live[at] = exercise_form(exercise._task, names[at], number, at, source)
    if live:
        live[max(live)] += PROGRESS
    return live
