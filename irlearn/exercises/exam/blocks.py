"""The few things that a paper or a key is made of, whatever format it is written in."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias


class Title(NamedTuple):
    """It starts a new page. Its text is the instructor's, and holds no markup."""

    text: str
    subtitle: str


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: str


class Table(NamedTuple):
    rows: Sequence[Sequence[str]]  # the first is the head
    align: str  # "l" or "c" for each column, or "p" for one whose lines wrap


class Blanks(NamedTuple):
    """Lines to write on, under some room for working."""

    labels: Sequence[str]
    room_mm: int = 0


class Together(NamedTuple):
    """Blocks that stay on one page."""

    blocks: Sequence["Block"]


Block: TypeAlias = Title | Heading | Paragraph | Table | Blanks | Together
Writer: TypeAlias = Callable[[str], str]


def marked_up(text: str, words: Writer, code: Writer, formula: Writer) -> str:
    """Text with `code` and $formulas$ in it, each part written in its own way."""
    parts = re.split(r"(`[^`]+`|\$[^$]+\$)", text)
    return "".join(
        (code if part[0] == "`" else formula)(part[1:-1]) if index % 2 else words(part)
        for index, part in enumerate(parts)
    )
