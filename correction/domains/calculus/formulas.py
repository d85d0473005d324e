"""The rules of differentiation that are quoted as formulas."""

from correction.rules.formula import Formula

ENTRIES = (
    Formula(
        "product-rule",
        "The product rule",
        "y = u'*v + u*v'",
        cue=r"differentia\w*|derivative|dy/dx|\{dy|[a-z]'\(",
        slips=("u'*v'",),
    ),
    Formula(
        "quotient-rule",
        "The quotient rule",
        "y = (u'*v - u*v')/v^2",
        cue=r"differentia\w*|derivative|dy/dx|\{dy|[a-z]'\(",
        slips=("u'/v'", "(u*v' - u'*v)/v^2"),
    ),
)
