"""The text around one question's evidence, with what was found, missed and wasted marked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from irlearn.text import decimal, html_text, printable

from .style import GREEN, GREY, ORANGE, tint

AROUND = 60  # characters that are shown on each side of a marked stretch
LONGEST = 600  # of wasted text in one stretch
_LOOKS = {
    "found": f"background-color:{tint(GREEN, 0.35)};font-weight:bold",
    "missed": f"background-color:{tint(ORANGE, 0.25)};text-decoration:underline",
    "wasted": f"background-color:{tint(GREY, 0.25)};font-style:italic",
}
_KEY = {
    "found": "found: evidence that was retrieved",
    "missed": "missed: evidence that was not",
    "wasted": "wasted: retrieved, but not evidence",
}


@dataclass(frozen=True, repr=False)
class MarkedText:
    question: str
    scores: Mapping[str, float]
    stretches: Sequence[tuple[str, int, int, str]]  # in order: the document, start, end and fate
    texts: Mapping[str, str]

    def __repr__(self) -> str:
        lines = [self.question, self._scores()]
        for document, parts in self._documents():
            text = "".join(f"[{fate}: {text}]" if fate else text for text, fate in parts)
            lines += ["", f"{document}: {' '.join(text.split())}"]
        return printable("\n".join(lines))

    def _repr_html_(self) -> str:
        heading = f"<strong>{html_text(self.question)}</strong><br>{self._scores()}"
        return f"<div><div>{heading}</div>{self.passages()}</div>"

    def passages(self) -> str:
        """The marked text and its key, as HTML."""
        key = " ".join(_marked(words, fate) for fate, words in _KEY.items())
        return (
            "".join(
                f'<div style="margin:6px 0;line-height:1.6"><code>{html_text(document)}</code> '
                f"{''.join(_marked(*part) for part in parts)}</div>"
                for document, parts in self._documents()
            )
            + f'<div style="font-size:85%;line-height:1.8">{key}</div>'
        )

    def _scores(self) -> str:
        return " · ".join(f"{name} = {decimal(value)}" for name, value in self.scores.items())

    def _documents(self) -> Iterator[tuple[str, list[tuple[str, str]]]]:
        for document, stretches in groupby(self.stretches, key=lambda each: each[0]):
            text, parts, done = self.texts[document], [], 0
            for _, start, end, fate in stretches:
                parts.append((_cut(text[done:start], AROUND if done else 0, AROUND), ""))
                room = LONGEST // 2 if fate == "wasted" else end - start
                parts.append((_cut(text[start:end], room, room), fate))
                done = end
            yield document, [*parts, (_cut(text[done:], AROUND, 0), "")]


def _cut(text: str, head: int, tail: int) -> str:
    return text if len(text) <= head + tail + 3 else f"{text[:head]} … {text[len(text) - tail :]}"


def _marked(text: str, fate: str) -> str:
    if not fate:
        return html_text(text)
    return f'<span title="{fate}" style="{_LOOKS[fate]}">{html_text(text)}</span>'
