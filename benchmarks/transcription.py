"""How faithfully a vision model copies wrong solutions that are drawn in a font of your choice."""

from __future__ import annotations

from argparse import ArgumentParser
from collections import Counter
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

from benchmarks.cases import SCHOOL
from benchmarks.tables import table
from correction import connect, split_steps
from correction.evaluation.cases import Case, read_cases

LONGEST_LINE = 32


def drawn(case: Case, font: ImageFont.FreeTypeFont) -> bytes:
    page, file = Image.new("RGB", (1000, 500), "white"), BytesIO()
    ImageDraw.Draw(page).multiline_text((40, 30), "\n".join(case.steps), "navy", font, spacing=24)
    page.save(file, "JPEG")
    return file.getvalue()


def bare(text: str) -> str:
    signs = str.maketrans({"−": "-", "×": "*", "²": "^2", **dict.fromkeys(" ${}")})
    return text.casefold().translate(signs)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the vision model's server")
    parser.add_argument("font", type=Path, help="a TrueType file, best of a handwriting")
    parser.add_argument("--sample", type=int, default=20)
    options = parser.parse_args()
    model, font = connect(options.url, vision=options.url), ImageFont.truetype(options.font, 52)
    assert model
    cases = [
        case
        for case in read_cases(SCHOOL.read_bytes())
        if case.blamed and len(case.steps) <= 5
        if all(s.isascii() and "\\" not in s and len(s) <= LONGEST_LINE for s in case.steps)
    ]
    tally = Counter[str]()
    for case in Random(0).sample(cases, min(options.sample, len(cases))):
        lines = set(map(bare, split_steps(model.transcribe(drawn(case, font)))))
        copied = [bare(step) in lines for step in case.steps]
        mends = set(map(bare, case.ideal)) - set(map(bare, case.steps))
        tally.update({
            "pages": 1, "pages copied whole": all(copied), "lines": len(copied),
            "lines copied": sum(copied), "first wrong lines copied": copied[case.blamed[0]],
            "pages with a mended line": bool(mends & lines),
        })  # fmt: skip
    table(model.name, [{name: str(int(count)) for name, count in tally.items()}])


if __name__ == "__main__":
    main()
