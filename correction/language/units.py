"""The ways in which units are spelled, and the symbol that Pint knows each by."""

import re

PREFIXES = {
    "pico": "p", "nano": "n", "micro": "μ", "milli": "m", "centi": "c", "deci": "d", "kilo": "k",
    "mega": "M", "giga": "G", "tera": "T",
}  # fmt: skip
PREFIXED = {
    "metre": "m", "meter": "m", "gram": "g", "litre": "L", "liter": "L", "second": "s",
    "newton": "N", "joule": "J", "watt": "W", "volt": "V", "amp": "A", "ampere": "A", "ohm": "Ω",
    "pascal": "Pa", "hertz": "Hz", "coulomb": "C", "farad": "F", "tesla": "T", "mole": "mol",
    "becquerel": "Bq", "electronvolt": "eV", "weber": "Wb",
}  # fmt: skip
OTHERS = {
    "sec": "s", "min": "min", "minute": "min", "h": "h", "hr": "h", "hour": "h", "tonne": "tonne",
    "mph": "mph", "kph": "kph", "kmph": "kph", "kmh": "kph", "kWh": "kWh", "K": "K", "kelvin": "K",
    "ft": "ft", "foot": "ft", "feet": "ft", "inch": "inch", "inches": "inch", "yd": "yd",
    "yard": "yd", "mi": "mile", "mile": "mile", "lb": "lb", "oz": "oz", "GB": "GB", "MB": "MB",
    "l": "L", "ml": "ml", "cl": "cl", "Nm": "N·m", "Ns": "N·s", "kgm": "kg·m", "rad": "rad",
    "radian": "rad", "degree": "°", "deg": "°", "percent": "%",
}  # fmt: skip
PRODUCTS = frozenset({"cT", "mT", "kT", "nT", "TT", "pV", "Tm", "Ms", "Gm", "Mg", "Tg", "ps", "ks"})
"""Letters that are a prefixed unit in principle, but in school are nearly always two symbols."""
POWERS = {"square": 2, "sq": 2, "squared": 2, "cubic": 3, "cu": 3, "cubed": 3}
PLACEHOLDERS = frozenset({"unit", "units", "u"})
"""They stand where a unit would: 12 units²."""
SMALL_MONEY = re.compile(r"\dp\b|\bpence\b|\bcents?\b|¢")

SYMBOLS = {
    prefix + symbol: prefix + symbol
    for prefix in ("", *PREFIXES.values())
    for symbol in PREFIXED.values()
    if (prefix not in ("c", "d") or symbol in "mL") and prefix + symbol not in PRODUCTS - {"mT"}
} | OTHERS
SYMBOLS |= {micro + name[1:]: name for name in SYMBOLS if name[0] == "μ" for micro in "uµ"}
del SYMBOLS["us"]
WORDS = OTHERS | {
    before + word: prefix + symbol
    for before, prefix in (("", ""), *PREFIXES.items())
    for word, symbol in PREFIXED.items()
}
LOWER_CASE = {
    name.lower(): name
    for name in ("kJ", "kW", "kN", "kV", "kWh", "Pa", "kPa", "Hz", "kHz", "MHz", "GHz", "MJ", "Nm")
    if name.lower() not in SYMBOLS
} | {"kg": "kg", "km": "km", "cm": "cm"}


def unit_named(word: str) -> str | None:
    if found := SYMBOLS.get(word) or LOWER_CASE.get(word.lower()):
        return found
    singular = word.lower().removesuffix("s")
    plural = WORDS.get(singular) or LOWER_CASE.get(singular) if len(singular) > 1 else None
    return WORDS.get(word.lower()) if word.lower() in ("inches", "feet") else plural
