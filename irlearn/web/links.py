"""Links between the repository's files, as links between the site's pages."""

import posixpath
import re
from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup


def anchor(heading: str) -> str:
    """A heading's id. The heading, and Jupyter's and GitHub's links to it, all give the same.

    >>> anchor("The 90-minute path"), anchor("The-90-minute-path"), anchor("Why F₁?")
    ('the-90-minute-path', 'the-90-minute-path', 'why-f₁')
    """
    return re.sub(r"[^\w-]", "", heading.strip().lower().replace(" ", "-"))


def page_name(stem: str) -> str:
    """A notebook's page is named so that its address needs no escapes.

    >>> page_name("01_precision"), page_name("Week 3: AP #1")
    ('01_precision', 'Week_3_AP_1')
    """
    return re.sub(r"[^\w-]+", "_", stem)


def address(path: str) -> str:
    """Where a file of the repository is on the site.

    >>> address("notebooks/01_precision.ipynb"), address("docs/files.md"), address("docs/a.png")
    ('01_precision.html', 'docs/files.html', 'docs/a.png')
    """
    file = PurePosixPath("index.md" if path == "README.md" else path.removeprefix("notebooks/"))
    if file.suffix == ".ipynb":  # wherever it was kept, a notebook's page is beside the lessons
        return f"{page_name(file.stem)}.html"
    return str(file.with_suffix(".html") if file.suffix == ".md" else file)


def relink(page: BeautifulSoup, path: str, place: Callable[[str], str | None]) -> list[str]:
    """Point the links of the file at `path` to the site, and return those that lead nowhere.

    `place` gives a file's address, if it has one. A link that leads nowhere is left as plain text.
    """
    lost = []
    for tag in page.select("a[href], img[src]"):
        attribute = "href" if tag.name == "a" else "src"
        link = urlsplit(str(tag[attribute]))
        if link.scheme or link.netloc or link.query or link.path.startswith("/"):
            continue
        new = ""
        if link.path:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(link.path)))
            if not (there := place(target)):
                lost.append(unquote(link.path))
                tag.append(str(tag.get("alt", "")))
                tag.unwrap()
                continue
            new = quote(posixpath.relpath(there, posixpath.dirname(address(path)) or "."))
        if fragment := unquote(link.fragment):
            new += f"#{fragment if page.find(id=fragment) else anchor(fragment)}"
        tag[attribute] = new
    return lost
