"""Zip files, which Word and Excel files also are. Sizes are checked before anything is unpacked."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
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
        if not _is_ordinary(member):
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


def unpacked(uploads: Sequence[Upload]) -> tuple[list[Upload], list[str]]:
    """The uploads, with each zip replaced by its files, and the names of any that are clutter.

    A student's own zip inside the class's is opened too. One that is deeper, or damaged, stays.
    """
    files, clutter, size = list(uploads), list[str](), 0
    for is_inner in (False, True):
        zips = dict(_opened(files, is_forgiving=is_inner))
        files = [each for each in files if each not in zips]
        members = []
        for upload, archive in zips.items():
            for name, member in archive.members.items():
                path = f"{upload.name}/" * is_inner + name.replace("\\", "/").removeprefix("./")
                if any(part.startswith(CLUTTER) for part in path.split("/")):
                    clutter.append(path)
                else:
                    members.append((archive, replace(upload, name=path), member))
        if len(files) + len(members) > MOST_FILES:
            raise UnreadableError(TOO_MANY)
        check_unpacked_size(size := size + sum(member.file_size for _, _, member in members))
        files += (replace(file, data=archive.read(member)) for archive, file, member in members)
    check_unpacked_size(size + sum(map(_size_inside, files)))
    return files, clutter


def _opened(files: Sequence[Upload], *, is_forgiving: bool) -> Iterator[tuple[Upload, Archive]]:
    for upload in (each for each in files if each.suffix == ".zip"):
        try:
            archive = Archive(upload)
            if is_forgiving and not all(map(_is_ordinary, archive.members.values())):
                continue
            yield upload, archive
        except UnreadableError:
            if not is_forgiving:
                raise


def _is_ordinary(member: ZipInfo) -> bool:
    return member.compress_type in (ZIP_STORED, ZIP_DEFLATED) and not member.flag_bits & 1


def check_unpacked_size(size: int, limit: int = UNPACKED_BYTES) -> None:
    if size > limit:
        raise UnreadableError(f"Unpacked, this is larger than the limit of {limit // MB} MB.")


def _size_inside(upload: Upload) -> int:
    """Of the parts of a Word file that may be read. A damaged one is reported when it is opened."""
    with suppress(UnreadableError):
        if upload.suffix == ".docx":
            return Archive(upload).size("word/")
    return 0
