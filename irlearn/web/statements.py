"""Which of a notebook's statements an explorer or an exercise needs.

A page runs only those, and so starts sooner, and never asks for the libraries that drew a figure.
"""

import ast
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

# These change a library's own state, which no name in the notebook shows.
_ALWAYS_NEEDED = {"define_measure", "seed"}
_HARMLESS_METHODS = {"copy", "count", "get", "index", "items", "keys", "values"}
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
_FUNCTIONS = ast.FunctionDef, ast.ClassDef, ast.Lambda


@dataclass(frozen=True)
class Statement:
    cell: int
    source: str
    node: ast.stmt
    is_shown: bool  # an expression at the end of its cell
    reads: set[str]
    reads_later: set[str]  # in its functions, whenever they are called
    binds: set[str]
    changes: set[str]  # the names whose values it may alter
    calls: set[str]  # functions and methods, by their last name
    imports: set[str]  # top-level packages


def statements_of(cells: Mapping[int, str]) -> list[Statement]:
    """The top-level statements of some code cells, given by their place in the notebook."""
    found: list[Statement] = []
    for cell, source in cells.items():
        # IPython's own commands are blanked, so that every line keeps its number.
        lines = ["" if line.startswith(("%", "!")) else line for line in source.split("\n")]
        with suppress(SyntaxError):
            body = ast.parse("\n".join(lines)).body
            for node in body:
                found.append(_statement(cell, lines, node, node is body[-1], found))
    return found


def needed_by(place: int, statements: Sequence[Statement]) -> list[int]:
    """The places of the statements that one depends on, in order, ending with its own.

    >>> cells = {0: "a = []\\nb = 1", 1: "a.append(2)\\nprint(b)", 2: "len(a)"}
    >>> needed_by(4, statements_of(cells))
    [0, 2, 4]
    """
    late: set[str] = set()
    while True:
        needed, wanted = [place], statements[place].reads | late
        for earlier in reversed(range(place)):
            each = statements[earlier]
            if wanted & (each.binds | each.changes) or each.calls & _ALWAYS_NEEDED:
                needed.append(earlier)
                replaced = each.binds if isinstance(each.node, ast.Assign) else set()
                wanted = (wanted - replaced) | each.reads
        # A function may read a name that is bound after it is defined.
        found = {name for at in needed for name in statements[at].reads_later}
        if found <= late:
            return needed[::-1]
        late |= found


def is_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)


def _statement(
    cell: int, lines: list[str], node: ast.stmt, is_last: bool, earlier: Sequence[Statement]
) -> Statement:
    parts = list(ast.walk(node))
    imports = [part for part in parts if isinstance(part, ast.Import | ast.ImportFrom)]
    modules = {name for each in earlier if is_import(each) for name in each.binds}
    reads, binds = _names(node)
    if isinstance(node, ast.FunctionDef | ast.ClassDef):  # as written, for a solution to show
        first = min(each.lineno for each in [node, *node.decorator_list])
        source = "\n".join(lines[first - 1 : node.end_lineno])
    else:
        source = ast.unparse(node)
    return Statement(
        cell,
        source,
        node,
        is_shown=is_last and isinstance(node, ast.Expr),
        reads=reads,
        reads_later={
            name for part in parts if isinstance(part, _FUNCTIONS) for name in _names(part)[0]
        },
        binds=binds,
        changes=((_altered(node) & reads) | _altered_by_calls(node, earlier)) - modules,
        calls={_callee(part) for part in parts if isinstance(part, ast.Call)},
        imports={name.partition(".")[0] for each in imports for name in _modules(each)},
    )


def _names(node: ast.AST) -> tuple[set[str], set[str]]:
    """The names of the surrounding scope that some code reads, and those that it binds."""
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return set(), {name}
        case ast.Name(id=name):
            return {name}, set()
        case ast.alias():
            return set(), {node.asname or node.name.partition(".")[0]}
    inner = [_names(child) for child in ast.iter_child_nodes(node)]
    reads = {name for names, _ in inner for name in names}
    binds = {name for _, names in inner for name in names}
    # The first `k` of `lambda k=k: k` is the function's own, and the second is read from outside.
    if isinstance(node, _COMPREHENSIONS):
        return (reads - binds) | _names(node.generators[0].iter)[0], set()
    if isinstance(node, _FUNCTIONS):
        defaults = set() if isinstance(node, ast.ClassDef) else _names(node.args)[0]
        return (reads - binds) | defaults, set() if isinstance(node, ast.Lambda) else {node.name}
    return reads, binds


def _altered(node: ast.AST) -> set[str]:
    """The `a` of each `a.method()`, `a[0] = ...` and `shuffle(a)`."""
    found = set()
    for part in ast.walk(node):
        match part:
            case ast.Call(args=[first, *_]) if _callee(part) == "shuffle":
                found |= {_owner(first), _owner(part.func)}
            case ast.Call(ast.Attribute(owner, method)) if method not in _HARMLESS_METHODS:
                found.add(_owner(owner))
            case ast.Attribute(owner, ctx=ast.Store()) | ast.Subscript(
                owner, ctx=ast.Store() | ast.Del()
            ):
                found.add(_owner(owner))
    return found - {""}


def _altered_by_calls(node: ast.stmt, earlier: Sequence[Statement]) -> set[str]:
    """What the notebook's own functions may alter, when this statement calls them."""
    functions = {each.node.name: each for each in earlier if isinstance(each.node, ast.FunctionDef)}
    found = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Call) and (function := functions.get(_callee(part))):
            found |= function.changes
            parameters = {each.arg for each in ast.walk(function.node) if isinstance(each, ast.arg)}
            if parameters & _altered(function.node):
                found |= _names(part)[0] - functions.keys()
    return found


def _callee(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def _owner(node: ast.expr) -> str:
    """The `a` of `a.b[0].c`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _modules(node: ast.Import | ast.ImportFrom) -> Iterable[str]:
    return [node.module or ""] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
