"""Quadratic equations."""

from correction.rules.formula import Formula

ENTRIES = (
    Formula(
        "quadratic-formula",
        "The quadratic formula",
        "x = (-b ± sqrt(b^2 - 4a c))/(2a)",
        cue=r"\^\{?2|²|quadratic",
        slips=("-b ± sqrt(b^2 - 4a c)/(2a)", "(-b ± sqrt(b^2 - 4a c))/2"),
    ),
    Formula(
        "discriminant",
        "The discriminant",
        "D = b^2 - 4a c",
        cue=r"\^\{?2|²|quadratic",
        slips=("b^2 - 2a c",),
    ),
    Formula("sum-of-roots", "The sum of the roots", "s = -b/a", cue=r"\^\{?2|²|quadratic & sum"),
)
