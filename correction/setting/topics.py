"""A topic for a problem, from its wording, so that results can be followed across a year."""

from __future__ import annotations

import re

from correction.records.limits import PROBLEM_CHARACTERS

_SQUARED = r"[a-z)] ?(?:\^ ?[{(]?2|²)"
_SIGNS = {
    "Differential equations": r"differential equation",
    "Integration": r"\bintegra(?:te|l|tion)|∫|\\int|antiderivative|area (?:under|bounded|enclosed)",
    "Differentiation": r"differentiat|derivative|d[a-z] ?/ ?d[a-z]|\\frac\{d|\b[fg]'\(|stationary"
    r" point|tangent to the curve",
    "Limits": r"\blim\b|\blimit of",
    "Complex numbers": r"complex (?:number|root)|argand|\d ?[-+−] ?\d*i\b",
    "Matrices": r"matri(?:x|ces)\b|determinant",
    "Vectors": r"\bvectors?\b|scalar product|dot product",
    "Proof": r"\bprove\b|induction",
    "Probability": r"probabilit|at random|\bfair (?:dice|die|coin|spinner)|(?-i:\bP\()",
    "Averages and spread": r"\b(?:the mean|mean of|a mean|median|mode|quartiles?|interquartile"
    r"|standard deviation|variance)\b",
    "Electricity": r"\b(?:resist(?:or|ance)s?|voltage|ohms?|circuit)\b|Ω",
    "Forces and energy": r"\b(?:force|newtons?|momentum|(?:kinetic|potential) energy|joules?"
    r"|work done|friction|tension)\b",
    "Motion": r"accelerat|decelerat|velocity|projectile",
    "Sequences and series": r"\bsequence|\bseries\b|\bn ?th term|progression",
    "Logarithms and exponentials": r"\b(?:log|ln)(?![a-z])|logarithm|\be ?\^|exponential",
    "Trigonometry": r"(?<![a-z])(?:sin|cos|tan)(?![a-z])|\b(?:co)?sine\b|angle of (?:elev|depr)"
    r"|right[- ](?:angled|triangle).*\d ?(?:°|degrees)",
    "Pythagoras' theorem": r"pythagoras|hypotenuse|right[- ](?:angled|triangle)|\bladder\b",
    "Standard form": r"(?:in|into) (?:standard form|scientific notation)(?!.*\bline)",
    "Rounding and bounds": r"(?:upper|lower) bound|error interval|^(?:round|estimate)\b",
    "Straight lines": r"gradient|\bslope\b|intercept|equation of (?:the|a) (?:straight )?line"
    r"|midpoint",
    "Volume and surface area": r"\bvolume\b|surface area",
    "Circles": r"circumference|\b(?:semi)?circle|\bsector\b|arc length",
    "Area and perimeter": r"\barea\b|perimeter",
    "Angles": r"\bangles?\b|\bbearing",
    "Percentages": r"\d ?\\?%|per ?cent|\binterest\b",
    "Ratio and proportion": r"\bratio\b|proportion|\bscale\b|\bsimilar\b|\brecipe\b"
    r"|varies (?:direct|invers)",
    "Speed, density and rates": r"\bspeed\b|density|km/h|\bmph\b|per (?:hour|minute|second)",
    "Functions": r"\b(?:[fg]{1,2}|h(?=\(x))(?:⁻¹|\^\{?-1\}?)?\(|\bdomain\b|inverse function",
    "Rearranging formulas": r"\bthe subject\b|rearrange",
    "Inequalities": r"inequalit|\bsolve\b.*(?:[<>≤≥]|\\[lg]eq?\b)",
    "Simultaneous equations": r"simultaneous|system of|\bsolve\b[^=]*=[^=]*\by\b[^=]*="
    r"|\bsolve\b[^=]*\dy[^=]*=[^=]*=",
    "Quadratics": rf"quadratic|complet\w+ the square|discriminant|\bsolve\b.*{_SQUARED}"
    r"|\bsolve\b.*[x)] ?\([a-z\d ]+[-+−][^()]*\) ?= ?0",
    "Factorising": r"factori[sz]e|^factor\b",
    "Surds": r"\bsurds?\b|rationali[sz]e|(?:simplify|expand).*(?:√|sqrt)",
    "Expanding brackets": r"\bexpand\b|multiply out",
    "Linear equations": r"\bsolve\b[^^³√]*=[^^³√]*$",
    "Factors and multiples": r"prime factor|\b(?:hcf|lcm|gcf)\b|common (?:factor|multiple)",
    "Substitution": r"\b(?:when|if) [a-z] ?= ?[-−]?\d",
    "Indices": r"\bindices\b|single power|(?:simplify|evaluate|work out)[^+]*[\^²³⁴⁵⁶⁷⁸⁹⁻][^+]*$",
    "Simplifying expressions": r"\bsimplify\b.*\d[a-z]\b|like terms",
    "Fractions": r"fraction|\d ?/ ?\d|\\[dt]?frac|[½⅓⅔¼¾⅕⅛]",
    "Arithmetic": r"^(?:work out|calculate|evaluate):? [^a-z]+$",
}
"""The first that fits is taken, so the more particular come first."""
_PATTERNS = {name: re.compile(sign, re.IGNORECASE) for name, sign in _SIGNS.items()}
TOPICS = tuple(sorted(_SIGNS))
ENOUGH = PROBLEM_CHARACTERS // 10
"""In characters. Some signs take time that grows with the square of the length."""


def suggest_topic(text: str) -> str | None:
    """One of TOPICS, or None where the wording does not say."""
    wording = " ".join(text[:ENOUGH].split())
    return next((name for name, sign in _PATTERNS.items() if sign.search(wording)), None)
