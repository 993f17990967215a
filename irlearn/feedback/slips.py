"""Reading a student's source, so that nothing is said about their code that it does not hold."""

import ast
import dis
import inspect
import re
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import Any

_LOOP = ast.For | ast.While
_FROM_ZERO = re.compile(r"(enumerate|range)\([^,]*\)")
_IS_ZERO = re.compile(r"0|(\w+\.)?log\w*\(0( \+ 1)?(, 2)?\)")


def slip_in(function: Any) -> str:
    """What to say about the first slip that is found. Only ask this of a function that is wrong."""
    if not inspect.isfunction(function):
        return ""
    if _has_caret(function.__code__):  # in a formula, it is nearly always meant as a power
        return "Your function uses `^`, which in Python is exclusive or. A power is written `**`."
    tree = _tree(function)
    zeroed = {
        ast.unparse(target)
        for node in _within(tree, ast.Assign)
        if ast.unparse(node.value) in ("0", "0.0")
        for target in node.targets
    }
    for loop in _within(tree, ast.For):
        always_returns = any(isinstance(statement, ast.Return) for statement in loop.body)
        if always_returns and not _within(loop, ast.Continue | ast.Break):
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


def may_have_in_a_loop(function: Any, statement: type[ast.stmt]) -> bool:
    """False if the source of the function and of its helpers has no such statement in a loop."""
    return any(
        tree is None or any(_within(loop, statement) for loop in _within(tree, _LOOP))
        for tree in map(_tree, _with_helpers(function))
    )


def divides_by_index_zero(function: Any) -> bool:
    """Whether it divides by `i` or by `log2(i + 1)`, for an `i` that is counted from 0."""
    for tree in map(_tree, _with_helpers(function)):
        indexes = [r"(\w+\.)?arange\(len\(\w+\)\)"] + [
            rf"\b{_within(loop.target, ast.Name)[0].id}\b"
            for loop in _within(tree, ast.For | ast.comprehension)
            if _FROM_ZERO.fullmatch(ast.unparse(loop.iter))
        ]
        for node in _within(tree, ast.BinOp):
            at_first = re.sub("|".join(indexes), "0", ast.unparse(node.right))
            if isinstance(node.op, ast.Div) and _IS_ZERO.fullmatch(at_first):
                return at_first != ast.unparse(node.right)
    return False


def _with_helpers(function: Any) -> list[Any]:
    """The function, and those of its own notebook or module that it names."""
    found = [function]
    for each in filter(inspect.isfunction, found):
        named = [
            each.__globals__.get(name) for code in _nested(each.__code__) for name in code.co_names
        ]
        named += [
            cell.cell_contents for cell in each.__closure__ or () if "empty" not in repr(cell)
        ]
        for helper in filter(inspect.isfunction, named):
            if helper.__globals__ is each.__globals__ and helper not in found:
                found.append(helper)
    return found


def _tree(function: Any) -> ast.AST | None:
    """None if there is no source, as for a function that was typed at a prompt."""
    try:
        module = _parsed("".join(inspect.findsource(function.__code__)[0]))
    except (AttributeError, OSError, SyntaxError):
        return None
    for node in _within(module, ast.FunctionDef | ast.Lambda):
        first_line = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
        if first_line == function.__code__.co_firstlineno:
            return node  # type: ignore[no-any-return]
    return None


_parsed = lru_cache(maxsize=4)(ast.parse)


def _within(tree: ast.AST | None, kind: Any) -> list[Any]:
    return [node for node in ast.walk(tree) if isinstance(node, kind)] if tree else []


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _nested(inner)


def _has_caret(code: CodeType) -> bool:
    return any(step.argrepr == "^" for each in _nested(code) for step in dis.get_instructions(each))


def _set_but_never_read(loop: ast.For) -> set[str]:
    assigned = {ast.unparse(each) for node in _within(loop, ast.Assign) for each in node.targets}
    added_to = {ast.unparse(node.target) for node in _within(loop, ast.AugAssign)}
    read = {node.id for node in _within(loop, ast.Name) if isinstance(node.ctx, ast.Load)}
    return set() if _within(loop, ast.Break) else assigned - added_to - read
