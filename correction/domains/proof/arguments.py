"""Whether checked algebra amounts to a proof. Examples do not, and nor does one case of two."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import product

from correction.algebra.sampling import same
from correction.algebra.values import value_of
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.derivation import Derivation, Diagnosis
from correction.checking.meaning import meaning
from correction.evidence.causes import Cause
from correction.expressions.terms import factors
from correction.expressions.tree import Expr, Op, is_equation, numbers
from correction.language.cues import CONCLUDES
from correction.reading.task import Goal
from correction.records.result import ErrorType, Verdict

GENERAL = re.compile(r"\b(?:any|all|every|always|consecutive)\b|≡|identity", re.IGNORECASE)
COUNTER = re.compile(r"counter|disprove|false|not always|induction|contradiction", re.IGNORECASE)
FEW_CASES = re.compile(r"exhaustion|[≤<] ?[a-z] ?[≤<]|less than|between", re.IGNORECASE)
MULTIPLE = re.compile(r"(?:multiple of|divisible by) (\d+)|(?:is|always) (even)\b", re.IGNORECASE)
ANY_INTEGER = re.compile(
    r"(?:any|all|every) (?:positive )?(?:integer|whole|natural)|∈", re.IGNORECASE
)
PARITY = re.compile(r"\bn ?= ?2[a-z]( ?[-+−] ?1)?(?![\w(])")
FROM_THE_END = re.compile(r"true if|⇔|⟺|iff|if and only|revers|equivalent|suffic", re.IGNORECASE)

CAUSES = (
    EXAMPLES := Cause(
        "examples-as-proof",
        "Giving examples as a proof",
        truth="Examples show only that it works for those numbers. A proof needs a letter that "
        "stands for any of them",
        hint="How could you write any such number, using a letter?",
        error_type=ErrorType.LOGICAL,
        cue="prove|show",
        example=(
            "Prove that the sum of any three consecutive integers is a multiple of 3.",
            "3(n + 1)",
            "1 + 2 + 3 = 6|4 + 5 + 6 = 15|so it always works",
        ),
    ),
    ONE_CASE := Cause(
        "a-case-left-out",
        "Proving only one of the cases",
        truth="The claim is about every integer, but only one of the even and odd cases is shown",
        hint="Which integers has your argument not covered?",
        error_type=ErrorType.INCOMPLETE,
        cue="prove|show",
        example=(
            "Prove that n² + 3n is even for every integer n.",
            "Both cases",
            "Let n = 2k|4k² + 6k = 2(2k² + 3k)|so it is always even",
        ),
    ),
    CIRCULAR := Cause(
        "assuming-the-conclusion",
        "Starting from what is to be proved",
        truth="This starts from the very thing that is to be proved. Reaching something true from "
        "it does not show that it is true",
        hint="Start from something that you know is true, and end with the claim.",
        error_type=ErrorType.LOGICAL,
        cue="prove|show",
        example=(
            "Prove that a² + 9 ≥ 6a for all real a.",
            "(a - 3)² ≥ 0",
            "Assume a² + 9 ≥ 6a|a² - 6a + 9 ≥ 0|(a - 3)² ≥ 0 which is true",
        ),
    ),
)


def examine(derivation: Derivation, outcome: Outcome) -> Outcome | None:
    if derivation.task.goal is not Goal.PROVE or derivation.mistakes:
        return None
    if found := _objection(derivation):
        step, cause = found
        objection = step, Diagnosis(cause.error_type, f"{cause.truth}.", cause.id)
        return replace(outcome, arrival=Arrival.MISSED, in_words=True, objection=objection)
    if _is_sound(derivation) and (_shows_a_multiple(derivation) or _joins_the_sides(derivation)):
        return replace(outcome, arrival=Arrival.REACHED, doubt=None)
    return None


def _objection(derivation: Derivation) -> tuple[int, Cause] | None:
    task, last = derivation.task, len(derivation.lines) - 1
    texts = [line.text for line in derivation.lines]
    if not GENERAL.search(task.text) or COUNTER.search(task.text):
        return None
    sums = [f for f in derivation.facts if not f.is_mention and not f.expr.symbols]
    is_lettered = any(
        side.symbols and side.args for f in derivation.facts for side in (f.result, f.start)
    )
    is_argued = sum(len(text.split()) > 12 for text in texts) > 1 or any(
        x.unread for x in derivation.lines
    )
    if sums and not (is_lettered or is_argued or FEW_CASES.search(task.text)):
        return last, EXAMPLES
    cases = {bool(odd) for text in texts for odd in PARITY.findall(text)}
    words = {
        word
        for text in texts
        for word in re.findall(r"\b(?:if|when)\b.{,12}\b(odd|even)", text.lower())
    }
    if (
        ANY_INTEGER.search(task.text)
        and len(cases) == 1
        and len(words) < 2
        and "odd" not in task.text
    ):
        return last, ONE_CASE
    first = derivation.facts[0] if derivation.facts else None
    if first and task.subject and first.expr.fresh() == task.subject.fresh():
        is_assumed = re.search(r"assum|suppos", texts[first.step], re.IGNORECASE)
        if is_assumed and not any(map(FROM_THE_END.search, texts)):
            return first.step, CIRCULAR
    return None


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
    if not asked or not chains or COUNTER.search(task.text):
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
