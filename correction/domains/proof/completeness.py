"""Whether checked algebra amounts to a whole proof, for the kinds that schools set."""

import re
from fractions import Fraction
from itertools import product

from correction.algebra.sampling import same
from correction.algebra.values import value_of
from correction.checking.derivation import Derivation, Rule
from correction.checking.meaning import meaning
from correction.domains.proof.cases import PARITY, put_for_n
from correction.expressions.terms import factors, pieces
from correction.expressions.tree import ONE, Expr, Op, add, is_equation, numbers, sub, symbol
from correction.records.result import Verdict

MULTIPLE = re.compile(r"(?:multiple of|divisible by) (\d+)|(?:is|always) (even)\b", re.IGNORECASE)
BASE_CASE = re.compile(
    r"\bn ?= ?\d|\b[fPSu]_?[({]?\d|bas(?:e|is)|[₀-₉]|first|for \d", re.IGNORECASE
)
ASSUMPTION = re.compile(r"(?:assum|suppos|if\b)(?!.*\bn ?= ?k ?\+).*k", re.IGNORECASE)
FOR_ALL = re.compile(r"induction|for all|∀|every", re.IGNORECASE)
VANISHING = re.compile(r"h ?(?:-+>|→|\\to|tends to|goes to|approaches) ?(?:0|zero)")


def is_complete(derivation: Derivation) -> bool:
    problem = derivation.task.text
    if not _is_sound(derivation):
        return False
    if "induction" in problem:
        return _is_an_induction(derivation)
    if "first principles" in problem:
        return _is_a_derivative(derivation)
    kinds = (_shows_a_multiple, _shows_both_cases, _joins_the_sides)
    return "contradiction" not in problem and any(kind(derivation) for kind in kinds)


def _rewritings(derivation: Derivation, letter: str) -> list[Expr]:
    """The true equations between two expressions in this letter."""
    found = (f.expr for f in derivation.facts if f.finding.rule is Rule.CALCULATION)
    return [x for x in found if sum(letter in side.symbols for side in x.args) > 1]


def has_a_base_case(derivation: Derivation) -> bool:
    has_a_sum = any(not (fact.is_mention or fact.expr.symbols) for fact in derivation.facts)
    return has_a_sum or any(BASE_CASE.search(line.text) for line in derivation.lines)


def _is_an_induction(derivation: Derivation) -> bool:
    """Its step rewrites the claim's own expression at k + 1, or the change in that from k."""
    *work, last = (line.text for line in derivation.lines)
    k = symbol("k")
    sides = (x for m in derivation.task.mentions for x in (m.args if m.op is Op.CHAIN else [m]))
    claims = [side for side in sides if side.symbols == {"n"} and side.args]
    steps = [[x.substitute({"n": at}) for at in (add(k, ONE), k)] for x in claims]
    targets = [x for after, before in steps for x in (after, sub(after, before))]
    is_stepped = any(same(x.args[-1], y) for x in _rewritings(derivation, "k") for y in targets)
    # It must use the assumption, or else take out the factor.
    rewritten = [side for each in _rewritings(derivation, "k") for side in each.args]
    asked = MULTIPLE.search(derivation.task.text)
    is_used = any(
        same(x, before) for side in rewritten for x in pieces(side) for _, before in steps
    )
    is_out = asked and any(value_of(x) == int(asked[1] or 2) for y in rewritten for x in factors(y))
    is_stepped = is_stepped and bool(is_used or is_out)
    is_framed = has_a_base_case(derivation) and any(map(ASSUMPTION.search, work))
    return is_framed and is_stepped and bool(FOR_ALL.search(last))


def _is_a_derivative(derivation: Derivation) -> bool:
    """The worked solution's quotient is reached, with its h, and then h goes to 0."""
    ends = [fact.result for fact in derivation.facts if "h" in fact.result.symbols]
    quotients = [
        x for x in derivation.task.world.expressions if x.op is Op.DIV and "h" in x.symbols
    ]
    is_simplified = any(same(end, x) and end.op is not Op.DIV for end in ends for x in quotients)
    is_taken = any(VANISHING.search(line.text) for line in derivation.lines[-2:])
    return is_simplified and is_taken and bool(_rewritings(derivation, "h"))


def _shows_both_cases(derivation: Derivation) -> bool:
    """Each of n = 2k and n = 2k + 1 ends with the factor out, from the problem's own expression."""
    task, texts = derivation.task, [line.text for line in derivation.lines]
    cases = [n for n, text in enumerate(texts) if PARITY.search(text)]
    claims = [x for x in task.mentions if x.symbols == {"n"} and x.args and x.op is not Op.CHAIN]
    asked = MULTIPLE.search(task.text)
    if (
        not asked
        or len(claims) != 1
        or len({bool(x) for t in texts for x in PARITY.findall(t)}) < 2
    ):
        return False
    shown = set()
    for fact in (f for f in derivation.facts if f.step >= cases[0] and len(f.result.symbols) == 1):
        value = put_for_n(derivation, fact.step)
        is_out = any(value_of(factor) == int(asked[1] or 2) for factor in factors(fact.result))
        if is_out and value and same(claims[0].substitute({"n": value}), fact.result):
            shown.add(value.op)
    return len(shown) > 1


def _is_sound(derivation: Derivation) -> bool:
    """Every equation between two expressions was checked."""
    claims = (f for f in derivation.facts if is_equation(f.expr) and f.start.args and f.result.args)
    is_read = not any(line.unread for line in derivation.lines)
    return is_read and all(fact.finding.verdict is Verdict.RIGHT for fact in claims)


def _shows_a_multiple(derivation: Derivation) -> bool:
    """It starts from the worked solution's expression, ends with the factor out, and says so."""
    task, last = derivation.task, derivation.lines[-1].text
    asked = MULTIPLE.search(task.text)
    chains = [f for f in derivation.facts if not f.is_mention and f.result.symbols]
    if not asked or not chains:
        return False
    divisor, end = int(asked[1] or 2), chains[-1].result
    is_out = any(value_of(factor) == divisor for factor in factors(end))
    said = rf"(?:multiple|divisible|factor).*\b{divisor}\b|\b{divisor}\b.*factor" + "|even" * (
        divisor == 2
    )
    is_said = bool(re.search(said, last))
    starts = [f.expr for f in derivation.facts if f.is_mention] + [f.start for f in chains]
    is_whole = any(same(x, end) and _is_like_the_claim(derivation, x) for x in starts)
    return divisor > 1 and is_out and is_said and is_whole and _is_always_a_multiple(end, divisor)


def _is_like_the_claim(derivation: Derivation, start: Expr) -> bool:
    """The worked solution's expression, perhaps in another letter or for the next numbers along."""

    def values(expr: Expr, at: range) -> set[object]:
        return {abs(value_of(expr, dict.fromkeys(expr.symbols, Fraction(n))) or 0) for n in at}

    ours = values(start, range(3, 7))
    theirs = (x for x in derivation.task.world.expressions if len(x.symbols) == len(start.symbols))
    return len(numbers(start)) > 1 and any(ours <= values(x, range(1, 9)) for x in theirs)


def _is_always_a_multiple(expr: Expr, divisor: int) -> bool:
    names = sorted(expr.symbols)[:3]
    points = (
        dict(zip(names, map(Fraction, each), strict=True))
        for each in product(range(1, 5), repeat=len(names))
    )
    return all(
        (value := value_of(expr, point)) is not None and value % divisor == 0 for point in points
    )


def _joins_the_sides(derivation: Derivation) -> bool:
    """An identity is shown by forms of one value that lead from either side to the other."""
    goal = derivation.task.subject
    if not goal or goal.op is not Op.CHAIN or not is_equation(goal) or not same(*goal.args[:2]):
        return False
    if any(fact.expr.fresh() == goal.fresh() for fact in derivation.facts[:1]):
        return False
    sides = (x for f in derivation.facts for x in ([f.expr] if f.is_mention else f.expr.args))
    forms = {
        x.fresh() for x in (meaning(derivation, side) for side in sides) if same(x, goal.args[0])
    }
    ends = {side.fresh() for side in goal.args}
    return len(forms - ends) > 1 and ends <= forms
