"""The reasons that a question asks for: they must be there, and be the facts that were used."""

import re
from dataclasses import replace

from correction.checking.answers.demands import REASONS
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.derivation import Derivation, Diagnosis
from correction.evidence.causes import Cause
from correction.language.demands import facts_named
from correction.reading.phrases import topic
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
    r"(?<![A-Z∠Â])[A-Z]{2}\}? ?(?:=|≅|\\cong|is congruent|equals|(?:is )?(?:common|shared))"
    r"|(?:share|common(?: side)?|shared side) [A-Z]{2}\b(?! ?=)"
)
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
    if not wanted or derivation.mistakes or not (is_proof or outcome.doubt == REASONS):
        return None
    named = [facts_named(line.text) for line in lines]
    given = frozenset[str]().union(*named)
    for family in FAMILIES:
        ours, theirs = given & family.keys(), wanted & family.keys()
        # With a further fact, the student may have gone another way round.
        is_direct = (
            len(given) <= len(wanted) if family is ANGLES else not _has_its_sides(derivation, ours)
        )
        if (
            len(ours) == len(theirs) == 1
            and ours != theirs
            and is_direct
            and given - ours <= wanted | SUMS.keys()
        ):
            step = max(n for n, each in enumerate(named) if each & ours)
            sentence = f"The reason here should be {family[min(theirs)]}, not {family[min(ours)]}."
            return _objecting(outcome, step, WRONG, sentence)
    if is_proof:
        is_whole = wanted <= given and _has_its_sides(derivation, given) and len(lines) > 3
        return replace(outcome, arrival=Arrival.REACHED, doubt=None) if is_whole else None
    if ASKS_FOR_EACH.search(task.text) and not given and all(len(topic(x.text)) < 2 for x in lines):
        return _objecting(outcome, len(lines) - 1, MISSING, f"{MISSING.truth}.")
    return (
        replace(outcome, arrival=Arrival.REACHED, doubt=None)
        if _is_another_way(derivation, given)
        else None
    )


def _has_its_sides(derivation: Derivation, named: frozenset[str]) -> bool:
    """Whether the work lists as many equal sides as the test that it names needs."""
    count = sum(len(EQUAL_SIDES.findall(line.text)) for line in derivation.lines)
    return any(SIDES.get(name) == count for name in named)


def _is_another_way(derivation: Derivation, given: frozenset[str]) -> bool:
    """As many facts as the worked solution has, and each total that is named is used."""
    wanted, written = derivation.task.world.reasons, " ".join(x.text for x in derivation.lines)
    are_used = all(str(SUMS[name]) in written for name in given & SUMS.keys())
    return len(given) >= max(2, len(wanted)) and are_used and not (given - wanted) & ANGLES.keys()


def _objecting(outcome: Outcome, step: int, cause: Cause, sentence: str) -> Outcome:
    objection = step, Diagnosis(cause.error_type, sentence, cause.id)
    return replace(outcome, arrival=Arrival.MISSED, doubt=None, in_words=True, objection=objection)
