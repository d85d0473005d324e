"""Write a mended line, changing or leaving out the words that no longer hold."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Sequence

from correction.algebra.floats import estimate
from correction.checking.derivation import Derivation
from correction.expressions.tree import Expr, Op, is_numeral, is_statement, numbers
from correction.expressions.writing import write
from correction.language.operations import no_longer_done, operations_said
from correction.language.rewording import (
    reworded,
    with_plurals,
    without_annotations,
    without_commentary,
    without_hedge,
    without_misgivings,
)
from correction.reading.claim import Cue, Line
from correction.reading.digits import digits_in
from correction.reading.habits import style_of
from correction.reading.phrases import names_an_operation, topic, without_reason
from correction.reading.task import Task

LABEL = re.compile(r"\s*(?:Step \d+\W|\d{1,2}[.)])\s+|")
NOUN = re.compile(r"\$?(?: ?[^\W\d]+\b){0,2}?(?=\.?\s*$)|\$?")
SCALING = {"×": operator.mul, "÷": operator.truediv}
INFERS = re.compile(r".*(?:\b(?:so|therefore|hence)\b(?! far| much| many)|[∴⇒]),? ", re.IGNORECASE)


def written(
    original: Derivation,
    step: int,
    exprs: Sequence[Expr],
    *,
    mended: int | None = None,
    rethought: bool = False,
    words: Sequence[tuple[str, str]] = (),
) -> str:
    """The line with these in place of its claims.

    `mended` is the claim that had a mistake, and it was `rethought` unless that was only a slip.
    """
    line = original.lines[step]
    olds = [claim.expr for claim in line.claims]
    exprs = _with_quotations_changed(olds, exprs, mended)
    pieces, end = [], 0
    for claim, expr in zip(line.claims, exprs, strict=True):
        own = line.text[slice(*claim.span)]
        if expr is not claim.expr:
            others = (other.text for other in original.lines)
            own = write(
                expr.fresh() if line.is_ambiguous and expr.symbols else expr,
                style_of(line.text, others, in_maths=Cue.IN_MATHS in claim.cues),
            )
        lead = reworded(line.text[end : claim.span[0]], words, olds, exprs)
        is_exact = expr is not claim.expr and _is_exact(original.task, expr)
        pieces += [without_hedge(lead) if is_exact else lead, own]
        end = claim.span[1]
    pieces.append(reworded(line.text[end:], words, olds, exprs))
    if (text := "".join(pieces)) == line.text:
        return text
    if mended is not None:
        before, after = "".join(pieces[: 2 * mended + 1]), "".join(pieces[2 * mended + 2 :])
        if rethought:
            before = _without_old_reasons(line, before, text, exprs, mended)
        after = without_commentary(after)
        is_stale = no_longer_done(" ".join(pieces[::2]), olds, exprs) or _misdescribes(
            original, step, before, exprs[mended]
        )
        if is_stale and _stands_alone(line, mended):
            before, after = _start_of(LABEL, before), _start_of(NOUN, after)
            before += "$" * after.startswith("$")
        text = before + pieces[2 * mended + 1] + after
    return with_plurals(
        without_misgivings(without_annotations(text)), line.text, original.task.text
    )


def is_arithmetic(claim: Expr) -> bool:
    """Whether it is a sum that a student can only slip in, and not misunderstand."""
    return not claim.symbols and not claim.has(Op.POW, Op.CALL, Op.NEG, Op.MIXED, Op.WORD)


def _with_quotations_changed(
    olds: Sequence[Expr], news: Sequence[Expr], mended: int | None
) -> Sequence[Expr]:
    """In "I divided by 50 and got 10/50", the first 50 changes with the second."""
    if mended is None or not is_statement(olds[mended]) or not is_statement(news[mended]):
        return news
    was, now = ([n for x in each[mended].args[:-1] for n in numbers(x)] for each in (olds, news))
    swaps = [(a, b) for a, b in zip(was, now, strict=False) if a != b]
    if len(was) != len(now) or len(swaps) != 1 or swaps[0][0] in now:
        return news
    return [
        x.rewrite({swaps[0][0]: swaps[0][1].fresh()}.get)
        if n == mended - 1 and x is olds[n] and x == swaps[0][0]
        else x
        for n, x in enumerate(news)
    ]


def _misdescribes(original: Derivation, step: int, lead: str, claim: Expr) -> bool:
    """Whether "I divided by 3" is said of a value that no number so far gives in that way."""
    said, by = operations_said(lead) & SCALING.keys(), [float(x) for x in digits_in(lead)]
    now = [estimate(n) for n in numbers(claim)]
    if not (said and by) or set(by) & set(now):
        return False
    had = [estimate(n) for f in original.facts if f.step < step for n in numbers(f.expr)]
    had += map(float, original.task.numbers)
    made = [abs(SCALING[name](a, b)) for name in said for a in had for b in by if b]
    return not any(math.isclose(x, y, rel_tol=0.01) for x in made for y in now)


def _is_exact(task: Task, value: Expr) -> bool:
    is_short = is_numeral(value) and estimate(value) * 2 % 1 == 0
    is_rough = re.search("estimat|approx|about|nearest|predict", task.text, re.IGNORECASE)
    return is_short and not is_rough and estimate(value) in task.world.results


def _start_of(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return found[0] if found else ""


def _stands_alone(line: Line, claim: int) -> bool:
    """Whether it is the line's one sum, so that nothing is lost with the words around it."""
    return [n for n, each in enumerate(line.claims) if is_statement(each.expr)] == [claim]


def _without_old_reasons(
    line: Line, lead: str, text: str, exprs: Sequence[Expr], changed: int
) -> str:
    """Reasons can stay if they only quote numbers that the new calculation uses."""
    earlier, new = line.claims[:changed], exprs[changed]
    if any(is_statement(x.expr) and Cue.SUPPOSED not in x.cues for x in earlier):
        return lead
    quoted = {n.value for expr in exprs[:changed] for n in numbers(expr)}
    used = {n.value for side in new.args[:-1] for n in numbers(side)}
    if quoted and quoted <= used and not names_an_operation(lead):
        return lead
    shorter = without_reason(text, len(lead)).removesuffix(text[len(lead) :])
    if shorter != lead and len(topic(shorter + text[len(lead) :])) > 1:
        return shorter
    if lead.endswith(", ") and len(lead.split()) > 5 and not quoted:
        return _start_of(LABEL, lead)
    inference = INFERS.match(lead)
    has_reason = inference and (topic(inference[0]) - topic("so therefore hence") or quoted)
    return (
        _start_of(LABEL, lead) + ("So " if lead[0].isupper() else "so ") + lead[inference.end() :]
        if inference and has_reason
        else lead
    )
