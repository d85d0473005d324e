"""What a problem's wording says that it is worth: [2], (3 marks), Marks: 3, or a total."""

import re

_SUM = r"(?: is| =|:)? (\d{1,3}) marks?"
_TOTAL = re.compile(
    rf" ?\(total(?: for question \w+)?{_SUM}\)| ?total for question \w+{_SUM}"
    rf"|(?:^| (?=(?-i:T)))total{_SUM}\.?$",
    re.IGNORECASE | re.MULTILINE,
)
"""Not "The total is 60 marks", which is part of a question."""
_MARKS = re.compile(
    r" ?[\[(](\d{1,3}) ?(?:marks?|points?|pts?)[\])]"
    r"|(?:^| (?=(?-i:[A-Z])))(?:marks?|points): ?(\d{1,3})\.?(?=$| (?-i:[A-Z]))",
    re.IGNORECASE | re.MULTILINE,
)
"""Not "Plot these points: 2, 4 and 6"."""
_BARE = re.compile(r"(?:^|(?<![-−+×*/÷=^,]) )[\[(](\d{1,2})[\])]$", re.MULTILINE)
_OF_A_FUNCTION = re.compile(
    r"(?:\b(?:[fgh]{1,2}'*|P|(?:arc)?(?:sin|cos|tan)|sec|cosec|cot|ln|log\w*|exp|sqrt|root)|[√¹])"
    r" \(\d+\)$"
)


def without_marks(text: str) -> tuple[str, list[int], dict[str, int]]:
    """The wording, its marks, and its totals by their words."""
    totals = {x[0].strip(): int(x[1] or x[2] or x[3]) for x in _TOTAL.finditer(text)}
    text = _TOTAL.sub("", text)
    return _MARKS.sub("", text), [int(x[1] or x[2]) for x in _MARKS.finditer(text)], totals


def without_bare_marks(text: str) -> tuple[str, list[int]]:
    """One number in brackets, at the very end. Several are the numbers of equations."""
    bare = list(_BARE.finditer(text))
    if len(bare) != 1 or bare[0].end() < len(text) or _OF_A_FUNCTION.search(text[-20:]):
        return text, []
    return text[: bare[0].start()].strip(), [int(bare[0][1])]
