"""Text that is not Unicode. A few names do not show its alphabet, so the teacher chooses."""

import re
from contextlib import suppress

from tutor.intake.choices import Options
from tutor.intake.files.uploads import Upload

ENCODINGS = {
    "cp1252": "Western, from Windows",
    "mac_roman": "Western, from a Mac",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}
UNSURE = (
    "It does not say which alphabet it uses. If any name or sign looks wrong, choose another "
    "under “Its letters”."
)


def encodings_for(upload: Upload) -> Options:
    """Those that can read it, each with how some of its words would then be spelled."""
    options = {}
    for encoding, name in ENCODINGS.items():
        with suppress(UnicodeDecodeError):
            words = re.split(r'[\s,;"|]+', upload.data.decode(encoding)[:50_000], flags=re.ASCII)
            unusual = list(dict.fromkeys(word[:20] for word in words if not word.isascii()))
            options[encoding] = f"{name}: {' '.join(unusual[:3])}"
    return options
