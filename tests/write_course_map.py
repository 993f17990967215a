"""Write what lists the lessons: python -m tests.write_course_map

That is the map in the first lesson, from which the site's front page and menu are made, the table
in docs/instructors.md, and the links that end each lesson. All come from the top of each notebook:

    # 8. Average precision

    **The lesson's question?**

    *You will learn to compute AP. About 20 minutes. It builds on [recall](02_recall.ipynb).*

A lesson that begins a part of the course names it in its metadata: {"irlearn": {"part": "..."}}.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import nbformat

from tests.tidy_notebooks import REPOSITORY, as_saved

LINKS_TAG = "lesson-links"
TABLE = re.compile(r"^\| Lesson \|.*\n(?:\|.*(?:\n|\Z))+", re.MULTILINE)


class Lesson(NamedTuple):
    file: str
    part: str | None
    title: str
    question: str
    outcome: str
    minutes: str
    builds_on: str

    def link(self, folder: str = "") -> str:
        return f"[{self.title}]({folder}{self.file})"


def describe(file: str, notebook: nbformat.NotebookNode) -> Lesson:
    prose = "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    paragraphs = [" ".join(each.split()) for each in prose.split("\n\n")]

    def first(pattern: str, example: str) -> re.Match[str]:
        for paragraph in paragraphs:
            if found := re.fullmatch(pattern, paragraph):
                return found
        raise ValueError(f"{file} needs a paragraph such as: {example}")

    about = first(
        r"\*You will learn to (.+?)\. [^.]*?(\d+) minutes(.*)\*",
        "*You will learn to compute AP. About 20 minutes.*",
    )
    earlier = sorted({int(number) for number in re.findall(r"\]\((\d\d)_", about[3])})
    return Lesson(
        file,
        notebook.metadata.get("irlearn", {}).get("part"),
        first(r"# (.+)", "# 8. Average precision")[1],
        first(r"\*\*([^*]+\?)\*\*", "**The lesson's question?**")[1],
        about[1][0].upper() + about[1][1:],
        about[2],
        ", ".join(map(str, earlier)),
    )


def table(lessons: list[Lesson], columns: dict[str, Callable[[Lesson], str]]) -> str:
    rows, parts = [list(columns), ["---"] * len(columns)], 0
    for lesson in lessons:
        if lesson.part:
            parts += 1
            rows.append([f"**Part {parts}. {lesson.part}**", *[""] * (len(columns) - 1)])
        rows.append([cell(lesson) for cell in columns.values()])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def links(lessons: list[Lesson], place: int) -> nbformat.NotebookNode:
    """A lesson's last cell. A web page leaves it out, since the site has such links of its own."""
    later = lessons[place + 1 :]
    parts = [f"Next: {later[0].link()}" if later else "Next: [Reference](reference.ipynb)"]
    if place:
        parts = [f"Previous: {lessons[place - 1].link()}", *parts]
        parts.insert(1, f"[All lessons]({lessons[0].file}#The-map)")
    metadata = {"tags": [LINKS_TAG, "notebook-only"], "slideshow": {"slide_type": "skip"}}
    return nbformat.v4.new_markdown_cell(" · ".join(parts), metadata=metadata)


def generated(repository: Path = REPOSITORY) -> dict[Path, str]:
    """What each file should hold."""
    paths = sorted(repository.glob("notebooks/[0-9][0-9]_*.ipynb"))
    notebooks = [nbformat.reads(path.read_text(encoding="utf-8"), 4) for path in paths]
    lessons = [describe(path.name, each) for path, each in zip(paths, notebooks, strict=True)]

    for_students = {
        "Lesson": Lesson.link,
        "Its question": lambda lesson: lesson.question,
        "Minutes": lambda lesson: lesson.minutes,
    }
    (the_map,) = (cell for cell in notebooks[0].cells if cell.source.startswith("## The map\n"))
    the_map.source = TABLE.sub(lambda _: table(lessons[1:], for_students), the_map.source).strip()
    for place, notebook in enumerate(notebooks):
        own = [cell for cell in notebook.cells if LINKS_TAG not in cell.metadata.get("tags", [])]
        notebook.cells = [*own, links(lessons, place)]

    for_instructors = {
        "Lesson": lambda lesson: lesson.link("../notebooks/"),
        "Afterwards, a student can": lambda lesson: lesson.outcome,
        "Builds on": lambda lesson: lesson.builds_on,
        "Minutes": lambda lesson: lesson.minutes,
    }
    page = repository / "docs/instructors.md"
    text = TABLE.sub(lambda _: table(lessons, for_instructors), page.read_text(encoding="utf-8"))
    return {page: text, **dict(zip(paths, map(as_saved, notebooks), strict=True))}


if __name__ == "__main__":
    for path, text in generated().items():
        if text != path.read_text(encoding="utf-8"):
            path.write_text(text, encoding="utf-8", newline="\n")
            print(f"{path.name}: saved")
