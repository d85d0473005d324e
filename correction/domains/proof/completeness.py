"""Whether checked algebra amounts to a whole proof, for the kinds that schools set."""

import re
from fractions import Fraction
from itertools import product

from correction.algebra.sampling import same
from correction.algebra.values import value_of
from correction.checking.derivation import Derivation, Rule
from correction.checking.meaning import meaning
from correction.domains.proof.cases import PARITY, put_for_n
from correction.expressions.terms import factors
from correction.expressions.tree import Expr, Op, is_equation, numbers
from correction.language.cues import CONCLUDES
from correction.records.result import Verdict

MULTIPLE = re.compile(r"(?:multiple of|divisible by) (\d+)|(?:is|always) (even)\b", re.IGNORECASE)
BASE_CASE = re.compile(r"\bn ?= ?[0-5]\b|[fPSu]_?[({]?[012]\b|bas(?:e|is)|₁|first", re.IGNORECASE)
ASSUMPTION = re.compile(r"assum|suppos|if .*\bk\b", re.IGNORECASE)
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


def _is_an_induction(derivation: Derivation) -> bool:
    *work, last = (line.text for line in derivation.lines)
    is_framed = all(any(map(part.search, work)) for part in (BASE_CASE, ASSUMPTION))
    is_stepped = any(re.search(r"k ?\+ ?1", text) for text in work)
    return is_framed and is_stepped and bool(_rewritings(derivation, "k") and FOR_ALL.search(last))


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
    is_said = bool(CONCLUDES.search(last) or MULTIPLE.search(last)) and bool(
        re.search("multiple|divisible|even|factor", last)
    )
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
    return (
        len(forms - ends) > 1
        and bool(forms & ends)
        and same(meaning(derivation, derivation.facts[-1].result), goal.args[0])
    )
