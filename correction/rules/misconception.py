"""A misconception: a false rule that reproduces a student's line from the line before."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass

from correction.algebra.sampling import sampled
from correction.expressions.tree import Expr, Op
from correction.records.result import ErrorType
from correction.rules.patterns import Bindings, Site, sites


@dataclass(frozen=True)
class Misconception:
    id: str
    name: str
    """What a teacher would call it."""
    _: KW_ONLY
    truth: str
    """The true rule, as the start of a sentence."""
    hint: str
    """For the student. It never gives the answer away."""
    forms: tuple[tuple[str, str, str], ...]
    """Patterns: what was there, what the student made of it, and what they should have."""
    example: tuple[str, str]
    """A problem, and a step that shows the mistake."""
    error_type: ErrorType = ErrorType.FORMULA_MISUSE
    when: Callable[[Bindings], bool] = lambda _: True

    def uses(self, premise: Expr) -> Iterator[Use]:
        for before, wrong, right in self.forms:
            found = [site for site in sites(before, premise) if self.when(site.bound)]
            yield from (Use(self, (site,), before, wrong, right) for site in found)
            # A student who believes a rule uses it everywhere that it fits.
            apart: list[Site] = []
            for site in found:
                if (
                    not site.rest
                    and site.whole is premise
                    and not any(site.overlaps(s) for s in apart)
                ):
                    apart.append(site)
            if len(apart) > 1:
                yield Use(self, tuple(apart), before, wrong, right)


@dataclass(frozen=True)
class Use:
    """A misconception at work on one premise."""

    misconception: Misconception
    sites: tuple[Site, ...]
    before: str
    wrong: str
    right: str

    def _rewritten(self, shape: str) -> Expr:
        whole = self.sites[0].rewritten(shape)
        for site in self.sites[1:]:
            whole = whole.put(site.path, site.part(shape))
        return whole

    @property
    def mistaken(self) -> Expr:
        return self._rewritten(self.wrong)

    @property
    def undone(self) -> Expr:
        return self._rewritten(self.right)


def negative(name: str) -> Callable[[Bindings], bool]:
    return lambda bound: not bound[name].symbols and (sampled(bound[name]) or 0) < 0


def no_fractions(*names: str) -> Callable[[Bindings], bool]:
    return lambda bound: not any(bound[name].has(Op.DIV) for name in names)


def unknown(*names: str) -> Callable[[Bindings], bool]:
    return lambda bound: all(bound[name].symbols for name in names if name in bound)
