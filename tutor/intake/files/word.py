"""A Word document as lines of text, with its equations, raised powers and list numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from lxml import etree
from lxml.etree import _Element as Element

from tutor.intake.files import pictures
from tutor.intake.files.archives import Archive, check_unpacked_size
from tutor.intake.files.document import UNREAD_PICTURE, Document, counted, tidy
from tutor.intake.files.equations import OMML, from_omml, script
from tutor.intake.files.uploads import MB, Upload
from tutor.intake.troubles import UnreadableError

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
XML_BYTES = 10 * MB
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_CHARACTERS = {W + "tab": " ", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_SYMBOL_FONT = {
    "2D": "-", "70": "π", "71": "θ", "A3": "≤", "AE": "→", "B0": "°", "B1": "±", "B3": "≥",
    "B4": "×", "B8": "÷", "B9": "≠", "BB": "≈", "D6": "√", "D7": "·", "DE": "⇒",
}  # fmt: skip
_MARKS = {"superscript": "^", "subscript": "_"}
_STYLES = {"lowerLetter": "a", "upperLetter": "a", "lowerRoman": "i", "upperRoman": "i"}


def read_word(upload: Upload) -> Document:
    archive = Archive(upload)
    check_unpacked_size(archive.size(("word/document", "word/numbering")), XML_BYTES)
    body = _part(archive, "word/document")
    if body is None:
        raise UnreadableError("This is not a Word document.")
    etree.strip_elements(body, _FALLBACK, W + "moveFrom", with_tail=False)
    lists = _Lists(_part(archive, "word/numbering"))
    text = tidy("\n".join(lists.number(p) + _paragraph(p) for p in body.iter(W + "p")))
    if next(body.iter(W + "drawing", W + "object", W + "pict"), None) is None:
        return Document(text)
    media = sorted(archive.members, key=lambda name: (len(name), name))
    photos = (
        Upload(name, archive.read(archive.members[name]))
        for name in media
        if name.startswith("word/media/") and name.casefold().endswith(pictures.SUFFIXES)
    )
    found = tuple(map(pictures.Photo, photos))
    return Document(text, found, UNREAD_PICTURE * (not found))


def _part(archive: Archive, name: str) -> Element | None:
    parser = etree.XMLParser(resolve_entities=False)
    for path, member in archive.members.items():
        if re.fullmatch(rf"{name}\d?\.xml", path):
            try:
                return etree.fromstring(archive.read(member), parser)
            except etree.XMLSyntaxError as error:
                raise UnreadableError("This Word document is damaged.") from error
    return None


def _value(node: Element | None, path: str) -> str | None:
    found = None if node is None else node.find(path.replace("w:", W))
    return None if found is None else found.get(W + "val", "")


def _paragraph(paragraph: Element) -> str:
    runs = groupby(_runs(paragraph), key=lambda run: run[0])
    joined = ((mark, "".join(text for _, text in group)) for mark, group in runs)
    return "".join(script(mark, text) if mark else text for mark, text in joined)


def _runs(node: Element) -> Iterator[tuple[str, str]]:
    """Each stretch of text, with ^ or _ if it is raised or lowered. Crossed-out work is left."""
    for child in node:
        if child.tag in (OMML + "oMath", OMML + "oMathPara"):
            yield "", from_omml(child)
        elif child.tag != W + "r":
            yield from _runs(child)
        elif _value(child, "w:rPr/w:strike") in (None, "0", "false"):
            mark = _MARKS.get(_value(child, "w:rPr/w:vertAlign") or "", "")
            yield mark, "".join(map(_characters, child))


def _characters(node: Element) -> str:
    if node.tag == W + "sym":
        is_known = node.get(W + "font") == "Symbol"
        return _SYMBOL_FONT.get(node.get(W + "char", "")[-2:].upper() * is_known, "\ufffd")
    return (node.text or "") if node.tag == W + "t" else _CHARACTERS.get(str(node.tag), "")


class _Lists:
    """Word stores no number in a numbered paragraph, only the list that it is in."""

    def __init__(self, numbering: Element | None) -> None:
        kinds = [] if numbering is None else numbering.findall(W + "abstractNum")
        levels = {kind.get(W + "abstractNumId"): kind.findall(W + "lvl") for kind in kinds}
        self._levels = {
            each.get(W + "numId"): levels.get(_value(each, "w:abstractNumId"), [])
            for each in ([] if numbering is None else numbering.findall(W + "num"))
        }
        self._seen: dict[str | None, list[int]] = defaultdict(lambda: [0] * 9)

    def number(self, paragraph: Element) -> str:
        name = _value(paragraph, "w:pPr/w:numPr/w:numId")
        depth = _whole(_value(paragraph, "w:pPr/w:numPr/w:ilvl"), 0)
        levels, seen = self._levels.get(name, [])[:9], self._seen[name]
        if depth >= len(levels) or _value(levels[depth], "w:numFmt") == "bullet":
            return ""
        seen[depth:] = [seen[depth] + 1] + [0] * (8 - depth)
        text = _value(levels[depth], "w:lvlText") or ""
        for n, level in enumerate(levels):
            place = _whole(_value(level, "w:start"), 1) + max(seen[n] - 1, 0)
            style = _STYLES.get(_value(level, "w:numFmt") or "", "1")
            text = text.replace(f"%{n + 1}", counted(place, style))
        return f"{text} "


def _whole(text: str | None, default: int) -> int:
    return int(text[:4]) if text and text.isdecimal() else default
