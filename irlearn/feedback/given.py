"""A number as someone gave it, and the values that it may stand for."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from typing import Any, TypeVar

from irlearn.errors import InputError, shown

Key = TypeVar("Key")

MAX_DIGITS_BY_HAND = 4

_PLAIN = r"\d{1,30}(?:\.\d{1,30})?"
_FRACTION = re.compile(rf"([-+]?{_PLAIN})\s*/\s*({_PLAIN})")
_DECIMAL = re.compile(r"([-+]?(?:\d{1,30}\.?\d{0,60}|\.\d{1,60})(?:e[-+]?\d{1,2})?)\s*(%?)")
_DECIMAL_COMMA = re.compile(r"[-+]?(?:0,\d+|\d+,(?:\d\d?|\d{4,}))\s*%?")  # but not 1,000


class Fit(IntEnum):
    """How well a given number stands for a value, best first."""

    EXACT = 0
    ROUNDED = 1
    TRUNCATED = 2
    CLOSE = 3  # as when the steps were rounded along the way
    COARSE = 4  # rounded too far to tell
    NONE = 5


@dataclass(frozen=True)
class Given:
    value: float
    text: str
    places: int | None  # decimal places written; None for a fraction, which is never rounded

    def fit(self, value: float) -> Fit:
        gap = abs(value - self.value)
        if math.isclose(value, self.value, rel_tol=1e-7, abs_tol=1e-12):
            return Fit.EXACT
        if self.places is None:
            return Fit.NONE
        if self.places and self.value:
            places = self._places_meant()
            unit = 10.0**-places
            if gap <= unit / 2 * (1 + 1e-6):
                return Fit.ROUNDED
            if places == self.places and gap < unit * (1 - 1e-6) and value / self.value > 1:
                return Fit.TRUNCATED
            # Terms or logarithms that are rounded to two places leave about this much error.
            drift = max(abs(value) / 100, min(0.005, abs(value) / 20))
            if self.places >= 2 and gap <= drift + unit / 2:
                return Fit.CLOSE
        # Most scores lie between 0 and 1, and nobody means 0.6 by 1.
        written = max(self.places, 1) if abs(self.value) <= 1 else self.places
        return Fit.COARSE if gap <= 10.0**-written / 2 * (1 + 1e-6) else Fit.NONE

    def _places_meant(self) -> int:
        """Python drops the last digit of 0.50, so 0.5 is read as two digits, not as one."""
        return max(self.places or 0, 2, 1 - math.floor(math.log10(abs(self.value))))

    def width(self, digits_of_a_fraction: int) -> float:
        """The range of values that fit it, rounded or cut short. A fraction is as its decimal."""
        if self.places == 0 or not self.value:
            return 1
        places = _places(Decimal(repr(self.value))) if self.places is None else self.places
        simple = Fraction(self.value).limit_denominator(1000)
        if places > 8 and math.isclose(simple, self.value):
            # There are about d² / 3 fractions that are as simple as one with the denominator d.
            return min(3 / simple.denominator**2, 2 * 10.0**-digits_of_a_fraction)
        return 2 * 10.0**-places

    def is_rounding_of(self, right: float) -> bool:
        """Whether working by hand, rounding on the way or at the end, could lead here."""
        digits = len(f"{self.value:.{self.places or 0}f}".strip("-0.").replace(".", ""))
        # A perfect score is a claim of its own, not a rounding.
        return self.fit(right) <= Fit.CLOSE and digits <= MAX_DIGITS_BY_HAND and self.value != 1

    def matches(self, values: Mapping[Key, float]) -> list[Key]:
        """The keys of the values that this may be, best first. Truncation is a last resort."""
        fits = {key: self.fit(value) for key, value in values.items()}
        worst = Fit.ROUNDED if min(fits.values(), default=0) <= Fit.ROUNDED else Fit.TRUNCATED
        return sorted((key for key in fits if fits[key] <= worst), key=fits.__getitem__)

    def agrees(self, right: float, rivals: Mapping[Key, float]) -> bool:
        """Whether this is the right value, with no rival that explains it better."""
        return self.fit(right) <= min([Fit.TRUNCATED, *map(self.fit, rivals.values())])

    def may_be_rounded(self, right: float) -> bool:
        """Whether more digits could show this to be right after all."""
        return self.fit(right) in (Fit.ROUNDED, Fit.TRUNCATED, Fit.COARSE)

    def nearly(self, right: float) -> bool:
        """Whether this is right to about three digits, whatever the digits after them."""
        return self.fit(right) is Fit.CLOSE and math.isclose(self.value, right, rel_tol=1e-3)


def read_given(value: Any) -> Given:
    """A number of any type, or text such as "17/30", "0.50" or "56.7%". Text is never run."""
    if isinstance(value, str | Decimal):
        return _from_text(str(value))
    try:
        if isinstance(value, bytes | bytearray) or getattr(value, "ndim", 0) > 0:
            raise TypeError
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        raise _not_a_number(value) from None
    if not math.isfinite(number):
        raise _not_a_number(value)
    kind = getattr(getattr(value, "dtype", None), "kind", "")  # NumPy's
    if isinstance(value, int) or kind in ("i", "u", "b"):
        return Given(number, f"{number:.0f}", places=0)
    if isinstance(value, float) or kind == "f" or getattr(value, "is_Float", False):
        written = str(value) if kind else repr(number)
        short = written if len(written) < 15 else f"{number:.6g}"  # as for 3 / 7 typed in Python
        return Given(number, short, _places(Decimal(written)))
    return Given(number, str(value) if len(str(value)) < 40 else repr(number), places=None)


def _from_text(original: str) -> Given:
    text = original.strip().lower().replace("−", "-")
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    if (parts := _FRACTION.fullmatch(text)) and float(parts[2]):
        return Given(float(parts[1]) / float(parts[2]), text, places=None)
    if parts := _DECIMAL.fullmatch(text):
        number = Decimal(parts[1]).scaleb(-2 if parts[2] else 0)
        return Given(float(number), text, _places(number))
    raise _not_a_number(original)


def _places(number: Decimal) -> int:
    return max(0, -int(number.as_tuple().exponent))


def _not_a_number(value: Any) -> InputError:
    return InputError(
        f"Cannot read {shown(value)} as a number. Give one number, such as 0.375 or 3/8, "
        'or text such as "3/8" or "37.5%".'
    )
