"""A measure's own code, for reading."""

import inspect
from collections.abc import Callable
from textwrap import dedent
from typing import Any

from irlearn.measures.confusion_matrix import rate_only
from irlearn.measures.names import MeasureLike, resolve_loosely
from irlearn.measures.precision_recall_curve import curve_of, precision_recall_curve


class SourceCode(str):
    """Python source, which a notebook shows highlighted."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        # Jupyter highlights a fenced block in the colours of the reader's theme.
        return f"```python\n{self}\n```"


def source(measure: MeasureLike | Callable[..., Any]) -> SourceCode:
    """The code that computes a measure, in lessons and on big files alike.

    Its `query` is a ranking that has been checked and joined with its judgments: `hits(k, rel)`
    lists the ranks of the relevant results, and `judged(k)` each judged result's rank and grade.

    >>> source("Success")
    def success_of(query: JudgedRanking, k: int | None, rel: float) -> float:
        hits = query.hits(k, rel)  # the ranks of the relevant results
        return 1.0 if hits else 0.0
    """
    functions: list[Callable[..., Any]]
    if measure is precision_recall_curve:
        functions = [curve_of]
    elif rate := rate_only(measure):
        functions = [rate.method]
    else:
        definition = resolve_loosely(measure).definition
        functions = [definition.arithmetic]
        if (divisor := definition.micro_weight) and divisor.__name__ in functions[
            0
        ].__code__.co_names:
            functions.append(divisor)
        if definition.is_mean:
            functions.append(definition.mean.arithmetic)
    return SourceCode(
        "\n\n\n".join(dedent(inspect.getsource(function)).rstrip() for function in functions)
    )
