"""The value of P(X ≤ 2) or Φ(1.5), for the binomial, Poisson and normal distributions."""

import math
import re
from collections.abc import Callable
from statistics import NormalDist

from correction.algebra.values import value_of
from correction.checking.by_domains import Worth
from correction.checking.derivation import Derivation
from correction.expressions.tree import Expr, Op

NUMBER = r"-?\d{1,6}(?:\.\d{1,6})?"
MODEL = re.compile(
    rf"([A-Z])(?:~|∼|\\sim)(B|Bin|N|Po)\(({NUMBER})(?:,({NUMBER})(²|\^2|\^\{{2\}}|/\d+)?)?\)"
)
EVENT = re.compile(rf"P\((?:({NUMBER})([<≤]))?([A-Z])([<≤>≥=])({NUMBER})\)")
SIGNS = {"<=": "≤", ">=": "≥", r"\leq": "≤", r"\geq": "≥", r"\le": "≤", r"\ge": "≥", "−": "-"}
OWN_MODEL = re.compile(r"[~∼λ]|\\sim|lambda")
STRETCH = re.compile(r"\b(?:per|second|minute|hour|day|week|month|year|met[re]|page)")
MOST_TRIALS = 500
TABLES = 4e-3
"""A table is read at a z of two decimal places."""

Below = Callable[[float, bool], float]
"""The chance of less than a value, or with True, of no more than it."""


def worth(derivation: Derivation, side: Expr) -> Worth | None:
    if side.op is Op.MUL and side.args[0].text == "Φ" and (z := value_of(side.args[1])) is not None:
        return _chance(NormalDist().cdf(float(z)), TABLES)
    event = EVENT.fullmatch(_plain(side.text)) if side.op is Op.SYMBOL else None
    # The student may be using the letter for a mean, or for a longer stretch of time.
    if not event or any(OWN_MODEL.search(line.text) for line in derivation.lines):
        return None
    low, low_sign, name, sign, bound = event.groups()
    models = [x for x in MODEL.finditer(_plain(derivation.task.text)) if x[1] == name]
    is_standard = name == "Z" and not models
    below = _normal(0, 1) if is_standard else _model(models[0]) if len(models) == 1 else None
    is_a_rate = any(x[2] == "Po" for x in models) and STRETCH.search(derivation.task.text)
    if below is None or is_a_rate or (low and sign not in "<≤"):
        return None
    less, at_most = below(float(bound), False), below(float(bound), True)
    chance = {"<": less, "≤": at_most, ">": 1 - at_most, "≥": 1 - less, "=": at_most - less}[sign]
    chance -= below(float(low), low_sign == "<") if low else 0
    return _chance(chance, TABLES if is_standard or models[0][2] == "N" else 2e-4)


def _chance(value: float, slack: float) -> Worth:
    return Worth((value,), f"{value:.4f}", slack)


def _plain(text: str) -> str:
    for spelling, sign in SIGNS.items():
        text = text.replace(spelling, sign)
    return re.sub(r"\s|\\(?:left|right)", "", text)


def _model(found: re.Match[str]) -> Below | None:
    _, kind, first, second, suffix = found.groups()
    a, b = float(first), float(second or 0)
    if kind == "N":
        return (
            _normal(a, b if suffix else math.sqrt(b))
            if b > 0 and "/" not in (suffix or "")
            else None
        )
    if kind == "Po":
        return (
            _discrete(lambda k: math.exp(-a) * a**k / math.factorial(k), 100)
            if 0 < a < 30
            else None
        )
    p = b / int(suffix[1:]) if suffix and suffix[0] == "/" else b
    if not (0 < p < 1 and a % 1 == 0 and 0 < a <= MOST_TRIALS):
        return None
    return _discrete(lambda k: math.comb(int(a), k) * p**k * (1 - p) ** (a - k), int(a))


def _normal(mean: float, deviation: float) -> Below:
    return lambda x, _: NormalDist(mean, deviation).cdf(x)


def _discrete(chance: Callable[[int], float], most: int) -> Below:
    return lambda x, closed: sum(chance(k) for k in range(most + 1) if k < x or (closed and k == x))
