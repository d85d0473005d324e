"""Vary a problem that the engine can solve for itself."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import gcd

from correction.algebra.bounds import NoValueError
from correction.brief import check, tasks_of
from correction.checking.accounts import add_step
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.derivation import Derivation
from correction.checking.solution import conclude
from correction.expressions.tree import Expr, Op, is_numeral, is_statement, numbers
from correction.expressions.writing import show
from correction.mending.finishing import closing_lines
from correction.reading.task import Goal, Task
from correction.records.budget import check_clock
from correction.records.problem import Problem
from correction.rules.misconception import Misconception
from correction.variants.numbers import (
    Change,
    changed,
    changes,
    have_one_sign,
    renumbered,
    values_within,
    written_numbers,
)

TRIES = 150
FACTS = frozenset(map(Fraction, ("3.14", "3.142", "9.8", "9.81")))
GRAVITY = re.compile(r"\bg ?= ?(\d+(?:\.\d+)?)")
GIVEN_VALUE = re.compile(
    r"(?:^|[a-z]{2} |[,.:] )[a-zA-Z] ?= ?[-−]?(\d+(?:\.\d+)?)(?=[,.]?(?: [a-zA-Z]|$))"
)
TARGET = re.compile(r"\bform\b[^.]*\d|\bshow that\b", re.IGNORECASE)
"""Wording that gives part of the answer, such as "in the form k√3". Other numbers may not fit."""


def solved_variant(problem: Problem, rule: Misconception | None, seed: int) -> Problem | None:
    """Its answer looks like the original's, so it is no harder: whole roots stay whole."""
    task = tasks_of(problem)[0]
    route = _route(task)
    if not (route and _can_be_varied(task) and _shows(rule, task, route)):
        return None
    parts = _parts(task)
    written = _free_numbers(task, parts)
    alike = (c for c in changes(written, seed) if all(_is_as_easy(p, c) for p in parts))
    for change in islice(alike, TRIES):
        check_clock()
        fresh = Problem(renumbered(problem.text, written, change), form=problem.form)
        new = tasks_of(fresh)[0]
        lines = _route(new)
        is_like = lines and lines[-1] != route[-1] and _shape(lines[-1]) == _shape(route[-1])
        if is_like and _shows(rule, new, lines) and (keyed := _keyed(fresh, lines)):
            return keyed
    return None


def _can_be_varied(task: Task) -> bool:
    """Not if other numbers would falsify a stated sum, or a formula that is to be rearranged."""
    has_a_sum = any(is_statement(each) and not each.symbols for each in task.mentions)
    is_formula = len(task.givens) == 1 and len(task.givens[0].symbols) > 1
    return not (task.options or TARGET.search(task.text) or has_a_sum or is_formula)


def _free_numbers(task: Task, parts: list[Expr]) -> list[Expr]:
    """All but the constants, and the powers while there is anything else to change."""
    mentioned = {n.value for part in parts for n in numbers(part)}
    facts = {0, 1, *FACTS, *(n.value for part in parts for n in _bases_of_ten(part))}
    facts |= {Fraction(x) for x in GRAVITY.findall(task.text)}
    exponents = {n.value for part in parts for n in _exponents(part)}
    free = mentioned - facts - exponents or mentioned - facts - {2}
    written = [n for n in written_numbers(task) if n.value in free]
    # Where values are given, the rest may be a formula, such as C = 2πr.
    values = [found.span(1) for found in GIVEN_VALUE.finditer(task.text)]
    return [n for n in written if n.span in values] if values else written


def solved(problem: Problem) -> Problem | None:
    """With the key that the engine finds for it."""
    return _keyed(problem, _route(tasks_of(problem)[0]))


def _keyed(problem: Problem, route: list[Expr]) -> Problem | None:
    """None unless the route ends in an answer, and in the kind that was asked for."""
    task = tasks_of(problem)[0]
    if not route or route[-1] in task.givens:
        return None
    answer = show(route[-1])
    is_rounded_unasked = "≈" in answer and not (task.form and task.form.is_accuracy)
    is_sound = not is_rounded_unasked and check(problem, [answer]).is_sound
    return replace(problem, answer=answer) if is_sound else None


def _is_as_easy(part: Expr, change: Change) -> bool:
    """Whole values stay whole, fractions stay in their lowest terms, and nothing grows much."""
    check_clock()
    fractions = (n for n in changed(part, change).walk() if n.op is Op.DIV and is_numeral(n))
    if any(gcd(*(int(n.value) for n in numbers(each))) > 1 for each in fractions):
        return False
    return all(
        have_one_sign(old, new) and (old % 1 == 0) == (new % 1 == 0) and -5 < new / old < 5
        for old, new in values_within(part, change)
    )


def _parts(task: Task) -> list[Expr]:
    return [*task.givens, *filter(None, [task.subject])]


def _exponents(expr: Expr) -> Iterator[Expr]:
    return (n for node in expr.walk() if node.op is Op.POW for n in numbers(node.args[1]))


def _bases_of_ten(expr: Expr) -> Iterator[Expr]:
    bases = (node.args[0] for node in expr.walk() if node.op is Op.POW)
    return (base for base in bases if base.op is Op.NUMBER and base.value == 10)


def _route(task: Task) -> list[Expr]:
    """The lines from the problem to its answer. Empty where the engine cannot write them."""
    if not task.is_formal:
        return []
    with suppress(NoValueError):
        start = Outcome(Arrival.UNFINISHED, task.subject)
        if task.goal is Goal.SOLVE:
            return [*task.givens, *closing_lines(Derivation(task), start)]
        if task.subject:
            copied = add_step(Derivation(task), show(task.subject))
            ends = [line.args[-1] for line in closing_lines(copied, start)] if copied.facts else []
            is_only_reordered = ends and sorted(show(ends[-1])) == sorted(show(task.subject))
            if ends and not is_only_reordered:
                return [task.subject, ends[-1]]
    return []


def _shape(answer: Expr) -> Expr:
    def blank(node: Expr) -> Expr | None:
        if node.op is not Op.NUMBER:
            return None
        return Expr(Op.NUMBER, text=node.text if node.value == 0 else str("." in node.text))

    return answer.fresh().rewrite(blank)


def _shows(rule: Misconception | None, task: Task, route: list[Expr]) -> bool:
    """Whether the false rule fits a line on the way, and gives a line that is wrong."""
    if rule is None:
        return True
    premises = [*route[:-1], *(s for line in route[:-1] if is_statement(line) for s in line.args)]
    for premise in premises:
        for use in rule.uses(premise.fresh()):
            whole = next((line for line in route if premise in line.args), None)
            line = whole.put((whole.args.index(premise),), use.mistaken) if whole else use.mistaken
            if conclude(add_step(Derivation(task), show(line))).derivation.mistakes:
                return True
    return False
