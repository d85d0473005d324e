"""Percentages, ratios and rates."""

from correction.rules.formula import Formula

ENTRIES = (
    Formula(
        "reverse-decrease",
        "The amount before a decrease",
        "x = y/(1 - p/100)",
        cue=r"%|percent & before|original|was",
        slips=("y*(1 + p/100)", "y*(1 - p/100)", "y/(1 + p/100)", "y*p/100"),
        because="The percentage is of the original amount, so the change is undone by dividing",
        words=(("multiply", "divide"),),
    ),
    Formula(
        "reverse-decrease-multiplier",
        "The multiplier to undo",
        "k = 1 - p/100",
        cue=r"%|percent & before|original",
        slips=("1 + p/100",),
        because="The percentage is of the original amount, so a cut is undone by dividing by its multiplier",
        words=(("multiply", "divide"),),
    ),
    Formula(
        "reverse-increase",
        "The amount before an increase",
        "x = y/(1 + p/100)",
        cue=r"%|percent & before|original|was",
        slips=("y*(1 - p/100)", "y*(1 + p/100)", "y/(1 - p/100)"),
        because="The percentage is of the original amount, so the change is undone by dividing",
        words=(("multiply", "divide"),),
    ),
    Formula(
        "percentage-change",
        "A percentage change",
        "c = d/x",
        cue=r"%|percent & increase|decrease|change|profit|loss",
        slips=("d/(x + d)", "d/(x - d)"),
        because="A percentage change is measured against the original amount",
    ),
    Formula(
        "compound-interest",
        "The amount after compound growth",
        "A = P*(1 + r/100)^n",
        cue=r"compound|each year|per (year|annum) & %|percent",
        slips=("P*(1 + n*r/100)", "P*(r/100)^n", "P*(1 + r/100)^(n - 1)"),
    ),
    Formula(
        "compound-decay",
        "The amount after repeated decrease",
        "A = P*(1 - r/100)^n",
        cue=r"depreciat|loses|decreas|falls & %|percent",
        slips=("P*(1 - n*r/100)", "P*(r/100)^n"),
    ),
    Formula(
        "share-of-a-ratio",
        "One part of a ratio",
        "x = t/(a + b)",
        cue=r"ratio",
        slips=("t/a", "t/2"),
        because="The total is divided by the number of parts in all",
    ),
    Formula(
        "inverse-proportion",
        "An inversely proportional amount",
        "y = a*b/c",
        cue=r"inverse|workers|people|men|pumps|taps & long|days|hours|inverse",
        slips=("a*c/b",),
        because="When one quantity goes up, the other goes down in proportion",
    ),
    Formula(
        "average-speed",
        "The average speed over two equal distances",
        "v = 2*a*b/(a + b)",
        cue=r"average speed",
        slips=("(a + b)/2",),
        because="Average speed is total distance over total time, not the mean of the speeds",
    ),
)
