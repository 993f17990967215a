"""What every kind of exercise has in common."""

import inspect
import re
import sys
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.feedback.feedback import Feedback
from irlearn.text import printable


class Prose:
    """Our own Markdown, which a notebook typesets and a terminal shows as text."""

    def __init__(self, markdown: str, plain: str | None = None) -> None:
        self._markdown = inspect.cleandoc(markdown)
        self._plain = (
            re.sub(r"(?<!\w)\*\*(\w[^*]*)\*\*", r"\1", self._markdown) if plain is None else plain
        )

    def __repr__(self) -> str:
        return printable(self._plain)

    def _repr_markdown_(self) -> str:
        return self._markdown


class Announced(Prose):
    """Prose that a notebook shows at once, and not only from the last line of a cell."""

    def __init__(self, prose: Prose) -> None:
        self._markdown, self._plain = prose._markdown, prose._plain
        self._shown_in: int | None = None
        self._ipython_display_()

    def _ipython_display_(self) -> None:
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if shell and self._shown_in != shell.execution_count:  # once for each run of a cell
            self._shown_in = shell.execution_count
            shell.display_pub.publish({"text/markdown": self._markdown, "text/plain": self._plain})


def joined(*parts: str | Prose) -> Prose:
    """Paragraphs, one after another."""
    prose = [part if isinstance(part, Prose) else Prose(part) for part in parts if part]
    return Prose(
        "\n\n".join(part._markdown for part in prose), "\n\n".join(part._plain for part in prose)
    )


def listing(function: Callable[..., Any]) -> Prose:
    """A function's source, as a student would write it: without our type annotations."""
    try:
        source = textwrap.dedent(inspect.getsource(function)).rstrip()
    except (OSError, TypeError):  # typed at a prompt, or built in
        return Prose("The source of the function is not available here.")
    header = f"def {function.__name__}{_bare_signature(function)}:"
    source = re.sub(r"\Adef .*?\)( -> [^\n]*?)?:$", lambda _: header, source, flags=re.S | re.M)
    source = f"{_imports(function, source)}\n\n{source}".lstrip()
    return Prose(f"```python\n{source}\n```", textwrap.indent(source, "    "))


def _imports(function: Callable[..., Any], source: str) -> str:
    """What the source takes from the standard library, so that it runs when it is copied."""
    lines = []
    for name in sorted(set(re.findall(r"(?<![\w.])(\w+)[.(]", source))):
        value = getattr(function, "__globals__", {}).get(name)
        module = (getattr(inspect.getmodule(value), "__name__", None) or "").lstrip("_")
        if getattr(value, "__name__", None) == name and module in sys.stdlib_module_names:
            is_module = inspect.ismodule(value)
            lines.append(f"import {name}\n" if is_module else f"from {module} import {name}\n")
    return "".join(lines)


def _bare_signature(function: Callable[..., Any]) -> inspect.Signature:
    parameters = inspect.signature(function).parameters.values()
    return inspect.Signature([each.replace(annotation=each.empty) for each in parameters])


@dataclass(frozen=True, kw_only=True, eq=False)
class Task(ABC):
    """An exercise as its author writes it. Students see it only through an `Exercise`."""

    question: str  # Markdown, as are the hints and the reasoning
    hints: Sequence[str] = ()
    reasoning: str = ""
    name: str = ""
    # For `check_exercise`: plausible wrong answers, each with a phrase that its feedback must hold.
    wrong: Sequence[tuple[Any, str]] = ()

    def __post_init__(self) -> None:
        self._settle(hints=(self.hints,) if isinstance(self.hints, str) else tuple(self.hints))
        for text in self.question, self.reasoning, self.name, *self.hints:
            if not isinstance(text, str):
                raise InputError(
                    f"Found {shown(text)}. The question, hints, reasoning and name must be text."
                )
        if not all(isinstance(each, tuple | list) and len(each) == 2 for each in self.wrong):
            raise InputError("`wrong` must be a list of pairs: (answer, phrase of its feedback).")

    def _settle(self, **fields: Any) -> None:
        """Fill in fields while the task is being made. Afterwards it is frozen."""
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    @abstractmethod
    def mark(self, answer: Any) -> Feedback:
        """Feedback on an answer that is not blank. Raises InputError if it cannot be read."""

    @abstractmethod
    def right_answer(self) -> Any:
        """An answer that passes."""

    @abstractmethod
    def solved(self) -> Prose:
        """The answer with its reasoning."""

    def asked(self) -> Prose:
        """The question, with its data or its options."""
        return Prose(self.question)

    def wrong_answers(self) -> list[tuple[Any, str]]:
        """Answers that must fail, each with a phrase that its feedback must hold."""
        return list(self.wrong)


def right(*parts: Any) -> Feedback:
    return Feedback("right", "Right.", *parts)


def not_yet(*parts: Any) -> Feedback:
    return Feedback("wrong", "Not yet.", *parts)
