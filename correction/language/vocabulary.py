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
    ("minus",): "-", ("equals",): "=", ("is", "equal", "to"): "=", ("take", "away"): "-",
    ("times", "by"): "*", ("divide", "by"): "÷", ("lots", "of"): "*",
}  # fmt: skip
RESULTS = (
    ("is",), ("which", "is"), ("gives",), ("which", "gives"), ("makes",), ("which", "makes"),
    ("which", "equals"), ("and", "got"), ("to", "get"), ("comes", "to"), ("which", "comes", "to"),
)  # fmt: skip
"""After a sum, these bring in its result."""
NOT_NOUNS = _words(
    "and or so then is are was were be gives give giving get gets makes means if when but because "
    "since which that to from than by with as we i he she it they has have had will would of "
    "therefore thus hence squared cubed times half twice out the"
)
"""Words that cannot be part of what a number counts."""
AFTER_A_LETTER = _words("and or the is in when if must as so to from then")
"""Before one of these, "a" is no article."""
LINKING = _words("of to from the that with he she they it")
"""Those of them that can be part of a longer description, inside a sum."""

MULTIPLIERS = _words("thousand million billion hundred dozen dozens k")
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


SMALL_NUMBER = "|".join(
    word for word in NUMBER_WORDS if word in COUNTING.split() or word.endswith("ty")
)
LONG_NUMBER = re.compile(
    rf"\b(?:(?:{SMALL_NUMBER}) (?:hundred|thousand)(?: and)?(?: (?:{SMALL_NUMBER}))?|(?:twen"
    rf"|thir|for|fif|six|seven|eigh|nine)ty(?=[- ](?:{SMALL_NUMBER})\b))"
    rf"(?:[- ](?:{SMALL_NUMBER}))?\b(?! (?:hundred|thousand|million)|-)"
)
"""A number of several words, such as one hundred twenty-eight."""


def number_named(words: str) -> int:
    total = 0
    for word in re.findall("[a-z]+", words):
        value = NUMBER_WORDS.get(word, 0)
        total = total * value if value >= 100 else total + value
    return total
