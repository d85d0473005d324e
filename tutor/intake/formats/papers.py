"""A question paper, its mark scheme, or both together, matched by label."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from tutor.assignments.labels import label_key
from tutor.intake.files.document import TITLE, UNREAD_PICTURE, tidy
from tutor.intake.files.figures import Figure, PaperFile, without_places
from tutor.intake.files.pdf_papers import read_pdf_paper
from tutor.intake.files.readers import TOO_DEEP, read_document
from tutor.intake.files.uploads import Upload
from tutor.intake.files.word_papers import read_word_paper
from tutor.intake.formats import problem_lists
from tutor.intake.formats.heads import head_of
from tutor.intake.formats.problem_lists import SPACE_TO_WRITE
from tutor.intake.formats.problems import Diagram, Entry, Problems
from tutor.intake.formats.scheme_tables import read_scheme_tables
from tutor.intake.formats.work import MOST_QUESTIONS
from tutor.intake.troubles import Omission, Trouble, UnreadableError, placed

WITH_FIGURES = {".docx": read_word_paper, ".pdf": read_pdf_paper}
ONLY_PICTURES = "It has pictures, but no text to read. Type or paste the problems instead."
UNDRAWN = (
    "It has a drawing, an old-style equation or a kind of picture that cannot be read. "
    "After importing, paste a screenshot of it into the problem."
)
STRAY = "It is not part of any problem's wording."
NOT_IN_THE_PAPER = "It is in the mark scheme, but the paper has no problem with this label."
NOT_IN_THE_SCHEME = "The mark scheme has nothing with this label."
GIVEN_TWICE = "The paper gives this too, and the paper's is used."
_NAMES_A_SCHEME = re.compile(r"scheme|answer|solution|rubric|(?<![a-z])(?:ms|keys?)(?![a-z])")
_ANSWER_LINE = re.compile(
    r"^(?:Answer )?(?:[a-z] ?= ?|£ ?)?[._…]{6,}(?: ?(?:[a-z]{1,2}[²³]?|[%°]))?(?=$| [(\[])",
    re.MULTILINE,
)
_FURNITURE = re.compile(
    r"^(?:total for (?:the )?paper(?: is| =|:)? \d+ marks|end of (?:questions?|paper|test)"
    r"|blank page|turn over(?: for the next question)?|do not write in this area)\W*?$",
    re.IGNORECASE | re.MULTILINE,
)
_BARE_HEAD = re.compile(r"(\d{1,3})(?: |$)")
_OPENS = re.compile(r"[A-Z][a-z ]|\([ai]\)|[A-Z]{1,8}(?:, [A-Z]| [a-z]{2})|[a-z] (?:is|and) ")
_CLOSES = re.compile(r"total(?: for question (\d{1,3}))?(?: is| =|:)? \d+ marks?\)$", re.IGNORECASE)


def is_named_a_scheme(upload: Upload) -> bool:
    return bool(_NAMES_A_SCHEME.search(PurePosixPath(upload.name).stem.casefold()))


def read_paper(upload: Upload, holds: Callable[[str], str]) -> Problems:
    """`holds` says, of a numbered list, which field its words go to."""
    file, found = _opened(upload), Problems([], [])
    file.omissions += (Omission(x, SPACE_TO_WRITE) for x in _ANSWER_LINE.findall(file.text))
    file.omissions += (Omission(x, TITLE) for x in _FURNITURE.findall(file.text))
    text = "\n".join(_with_stops(tidy(_FURNITURE.sub("", _ANSWER_LINE.sub("", file.text)))))
    words = without_places(text)[0]
    if file.figures and not (words or file.tables):
        raise UnreadableError(ONLY_PICTURES)
    if not file.tables or any(map(head_of, text.splitlines())):
        found = problem_lists.read_problem_list(text, holds(text))
    else:
        found.omissions.append(Omission(words, TITLE, "Above the table"))
    if file.tables:
        scheme = read_scheme_tables(file.tables)
        found = matched(found, scheme, is_strict=False)
    if len(found.entries) > MOST_QUESTIONS:
        raise UnreadableError(f"There are more problems than the limit of {MOST_QUESTIONS}.")
    if file.caution:
        found.troubles.append(Trouble(upload.name, UNREAD_PICTURE, is_left_out=False))
    omissions = [*placed(file.omissions, upload.name), *found.omissions]
    return _with_diagrams(replace(found, omissions=omissions), file)


def _opened(upload: Upload) -> PaperFile:
    if reader := WITH_FIGURES.get(upload.suffix):
        try:
            return reader(upload)
        except RecursionError:
            raise UnreadableError(TOO_DEEP) from None
    document = read_document(upload)
    if document.pictures:
        raise UnreadableError(ONLY_PICTURES)
    return PaperFile(document.text, omissions=list(document.omissions), caution=document.caution)


def _with_stops(text: str) -> Iterator[str]:
    """Exam papers put no stop after a question's number: 2 Solve 3x = 12. Straight after the last
    question's total, the next number begins one whatever follows it."""
    lines, last, is_due = text.splitlines(), 0, False
    has_stops = any(head.style[0] or head.style[1] for head in map(head_of, lines) if head)
    for line in lines:
        bare = None if has_stops else _BARE_HEAD.match(line)
        if bare and int(bare[1]) == last + 1 and (is_due or _OPENS.match(line, bare.end())):
            line = f"{bare[1]}. {line[bare.end() :]}".strip()
        last = head.number if (head := head_of(line)) else last
        total = _CLOSES.search(line)
        last, is_due = int((total and total[1]) or last), bool(total or (is_due and not line))
        yield line


def _with_diagrams(found: Problems, file: PaperFile) -> Problems:
    entries, troubles = [], list(found.troubles)
    for entry in found.entries:
        figures = [file.figures[n] for n in entry.places if n < len(file.figures)]
        drawn = list(map(_drawn, figures))
        entries.append(replace(entry, diagrams=tuple(filter(None, drawn))))
        troubles += [Trouble(entry.where, UNDRAWN, is_left_out=False)] * (None in drawn)
    omissions = []
    for each in found.omissions:
        text, places = without_places(each.text)
        omissions += placed([replace(each, text=text)], each.where)
        omissions += [Omission("A picture", STRAY, each.where) for _ in places]
    return Problems(entries, troubles, omissions)


def _drawn(figure: Figure) -> Diagram | None:
    try:
        return Diagram(figure.picture.full, figure.alt) if figure.picture else None
    except UnreadableError:
        return None


def matched(
    paper: Problems, scheme: Problems, *, is_strict: bool = True, stored: Collection[str] = ()
) -> Problems:
    """If it is strict, the scheme adds no problem that the paper and those `stored` both lack."""
    troubles, omissions = [*paper.troubles, *scheme.troubles], [*paper.omissions, *scheme.omissions]
    entries, waiting = list[Entry](), list(scheme.entries)
    for entry in paper.entries:
        other = next((x for x in waiting if label_key(x.label) == label_key(entry.label)), None)
        if other is None:
            entries.append(entry)
            troubles += [Trouble(entry.where, NOT_IN_THE_SCHEME, is_left_out=False)] * is_strict
            continue
        waiting.remove(other)
        twice = (x for name, x in other.fields.items() if entry.fields.get(name, x) != x)
        omissions += (Omission(each, GIVEN_TWICE, entry.where) for each in twice)
        entries.append(replace(entry, fields={**other.fields, **entry.fields}))
        omissions += (Omission("A picture", STRAY, entry.where) for _ in other.diagrams)
    known = set(map(label_key, stored))
    for entry in waiting:
        if is_strict and label_key(entry.label) not in known:
            troubles.append(Trouble(entry.where, NOT_IN_THE_PAPER))
        else:
            entries.append(entry)
    return Problems(entries, troubles, omissions)
