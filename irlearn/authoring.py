"""Write exercises, explorers and openers of your own, as the lessons do. See docs/exercises.md.

>>> import irlearn as ir
>>> from irlearn.authoring import ByHand, check_exercise
>>> task = ByHand(question="What is AP?", measure="AP", data=ir.from_grades("NRR", missed=1))
>>> check_exercise(task).passed
True
>>> ir.exercise(task).check("7/12").mistakes
('ap-over-hits',)
"""

from .display.chart import Axis, Bars, Box, Chart, Line, Note, Points, Rule
from .display.sets import sets_chart
from .display.style import BLUE, GREEN, GREY, ORANGE, PURPLE, grade_mark, tint
from .display.tables import Markup, Table
from .evaluation.significance import critical_t, null_distribution
from .exercises.checking import check_exercise
from .exercises.choice import Choice, Option
from .exercises.coding import WriteFunction, WriteMeasure
from .exercises.computing import ByHand, Numeric
from .exercises.construct import Construct, require, require_that
from .exercises.forms import Ranked, a_number, a_ranking, an_order, tuple_of
from .explorers.controls import Control, menu, slider
from .explorers.opener import Opener, bar_chart, list_view
from .explorers.scene import Scene, Settings, View
from .text import decimal

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "ORANGE",
    "PURPLE",
    "Axis",
    "Bars",
    "Box",
    "ByHand",
    "Chart",
    "Choice",
    "Construct",
    "Control",
    "Line",
    "Markup",
    "Note",
    "Numeric",
    "Opener",
    "Option",
    "Points",
    "Ranked",
    "Rule",
    "Scene",
    "Settings",
    "Table",
    "View",
    "WriteFunction",
    "WriteMeasure",
    "a_number",
    "a_ranking",
    "an_order",
    "bar_chart",
    "check_exercise",
    "critical_t",
    "decimal",
    "grade_mark",
    "list_view",
    "menu",
    "null_distribution",
    "require",
    "require_that",
    "sets_chart",
    "slider",
    "tint",
    "tuple_of",
]
