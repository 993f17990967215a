"""Exercises whose answer is one of a few options, or several of them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from irlearn.errors import InputError, shown
from irlearn.feedback.feedback import Feedback

from .task import Prose, Task, joined, not_yet, right


class Option(NamedTuple):
    """One option of a `Choice`: its text in Markdown, and the reply to whoever chooses it."""

    text: str
    reply: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Choice(Task):
    """Predict, find the bug, or choose the measure."""

    options: Mapping[str, Option]  # by what the student types
    answer: str | tuple[str, ...]  # a tuple if all that apply must be chosen

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.options, Mapping) or not all(
            isinstance(key, str) and isinstance(option, Option)
            for key, option in self.options.items()
        ):
            raise InputError('Give the options as a dict: {"a": Option(text, reply), ...}.')
        if isinstance(self.answer, list | set):
            self._settle(answer=tuple(self.answer))
        keys = list(self.options)
        wanted = self.answer if isinstance(self.answer, tuple) else (self.answer,)
        if not wanted or any(key not in keys for key in wanted):
            raise InputError(f"answer={shown(self.answer)} must be among the keys, {shown(keys)}.")

    def right_answer(self) -> str | tuple[str, ...]:
        return self.answer

    def wrong_answers(self) -> list[tuple[Any, str]]:
        others = [key for key in self.options if key not in self._wanted()]
        return [*self.wrong, *((key, self.options[key].reply) for key in others)]

    def asked(self) -> Prose:
        options = "\n".join(f'- `"{key}"`: {option.text}' for key, option in self.options.items())
        many = "Give a list of all that apply." if isinstance(self.answer, tuple) else ""
        return joined(self.question, options, many)

    def mark(self, answer: Any) -> Feedback:
        chosen, wanted = self._read(answer), self._wanted()
        if len(chosen) > 1 and isinstance(self.answer, str):
            raise InputError("Choose just one option.")
        if mistaken := [key for key in chosen if key not in wanted]:
            return not_yet(*(self.options[key].reply for key in mistaken))
        if len(chosen) < len(wanted):
            return not_yet("What you chose applies, but so does at least one more option.")
        return right(*(self.options[key].reply for key in chosen))

    def solved(self) -> Prose:
        chosen = "\n".join(f'- `"{key}"`: {self.options[key].text}' for key in self._wanted())
        return joined("**Solution.**", chosen, self.reasoning)

    def _wanted(self) -> tuple[str, ...]:
        return (self.answer,) if isinstance(self.answer, str) else self.answer

    def _read(self, answer: Any) -> list[str]:
        if isinstance(answer, str) and not self._keys_for(answer):
            parts = re.findall(r"[^,\s]+", answer)
        else:
            parts = list(answer) if isinstance(answer, list | tuple | set) else [answer]
        chosen = [self._keys_for(part) for part in parts]
        if not chosen or any(len(keys) != 1 for keys in chosen):
            raise InputError(
                f"{shown(answer)} is not one of the options. "
                f"Choose from {', '.join(map(repr, self.options))}."
            )
        return [key for key in self.options if [key] in chosen]

    def _keys_for(self, part: Any) -> list[str]:
        """By key or by text. Brackets and case are overlooked only if nothing fits with them."""
        typed = part if isinstance(part, str) else shown(part)
        texts = {key: option.text for key, option in self.options.items()}
        for plain in str, _bare, lambda text: _bare(text).lower():
            for spellings in {key: key for key in texts}, texts:
                if keys := [key for key, text in spellings.items() if plain(text) == plain(typed)]:
                    return keys
        return []


def _bare(text: str) -> str:
    return text.strip(" ().")
