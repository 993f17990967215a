"""Remake docs/api.md from the public docstrings: python -m tests.write_api_page"""

import inspect
import re
from collections import ChainMap
from functools import cached_property
from pathlib import Path
from typing import get_origin

import irlearn as ir

PAGE = Path(__file__).resolve().parents[1] / "docs" / "api.md"
OPENING = """\
# API reference

<!-- Made from the docstrings by `python -m tests.write_api_page`. -->

Every public name, as `help` shows it. After `import irlearn as ir`, write `ir.` before each."""
# A name is listed under the package that defines it, or else under the last heading.
HEADINGS = {
    "measures": "Measures",
    "display": "Formulas, workings and charts",
    "files": "Files",
    "evaluation": "Evaluating and comparing runs",
    "studies": "Judging, agreement, fusion and collections",
    "feedback": "Feedback",
    "explorers": "Explorers",
    "exercises": "Practice",
    "course": "The course",
    "irlearn": "Errors",
}


def is_called(thing):
    return callable(thing) and not get_origin(thing)


def call(name, thing):
    """How it is called, without the annotations, which name types that users never write."""
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception | str)):
        return name
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(thing).parameters.values()
        if each.name != "self"
    ]
    return name + re.sub(r"<[^<>]*>", "…", str(inspect.Signature(parameters)))


def prose(thing):
    """A docstring, with its examples fenced."""
    parts = inspect.getdoc(thing).split("\n\n")
    is_code = re.compile(r">>>| {4}").match
    return "\n\n".join(f"```python\n{part}\n```" if is_code(part) else part for part in parts)


def members(kind):
    for name, member in ChainMap(
        *map(vars, kind.__mro__[: 1 + (kind is ir.ConfusionMatrix)])
    ).items():
        is_method = inspect.isfunction(member) or isinstance(member, property | cached_property)
        if is_method and not name.startswith("_") and member.__doc__:
            summary = " ".join(inspect.getdoc(member).split("\n\n")[0].split())
            yield f"- `{call(name, member)}`: {summary}"


def result_class(function):
    """The class of its result, if that is ours and has no entry of its own."""
    kind = inspect.signature(function).return_annotation
    is_ours = isinstance(kind, type) and kind.__module__.startswith("irlearn")
    return kind if is_ours and kind.__name__ not in [*ir.__all__, *ir.authoring.__all__] else None


def entry(name, thing):
    parts = [f"### {name}", f"`{call(name, thing)}`", prose(thing)]
    if isinstance(thing, type):
        parts.append("\n".join(members(thing)))
    elif (kind := result_class(thing)) and (listed := "\n".join(members(kind))):
        parts += ["What it returns has:", listed]
    return "\n\n".join(filter(None, parts))


def page():
    sections = {heading: [] for heading in HEADINGS.values()}
    for name in sorted(ir.__all__, key=str.lower):
        if not inspect.ismodule(thing := getattr(ir, name)):
            package = [*thing.__module__.split("."), ""][1]
            sections[HEADINGS.get(package, "Errors")].append(entry(name, thing))
    for module, heading in (ir.toy, "The toy search engine"), (ir.authoring, "Authoring"):
        prefix = module.__name__.removeprefix("irlearn.")
        things = {name: getattr(module, name) for name in sorted(module.__all__, key=str.lower)}
        sections[heading] = [
            prose(module),
            *(entry(f"{prefix}.{name}", each) for name, each in things.items() if is_called(each)),
        ]
    parts = ("\n\n".join([f"## {heading}", *entries]) for heading, entries in sections.items())
    return "\n\n".join([OPENING, *parts]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
