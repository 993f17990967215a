"""Building the site, from the notebooks as they were saved and from the docs."""

import shutil
import tempfile
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup

from irlearn.errors import warn

from . import calculator, course_map, front_page, live
from .added import read_added, title_of
from .article import article, markdown
from .links import address, relink
from .lite import notebook_address, write_lite
from .opener import stored_opener
from .publish import publish, read_record
from .runtime import check_pyodide
from .theme import HERE, dress

PACKAGE = HERE.parent
# The docs are inside the package when it came from a wheel, and beside it in a clone.
DOCS = PACKAGE / "_docs" if (PACKAGE / "_docs").is_dir() else PACKAGE.parent / "docs"
FIRST_DOCS = ["students.md", "instructors.md", "your-own-system.md", "api.md"]


def build(
    folder: Path,
    lessons: Sequence[Path],
    pyodide: Path | None = None,
    *,
    added: Sequence[Path] = (),
    only: Collection[str] | None = None,
    lite: bool = True,
) -> list[str]:
    """Build the site in `folder`, and name the user's files that stood in the way and were kept.

    The first lesson holds the course's map, and `added` are the user's own notebooks. For a quick
    trial, `only` names the lessons to build, and `lite=False` leaves JupyterLite out.
    """
    if pyodide:
        check_pyodide(pyodide)
    course = {path.stem: nbformat.read(path, as_version=4) for path in lessons}
    own = read_added(added, course)
    folder.mkdir(parents=True, exist_ok=True)
    read_record(folder)  # to refuse a folder before the work, not after it
    first = lessons[0].stem
    parts = course_map.parts_of(course[first])
    if own:
        parts["More lessons"] = [course_map.Stop(title_of(own[name]), name) for name in own]
    notebooks = {name: each for name, each in course.items() if only is None or name in only} | own

    shown = {"opener": stored_opener(front_page.OPENER), "map": course_map.as_html(parts)}
    front = _own_page("front", first=first, progress=live.PROGRESS, **shown)
    sources = {"notebooks/index.md": front, "notebooks/calculator.md": _calculator()}
    taken = live.former_keys(notebooks.values())
    for name, notebook in notebooks.items():
        markup = article(notebook, live.live_cells(notebook, name, taken))
        links = f'<a href="{notebook_address(name)}">Open as a notebook</a>'
        links += '<a href="#slide-1" class="irl-present">Present</a>' * ("data-slide" in markup)
        buttons = f'</h1><p class="actions">{links}</p>'
        sources[f"notebooks/{name}.ipynb"] = markup.replace("</h1>", buttons, 1)
    for doc in dict.fromkeys([*(DOCS / name for name in FIRST_DOCS), *sorted(DOCS.glob("*.md"))]):
        sources[f"docs/{doc.name}"] = markdown(doc.read_text(encoding="utf-8"))

    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        addresses = {*map(address, sources), *(f"{name}.html" for name in course)}
        place = partial(_place, addresses=addresses, site=site)
        pages = {
            address(path).removesuffix(".html"): _page(markup, path, place)
            for path, markup in sources.items()
        }
        dress(pages, _menu(first, parts, list(pages)), site, Path(scratch))
        (site / "_static/live").mkdir()
        live.write_runtime(site / "_static/live", notebooks, pyodide)
        if lite:
            write_lite(site, notebooks, pyodide, Path(scratch, "lite"))
        (site / ".nojekyll").touch()  # or GitHub Pages may leave out _static
        return publish(site, folder)


def _own_page(name: str, **fragments: object) -> str:
    """One of the site's own pages, with HTML in place of each {name}."""
    page = markdown((HERE / f"{name}.md").read_text(encoding="utf-8"))
    return page.replace("<p>{", "{").replace("}</p>", "}").format(**fragments)


def _calculator() -> str:
    """The calculator, with an example already worked out for a reader who has no script."""
    form = calculator.EXAMPLE
    scores, working = calculator.scores(form)["html"], calculator.working(form)
    return _own_page("calculator", **form, scores=scores, working=working)


def _place(target: str, addresses: Collection[str], site: Path) -> str | None:
    """The address of a file that a page links to. One of ours that is no page is copied in."""
    if address(target) in addresses:
        return address(target)
    top, _, rest = target.partition("/")
    home = {"docs": DOCS, "irlearn": PACKAGE}.get(top)
    if not (home and (home / rest).is_file()):
        return None
    (site / target).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(home / rest, site / target)
    return target


def _page(markup: str, path: str, place: Callable[[str], str | None]) -> str:
    """Finish the HTML of the file at `path`."""
    page = BeautifulSoup(markup, "html.parser")
    if lost := relink(page, path, place):
        names = ", ".join(dict.fromkeys(lost))
        warn(f"{address(path)} has plain text in place of links to what the site lacks: {names}.")
    for table in page.select("table:not(.scrolls table)"):
        box = table.wrap(page.new_tag("div", attrs={"class": "scrolls"}))
        if slide := table.attrs.pop("data-slide", None):
            box["data-slide"] = slide
    for cell in page.select("td"):
        if len(cell.get_text()) > 40:  # on a phone, such a column would be one word wide
            cell["class"] = "wordy"
    for corner in page.select("th:empty"):  # which is no heading to a screen reader
        corner.name = "td"
        del corner["scope"]
    for letter in page.select("th > math"):  # nor, to some, is a formula alone
        if len(letter.text) == 1:
            letter.replace_with(page.new_tag("i", string=letter.text))
    return str(page)


def _menu(
    first: str, parts: dict[str, list[course_map.Stop]], pages: list[str]
) -> dict[str, list[str]]:
    """Every page but the front one, under a caption."""
    menu = {"Start": [first]}
    menu |= {part: [stop.page for stop in stops] for part, stops in parts.items()}
    docs = [name for name in pages if name.startswith("docs/")]
    listed = {"index", *docs}.union(*menu.values())
    menu["Tools"] = [name for name in pages if name not in listed]
    menu["Documentation"] = docs
    return {caption: [name for name in names if name in pages] for caption, names in menu.items()}
