"""How each system's export differs from a plain table. A new one is one more entry."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

_RESPONSE = "response|antwort|r[eé]ponse|respuesta"
_ONLINE_TEXT = "onlinetext|texteingabeonline|texteenligne|textoenlinea"
_NEVER = "(?!)"
_APOSTROPHE = (r"^'(?=\s*[-=+@])", "")
"""Moodle's, which keeps a spreadsheet from taking an answer for a formula."""
_NEW_QUIZZES = (
    r"Section\w*|ElapsedTime|Item(?:ID|Type)|EarnedPoints|NumberOf\w+|NoResponse|PointsPossible"
    r"|OverallScore"
)


@dataclass(frozen=True)
class System:
    name: str
    signs: tuple[str, ...] = ()
    """Each of these patterns matches one of its headings, in lower-case letters and digits."""
    roles: Mapping[str, str] = field(default_factory=dict)
    """The headings that mean something else here. An empty role leaves the column out."""
    question: str = "(?P<question>.+)"
    """Matches the other headings, as written, that have solutions under them."""
    blanks: tuple[str, ...] = ()
    """What it writes in a cell that has nothing."""
    is_html: bool = False
    wrappings: tuple[tuple[str, str], ...] = ()
    """Patterns of what it puts around a student's writing, each with what stays."""
    placeholder: str = _NEVER
    """Matches what it writes in place of a file or a picture."""
    flattens_powers: bool = False
    """Whether it turns its editor's 3² into 32."""
    leavers: Mapping[str, str] = field(default_factory=dict)
    """By heading, a pattern of the values which say that a row is no longer in the class."""


PLAIN = System("")
SYSTEMS = (
    System(
        "Canvas gradebook",
        ("student", "id", "sisloginid|sisuserid"),
        {"id": "canvas_id"},
        _NEVER,
    ),
    System(
        "Canvas New Quizzes report",
        ("name", "id", "itemid", "itemtype"),
        {"id": "canvas_id"},
        rf"(?!(?:{_NEW_QUIZZES})$)(?P<question>.+)",
        is_html=True,
    ),
    System(
        "Canvas quiz report",
        ("name", "id", "sectionids?|ncorrect"),
        {"id": "canvas_id"},
        r"\d+: (?P<question>.+)",
        wrappings=((r"\[LaTeX: (.+?)\] \(\S*equation_images\S*\)", r"\1"),),
        placeholder=r"\[[^\]\n]{0,200}\] \((?:https?:/)?/\S+\)",
        flattens_powers=True,
    ),
    System(
        "Moodle quiz report",
        (f"(?:{_RESPONSE})1", "state|status|etat|estado|(?:grade|bewertung|note|calificacion)\\d+"),
        question=rf"(?:{_RESPONSE}) (?P<question>\d+)",
        blanks=("-", "'-"),
        wrappings=(_APOSTROPHE, (r"(?<![\w}])_([^_\n]{1,200}?)_(?![\w{])", r"\1")),
        placeholder=r"(?:Attachments|Anhänge|Annexes|Adjuntos) ?: .+\d ?\w{1,6}\)$",
        flattens_powers=True,
    ),
    System(
        "Moodle grading worksheet",
        (_ONLINE_TEXT,),
        {"identifier": "", "id": "", **dict.fromkeys(_ONLINE_TEXT.split("|"), "text")},
        _NEVER,
        ("-", "'-"),
        is_html=True,
        wrappings=(_APOSTROPHE,),
    ),
    System(
        "Moodle grading worksheet",
        ("identifier", "maximumgrade|gradecanbechanged"),
        {"identifier": ""},
        _NEVER,
    ),
    System(
        "Microsoft Forms export",
        ("id", "starttime", "completiontime"),
        {"id": ""},
        r"(?!(?:Points|Feedback) - )(?P<question>.+)",
        ("anonymous",),
    ),
    System(
        "Google Forms export",
        ("timestamp|zeitstempel|horodateur|marcatemporal",),
        {"username": "email"},
        r"(?!.*\[(?:Score|Feedback)\]$)(?P<question>.+)",
    ),
    System(
        "OneRoster file",
        ("sourcedid", "givenname"),
        question=_NEVER,
        leavers={"status": "tobedeleted|inactive", "enableduser": "false"},
    ),
    System(
        "WeBWorK class list",
        ("studentid", "recitation", "userid"),
        question=_NEVER,
        leavers={"status": "d|drop|withdraw"},
    ),
    System("Blackboard grade centre", ("username", "lastaccess"), question=_NEVER),
)


def system_with(headings: Iterable[str]) -> System:
    lines = "\n".join(headings)
    fitting = (s for s in SYSTEMS if all(re.search(f"(?m)^(?:{x})$", lines) for x in s.signs))
    return next(fitting, PLAIN)
