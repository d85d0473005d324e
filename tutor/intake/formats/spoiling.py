"""What a spreadsheet makes of 3/4, 2:3 or -2x: a date, a time or an error."""

import re

_MONTH = (
    r"(?:jan|ene|f[eé][bv]|m[aä]r|mrz|a[pvb]r|ma[yi]|ju[nil]|a[uog][gûo]|sep|o[ck]t|nov|d[eéi][cz])"
    r"[a-zé]{0,2}\.?"
)
_SPOILED = re.compile(
    rf"""
      \d{{1,2}}(?:[-/]|\.\ ?){_MONTH}(?:[-/]\d{{2,4}})? | {_MONTH}[-/]\d{{1,4}}
    | (?:\d{{4}}[-/]\d\d?[-/]\d\d? | \d\d?([-/.])\d\d?\1(?:19|20)\d\d | \d\d?/\d\d?/\d\d)
      (?:[ T]\d\d?:\d\d(?::\d\d)?)?
    | (?:\d+\ days?,\ )?\d+:\d\d:00(?:\ [AP]M)?
    | \#(?:NAME\?|VALUE!|ERROR!|REF!|DIV/0!|NUM!|N/A|WERT!|NOM\?) | Err:\d{{3}}
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_spoiled(cell: str) -> bool:
    return len(cell) < 40 and bool(_SPOILED.fullmatch(cell))


def spoiled_remark(cell: str) -> str:
    made = "an error" if cell.startswith(("#", "Err")) else "a date or a time"
    return f"A spreadsheet seems to have turned what was typed into {made}: “{cell}”."
