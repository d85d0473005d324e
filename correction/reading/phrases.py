"""What a sentence is about, and what it calls a number."""

from __future__ import annotations

import re
from functools import lru_cache

from correction.expressions.tree import Expr, is_numeral, is_statement, numbers
from correction.language.cues import CONCLUDES
from correction.language.vocabulary import COUNTING, FUNCTION_WORDS, NUMBER_WORDS
from correction.reading.claim import Claim, Line
from correction.reading.lines import SENTENCE_END
from correction.reading.scanning import maths_spans

STEM = 5
MULTIPLES = ("twice", "double", "triple", "thrice")
WORD = re.compile(r"(?<![\\a-z])[a-z]{2,}")
DESCRIPTION = re.compile(r"((?:[ -]?(?:[a-z]{2,}|[A-Z]{2,3})\b){0,2})")
ANNOUNCEMENT = re.compile(r":\W*$|\b(?:add|subtract|multipl|divid)", re.IGNORECASE)
OPERATION_WORDS = re.compile(
    r"\b(?:twice|half|double|triple|[aA]ltogether|times as|(?:more|less|fewer) than)\b"
    r"|[a-z]{3} [-+*×/] [a-z]{3}"
)
JUDGEMENT = re.compile(
    r"\b(?:negative|impossible|not possible|cannot|can't|loss|error|mistake"
    r"|(?:lower|higher|greater|less|more) than)\b"
)
NO_SOLUTIONS = re.compile(r"^[^=]*\bno (?:real )?(?:solution|root)s?\W*$", re.IGNORECASE)
RATE = re.compile(r"(?: [a-z]+){0,2}(?: per |/[a-z])")
REASON = re.compile(
    r"(?P<label>\s*(?:Step \d+\W|\d{1,2}[.)])\s+)?+"
    r"(?:.*(?:[.:] +(?=[A-Z])|,? (?=so )|, (?=which means|therefore|thus))"
    r"|(?:Since|Because|If|As) (?:(?!, \w+, ).)*, (?:then )?"
    r"(?=[A-Za-z])(?!and|or|which|\w+(?: \w+)?,? and ))",
)


@lru_cache(maxsize=1024)
def topic(text: str) -> frozenset[str]:
    """The stems of the words that carry a sentence's subject."""
    words = set(WORD.findall(text.lower())) - FUNCTION_WORDS
    return frozenset(word.removesuffix("s")[:STEM] for word in words)


def kind_of(text: str, value: Expr) -> frozenset[str]:
    """What a value is said to count: money, a percentage, or the stems of its noun."""
    last = [n for n in numbers(value) if n.span][-1:]
    phrase = phrase_for(text, last[0]) if last and is_numeral(value) else ""
    return frozenset(re.findall("[$£€¥₹%]", re.sub("dollar|pence|cent", "$", phrase))) or topic(
        phrase
    )


def sentence_of(line: Line, claim: Claim) -> str:
    """The part of a line that a claim has to itself: all of it, if no other sum shares it."""
    sums = [other.span for other in line.claims if is_statement(other.expr) and other is not claim]
    ends = [0, *(stop.end() for stop in SENTENCE_END.finditer(line.text)), len(line.text)]
    before = max((end for _, end in sums if end <= claim.span[0]), default=0)
    start = min((end for end in ends if before <= end <= claim.span[0]), default=before)
    return line.text[start : min(end for end in ends if end >= claim.span[1])]


def noun_after(text: str, end: int) -> str:
    """The "pink flamingos" of "12 pink flamingos in all", for the number that ends here."""
    found = DESCRIPTION.match(text, end)
    words: list[str] = []
    for word in re.findall("[A-Za-z]+", found[1] if found else ""):
        if word in FUNCTION_WORDS or word in NUMBER_WORDS or (words and words[-1].endswith("s")):
            break
        words.append(word)
    return " ".join(words)


def phrase_for(text: str, number: Expr) -> str:
    """A number of a line as it is written there, with its currency or its noun."""
    assert number.span
    start, end = number.span
    opens_maths = any(a + width == start for a, _, width in maths_spans(text))
    if not opens_maths and (money := re.search(r"([$£€¥₹]) ?$", text[:start])):
        return money[1] + text[start:end]
    if re.match(r" ?\\?%", text[end:]):
        return text[start:end] + "%"
    return f"{text[start:end]} {noun_after(text, end)}".strip()


def is_rate(text: str, value: Expr) -> bool:
    """Whether a value is said to be per something."""
    ends = [n.span[1] for n in numbers(value) if n.span]
    return bool(ends and RATE.match(text, ends[-1]))


def without_reason(text: str, claim_start: int) -> str:
    """A line from the clause that holds a claim, less the reasoning that led up to it."""
    found = REASON.match(text, 0, claim_start)
    if not found:
        return text
    rest = re.sub("^which means(?: that)?", "so", text[found.end() :])
    return (found["label"] or "") + rest[:1].upper() + rest[1:]


def announces(text: str) -> bool:
    """Whether a line says what the next calculation will be."""
    return bool(ANNOUNCEMENT.search(text))


def passes_judgement(text: str) -> bool:
    """Whether a line remarks on a result, so that it may not hold of another."""
    return bool(JUDGEMENT.search(text))


def names_an_operation(words: str) -> bool:
    return bool(OPERATION_WORDS.search(words))


def question_of(problem: str) -> str:
    """The last sentence of a problem, which says what is wanted."""
    return SENTENCE_END.split(problem.strip().rstrip(".?!"))[-1]


def says_there_is_none(text: str) -> bool:
    """Whether a line ends by saying that there are no solutions."""
    return bool(NO_SOLUTIONS.search(text))


def spelled_numbers(text: str) -> list[int]:
    """The counting numbers from two up that are written in words."""
    words = WORD.findall(text.lower())
    return [NUMBER_WORDS[w] for w in words if w in COUNTING.split()[2:] or w in MULTIPLES]


def qualifies(lead: str) -> bool:
    """Whether the words before a letter end in one that describes it."""
    last = re.search(r"([a-z]{3,}) $", lead.lower())
    return bool(last and last[1] not in FUNCTION_WORDS and not CONCLUDES.search(last[1]))
