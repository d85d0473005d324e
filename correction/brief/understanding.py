"""Decide whether a problem was read whole, by whether our answer to it is the key."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from correction.algebra.bounds import NoValueError
from correction.algebra.solutions import solve
from correction.checking.answers import outcome_of
from correction.checking.answers.outcome import Arrival
from correction.checking.answers.values import scalars
from correction.checking.claims import add_claim
from correction.checking.derivation import Derivation
from correction.expressions.tree import Op, is_equation, symbols_in
from correction.reading.claim import Claim, Line
from correction.reading.problems import as_open, read_tasks
from correction.reading.task import Goal, Task
from correction.records.problem import Problem


def understood(problem: Problem) -> list[Task]:
    """The readings of the problem that are to be trusted."""
    tasks = [
        as_open(task) if _needs_its_words(task) or _lacks_the_keys_roots(task) else task
        for task in read_tasks(problem)
    ]
    if confirmed := [task for task in tasks if task.is_formal and _key_arrives(task)]:
        return confirmed
    # Words that were not understood may change the answer, so only a plain problem overrules a key.
    formal = [task for task in tasks if task.is_formal and task.plain and _is_solvable(task)]
    if formal and _key_is_understood(formal[0]):
        return [replace(task, key_disputed=_key_arrives(task) is False) for task in formal]
    return [as_open(tasks[0]) if tasks[0].is_formal else tasks[0]]


def _key_is_understood(task: Task) -> bool:
    """A key that is beyond the engine shows that the problem is too."""
    if not task.keys or task.keys[0].choice:
        return True
    key = task.keys[0]
    if key.expr is None:
        return "solutions" in dict(key.verdicts)
    if task.goal is Goal.REWRITE and task.subject and is_equation(key.expr):
        free = task.subject.symbols - symbols_in(task.givens)
        if free and key.expr.args[0].op is Op.SYMBOL and not key.expr.args[-1].symbols:
            return False
    letters = symbols_in(task.mentions) | {*"CcKk"}
    return not key.expr.has(Op.WORD, Op.RATIO) and key.expr.symbols <= letters


def _needs_its_words(task: Task) -> bool:
    """Whether the equations leave a letter free, so that the words must be what fixes it."""
    if task.goal is not Goal.SOLVE or not all(map(is_equation, task.givens)):
        return False
    numeric = any(key.expr and len(key.expr.symbols) < 2 for key in task.keys)
    free = len(symbols_in(task.givens)) > len(task.givens)
    return numeric and free and not task.plain


def _lacks_the_keys_roots(task: Task) -> bool:
    """No solution at all, where the key lists several, is our misreading and not their mistake."""
    several = any(key.expr and len(scalars(key.expr)) > 1 for key in task.keys)
    if task.goal is not Goal.SOLVE or not several or len(task.givens) > 1:
        return False
    with suppress(NoValueError):
        return is_equation(task.givens[0]) and not solve((*task.givens, *task.domain)).points
    return False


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
