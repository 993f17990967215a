"""Write exercises of your own, of the kinds that the lessons use. See docs/exercises.md.

>>> import irlearn as ir
>>> from irlearn.authoring import ByHand, check_exercise
>>> task = ByHand(question="What is AP?", measure="AP", data=ir.from_grades("NRR", missed=1))
>>> check_exercise(task).passed
True
>>> ir.exercise(task).check("7/12").mistakes
('ap-over-hits',)
"""

from .exercises.checking import check_exercise
from .exercises.choice import Choice, Option
from .exercises.coding import WriteFunction, WriteMeasure
from .exercises.computing import ByHand, Numeric
from .exercises.construct import Construct, require, require_that
from .exercises.forms import Ranked, a_number, a_ranking, an_order, tuple_of

__all__ = [
    "ByHand",
    "Choice",
    "Construct",
    "Numeric",
    "Option",
    "Ranked",
    "WriteFunction",
    "WriteMeasure",
    "a_number",
    "a_ranking",
    "an_order",
    "check_exercise",
    "require",
    "require_that",
    "tuple_of",
]
