"""Triangles, and the angles that share a ratio."""

from correction.rules.formula import Formula

ENTRIES = (
    Formula(
        "cosine-rule",
        "The cosine rule",
        "a^2 = b^2 + c^2 - 2*b*c*cos(A)",
        cue=r"triang\w*|bearing & °|degree|circ",
        slips=("(b^2 + c^2 - 2*b*c)*cos(A)",),
    ),
    Formula(
        "cosine-rule-for-an-angle",
        "The cosine of an angle of a triangle",
        "cos(A) = (b^2 + c^2 - a^2)/(2*b*c)",
        cue=r"triang\w* & angle",
    ),
    Formula(
        "sine-rule",
        "The sine rule",
        "a = b*sin(A)/sin(B)",
        cue=r"triang\w*|bearing & °|degree|circ",
        slips=("b*A/B",),
    ),
    Formula(
        "opposite-from-hypotenuse",
        "The opposite side",
        "y = h*sin(t)",
        cue=r"ladder|hypotenuse|ramp|slope|string|right.angle & °|degree|circ",
        slips=("h/sin(t)",),
    ),
    Formula(
        "adjacent-from-hypotenuse",
        "The adjacent side",
        "x = h*cos(t)",
        cue=r"ladder|hypotenuse|ramp|slope|string|right.angle & °|degree|circ",
        slips=("h/cos(t)",),
    ),
    Formula(
        "opposite-from-adjacent",
        "The opposite side",
        "y = x*tan(t)",
        cue=r"elevation|depression|shadow|right.angle & °|degree|circ",
        slips=("x/tan(t)",),
    ),
    Formula(
        "hypotenuse-from-opposite",
        "The hypotenuse",
        "h = y/sin(t)",
        cue=r"ladder|hypotenuse|ramp|string|right.angle & °|degree|circ",
    ),
    Formula(
        "second-angle-for-sine",
        "The other angle with the same sine",
        "y = 180 - x",
        cue=r"sine? & °|degree|circ",
        slips=("360 - x", "180 + x", "90 + x"),
        because="Sine is positive in the first and second quadrants",
    ),
    Formula(
        "second-angle-for-cosine",
        "The other angle with the same cosine",
        "y = 360 - x",
        cue=r"cos|cosine & °|degree|circ",
        slips=("180 - x", "180 + x"),
        because="Cosine is symmetrical about 0° and 360°",
    ),
    Formula(
        "second-angle-for-tangent",
        "The next angle with the same tangent",
        "y = 180 + x",
        cue=r"tan|tangent & °|degree|circ",
        slips=("180 - x", "360 - x"),
        because="Tangent repeats every 180°",
    ),
)
