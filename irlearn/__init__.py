"""Learn how search results are measured, and measure your own.

>>> import irlearn as ir
>>> judgments, ranking = ir.from_grades("RNRN", missed=1)
>>> round(ir.average_precision(judgments, ranking), 3)
0.556
"""

import lazy_loader

# The public names are listed in __init__.pyi. Each loads on first use, so that computing a
# measure never waits for sympy, matplotlib or pandas.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
