"""Answers that are a word: yes or no, a maximum or a minimum, reject or do not reject."""

import re

QUESTIONS = {
    "yes or no": {"yes": r"yes|yeah|yep", "no": r"(?:^|(?<=so )|(?<=[,:.∴] )|(?<=answer )"
    r"|(?<=is ))no"
                  r"(?=\W*$|[,.;:!]| (?:it|he|she|they|because|as|since|bc|cos|the|not|there)\b)"},
    "test": {"reject": r"reject(?:ed|s)?(?= (?:the )?(?:h|null)|\W*$)",
             "not reject": r"accept(?:ed)?(?= (?:the )?(?:h_?[0o₀]|null))"},
    "evidence": {"evidence": r"(?:sufficient |enough |convincing |significant )?evidence",
                 "not evidence": r"insufficient evidence"},
    "turning point": {"maximum": r"max(?:imum|ima)?", "minimum": r"min(?:imum|ima)?"},
    "trend": {"increase": r"increas\w+|growth|goes up(?! [bi])",
    "decrease": r"decreas\w+|decay|goes down(?! [bi])"},
    "estimate": {"over": r"over-? ?(?:estimat|approx)\w*",
    "under": r"under-? ?(?:estimat|approx)\w*"},
    "series": {"converges": r"converge\w*", "diverges": r"diverge\w*"},
    "angle": {"acute": "acute", "obtuse": "obtuse", "right": r"right[- ](?:angled?|triangle)"},
    "solutions": {
        "none": r"(?:no|zero|(?<![\d.])0) (?:real )?(?:solution|root|soln)s?"
        r"|∅|\\(?:emptyset|varnothing)",
        "one": r"(?:one|1|a single|a unique) (?:real |repeated )*(?:solution|root)",
        "two": r"(?:two|2) (?:real |distinct |different )*(?:solution|root)s",
        "all": r"infinite(?:ly many)?(?: number of)? solutions|infinitely many"
        r"|all real(?: number)?s",
    },
    "existence": {"none": r"does ?n[o']?t exist|dne|undefined"},
    "lines": {"parallel": "parallel", "perpendicular": r"perp(?:endicular)?", "neither": "neither",
              "skew": "skew", "intersecting": r"intersect(?= at|\W*$)"},
    "across": {"left": r"left(?:wards?)?(?! over)",
    "right": r"right(?:wards?)?(?![- ](?:angle|tri))"},
    "height": {"up": r"up(?:wards?)?", "down": r"down(?:wards?)?"},
    "turn": {"anticlockwise": r"(?:anti|counter)-? ?clockwise|ccw|acw",
    "clockwise": "clockwise|cw"},
    "parity": {"even": "even", "odd": "odd"},
    "linearity": {"not linear": r"non-? ?linear", "linear": r"linear(?=\W*$|[,;]| because)"},
    "sign": {"positive": "positive", "negative": "negative"},
    "kind of number": {"rational": "rational", "not rational": "irrational"},
    "truth": {"true": "true", "false": "false"},
    "outcome": {"profit": "profit", "loss": "loss"},
    "independence": {"independent": "independ[ea]nt", "not independent": "depend[ea]nt"},
    "continuity": {"continuous": "continuous", "not continuous": "discontinuous"},
    "speed": {"faster": "speeding up", "slower": "slowing down"},
    "transformation": {"rotation": r"rotat\w+", "reflection": r"reflect\w+",
                       "translation": r"translat\w+", "enlargement": r"enlarge\w*|dilat\w+"},
}  # fmt: skip
DECISIVE = frozenset({"yes or no", "test", "solutions", "existence", "truth", "kind of number"})
"""Where the key has one of these, it is the answer, and the key's numbers only support it."""
INCIDENTAL = frozenset({"across", "height", "trend", "outcome", "sign", "evidence"})
"""Beside a number, these often go without saying."""
NEGATION = r"\b(?:not|(?:do|does|did|is|are|ca|wo)n['’]?t|cannot|fails? to|no|never|neither|nor)"
NEGATED = re.compile(rf"{NEGATION}(?: (?!(?:so|but|because|therefore)\b)\w+){{0,2}} ?$")
EITHER = {
    question: "|".join(f"({p})" for p in sides.values()) for question, sides in QUESTIONS.items()
}
PATTERNS = {
    question: re.compile(rf"(?<![a-z\\])(?:{sides})(?![a-z])", re.MULTILINE)
    for question, sides in EITHER.items()
}


def verdicts_in(text: str) -> dict[str, list[str]]:
    """For each question, the sides that a text takes, in order."""
    plain = re.sub(r"\\(?:text|mathrm)\s*|[{}$]", "", text.lower()).replace("\\ ", " ")
    found: dict[str, list[str]] = {}
    for question, pattern in PATTERNS.items():
        for match in pattern.finditer(plain):
            side = list(QUESTIONS[question])[(match.lastindex or 1) - 1]
            if question != "yes or no" and NEGATED.search(plain[: match.start()]):
                side = side.removeprefix("not ") if side.startswith("not ") else f"not {side}"
            found.setdefault(question, []).append(side)
    return found


def is_negative(sentence: str) -> bool:
    return bool(re.search(rf"{NEGATION}\b|\bwrong\b|\bincorrect\b|≠", sentence.lower()))


SIZES = {
    "big": "large",
    "bigger": "large",
    "larger": "large",
    "smaller": "small",
    "little": "small",
}


def naming_words(text: str) -> list[str]:
    """In order, with a lone capital kept apart from the article "a"."""
    words = re.findall(r"[^\W\d]+|\d+(?:\.\d+)?", re.sub(r"\\[a-z]+", " ", text))
    return [word if len(word) == 1 else SIZES.get(word.lower(), word.lower()) for word in words]
