"""Working out a text file's separator, header and columns from its first lines."""

import csv
import re
from dataclasses import dataclass

from irlearn._errors import InputError, shown

from .columns import ITERATION, MAX_COLUMNS, Chooser, Positions
from .numbers import NUMBER_ROLES

SAMPLE_LINES = 200
MAX_TITLE_LINES = 20
_SEPARATORS = ("\t", ";", ",", "|", None)  # None is any run of white space, as in str.split
_NUMBER = re.compile(r"[-+−]?([\d.,]+(e[-+]?\d+)?|inf|infinity|nan)", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    separator: str | None
    width: int
    positions: Positions
    header_line: int = 0  # the data starts after it
    note: str | None = None


def find_layout(lines: list[tuple[int, str]], chooser: Chooser) -> Layout:
    """From numbered lines that are not blank."""
    data = [(number, line) for number, line in lines if not line.lstrip().startswith("#")] or lines
    for number, line in data[:MAX_TITLE_LINES]:
        if any(len(_cells(line, separator)) > MAX_COLUMNS for separator in _SEPARATORS[:-1]):
            raise InputError(
                f"In {chooser.name}, line {number}: there are more than {MAX_COLUMNS:,} columns, "
                "which is the limit. Give each judgment or result a line of its own."
            )
    return _with_header(data, chooser) or _without_header(data, chooser)


def _with_header(lines: list[tuple[int, str]], chooser: Chooser) -> Layout | None:
    for index, (number, line) in enumerate(lines[:MAX_TITLE_LINES]):
        for separator in _SEPARATORS:
            header = _cells(line, separator)
            if len(header) > MAX_COLUMNS or not chooser.is_header(header) or _fits(header, chooser):
                continue
            positions = chooser.from_header(header)
            for above, title in lines[:index]:
                cells = _cells(title, separator)
                if len(cells) == len(header) and _holds_data(cells, positions):
                    raise InputError(
                        f"In {chooser.name}, line {above} looks like data, but the header comes "
                        f"later, on line {number}. Move the header to the top, and keep only one."
                    )
            return Layout(separator, len(header), positions, number)
    return None


def _without_header(lines: list[tuple[int, str]], chooser: Chooser) -> Layout:
    samples = {sep: [_cells(line, sep) for _, line in lines] for sep in _SEPARATORS}

    def merit(separator: str | None) -> tuple[int, bool, int]:
        sample = samples[separator]
        fitting = sum(_fits(cells, chooser) for cells in sample)
        # Where spaces and tabs both work, spaces are taken to separate too, unless that would cut
        # an id such as "query 1" in two.
        is_trec = all(len(cells) > 3 and cells[1] in ITERATION for cells in sample)
        spaces = separator is None and (is_trec or sample == samples["\t"])
        return fitting, spaces, 0 if fitting else len(sample[0]) * (1 if separator is None else 2)

    present = [sep for sep in _SEPARATORS if sep is None or any(sep in line for _, line in lines)]
    separator = max(present, key=merit)
    number, sample = lines[0][0], samples[separator]
    has_words = not any(map(_NUMBER.fullmatch, sample[0])) and not _fits(sample[0], chooser)
    if has_words and len(sample) > 1 and _fits(sample[1], chooser):
        if not chooser.given:
            if len(sample[0]) == len(sample[1]) and not re.search(r"\d", lines[0][1]):
                chooser.from_header(sample[0])  # says which name is not known
        else:
            positions = chooser.without_header(sample, f"line {number}")
            note = f"In {chooser.name}, line {number} was taken as a header: {shown(sample[0])}."
            return Layout(separator, len(sample[0]), positions, number, note)
    return Layout(separator, len(sample[0]), chooser.without_header(sample, f"line {number}"))


def _cells(line: str, separator: str | None) -> list[str]:
    if separator is None:
        return line.split()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def _fits(cells: list[str], chooser: Chooser) -> bool:
    """Whether a line reads as data in a file without a header."""
    positions = chooser.for_width(len(cells))
    if positions is None or not _holds_data(cells, positions):
        return False
    return any(role in NUMBER_ROLES for role in positions) or not chooser.is_header(cells)


def _holds_data(cells: list[str], positions: Positions) -> bool:
    return all(
        _NUMBER.fullmatch(cells[column]) if role in NUMBER_ROLES else cells[column]
        for role, column in positions.items()
    )
