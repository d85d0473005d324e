"""The conversions that a problem expects a student to know."""

from __future__ import annotations

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Conversion:
    whole: str
    """With its article."""
    factor: float
    parts: str
    cue: str
    """A pattern for the words that call for it."""

    @property
    def fact(self) -> str:
        return f"{self.whole} has {self.factor:g} {self.parts}"


CONVERSIONS = (
    Conversion("an hour", 60, "minutes", "hour|hr"),
    Conversion("a minute", 60, "seconds", "minute|min"),
    Conversion("an hour", 3600, "seconds", "hour|hr"),
    Conversion("a day", 24, "hours", "day|daily"),
    Conversion("a week", 7, "days", "week"),
    Conversion("a dozen", 12, "items", "dozen"),
    Conversion("a year", 12, "months", "year|annual"),
    Conversion("a year", 52, "weeks", "year|annual"),
    Conversion("a year", 365, "days", "year|annual"),
    Conversion("a decade", 10, "years", "decade"),
    Conversion("a foot", 12, "inches", "foot|feet|inch"),
    Conversion("a yard", 3, "feet", "yard"),
    Conversion("a mile", 5280, "feet", "mile"),
    Conversion("a pound", 16, "ounces", "ounce"),
    Conversion("a ton", 2000, "pounds", "tons?\\b"),
    Conversion("a gallon", 4, "quarts", "quart"),
    Conversion("a gallon", 8, "pints", "pint"),
    Conversion("a gallon", 128, "fluid ounces", "gallon"),
    Conversion("a dollar", 100, "cents", "cents?\\b|penn"),
    Conversion("a metre", 100, "centimetres", "centimet|cm"),
    Conversion("a centimetre", 10, "millimetres", "millimet|mm"),
    Conversion("a kilometre", 1000, "metres", "kilomet|km"),
    Conversion("a kilogram", 1000, "grams", "kilogram|kg"),
    Conversion("a litre", 1000, "millilitres", "lit(?:er|re)|ml"),
)


def conversion_by(factor: float, text: str) -> Conversion | None:
    """The conversion that this number stands for, in a text that speaks of its units."""
    fitting = (c for c in CONVERSIONS if c.factor == factor)
    return next((c for c in fitting if re.search(rf"\b(?:{c.cue})", text, re.IGNORECASE)), None)
