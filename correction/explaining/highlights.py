"""The parts of a line that a correction changed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import chain, repeat

from correction.records.result import Change, CorrectedLine, Span

MARK = re.compile(r"\d+(?:[.,]\d+)*|\\?[A-Za-z]+|\S")


def changed(old: str, new: str) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    """The spans of the old text that are gone, and the spans of the new text that are new."""
    before, after = list(MARK.finditer(old)), list(MARK.finditer(new))
    # Where both have as many equals signs, each side is compared only with itself.
    by_side = old.count("=") == new.count("=")
    ours, theirs = (
        [(text.count("=", 0, mark.start()) * by_side, mark[0]) for mark in marks]
        for text, marks in ((old, before), (new, after))
    )
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    edits = [edit for edit in matcher.get_opcodes() if edit[0] != "equal"]
    return (
        tuple(_span(before, a, b) for _, a, b, _, _ in edits if before),
        tuple(_span(after, c, d) for _, _, _, c, d in edits if after),
    )


def _span(marks: list[re.Match[str]], start: int, end: int) -> Span:
    """Where something was left out, such as a minus sign, the mark by the gap stands for it."""
    first = min(start, len(marks) - 1)
    return marks[first].start(), marks[max(first, end - 1)].end()


def as_correction(steps: Sequence[str], lines: Sequence[str]) -> tuple[CorrectedLine, ...]:
    """Line up a correction that someone else wrote with the student's steps. It is not checked."""
    found: list[CorrectedLine] = []
    for kind, a, b, c, d in SequenceMatcher(None, steps, lines, autojunk=False).get_opcodes():
        for text, source in zip(lines[c:d], chain(range(a, b), repeat(None)), strict=False):
            change = (
                Change.ADDED if source is None else Change.KEPT if kind == "equal" else Change.FIXED
            )
            marked = () if source is None else changed(steps[source], text)[1]
            found.append(CorrectedLine(text=text, change=change, source=source, marked=marked))
    return tuple(found)
