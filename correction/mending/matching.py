"""Pair the terms that a student wrote with the terms that they were made from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import isclose

from correction.algebra.sampling import ratio, sampled
from correction.algebra.symbolic import collected, expanded
from correction.algebra.values import tidy
from correction.expressions.terms import is_sum, open_terms, sum_of
from correction.expressions.tree import Expr, Op, div, mul, neg

MOST_TERMS = 12


@dataclass(frozen=True)
class Pairing:
    targets: dict[int, Expr | None]
    """What each wrong term should equal. None where it should not be there."""
    missing: list[int]
    """The source's terms that nothing stands for."""


def _print(expr: Expr) -> complex:
    """Two sampled values as one number, so that sums of terms can be compared cheaply."""
    first, second = sampled(expr, 0), sampled(expr, 3)
    if first is None or second is None:
        return complex("nan")
    return complex(first, second)


def _alike(a: complex, b: complex) -> bool:
    return isclose(a.real, b.real, abs_tol=1e-11) and isclose(a.imag, b.imag, abs_tol=1e-11)


def spread(expr: Expr) -> list[Expr]:
    """The terms with brackets multiplied out, but not yet gathered."""
    found: list[Expr] = []
    for part in open_terms(expr):
        if part.op is Op.NEG:
            found += map(neg, spread(part.args[0]))
        elif (
            part.op is Op.MUL
            and len(left := spread(part.args[0])) * len(right := spread(part.args[1])) <= MOST_TERMS
        ):
            products = [mul(a, b) for a in left for b in right]
            found += [collected(p) or p for p in products] if products[1:] else [part]
        elif part.op is Op.DIV and is_sum(part.args[0].bare):
            found += [div(top, part.args[1]) for top in spread(part.args[0])]
        elif part.op is Op.POW and is_sum(part.args[0].bare) and (whole := expanded(part)):
            found += open_terms(whole)
        else:
            found.append(part)
    return found


def unexplained(shown: Sequence[Expr], source: Sequence[Expr]) -> tuple[list[int], list[int]]:
    """The terms of each list that are left once those which account for one another are gone."""
    ours, theirs = dict(enumerate(map(_print, shown))), dict(enumerate(map(_print, source)))
    for one, many, size in (
        (ours, theirs, 1),
        (ours, theirs, 2),
        (theirs, ours, 2),
        (ours, theirs, 3),
        (ours, theirs, 4),
    ):
        if len(many) > MOST_TERMS and size > 1:
            continue
        for index in list(one):
            # Terms that stand together are the likelier to have been worked out together.
            groups = sorted(
                combinations(many, size),
                key=lambda group: (group[-1] - group[0], abs(group[0] - index)),
            )
            group = next((g for g in groups if _alike(one[index], sum(many[n] for n in g))), None)
            if group and (len(ours) > 1 or one is not ours or len(theirs) == size or size == 1):
                del one[index]
                for n in group:
                    del many[n]
    for a, b in combinations(list(theirs), 2):
        if (
            a in theirs
            and b in theirs
            and _alike(theirs[a], -theirs[b])
            and len(theirs) - 2 >= min(1, len(ours))
        ):
            del theirs[a], theirs[b]
    return list(ours), list(theirs)


def are_alike(a: Expr, b: Expr) -> bool:
    """Like terms: 3x and -x, or √3 and 2√3."""
    scale = ratio(a, b)
    surds = a.calls("sqrt") or b.calls("sqrt")
    return scale is not None and (not surds or isinstance(tidy(scale), Fraction))


def _same_kind(a: Expr, b: Expr) -> bool:
    """A term that is wrong may have any value, so two plain numbers always pair."""
    return ratio(a, b) is not None or not (a.symbols or b.symbols)


def pairings(shown: Sequence[Expr], source: Sequence[Expr]) -> list[Pairing]:
    """Each sensible way to give the unexplained terms the values that are left over."""
    wrong, left = unexplained(shown, source)
    if not wrong:
        return [Pairing({}, left)]
    found = [_by_kind(shown, source, wrong, left)]
    if left and len(left) % len(wrong) == 0:
        size = len(left) // len(wrong)
        runs = [
            sum_of([source[n] for n in left[at : at + size]]) for at in range(0, len(left), size)
        ]
        found.append(Pairing(dict(zip(wrong, runs, strict=True)), []))
    return found


def _by_kind(
    shown: Sequence[Expr], source: Sequence[Expr], wrong: list[int], left: list[int]
) -> Pairing:
    targets: dict[int, Expr | None] = {}
    for index in wrong:
        if index in targets:
            continue
        kin = [n for n in wrong if n not in targets and _same_kind(shown[n], shown[index])] or [
            index
        ]
        theirs = [n for n in left if _same_kind(source[n], shown[index])]
        left = [n for n in left if n not in theirs]
        for place, n in enumerate(kin):
            share = theirs[place:] if n == kin[-1] else theirs[place : place + 1]
            targets[n] = sum_of([source[k] for k in share]) if share else None
    return Pairing(targets, left)
