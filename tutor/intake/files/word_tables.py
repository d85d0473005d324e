"""A table in a document. Under a heading such as Question, each row is one problem's working."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tutor.intake.files.document import TITLE
from tutor.intake.troubles import Omission

WORDING = "It is the question's own wording."
FOR_THE_MARKER = "It is in a column for marks or comments."
_ASKS = re.compile(
    r"(?:question|problem|task|q|no|number|part|#)\W*(?:number|no)?\W*", re.IGNORECASE
)
_MARKER = re.compile(
    r"(?:max\w*|teacher\S*)?\W*(?:marks?|score|points|feedback|comments?)\b.*", re.IGNORECASE
)
_PART = r"(?:\(?[a-h]\b\)?)?(?: ?\([iv]{1,3}\))?"
_LABEL = re.compile(
    rf"(?P<word>(?i:question|problem|q)\.? ?)?(?P<label>\d{{1,3}}(?:\.\d{{1,2}})?(?: ?{_PART}))"
    r"(?(word)[.:]?(?:\s|$)|(?:[.):]?$|[.):]\s|(?<=\))\s(?![-+=×*/÷])|\s?(?=[A-Z][a-z]{2})))"
)
"""Not the start of 2 + 3 × 4, or of 3 (x + 1) = 9."""
_BARE_PART = re.compile(r"\(?([a-h]|[iv]{1,3})(?:[.)]\s|[.)]?$)")


def table_lines(rows: Sequence[Sequence[str]], omissions: list[Omission]) -> Iterator[str]:
    if not (rows and len(rows[0]) > 1 and _ASKS.fullmatch(rows[0][0])):
        yield from (cell for row in rows for cell in row)
        return
    omissions.append(Omission(" ".join(rows[0]), TITLE))
    place = 0
    for row in rows[1:]:
        for column, (heading, cell) in enumerate(zip_longest(rows[0], row, fillvalue="")):
            if not cell:
                continue
            if _MARKER.fullmatch(heading):
                omissions.append(Omission(cell, FOR_THE_MARKER))
            elif not _ASKS.fullmatch(heading):
                yield cell
            elif part := _BARE_PART.match(cell):
                omissions.append(Omission(cell[part.end() :], WORDING))
                yield f"({part[1]})"
            elif column:
                omissions.append(Omission(cell, WORDING))
            else:
                label, place = _LABEL.match(cell), place + 1
                omissions.append(Omission(cell[label.end() if label else 0 :], WORDING))
                yield f"Question {label['label'].strip() if label else place}"
