"""Read a problem: what it gives, and what it asks for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from correction.expressions.tree import (
    Expr,
    Op,
    is_equation,
    is_numeral,
    is_statement,
    numbers,
    symbols_in,
)
from correction.language.vocabulary import INSTRUCTIONS, NUMBER_WORDS
from correction.reading.claim import Claim, Cue, Line
from correction.reading.dialect import Dialect
from correction.reading.forms import demanded_form, form_named
from correction.reading.habits import dialect_of_problem, with_solution
from correction.reading.keys import read_key
from correction.reading.lines import read
from correction.reading.readings import LIKELY, readings
from correction.reading.task import Goal, Task
from correction.records.problem import Problem

OPTION = re.compile(r"(?:(?<=\s)|^)\(?([A-E])(?:\)|[.:](?=\s))")
PROVE = re.compile(
    r"\b(prove|(show|verify),?( by [a-z ,]+)? that|verify the identity)\b", re.IGNORECASE
)
SOLVE = re.compile(
    r"\b(solve|subject|rearrange|solutions?|roots?|find|determine|what is|work out|calculate)\b",
    re.IGNORECASE,
)
DIFFERENTIATE = re.compile(r"\b(differentiate|derivative)\b", re.IGNORECASE)
CURVES = re.compile(
    r"\b(lines?|curves?|circles?|tangent|gradient|slope|graphs?|parabola)\b", re.IGNORECASE
)
GOALS: list[Callable[[Task, list[Claim]], Task | None]] = []
"""The domains' own ways to read what is asked, given the expressions that a problem mentions."""


def read_tasks(problem: Problem) -> Iterator[Task]:
    """A task for each way to read the problem, the usual one first."""
    dialect = dialect_of_problem(problem.text, problem.answer or "")
    stem, options = _options(problem.text, dialect)
    # "2 + 3 = ?" asks for the value of what is before the sign.
    stem = re.sub(r"=\s*(\?|_+|□|\\square)?[\s$.]*$", " ", stem)
    for line in _readings(stem, dialect):
        task = replace(_task(problem.text, line, dialect), has_figure=problem.has_figure)
        task = replace(task, form=form_named(problem.form)) if problem.form else task
        unknowns = symbols_in(task.mentions)
        own = replace(dialect, unknowns=unknowns, letters=dialect.letters | unknowns)
        texts = (problem.answer, *problem.alternatives)
        keys = (
            read_key(text, with_solution(own, [text]), options, stem)
            for text in texts
            if text and text.strip()
        )
        yield replace(task, dialect=own, options=tuple(options.items()), keys=tuple(keys))


def _readings(stem: str, dialect: Dialect) -> list[Line]:
    """A teacher's notation can be ambiguous, but is not careless."""
    return [reading.line for reading in readings(stem, dialect, dearest=LIKELY)]


def as_open(task: Task) -> Task:
    """The same problem, with no claim to have understood all of it."""
    return replace(task, goal=Goal.OPEN, subject=None, unknowns=frozenset(), domain=())


def _options(text: str, dialect: Dialect) -> tuple[str, dict[str, Expr | None]]:
    marks = list(OPTION.finditer(text))
    while marks and marks[0][1] != "A":
        del marks[0]
    if len(marks) < 3 or "".join(mark[1] for mark in marks) != "ABCDE"[: len(marks)]:
        return text, {}
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    lines = [read(text[mark.end() : end], dialect) for mark, end in zip(marks, ends, strict=True)]
    values = [line.claims[0].expr if len(line.claims) == 1 else None for line in lines]
    return text[: marks[0].start()], dict(zip("ABCDE", values, strict=False))


def _words(line: Line) -> list[str]:
    text = line.text
    for claim in reversed(line.claims):
        text = text[: claim.span[0]] + " " + text[claim.span[1] :]
    return re.findall(r"(?<![\\a-z])[a-z]{2,}", text.lower())


def _task(text: str, line: Line, dialect: Dialect) -> Task:
    words = _words(line)
    spelled = [Fraction(NUMBER_WORDS[word]) for word in words if word in NUMBER_WORDS]
    spelled += map(Fraction, re.findall(r"\b(\d{1,6})(?:st|nd|rd|th)\b", text))
    mentions = tuple(claim.expr for claim in line.claims)
    statements = [m for m in mentions if is_statement(m) and m.symbols and not m.has(Op.WORD)]
    in_plane = (
        CURVES.search(text)
        or DIFFERENTIATE.search(text)
        or any(map(_is_a_derivative, symbols_in(mentions)))
    )
    definitions = [
        s for s in statements if _defines_function(s) or (in_plane and len(s.symbols) > 1)
    ]
    task = Task(
        text,
        Goal.OPEN,
        dialect,
        givens=tuple(
            s
            for s in statements
            if s not in definitions and not (in_plane and s.symbols & {"x", "y"})
        ),
        definitions=tuple(definitions),
        numbers=(*(n.value for mention in mentions for n in numbers(mention)), *spelled),
        mentions=mentions,
        form=demanded_form(line.text),
        plain=not line.unread and set(words) <= INSTRUCTIONS and not _is_beyond_us(text, mentions),
    )
    if PROVE.search(text):
        asked = [
            c.expr for c in line.claims if is_statement(c.expr) and PROVE.search(text[: c.span[0]])
        ]
        goal = max(asked, key=_size, default=None)
        if goal is None and re.search(r"\b(find|state)\b", text, re.IGNORECASE):
            return task
        return replace(
            task,
            goal=Goal.PROVE,
            subject=goal,
            givens=tuple(g for g in task.givens if g is not goal),
        )
    inverse = any(node.text.endswith("⁻¹") for m in mentions for node in m.walk())
    if (
        line.unread
        or inverse
        or dialect.imaginary
        or any(m.has(Op.WORD, Op.RATIO) for m in mentions)
    ):
        return task
    values = [c for c in line.claims if not is_statement(c.expr) and Cue.ASIDE not in c.cues]
    special = next(filter(None, (goal(task, values) for goal in GOALS)), None)
    return special or rewriting(task, subjects_among(values)) or solving(task, values) or task


def _is_beyond_us(text: str, mentions: tuple[Expr, ...]) -> bool:
    """Whether its symbols can be read, but mean something that is not worked out here."""
    names = symbols_in(mentions)
    implicit = any(map(_is_a_derivative, names)) and any(
        is_statement(m) and (m.args[0].args or "'" in "".join(m.symbols)) for m in mentions
    )
    return implicit or "[[" in text


def _is_a_derivative(name: str) -> bool:
    """The prime of P(A') is a complement."""
    return "'" in name and "(" not in name


def _size(expr: Expr) -> int:
    return sum(1 for _ in expr.walk())


def _defines_function(statement: Expr) -> bool:
    first = statement.args[0]
    named = first.op is Op.CALL and len(first.text) == 1
    return (
        named
        and first.args[0].bare.op is Op.SYMBOL
        and statement.text == "="
        and len(statement.args[1].symbols) > 0
    )


def _is_incidental(claim: Claim) -> bool:
    """The x of "for x"."""
    return claim.expr.op is Op.SYMBOL and not _is_a_derivative(claim.expr.text)


def subjects_among(values: list[Claim]) -> list[Expr]:
    return [claim.expr for claim in values if not _is_incidental(claim)]


def rewriting(task: Task, subjects: list[Expr]) -> Task | None:
    if len(subjects) > 1 and re.search(r"\bin the form\b", task.text):
        subjects = subjects[:1]
    if len(subjects) != 1 or subjects[0].has(Op.TUPLE):
        return None
    if is_numeral(subjects[0]) and not (task.plain and task.form):
        return None
    points = [
        m
        for m in task.mentions
        if is_statement(m) and m not in task.definitions and m.args[0].op is Op.SYMBOL
    ]
    givens = (*task.givens, *(point for point in points if point not in task.givens))
    # "Given a + b = 5, find a² + b²" may lean on words, as "evaluate a² when a = 3" cannot.
    direct = all(given.args[0].op is Op.SYMBOL or _is_range(given) for given in givens)
    return replace(
        task, goal=Goal.REWRITE, subject=subjects[0], givens=givens, plain=task.plain and direct
    )


def _is_range(statement: Expr) -> bool:
    """0 ≤ x < 360, x > 0, x ≠ 1."""
    open_sides = [side for side in statement.args if side.symbols]
    return not is_equation(statement) and all(
        side.op is Op.SYMBOL or (_is_range(side) and is_statement(side)) for side in open_sides
    )


def solving(task: Task, values: list[Claim]) -> Task | None:
    if not task.givens or not (task.plain or SOLVE.search(task.text)):
        return None
    if not all(_is_incidental(claim) for claim in values):
        return None
    main = [given for given in task.givens if not _is_range(given)] or list(task.givens)
    names = symbols_in(main)
    asked = frozenset[str]().union(*(claim.expr.symbols for claim in values))
    if not asked <= names:
        return None
    if len(names) > len(main) and len(asked) > 1:
        asked = next(claim.expr.symbols for claim in values if claim.expr.symbols)
    domain = tuple(given for given in task.givens if given not in main)
    return replace(
        task, goal=Goal.SOLVE, givens=tuple(main), domain=domain, unknowns=asked or names
    )
