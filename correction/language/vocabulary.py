"""The English that the reader needs: short words, operations, units and the cues before a claim."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SHORT_WORDS = _words(
    "am an as at be by do go he hi if in is it me my no of oh ok on or so to up us we "
    "add age all and ans any are bag box boy but buy can car cat cup day dog end far few for get "
    "got had has her him his how its job key let low man max may men min mix net new nor not now "
    "odd off old one our out own pay pen per put red row run say see set she six son sub sum tax "
    "ten the tip top try two use was way who why yes yet you"
)
FUNCTION_WORDS = _words(
    "the an of to is are was were be been in on at by as for from with into than that this these "
    "those which what who how so and or but if then since because therefore thus hence now first "
    "next finally also we he she it they you his her their its our them him has have had will "
    "would can could must should do does did there step let us find need needs get gets means "
    "calculate number amount per each every more less times equals equal plus minus out up when "
    "while after before not only still just many much"
)
"""Words that say nothing of what a sentence is about."""

OPERATIONS = {
    ("times",): "*", ("multiplied", "by"): "*", ("divided", "by"): "÷", ("plus",): "+",
    ("minus",): "-", ("equals",): "=", ("is", "equal", "to"): "=",
}  # fmt: skip
NOT_NOUNS = _words(
    "and or so then is are was were be gives give giving get gets makes means if when but because "
    "since which that to from than by with as we i he she it they has have had will would of "
    "therefore thus hence squared cubed times half twice out the"
)
"""Words that cannot be part of what a number counts."""
LINKING = _words("of to from the that with he she they it")
"""Those of them that can be part of a longer description, inside a sum."""

MULTIPLIERS = _words("thousand million billion hundred dozen dozens k")
BEGINS_IN_WORDS = re.compile(
    r"(\b(times|plus|minus|twice|half|double|triple|root|squared|per|negative|choose|than)"
    r"|(%|\b(half|thirds?|quarters?|fifths?|tenths?|percent|square|cube|root|factorial)) of"
    r"|\b(multiplied|divided) by|\d\S* (from|by|over|of))\W*$",
    re.IGNORECASE,
)
"""After this, a sum may be only the end of a longer one."""
QUALIFIES = re.compile(
    r"(?:\\\w+\{ ?)?(?:(?:remainder|r|rem|times|squared|cubed|mod|modulo|percent|out|over"
    rf"|{'|'.join(sorted(MULTIPLIERS))})\b|(?:more|less|fewer|greater) than \W*\d"
    r"|(?:and|with|of) (?:a |\d+ ?/|remainder|\d+ \w+ (?:left|rem)))",
    re.IGNORECASE,
)
"""Before one of these, a number may be only the start of a value: 7/2 = 3 remainder 1."""

UNIT_NAMES = {
    "mm": "mm", "cm": "cm", "m": "m", "km": "km", "metre": "m", "meter": "m", "kilometre": "km",
    "kilometer": "km", "centimetre": "cm", "centimeter": "cm", "mg": "mg", "g": "g", "kg": "kg",
    "gram": "g", "kilogram": "kg", "tonne": "tonne", "ml": "ml", "mL": "ml", "L": "L",
    "litre": "L", "liter": "L", "s": "s", "sec": "s", "second": "s", "ms": "ms", "min": "min",
    "minute": "min", "h": "h", "hr": "h", "hour": "h", "mph": "mph", "kph": "kph", "N": "N",
    "kN": "kN", "newton": "N", "J": "J", "kJ": "kJ", "MJ": "MJ", "joule": "J", "W": "W",
    "kW": "kW", "MW": "MW", "watt": "W", "kWh": "kWh", "V": "V", "mV": "mV", "kV": "kV",
    "volt": "V", "A": "A", "mA": "mA", "amp": "A", "ampere": "A", "Ω": "Ω", "ohm": "Ω",
    "Pa": "Pa", "kPa": "kPa", "Hz": "Hz", "kHz": "kHz", "C": "C", "coulomb": "C", "ft": "ft",
    "lb": "lb", "oz": "oz", "l": "L", "kmph": "kph", "GB": "GB", "MB": "MB",
    "degree": "°", "deg": "°", "percent": "%",
}  # fmt: skip


def unit_named(word: str) -> str | None:
    singular = word.lower().removesuffix("s")
    return UNIT_NAMES.get(word) or (UNIT_NAMES.get(singular) if len(singular) > 1 else None)


SUPPOSES = re.compile(
    r"\b(let|if|when|whenever|at|for|try|trying|test|testing|suppose|assume|assuming|case|take|"
    r"taking|put|putting|sub|substitute|substituting|plug|plugging|set|setting|say|guess|where|"
    r"choose|with|pretend)( in| that| \d| the point| us say)?\W*$",
    re.IGNORECASE,
)
CONCLUDES = re.compile(
    r"\b(so|therefore|thus|hence|answers?|ans|solutions?|finally|gives?|get)\b", re.IGNORECASE
)
OPERATES = re.compile(
    r"\b(add|adding|subtract\w*|take|taking|away|minus|plus|mov\w+( the)?|by)\s*$", re.IGNORECASE
)
CHECKS = re.compile(
    r"(^|[.:(]\s*|\b(?:to|us|s|we|now|a) )\W*(text\W*)?(check|checking|verify|verifying)\b"
    r"(?! (on|in|out|for|to)\b)|^test:",
    re.IGNORECASE,
)
DENIES = re.compile(
    r"[✗✘]|n['’]t\b|\b(not|no|never|cannot|false|wrong|incorrect|reject\w*|discard\w*|ignore\w*|"
    r"extraneous|impossible|contradict\w*|invalid|fails?|too|instead|undefined|neither|whether)\b",
    re.IGNORECASE,
)
RULES_OUT = re.compile(
    r"[✗✘]|\b(reject|discard|ignore|extraneous|impossible|invalid|no\b"
    r"|not (possible|valid|allowed|a sol))",
    re.IGNORECASE,
)
OTHER_ARITHMETIC = re.compile(r"mod(ulo)?\b|remainder|\bbase[ -]\d|\w: [\d\\].*=.*\w: [\d\\]")
"""In a sentence with one of these, = may not mean equal."""
ROUNDS = re.compile(
    r"\b(round\w*|approx\w*|about|roughly|nearest|estimat\w*|whole|\d ?[ds]\.?[pf])\b",
    re.IGNORECASE,
)

INSTRUCTIONS = _words(
    "solve simplify expand factorise factorize factor evaluate calculate compute work out find "
    "write express give giving leave leaving make rearrange differentiate integrate rationalise "
    "rationalize determine multiply brackets the an of for to in into as by with without using use "
    "and or if when where given that what is are it its your you all each following value values "
    "answer answers solution solutions root roots real equation equations inequality inequalities "
    "system simultaneous simultaneously linear quadratic formula expression subject terms term "
    "completing square substitution elimination factorising factoring factorisation method fully "
    "completely exact exactly correct decimal places place significant figures figure dp sf "
    "simplest lowest form fraction single mixed number denominator standard surd calculator show "
    "working steps step check algebraically derivative respect integral definite indefinite "
    "satisfy satisfies which such set text hence otherwise"
)
"""A problem that has no other words says nothing that its symbols do not."""

COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {
    **{word: n for n, word in enumerate(COUNTING.split())},
    "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
    "hundred": 100, "thousand": 1000, "million": 10**6, "dozen": 12, "twice": 2, "double": 2,
    "half": 2, "pair": 2, "both": 2, "triple": 3, "thrice": 3, "third": 3, "quarter": 4,
}  # fmt: skip
