"""A model's own solution, made without a sight of the student's, and what is wrong with it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce

from correction.assisted.asking import TEMPERATURE, room_for
from correction.checking.accounts import add_step
from correction.checking.derivation import Derivation
from correction.checking.origins import CONSTANTS
from correction.checking.solution import Checked, conclude
from correction.diagnosis.explanation import diagnose
from correction.evidence.guide import SMALL
from correction.evidence.quantities import alike, value_in
from correction.evidence.working import Working
from correction.llm import prompts
from correction.llm.marking import LONGEST_LINE, MOST_LINES
from correction.llm.protocol import Reply, Request
from correction.reading.steps import split_steps
from correction.reading.task import Goal, Task
from correction.records.result import ErrorType
from correction.rules.conversions import conversion_by
from correction.search.draft import Script
from correction.search.moves import with_slips_mended
from correction.suspicions import suspicions

MARKUP = re.compile(
    r"^(?:>|#+|Step \d+[:.]|\d+\.(?= [A-Z]))\s*|\*\*(?=[A-Za-z])|(?<=[A-Za-z:.])\*\*"
)


@dataclass(frozen=True)
class Proposal:
    """The model's steps, with their arithmetic put right."""

    checked: Checked
    objection: str | None = None
    """Why it is rejected whatever the key says, as feedback for the model."""

    @property
    def lines(self) -> list[str]:
        return [line.text for line in self.checked.derivation.lines]

    @property
    def is_sound(self) -> bool:
        return self.objection is None and self.checked.is_sound

    @property
    def feedback(self) -> str:
        """Feedback that fits the mistake: the value, the formula, or else to read again."""
        derivation = self.checked.derivation
        keyless = replace(derivation, task=replace(derivation.task, keys=()))
        doubts = (s.diagnosis for s in suspicions(replace(self.checked, derivation=keyless)))
        rules = (
            d.explanation
            for d in doubts
            if d.error_type in (ErrorType.FORMULA_MISUSE, ErrorType.UNITS)
        )
        cause = self.objection or next(rules, None)
        return prompts.rejection(cause or prompts.reread(derivation.task.text))


@dataclass(frozen=True)
class Afresh:
    """A request to solve the problem."""

    seed: int = 0
    rounds: tuple[tuple[str, str], ...] = ()
    """The model's earlier tries, each with what was wrong with it."""

    def request(self, derivation: Derivation) -> Request:
        messages = prompts.solving(derivation.task.text, rounds=self.rounds)
        room = room_for([line.text for line in derivation.lines])
        return Request(messages, room, TEMPERATURE * bool(self.seed), self.seed)


def checked_as(task: Task, lines: Iterable[str]) -> Checked:
    return conclude(reduce(add_step, lines, Derivation(task)))


def standing(text: str) -> list[str]:
    """Its steps, less any that it took back."""
    written = list[str]()
    for n, part in enumerate(text.split(prompts.RETRACTION)):
        if n:
            del written[-1:]
            part = part.partition("\n")[2]
        written += (line for step in split_steps(part) if (line := MARKUP.sub("", step)))
    return written


def proposal_from(task: Task, reply: Reply) -> Proposal:
    written = standing(reply.text)
    if (
        reply.is_cut_short
        or len(written) > MOST_LINES
        or any(len(x) > LONGEST_LINE for x in written)
    ):
        return Proposal(checked_as(task, ()), "It is too long. Use fewer, shorter steps.")
    # The key plays no part in putting the arithmetic right.
    theirs = reduce(add_step, written, Derivation(replace(task, keys=())))
    mended = with_slips_mended(Script(theirs)) if theirs.mistakes else theirs
    checked = checked_as(task, (line.text for line in (mended or theirs).lines))
    derivation = checked.derivation
    if derivation.mistakes:
        slip = derivation.mistakes[0]
        # Why a line of algebra is false is told by the true solution, which the model must not get.
        said = f"This is false: {derivation.lines[slip.step].text}"
        return Proposal(
            checked, said if slip.expr.symbols else diagnose(derivation, slip, None).explanation
        )
    if task.goal is Goal.PROVE or checked.outcome.answer is None:
        return Proposal(checked, None if written else "It has no steps.")
    if any(line.unread for line in derivation.lines):
        return Proposal(checked, "Write each calculation plainly, as in 3 * 4 = 12.")
    return _grounded(checked_as(task, _needed(checked)))


def _needed(checked: Checked) -> Iterable[str]:
    """Its lines, less idle talk, and less any sum that the answer does not rest on."""
    derivation, working = checked.derivation, Working(checked.derivation)
    answer = value_in(checked.outcome.answer) if checked.outcome.answer else None
    ends = [q for q in working.quantities if answer and q.sum and q.gives(answer)]
    traceable = ends and working.is_arithmetic and not derivation.task.is_formal
    used = {q.step for q in (working.behind(ends[-1]) if traceable else working.quantities)}
    idle = {q.step for q in working.quantities} - used
    return (line.text for n, line in enumerate(derivation.lines) if n not in idle and line.claims)


def _grounded(checked: Checked) -> Proposal:
    """An answer must be worked out, and from numbers that a reader can account for."""
    working, task = Working(checked.derivation), checked.derivation.task
    statements = [fact for fact in checked.derivation.facts if not fact.is_mention]
    if not statements:
        return Proposal(checked, "Write out the calculations, and not only the answer.")
    if task.is_formal or not working.is_arithmetic or task.has_figure:
        return Proposal(checked)
    known = [*map(float, CONSTANTS), *(x for given in working.givens for x in _guises(given))]
    for quantity in (q for q in working.quantities if q.is_worked):
        for value in quantity.operands:
            maker = working.maker(quantity, value)
            familiar = value <= SMALL or any(alike(value, x) for x in known)
            if not (familiar or (maker and maker.is_worked) or conversion_by(value, task.text)):
                return Proposal(checked, f"Read the problem again: it has no {value:g}.")
    answer = value_in(checked.outcome.answer) if checked.outcome.answer else None
    worked = (q.stated for q in working.quantities if q.is_worked)
    if answer is not None and not any(_rounds_to(x, answer) for x in worked):
        return Proposal(checked, f"No calculation gives {answer:g}.")
    return Proposal(checked)


def _guises(given: float) -> tuple[float, ...]:
    """A number, and what it becomes in a sum if it is a percentage."""
    return given, given / 100, 1 + given / 100, 1 - given / 100


def overlooked(student: Derivation, proposal: Proposal) -> str | None:
    """An answer that does without a number which the student took from the problem is mostly
    reached by chance."""
    theirs, ours = Working(student), Working(proposal.checked.derivation)
    if student.task.is_formal or not ours.is_arithmetic:
        return None
    used = [
        value for quantity in ours.quantities if quantity.is_worked for value in quantity.operands
    ]
    taken = (
        value
        for quantity in theirs.quantities
        if quantity.is_worked
        for value in quantity.operands
        if value in theirs.givens and value > 2  # "Half" and "twice" have many spellings.
    )
    for given in taken:
        if not any(alike(guise, value) for guise in _guises(given) for value in used):
            return f"Read the problem again: you have not used its {given:g}."
    return None


def _rounds_to(value: float, answer: float) -> bool:
    return alike(value, answer) or alike(value / 100, answer) or abs(value - answer) < 1
