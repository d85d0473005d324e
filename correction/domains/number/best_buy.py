"""Which of two sizes is better value. A key gives its amount, and students say big or small."""

import re
from dataclasses import replace

from correction.checking.answers.in_words import UNCHECKED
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
SIZE = re.compile(r"(?<!is )\b(?:(small|little)|big|large)(?:e?r|ger)?\b(?! number)", re.IGNORECASE)
THEN = re.compile(r"\b(?:so|therefore)\b|∴", re.IGNORECASE)
GROUNDS = re.compile(r"\b(?:because|bc|as|since|cos|than|against|by)\b|[(,;]", re.IGNORECASE)
AGAINST = re.compile(r"worse|dearer|expensive|costs more", re.IGNORECASE)


def examine(derivation: Derivation, outcome: Outcome) -> Outcome | None:
    task = derivation.task
    sizes = sorted(set(_amounts(task.text)))
    if not (ASKED.search(task.text) and len(sizes) == 2 and task.keys):
        return None
    best, chosen = (_choice(x, sizes) for x in (task.keys[0].text, derivation.lines[-1].text))
    if best is None or chosen is None:
        is_said = re.search("better|best|cheaper", derivation.lines[-1].text)
        return replace(outcome, arrival=Arrival.UNKNOWN, doubt=UNCHECKED) if is_said else None
    rates = [f for f in derivation.facts if f.expr.has(Op.MUL, Op.DIV) and not f.is_mention]
    is_shown = len(rates) > 1 and all(fact.finding.verdict is Verdict.RIGHT for fact in rates)
    if chosen == best and not is_shown:
        return None
    arrival = Arrival.REACHED if chosen == best else Arrival.MISSED
    return replace(outcome, arrival=arrival, doubt=None, in_words=True)


def _choice(sentence: str, sizes: list[float]) -> float | None:
    """The one size that its conclusion names, apart from the grounds for it."""
    clauses = (GROUNDS.split(part)[0] for part in reversed(THEN.split(sentence)))
    for clause in clauses:
        named = {sizes[not x[1]] for x in SIZE.finditer(clause)} | set(_amounts(clause)) & set(
            sizes
        )
        if named:
            is_clear = len(named) == 1 and not (is_negative(clause) or AGAINST.search(clause))
            return min(named) if is_clear else None
    return None


def _amounts(text: str) -> list[float]:
    return list(map(_amount, AMOUNT.finditer(text)))


def _amount(found: re.Match[str]) -> float:
    is_large_unit = (found[2] or "").lower() in ("kg", "l", "litre", "liter")
    return float(found[1] or found[3]) * (1000 if is_large_unit else 1)
