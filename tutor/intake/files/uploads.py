"""An uploaded file, and the limits on all that comes in one go."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import PurePosixPath
from typing import IO

import chardet

from tutor.intake.troubles import UnreadableError

MB = 2**20
UPLOAD_BYTES = 50 * MB
MOST_FILES = 2_000
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
TOO_LARGE = f"The upload is larger than the limit of {UPLOAD_BYTES // MB} MB."
TOO_MANY = f"There are more files than the limit of {MOST_FILES:,}."


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    """With its folders, if it is from a zip. Pasted text has none."""
    data: bytes
    encoding: str | None = None
    """The teacher's choice, for text that is not Unicode."""

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.casefold()

    @cached_property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()

    @cached_property
    def is_unicode(self) -> bool:
        return "utf" in (self._likeliest_encoding or "").lower() or self.data.isascii()

    @cached_property
    def text(self) -> str:
        encoding = self._likeliest_encoding
        encoding = encoding if self.is_unicode else self.encoding or encoding
        try:
            if encoding and "\0" not in (text := self.data.decode(encoding)):
                return text
        except UnicodeDecodeError:
            pass
        raise UnreadableError(
            "This is not text that Stepmend can read. Save a spreadsheet as .xlsx or CSV UTF-8, "
            "and other text as UTF-8."
        )

    @cached_property
    def _likeliest_encoding(self) -> str | None:
        found = chardet.detect(self.data, max_bytes=UPLOAD_BYTES, include_encodings=ENCODINGS)
        return found["encoding"]


def received(files: Iterable[tuple[str, IO[bytes]]]) -> list[Upload]:
    uploads: list[Upload] = []
    room = UPLOAD_BYTES
    for name, file in files:
        uploads.append(Upload(name, file.read(room + 1)))
        room -= len(uploads[-1].data)
        if room < 0 or len(uploads) > MOST_FILES:
            raise UnreadableError(TOO_LARGE if room < 0 else TOO_MANY)
    if not any(upload.data.strip() for upload in uploads):
        raise UnreadableError("The file is empty.")
    return uploads


def natural_order(name: str) -> list[str]:
    """Page 2 comes before page 10."""
    return [
        part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", name.lower())
    ]
