"""The value of a numeral, however its digits are grouped or marked as recurring."""

import re
import unicodedata
from fractions import Fraction

MARKED = re.compile(r"\\(?:overline|dot|bar)|\d[\u0305\u0307]")
DOTS = re.compile(r"\.\.\.|…|dots")


def digits_of(raw: str) -> str:
    """Plain digits, or a fraction such as 4/11 where the decimal recurs."""
    whole, _, rest = (_only_digits(part) for part in raw.partition("."))
    cut = _start_of_recurring_part(raw, rest)
    if cut is None:
        return (whole or "0") + ("." + rest if rest else "")
    fixed, block = rest[:cut], rest[cut:]
    value = (int(whole + fixed or "0") + Fraction(int(block), 10 ** len(block) - 1)) / 10 ** len(
        fixed
    )
    return f"{value.numerator}/{value.denominator}"


def _only_digits(text: str) -> str:
    return "".join(str(int(character)) for character in text if character.isdecimal())


def _start_of_recurring_part(raw: str, decimals: str) -> int | None:
    if marked := MARKED.search(raw):
        return len(_only_digits(raw[: marked.start()].partition(".")[2]))
    repeating = DOTS.search(raw) and re.fullmatch(r"(\d*?)(?:(\d)\2{2,}|(\d{2,}?)\3+)", decimals)
    return len(decimals) - len(repeating[2] or repeating[3]) if repeating else None


def digits_in(text: str) -> list[str]:
    """Each number of a text with its sign, for where its notation cannot be read."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-")
    return [re.sub(r"\s", "", found) for found in re.findall(r"(?:- ?)?\d+(?:\.\d+)?", plain)]


def sizes_in_order(text: str) -> list[float]:
    """Without their signs. A comma may or may not be inside a number."""
    return [abs(float(x)) for x in digits_in(f"{text} {text.replace(',', '')}")]


def sizes_in(text: str) -> set[float]:
    return set(sizes_in_order(text))
