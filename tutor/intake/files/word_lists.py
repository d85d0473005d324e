"""The numbers of a Word file's lists. A paragraph stores none, only the list that it is in."""

from collections import defaultdict

from lxml.etree import _Element as Element

from tutor.intake.files.document import counted

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
LEVELS = 9
_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "i"}


def value(node: Element | None, path: str) -> str | None:
    found = None if node is None else node.find(path.replace("w:", W))
    return None if found is None else found.get(W + "val", "")


class Lists:
    def __init__(self, numbering: Element | None, styles: Element | None) -> None:
        self._kinds = _by(numbering, "abstractNum", "abstractNumId")
        self._lists = _by(numbering, "num", "numId")
        self._styles = _by(styles, "style", "styleId")
        self._places: dict[str | None, dict[int, int]] = defaultdict(dict)
        """Lists of one kind go on from each other, unless one says where it starts."""
        self._started: set[tuple[str, int]] = set()

    def number(self, paragraph: Element) -> str:
        """Call it for each paragraph in turn."""
        name = self._setting(paragraph, "numId") or ""
        depth = _whole(self._setting(paragraph, "ilvl"), 0)
        level = self._level(name, depth)
        if level is None or value(level, "w:numFmt") in ("bullet", "none"):
            return ""
        places = self._places[value(self._lists[name], "w:abstractNumId")]
        restart = value(self._override(name, depth), "w:startOverride")
        if restart and (name, depth) not in self._started:
            places[depth] = _whole(restart, 1)
        else:
            places[depth] = places[depth] + 1 if depth in places else self._start(name, depth)
        self._started.add((name, depth))
        for deeper in range(depth + 1, LEVELS):
            places.pop(deeper, None)
        text = value(level, "w:lvlText") or ""
        for n in range(depth + 1):
            style = _STYLES.get(value(self._level(name, n), "w:numFmt") or "", "1")
            text = text.replace(f"%{n + 1}", counted(places.get(n, self._start(name, n)), style))
        return f"{text} "

    def _setting(self, paragraph: Element, name: str) -> str | None:
        """The paragraph's own, or else its style's, or that of a style which that is based on."""
        node: Element | None = paragraph
        for _ in range(len(self._styles) + 1):
            if node is None or (found := value(node, f"w:pPr/w:numPr/w:{name}")) is not None:
                return None if node is None else found
            node = self._styles.get(value(node, "w:pPr/w:pStyle") or value(node, "w:basedOn") or "")
        return None

    def _override(self, name: str, depth: int) -> Element | None:
        return _by(self._lists.get(name), "lvlOverride", "ilvl").get(str(depth))

    def _level(self, name: str, depth: int) -> Element | None:
        override = self._override(name, depth)
        if override is not None and (own := override.find(W + "lvl")) is not None:
            return own
        kind = self._kinds.get(value(self._lists.get(name), "w:abstractNumId") or "")
        levels = [] if kind is None else kind.findall(W + "lvl")[:LEVELS]
        return levels[depth] if depth < len(levels) else None

    def _start(self, name: str, depth: int) -> int:
        return _whole(value(self._level(name, depth), "w:start"), 1)


def _by(parent: Element | None, tag: str, key: str) -> dict[str, Element]:
    return {} if parent is None else {x.get(W + key, ""): x for x in parent.findall(W + tag)}


def _whole(text: str | None, default: int) -> int:
    return int(text[:4]) if text and text.isdecimal() else default
