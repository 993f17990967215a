"""Imports run one way, and the plain functions stay light."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import irlearn

PACKAGE = Path(irlearn.__file__).parent
LAYERS = [
    {"errors", "text"},
    {"measures"},
    {"files", "display"},
    {"toy", "fusion", "feedback"},
    {"explorers"},
    {"evaluation"},
    {"studies", "exercises"},
    {"authoring"},
    {"course"},
    {"web"},
    {"cli", "__main__"},
]
HEIGHT = {part: height for height, parts in enumerate(LAYERS) for part in parts}
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
    if path != PACKAGE / "__init__.py"
}


def imported_by(path):
    """What a file imports from irlearn, inside functions and for type checking too."""
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield inner if (inner := f"{module}.{alias.name}") in MODULES else module


IMPORTS = {name: set(imported_by(path)) for name, path in MODULES.items()}


def height(module):
    return HEIGHT[module.split(".")[1]]


def loaded_by(script):
    command = [sys.executable, "-c", f"import sys, irlearn as ir\n{script}\nprint(*sys.modules)"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_no_module_imports_from_a_later_layer():
    upward = [
        (module, other)
        for module, others in IMPORTS.items()
        for other in others & MODULES.keys()
        if height(other) > height(module)
    ]
    assert upward == []


def test_only_the_librarys_customers_import_its_front_page():
    # `irlearn` itself offers every layer up to `authoring`.
    customers = {module for module, others in IMPORTS.items() if "irlearn" in others}
    assert [module for module in customers if height(module) < HEIGHT["course"]] == []


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: others & MODULES.keys() for module, others in IMPORTS.items()}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)  # or a CycleError


def test_no_package_hides_a_public_function():
    functions = {name for name in irlearn.__all__ if callable(getattr(irlearn, name))}
    assert functions.isdisjoint(HEIGHT)


@pytest.mark.parametrize("path", sorted(PACKAGE.glob("*/__init__.py")), ids=lambda p: p.parent.name)
def test_each_package_opens_with_its_job(path):
    assert len(ast.get_docstring(ast.parse(path.read_text(encoding="utf-8"))).splitlines()) > 1


def test_average_precision_loads_few_modules_and_only_measures():
    loaded = loaded_by("ir.average_precision({'a'}, ['a'])")
    ours = [name for name in loaded if name.startswith("irlearn.")]
    assert len(["irlearn", *ours]) <= 10
    assert max(map(height, ours)) == HEIGHT["measures"]


def test_the_plain_functions_load_no_heavy_library():
    loaded = loaded_by("""
ir.ndcg(*ir.from_grades("RNR"))
ir.mean_average_precision({1: {"a"}}, {1: ["a"]})
repr(ir.confusion_matrix([0, 1], [1, 1]))""")
    heavy = {"numpy", "sympy", "scipy", "pandas", "polars", "matplotlib", "ipywidgets", "IPython"}
    assert heavy.isdisjoint(loaded)


@pytest.mark.parametrize("name", irlearn.__all__)
def test_every_public_name_loads_and_is_documented(name):
    assert getattr(irlearn, name).__doc__


@pytest.mark.parametrize("module", [name for name in MODULES if name.startswith("irlearn.course.")])
def test_a_lesson_uses_only_what_an_instructor_could(module):
    ours = {name for name in IMPORTS[module] if name.startswith("irlearn")}
    assert ours <= {"irlearn", "irlearn.toy", "irlearn.authoring"}
