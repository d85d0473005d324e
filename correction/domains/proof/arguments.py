"""What falls short of a proof: examples, one case of two, or starting from the conclusion."""

import re
from dataclasses import replace

from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.derivation import Derivation, Diagnosis
from correction.domains.proof.cases import PARITY
from correction.domains.proof.completeness import has_a_base_case, is_complete
from correction.evidence.causes import Cause
from correction.expressions.tree import Expr, Op
from correction.reading.task import Goal
from correction.records.result import ErrorType

GENERAL = re.compile(
    r"(?:prove|show)\b[^.]*\b(?:(?:any|all|every)\b[^.]*\b(?:integer|number|values? of|n\b)"
    r"|always|of \w+ consecutive)",
    re.IGNORECASE,
)
NOT_GENERAL = re.compile(
    r"counter|disprove|false|\bnot (?:all|always|every|true)|induction|contradiction|exhaustion"
    r"|[≤<] ?[a-z] ?[≤<]|less than \d|between \d|from \d+ to",
    re.IGNORECASE,
)
GENERALISES = re.compile(r"always|\ball\b|every|\bany\b|prove|works|true", re.IGNORECASE)
ANY_INTEGER = re.compile(
    r"^(?!.*\b(?:if|odd|when)\b).*(?:any|all|every) (?:positive )?(?:integer|whole|natural)",
    re.IGNORECASE,
)
ODD = re.compile(r"odd|2[a-z] ?[-+−] ?1|1 ?\+ ?2[a-z]|similar|either", re.IGNORECASE)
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
            "Prove that a² + 9 ≥ 6a for all real numbers a.",
            "(a - 3)² ≥ 0",
            "Assume a² + 9 ≥ 6a|a² - 6a + 9 ≥ 0|(a - 3)² ≥ 0 which is true",
        ),
    ),
)


def examine(derivation: Derivation, outcome: Outcome) -> Outcome | None:
    is_open = derivation.task.goal is Goal.PROVE and outcome.arrival is Arrival.UNKNOWN
    if not is_open or derivation.mistakes:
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
    if "induction" in task.text and last > 1 and not has_a_base_case(derivation):
        return last, NO_BASE
    if _only_reorders_one_side(derivation):
        return last, ONE_SIDE
    if not GENERAL.search(task.text) or NOT_GENERAL.search(task.text):
        return None
    if _has_only_examples(derivation):
        return last, EXAMPLES
    is_even_only = any(map(PARITY.search, texts)) and not any(map(ODD.search, texts))
    if ANY_INTEGER.search(task.text) and is_even_only:
        return last, ONE_CASE
    first = derivation.facts[0] if derivation.facts else None
    if first and task.subject and first.expr.fresh() == task.subject.fresh():
        is_assumed = re.search(r"assum|suppos", texts[first.step], re.IGNORECASE)
        if is_assumed and not any(map(FROM_THE_END.search, texts)):
            return first.step, CIRCULAR
    return None


def _has_only_examples(derivation: Derivation) -> bool:
    """Sums with no letter in them, and no long sentences that may be an argument in words."""
    facts, texts = derivation.facts, [line.text for line in derivation.lines]
    has_sums = any(not (fact.is_mention or fact.expr.symbols) for fact in facts)
    is_lettered = any(side.symbols and side.args for f in facts for side in (f.result, f.start))
    is_argued = sum(len(text.split()) > 12 for text in texts) > 1
    return has_sums and not (is_lettered or is_argued) and bool(GENERALISES.search(texts[-1]))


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
