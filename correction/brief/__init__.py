"""All that is known of a problem, prepared once and shared by the class."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from correction.brief.understanding import understood
from correction.brief.world import world_of
from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Fact, Fault
from correction.checking.solution import Checked, check_as
from correction.expressions.tree import is_numeral
from correction.expressions.writing import show
from correction.language.demands import facts_named
from correction.reading.confirmed import Confirmed
from correction.reading.problems import as_open
from correction.reading.task import Goal, Key, Reach, Task
from correction.records.budget import budget
from correction.records.problem import Problem, as_cache_key


def tasks_of(problem: Problem) -> tuple[Task, ...]:
    """The brief: a task for each way to read the problem, with its key, world and reach."""
    with budget():
        return _prepared(as_cache_key(problem))


def check(
    problem: Problem,
    steps: Sequence[str],
    inherited: tuple[Fact, ...] = (),
    *,
    is_confirmed: bool = False,
) -> Checked:
    """An ambiguous problem is read as its key has it, or failing that, as the student did."""
    options, confirmed = [], Confirmed.of(problem.text, steps) if is_confirmed else None
    for task in tasks_of(problem):
        options.append(check_as(replace(task, confirmed=confirmed), steps, inherited))
        if not options[-1].derivation.mistakes:
            break
    return min(
        options,
        key=lambda option: -min((f.step for f in option.derivation.mistakes), default=len(steps)),
    )


@lru_cache(maxsize=64)
def _prepared(problem: Problem) -> tuple[Task, ...]:
    tasks = understood(problem)
    if not problem.reference:
        return tuple(replace(task, world=world_of(task)) for task in tasks)
    first = tasks[0]
    plainly = replace(as_open(first), key_disputed=False) if first.is_formal else first
    if first.key_disputed and check_as(plainly, problem.reference).is_sound:
        # The worked solution bears the key out, so it is we who have misread the problem.
        tasks = [plainly]
    tried = [_tried(task, problem.reference) for task in tasks]
    if tasks[0] is not plainly and not first.key_disputed and tried[0].reach is Reach.FAULTED:
        tried.append(_tried(plainly, problem.reference))
    best = min(task.reach.value for task in tried)
    return tuple(task for task in tried if task.reach.value == best)


def _tried(task: Task, reference: Sequence[str]) -> Task:
    """The task, with what the teacher's own solution shows of it and of the engine."""
    task = replace(task, world=replace(world_of(task), reasons=facts_named(" ".join(reference))))
    task = replace(task, has_worked_solution=True)
    worked = check_as(task, reference)
    answer = worked.outcome.answer
    if not task.keys and task.goal is Goal.OPEN and answer and is_numeral(answer):
        # A worked solution that ends in one number says what the answer is.
        keyed = replace(task, keys=(Key(answer, text=show(answer)),))
        task = task if worked.derivation.mistakes else keyed
        worked = check_as(task, reference)
    reach = Reach.CLEARED if worked.outcome.arrival is Arrival.REACHED else Reach.UNDECIDED
    faults = {fact.finding.fault for fact in worked.derivation.mistakes}
    faulted = faults - {Fault.WRONG_FORM, Fault.WRONG_UNIT}
    return replace(
        task, world=world_of(task, worked.derivation), reach=Reach.FAULTED if faulted else reach
    )
