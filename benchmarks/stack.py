"""A class's booklets, spoiled and shuffled, and then sorted by a real worker."""

import json
import re
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from PIL import Image

from benchmarks import spoiling
from benchmarks.cases import FAMILIES, PEOPLE, story
from benchmarks.deployment import Deployment, wait_until
from benchmarks.tables import table
from benchmarks.visitor import Visitor
from tutor.stacks.geometry import HEIGHT, MARGIN, Rect
from tutor.stacks.imaging.ink import Grey

PROBLEMS = 8
"""These fill four pages."""
Boxes = list[tuple[int, int, Rect]]
"""Each has its page's number and its problem's key."""


@dataclass
class Sheet:
    student: str
    number: int
    clean: Grey
    empty: set[int]
    """The problems with nothing written."""
    digest: str = ""


def written(pdf: bytes, names: list[str], boxes: Boxes, chance: Random) -> Iterator[Sheet]:
    length = max(number for number, _, _ in boxes)
    for index, page in enumerate(spoiling.printed(pdf)):
        number = index % length + 1
        own = [(problem, rect) for at, problem, rect in boxes if at == number]
        empty = {problem for problem, _ in own if chance.random() < 0.05}
        for rect in (rect for problem, rect in own if problem not in empty):
            is_small = rect.bottom - rect.top < 0.06
            lines = [f"{chance.randint(2, 99)}x + 7 = {chance.randint(2, 999)}" for _ in range(3)]
            spoiling.write_in(page, rect, [lines[0][:2]] if is_small else lines, chance)
        if chance.random() < 0.3:
            spoiling.strike_a_code(page, chance)
        if chance.random() < 0.1:
            spoiling.fold_a_corner(page)
        yield Sheet(names[index // length], number, np.asarray(page), empty)


def scanned(sheets: list[Sheet], chance: Random) -> dict[str, bytes]:
    """Half go through the copier as one PDF, and half are photographed."""
    chance.shuffle(sheets)
    copies, photos = sheets[::2], sheets[1::2]
    files = {"copier.pdf": spoiling.as_pdf(spoiling.copied(_image(x), chance) for x in copies)}
    for index, sheet in enumerate(copies):
        sheet.digest = _hash(f"{_hash(files['copier.pdf'])} {index}".encode())
    for index, sheet in enumerate(photos):
        files[f"IMG_{index}.jpg"] = photo = spoiling.photographed(_image(sheet), chance)
        sheet.digest = _hash(_hash(photo).encode())
    return files


def _image(sheet: Sheet) -> Image.Image:
    return Image.fromarray(sheet.clean)


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()


def drift(stored: Grey, clean: Grey, rect: Rect) -> float:
    """The furthest that a corner of a box is from where it was printed, in millimetres."""
    clean = cv2.resize(clean, stored.shape[::-1], interpolation=cv2.INTER_AREA)
    left, top, right, bottom = rect.in_pixels(*stored.shape[::-1])
    size, reach, worst = 45, 2 * MARGIN * len(stored) // HEIGHT, 0.0
    for x, y in ((left, top), (right, top), (right, bottom), (left, bottom)):
        corner = clean[y - size : y + size, x - size : x + size]
        near = stored[y - size - reach : y + size + reach, x - size - reach : x + size + reach]
        found = cv2.minMaxLoc(cv2.matchTemplate(near, corner, cv2.TM_CCOEFF_NORMED))[3]
        worst = max(worst, *(abs(each - reach) for each in found))
    return float(worst * HEIGHT / len(stored))


def judged(deployment: Deployment, sheets: list[Sheet], boxes: Boxes) -> dict[str, str]:
    by_digest = {sheet.digest: sheet for sheet in sheets}
    placed = deployment.rows(
        "SELECT page.digest, name.name, page.number, page.image FROM scans_page page "
        "JOIN scans_scan scan ON scan.id = page.scan_id "
        "JOIN classes_student name ON name.id = scan.student_id"
    )
    drifts, wrong = [], 0
    for digest, student, number, file in placed:
        sheet = by_digest[digest]
        wrong += (student, number) != (sheet.student, sheet.number)
        stored = np.asarray(Image.open(deployment.folder / "data/files" / file))
        drifts += [drift(stored, sheet.clean, rect) for at, _, rect in boxes if at == number]
    cutouts = deployment.rows(
        "SELECT digest, problem_id, is_empty FROM stacks_cutout "
        "JOIN scans_page ON scans_page.id = page_id"
    )
    blanks = [(problem in by_digest[x].empty, bool(is_empty)) for x, problem, is_empty in cutouts]
    found = blanks.count((True, True))
    return {
        "pages placed": f"{len(placed)} of {len(sheets)}",
        "with the wrong student or number": str(wrong),
        "boxes whole": f"{sum(each < MARGIN for each in drifts)} of {len(drifts)}",
        "worst corner, mm": f"{max(drifts):.1f}",
        "empty answers found": f"{found} of {found + blanks.count((True, False))}",
        "written ones taken for empty": str(blanks.count((False, True))),
    }


def peak_megabytes(pid: int) -> int:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = Random(options.seed)
    names = sorted(chance.sample([f"{a} {b}" for a in PEOPLE for b in FAMILIES], options.students))
    with TemporaryDirectory() as folder, Deployment(Path(folder)) as deployment:
        server = deployment.launch("start", "--port", "0", "--workers", "1")
        teacher = Visitor(deployment.url).make_first_account()
        school_class, assignment = teacher.set_paper(
            [story(chance, 4).problem for _ in range(PROBLEMS)]
        )
        teacher.import_roster(school_class, names)
        page = f"/assignments/{assignment}/on-paper/"
        pdf = teacher.post(page, {"who": "all", "spares": 0}).content
        rows = deployment.rows(
            "SELECT number, problem_id, sides FROM stacks_box WHERE kind != 'name'"
        )
        boxes = [(number, problem, Rect(*json.loads(sides))) for number, problem, sides in rows]
        sheets = list(written(pdf, names, boxes, chance))
        files = scanned(sheets, chance)

        start = time.perf_counter()
        teacher.post(f"{page}scans/", files=[("files", each) for each in files.items()])
        wait_until(lambda: deployment.count("stacks_stack WHERE state = 'done'"), 900)
        figures = {
            "seconds, from upload": f"{time.perf_counter() - start:.0f}",
            "worker's peak, MB": str(peak_megabytes(deployment.workers()[0])),
            "web server's peak, MB": str(peak_megabytes(server.pid)),
        }
        figures = judged(deployment, sheets, boxes) | figures
        for source, reason in deployment.rows("SELECT source, reason FROM stacks_leftover"):
            figures[f"left over: {source}"] = reason
    table("A spoiled stack", [{"": name, "result": value} for name, value in figures.items()])


if __name__ == "__main__":
    main()
