"""Check a whole solution against a problem."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce

from correction.algebra.bounds import NoValueError
from correction.algebra.solutions import solve
from correction.checking.answers import outcome_of
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.claims import add_claim, add_step
from correction.checking.derivation import Derivation, Fact
from correction.checking.endings import with_hindsight
from correction.expressions.tree import Expr, Op, is_equation, is_numeral, is_statement, symbols_in
from correction.reading.claim import Claim, Line
from correction.reading.habits import with_solution
from correction.reading.problems import as_open, read_tasks
from correction.reading.task import Goal, Task
from correction.records.budget import budget
from correction.records.problem import Problem


@dataclass(frozen=True)
class Checked:
    derivation: Derivation
    outcome: Outcome
    key_disputed: bool = False
    """Whether the engine solved the problem, and got another answer than the key."""

    @property
    def is_sound(self) -> bool:
        return self.outcome.arrival is Arrival.REACHED and not self.derivation.mistakes


def conclude(derivation: Derivation) -> Checked:
    outcome = outcome_of(derivation)
    return Checked(with_hindsight(derivation, outcome), outcome)


def check(problem: Problem, steps: Sequence[str], inherited: tuple[Fact, ...] = ()) -> Checked:
    """An ambiguous problem is read as its key has it, or failing that, as the student did."""
    options = []
    for task, disputed in tasks_of(problem):
        start = Derivation(
            replace(task, dialect=with_solution(task.dialect, steps)), facts=inherited
        )
        options.append(replace(conclude(reduce(add_step, steps, start)), key_disputed=disputed))
        if not options[-1].derivation.mistakes:
            break
    return min(
        options,
        key=lambda option: -min((f.step for f in option.derivation.mistakes), default=len(steps)),
    )


def tasks_of(problem: Problem) -> list[tuple[Task, bool]]:
    """Each reading of the problem, and whether it disputes the key."""
    with budget():
        return _tasks(replace(problem, alternatives=tuple(problem.alternatives), reference=()))


@lru_cache(maxsize=64)
def _tasks(problem: Problem) -> list[tuple[Task, bool]]:
    tasks = [as_open(task) if _needs_its_words(task) else task for task in read_tasks(problem)]
    if confirmed := [task for task in tasks if task.is_formal and _key_arrives(task)]:
        return [(task, False) for task in confirmed]
    # Words that were not understood may change the answer, so only a plain problem overrules a key.
    formal = [task for task in tasks if task.is_formal and task.plain and _is_solvable(task)]
    if formal:
        return [(task, _key_arrives(task) is False) for task in formal]
    return [(as_open(tasks[0]) if tasks[0].is_formal else tasks[0], False)]


def _needs_its_words(task: Task) -> bool:
    """Whether the equations leave a letter free, so that the words must be what fixes it."""
    if task.goal is not Goal.SOLVE or task.plain or not all(map(is_equation, task.givens)):
        return False
    numeric = any(key.expr and len(key.expr.symbols) < 2 for key in task.keys)
    return numeric and len(symbols_in(task.givens)) > len(task.givens)


def _is_solvable(task: Task) -> bool:
    try:
        return task.goal is not Goal.SOLVE or len(task.unknowns) == 1 or bool(solve(task.givens))
    except NoValueError:
        return False


def _key_arrives(task: Task) -> bool | None:
    """Hand the key in as if it were a student's answer."""
    if not task.keys or (key := task.keys[0].expr) is None:
        return None
    claim = Claim(key, (0, 0))
    handed_in = add_claim(Derivation(replace(task, keys=(), options=())), claim, alone=False)
    arrival = outcome_of(replace(handed_in, lines=(Line("", (claim,)),))).arrival
    if arrival is Arrival.UNKNOWN or (arrival is Arrival.UNFINISHED and task.goal is Goal.SOLVE):
        return None
    return arrival is not Arrival.MISSED


def shows_working(derivation: Derivation) -> bool:
    """Whether there is anything but a bare answer to build a correction on."""

    def is_bare(expr: Expr) -> bool:
        if is_statement(expr):
            return all(map(is_bare, expr.args)) and sum(map(is_numeral, expr.args)) <= (
                2 if not is_equation(expr) else 1
            )
        return (
            is_numeral(expr)
            or expr.op in (Op.SYMBOL, Op.WORD, Op.LIST, Op.TUPLE)
            or (expr.op is Op.PLUS_MINUS and not expr.args[1:])
        )

    facts = [fact for fact in derivation.facts if fact.step >= 0]
    if len(facts) == 1 and not is_statement(facts[0].claim.expr):
        return (
            bool(derivation.task.subject)
            and not derivation.mistakes
            and not is_numeral(facts[0].expr)
        )
    return len({fact.step for fact in facts}) > 1 or not all(
        is_bare(fact.claim.expr) for fact in facts
    )
