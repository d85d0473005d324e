"""Reading work that comes as a file for each student, loose or in a zip."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from tutor.intake.files.document import Document
from tutor.intake.files.pdf import PdfPage
from tutor.intake.files.pictures import MOST_PAGES, TOO_MANY_PAGES
from tutor.intake.files.readers import read_document
from tutor.intake.files.uploads import Upload, natural_order
from tutor.intake.formats.names import given_name_first
from tutor.intake.formats.people import CELL_CHARACTERS, Person
from tutor.intake.formats.work import Piece, Question, Script, UploadedWork
from tutor.intake.troubles import Omission, Trouble, UnreadableError, placed

_MOODLE = r"([^/]+)_(\d+)_assignsubmission_"
"""The number is not the student's, but it tells namesakes apart."""
_CANVAS = r"(?:^|/)([^\d_ /A-Z]+)(?:_LATE|_late)?_(\d{1,20})_(?:\d+_|(?:text|link)\.html$)"
"""The family and given names run together, then the student's id and the file's."""
NAMINGS: dict[str, Callable[[re.Match[str]], Person]] = {
    _MOODLE: lambda found: Person(given_name_first(found[1]), file_name=found[2]),
    _CANVAS: lambda found: Person(canvas_id=found[2], file_name=found[1]),
}
_SIGNATURE = re.compile(r"(?:student |full )?name ?: ?([^\d=\n]{2,100})\n", re.IGNORECASE)
_LABEL = re.compile(r"(?<![a-z])(?:q|question|problem)[ _-]?(\d+[a-h]?)(?![a-z\d])", re.IGNORECASE)
SEVERAL = "The same student has another file for this problem. Each is an attempt of its own."


def read_work_files(
    files: Sequence[Upload], labels: Collection[str] | None = (), pages_each: int = 0
) -> UploadedWork:
    """With `pages_each`, a scanned PDF is cut into a script for every so many pages."""
    work, files = UploadedWork(), sorted(files, key=lambda file: natural_order(file.name))
    for file in files:
        try:
            _add(work, file.name, read_document(file), labels, pages_each)
        except UnreadableError as error:
            if len(files) == 1:
                raise
            work.troubles.append(Trouble(file.name, str(error)))
        work.check_size()
        if sum(len(script.pictures) for script in work.scripts) > MOST_PAGES:
            raise UnreadableError(TOO_MANY_PAGES)
    first: dict[tuple[Person, Question], str] = {}
    repeats = (
        p for p in work.pieces if first.setdefault((p.author, p.question), p.where) != p.where
    )
    work.troubles += (Trouble(piece.where, SEVERAL, is_left_out=False) for piece in repeats)
    return work


def _add(
    work: UploadedWork,
    path: str,
    document: Document,
    labels: Collection[str] | None,
    pages_each: int,
) -> None:
    author, text = _author(path), document.text
    if signature := _SIGNATURE.match(text):
        text = text[signature.end() :]
        if not (author.name or author.canvas_id):
            author = Person(given_name_first(signature[1]))
        work.omissions.append(Omission(signature[0].strip(), "It is their name.", path))
    elif not (author.name or author.canvas_id):
        in_margins = (_SIGNATURE.match(f"{each.text}\n") for each in document.omissions)
        author = next((Person(given_name_first(x[1])) for x in in_margins if x), author)
    work.omissions += placed(document.omissions, path)
    if document.caution:
        work.troubles.append(Trouble(path, document.caution, is_left_out=not text))
    pictures = document.pictures
    if 0 < pages_each < len(pictures) and isinstance(pictures[0], PdfPage):
        for start in range(0, len(pictures), pages_each):
            part = pictures[start : start + pages_each]
            where = f"{path}, page {start + 1}" + f" to {start + len(part)}" * (len(part) > 1)
            work.scripts.append(Script(where, Person(), part))
            if len(part) < pages_each:
                reason = f"It has fewer than {pages_each} pages, so one may be missing earlier."
                work.troubles.append(Trouble(where, reason, is_left_out=False))
    elif pictures:
        work.scripts.append(Script(path, author, pictures, text))
    elif text:
        named = _LABEL.findall(PurePosixPath(path).stem)
        question = Question.written_as(named[0].lower()) if len(named) == 1 else Question()
        work.add_by_problem(Piece(path, author, question, text), labels)
    elif not document.caution:
        is_emptied = any(each.text for each in document.omissions)
        raise UnreadableError(
            "No work is left in it." if is_emptied else "There is no writing in it."
        )


def _author(path: str) -> Person:
    path = path[-2 * CELL_CHARACTERS :]
    named = (read(found) for naming, read in NAMINGS.items() if (found := re.search(naming, path)))
    person = next(named, Person(file_name=path.rpartition(".")[0] or path))
    return replace(person, name=person.name and person.name[:CELL_CHARACTERS])
