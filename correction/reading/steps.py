"""Split a typed or pasted solution into steps, keeping the student's own characters."""

import re
from collections.abc import Iterator

_ALIGNED = r"(?:align(?:ed|at)?|alignedat|eqnarray|equation|gather(?:ed)?|multline|split)\*?"
_LAYOUT = re.compile(rf"\\(?:begin|end)\{{{_ALIGNED}\}}(?:\{{\d+\}})?")
_TOKEN = re.compile(
    rf"""
      (?P<layout>{_LAYOUT.pattern})
    | (?P<begin>\\begin\{{\w+\*?\}})
    | (?P<end>\\end\{{\w+\*?\}})
    | (?P<row>\\\\(?:\[[\d.]+[a-z]{{2}}\])?)
    | (?P<newline>\n)
    | (?P<tab>&)
    | \\. | [^\\\n$&]+ | .
    """,
    re.VERBOSE,
)
_DISPLAY = re.compile(r"\$\$.+?\$\$|\\\[(?:(?!\\\[).)+?\\\]", re.DOTALL)
_DOLLARS = re.compile(r"\$([^$\n]*)\$")
_INLINE = re.compile(r"\$[^\s\d$][^$]*\$|\\\((?:(?!\\\().)*?\\\)|\{[^{}]*\}")
_SENTENCE_END = re.compile(r"(?:(?<!\.)\.|(?<=[^\W\d]{2})[!?])\s+(?=\S)")
_LIST_MARKER = re.compile(r"(?:step\s*)?\(?\w{1,2}\)?", re.IGNORECASE)
_ALWAYS_ABBREVIATIONS = frozenset(
    {"approx", "cf", "dr", "e.g", "i.e", "mr", "mrs", "ms", "prof", "rs", "st", "vs", "ans"}
)
_ABBREVIATIONS_BEFORE_A_NUMBER = frozenset({"eq", "eqn", "ex", "fig", "no", "p", "q"})
_UNITS = frozenset({"a.m", "cm", "etc", "ft", "hr", "hrs", "kg", "km", "lb", "min", "p.m", "sq"})


def split_steps(text: str) -> list[str]:
    """One step for each line, each row of a LaTeX alignment and each sentence of a paragraph."""
    text = "\n".join(text.splitlines())
    text = _DISPLAY.sub(_on_one_line, text)
    text = _DOLLARS.sub(_row_by_row, text)
    return [step for row in _rows(text) for step in _sentences(row.strip()) if step]


def _on_one_line(display: re.Match[str]) -> str:
    """Put `$$` and `\\[` on the line that they enclose, or drop them around several rows."""
    whole = display[0]
    inside = whole[2:-2].strip()
    if "\n" in inside or "\\\\" in inside or _LAYOUT.search(inside):
        return f"\n{inside}\n"
    return f"{whole[:2]}{inside}{whole[-2:]}" if "\n" in whole else whole


def _row_by_row(inline: re.Match[str]) -> str:
    """Give each row inside one pair of dollar signs a pair of its own."""
    inside = inline[1]
    if _LAYOUT.search(inside):
        return f"\n{inside}\n"
    if "\\\\" not in inside or "\\begin" in inside:
        return inline[0]
    return "\n".join(f"${row.strip()}$" for row in _rows(inside) if row.strip())


def _rows(text: str) -> Iterator[str]:
    """Cut at line ends and at `\\\\`, except inside a matrix or a list of cases."""
    text = re.sub(rf"\$(?={_LAYOUT.pattern})|({_LAYOUT.pattern})\$", r"\1", text)
    closed = text.count("\\begin{") == text.count("\\end{")
    row: list[str] = []
    aligned, depth = False, 0
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if closed and kind in ("begin", "end"):
            depth = max(0, depth + (1 if kind == "begin" else -1))
        if depth or kind == "end":
            row.append(" " if kind == "newline" else token[0])
        elif kind in ("layout", "row", "newline"):
            aligned = token[0].startswith("\\begin") if kind == "layout" else aligned
            yield "".join(row)
            row = []
        elif not (kind == "tab" and (aligned or text.startswith("=", token.end()))):
            row.append(token[0])
    yield "".join(row)


def _sentences(line: str) -> Iterator[str]:
    prose = _INLINE.sub(lambda mathematics: "_" * len(mathematics[0]), line)
    start = 0
    for stop in _SENTENCE_END.finditer(prose):
        if _ends_sentence(prose[start : stop.start()], prose[stop.end()]):
            yield line[start : stop.start() + 1]
            start = stop.end()
    yield line[start:]


def _ends_sentence(before: str, following: str) -> bool:
    # "3 . 4" is a product, and "1. 3x = 6" begins with its number in a list.
    if not before or before[-1].isspace() or _LIST_MARKER.fullmatch(before):
        return False
    word = before.rsplit(maxsplit=1)[-1].lstrip("(").lower()
    if word in _ALWAYS_ABBREVIATIONS or following in "=+*/×÷":
        return False
    if word in _ABBREVIATIONS_BEFORE_A_NUMBER:
        return not (following.isdigit() or following == "(")
    return not (word in _UNITS and following.islower())
