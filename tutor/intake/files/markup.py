"""Markdown and LaTeX files with their layout taken off. The engine reads the mathematics."""

import re
from collections.abc import Iterator

from tutor.intake.files.document import (
    ASIDE,
    CROSSED_OUT,
    TITLE,
    UNREAD_PICTURE,
    Document,
    counted,
    tidy,
)
from tutor.intake.troubles import Omission

# A Markdown parser would take the stars of 2*3*4 for emphasis, and "- 2x" for a bullet.
_MARKDOWN = (
    (r"^ *(?:```|~~~)\w*$|^ *([-=_*])\1{2,} *$|^ {0,3}#{1,6} +", ""),
    (r"(?<![\w)])(\*\*|__)(?=\S)([^\n]{1,120}?)(?<=\S)\1(?![\w(])", r"\2"),
    (r"`([^`\n]+)`", r"\1"),
    (r"^ *\* +", ""),
)
_BULLETS = re.compile(r"(?:^ *- +.*(?:\n|\Z)){2,}", re.MULTILINE)
_IMAGE = re.compile(
    r"!\[[^\]\n]{0,200}\]\([^()\n]*\)|\\includegraphics(?:\[[^\]\n]{0,100}\])?\{[^{}\n]*\}"
)

_STRUCK = re.compile(r"(?<!~)~~([^~\n]+)~~")

_COMMENT = re.compile(r"(?<![\\\d])%(.*)")
_TITLE = re.compile(r"\\(?:title|date)\{([^{}]*)\}")
_AUTHOR = re.compile(r"\\author\{([^{}]*)\}")
_STRUCK_LATEX = re.compile(r"\\(?:sout|xout|st)\{((?:[^{}]|\{[^{}]*\})*)\}")
_LATEX = (
    (r"\\(?:(?:sub)*section|paragraph)\*?\{([^{}]*)\}", "\n\\1\n"),
    (r"\\(?:textbf|textit|emph)\{([^{}]*)\}", r"\1"),
    (r"\\textsuperscript\b", "^"),
    (r"\\(?:def|renewcommand|setcounter|setlength)\b.*|\\tightlist\b", ""),
    (r"\\(?:label|tag|vspace|hspace)\*?\{[^{}]*\}", ""),
    (r"\\(?:begin|end)\{(?:center|flushleft|proof|solution)\}", "\n"),
    (r"\\(?:maketitle|noindent|newpage|par|nonumber|notag|hfill|(?:small|med|big)skip)\b", ""),
)
_LIST = re.compile(
    r"\\(?P<edge>begin|end)\{(?P<kind>enumerate|itemize|questions|parts)\}"
    r"(?:\[[^\]\n]{0,100}\])?"
    r"|\\(?:item|question|part)\b(?:\[(?P<own>[^\]\n]{0,100})\])?\s*"
)


def read_markdown(text: str) -> Document:
    text, images = _IMAGE.subn("", "\n".join(text.splitlines()))
    omissions: list[Omission] = []
    text = _without(_STRUCK, text, CROSSED_OUT, omissions)
    text = _BULLETS.sub(lambda items: re.sub(r"(?m)^ *- +", "", items[0]), text)
    for pattern, replacement in _MARKDOWN:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return Document(tidy(text), (), UNREAD_PICTURE * bool(images), omissions)


def read_latex(text: str) -> Document:
    omissions: list[Omission] = []
    whole = _without(_COMMENT, "\n".join(text.splitlines()), ASIDE, omissions)
    author = re.search(r"\\author\{([^{}\\]+)\}", whole)
    whole = _without(_AUTHOR, whole.replace(author[0], "") if author else whole, TITLE, omissions)
    whole = _without(_TITLE, whole, TITLE, omissions)
    body, _, after = whole.rpartition(r"\begin{document}")[2].partition(r"\end{document}")
    omissions.append(Omission(tidy(after), "It comes after the end of the document."))
    body, images = _IMAGE.subn("", _without(_STRUCK_LATEX, body, CROSSED_OUT, omissions))
    for pattern, replacement in _LATEX:
        body = re.sub(pattern, replacement, body)
    signature = f"Name: {author[1]}\n" if author else ""
    text = tidy(signature + "".join(_listed(body)))
    return Document(text, (), UNREAD_PICTURE * bool(images), omissions)


def _without(pattern: re.Pattern[str], text: str, reason: str, omissions: list[Omission]) -> str:
    omissions += (Omission(found[1].strip(), reason) for found in pattern.finditer(text))
    return pattern.sub("", text)


def _listed(body: str) -> Iterator[str]:
    """The text, with each item of a list given the number that LaTeX would print."""
    places: list[int | None] = []
    at = 0
    for found in _LIST.finditer(body):
        yield body[at : found.start()] + "\n"
        at = found.end()
        if found["edge"] == "begin":
            places.append(None if found["kind"] == "itemize" else 0)
        elif found["edge"]:
            del places[-1:]
        elif found["own"] and found[0].startswith(r"\item"):
            yield f"{found['own']} "
        elif places and (place := places[-1]) is not None:
            places[-1] = place + 1
            depth = sum(each is not None for each in places[:3])
            yield f"{counted(place + 1, '1ai'[depth - 1])}. "
    yield body[at:]
