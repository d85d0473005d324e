"""Cut a line into tokens, so that plain text, Unicode and LaTeX look alike from here on."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from correction.reading.digits import digits_of
from correction.reading.respelling import respelled
from correction.reading.tokens import EDGE, Kind, Token

GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "Delta": "Δ", "theta": "θ", "mu": "μ",
    "lambda": "λ", "rho": "ρ", "sigma": "σ", "phi": "φ", "varphi": "φ", "omega": "ω", "pi": "π",
    "tau": "τ", "eta": "η", "epsilon": "ε", "infty": "∞",
}  # fmt: skip
FUNCTIONS = "arcsin|arccos|arctan|cosec|sin|cos|tan|sec|csc|cot|log|ln|lg|exp|abs"
SUPERSCRIPT = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿˣ"
SUBSCRIPT = "₀₁₂₃₄₅₆₇₈₉ₙₖₓᵢᵣₜₛₚₘₐₑₒ₊₋"
SCRIPT = r"(?:\{[^{}]{1,20}\}|\(-?\w{1,3}\)|-?\d+|\w)"
SIZED = r"(?:\\(?:left|right|[bB]igg?[lr]?)\s*)?"
CIRCLED = "[①-⑨❶-❾]"
MULTIPLE = r"(?:\d ?[×x*]? ?)?"
NUMBERED = rf"{MULTIPLE}[(\[][1-4][)\]]"
"""An equation by its number, perhaps multiplied: 2 × (1)."""
GLUED = re.compile(
    rf"(?:(?:[xyztnrdkuv]|m?g|[A-Z]{{1,3}}|x?e|ab|bc|ac)??(?:{FUNCTIONS})(?:[xyABC]|(?<!cos)t)?)+"
    r"(?![A-Za-z])"
)
"""Functions and letters with no spaces between them: xcosx, sinAcosB."""
BLANK = "\u200b"
END = r"(?![a-zA-Z])"

# A dollar sign opens mathematics only if another closes it: "$5 + $3" is money.
MATHS = re.compile(
    r"\$\$.+?\$\$|\\\(.+?\\\)|\\\[.+?\\\]"
    r"|(?<![\\\d])\$(?:(?!\s?\d)(?:\\\$|[^$])+?|(?:\\\$|[^$])*?[^\s$\\(*/=+×-])\$(?!\d)",
    re.DOTALL,
)
RECURRING = (
    r"\d{0,9}\.\d{0,9}(?:\\(?:overline|dot|bar)\{?\d{1,9}\}?\d{0,9}|\d[\u0305\u0307]\d{0,9}){1,6}"
    r"|\d{0,9}\.\d{3,20}(?:\.\.\.+|…|\\l?dots)"
)
NUMERAL = (
    r"(?<!\d,)[1-9]\d{0,2}(?:(?:,|\{,\}|\\,|,\\!)\d{3})+(?!,?\d)(?:\.\d+)?"
    r"|(?<![\d.] )[1-9]\d{0,2}(?:[ \u00a0\u202f]\d{3})+(?:(?![\d/])|(?<=000)(?=/))(?:\.\d+)?"
    r"|0\.\d{3}(?:(?: |\\,)\d{3})*(?: |\\,)\d{1,3}(?![\d./])|\d*\.\d+|\d+"
)
INTRODUCING = ("the", "an", "has", "with", "this", "following", "linear", "quadratic", "cubic")
EQUATION_NUMBER = (
    "(?i:" + "".join(rf"(?<!\b{word} )" for word in INTRODUCING)
    + r"\beq(?:n|uation)?\.?(?! \d(?:[\w(^/√\\]|\.\d)) ?(?:\(\d\)|\d\)?)(?: ?[×x*] ?-?\d+\b)?)"
)  # fmt: skip
"""As in "from equation 2". Not "the equation 4 - x = 9", nor a digit that runs on, as in 3x."""

# The first pattern that matches wins. A text of None keeps the characters as they are.
PATTERNS: tuple[tuple[str, Kind | None, str | None], ...] = (
    (r"^\s*(?:Step \d+\s*[:.)]|\d{1,2}[.)](?=\s+\S)(?!\s+[-+*/=×÷]\s)|\(?[a-h]\)(?=\s+\w))",
     Kind.STOP, ""),
    (r"(?<![\w:=] )(?<![\w:=])A ?[:.](?= ?[\d$\\\u200b])(?![^=]*[=:])", Kind.PROSE, "answer"),
    (rf"(?:^|(?<=[,;] )|(?<=  )){NUMBERED}(?: ?[-+−] ?{NUMBERED}| ?[×x*] ?\d+)+"
     r"(?=:|\s+[-−]?[\w(](?! )|\s+[\w(]|\s*$)", Kind.STOP, ""),
    (r"\b[A-Z][a-z]?\d?(?:[A-Z][a-z]?\d+)+(?:[A-Z][a-z]?)?\b(?<![A-Z]C\d)", Kind.PROSE, None),
    (r"\\begin\{[pbv]?matrix\}.*?(?:\\end\{[pbv]?matrix\}|$)|\\not(?!\s*=)\b|\\[pb]?mod\b",
     Kind.UNKNOWN, None),
    (rf"{MULTIPLE}{CIRCLED}(?: ?[-+−] ?{MULTIPLE}{CIRCLED}| ?[×x*÷] ?-?\d+(?![a-z]))*"
     rf"|{EQUATION_NUMBER}", Kind.STOP, ""),
    (r"(?:^|(?<=\s))\|(?=\s|$)|^\s*[-_=—─]{3,}\s*$|\\hline", Kind.STOP, "|"),
    (r"<<[^<>]*>>|\\(?:begin|end)\{\w+\*?\}|\\[()\[\]]|\\displaystyle|\\limits", None, None),
    (r"\n|\\\\|\\q?quad|(?<!\w)\*\*(?=[A-Za-z])|(?<=[a-z:.}])\*\*(?![\w(-])"
     r"|(?<=\d)\*\*(?=[ .,]|$)(?! \d)|(?<=[a-z:] )\*\*(?=[\\$\d])|\\?#+", Kind.STOP, ""),
    (r"\s|\\[,;:! ]|[&~\u200b\ufeff]", None, None),
    (r"=>|==>|-+>|[⇒→⟹⇔⟺∴]|<=>|\\(?:(?:Long)?[rR]ightarrow|(?:Long)?[lL]eftrightarrow"
     rf"|implies|iff|to|therefore){END}", Kind.PROSE, "so"),
    (rf"<=|=<(?!<)|[≤⩽]|\\le(?:q|qslant)?{END}", Kind.RELATION, "≤"),
    (rf">=|[≥⩾]|\\ge(?:q|qslant)?{END}", Kind.RELATION, "≥"),
    (rf"(?<!\d)!=|=/=|≠|\\neq?{END}|\\not\s*=", Kind.RELATION, "≠"),
    (r"[≈≃]|\\approx|\\simeq", Kind.RELATION, "≈"),
    (r"==?|[≡＝]|\\equiv", Kind.RELATION, "="),
    (rf"<|\\lt{END}", Kind.RELATION, "<"),
    (rf">|\\gt{END}", Kind.RELATION, ">"),
    (rf"∈|\\in{END}", Kind.RELATION, "∈"),
    (rf"∪|\\cup{END}", Kind.PROSE, "or"),
    (r"\.\.\.+|[…⋯]|\\[lc]?dots", Kind.WORD, "…"),
    (r"\d ?(?:[sS]\.? ?[fF]\b|[dD]\.?[pP]\b|sig(?:nificant|\.)? ?(?:fig|dig)\w*|decimal places?)",
     Kind.PROSE, None),
    (r"\blim(?:it)?(?:_| as)? ?[({]?\w ?(?:-+>|→) ?[-−+]?(?:\d+|∞|inf\w*|[a-zπ])[⁺⁻]?[)}]?",
     Kind.WORD, None),
    (r"(?<=\d )r ?\d+(?=\s*(?:$|[,;.]|so))", Kind.PROSE, "remainder"),
    (r"\d+(?:st|nd|rd|th)\b|(?<=\))['’]s\b|[←↑↓]", Kind.PROSE, None),
    (r"(?i:\b\d\d?(?:[:.][0-5]\d)? ?[ap]\.?m\b)|\b0\d:[0-5]\d\b|\b\d\d?:0\d\b", Kind.WORD, None),
    (r"\b[A-Z]['′]*(?=(?:\\left)?\([^(),]+,[^()]+\))(?<![CP])"
     r"|\b[A-Z]['′]*(?= \([-−\d./ ]+,[-−\d./, ]+\))"
     r"|\bP['′]*(?=\([-−\d./ ]+,[-−\d./, ]+\))", Kind.STOP, ""),
    (r"\b[a-zA-Z]\((?:[A-Z][A-Za-z\d]+|(?!sin|cos|tan|ln|log|pi)[a-z]{4,})\)(?= ?=)",
     Kind.WORD, None),
    (RECURRING, Kind.NUMBER, None),
    (r"(?<=\S):(?=\S)|(?<=\s):(?=\s)", Kind.RATIO, ":"),
    (NUMERAL, Kind.NUMBER, None),
    (rf"±|\+/-|\\pm{END}", Kind.PLUS_MINUS, "±"),
    (r"\+", Kind.PLUS, "+"),
    (r"[-−–‐]", Kind.MINUS, "-"),
    (r"\\?%|°|º|\^\s*\{?\\circ\}?|\\degree", Kind.UNIT, None),
    (r"\*\*|\^", Kind.CARET, "^"),
    (rf"\\?\*|[×·⋅∙✕]|\\(?:times|cdot|ast){END}", Kind.TIMES, "*"),
    (rf"÷|\\div{END}", Kind.DIVIDE, "÷"),
    (r"//?|⁄", Kind.DIVIDE, "/"),
    (r"\\?\$|[£€¥₹]|\\pounds|\b(?:S\$|RM ?|Rs\.? ?|R(?=\d\d|\d[ ,.]\d))(?=\d)", Kind.CURRENCY, ""),
    (r"\\frac\{d\}\{d[a-z]\}|d/d[a-z]", Kind.FUNCTION, None),
    (r"\\[dt]?frac\{d(?:\^2)?\s*[A-Za-z]\}\{d[a-z](?:\^2)?\}"
     r"|(?<![A-Za-z])d(?:\^2|²|2)?[A-Za-zθ]/d[a-zθ](?:\^2|²|2)?", Kind.SYMBOL, None),
    (r"\b(?:P|Pr|E(?=\([A-Z])|Var|p(?=\([a-z]{3}))\s?(?:\\left)?\((?!1 ?[-+−]|-?\d+, ?-?\d+\))"
     r"(?:[^()]|\([^()]*\)){1,60}\)", Kind.SYMBOL, None),
    (r"(?<![A-Za-z])(?:[fgh]⁻¹|[fgh]{2})(?=(?:\\left)?\()", Kind.FUNCTION, None),
    (r"[ΔΣ][A-Za-z](?![A-Za-z])", Kind.SYMBOL, None),
    (rf"\\(?:lim|sum|det|arg){END}(?:\\limits)?(?:_\{{[\w\s\\+=^-]*\}})?(?:\^\{{?\w+\}}?)?",
     Kind.WORD, None),
    (r"(?:\\angle|∠)(?!\s*[A-Z])", Kind.PROSE, None),
    (r"[△▱∥⊥≅∼∝∵]|\\(?:triangle|parallel|perp|cong|sim|propto|because)\b|(?<=\s)~(?=\s)",
     Kind.PROSE, None),
    (r"\\[dtc]?frac(?:\{\\text\s*\{[^{}]*\}[^{}]{0,9}\}){2}", Kind.WORD, None),
    (r"\\[dtc]?frac", Kind.FRAC, "frac"),
    (r"\\[dt]?binom", Kind.CHOOSE, "choose"),
    (r"\\sqrt(?:\[[1-9]\d?\]|(?!\[))|[√∛]|sqrt|cbrt", Kind.ROOT, None),
    (rf"∫|\\int{END}", Kind.INTEGRAL, "integral"),
    (rf"\\?(?:{FUNCTIONS})(?=[xytθABC]?(?![A-Za-z])|[xyABC](?:{FUNCTIONS}))(?!(?<=cos|sec)t)"
     rf"(?:(?<=\\log)_\d|_{SCRIPT}|[{SUBSCRIPT}]+|(?<=log)\d\d?(?=[(\[]|\\left))?(?:\^{SCRIPT}"
     rf"|[{SUPERSCRIPT}]+)?",
     Kind.FUNCTION, None),
    (rf"{SIZED}(?:[(\[]|\\\{{)|(?:\\(?:boxed|mathbf|mathrm))?\{{", Kind.OPEN, None),
    (rf"{SIZED}(?:[)\]]|\\?\}})", Kind.CLOSE, None),
    (rf"{SIZED}(?:\||\\[lr]?vert)", Kind.BAR_OPEN, "|"),
    (r",", Kind.COMMA, ","),
    (r"_", Kind.UNDERSCORE, "_"),
    (r"(?<=[\d)nkr])!", Kind.BANG, "!"),
    (r"[.;:?!\"“”•—]", Kind.STOP, None),
    (rf"(?:\\angle|∠|\b[aA]ngle(?= [A-Z]{{1,3}}\b))\s*[A-Z]{{1,3}}"
     rf"|\\(?:{'|'.join(GREEK)}){END}|[πθ∞]", Kind.SYMBOL, None),
    (r"[A-Za-z]+['’](?:s|t|ll|m|re|ve|d)\b", Kind.PROSE, None),
    (r"[✓✔✅☑✗✘❌∎□■\U0001f300-\U0001faff\ufe0f]|\\(?:checkmark|blacksquare|qed)",
     Kind.PROSE, None),
    (r"(?:[A-Za-z]{4,}-[a-z]{2,}|[A-Za-z]{3}-[a-z]{3}|[A-Za-z]{2,}-[a-z]{4,})"
     r"(?:-[a-z]{2,})*", Kind.PROSE, None),
    (r"[kMm]?(?:\\Omega|[ΩΩ])|[μµ](?:[FCAVmsgJWT]|mol)(?![A-Za-z])|[A-Za-zÀ-ÖØ-öø-ɏ]+|[α-ωΑ-Ω]",
     Kind.LETTERS, None),
    (r"\\[A-Za-z]+|.", Kind.UNKNOWN, None),
)  # fmt: skip
SCANNER = re.compile("|".join(f"({pattern})" for pattern, _, _ in PATTERNS), re.DOTALL)
TEXT = re.compile(r"\\(?:text|textbf|textit|textrm|mbox|mathrm|operatorname)\s*\{([^{}]*)\}")
RAISED = re.compile(f"[{SUPERSCRIPT}]+")
INDEX = re.compile(rf"_\{{(?:\\\w+\{{[^{{}}]*\}}|[^{{}}])+\}}|_\\?\w+|[{SUBSCRIPT}]+|∞|['′]+")


def maths_spans(line: str) -> list[tuple[int, int, int]]:
    """Where each stretch of LaTeX starts and ends, and how wide its delimiters are."""
    wide = ("$$", r"\(", r"\[")
    return [(*match.span(), 1 + match[0].startswith(wide)) for match in MATHS.finditer(line)]


@lru_cache(maxsize=256)  # Each reading of a line starts from the same tokens.
def scan(line: str) -> tuple[Token, ...]:
    # Blanking the delimiters keeps every offset, and lets "$a$ = $b$" read as one claim.
    characters = list(line)
    inside = [False] * (len(line) + 1)
    for start, end, width in maths_spans(line):
        characters[start : start + width] = characters[end - width : end] = BLANK * width
        inside[start:end] = [True] * (end - start)
    tokens: list[Token] = []
    plain = respelled("".join(characters))
    for found in _tokens(plain.text, 0, len(plain.text)):
        token = Token(found.kind, found.text, *plain.span(found.start, found.end))
        before = tokens[-1] if tokens else None
        if (
            before
            and before.in_maths
            and inside[token.start]
            and BLANK in characters[before.end : token.start]
        ):
            # Two formulas with nothing between them are two claims, unless a sign joins them.
            joined = {before.kind, token.kind} & {Kind.RELATION, Kind.PLUS, Kind.TIMES, Kind.DIVIDE}
            tokens += [] if joined else [Token(Kind.STOP, "", before.end, before.end)]
        tokens.append(replace(token, in_maths=inside[token.start]))
    padded = [EDGE, *tokens, EDGE]
    return tuple(
        token.becoming(Kind.STOP, "") if _is_bullet(before, token, after) else token
        for before, token, after in zip(padded, tokens, padded[2:], strict=False)
    )


def _is_bullet(before: Token, token: Token, after: Token) -> bool:
    """The dash of a list whose items are formulas."""
    apart = after.start > token.end + 1 and (before.in_maths or before.kind is Kind.STOP)
    return token.text == "-" and after.in_maths and not token.in_maths and apart


def _tokens(line: str, at: int, end: int) -> Iterator[Token]:
    while at < end:
        found, at = _next(line, at, end)
        yield from found


def _next(line: str, at: int, end: int) -> tuple[list[Token], int]:
    if line[at] == "\\" and (text := TEXT.match(line, at, end)):
        if re.search(r"=|(?<!\^)\d", text[1]):
            return list(_tokens(line, *text.span(1))), text.end()
        words = text[1].replace("~", " ").strip()
        return [Token(Kind.PROSE, words, at, text.end())] if words else [], text.end()
    if (glued := GLUED.match(line, at, end)) and (
        name := re.search(f"(?!absin)(?:{FUNCTIONS})", glued[0])
    ):
        front = glued[0][: name.start()]
        letters = [Token(Kind.SYMBOL, c, n, n + 1) for n, c in enumerate(front, at)]
        if letters:
            return letters, at + len(front)
    if raised := RAISED.match(line, at, end):
        return _exponent(raised[0], at), raised.end()
    if "⁄" in (vulgar := unicodedata.normalize("NFKC", line[at])) and len(vulgar) > 2:
        return [Token(Kind.NUMBER, vulgar.replace("⁄", "/"), at, at + 1)], at + 1

    match = SCANNER.match(line, at, end)
    assert match is not None, "the last pattern takes any character"
    assert match.lastindex is not None
    _, kind, meaning = PATTERNS[match.lastindex - 1]
    if kind is None:
        return [], match.end()
    token = Token(kind, _meaning(kind, match[0]) if meaning is None else meaning, at, match.end())
    if kind in (Kind.LETTERS, Kind.SYMBOL) and (index := INDEX.match(line, token.end, end)):
        return _indexed(token, index[0]), index.end()
    return [token], match.end()


def _meaning(kind: Kind, raw: str) -> str:
    match kind:
        case Kind.NUMBER:
            return digits_of(raw)
        case Kind.OPEN | Kind.CLOSE:
            return "(" if raw.endswith(r"\{") else ")" if raw.endswith(r"\}") else raw[-1]
        case Kind.UNIT:
            return "%" if "%" in raw else "°"
        case Kind.ROOT:
            return "3" if raw in ("∛", "cbrt") else re.sub(r"\D", "", raw) or "2"
        case Kind.SYMBOL if derivative := re.fullmatch(
            r"(?:\\.?frac\{)?d(\^?[2²])?\s*(\w).*d(\w).*", raw
        ):
            return derivative[2] + ("''" if derivative[1] else "'") + "_" + derivative[3]
        case Kind.SYMBOL if angle := re.fullmatch(r"(?:\\?[aA]ngle|∠)\s*(\w+)", raw):
            return angle[1]
        case Kind.SYMBOL:
            return GREEK.get(raw[1:], re.sub(r" |\\left|\\right", "", raw))
        case Kind.LETTERS:
            return re.sub(r"\\Omega|Ω", "Ω", raw)
    return raw


def _exponent(raised: str, at: int) -> list[Token]:
    """x⁻² as x^{-2}. The caret and the braces take up no characters."""
    plain = unicodedata.normalize("NFKC", raised)
    inner = [replace(t, start=at + t.start, end=at + t.end) for t in _tokens(plain, 0, len(plain))]
    inner = [t.becoming(Kind.SYMBOL) if t.kind is Kind.LETTERS else t for t in inner]
    end = at + len(raised)
    if len(inner) > 1 and (len(inner) > 2 or inner[0].kind is not Kind.MINUS):
        inner = [Token(Kind.OPEN, "{", at, at), *inner, Token(Kind.CLOSE, "}", end, end)]
    return [Token(Kind.CARET, "^", at, at), *inner]


def _indexed(token: Token, index: str) -> list[Token]:
    """The last letter with its subscript or primes is one symbol: Ax_0 is A times x_0."""
    end = token.end + len(index)
    plain = re.sub(r"\\text|[_{}\\\s]", "", unicodedata.normalize("NFKC", index))
    suffix = "'" * len(index) if index[0] in "'′" else "_" + plain.replace("infty", "∞")
    if token.kind is Kind.SYMBOL or len(token.text) == 1:
        return [Token(Kind.SYMBOL, token.text + suffix, token.start, end)]
    if token.text.lower() in ("choice", "option") and index == f"_{plain}":
        return [token.becoming(Kind.PROSE), Token(Kind.SYMBOL, plain, end - len(plain), end)]
    if len(token.text) > 3:
        return [Token(Kind.PROSE, token.text + suffix, token.start, end)]
    first = [
        Token(Kind.SYMBOL, c, token.start + n, token.start + n + 1)
        for n, c in enumerate(token.text[:-1])
    ]
    return [*first, Token(Kind.SYMBOL, token.text[-1] + suffix, token.end - 1, end)]
