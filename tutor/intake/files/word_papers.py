"""A question paper or a mark scheme in Word: its pictures stay where they were put."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from posixpath import normpath

from lxml import etree
from lxml.etree import _Element as Element
from PIL import Image

from tutor.intake.files.archives import Archive
from tutor.intake.files.document import TITLE
from tutor.intake.files.figures import PLACE, Figure, PaperFile, Rows
from tutor.intake.files.pictures import Photo, Picture
from tutor.intake.files.uploads import Upload
from tutor.intake.files.word import WordFile, parts
from tutor.intake.files.word_lists import W
from tutor.intake.troubles import Omission

_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
WHOLE = 100_000
"""Word gives a crop in thousandths of a percent."""
_BARE_NUMBER = re.compile(r"\d{1,3}[a-h]?")
_BEGINS_A_PROBLEM = re.compile(r"(?:q\w*\.? ?)?(?:\d+[a-h]?|\(?[a-z]+)[.)](?!\d)", re.IGNORECASE)


@dataclass(frozen=True)
class Embedded(Picture):
    """What was cropped away in Word is still in the file, and may be the answer."""

    archive: Archive
    name: str
    crop: tuple[float, ...]
    """From the left, top, right and bottom, as parts of the whole."""

    @property
    def origin(self) -> str:
        return f"{self.name} {self.crop}"

    def draw(self, side: int) -> Image.Image:
        data = self.archive.read(self.archive.members[self.name])
        image = Photo(Upload(self.name, data)).draw(side * (2 if any(self.crop) else 1))
        (width, height), (left, top, right, bottom) = image.size, self.crop
        x, y = int(left * width), int(top * height)
        ends = max(int((1 - right) * width), x + 1), max(int((1 - bottom) * height), y + 1)
        return image.crop((x, y, *ends))


def read_word_paper(upload: Upload) -> PaperFile:
    word, paper = WordFile(upload), PaperFile()
    links = {
        each.get("Id"): normpath(f"word/{each.get('Target')}".split("//")[-1])
        for part in parts(word.archive, "word/_rels/document", ".xml.rels")
        for each in part
    }
    for drawn in list(word.body.iter(W + "drawing", W + "object", W + "pict")):
        if (paragraph := next(drawn.iterancestors(W + "p"), None)) is not None:
            for figure in _figures(drawn, word.archive, links):
                run = etree.SubElement(paragraph, W + "r")
                etree.SubElement(run, W + "t").text = f"\n{paper.place(figure)}"
    paper.text = word.text(lambda rows: _table(rows, paper))
    paper.omissions += word.omissions
    return paper


def _figures(drawn: Element, archive: Archive, links: dict[str | None, str]) -> Iterator[Figure]:
    about = drawn.find(".//{*}docPr")
    alt = "" if about is None else about.get("descr") or about.get("title") or ""
    images = [] if drawn.tag == W + "object" else list(drawn.iter("{*}blip", "{*}imagedata"))
    for image in images:
        name = links.get(image.get(_LINK + "embed") or image.get(_LINK + "id"))
        edges = next(image.itersiblings("{*}srcRect"), None)
        crop = tuple(_share("" if edges is None else edges.get(side, "")) for side in "ltrb")
        is_held = name is not None and name in archive.members
        yield Figure(Embedded(archive, name or "", crop) if is_held else None, alt)
    if not images:
        yield Figure(None)


def _share(text: str) -> float:
    return int(text) / WHOLE if re.fullmatch("[0-9]{1,5}", text) else 0


def _table(rows: Rows, paper: PaperFile) -> Iterator[str]:
    """One that is not a mark scheme either holds a problem's data, or only lays the page out."""
    if paper.take_if_a_scheme(rows):
        return
    for place, row in enumerate(rows):
        cells = [cell for cell in row if cell]
        if not place and cells[1:] and re.fullmatch(r"(?i)question|q|no\.?", cells[0]):
            paper.omissions.append(Omission(" ".join(cells), TITLE))
        elif cells[1:] and _BARE_NUMBER.fullmatch(row[0]) and len(cells[1].split()) > 2:
            marks = f"[{cells.pop()} marks]" if cells[2:] and cells[-1].isdecimal() else ""
            yield "\n".join([f"{cells[0]}.", *cells[1:]]) + f" {marks}"
        elif not all(map(_is_data, cells)):
            yield from cells
        else:
            yield " | ".join(row) if cells[1:] else "".join(cells)


def _is_data(cell: str) -> bool:
    is_short = "\n" not in cell and len(cell) <= 30
    return is_short and not (_BEGINS_A_PROBLEM.match(cell) or PLACE.search(cell))
