"""What falls short of a proof: examples, one case of two, or starting from the conclusion."""

import re
from dataclasses import replace

from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.derivation import Derivation, Diagnosis
from correction.domains.proof.cases import PARITY
from correction.domains.proof.completeness import BASE_CASE, is_complete
from correction.evidence.causes import Cause
from correction.expressions.tree import Expr, Op
from correction.reading.task import Goal
from correction.records.result import ErrorType

GENERAL = re.compile(r"\b(?:any|all|every|always|consecutive)\b|≡|identity", re.IGNORECASE)
COUNTER = re.compile(r"counter|disprove|false|not always|induction|contradiction", re.IGNORECASE)
FEW_CASES = re.compile(r"exhaustion|[≤<] ?[a-z] ?[≤<]|less than|between \d", re.IGNORECASE)
ANY_INTEGER = re.compile(
    r"(?:any|all|every) (?:positive )?(?:integer|whole|natural)|∈", re.IGNORECASE
)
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
    ONE_SIDE := Cause(
        "sides-not-joined",
        "Rewriting one side without reaching the other",
        truth="This only puts the terms of one side in another order, and never reaches the other",
        hint="Start from one side, and change it until it is the other.",
        error_type=ErrorType.LOGICAL,
        cue="prove|show",
        example=(
            "Show that (y - 2)(y + 5) = y² + 3y - 10.",
            "Proof",
            "y² + 3y - 10 = 3y + y² - 10",
        ),
    ),
    NO_BASE := Cause(
        "no-base-case",
        "Leaving out the first case of an induction",
        truth="An induction must also show that the claim holds for its first value",
        hint="Your step takes you from one value to the next. Where does it start?",
        error_type=ErrorType.INCOMPLETE,
        cue="induction",
        example=(
            "Prove by induction that 7^n - 1 is divisible by 6.",
            "Proof",
            "Assume 7^k - 1 = 6m|7(6m + 1) - 1 = 6(7m + 1)|so it is true for all n",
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
    if is_complete(derivation):
        return replace(outcome, arrival=Arrival.REACHED, doubt=None)
    return None


def _objection(derivation: Derivation) -> tuple[int, Cause] | None:
    task, last = derivation.task, len(derivation.lines) - 1
    texts = [line.text for line in derivation.lines]
    if "induction" in task.text and len(texts) > 2 and not BASE_CASE.search(" ".join(texts)):
        return last, NO_BASE
    if _only_reorders_one_side(derivation):
        return last, ONE_SIDE
    if not GENERAL.search(task.text) or COUNTER.search(task.text):
        return None
    sums = [f for f in derivation.facts if not f.is_mention and not f.expr.symbols]
    is_lettered = any(
        side.symbols and side.args for f in derivation.facts for side in (f.result, f.start)
    )
    is_argued = sum(len(text.split()) > 12 for text in texts) > 1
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


def _only_reorders_one_side(derivation: Derivation) -> bool:
    def marks(side: Expr) -> list[str]:
        return sorted(node.text for node in side.fresh().walk() if not node.args)

    goal = derivation.task.subject
    if not goal or goal.op is not Op.CHAIN or any(line.unread for line in derivation.lines):
        return False
    sides = [side for fact in derivation.facts if not fact.is_mention for side in fact.expr.args]
    ends = [marks(side) for side in goal.args]
    is_all = len(sides) > 1 and all(len(line.claims) == 1 for line in derivation.lines)
    return (
        is_all and ends[0] != ends[-1] and any(all(marks(x) == end for x in sides) for end in ends)
    )
