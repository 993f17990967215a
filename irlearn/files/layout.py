"""Working out a text file's separator, header and columns from its first lines."""

import csv
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from irlearn.errors import InputError, shown

from .columns import ITERATION, MAX_COLUMNS, Chooser, Positions, names_a_role
from .rows import NUMBER_ROLES

SAMPLE_LINES = 200
MAX_TITLE_LINES = 20
_SEPARATORS = ("\t", ";", ",", "|", None)  # None is any run of white space, as in str.split
_DATA_LINE = re.compile(r'^(?![ \t]*#).*[^\s,;|"].*', re.MULTILINE)
_COMMENT_LINE = re.compile(r"^#.*", re.MULTILINE)
_LETOR = re.compile(r"\s*[-+\d.]+\s+(qid:\S+\s+\d+:|\d+:\S+\s+\d+:)")
_NUMBER = re.compile(r"[-+−]?([\d.,]+(e[-+]?\d+)?|inf|infinity|nan)", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    separator: str | None
    width: int
    positions: Positions
    header_line: int = 0  # the data starts after it
    notes: tuple[str, ...] = ()


def find_layout(text: str, chooser: Chooser) -> Layout | None:
    """The layout, or None if the text has only blank lines and comments."""
    data = _numbered(_DATA_LINE, text)
    if not data:
        return None
    if _LETOR.match(data[0][1]):
        raise InputError(
            f"{chooser.name} is a learning-to-rank file (LETOR or SVMlight: grade qid:… features), "
            "which holds no results and need not name its documents. Load it with "
            "sklearn.datasets.load_svmlight_file(…, query_id=True), and pass records of (query, "
            "row number, grade) as the qrels and (query, row number, prediction) as the run."
        )
    start = next(_DATA_LINE.finditer(text)).start()
    above = _numbered(_COMMENT_LINE, text[:start])
    return (
        _with_header(data, chooser)
        or (_with_header_in_comment(*above[-1], data[0][1], chooser) if above else None)
        or _without_header(data, chooser)
    )


def _numbered(pattern: re.Pattern[str], text: str) -> list[tuple[int, str]]:
    lines, line, position = [], 1, 0
    for match in islice(pattern.finditer(text), SAMPLE_LINES):
        line += text.count("\n", position, match.start())
        position = match.start()
        lines.append((line, match[0]))
    return lines


def _with_header_in_comment(number: int, line: str, row: str, chooser: Chooser) -> Layout | None:
    """NumPy puts # before a header, and people give a column of row numbers that name."""
    for separator in _SEPARATORS:
        header, cells = _cells(line.lstrip("# "), separator), _cells(row, separator)
        if len(header) == len(cells) <= MAX_COLUMNS and chooser.is_header(header):
            with suppress(InputError):  # only a comment after all
                positions = chooser.from_header(header)
                if holds_data(cells, positions) and not ITERATION & {
                    cells[positions.get("document", 0)]
                }:
                    return Layout(separator, len(header), positions, number)
    return None


def _with_header(lines: list[tuple[int, str]], chooser: Chooser) -> Layout | None:
    for index, (number, line) in enumerate(lines[:MAX_TITLE_LINES]):
        below = [each for _, each in lines[index + 1 :]] or [line]
        for separator in _SEPARATORS:
            header = _cells(line, separator)
            if len(header) > MAX_COLUMNS or not chooser.is_header(header) or _fits(header, chooser):
                continue
            if separator is None and not any(len(each.split()) == len(header) for each in below):
                continue  # a title, such as "Judgments by query and document"
            positions = chooser.from_header(header, [_cells(each, separator) for each in below])
            for above, title in lines[:index]:
                cells = _cells(title, separator)
                if len(cells) == len(header) and holds_data(cells, positions):
                    raise InputError(
                        f"In {chooser.name}, line {above} looks like data, but the header comes "
                        f"later, on line {number}. Move the header to the top, and keep only one."
                    )
            return Layout(separator, len(header), positions, number)
    return None


def _without_header(lines: list[tuple[int, str]], chooser: Chooser) -> Layout:
    present = [sep for sep in _SEPARATORS if sep is None or any(sep in line for _, line in lines)]
    samples = {sep: [_cells(line, sep) for _, line in lines] for sep in present}
    has_tabs = "\t" in lines[0][1]

    def merit(separator: str | None) -> tuple[int, bool, int]:
        sample = samples[separator]
        fitting = sum(_fits(cells, chooser) for cells in sample)
        # Where spaces and tabs both work, spaces are taken to separate too, unless that would cut
        # an id such as "query 1" in two.
        is_trec = all(len(cells) > 3 and cells[1] in ITERATION for cells in sample)
        all_numbers = all(_NUMBER.fullmatch(cell) for cells in sample for cell in cells)
        spaces = separator is None and (
            is_trec or (all_numbers and has_tabs) or sample == samples.get("\t")
        )
        even = sum(len(cells) == len(sample[0]) > 1 for cells in sample)
        if separator and 2 * even > len(sample) and not re.search(r"\d", lines[0][1]):
            return len(sample) + 1, True, len(sample[0])  # a header, whose names may hold spaces
        return (fitting, spaces, 0) if fitting else (0, is_trec, len(sample[0]))

    separator = max(present, key=merit)
    number, sample = lines[0][0], samples[separator]
    if len(sample[0]) > MAX_COLUMNS:
        raise InputError(
            f"In {chooser.name}, line {number}: there are more than {MAX_COLUMNS:,} columns, "
            "which is the limit. Give each judgment or result a line of its own."
        )
    has_words = not any(map(_NUMBER.fullmatch, sample[0])) and not _fits(sample[0], chooser)
    above_data = has_words and len(sample) > 1 and _fits(sample[1], chooser)
    if above_data and chooser.given:
        positions = chooser.without_header(sample, f"line {number}")
        note = f"In {chooser.name}, line {number} was taken as a header: {shown(sample[0])}."
        return Layout(separator, len(sample[0]), positions, number, (note,))
    if has_words and not chooser.given and len(sample[0]) > 1:
        like_names = above_data and len(sample[0]) == len(sample[1]) and all(sample[0])
        if names_a_role(sample[0]) or (like_names and not re.search(r"\d", lines[0][1])):
            chooser.from_header(sample[0], sample[1:])  # says which name is not known
    positions = chooser.without_header(sample, f"line {number}")
    if not _may_be_a_header(sample, positions):
        return Layout(separator, len(sample[0]), positions)
    names = {role: sample[0][at] for role, at in positions.items()}
    note = (
        f"In {chooser.name}, line {number} was read as data: {shown(sample[0])}. If it is a "
        f"header, pass columns={names}."
    )
    return Layout(separator, len(sample[0]), positions, notes=(note,))


def _may_be_a_header(sample: list[list[str]], positions: Positions) -> bool:
    """Where no column holds numbers, a header shows only by being unlike the rows below it."""
    first, *rest = [cells for cells in sample if len(cells) == len(sample[0])]
    if not rest or any(role in NUMBER_ROLES for role in positions):
        return False
    query, *below = (cells[positions["query"]] for cells in [first, *rest])
    shape, *shapes = map(id_shape, [query, *below])
    return shape not in shapes and not query.isdigit()


def id_shape(id_: str) -> str:
    """What q1 and q25 have in common."""
    return re.sub(r"\d+", "0", id_)


def _cells(line: str, separator: str | None) -> list[str]:
    if separator is None:
        return line.split()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = [cell.strip().strip('"') for cell in line.split(separator)]
    return [cell.strip() for cell in cells]


def _fits(cells: list[str], chooser: Chooser) -> bool:
    """Whether a line reads as data in a file without a header."""
    positions = chooser.for_width(len(cells))
    if positions is None or not holds_data(cells, positions):
        return False
    return any(role in NUMBER_ROLES for role in positions) or not chooser.is_header(cells)


def holds_data(cells: list[str], positions: Positions) -> bool:
    return all(
        _NUMBER.fullmatch(cells[column]) if role in NUMBER_ROLES else cells[column]
        for role, column in positions.items()
    )
