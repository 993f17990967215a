"""A short cut for long TREC files that are just as a program writes them: a query at a time.

Short cuts have no errors or notes of their own. At anything doubtful they give up, and the file is
read in the usual way. Property tests hold all the ways equal.
"""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from itertools import chain
from math import isfinite
from pathlib import Path

from .columns import Chooser, Columns
from .files import looks_like_json, read_chunks, size_of
from .layout import SAMPLE_LINES, Layout, find_layout
from .ranks import contradict
from .results import Results, in_order, with_ties_in_order
from .rows import Kind
from .text_files import MAX_LINE, check_line_lengths

LONG_BYTES = 2**17
_LONGEST_STRETCH = 2**26  # characters that may wait for the next block
_MARK = "\0"
_LINE_START = re.compile(r"\n([^\s#]\S*)[ \t]")
_TWO_CELLS = re.compile(r"\n\S+[ \t]+\S+[ \t]|\n")
_LAST_CELL = re.compile(r"[ \t]\S+[ \t]*$|$")


class Doubtful(ValueError):
    """Only the usual way of reading can say what this file means."""


def require(condition: object) -> None:
    if not condition:
        raise Doubtful


def tidy_blocks(
    chunks: Iterator[bytes], path: Path, kind: Kind, columns: Columns | None
) -> tuple[Layout, Iterator[bytes]]:
    """A file's layout, and what follows its header, in blocks of whole lines."""
    blocks, first = _whole_lines(chunks), b""
    while first.count(b"\n") < 2 * SAMPLE_LINES and (block := next(blocks, None)):
        first += block
    text = _as_text(first, path)
    require(not looks_like_json(path, text))
    layout = find_layout(text, Chooser(kind, str(path), columns))
    if layout is None or layout.notes or layout.separator == ";" or "documents" in layout.positions:
        raise Doubtful
    require(layout.positions.keys().isdisjoint({"system+", "subtopic", "distance"}))
    return layout, chain([first.split(b"\n", layout.header_line)[-1]], blocks)


def _whole_lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1
        require(len(rest) < MAX_LINE)
        if end:
            block, rest = b"".join([rest, memoryview(chunk)[:end]]), b""
            yield block.replace(b"\r\n", b"\n") if b"\r" in block else block
        rest += chunk[end:]
    if rest:
        yield rest + b"\n"


def _as_text(block: bytes, path: Path) -> str:
    require(b"\r" not in block and b"\0" not in block)
    text = block.decode().replace("\ufeff", "")
    check_line_lengths(text, str(path))
    return text


def read_tidy_qrels(path: Path, columns: Columns | None) -> dict[str, dict[str, float]] | None:
    judgments: dict[str, dict[str, float]] = {}
    whole_number = cache(_whole_number)
    with suppress(ValueError):
        for query, cells in _queries(path, "qrels", columns):
            require("grade" in cells and query not in judgments)
            grades = map(whole_number, cells["grade"])
            judgments[query] = dict(zip(cells["document"], grades, strict=True))
            require(len(judgments[query]) == len(cells["document"]))
        return judgments
    return None


def read_tidy_run(path: Path, columns: Columns | None) -> dict[str, Results] | None:
    rankings: dict[str, Results] = {}
    usual_ranks: list[str] = []
    with suppress(ValueError):
        for query, cells in _queries(path, "run", columns):
            require("score" in cells and query not in rankings)
            documents, scores = cells["document"], list(map(float, cells["score"]))
            require(isfinite(sum(scores)))
            require(len(set(documents)) == len(documents))
            usual_ranks += map(str, range(len(usual_ranks) + 1, len(documents) + 1))
            is_sorted = scores == sorted(scores, reverse=True)
            if "rank" not in cells:
                require(len(scores) == 1 or scores != sorted(scores) or scores[0] == scores[-1])
            elif not is_sorted or cells["rank"] != usual_ranks[: len(documents)]:
                require(not contradict(list(map(int, cells["rank"])), scores))
            rankings[query] = (with_ties_in_order if is_sorted else in_order)(documents, scores)
        return rankings
    return None


def _whole_number(cell: str) -> int:
    require(re.fullmatch(r"-?[0-9]{1,15}", cell))
    return int(cell)


def _queries(
    path: Path, kind: Kind, columns: Columns | None
) -> Iterator[tuple[str, dict[str, list[str]]]]:
    """Each stretch of lines that start with one query, as its cells for each role."""
    require(size_of(path) >= LONG_BYTES)
    with closing(read_chunks(path)) as chunks:
        layout, blocks = tidy_blocks(chunks, path, kind, columns)
        positions, ending = dict(layout.positions), ""
        require("system" not in positions and layout.separator is None and positions["query"] == 0)
        has_tag = "tag" in positions  # every line must end with the same one, so it needs no cell
        require(positions.pop("tag", layout.width - 1) == layout.width - 1)
        # So must an unused second cell, such as Q0, be the same in all of a query's lines.
        has_filler = 1 not in positions.values()
        positions = {role: at - has_filler for role, at in positions.items() if at}
        width = layout.width - has_tag - has_filler
        for query, prefix, lines in _stretches(_as_text(block, path) for block in blocks):
            if has_tag and not ending:
                require(ending := _LAST_CELL.findall(lines.split("\n", 2)[1])[0])
            # One split of all the lines is quickest. The marks show whether each line was whole.
            require(lines.endswith(ending))
            joint = ending + (_TWO_CELLS.findall(lines[:200])[0] if has_filler else prefix)
            mark = f" {_MARK}".ljust(len(joint))  # text of the same length is quickest to replace
            marked = (ending + lines.removesuffix(ending)).replace(joint, mark)
            cells, count = marked.split(), lines.count("\n")
            require(len(cells) == count * width and cells[::width].count(_MARK) == count)
            by_role = {role: cells[at::width] for role, at in positions.items()}
            if "+" in lines:  # perhaps an id that a spreadsheet has rounded
                require("+" not in query + "".join(by_role["document"]))
            if "_" in lines:  # which Python would read inside a number
                require("_" not in "".join(by_role.get("score", []) + by_role.get("rank", [])))
            yield query, by_role


def _stretches(blocks: Iterator[str]) -> Iterator[tuple[str, str, str]]:
    """A query, the text that starts each of its lines, and those lines, each after a line feed."""
    text = "\n"
    for block in chain([next(blocks).lstrip()], blocks, [""]):
        text, end = text + block, 0
        while line_start := _LINE_START.match(text, start := end):
            prefix = line_start[0]
            while text.startswith(prefix, end):
                end = text.index("\n", text.rindex(prefix, end, end + len(prefix) + 4096) + 1)
            if block and end == len(text) - 1:  # it may go on in the next block
                break
            yield line_start[1], prefix, text[start:end]
        text = text[start:]
        require(len(text) < _LONGEST_STRETCH and (line_start or text.isspace()))
