"""A PDF's lines as one text, without what is printed in its margins."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from tutor.intake.files.type_lines import RELATION, Line

SOFT_HYPHEN = "\x02"
"""What PDFium makes of a hyphen at the end of a line."""
MARGIN, OUTER_MARGIN = 0.18, 0.075
"""As parts of the page's height. LaTeX's page numbers are a long way in."""
_PAGE_OF = re.compile(r"page \d+(?: ?(?:of|/) ?\d+)?|\d+ of \d+|[-–—] ?\d+ ?[-–—]", re.IGNORECASE)
_PROBLEM = re.compile(
    r"(?:question|problem|exercise|task|q)\W*\d|\d+[a-z]?[.)]|\(?[a-z]\)", re.IGNORECASE
)
_STATEMENT = re.compile(
    r"\b(?:answers?|ans|so|therefore|is|are|was|equals|total)\b|\d ?[+×÷] ?\d|^\W?[\d.,]+ ?[a-z]",
    re.IGNORECASE,
)
"""Work can end in a box at the foot of the page."""
UNEVEN_MARGINS = 30
"""How far, in points, a page's right margin may be wider than its left."""


@dataclass(frozen=True)
class Page:
    number: int
    width: float
    height: float
    lines: Sequence[Line]

    def edges(self) -> Iterator[tuple[Line, float]]:
        """Its highest and lowest lines, if in the margins, and how many lines apart they stand."""
        down = sorted(self.lines, key=lambda line: -line.baseline)
        for lines in (down, down[::-1]):
            if lines and self.depth(lines[0]) < MARGIN:
                line, gaps = lines[0], [abs(x.baseline - lines[0].baseline) for x in lines[1:2]]
                yield line, min(gaps, default=self.height) / (line.size or 1)

    def depth(self, line: Line) -> float:
        return min(line.baseline, self.height - line.baseline) / self.height

    def unnumbered(self, line: Line) -> tuple[str, int]:
        """What a running header has in common from page to page."""
        return re.sub(rf"\s|{self.number}$|^{self.number}", "", line.text), round(line.baseline)


def furniture(pages: Sequence[Page]) -> list[Line]:
    """Page numbers, headers and footers."""
    repeats = Counter(page.unnumbered(line) for page in pages for line, _ in page.edges())
    found = []
    for page in pages:
        marked = [x for x in page.lines if all(glyph.is_furniture for _, glyph in x.glyphs)]
        found += [line for line in marked if page.depth(line) < MARGIN]
        for line, gap in page.edges():
            is_running = repeats[page.unnumbered(line)] > 1 and bool(page.unnumbered(line)[0])
            if line not in marked and gap > 1.8 and _is_furniture(page, line, gap, is_running):
                found.append(line)
    return found


def _is_furniture(page: Page, line: Line, gap: float, is_running: bool) -> bool:
    text, others = line.text, [x for x in page.lines if x is not line]
    is_at_foot = line.baseline < page.height / 2
    is_indented = line.box.left > page.width * 0.4
    if re.fullmatch(rf"{page.number}(?: ?/ ?\d+)?", text):
        return is_indented or (is_at_foot and gap > 4)
    if _PAGE_OF.fullmatch(text):
        return True
    is_small = page.depth(line) < OUTER_MARGIN and all(line.size < 0.9 * x.size for x in others)
    is_footer = is_at_foot and gap > 4 and bool(re.search(r"[^\W\d]{3}", text))
    if not others or (RELATION.search(text) and "://" not in text):
        return False
    if is_small or _PROBLEM.match(text):
        return is_small
    return is_running or (is_footer and not _STATEMENT.search(text))


def is_in_order(lines: Sequence[Line]) -> bool:
    """Lines that overlap or go back up the page are a matrix, limits, or columns."""
    is_stacked = any(re.search(r"[(\[] ?\^", line.text) for line in lines)
    steps = ((a.baseline - b.baseline) / (max(a.size, b.size) or 1) for a, b in pairwise(lines))
    return not is_stacked and all(step > 0.85 for step in steps)


def joined(lines: Sequence[Line], width: float) -> str:
    """With the line breaks that the student made, and not those that the page did."""
    text, room = "", width
    right = width - min((line.box.left for line in lines), default=0) - UNEVEN_MARGINS
    for line in lines:
        if text.endswith(SOFT_HYPHEN):
            is_in_a_word = re.search(r"[^\W\d]{2}$", text[:-1]) and re.match("[a-z]{2}", line.text)
            text = text[:-1] + ("" if is_in_a_word else "-")
        elif text:
            goes_on = _first_word_width(line) > room and (
                re.match("[a-z]{2}", line.text) or text[-1] in "=+−×÷"
            )
            text += " " if goes_on and text[-1] not in ".:" else "\n"
        text += line.text
        room = right - line.box.right
    return text.replace(SOFT_HYPHEN, "-")


def _first_word_width(line: Line) -> float:
    first, *rest = (glyph for _, glyph in line.glyphs)
    word = [first, *takewhile(lambda glyph: not glyph.is_after_a_space, rest)]
    return word[-1].box.right - first.box.left
