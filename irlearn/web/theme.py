"""Sphinx and its Furo theme, which put navigation, search and dark mode around our pages."""

import io
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.parsers import Parser
from sphinx.util.docutils import docutils_namespace

from .links import anchor

HERE = Path(__file__).parent
_LEVELS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4}


def _colours(link: str, text: str, line: str) -> dict[str, str]:
    return {
        "color-brand-primary": link,
        "color-brand-content": link,
        "color-brand-visited": link,
        "color-foreground-primary": text,
        "color-background-border": line,
    }


_SETTINGS = {
    "project": "irlearn",
    "extensions": [__name__],
    "source_suffix": {".html": "article"},
    "html_theme": "furo",
    "html_title": "irlearn",
    "html_static_path": [str(HERE / "static")],
    "html_css_files": ["live/live.css", "site.css"],
    "html_js_files": [("live/live.js", {"type": "module"}), ("site.js", {"type": "module"})],
    "html_favicon": str(HERE / "static/icon.svg"),
    "html_theme_options": {
        "top_of_page_buttons": [],
        "light_css_variables": _colours("#1b62b5", "#1c1e21", "#e1e4e8")
        | {"figure-filter": "none"},
        "dark_css_variables": _colours("#7db4f5", "#dcdee1", "#33373c")
        | {"figure-filter": "invert(0.92) hue-rotate(180deg)"},
    },
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_copyright": False,
    "pygments_style": "a11y-high-contrast-light",
}


def dress(
    pages: Mapping[str, str], menu: Mapping[str, Sequence[str]], site: Path, scratch: Path
) -> None:
    """Write pages, given as HTML by name, into `site`. The menu lists names under captions."""
    for name, markup in pages.items():
        source = scratch / "pages" / f"{name}.html"
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(markup, encoding="utf-8")
    settings = _SETTINGS | {"menu": dict(menu), "release": version("irlearn")}
    with docutils_namespace():
        folders = scratch / "pages", None, site, scratch / "doctrees"
        Sphinx(*folders, "html", settings, status=io.StringIO()).build()


def setup(app: Sphinx) -> dict[str, Any]:
    """Sphinx calls this, as it does for any extension."""
    app.add_config_value("menu", {}, "env")
    app.add_source_parser(_ArticleParser)
    app.connect("builder-inited", _colour_dark_code, priority=0)
    return {}


def _colour_dark_code(app: Sphinx) -> None:
    # Furo declares this setting too late for it to be given with the others.
    app.config.pygments_dark_style = "a11y-high-contrast-dark"


class _ArticleParser(Parser):
    """Passes HTML through, telling Sphinx of its headings for the contents and the search."""

    supported = ("article",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        open_sections: list[nodes.Element] = [document]
        for part in BeautifulSoup(inputstring, "html.parser").contents:
            if isinstance(part, Tag) and part.name in _LEVELS:
                # Only the first heading is the page's title, which the menu shows.
                del open_sections[max(_LEVELS[part.name], 2) :]
                section = _section(part.get_text(), document)
                open_sections[-1].append(section)
                open_sections.append(section)
            elif isinstance(part, Tag):
                open_sections[-1].append(nodes.raw("", str(part), format="html"))
            elif text := part.get_text().strip():
                open_sections[-1].append(nodes.paragraph(text=text))
        env = document.settings.env
        if env.docname == "index":
            document.extend(_menu_part(*part) for part in env.config.menu.items())


def _section(heading: str, document: nodes.document) -> nodes.section:
    name = anchor(heading)
    section = nodes.section("", nodes.title(text=heading), ids=[])
    if name and name not in document.ids:
        section["ids"].append(name)
    document.set_id(section)
    return section


def _menu_part(caption: str, names: Sequence[str]) -> addnodes.toctree:
    return addnodes.toctree(
        parent="index",
        caption=caption,
        entries=[(None, name) for name in names],
        includefiles=list(names),
        hidden=True,
        glob=False,
    )
