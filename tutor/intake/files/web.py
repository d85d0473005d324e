"""HTML as lines of text, with its mathematics kept."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import count, repeat
from typing import cast

from lxml import etree
from lxml.etree import _Element as Element

from tutor.intake.files.document import CROSSED_OUT, TITLE, UNREAD_PICTURE, Document, counted, tidy
from tutor.intake.files.equations import from_mathml, script
from tutor.intake.troubles import Omission, UnreadableError

_BLOCKS = {
    "blockquote", "br", "dd", "div", "dt", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "ol",
    "p", "pre", "section", "tr", "ul",
}  # fmt: skip
_UNSEEN = {"head", "style", "script", "template"}
_CROSSED_OUT = "//s | //del | //strike | //*[contains(@style, 'line-through')]"
_CANVAS_HEADING = "/html[head/title = body/h1[1]]/body/h1[1][contains(., ': ')]"
"""Canvas puts "assignment: student" above a text entry, and in the page's title."""
LINK = "It is only a link to the work, which Stepmend cannot open."
_SECOND_COPIES = {"hidden-readable", "screenreader-only", "katex-html", "MathJax_Preview"}
_TAG = re.compile(r"</\w+>|<(?:br|img|p|div)\b[^<>]*>", re.IGNORECASE)


def read_html(text: str) -> Document:
    if not _TAG.search(text):
        return Document(tidy(unescape(text)))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode(), parser)
    if root is None:
        return Document()
    if root.xpath("//meta[translate(@http-equiv, 'R', 'r') = 'refresh']"):
        raise UnreadableError(LINK)
    omissions = [
        *_take_out(root, _CANVAS_HEADING, TITLE),
        *_take_out(root, _CROSSED_OUT, CROSSED_OUT),
    ]
    has_picture = any(not _latex(image) for image in root.iter("img"))
    return Document(tidy(_written(root)), (), UNREAD_PICTURE * has_picture, omissions)


def _take_out(root: Element, path: str, reason: str) -> Iterator[Omission]:
    for node in cast(list[Element], root.xpath(path)):
        yield Omission(tidy(_written(node)), reason)
        node.clear(keep_tail=True)


def _latex(node: Element) -> str:
    """Canvas keeps an equation's source on its picture, and MathJax in a script."""
    if node.tag == "script" and node.get("type", "").startswith("math/tex"):
        return node.text or ""
    is_equation = {"equation_image", "texrender"} & set(node.get("class", "").split())
    described = node.get("alt", "").removeprefix("LaTeX:") if is_equation else ""
    return node.get("data-equation-content") or described


def _written(node: Element, keeps_lines: bool = False) -> str:
    if latex := _latex(node):
        return latex
    if node.tag in _UNSEEN or _SECOND_COPIES & set(node.get("class", "").split()):
        return ""
    if node.tag == "math":
        return from_mathml(node)
    keeps_lines |= node.tag == "pre"

    def own(text: str | None) -> str:
        return (text or "") if keeps_lines else re.sub(r"\s+", " ", text or "")

    numbers = _numbers(node)
    children = ((next(numbers) if n.tag == "li" else "", _written(n, keeps_lines), n) for n in node)
    inside = own(node.text) + "".join(
        (f"\n{number}{text.lstrip()}" if number else text) + own(child.tail)
        for number, text, child in children
    )
    if node.tag in ("sup", "sub"):
        return script("^" if node.tag == "sup" else "_", inside)
    return f"\n{inside}\n" if node.tag in _BLOCKS else inside + " " * (node.tag in ("td", "th"))


def _numbers(node: Element) -> Iterator[str]:
    """What a browser puts before the items of a list."""
    if node.tag != "ol":
        yield from repeat("")
    start = int(first) if (first := node.get("start", "")[:4]).isdecimal() else 1
    style = node.get("type", "1ai"[min(len(list(node.iterancestors("ol"))), 2)]).replace("I", "i")
    yield from (f"{counted(number, style)}. " for number in count(start))
