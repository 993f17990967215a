"""A short cut for long TREC files that are just as a program writes them: a query at a time.

Short cuts have no errors or notes of their own. At anything doubtful they give up, and the file is
read in the usual way. Property tests hold all the ways equal.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import isfinite
from pathlib import Path

from .columns import Chooser, Columns
from .files import looks_like_json, read_text, size_of
from .layout import Layout, find_layout
from .ranks import contradict
from .results import Results, in_order
from .rows import Kind
from .text_files import check_line_lengths

LONG_BYTES = 2**17
_MARK = "\0"
_LINE_START = re.compile(r"\n([^\s#]\S*)[ \t]")
_LAST_CELL = re.compile(r"([ \t]\S+[ \t]*)\n")


class Doubtful(ValueError):
    """Only the usual way of reading can say what this file means."""


def require(condition: object) -> None:
    if not condition:
        raise Doubtful


def tidy_layout(text: str, path: Path, kind: Kind, columns: Columns | None) -> Layout:
    require(not looks_like_json(path, text))
    check_line_lengths(text, str(path))
    layout = find_layout(text, Chooser(kind, str(path), columns))
    if layout is None or layout.notes or layout.separator == ";" or "documents" in layout.positions:
        raise Doubtful
    require(layout.positions.keys().isdisjoint({"system+", "subtopic", "distance"}))
    return layout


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
            require(isfinite(sum(scores)) and "_" not in "".join(cells["score"]))
            require(len(set(documents)) == len(documents))
            usual_ranks += map(str, range(len(usual_ranks) + 1, len(documents) + 1))
            if "rank" not in cells:
                require(len(scores) == 1 or scores != sorted(scores) or scores[0] == scores[-1])
            elif cells["rank"] == usual_ranks[: len(documents)]:
                require(scores == sorted(scores, reverse=True))
            else:
                require(not contradict(list(map(int, cells["rank"])), scores))
                require("_" not in "".join(cells["rank"]))
            rankings[query] = in_order(documents, scores)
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
    text = read_text(path)
    layout = tidy_layout(text, path, kind, columns)
    require(
        "system" not in layout.positions
        and layout.separator is None
        and layout.positions["query"] == 0
    )
    text = text.split("\n", layout.header_line)[-1].lstrip()
    text = f"\n{text}\n"
    positions, ending = dict(layout.positions), ""
    if "tag" in positions:  # every line must end with the same one, so it needs no cell
        require(positions.pop("tag") == layout.width - 1)
        if not (last_cell := _LAST_CELL.search(text)):
            raise Doubtful
        ending = last_cell[1]
    end, width = 0, layout.width - bool(ending)
    while line_start := _LINE_START.match(text, start := end):
        prefix, query = line_start[0], line_start[1]
        while text.startswith(prefix, end):
            end = text.index("\n", text.rindex(prefix, end, end + len(prefix) + 4096) + 1)
        # One split of all the lines is quickest. The marks show whether each line was whole.
        lines = text[start:end]
        require(lines.endswith(ending))
        joint = ending + prefix
        mark = f" {_MARK}".ljust(len(joint))  # text of the same length is the quickest to replace
        marked = (ending + lines.removesuffix(ending)).replace(joint, mark)
        cells, count = marked.split(), lines.count("\n")
        require(len(cells) == count * width and cells[::width].count(_MARK) == count)
        by_role = {role: cells[at::width] for role, at in positions.items()}
        if "+" in lines:  # perhaps an id that a spreadsheet has rounded
            require("+" not in query + "".join(by_role["document"]))
        yield query, by_role
    require(text[end:].isspace())
