"""Coordinate geometry."""

from correction.rules.formula import Formula

ENTRIES = (
    Formula(
        "gradient",
        "The gradient of a line",
        "m = (y_2 - y_1)/(x_2 - x_1)",
        cue=r"line|gradient|slope|bisector & \(.*,.*\)|y_\{?2",
        slips=("(y_2 - y_1)/(x_1 - x_2)", "(y_2 + y_1)/(x_2 + x_1)"),
    ),
    Formula(
        "perpendicular-gradient",
        "The gradient of a perpendicular line",
        "n = -1/m",
        cue=r"perpendicular|normal",
        slips=("-m", "m"),
        words=(
            ("negative reciprocal", "negative reciprocal"),
            ("reciprocal", "negative reciprocal"),
            ("the same", "the negative reciprocal"),
        ),
    ),
    Formula(
        "midpoint",
        "A coordinate of the midpoint",
        "x = (x_1 + x_2)/2",
        cue=r"midpoint|bisector|diameter",
    ),
    Formula(
        "distance-between-points",
        "The distance between two points",
        "d = sqrt((x_2 - x_1)^2 + (y_2 - y_1)^2)",
        cue=r"distance|length & \(.*,.*\)",
        slips=("sqrt((x_2 + x_1)^2 + (y_2 + y_1)^2)",),
    ),
    Formula(
        "distance-to-a-line",
        "The distance from a point to a line",
        "d = |a*x + b*y + c|/sqrt(a^2 + b^2)",
        cue=r"distance & line",
    ),
    Formula(
        "radius-from-equation",
        "The radius of a circle whose equation has k on the right",
        "r = sqrt(k)",
        cue=r"circle & radius",
        slips=("k/2",),
    ),
    Formula(
        "circle-equation-constant",
        "The right side of the equation of a circle",
        "k = r^2",
        cue=r"circle & equation",
    ),
    Formula(
        "vertex",
        "The x-coordinate of the vertex",
        "x = -b/(2a)",
        cue=r"vertex|turning|symmetry|maximum|minimum",
    ),
)
