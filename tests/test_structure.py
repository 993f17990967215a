"""Imports run one way, and the plain functions stay light."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import irlearn

PACKAGE = Path(irlearn.__file__).parent
LAYERS = [
    {"errors", "text"},
    {"measures"},
    {"files", "display"},
    {"toy", "evaluation", "feedback"},
    {"studies"},
    {"explorers", "exercises"},
    {"authoring"},
    {"course"},
    {"web"},
    {"cli", "__main__", "__init__"},
]
LAYER_OF = {part: height for height, parts in enumerate(LAYERS) for part in parts}
# An evaluation opens a query in the explorer, which it imports only when asked to.
ALLOWED_UPWARD = {("evaluation", "explorers"), ("measures", "display"), ("studies", "explorers")}


def imported_parts(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                top, part, *_ = f"{module}.{alias.name}".split(".")
                if top == "irlearn":
                    yield part


def test_imports_run_one_way():
    upward = set()
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        upward |= {
            (part, other) for other in imported_parts(path) if LAYER_OF[other] > LAYER_OF[part]
        }
    assert upward == ALLOWED_UPWARD


def test_the_plain_functions_load_no_heavy_library():
    script = """
import sys, irlearn as ir
ir.ndcg(*ir.from_grades("RNR"))
ir.mean_average_precision({1: {"a"}}, {1: ["a"]})
repr(ir.confusion_matrix([0, 1], [1, 1]))
print(*sys.modules)
"""
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    heavy = {"numpy", "sympy", "scipy", "pandas", "polars", "matplotlib", "ipywidgets", "IPython"}
    assert heavy.isdisjoint(loaded.stdout.split())


@pytest.mark.parametrize("name", irlearn.__all__)
def test_every_public_name_loads_and_is_documented(name):
    assert getattr(irlearn, name).__doc__
