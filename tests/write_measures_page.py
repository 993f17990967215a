"""Remake the reference in docs/measures.md: python -m tests.write_measures_page"""

from pathlib import Path

import irlearn as ir
from irlearn.display.formula import legend
from irlearn.display.typesetting import latex
from irlearn.display.working import formula_of
from irlearn.measures.catalogue import CATALOGUE
from irlearn.measures.names import resolve_loosely
from irlearn.measures.option import REQUIRED

PAGE = Path(__file__).resolve().parents[1] / "docs" / "measures.md"
MARKER = (
    "<!-- What follows is made from the catalogue by `python -m tests.write_measures_page`. -->"
)


def entry(definition):
    at = definition.after_at
    name = definition.name + ("@1" if at in definition.defaults else "")
    equation = ir.formula(name)
    options = [
        f"`{option}` (required)" if default is REQUIRED else f"`{option}={default!r}`"
        for option, default in definition.defaults.items()
    ]
    symbols = [
        f"${latex(symbol)}$ is {words}"
        for symbol, words in legend(formula_of(resolve_loosely(name)))
        if equation.rhs.has(symbol) and not definition.is_mean
    ]
    lines = [
        f"### {definition.name}: {definition.title}",
        f"{definition.summary} {definition.convention}".strip(),
        f"```math\n{latex(equation.lhs)} = {latex(equation.rhs)}\n```",
        f"Here {'; '.join(symbols) or '$q$ is one of the $Q$ queries'}.",
        f"- Function: `{definition.function.__name__}`\n- Options: {', '.join(options)}"
        + f"\n- Also written: {', '.join(f'`{each}`' for each in definition.aliases)}"
        * bool(definition.aliases),
    ]
    return "\n\n".join(lines)


def page():
    introduction = PAGE.read_text(encoding="utf-8").split(MARKER)[0]
    return introduction + "\n\n".join([MARKER, *map(entry, CATALOGUE)]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
