"""Writing numbers and users' text for people to read, in plain text, HTML, Markdown and LaTeX."""

import html
import re
import sys
import unicodedata
from decimal import Decimal
from fractions import Fraction

from irlearn.errors import InputError, shown

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\n": " "}
_LATEX |= {"[": "{[}", "]": "{]}", "*": "{*}"}  # after \\ these would be read as its arguments
_LATEX |= {character: "\\" + character for character in "&%$#_{}"}
_LATEX |= {'"': r'\texttt{"}', "`": r"\textasciigrave{}"}
_IN_T1_FONTS = "«»\u2039\u203a„ÐÞðþĄąĐđĘęĮįŊŋŲų"
# Accented and Greek letters, and the signs that need no package.
_IN_PLAIN_LATEX = re.compile(
    "[\xa0-\u0148\u014c-\u017e\u0391-\u03a1\u03a3-\u03c9"
    "–—\u2018’“”†‡•…‰€™⁰⁴-⁹₀-₉←-↕⇐-⇔∀∂∃∆∇∈∉∏∑−√∞∩∪≈≠≡≤≥≪≫⊂⊃⊆⊇⊕]"
)

SMALLEST_IN_FULL = 1e-9  # below this, zeros are too many to count
_IN_ASCII = str.maketrans("≈●○−–×·▸▲▼“”’", '~*o--x*>^v""\'') | str.maketrans(
    {"…": "...", "≥": ">=", "≤": "<=", "∩": "&", "→": "->", "α": "alpha", "β": "beta"}
)


def decimal(value: float | Fraction, digits: int | None = None) -> str:
    """Three decimal places, or three significant digits where that would hide a small value.

    `digits` asks for exactly so many places. Halves round up, as they do by hand.

    >>> decimal(2 / 3), decimal(0.5), decimal(0.0014011), decimal(0.3125)
    ('0.667', '0.500', '0.00140', '0.313')
    """
    nudged = float(value) * (1 + 1e-12)
    if digits is not None:
        if type(digits) is not int or not 1 <= digits <= 10:
            raise InputError(f"digits={shown(digits)} must be a whole number from 1 to 10.")
        return f"{nudged:z.{digits}f}"
    if not 0 < abs(nudged) < 0.01:
        return f"{nudged:.3f}"
    short = f"{nudged:.2e}"
    return short if abs(nudged) < SMALLEST_IN_FULL else f"{Decimal(short):f}"


def latex_number(written: str) -> str:
    r"""A number as `decimal` writes it, for LaTeX's mathematics.

    >>> print(latex_number(decimal(0.000052)), latex_number(decimal(5.2e-12)))
    0.0000520 5.20 \times 10^{-12}
    """
    return re.sub(r"(?<=\d)e-0*(\d+)", r" \\times 10^{-\1}", written)


def told_apart(one: float, other: float) -> tuple[str, str]:
    """Two different numbers, with enough digits to show that they differ.

    >>> told_apart(0.5, 0.25), told_apart(0.5, 0.50001)
    (('0.500', '0.250'), ('0.5', '0.50001'))
    """
    if decimal(one) != decimal(other):
        return decimal(one), decimal(other)
    return f"{one:.9g}", f"{other:.9g}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """A count with its noun.

    >>> counted(1, "result"), counted(2, "query", "queries")
    ('1 result', '2 queries')
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def printable(text: str) -> str:
    """Text that `print` can write, even where output goes to a file in Windows' cp1252."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if text.encode(encoding, "replace").decode(encoding) == text:
        return text
    return text.translate(_IN_ASCII).encode(encoding, "backslashreplace").decode(encoding)


def html_text(text: object) -> str:
    """Text for the body of an element. Jupyter finds no formula in it, whatever it holds."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(str(text)))


def html_attribute(text: object) -> str:
    """Text for a quoted attribute."""
    return html.escape(str(text))


def markdown_text(text: object) -> str:
    """Text for a line or a table cell of Markdown."""
    return re.sub(r"[\\`*_\[\]<>|$&~#]", r"\\\g<0>", " ".join(str(text).splitlines()))


def csv_text(text: str) -> str:
    """Text for a cell of a CSV file, which a spreadsheet will not run as a formula.

    >>> csv_text("=1+1"), csv_text("-7"), csv_text("jam")
    ("'=1+1", '-7', 'jam')
    """
    is_formula = re.match(r"\s*[-=+@]", text) and not re.fullmatch(r"-[\d.]+", text)
    return f"'{text}" if is_formula else text


def latex_text(text: object) -> str:
    r"""Text for LaTeX, outside mathematics. It compiles with pdflatex and no package.

    >>> print(latex_text("α ≥ 5% --fast"))
    \ensuremath{\alpha} \ensuremath{\geq} 5\% -{}-fast
    """
    escaped = "".join(map(_latex_character, unicodedata.normalize("NFC", str(text))))
    return re.sub(r"([-,'])(?=\1)", r"\1{}", escaped)  # or a pair would be joined into one sign


def _latex_character(character: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    if character in _LATEX or character.isascii():
        return _LATEX.get(character, character if character.isprintable() else " ")
    if character in _IN_T1_FONTS:
        return rf"{{\fontencoding{{T1}}\selectfont{unicode_to_latex(character)}}}"
    if _IN_PLAIN_LATEX.match(character):
        return str(unicode_to_latex(character))
    # Such as Chinese, which XeLaTeX and LuaLaTeX can set. pdflatex gives its code instead.
    return rf"\ifdefined\Umathchar{{}}{character}\else{{[U+{ord(character):04X}]}}\fi{{}}"
