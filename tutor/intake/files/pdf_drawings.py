"""Telling a PDF page's diagrams and ruled tables from its writing."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tutor.intake.files.type_lines import Box, Glyph, UnclearError, lines_of

THIN = 2
"""In points, as are the next three. A rule is no thicker."""
TOUCHING, LABEL_REACH, SMALLEST = 8, 20, 18
LABEL_CHARACTERS = 14
MOST_PIECES, MOST_DRAWINGS = 200, 30
"""On one page."""
_NOT_A_LABEL = re.compile(r"^(?:\d+[.)]|[(\[]\w+(?: marks?)?[)\]]|[a-z]\))(?!\d)|[.?:]$")


def is_flat(box: Box) -> bool:
    return box.top - box.bottom <= THIN


def are_near(a: Box, b: Box, reach: float) -> bool:
    return max(a.left - b.right, b.left - a.right, a.bottom - b.top, b.bottom - a.top) <= reach


def holds(outer: Box, inner: Box) -> bool:
    return outer.left <= inner.x <= outer.right and outer.bottom <= inner.y <= outer.top


def around(boxes: Sequence[Box]) -> Box:
    left, bottom = min(x.left for x in boxes), min(x.bottom for x in boxes)
    return Box(left, bottom, max(x.right for x in boxes), max(x.top for x in boxes))


def drawings(marks: Sequence[Box]) -> list[Box]:
    """Where marks touch each other. Flat ones alone are fractions' bars, or lines to write on."""
    found: list[Box] = []
    for mark in sorted(marks, key=is_flat):
        reach = THIN if is_flat(mark) else TOUCHING
        if is_flat(mark) and not any(are_near(mark, each, reach) for each in found):
            continue
        while met := [each for each in found if are_near(mark, each, reach)]:
            found, mark = [each for each in found if each not in met], around([mark, *met])
        found.append(mark)
        if len(found) > MOST_PIECES:
            raise UnclearError
    large = [x for x in found if min(x.right - x.left, 2 * (x.top - x.bottom)) >= SMALLEST]
    if len(large) > MOST_DRAWINGS:
        raise UnclearError
    return sorted(large, key=lambda each: -each.top)


def cells_of(table: Box, marks: Sequence[Box]) -> tuple[list[list[Box]], list[Box]]:
    """The rows of a ruled table, and the marks inside it that are not its rules."""
    own = [mark for mark in marks if holds(table, mark)]
    columns = _distinct([x.x for x in own if x.right - x.left <= THIN and not is_flat(x)])

    def is_a_rule(mark: Box) -> bool:
        return all(any(abs(end - x) <= THIN for x in columns) for end in (mark.left, mark.right))

    levels = _distinct([x.y for x in own if is_flat(x) and is_a_rule(x)])
    rows = [
        [Box(left, bottom, right, top) for left, right in pairwise(columns)]
        for bottom, top in reversed(list(pairwise(levels)))
    ]
    return rows, [x for x in own if is_flat(x) and not is_a_rule(x)]


def _distinct(places: list[float]) -> list[float]:
    kept: list[float] = []
    for place in sorted(places):
        if bisect(kept, place - 2 * THIN) == len(kept):
            kept.append(place)
    return kept


def labels_of(drawing: Box, glyphs: Sequence[Glyph]) -> list[list[Glyph]]:
    """The writing in it, and the short pieces that stand close by, such as 7 cm."""

    def is_a_label(run: list[Glyph]) -> bool:
        box, text = around([each.box for each in run]), text_of(run)
        is_short = len(text) <= LABEL_CHARACTERS and not _NOT_A_LABEL.search(text)
        is_inside = all(holds(drawing, each.box) for each in run)
        return is_inside or (is_short and are_near(box, drawing, LABEL_REACH))

    return list(filter(is_a_label, _runs(glyphs)))


def text_of(glyphs: Sequence[Glyph]) -> str:
    return " ".join(line.text for line in lines_of(glyphs))


def _runs(glyphs: Sequence[Glyph]) -> Iterator[list[Glyph]]:
    """Stretches of writing with no wide gap in them."""
    run: list[Glyph] = []
    for glyph in glyphs:
        last = run[-1] if run else glyph
        size, gap = max(last.size, glyph.size), glyph.box.left - last.box.right
        if run and (abs(gap) > 2.5 * size or abs(glyph.baseline - last.baseline) > 1.5 * size):
            yield run
            run = []
        run.append(glyph)
    yield from filter(None, [run])
