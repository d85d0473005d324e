"""What a question can ask for beside a value: a reason, a method, a unit."""

import re

REASON = re.compile(
    r"\b(?:(?:give|giving|state|stating|with)(?: \w+){0,2} reasons?|justify|explain|interpret"
    r"|represents?\b(?=[.?]*$)|comment on|describe|in context|why|a conclusion)\b",
    re.IGNORECASE,
)
CHOOSES = re.compile(r"\b(?:which|who|whose)\b[^.]*\?", re.IGNORECASE)
SIGNLESS = re.compile(r"magnitude|decelera|retard|direction|down|left|loss|decreas|below")
"""With one of these, words may stand for the answer's sign."""
REARRANGED = re.compile(r"subject|in terms of|solve|inverse", re.IGNORECASE)
IN_CONTEXT = re.compile(r"interpret|in context|comment on", re.IGNORECASE)
ORDER = re.compile(r"\bin (?:\w+ )?order\b(?! to)|^order\b", re.IGNORECASE)
RESTRICTIONS = re.compile(r"restrict|exclu|domain|undefined|valid", re.IGNORECASE)
TEMPLATE = re.compile(
    r"\bin (?:the|[\w+ -]{1,22}) form\b(?<!simplest form)(?<!standard form)|\bas a single\b"
    r"|\bas a (?:power|product|fraction|decimal)|partial fractions|\bpositive (?:exponents"
    r"|indices)",
    re.IGNORECASE,
)
"""The answer is to be laid out in some way, which the key shows."""
PERCENTAGE = re.compile(r"\b(?:a|the|what) (?:per ?cent|%)", re.IGNORECASE)
NOTATION = re.compile(r"\b(?:as|to|into) an? (?:[\w-]+ )?(?:fraction|decimal)\b(?! place)")
REWRITES = re.compile(r"\b(?:factor|simplif|express\b|expand|rewrite|form\b)", re.IGNORECASE)
PRIMES = re.compile(r"prime factor|product of (?:\w+ ){0,3}primes?\b", re.IGNORECASE)
AND_MORE = re.compile(r"\band,? (?:hence |then )?(?:find|state|give|determine|write down)\b")
ACCURACY = re.compile(
    r"nearest|decimal place|significant|\b\d ?[ds]\.?[pf]\b|\bround(?:ed|ing)? (?:to|your|off"
    r"|the|all)\b",
    re.IGNORECASE,
)
METHODS = {
    "completing the square": r"(?:by|use|using) complet\w+ the square",
    "the quadratic formula": r"(?:by|use|using) the quadratic formula",
    "factorising": r"\bby factor(?:i[sz])?ing",
    "first principles": r"first principles|(?:limit )?definition of (?:the|a) derivative",
}
OTHER_METHOD = re.compile(
    r"\b(?:use|using|by) (?:the |an? )?(?:[\w'-]+ ){0,2}"
    r"(?:substitution|elimination|algebra|calculus|induction|contradiction|theorem|rule|method"
    r"|division|parts|matrix|matrices|graph\w*)\b|algebraically",
    re.IGNORECASE,
)

FACTS = {
    "alternate segment": r"alt\w*\.? seg",
    "alternate": r"\balt(?:ernate|ernating|\.)?\b(?!\.? seg)",
    "corresponding": r"\bcorr(?:esp\w*)?\b(?! parts)",
    "co-interior": r"co-? ?int|allied|(?:same[- ]side|consecutive) int",
    "vertically opposite": r"\bvert(?:ical(?:ly)?)?\b\.? (?:opp|ang|∠|<)",
    "straight line": r"straight line|on a line|linear pair|str\.? line",
    "at a point": r"(?:at|a?round) a point",
    "exterior angle": r"\bext(?:erior)?\b",
    "triangle": r"(?:in|of) (?:a |the )?(?:triangle|tri\b|△|Δ)(?! (?:is )?equal)"
    r"|triangle (?:angle )?sum"
    r"|(?:all|three) angles add",
    "isosceles": r"\biso[sc]|base angles",
    "cyclic quadrilateral": r"cyclic",
    "angle at the centre": r"at (?:the )?cent(?:re|er)|inscribed angle|central angle",
    "semicircle": r"semi-? ?circle",
    "same segment": r"same (?:segment|arc)",
    "tangent and radius": r"\btan\w*.{0,30}\brad|\brad\w*.{0,30}\btan",
    "congruence by three sides": r"\bsss\b",
    "congruence by an included angle": r"\bsas\b",
    "congruence by two angles": r"\b(?:asa|aas)\b",
    "congruence by a hypotenuse": r"\bhl\b",
    "similarity": r"\baaa?\b|angle-angle",
    "intermediate value": r"\bivt\b|intermediate value",
    "mean value": r"\bmvt\b|mean value theorem",
    "change of sign": r"sign change|change (?:of|in) sign|changes sign",
}
"""The standard reasons, each with the ways in which students name it."""


def facts_named(text: str) -> frozenset[str]:
    return frozenset(name for name, sign in FACTS.items() if re.search(sign, text, re.IGNORECASE))


def method_demanded(problem: str) -> str | None:
    asked = (name for name, sign in METHODS.items() if re.search(sign, problem, re.IGNORECASE))
    return next(asked, None)


def asks_for_rounding(problem: str) -> bool:
    """Not where it is only the data that are rounded: "12 cm, to the nearest cm. Find…"."""
    *earlier, last = re.split(r"(?<=[.?!])\s+(?=[A-Z])", problem.strip())
    orders = [
        s for s in earlier if re.match(r"Give|Round|Write|Find|Work|Calculate|Solve|What|How", s)
    ]
    return any(map(ACCURACY.search, (*orders, last)))
