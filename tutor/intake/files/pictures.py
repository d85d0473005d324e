"""Photos and scanned pages. They are stored as upright JPEGs, with no place or camera in them."""

from abc import ABC, abstractmethod
from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

from PIL import Image, ImageOps
from pillow_heif import register_heif_opener

from tutor.intake.files.uploads import Upload
from tutor.intake.troubles import UnreadableError

SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".heic", ".heif", ".webp")
FORMATS = ("JPEG", "PNG", "HEIF", "WEBP")
MOST_PIXELS = 80_000_000
MOST_PAGES = 300
TOO_MANY_PAGES = f"There are more pages than the limit of {MOST_PAGES} at a time."
STORED_SIDE = 2000
PREVIEW_SIDE = 560

register_heif_opener()


class Picture(ABC):
    @property
    @abstractmethod
    def origin(self) -> str:
        """The same whenever the same page is uploaded."""

    @abstractmethod
    def draw(self, side: int) -> Image.Image:
        """About this many pixels long, or more. Raises UnreadableError."""

    @cached_property
    def preview(self) -> bytes:
        return self._jpeg(PREVIEW_SIDE, quality=60)

    @property
    def preview_url(self) -> str:
        return f"data:image/jpeg;base64,{b64encode(self.preview).decode()}"

    @cached_property
    def full(self) -> bytes:
        return self._jpeg(STORED_SIDE, quality=85)

    def on_white(self, side: int) -> Image.Image:
        """Ink on a transparent ground, as tablets save it, would otherwise be black on black."""
        image = self.draw(side)
        image.thumbnail((side, side))
        if not image.has_transparency_data:
            return image.convert("RGB")
        page, ink = Image.new("RGB", image.size, "white"), image.convert("RGBA")
        page.paste(ink, mask=ink)
        return page

    def _jpeg(self, side: int, quality: int) -> bytes:
        page = self.on_white(side)
        page.info.clear()
        page.save(file := BytesIO(), "JPEG", quality=quality)
        return file.getvalue()


@dataclass(frozen=True)
class Photo(Picture):
    upload: Upload

    @property
    def origin(self) -> str:
        return self.upload.digest

    def draw(self, side: int) -> Image.Image:
        too_large = f"The picture has more than {MOST_PIXELS // 10**6} million pixels."
        try:
            image = Image.open(BytesIO(self.upload.data), formats=FORMATS)
            image.draft("RGB", (side, side))
            if image.width * image.height > MOST_PIXELS:
                raise UnreadableError(too_large)
            upright = ImageOps.exif_transpose(image)
            if upright.mode == "I;16":  # A scanner's 16-bit grey, which Pillow would clip to white.
                return upright.point(lambda shade: shade / 256).convert("L")
            return upright
        except Image.DecompressionBombError as error:
            raise UnreadableError(too_large) from error
        except (EOFError, OSError, RuntimeError, SyntaxError, ValueError) as error:
            raise UnreadableError("The picture is damaged, or is of another kind.") from error
