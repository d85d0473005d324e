"""A ten-question paper and its mark scheme, as Word saves them. The key to 4 is wrong."""

import io
from xml.sax.saxutils import escape

from PIL import Image, ImageDraw

from tests.tutor.intake.making import NAMESPACES, run, zipped

DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/>'
    '</w:lvl><w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/>'
    '<w:lvlText w:val="(%2)"/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)


def diagram(corners, **labels):
    image = Image.new("RGBA", (440, 260))
    pen = ImageDraw.Draw(image)
    pen.polygon(corners, outline="black", width=3)
    for text, place in labels.items():
        pen.text(place, text.strip("_").replace("_", " "), "black", font_size=22)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


TRIANGLE = diagram([(80, 20), (80, 220), (400, 220)], _6_cm=(15, 110), _8_cm=(210, 228))
FLOOR = diagram([(70, 20), (400, 20), (400, 220), (70, 220)], _7_m=(15, 110), _12_m=(210, 228))


def paragraph(content, level=None):
    listed = f'<w:pPr><w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    runs = content if content.startswith("<") else run(escape(content))
    return f"<w:p>{listed * (level is not None)}{runs}</w:p>"


def picture(number, alt="", crop=""):
    return (
        f'<w:r><w:drawing xmlns:wp="{DRAWING}/wordprocessingDrawing" xmlns:a="{DRAWING}/main" '
        f'xmlns:r="{LINKS}"><wp:inline><wp:docPr id="{number}" descr="{alt}"/><a:graphic>'
        f'<a:blip r:embed="rId{number}"/><a:srcRect {crop}/></a:graphic></wp:inline>'
        "</w:drawing></w:r>"
    )


def grid(*rows):
    def cell(text):
        return f"<w:tc>{''.join(map(paragraph, text.splitlines() or ['']))}</w:tc>"

    return f"<w:tbl>{''.join('<w:tr>' + ''.join(map(cell, x)) + '</w:tr>' for x in rows)}</w:tbl>"


def document(*blocks, images=()):
    body = "".join(blocks)
    links = "".join(
        f'<Relationship Id="rId{n}" Target="media/image{n}.png"/>' for n in range(len(images))
    )
    return zipped(
        {
            "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/numbering.xml": f"<w:numbering {NAMESPACES}>{NUMBERING}</w:numbering>",
            "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
            **{f"word/media/image{n}.png": data for n, data in enumerate(images)},
        }
    )


SQUARED = run("2", '<w:vertAlign w:val="superscript"/>')
PAPER = document(
    paragraph("Year 10 autumn test"),
    paragraph("Solve 3(x - 2) = 12 [2]", 0),
    paragraph("Expand and simplify (x + 3)(x - 2) [2]", 0),
    paragraph("Work out 3/4 + 1/6 [2]", 0),
    paragraph("Solve 5x + 3 = 2x + 18 [2]", 0),
    paragraph("Work out the length of the hypotenuse of this triangle. [3]", 0),
    paragraph(picture(0, "A right-angled triangle with shorter sides of 6 cm and 8 cm")),
    paragraph(run("Factorise x") + SQUARED + run(" + 7x + 12 [2]"), 0),
    paragraph("The diagram shows a floor, 12 m long and 7 m wide.", 0),
    paragraph(picture(1, "A rectangle, 12 m by 7 m")),
    paragraph("Find its area. [2]", 1),
    paragraph("Tiles cost £3 for each square metre. Find the cost of tiling the floor. [2]", 1),
    paragraph("Solve -2x + 1 < 7 [2]", 0),
    paragraph("A coat costs £80. In a sale it is reduced by 15%. Work out the sale price. [3]", 0),
    paragraph("Share £60 in the ratio 2 : 3. [2]", 0),
    images=[TRIANGLE, FLOOR],
)
SCHEME = document(
    paragraph("Year 10 autumn test: mark scheme"),
    grid(
        ["Question", "Working", "Answer", "Mark", "Notes"],
        ["1", "", "x = 6", "M1", "for 3x - 6 = 12 or x - 2 = 4"],
        ["", "", "", "A1", "cao"],
        ["2", "", "x² + x - 6", "M1\nA1", "for x² + 3x - 2x - 6\ncao"],
        ["3", "9/12 + 2/12", "11/12 oe", "2", "M1 for a common denominator\nA1 for 11/12 oe"],
        ["4", "", "x = 7", "M1\nA1", "for 3x = 15\ncao"],
        ["5", "6² + 8² = 100\n√100 = 10", "10 cm", "3", "M1 for 6² + 8²\nM1 for √100\nA1 cao"],
        ["6", "", "(x + 3)(x + 4)", "2", "B1 for (x ± 3)(x ± 4)"],
        ["7(a)", "12 × 7 = 84", "84 m²", "2", "M1 for 12 × 7"],
        ["(b)", "84 × 3 = 252", "£252", "M1\nA1", "for their 84 × 3\nft"],
        ["8", "", "x > -3", "M1\nA1", "for -2x < 6\ncao"],
        ["9", "", "£68", "M1\nM1\nA1", "for 0.15 × 80\nfor 80 - 12\ncao"],
        ["10", "", "£24 and £36", "M1\nA1", "for 60 ÷ 5\nfor both"],
    ),
)
FILES = {"Autumn test MS.docx": SCHEME, "Autumn test.docx": PAPER}
