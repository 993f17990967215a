"""The collection as dots, with the relevant set and the retrieved set overlapping in it.

The dots stand on a grid. The two sets are a block in its middle, of three regions side by side:
missed, found, and false alarms. All the other documents crowd around that block.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, count, product

from irlearn.text import counted

from .chart import HEIGHT, WIDTH, Axis, Box, Chart, Mark, Note, Points
from .style import BLUE, GREEN, GREY, ORANGE

COLUMNS, ROWS, PITCH = 35, 14, 11
MOST_DOTS = 200  # as many as find room, however they are split
FEW_DOTS = 60  # in sets that have a scale of their own
IN_A_ROW = 5  # dots, while there is room, which makes them easy to count
LABEL_ROWS = 3  # of the block: the two sets' names, and the regions' counts
Cell = tuple[float, float]  # a column and a row, counted from the top left

MEANINGS = "FN: missed     TP: found     FP: false alarms     TN: rightly left out"


@dataclass(frozen=True)
class Block:
    """Where the two sets lie on the grid."""

    widths: tuple[int, ...]  # of the three regions, in columns
    depth: int  # the rows for dots
    spacing: float  # from dot to dot, in cells

    @classmethod
    def holding(cls, dots: Sequence[int]) -> "Block":
        if max(dots) <= 3 * IN_A_ROW:  # So few can be drawn large.
            return cls((7, 7, 7), 5, 1.45)
        depth = min(max(5, math.ceil(max(dots) / IN_A_ROW)), ROWS - LABEL_ROWS - 1)
        return cls(tuple(max(IN_A_ROW, math.ceil(each / depth)) for each in dots), depth, 1)

    @property
    def starts(self) -> list[int]:
        """Each region's first column, and where a fourth would start. Outlines run between."""
        left = (COLUMNS - sum(self.widths) - 2) // 2
        return list(accumulate((width + 1 for width in self.widths), initial=left))

    @property
    def top(self) -> int:
        return (ROWS - self.depth - LABEL_ROWS + 1) // 2

    @property
    def bottom(self) -> int:
        return self.top + self.depth + LABEL_ROWS

    def cells(self, region: int) -> list[Cell]:
        """The places for one region's dots, row by row."""
        across = round(self.widths[region] / self.spacing)
        left = self.starts[region] + (self.widths[region] - 1 - (across - 1) * self.spacing) / 2
        return [
            (left + column * self.spacing, self.top + 1.1 + (row + 1) * self.spacing)
            for row, column in product(range(self.depth), range(across))
        ]


@lru_cache(maxsize=256)
def sets_chart(*, tp: int, fp: int, fn: int, tn: int, whole: str = "Collection") -> Chart:
    """The picture of any four counts. `whole` is what to call all of them together."""
    total = tp + fp + fn + tn
    inside, outside = _units(tp + fp + fn, tn)
    block = Block.holding([math.ceil(size / inside) for size in (fn, tp, fp)])
    marks: list[Mark] = [
        Box((1, WIDTH - 1), (_y(ROWS + 0.5), HEIGHT - 1), GREY, opacity=0.05),
        Note(9, HEIGHT - 20, f"{whole} {total:,}", "left", bold=True),
        Note(WIDTH - 9, HEIGHT - 20, f"TN {tn:,}", "right"),
        *_outlines(block, relevant=tp + fn, retrieved=tp + fp),
    ]
    regions = ("FN", fn, ORANGE), ("TP", tp, GREEN), ("FP", fp, BLUE)
    for region, (name, size, colour) in enumerate(regions):
        middle = block.starts[region] + (block.widths[region] - 1) / 2
        marks.append(Note(_x(middle), _y(block.top + 1.85), f"{name} {_briefly(size)}"))
        look = Points((), (), colour, filled=name != "FP", size=6 * block.spacing)
        marks += _dots(block.cells(region), size / inside, look)
    scale = f"A dot is {counted(inside, 'document')}"
    if inside == outside:
        scale, look = f"{scale}.", Points((), (), GREY, size=3.5)
    else:
        scale, look = f"{scale}, but a square is {outside:,}.", Points((), (), GREY, marker="s")
    marks += _dots(_around(block), tn / outside, look)
    marks += [Note(WIDTH / 2, 11, MEANINGS), Note(WIDTH / 2, -2, scale, bold=outside > 1)]
    description = (
        f"{whole}: {counted(total, 'document')}, with {tp + fn:,} relevant and {tp + fp:,} "
        f"retrieved. The sets share {tp:,} (TP), with {fn:,} missed (FN), "
        f"{counted(fp, 'false alarm')} (FP) and {tn:,} rightly left out (TN). {scale}"
    )
    return Chart(Axis("", 0, WIDTH), Axis("", 0, HEIGHT), tuple(marks), description, framed=False)


def _outlines(block: Block, *, relevant: int, retrieved: int) -> list[Mark]:
    """The two sets. One reaches higher and the other lower, to hold its name."""
    first, second, third, end = (_x(start - 1) for start in block.starts)
    top, bottom = block.top, block.bottom
    return [
        Box((first, third), (_y(bottom - 1.25), _y(top - 1.3)), GREEN),
        Box((second, end), (_y(bottom + 0.3), _y(top + 0.25)), BLUE, "--"),
        Note(first + 7, _y(top + 0.3), f"Relevant {_briefly(relevant)}", "left", bold=True),
        Note(end - 7, _y(bottom + 0.35), f"Retrieved {_briefly(retrieved)}", "right", bold=True),
    ]


def _units(in_sets: int, others: int) -> tuple[int, int]:
    """How many documents a mark stands for, inside the sets and outside them.

    The two are equal unless the sets would then be too small to see.
    """
    common = _round_unit((in_sets + others) / MOST_DOTS)
    if in_sets <= FEW_DOTS or in_sets < 2 * common:
        return _round_unit(in_sets / FEW_DOTS), common
    return common, common


def _round_unit(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is enough."""
    units = (first * 10**power for power in count() for first in (1, 2, 5))
    return int(next(unit for unit in units if unit >= least))


def _briefly(size: int) -> str:
    """A count in the room that a region has. The description gives it in full."""
    for unit, letter in (10**9, "bn"), (10**6, "M"), (10**3, "k"):
        if size >= max(unit, 10_000):
            return (
                f"≈{size / unit:.0f}{letter}"
                if size >= 10 * unit
                else f"≈{size / unit:.1f}{letter}"
            )
    return f"{size:,}"


@lru_cache(maxsize=64)
def _around(block: Block) -> list[Cell]:
    """The cells that are clear of the block, from the middle of the picture outwards."""
    columns = range(block.starts[0] - 1, block.starts[-1])
    rows = range(block.top - 1, block.bottom + 1)
    grid = product(range(COLUMNS), range(ROWS))
    free: list[Cell] = [(x, y) for x, y in grid if x not in columns or y not in rows]
    return sorted(
        free, key=lambda cell: math.hypot(cell[0] - (COLUMNS - 1) / 2, 2 * cell[1] - ROWS + 1)
    )


def _dots(cells: Sequence[Cell], amount: float, look: Points) -> list[Mark]:
    """Whole dots, and then one whose area shows what is left over."""
    whole, rest = int(amount), amount % 1

    def at(some: Sequence[Cell], size: float) -> Points:
        x, y = tuple(_x(column) for column, _ in some), tuple(_y(row) for _, row in some)
        return replace(look, x=x, y=y, size=size)

    last = cells[whole : whole + 1] if rest else []
    return [at(cells[:whole], look.size), at(last, max(1, round(look.size * math.sqrt(rest), 1)))]


def _x(column: float) -> float:
    return WIDTH / 2 + PITCH * (column - (COLUMNS - 1) / 2)


def _y(row: float) -> float:
    return HEIGHT - 28 - PITCH * row
