"""Printed pages, written on and then spoiled as copiers and phones spoil them."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from random import Random

import cv2
import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageDraw, ImageFont

from benchmarks.deployment import ROOT
from tutor.stacks import geometry
from tutor.stacks.geometry import Rect
from tutor.stacks.imaging.ink import Grey

HAND = ROOT / "static/vendor/katex/fonts/KaTeX_SansSerif-Italic.woff2"
DPI = 200
PER_MILLIMETRE = DPI / 25.4


def printed(pdf: bytes) -> Iterator[Image.Image]:
    with pdfium.PdfDocument(pdf) as document:
        for page in document:
            yield page.render(scale=DPI / 72, grayscale=True).to_pil().copy()


def write_in(page: Image.Image, rect: Rect, lines: Sequence[str], chance: Random) -> None:
    """In pen or in pencil, and not quite on a line."""
    left, top, _, _ = rect.in_pixels(*page.size)
    pen, font = ImageDraw.Draw(page), ImageFont.truetype(HAND, round(6 * PER_MILLIMETRE))
    shade, x = chance.choice((30, 50, 110)), left + chance.uniform(3, 12) * PER_MILLIMETRE
    for n, line in enumerate(lines):
        at = x
        for letter in line:
            y = top + (2.5 + 7.5 * n + chance.uniform(-0.3, 0.3)) * PER_MILLIMETRE
            pen.text((at, y), letter, shade, font)
            at += font.getlength(letter)


def strike_a_code(page: Image.Image, chance: Random) -> None:
    x, y = chance.choice(geometry.CODES)
    side = geometry.CODE_SIDE
    ends = [(x - 8, y + chance.uniform(0, side)), (x + side + 12, y + chance.uniform(0, side))]
    width = round(chance.uniform(0.4, 1.2) * PER_MILLIMETRE)
    ImageDraw.Draw(page).line(
        [(a * PER_MILLIMETRE, b * PER_MILLIMETRE) for a, b in ends], 20, width
    )


def fold_a_corner(page: Image.Image) -> None:
    """As round a staple. It hides the corner mark."""
    reach = 48 * PER_MILLIMETRE
    ImageDraw.Draw(page).polygon([(0, 0), (reach, 0), (0, reach)], 245, outline=90)


def copied(page: Image.Image, chance: Random) -> Image.Image:
    """150 dpi, black and white, up to 5° askew on a bed no larger than the page, with specks."""
    small = page.resize((page.width * 150 // DPI, page.height * 150 // DPI), Image.Resampling.BOX)
    angle = chance.choice((-5, 5, chance.uniform(-5, 5))) + chance.choice((0, 180))
    shift = chance.randint(-8, 8), chance.randint(-8, 8)
    turned = small.rotate(angle, Image.Resampling.BILINEAR, translate=shift, fillcolor=255)
    noise = np.random.default_rng(chance.getrandbits(32))
    grey = np.asarray(turned) + noise.normal(0, 12, turned.size[::-1])
    is_paper = (grey > chance.uniform(135, 175)) & (noise.random(grey.shape) > 1e-4)
    return Image.fromarray(is_paper)


def photographed(page: Image.Image, chance: Random) -> bytes:
    """On a desk, at an angle and any way up, curled, half in shadow and blurred, as a JPEG."""
    width, height = 2100, 2800
    frame = np.array([(0.12, 0.1), (0.88, 0.1), (0.88, 0.9), (0.12, 0.9)])
    jitter = np.array([[chance.uniform(-0.08, 0.08) for _ in "xy"] for _ in frame])
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * page.size
    seen = ((frame + jitter) * (width, height)).astype(np.float32)
    view = cv2.getPerspectiveTransform(corners.astype(np.float32), seen)
    desk = (chance.randint(60, 200),)
    photo = cv2.warpPerspective(_curled(page, chance), view, (width, height), borderValue=desk)
    noise = np.random.default_rng(chance.getrandbits(32)).normal(0, 4, photo.shape)
    lit = cv2.GaussianBlur(photo, (0, 0), chance.uniform(0.6, 1.5)) * _light(width, height, chance)
    taken = np.rot90(np.clip(lit + noise, 0, 255).astype(np.uint8), chance.randrange(4))
    Image.fromarray(taken).convert("RGB").save(
        file := BytesIO(), "JPEG", quality=chance.randint(45, 80)
    )
    return file.getvalue()


def as_pdf(pages: Iterable[Image.Image]) -> bytes:
    first, *others = pages
    first.save(file := BytesIO(), "PDF", save_all=True, append_images=others, resolution=150)
    return file.getvalue()


def _curled(page: Image.Image, chance: Random) -> Grey:
    y, x = np.mgrid[: page.height, : page.width].astype(np.float32)
    bow = chance.uniform(-1.5, 1.5) * PER_MILLIMETRE * np.sin(np.pi * x / page.width)
    return cv2.remap(np.asarray(page), x, y + bow, cv2.INTER_LINEAR, borderValue=(255,))


def _light(width: int, height: int, chance: Random) -> Grey:
    x, y = np.linspace(-1, 1, width // 10), np.linspace(-1, 1, height // 10)[:, np.newaxis]
    angle = chance.uniform(0, 2 * np.pi)
    edge = np.cos(angle) * x + np.sin(angle) * y - chance.uniform(-0.4, 0.4)
    shadow = chance.uniform(0.3, 0.55) / (1 + np.exp(-edge * 40))
    return cv2.resize((0.92 - 0.1 * (x**2 + y**2)) * (1 - shadow), (width, height))
