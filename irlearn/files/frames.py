"""DataFrames of users' text. This loads pandas, so import it only when one is asked for."""

import re
from typing import Any

import pandas as pd

_STARTS_A_FORMULA = re.compile(r"[$\\]")


class LiteralFrame(pd.DataFrame):
    """A DataFrame in which Jupyter finds no formula."""

    @property
    def _constructor(self) -> type["LiteralFrame"]:
        return LiteralFrame

    def _repr_html_(self) -> str | None:
        html = pd.DataFrame(self)._repr_html_()  # type: ignore[operator]
        return _STARTS_A_FORMULA.sub(r"<span>\g<0></span>", html) if html else None


def data_frame(data: Any, **layout: Any) -> pd.DataFrame:
    """A plain DataFrame, unless it holds text that Jupyter would typeset."""
    frame = pd.DataFrame(data, **layout)
    words: list[Any] = [frame.index, frame.columns, *(frame[name] for name in frame)]
    texts = ("".join(each.tolist()) for each in words if each.dtype.kind == "O")
    return LiteralFrame(frame) if any(map(_STARTS_A_FORMULA.search, texts)) else frame
