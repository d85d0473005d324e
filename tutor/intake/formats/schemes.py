"""Telling a mark scheme's points from the key and the working that they are written among."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from correction import mark_points
from tutor.assignments.schemes import total_of

SCHEME = "mark_points"
"""The field of a problem. In an entry, it has a point on each line."""
CODE = r"(?:d{0,2}[MABCP]|SC)[1-9](?: ?(?:ft|dep))?\*?(?![\w.]\d|\w)"
_CODE = re.compile(rf"(?<![^\s,;(\[]){CODE}")
_COUNTED = re.compile(
    r"^\d\d? ?(?:marks?|pts?|points?)\b(?::| for | [-–] )"
    r"|\w{3}.* [(\[]\d (?:mark|pt|point)s?[)\]]$",
    re.IGNORECASE,
)
_ENDS_IN_CODES = re.compile(
    rf"(?P<work>.*?)\s[(\[]?(?P<codes>(?:{CODE} ?)+(?:cao|oe|isw)?)[)\]]?", re.DOTALL
)
_GOES_ON = re.compile(
    r"(?:\b(?:or|on|dep|if|not|and|award|give|the|scores?) |[(\[])$", re.IGNORECASE
)
_TERMS = re.compile(r"[ ,]*\(?\b(?:cao|oe|isw|soi|or equivalent)\b\)?\.?", re.IGNORECASE)
LONGEST_LINE = 1000


def is_a_point(line: str) -> bool:
    """Not a cell or a square, as in B2 = 7."""
    is_coded = re.match(rf"(?:or |[(\[])?{CODE}(?! ?[=+×*/]|, ?[A-Z]\d)", line)
    return bool(is_coded or _COUNTED.search(line[:LONGEST_LINE]))


def is_method(point: str) -> bool:
    return bool(re.match(r"d*[MP]\d", point))


def separated(text: str) -> tuple[list[str], list[str]]:
    """The lines that are not points, and the points. A line such as `3x = 18 M1` is in both."""
    rest, points, lines = list[str](), list[str](), text.splitlines()
    if len(lines) == 1 and re.fullmatch(CODE, text):
        return lines, []
    for line in lines:
        code = _CODE.search(line) if len(line) <= LONGEST_LINE else None
        if is_a_point(line) and (len(lines) > 1 or not _COUNTED.search(line) or line[0].isdigit()):
            points += one_each(line)
        elif not code or _GOES_ON.search(line[: code.start()].rstrip("([")):
            rest.append(line)
        elif (ending := _ENDS_IN_CODES.fullmatch(line)) and ending.start("codes") == code.start():
            rest.append(ending["work"])
            points.append(f"{ending['codes'].strip()} {ending['work']}")
        elif is_a_point(line[code.start() :]):
            before, after = line[: code.start()], line[code.start() :]
            rest.append(before.rstrip(" ,;([–—-"))
            points += one_each(after.rstrip(")]") if before.endswith(("(", "[")) else after)
        else:
            rest.append(line)
    return list(filter(None, rest)), points


def one_each(line: str) -> list[str]:
    """M1 for this, A1 for that. But in "B2 for both, B1 for one" the second is a lesser award."""
    starts, worth = [0], 0
    for code in _CODE.finditer(line[:LONGEST_LINE]):
        own = mark_points([code[0]])[0].marks
        is_apart = worth and re.search(r"\w{2}|=", _CODE.sub("", line[starts[-1] : code.start()]))
        if is_apart and own >= worth and not _GOES_ON.search(line[: code.start()]):
            starts.append(code.start())
        worth = own if starts[-1] == code.start() or not worth else worth
    points = (line[a:b].strip(" ,;") for a, b in pairwise([*starts, len(line)]))
    return list(filter(None, points))


def bare_key(text: str) -> str:
    """Without what a scheme adds to it for the marker."""
    return _TERMS.sub("", text).strip()


def key_among(points: Sequence[str]) -> str:
    """What the last accuracy points ask for, if each is only a value."""
    last = takewhile(lambda point: re.match(r"[AB]\d", point), reversed(points))
    wordings = [bare_key(re.sub(rf"^(?:{CODE}[ :]*)+(?:cao |for )*", "", x)) for x in last][::-1]
    is_bare = all(re.search(r"\d", x) and not re.search(rf"[a-z]{{5}}|{CODE}", x) for x in wordings)
    return ", ".join(wordings) if is_bare else ""


def completed(points: Sequence[str], marks: int, key: str) -> list[str]:
    """Some boards list only the part marks, since the right answer earns them all."""
    left = marks - total_of(points)
    answer = " ".join(key.split())
    if not (points and answer and 0 < marks < 10) or any(x.startswith("A") for x in points):
        return list(points)
    if left > 0 and all(map(is_method, points)):
        return [*points, f"A{left} for {answer}"]
    lesser = [re.sub(r"^(?:or |OR )", "", each) for each in points]
    if left and all(each.marks < marks for each in mark_points(lesser)):
        return [", or ".join([f"B{marks} for {answer}", *lesser])]
    return list(points)
