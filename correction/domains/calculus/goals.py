"""Problems that ask in words for a derivative or an integral."""

import re
from dataclasses import replace

from correction.expressions.tree import Expr, Op, call, symbol, symbols_in
from correction.reading.claim import Claim
from correction.reading.problems import DIFFERENTIATE, rewriting, solving, subjects_among
from correction.reading.task import Goal, Task

INTEGRATE = re.compile(r"\b(integrate|antiderivative|indefinite integral)\b", re.IGNORECASE)
LIMITS_IN_WORDS = re.compile(r"\bintegra.*\b(from .* to|between .* and) ", re.IGNORECASE)


def in_words(task: Task, values: list[Claim]) -> Task | None:
    if definite := _definite_integral(task):
        return replace(task, goal=Goal.REWRITE, subject=definite, givens=(), plain=False)
    bodies = subjects_among(values)
    if DIFFERENTIATE.search(task.text) and not any("'" in name for name in symbols_in(bodies)):
        operator, bodies = "derivative", bodies or [each.args[-1] for each in task.definitions]
        if len(task.mentions) > len(values) + len(task.definitions):
            bodies = []
    elif INTEGRATE.search(task.text) and len(bodies) == 1 and not bodies[0].calls("integral"):
        operator = "integral"
    else:
        return None
    is_clear = len(bodies) == 1 == len(bodies[0].symbols)
    subjects = [call(operator, bodies[0], symbol(*bodies[0].symbols))] if is_clear else []
    return rewriting(task, subjects) or solving(task, values) or task


def _definite_integral(task: Task) -> Expr | None:
    """As in: the integral of 3x² from x = 0 to x = 2."""
    if not LIMITS_IN_WORDS.search(task.text) or len(task.mentions) != 3:
        return None
    body, *limits = (m.args[-1] if m.op is Op.CHAIN else m for m in task.mentions)
    if len(body.symbols) != 1 or body.calls("integral") or symbols_in(limits):
        return None
    return call("integral", body, symbol(*body.symbols), *limits)
