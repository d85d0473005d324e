"""An answer in an export's cell, without what the exporting system has put in it."""

import re
from dataclasses import replace

from tutor.intake.files.document import Document
from tutor.intake.files.web import read_html
from tutor.intake.formats.systems import System
from tutor.intake.troubles import Omission

ELSEWHERE = "It stands for a file, a picture or a link, which is not in the export."
_LINK = re.compile(r"^\s*(?:https?://\S+[,;\s]*)+$", re.MULTILINE)


def read_cell(text: str, system: System) -> Document:
    document = read_html(text) if system.is_html else Document(text)
    text, omissions = document.text, list(document.omissions)
    for wrapping, inside in system.wrappings:
        text = re.sub(wrapping, inside, text)
    placeholders = [re.compile(system.placeholder, re.MULTILINE), _LINK]
    for placeholder in placeholders:
        omissions += (Omission(found[0].strip(), ELSEWHERE) for found in placeholder.finditer(text))
        text = placeholder.sub("", text)
    has_more = any(each.reason == ELSEWHERE for each in omissions)
    caution = "It has a file, a picture or a link, which is not in the export." * has_more
    return replace(
        document, text=text.strip(), caution=document.caution or caution, omissions=omissions
    )
