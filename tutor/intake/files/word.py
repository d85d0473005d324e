"""A Word document as lines of text, with its equations, raised powers and list numbers."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from lxml import etree
from lxml.etree import _Element as Element

from tutor.intake.files import pictures
from tutor.intake.files.archives import Archive, check_unpacked_size
from tutor.intake.files.document import (
    ASIDE,
    CROSSED_OUT,
    FURNITURE,
    UNREAD_PICTURE,
    Document,
    tidy,
)
from tutor.intake.files.equations import OMML, from_omml, script
from tutor.intake.files.uploads import MB, Upload
from tutor.intake.files.word_lists import Lists, W, value
from tutor.intake.files.word_tables import table_lines
from tutor.intake.troubles import Omission, UnreadableError

XML_BYTES = 10 * MB
_BESIDE_THE_TEXT = {
    "word/header": FURNITURE, "word/footer": FURNITURE,
    "word/footnotes": ASIDE, "word/endnotes": ASIDE, "word/comments": ASIDE,
}  # fmt: skip
TEXT_PARTS = ("word/document", "word/_rels", "word/numbering", "word/styles", *_BESIDE_THE_TEXT)
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_CHARACTERS = {W + "tab": " ", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_SYMBOL_FONT = {
    "2D": "-", "70": "π", "71": "θ", "A3": "≤", "AE": "→", "B0": "°", "B1": "±", "B3": "≥",
    "B4": "×", "B8": "÷", "B9": "≠", "BB": "≈", "D6": "√", "D7": "·", "DE": "⇒",
}  # fmt: skip
_MARKS = {"superscript": "^", "subscript": "_"}
_UNMARKED = {"strike": CROSSED_OUT, "dstrike": CROSSED_OUT, "vanish": ASIDE}
Tabler = Callable[[list[list[str]]], Iterable[str]]
"""From a table's cells to lines of text."""


class WordFile:
    def __init__(self, upload: Upload) -> None:
        self.archive = Archive(upload)
        check_unpacked_size(self.archive.size(TEXT_PARTS), XML_BYTES)
        if (body := next(parts(self.archive, "word/document"), None)) is None:
            raise UnreadableError("This is not a Word document.")
        etree.strip_elements(body, _FALLBACK, W + "moveFrom", with_tail=False)
        self.body, self.omissions = body, list(_take_out_what_is_not_meant(body))

    def text(self, tabler: Tabler) -> str:
        """Call it once, since it also notes what stands beside the text."""
        found = (next(parts(self.archive, f"word/{x}"), None) for x in ("numbering", "styles"))
        text = tidy("\n".join(_lines(self.body, Lists(*found), tabler)))
        self.omissions += (
            Omission(tidy("\n".join(map(_paragraph, part.iter(W + "p")))), reason)
            for name, reason in _BESIDE_THE_TEXT.items()
            for part in parts(self.archive, name)
        )
        return text


def read_word(upload: Upload) -> Document:
    word = WordFile(upload)
    archive, omissions = word.archive, word.omissions
    text = word.text(lambda rows: table_lines(rows, omissions))
    if next(word.body.iter(W + "drawing", W + "object", W + "pict"), None) is None:
        return Document(text, omissions=omissions)
    media = sorted(archive.members, key=lambda name: (len(name), name))
    photos = (
        Upload(name, archive.read(archive.members[name]))
        for name in media
        if name.startswith("word/media/") and name.casefold().endswith(pictures.SUFFIXES)
    )
    found = tuple(map(pictures.Photo, photos))
    return Document(text, found, UNREAD_PICTURE * (not found), omissions)


def parts(archive: Archive, name: str, suffix: str = ".xml") -> Iterator[Element]:
    parser = etree.XMLParser(resolve_entities=False)
    for path, member in archive.members.items():
        if re.fullmatch(rf"{name}\d?{re.escape(suffix)}", path):
            try:
                yield etree.fromstring(archive.read(member), parser)
            except etree.XMLSyntaxError as error:
                raise UnreadableError("This Word document is damaged.") from error


def _take_out_what_is_not_meant(body: Element) -> Iterator[Omission]:
    """Runs that are crossed out, deleted with changes tracked, or hidden, in equations too."""
    for paragraph in body.iter(W + "p"):
        runs = list(paragraph.iter(W + "r", OMML + "r"))
        for reason, group in groupby(runs, key=_why_not_meant):
            texts = [
                x for run in group for x in run.iter(W + "t", W + "delText", OMML + "t", W + "sym")
            ]
            if reason:
                yield Omission("".join(x.text or "" for x in texts), reason)
                for each in texts:
                    each.tag, each.text = W + "t", ""


def _why_not_meant(run: Element) -> str | None:
    if next(run.iterancestors(W + "del"), None) is not None:
        return CROSSED_OUT
    on = (x for x in _UNMARKED if value(run, f"w:rPr/w:{x}") not in (None, "0", "false"))
    return _UNMARKED.get(next(on, ""))


def _lines(node: Element, lists: Lists, tabler: Tabler) -> Iterator[str]:
    for child in node:
        if child.tag == W + "tbl":
            yield from _table(child, lists, tabler)
            continue
        if child.tag == W + "p":
            yield lists.number(child) + _paragraph(child)
        yield from _lines(child, lists, tabler)  # A paragraph can hold a text box.


def _table(table: Element, lists: Lists, tabler: Tabler) -> Iterator[str]:
    rows = [
        [
            tidy("\n".join(_lines(cell, lists, tabler)))
            for cell in row.iterchildren(W + "tc", W + "sdt")
        ]
        for row in table.iterchildren(W + "tr", W + "sdt")
    ]
    yield from tabler(rows)


def _paragraph(paragraph: Element) -> str:
    runs = groupby(_runs(paragraph), key=lambda run: run[0])
    joined = ((mark, "".join(text for _, text in group)) for mark, group in runs)
    return "".join(script(mark, text) if mark else text for mark, text in joined)


def _runs(node: Element) -> Iterator[tuple[str, str]]:
    """Each stretch of text, with ^ or _ if it is raised or lowered."""
    for child in node:
        if child.tag in (OMML + "oMath", OMML + "oMathPara"):
            yield "", from_omml(child)
        elif child.tag != W + "r":
            yield from _runs(child)
        elif text := "".join(map(_characters, child)):
            yield _MARKS.get(value(child, "w:rPr/w:vertAlign") or "", ""), text


def _characters(node: Element) -> str:
    if node.tag == W + "sym":
        is_known = node.get(W + "font") == "Symbol"
        return _SYMBOL_FONT.get(node.get(W + "char", "")[-2:].upper() * is_known, "\ufffd")
    return (node.text or "") if node.tag == W + "t" else _CHARACTERS.get(str(node.tag), "")
