"""Formulas as plain HTML, for saved outputs.

Many hosts leave TeX inside HTML as it is, and an untrusted notebook garbles MathML. Spans with
inline styles survive everywhere, and take the page's own colour.
"""

import html
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from latex2mathml.converter import convert

_FONT = "font-family:Cambria,'STIX Two Text','Times New Roman',serif;font-size:118%"
_STACK = "display:inline-block;vertical-align:middle;text-align:center;margin:0 2px"
_SPACED = set("=≈+−×·⋅≥≤∩:")
_BRACKETS = set("(){}[]|")


@lru_cache(maxsize=1024)
def math_html(latex: str) -> str:
    """A formula in LaTeX, as HTML that stays on one line."""
    formula = _set(fromstring(convert(latex, display="block")))
    return _span(f"{_FONT};white-space:nowrap", formula)


def _set(node: Element, *, tall: bool = False, small: bool = False) -> str:
    """One element of MathML. `tall` says that it stands beside a fraction, `small` in a script."""
    text = html.escape(node.text or "")
    match _tag(node), list(node):
        case "mfrac", [top, bottom]:
            return _fraction(top, bottom)
        case "munderover" | "msubsup", [base, under, over] if base.text in ("∑", "∏"):
            sign = _span("display:block;font-size:160%;line-height:1.15", _set(base))
            return _span(_STACK, _limit(over) + sign + _limit(under))
        case "msub" | "munder", [base, under]:
            return f"{_set(base)}<sub>{_set(under, small=True)}</sub>"
        case "msup" | "mover", [base, over]:
            return f"{_set(base, tall=tall)}<sup>{_set(over, small=True)}</sup>"
        case "msubsup", [base, under, over]:
            return (
                f"{_set(base)}<sub>{_set(under, small=True)}</sub>"
                f"<sup>{_set(over, small=True)}</sup>"
            )
        case "mspace", _:
            return "\N{NARROW NO-BREAK SPACE}"
        case _, [] if text in _BRACKETS and (node.get("minsize") or (tall and node.get("fence"))):
            return _span("font-size:190%;line-height:1;vertical-align:-0.14em", text)
        case _, [] if text in _SPACED and not small:
            return f" {text} "
        case _, [] if text == ",":
            return ", "
        case "mi", [] if len(text) == 1 and text.isalpha() and not node.get("mathvariant"):
            return f"<i>{text}</i>"
    tall = any(_tag(each) == "mfrac" for each in node.iter())
    return text + "".join(_set(part, tall=tall, small=small) for part in node)


def _fraction(top: Element, bottom: Element) -> str:
    def level(node: Element, before: str, style: str) -> str:
        # Unseen signs keep the meaning when a fraction is copied, read aloud or stripped of style.
        is_compound = any(each.text in _SPACED for each in node.iter())
        opening, closing = ("(", ")") if is_compound else ("", "")
        return _span(style, _unseen(before + opening) + _set(node) + _unseen(closing))

    style = "display:block;padding:0 2px;line-height:1.3"
    return _span(
        _STACK, level(top, "", style) + level(bottom, "/", f"{style};border-top:1px solid")
    )


def _limit(node: Element) -> str:
    return _span("display:block;font-size:70%;line-height:1.1", _set(node, small=True))


def _unseen(text: str) -> str:
    return _span("font-size:0", text) if text else ""


def _span(style: str, content: str) -> str:
    return f'<span style="{style}">{content}</span>'


def _tag(node: Element) -> str:
    return node.tag.rpartition("}")[2]
