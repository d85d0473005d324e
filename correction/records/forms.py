"""The forms that a question can demand of its answer."""

from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType


class Shape(StrEnum):
    """A form that a question can demand of its answer."""

    SIMPLEST = "simplest"
    EXPANDED = "expanded"
    FACTORISED = "factorised"
    EXACT = "exact"
    MIXED_NUMBER = "mixed-number"
    STANDARD_FORM = "standard-form"
    SINGLE_FRACTION = "single-fraction"
    RATIONAL_DENOMINATOR = "rational-denominator"
    DECIMAL_PLACES = "decimal-places"
    SIGNIFICANT_FIGURES = "significant-figures"


@dataclass(frozen=True)
class Form:
    shape: Shape
    digits: int = 0

    @property
    def name(self) -> str:
        return f"{self.shape}:{self.digits}" if self.is_accuracy else str(self.shape)

    @property
    def is_accuracy(self) -> bool:
        return self.shape in (Shape.DECIMAL_PLACES, Shape.SIGNIFICANT_FIGURES)

    @property
    def phrase(self) -> str:
        """It completes "give the answer …"."""
        if self.shape is Shape.DECIMAL_PLACES and not self.digits:
            return "to the nearest whole number"
        return PHRASES[self.shape].format(self.digits, "s" * (self.digits != 1))


PHRASES = {
    Shape.SIMPLEST: "in its simplest form",
    Shape.EXPANDED: "expanded",
    Shape.FACTORISED: "fully factorised",
    Shape.EXACT: "as an exact value",
    Shape.MIXED_NUMBER: "as a mixed number",
    Shape.STANDARD_FORM: "in standard form",
    Shape.SINGLE_FRACTION: "as a single fraction",
    Shape.RATIONAL_DENOMINATOR: "with no root in the denominator",
    Shape.DECIMAL_PLACES: "to {} decimal place{}",
    Shape.SIGNIFICANT_FIGURES: "to {} significant figure{}",
}
DIGITS = {Shape.DECIMAL_PLACES: range(7), Shape.SIGNIFICANT_FIGURES: range(1, 7)}
ANY_FORM = "any"
FORMS = MappingProxyType(
    {ANY_FORM: "in any form"}
    | {
        (form := Form(shape, n)).name: form.phrase
        for shape in Shape
        for n in DIGITS.get(shape, [0])
    }
)
"""Each form that a teacher can demand, by name, with its phrase."""
