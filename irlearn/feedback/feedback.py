"""What a student is told, as plain text and as a box in a notebook."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from irlearn.display.style import panel
from irlearn.text import html_text, printable

Verdict: TypeAlias = Literal["right", "wrong", "note"]
WIDTH = 88


@dataclass(frozen=True)
class Code:
    """Lines that are shown exactly as they are."""

    text: str

    def __str__(self) -> str:
        return textwrap.indent(self.text, "    ")

    def _repr_html_(self) -> str:
        return (
            '<pre style="margin:0.5em 0 0.5em 1em;white-space:pre-wrap;overflow-wrap:anywhere;'
            f'background:none">{html_text(self.text)}</pre>'
        )


class Feedback:
    """A verdict and its reasons. It is truthy only if `passed` is."""

    def __init__(
        self, kind: Verdict, title: str, *parts: Any, mistakes: Iterable[str] = ()
    ) -> None:
        """Each part is a paragraph, with `code` in backticks, or an object that shows as HTML."""
        self.passed = kind == "right"
        self.mistakes = tuple(mistakes)  # the names of the known mistakes that fit
        self._kind, self._title = kind, title
        self._parts = [part for part in parts if part]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = (
            textwrap.fill(part, WIDTH, break_on_hyphens=False, break_long_words=False)
            if isinstance(part, str)
            else str(part)
            for part in [self._title, *self._parts]
        )
        return printable("\n\n".join(parts))

    def _repr_html_(self) -> str:
        body = "".join(
            f'<p style="margin:0.5em 0 0">{_marked_up(part)}</p>'
            if isinstance(part, str)
            # A table scrolls sideways, even where the page would break its words to fit.
            else f'<div style="overflow-x:auto;overflow-wrap:normal">{part._repr_html_()}</div>'
            for part in self._parts
        )
        return panel(self._kind, f"<strong>{_marked_up(self._title)}</strong>{body}")


def not_attempted(advice: str) -> Feedback:
    return Feedback("note", "Not attempted yet.", advice)


def _marked_up(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html_text(text))
