"""Slips that show in a function's code, whatever it is meant to compute."""

import ast
import dis
import inspect
import textwrap
from types import CodeType
from typing import Any


def slip_in(function: Any) -> str:
    """What to say about the first that is found. Only ask this of a function that is wrong."""
    if not inspect.isfunction(function):
        return ""
    if _has_caret(function.__code__):  # in a formula, it is nearly always meant as a power
        return "Your function uses `^`, which in Python is exclusive or. A power is written `**`."
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, SyntaxError):  # it was typed at a prompt, or is a lambda inside a line
        return ""
    zeroed = {
        ast.unparse(target)
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and ast.unparse(node.value) in ("0", "0.0")
        for target in node.targets
    }
    for loop in (node for node in ast.walk(tree) if isinstance(node, ast.For)):
        if _always_returns(loop) and not _has(loop, ast.Continue | ast.Break):
            return (
                "A `return` is inside the loop, so the loop ends on its first pass. Move it out, "
                "so that it runs once the loop has finished."
            )
        if replaced := sorted(zeroed & _set_but_never_read(loop)):
            return (
                f"The loop replaces `{replaced[0]}` each time, with `=`. If that is a running "
                "total, add to it with `+=`."
            )
    return ""


def _has_caret(code: CodeType) -> bool:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    here = any(step.argrepr == "^" for step in dis.get_instructions(code))
    return here or any(map(_has_caret, inner))


def _has(loop: ast.For, kind: Any) -> bool:
    return any(isinstance(node, kind) for node in ast.walk(loop))


def _always_returns(loop: ast.For) -> bool:
    return any(isinstance(statement, ast.Return) for statement in loop.body)


def _set_but_never_read(loop: ast.For) -> set[str]:
    nodes = list(ast.walk(loop))
    assigned = {
        ast.unparse(t) for node in nodes if isinstance(node, ast.Assign) for t in node.targets
    }
    added_to = {ast.unparse(node.target) for node in nodes if isinstance(node, ast.AugAssign)}
    read = {
        node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    }
    return set() if _has(loop, ast.Break) else assigned - added_to - read
