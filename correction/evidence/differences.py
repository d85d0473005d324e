"""How the calculation in one claim differs from that in another."""

from collections import Counter

from correction.evidence.contrast import DO, DOES
from correction.expressions.tree import Expr, Op, numbers

MISSING = {"POW": "A power", "CALLsqrt": "The square root", "NEG": "A minus sign"}
"""What a sentence calls an operation that is there in only one of the two."""
TRIGONOMETRIC = ("CALLsin", "CALLcos", "CALLtan")


def shape_of(claim: Expr) -> list[str]:
    """The operations of its longest side."""
    nodes = (n for n in _longest(claim).walk() if n.args and n.op not in (Op.GROUP, Op.QUANTITY))
    return sorted(n.op.name + n.text * (n.op is Op.CALL) for n in nodes)


def numbers_of(claim: Expr) -> set[float]:
    return {float(n.value) for n in numbers(_longest(claim)) if n.value < 1e100}


def in_words(own: Expr, true: Expr) -> str | None:
    """A sentence, where the two differ in just one thing."""
    ours, theirs = Counter(shape_of(own)), Counter(shape_of(true))
    extra, lacking = list((ours - theirs).elements()), list((theirs - ours).elements())
    gone, come = numbers_of(own) - numbers_of(true), numbers_of(true) - numbers_of(own)
    if _longest(own).symbols != _longest(true).symbols or not numbers_of(own) & numbers_of(true):
        return None
    match extra, lacking, sorted(gone), sorted(come):
        case [], [], [old], [new]:
            return f"This uses {old:g} in place of {new:g}."
        case [], [name], [], [] | [2 | 3] if name in MISSING:
            return f"{MISSING[name]} is missing."
        case [name], [], [] | [2 | 3], [] if name in MISSING:
            return f"{MISSING[name]} should not be here."
        case [], [_], [], [new]:
            return f"This leaves out the {new:g}."
        case [_], [], [old], []:
            return f"The {old:g} should not come into this."
        case [old], [new], [], []:
            return _swapped(old, new)
    return None


def _swapped(old: str, new: str) -> str | None:
    if old.startswith(TRIGONOMETRIC) and new.startswith(TRIGONOMETRIC):
        return f"This uses {old[4:7]} in place of {new[4:7]}."
    before, after = (Op.__members__.get(name) for name in (old, new))
    return (
        f"This {DOES[before]} where it should {DO[after]}."
        if before in DOES and after in DO
        else None
    )


def _longest(claim: Expr) -> Expr:
    return max(claim.args, key=lambda side: side.size) if claim.op is Op.CHAIN else claim
