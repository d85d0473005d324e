"""Mistakes in counting terms."""

from correction.evidence.causes import Cause
from correction.records.result import ErrorType

ENTRIES = (
    Cause(
        "one-term-out",
        "Counting one step too many or too few",
        truth="From the first term to the nth there are n - 1 steps",
        hint="How many steps are there from the first term to the third?",
        error_type=ErrorType.FORMULA_MISUSE,
        cue=r"\d(?:st|nd|rd|th) (?:term|row|week|month|year|day|pattern)",
        should=lambda x, givens: [x - 1] * (x in givens and x > 4 and x % 1 == 0),
        example=(
            "A pattern starts with 11 tiles and gains 6 each time. How many has the 30th pattern?",
            "185",
            "30 × 6 = 180|180 + 11 = 191",
        ),
    ),
)
