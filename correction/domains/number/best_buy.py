"""Which of two sizes is better value. A key gives its amount, and students say big or small."""

import re
from dataclasses import replace

from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.derivation import Derivation
from correction.expressions.tree import Op
from correction.language.verdicts import is_negative
from correction.records.result import Verdict

ASKED = re.compile(r"(?:better|best) (?:value|buy|deal)", re.IGNORECASE)
AMOUNT = re.compile(
    r"(?<![\d.£$€])(\d+(?:\.\d+)?)[ -]?(kg|l\b|litre|liter|g\b|gram|ml|oz|ounce|pack|(?=\w+ for))"
    r"|(?:packs?|box(?:es)?|bags?) of (\d+)\b",
    re.IGNORECASE,
)
SIZE = re.compile(r"\b(?:(small|little)|big|large)(?:e?r|ger)?\b(?! number)", re.IGNORECASE)


def examine(derivation: Derivation, outcome: Outcome) -> Outcome | None:
    task, last = derivation.task, derivation.lines[-1].text
    sizes = sorted(set(_amounts(task.text)))
    if not (ASKED.search(task.text) and len(sizes) == 2 and task.keys) or is_negative(last):
        return None
    best = next(iter(_amounts(task.keys[0].text)), None)
    named = [(x.start(), sizes[not x[1]]) for x in SIZE.finditer(last)]
    named += [(x.start(), _amount(x)) for x in AMOUNT.finditer(last) if _amount(x) in sizes]
    if best not in sizes or not named or re.search("worse|dearer|expensive", last):
        return None
    if min(named)[1] != best:
        return replace(outcome, arrival=Arrival.MISSED, doubt=None, in_words=True)
    rates = [f for f in derivation.facts if f.expr.has(Op.MUL, Op.DIV) and not f.is_mention]
    is_shown = len(rates) > 1 and all(fact.finding.verdict is Verdict.RIGHT for fact in rates)
    return (
        replace(outcome, arrival=Arrival.REACHED, doubt=None, in_words=True) if is_shown else None
    )


def _amounts(text: str) -> list[float]:
    return list(map(_amount, AMOUNT.finditer(text)))


def _amount(found: re.Match[str]) -> float:
    is_large_unit = (found[2] or "").lower() in ("kg", "l", "litre", "liter")
    return float(found[1] or found[3]) * (1000 if is_large_unit else 1)
