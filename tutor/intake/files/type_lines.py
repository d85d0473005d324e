"""Glyphs on a page as lines of text, with their powers, fractions and roots.

A PDF says only where each glyph is drawn. Anything that is not certain raises `UnclearError`, and
the page then goes to the teacher as a picture.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from tutor.intake.files.equations import script

RELATION = re.compile("[=<>≤≥≈]")


class UnclearError(Exception):
    pass


@dataclass(frozen=True)
class Box:
    """In points, with y upwards."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.bottom + self.top) / 2


@dataclass(frozen=True)
class Glyph:
    """Or a whole fraction or root, once that has been read."""

    text: str
    box: Box
    baseline: float
    size: float
    is_after_a_space: bool = False
    is_furniture: bool = False
    """Whether the PDF says that it is no part of the document's text."""


@dataclass
class Line:
    baseline: float
    size: float
    glyphs: list[tuple[str, Glyph]] = field(default_factory=list)
    """Each with ^ or _ if it is small and off the line. Plain extraction reads x² as x2."""

    @property
    def text(self) -> str:
        runs = groupby(self.glyphs, key=lambda each: each[0])
        text = "".join(_run(mark, [glyph for _, glyph in run]) for mark, run in runs).strip()
        text = text.replace("\u0338=", "≠")  # TeX draws the stroke first.
        return re.sub(r"(?<=\() | (?=[)'](?!\w\w))|(?<=[)']) (?=\()", "", text)

    @property
    def box(self) -> Box:
        return _around([glyph for _, glyph in self.glyphs])


def lines_of(glyphs: Sequence[Glyph]) -> list[Line]:
    lines: list[Line] = []
    for glyph in glyphs:
        line = lines[-1] if lines else Line(0, 0)
        rise = (glyph.baseline - line.baseline) / (line.size or 1)
        is_onward = bool(line.glyphs) and glyph.box.x > line.glyphs[-1][1].box.left - line.size
        if glyph.size < 0.9 * line.size and 0.08 < abs(rise) < 0.9 and is_onward:
            line.glyphs.append(("^" if rise > 0 else "_", glyph))
            continue
        if abs(rise) > 0.4 or not lines:
            lines.append(line := Line(glyph.baseline, glyph.size))
        line.glyphs.append(("", glyph))
        line.size = max(line.size, glyph.size)
    return lines


def with_bars(glyphs: Sequence[Glyph], bars: Sequence[Box]) -> list[Glyph]:
    """Each bar must be a root's or a fraction's. The shorter are inside the longer."""
    read = list(glyphs)
    for bar in sorted(bars, key=lambda each: each.right - each.left):
        read = _with_root(read, bar) or _with_fraction(read, bar)
    return read


def _with_root(glyphs: list[Glyph], bar: Box) -> list[Glyph] | None:
    def touches(sign: Glyph) -> bool:
        return max(abs(sign.box.right - bar.left), abs(sign.box.top - bar.y)) < 0.3 * sign.size

    at = next((n for n, x in enumerate(glyphs) if x.text == "√" and touches(x)), None)
    if at is None:
        return None
    sign = glyphs[at]
    inside = _run_from(glyphs[at + 1 :], bar, lambda x: sign.box.bottom - 1 < x.box.y < bar.y)
    degree = _run_from(glyphs[:at][::-1], sign.box, lambda x: sign.box.y < x.box.y < bar.y + 4)[
        ::-1
    ]
    text = "\\sqrt" + (f"[{_one_line(degree)}]" if degree else "") + f"{{{_one_line(inside)}}}"
    whole = [*degree, sign, *inside]
    root = replace(inside[0], text=text, box=_around(whole), is_after_a_space=True)
    return [*glyphs[: at - len(degree)], root, *glyphs[at + 1 + len(inside) :]]


def _with_fraction(glyphs: list[Glyph], bar: Box) -> list[Glyph]:
    def is_above(glyph: Glyph) -> bool:
        return glyph.box.y > bar.y and glyph.box.bottom - bar.y < 1.1 * glyph.size

    def is_below(glyph: Glyph) -> bool:
        return glyph.box.y < bar.y and bar.y - glyph.box.top < 1.1 * glyph.size

    for at in range(1, len(glyphs)):
        if is_above(glyphs[at - 1]) and is_below(glyphs[at]):
            top = _run_from(glyphs[:at][::-1], bar, is_above)[::-1]
            bottom = _run_from(glyphs[at:], bar, is_below)
            start = at - len(top)
            if top and bottom and _is_a_fraction(top, bottom, bar, glyphs[start - 1 : start]):
                size = max(each.size for each in top)
                text = rf"\frac{{{_one_line(top)}}}{{{_one_line(bottom)}}}"
                whole = Glyph(text, _around([*top, *bottom]), bar.y - 0.3 * size, size, True)
                return [*glyphs[:start], whole, *glyphs[at + len(bottom) :]]
    raise UnclearError


def _is_a_fraction(top: list[Glyph], bottom: list[Glyph], bar: Box, before: list[Glyph]) -> bool:
    """And not an underlined answer, or a sum in columns."""
    size, parts = top[0].size, (_around(top), _around(bottom))
    is_centred = all(abs(part.x - bar.x) < 0.35 * size for part in parts)
    is_filled = min(part.left for part in parts) - bar.left < 0.5 * size
    is_in_a_line = any(x.box.bottom - size / 2 < bar.y < x.box.top + size / 2 for x in before)
    is_a_column = (
        top[0].text in "+-−×x" and len(top) > 1 and top[1].text.isdigit() and not is_in_a_line
    )
    has_relation = any(RELATION.match(each.text) for each in (*top, *bottom))
    return is_centred and is_filled and not (is_a_column or has_relation)


def _run_from(glyphs: Sequence[Glyph], span: Box, fits: Callable[[Glyph], bool]) -> list[Glyph]:
    """The first of them, for as long as they are level with the span."""
    run: list[Glyph] = []
    for each in glyphs:
        if not (span.left - 0.5 < each.box.x < span.right + 0.5 and fits(each)):
            break
        run.append(each)
    return run


def _one_line(glyphs: Sequence[Glyph]) -> str:
    if len(lines := lines_of(glyphs)) != 1:
        raise UnclearError
    return lines[0].text


def _run(mark: str, glyphs: Sequence[Glyph]) -> str:
    if mark:  # A power can have a power of its own.
        return script(mark, " ".join(line.text for line in lines_of(glyphs)))
    return "".join(" " * each.is_after_a_space + each.text for each in glyphs).replace("′", "'")


def _around(glyphs: Sequence[Glyph]) -> Box:
    boxes = [each.box for each in glyphs]
    left, bottom = min(x.left for x in boxes), min(x.bottom for x in boxes)
    return Box(left, bottom, max(x.right for x in boxes), max(x.top for x in boxes))
