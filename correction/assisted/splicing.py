"""Line a model's repair up with the student's steps, and keep their words wherever it can."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import groupby, zip_longest

from correction.checking.derivation import Derivation
from correction.checking.solution import check_as
from correction.expressions.tree import Expr, Op, is_equation
from correction.llm.marking import Opinion
from correction.reading.claim import Line
from correction.records.budget import spend
from correction.records.result import Change
from correction.search.draft import Entry
from correction.search.reward import NUMBER, wording_kept

Pair = tuple[int | None, int | None]
"""A step of the student's and a line of the model's. Either may have no partner."""

WORDS = re.compile(r"(?<!\\)\b[^\W\d]{2,}")
ALIKE = 0.5
"""Lines that share this much of their wording are versions of one step."""
SAME_SHAPE = 0.8


def splicings(original: Derivation, opinion: Opinion) -> Iterator[tuple[Entry, ...]]:
    """From the line that it names, and from the one that its repair begins like, if that differs.

    A small model often has the mistake right and its line number wrong. It may also give
    only the line that changes.
    """
    if opinion.step is None or not opinion.repair:
        return
    own = [line.text for line in original.lines]
    fits = [_closeness(text, opinion.repair[0]) for text in own]
    likest = fits.index(max(fits))
    is_elsewhere = fits[likest] >= max(ALIKE, fits[opinion.step] + 0.1)
    if likest > opinion.step:
        # What it calls wrong is not kept only because it has put nothing in its place.
        is_elsewhere &= bool(original.lines[opinion.step].claims) and likest < len(own) - 1
    for start in (likest, opinion.step) if is_elsewhere else (opinion.step,):
        yield spliced(original, [*own[:start], *opinion.repair])
        if len(opinion.repair) == 1 and start + 1 < len(own):
            yield spliced(original, [*own[:start], *opinion.repair, *own[start + 1 :]])


def spliced(original: Derivation, texts: Sequence[str]) -> tuple[Entry, ...]:
    own, new = original.lines, check_as(original.task, texts).derivation.lines
    spend(len(own) * len(new))
    scores = [[2 * _says_the_same(a, b) or _closeness(a.text, b.text) for b in new] for a in own]
    entries, is_astray = list[Entry](), False
    for step, line in _with_gaps_paired(_aligned(scores, len(new))):
        if line is None:
            entries.append(Entry(None, None, step))
        elif step is None:
            entries.append(Entry(new[line].text, Change.ADDED, None))
        elif _says_the_same(own[step], new[line]):
            entries.append(Entry(own[step].text, Change.KEPT, step))
        else:
            follows = is_astray and _likeness(own[step].text, new[line].text) > SAME_SHAPE
            change = Change.RECOMPUTED if follows else Change.FIXED
            entries.append(Entry(new[line].text, change, step))
        is_astray |= entries[-1].change is not Change.KEPT
    return tuple(entries)


def words_in(text: str) -> list[str]:
    return WORDS.findall(text.casefold())


def _says_the_same(old: Line, new: Line) -> bool:
    """Beside the same mathematics, a few words changed are a repair. Others are a paraphrase."""
    if "".join(old.text.split()).rstrip(".") == "".join(new.text.split()).rstrip("."):
        return True
    ours, theirs = ([_plain(claim.expr) for claim in line.claims] for line in (old, new))
    if not ours or len(ours) != len(theirs) or old.unread or new.unread:
        return False
    if ours != theirs:
        return all(map(_only_spells_out, ours, theirs))
    before, after = set(words_in(old.text)), set(words_in(new.text))
    return before == after or not before & after


def _plain(expr: Expr) -> Expr:
    """The tree already says what its brackets do."""
    return expr.rewrite(lambda x: _plain(x.args[0]) if x.op is Op.GROUP else None).fresh()


def _only_spells_out(old: Expr, new: Expr) -> bool:
    """The new claim begins and ends as the old one does, with more working between."""
    are_chains = old.op is new.op is Op.CHAIN and is_equation(old) and is_equation(new)
    if not (are_chains and len(old.args) == 2):
        return old == new
    return (old.args[0], old.args[-1]) == (new.args[0], new.args[-1])


def _likeness(old: str, new: str) -> float:
    return wording_kept([old.casefold()], [new.casefold()])


def _closeness(old: str, new: str) -> float:
    """Most sums look alike, so their numbers count too."""
    a, b = (NUMBER.findall(text) for text in (old, new))
    return 0.7 * _likeness(old, new) + 0.3 * SequenceMatcher(None, a, b, autojunk=False).ratio()


def _aligned(scores: list[list[float]], width: int) -> tuple[Pair, ...]:
    """The pairing, in order, with the highest total."""

    @cache
    def best(step: int, line: int) -> tuple[float, tuple[Pair, ...]]:
        options = []
        if step < len(scores) and line < width and scores[step][line] >= ALIKE:
            total, rest = best(step + 1, line + 1)
            options.append((total + scores[step][line], ((step, line), *rest)))
        if step < len(scores):
            total, rest = best(step + 1, line)
            options.append((total, ((step, None), *rest)))
        if line < width:
            total, rest = best(step, line + 1)
            options.append((total, ((None, line), *rest)))
        return max(options, key=lambda option: option[0], default=(0, ()))

    return best(0, 0)[1]


def _with_gaps_paired(pairs: Sequence[Pair]) -> Iterator[Pair]:
    """A line that stands where a step stood is that step rewritten, however unlike it."""
    for is_gap, group in groupby(pairs, key=lambda pair: None in pair):
        if is_gap:
            columns = zip(*group, strict=True)
            steps, lines = ([n for n in column if n is not None] for column in columns)
            yield from zip_longest(steps, lines)
        else:
            yield from group
