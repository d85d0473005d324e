"""The reasons that a question asks for: they must be there, and be the facts that were used."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from correction.checking.answers.demands import REASONS
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.derivation import Derivation, Diagnosis
from correction.evidence.causes import Cause
from correction.expressions.tree import Expr
from correction.language.demands import facts_named
from correction.reading.task import Goal
from correction.records.result import ErrorType

ANGLES = {
    "alternate": "alternate angles", "corresponding": "corresponding angles",
    "co-interior": "co-interior angles", "vertically opposite": "vertically opposite angles",
    "alternate segment": "the alternate segment theorem",
    "same segment": "angles in the same segment",
}  # fmt: skip
CONGRUENCE = {
    "congruence by three sides": "SSS", "congruence by an included angle": "SAS",
    "congruence by two angles": "two angles and a side", "congruence by a hypotenuse": "RHS",
}  # fmt: skip
THEOREMS = {
    "intermediate value": "the intermediate value theorem",
    "mean value": "the mean value theorem",
}
FAMILIES = (ANGLES, CONGRUENCE, THEOREMS)
"""Facts that are taken for one another, each as a sentence names it."""
SUMS = {
    "co-interior": 180, "straight line": 180, "triangle": 180, "cyclic quadrilateral": 180,
    "at a point": 360,
}  # fmt: skip
"""What each fact says that its angles add up to."""
SIDES = dict(zip(CONGRUENCE, (3, 2, 1, 2), strict=True))
"""How many pairs of equal sides each test needs."""
EQUAL_SIDES = re.compile(
    r"(?<![A-Z∠Â])[A-Z]{2}[|}]? ?(?:=|≅|\\cong|is congruent|equals|(?:is )?(?:common|shared))"
    r"|(?:share|common(?: side)?|shared side) [A-Z]{2}\b(?! ?=)"
)
FURTHER = re.compile(
    r"(?<!vertically )(?<!vert\. )(?<!vert )\bopp|supplement|\bthen\b", re.IGNORECASE
)
"""The signs of a second fact, under a name that is not known here."""
ANY_WORD = re.compile(
    r"\b(?!angle|answer|ans\b|deg|text|circ|so\b)[a-z]{3}|\([^()\d]+\)|[CFUZ] angle"
)
MISSTATED = {
    r"(?:co-? ?interior|allied) angles(?: on parallel lines)? are (?:equal|the same)": (
        "Co-interior angles add up to 180°. They are not equal."
    ),
    r"(?:alternate|corresponding) angles(?: on parallel lines)? (?:add|sum)[a-z ]{,8} 180": (
        "Alternate angles are equal, and so are corresponding ones. Co-interior ones add to 180°."
    ),
}
ASKS_FOR_EACH = re.compile(r"\breasons?\b", re.IGNORECASE)

CAUSES = (
    WRONG := Cause(
        "wrong-reason",
        "Giving the wrong reason",
        truth="The reason must name the fact that was used",
        hint="Sketch the fact that you have named. Is that what the diagram shows?",
        error_type=ErrorType.LOGICAL,
        cue="reason|justify|prove",
        example=(
            "Angle x and 112° are co-interior. Find x, giving a reason.",
            "68°, since co-interior angles add to 180°",
            "180 - 112 = 68|because alternate angles are equal",
        ),
    ),
    MISSING := Cause(
        "reason-left-out",
        "Leaving out the reasons",
        truth="The answer is right, but the question asks for reasons and none is given",
        hint="Which fact about angles did each step use? Write it beside the step.",
        error_type=ErrorType.INCOMPLETE,
        cue="reason",
        example=(
            "Angle x and 112° are co-interior. Find x, giving a reason.",
            "68°, since co-interior angles add to 180°",
            "180 - 112 = 68|x = 68°",
        ),
    ),
)


def examine(derivation: Derivation, outcome: Outcome) -> Outcome | None:
    task, lines = derivation.task, derivation.lines
    wanted, is_proof = task.world.reasons, task.goal is Goal.PROVE
    is_due = ASKS_FOR_EACH.search(task.text) and outcome.arrival is not Arrival.MISSED
    for n, line in enumerate(lines if is_due and not derivation.mistakes else ()):
        for said, sentence in MISSTATED.items():
            if re.search(said, line.text, re.IGNORECASE):
                return _objecting(outcome, n, WRONG, sentence)
    is_open = outcome.arrival is Arrival.UNKNOWN and (is_proof or outcome.doubt == REASONS)
    if not wanted or derivation.mistakes or not is_open:
        return None
    written = "\n".join(line.text for line in lines)
    given = facts_named(written)
    for family in FAMILIES:
        ours, theirs = given & family.keys(), wanted & family.keys()
        is_another = len(ours) == len(theirs) == 1 and ours != theirs
        if is_another and not _may_be_another_way(written, given, wanted, family):
            step = max(n for n, line in enumerate(lines) if facts_named(line.text) & ours)
            sentence = f"The reason here should be {family[min(theirs)]}, not {family[min(ours)]}."
            return _objecting(outcome, step, WRONG, sentence)
    if not is_proof and ASKS_FOR_EACH.search(task.text) and not ANY_WORD.search(written):
        return _objecting(outcome, len(lines) - 1, MISSING, f"{MISSING.truth}.")
    is_whole = (
        _shows_congruence(derivation, written) if is_proof else _has_its_facts(written, wanted)
    )
    return replace(outcome, arrival=Arrival.REACHED, doubt=None) if is_whole else None


def _may_be_another_way(
    written: str, given: frozenset[str], wanted: frozenset[str], family: Mapping[str, str]
) -> bool:
    if not given - family.keys() <= wanted | SUMS.keys():
        return True
    if family is CONGRUENCE:
        return not EQUAL_SIDES.search(written) or _has_its_sides(written)
    return family is ANGLES and (len(given) > len(wanted) or bool(FURTHER.search(written)))


def _has_its_sides(written: str) -> bool:
    """Whether the work lists as many equal sides as the test that it names needs."""
    return len(EQUAL_SIDES.findall(written)) in map(SIDES.get, facts_named(written))


def _shows_congruence(derivation: Derivation, written: str) -> bool:
    """By the worked solution's test, from the same pairs of sides."""

    def pairs(statements: Iterable[Expr]) -> set[frozenset[str]]:
        named = (
            x.symbols for x in statements if x.size == 3 and all(len(n) == 2 for n in x.symbols)
        )
        return {
            frozenset("".join(sorted(name)) for name in each) for each in named if len(each) == 2
        }

    world = derivation.task.world
    theirs, ours = pairs(world.statements), pairs(fact.expr for fact in derivation.facts)
    is_named = world.reasons <= facts_named(written) and _has_its_sides(written)
    return is_named and bool(theirs) and theirs <= ours


def _has_its_facts(written: str, wanted: frozenset[str]) -> bool:
    """As many as the worked solution has, some of them its own, and each named total is used."""
    given = facts_named(written)
    are_used = all(str(SUMS[name]) in written for name in given & SUMS.keys())
    is_akin = bool(given & wanted) and not (given - wanted) & ANGLES.keys()
    return len(given) >= max(2, len(wanted)) and are_used and is_akin


def _objecting(outcome: Outcome, step: int, cause: Cause, sentence: str) -> Outcome:
    objection = step, Diagnosis(cause.error_type, sentence, cause.id)
    return replace(outcome, arrival=Arrival.MISSED, doubt=None, in_words=True, objection=objection)
