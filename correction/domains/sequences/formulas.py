"""Arithmetic and geometric sequences."""

from correction.rules.formula import Formula

ENTRIES = (
    Formula(
        "arithmetic-term",
        "The nth term of an arithmetic sequence",
        "u = a + (n - 1)*d",
        cue=r"arithmetic|sequence|progression|\w*(st|nd|rd|th) term",
    ),
    Formula(
        "arithmetic-sum",
        "The sum of an arithmetic series",
        "S = n/2 * (2a + (n - 1)*d)",
        cue=r"arithmetic|sequence|progression|terms & sum|total",
        slips=("a + (n - 1)*d",),
    ),
    Formula(
        "arithmetic-sum-from-ends",
        "The sum of an arithmetic series",
        "S = n/2 * (a + l)",
        cue=r"arithmetic|sequence|progression|terms|multiples & sum|total",
        slips=("(n - 1)/2 * (a + l)",),
    ),
    Formula(
        "number-of-terms",
        "The number of terms",
        "n = (l - a)/d + 1",
        cue=r"sequence|progression|series|multiples & how many|number of|sum",
    ),
    Formula(
        "gaps-between-terms",
        "The common difference",
        "d = (b - a)/(n - m)",
        cue=r"arithmetic|sequence|progression & term",
        slips=("(b - a)/(n - m + 1)", "(b - a)/(n - m - 1)", "(b - a)/n"),
        because="The number of steps between two terms is the difference of their places",
    ),
    Formula(
        "geometric-term",
        "The nth term of a geometric sequence",
        "u = a * r^(n - 1)",
        cue=r"geometric",
        slips=("(a*r)^(n - 1)", "a*r*(n - 1)"),
    ),
    Formula(
        "geometric-sum",
        "The sum of a geometric series",
        "S = a*(r^n - 1)/(r - 1)",
        cue=r"geometric & sum",
        slips=("a*(r^(n - 1) - 1)/(r - 1)", "a*r^(n - 1)"),
    ),
    Formula(
        "sum-to-infinity",
        "The sum to infinity",
        "S = a/(1 - r)",
        cue=r"infinit\w*",
        slips=("a/(r - 1)", "a/r"),
    ),
)
