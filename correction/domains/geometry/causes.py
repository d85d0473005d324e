"""Wrong lengths and angles put into a right formula."""

import math

from correction.evidence.causes import Cause
from correction.records.result import ErrorType

ENTRIES = (
    Cause(
        "diameter-as-radius",
        "Using the diameter as the radius",
        truth="The radius is half of the diameter",
        hint="Does the problem give the radius or the diameter? Which do you need?",
        error_type=ErrorType.MISREAD,
        cue=r"diameter|across",
        should=lambda x, givens: [x / 2] * (x in givens),
        example=(
            "A cone has diameter 10 cm and height 9 cm. Find its volume.",
            "235.6",
            "r = 10|V = π × 10² × 9 ÷ 3 = 942.5",
        ),
    ),
    Cause(
        "radius-as-diameter",
        "Using the radius as the diameter",
        truth="The diameter is twice the radius",
        hint="Does the problem give the radius or the diameter? Which do you need?",
        error_type=ErrorType.FORMULA_MISUSE,
        cue=r"radius & circumference|perimeter|wheel|around",
        should=lambda x, givens: [2 * x] * (x in givens),
        is_easily_met=True,
        example=(
            "A wheel of radius 30 cm turns 5 times. How far does it go?",
            "942 cm",
            "30 × 5 × π = 471",
        ),
    ),
    Cause(
        "slant-as-height",
        "Using the slant height as the height",
        truth="The height is at right angles to the base, so it is not the sloping side",
        hint="Is that length at right angles to the base?",
        error_type=ErrorType.MISREAD,
        cue=r"slant|sloping",
        should=lambda x, givens: [
            math.sqrt(x * x - y * y) for y in sorted(givens) if y < x and x in givens
        ],
        example=(
            "A cone has radius 5 cm and slant height 13 cm. Find its volume.",
            "314",
            "h = 13|V = π × 25 × 13 ÷ 3 = 340",
        ),
    ),
    Cause(
        "degrees-for-radians",
        "Using degrees where radians are needed",
        truth="This formula needs the angle in radians",
        hint="Which unit of angle is this formula for?",
        error_type=ErrorType.UNITS,
        cue=r"arc\b|sector|segment|radian|angular & °|degree",
        should=lambda x, givens: [math.radians(x)] * (x in givens and x >= 10),
        example=(
            "Find the length of an arc of radius 9 cm and angle 140°.",
            "22.0 cm",
            "s = rθ|s = 9 × 140 = 1260",
        ),
    ),
    Cause(
        "root-not-taken",
        "Leaving a length squared",
        truth="This is the square of what is wanted, so its root is still to be taken",
        hint="Is this the length, or the square of the length?",
        error_type=ErrorType.FORMULA_MISUSE,
        cue=r"radius|distance|length|magnitude|modulus|deviation",
        should=lambda x, _: [math.sqrt(x)] * (x > 4),
        is_easily_met=True,
        example=(
            "A wire runs along the vector (2, 3, 6). Find its cost at £5 a unit of length.",
            "£35",
            "4 + 9 + 36 = 49|49 × 5 = 245",
        ),
    ),
)
