"""Zip files, which Word and Excel files also are. Sizes are checked before anything is unpacked."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from tutor.intake.files.uploads import MB, MOST_FILES, TOO_MANY, Upload
from tutor.intake.troubles import UnreadableError

UNPACKED_BYTES = 200 * MB
CLUTTER = (".", "__MACOSX", "~$", "Thumbs.db", "desktop.ini")


class Archive:
    def __init__(self, upload: Upload) -> None:
        self._suffix = upload.suffix
        with self._explained():
            self._zip = ZipFile(BytesIO(upload.data))
        self.members = {each.filename: each for each in self._zip.infolist() if not each.is_dir()}

    def size(self, prefixes: str | tuple[str, ...] = "") -> int:
        return sum(m.file_size for name, m in self.members.items() if name.startswith(prefixes))

    def read(self, member: ZipInfo) -> bytes:
        """No more than its stated size is unpacked, which only these two methods can promise."""
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1:
            raise UnreadableError("The zip has a password or an unusual compression. Unzip it.")
        with self._explained(), self._zip.open(member) as file:
            return file.read(member.file_size)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error) as error:
            cause = f"This {self._suffix} file is damaged, has a password, or is of another kind."
            raise UnreadableError(cause) from error


def unpacked(uploads: Sequence[Upload]) -> list[Upload]:
    """The uploads, with each zip replaced by its files."""
    files = [upload for upload in uploads if upload.suffix != ".zip"]
    members = [
        (archive, path, member)
        for archive in (Archive(upload) for upload in uploads if upload.suffix == ".zip")
        for name, member in archive.members.items()
        if (path := name.replace("\\", "/").removeprefix("./"))
        if not any(part.startswith(CLUTTER) for part in path.split("/"))
    ]
    if len(files) + len(members) > MOST_FILES:
        raise UnreadableError(TOO_MANY)
    size = sum(member.file_size for _, _, member in members)
    check_unpacked_size(size)
    files += (Upload(path, archive.read(member)) for archive, path, member in members)
    check_unpacked_size(size + sum(map(_size_inside, files)))
    return files


def check_unpacked_size(size: int, limit: int = UNPACKED_BYTES) -> None:
    if size > limit:
        raise UnreadableError(f"Unpacked, this is larger than the limit of {limit // MB} MB.")


def _size_inside(upload: Upload) -> int:
    """Of the parts of a Word file that are read. A damaged one is reported when it is opened."""
    with suppress(UnreadableError):
        if upload.suffix == ".docx":
            return Archive(upload).size(("word/document", "word/numbering", "word/media/"))
    return 0
