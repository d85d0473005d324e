"""The ways in which derivatives and the limits of an integral are typed."""

SPELLINGS = (
    (r"(?<![A-Za-z\\])(?:int|[Ii]ntegral(?: of)?)\b(?=[^=]*(?<![a-z]{2})d[xtuθ]\b)", "∫"),
    (r"\\[dt]?frac\s*\{\s*d\s*([A-Za-z]?|\\theta)\s*\}\s*\{\s*d\s*([a-z]|\\theta)\s*\}",
     r"\\frac{d\1}{d\2}"),
    (r"\\frac\s*\{\s*d\s*\^\s*\{?2\}?\s*(\w)\s*\}\s*\{\s*d\s*(\w)\s*\^\s*(?:\{2\}|2)\s*\}",
     r"\\frac{d^2\1}{d\2^2}"),
    (r"(?<=[\s,)}])d (?=[a-z]\s*(?:$|[=$]))", "d"),
    (r"(?<=[\]∫|])\s?([₀-₉₋]+)([⁰¹²³⁴-⁹⁻ᵉ]+)", r"_{\1}^{\2}"),
    (r"(?<=\])\s?(?:from |between )?([-−]?[\dπe./]+) (?:to|and) ([-−]?[\dπe./]*[\dπe])",
     r"_{\1}^{\2}"),
    (r"(?<=∫)\s?(?:from |\(|\[)([-−]?[\dπe./]+)(?: to |, ?)([-−]?[\dπe./]+)(?:[)\]]| of\b)?",
     r"_{\1}^{\2}"),
    (r"ᵉ", "^e"),
)  # fmt: skip
