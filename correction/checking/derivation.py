"""A solution as a graph of judged claims, which grows one line at a time and never changes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

from correction.algebra.values import Point
from correction.expressions.tree import Expr, Op, is_statement
from correction.reading.claim import Claim, Line
from correction.reading.task import Task
from correction.records.result import Basis, ErrorType, Verdict


class Origin(Enum):
    PROBLEM = auto()
    CONSTANT = auto()
    CLAIM = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Source:
    """Where one of the numbers that a claim starts from came from."""

    value: Fraction
    origin: Origin
    fact: int | None = None


class Fault(Enum):
    """How a claim was shown to be wrong."""

    UNEQUAL = auto()
    """Two neighbouring sides differ."""
    CONTRADICTS = auto()
    """It is false at the solutions of what came before."""
    LOSES = auto()
    """It leaves out a solution, which never comes back."""
    GAINS = auto()
    """It has a solution that the problem has not."""
    UNGROUNDED = auto()
    """Its first side is not the expression that was to be worked out, or any part of it."""
    MISSTATED = auto()
    """It gives an answer that the working did not arrive at."""
    WRONG_UNIT = auto()
    WRONG_FORM = auto()
    SUSPECTED = auto()
    """Its mathematics is sound, but there is other evidence against it."""


@dataclass(frozen=True)
class Diagnosis:
    error_type: ErrorType | None
    explanation: str
    misconception: str | None = None
    is_vague: bool = False
    """Whether it says no more than where the mistake is."""
    only_compares: bool = False
    """Whether it sets the line beside a true one, and gives no cause."""


class Rule(Enum):
    """How a claim was found to be sound."""

    CALCULATION = auto()
    """It is true in itself: a sum, or an identity."""
    DEFINITION = auto()
    CONSEQUENCE = auto()
    """It follows from its premises."""
    RESTATEMENT = auto()
    PROPORTION = auto()
    """It scales an earlier pair, as 30% = 72 does 10% = 24."""
    FORMULA = auto()
    """It quotes a standard formula."""
    SOLUTIONS = auto()
    """It holds at the solutions of the problem's own equations."""
    WORLD = auto()
    """It holds of the quantities in the problem's right solutions."""


@dataclass(frozen=True)
class Inference:
    rule: Rule
    premises: tuple[int, ...] = ()
    """The earlier facts that the claim rests on."""
    bindings: tuple[tuple[str, float], ...] = ()
    """The values that its letters were taken to have."""


@dataclass(frozen=True)
class Finding:
    """A verdict on a claim, with the inference or the disproof behind it."""

    verdict: Verdict
    inference: Inference | None = None
    fault: Fault | None = None
    link: Expr | None = None
    """The relation between two sides that is at fault."""
    witness: Point | None = None
    """Values at which it fails, or a solution that it loses or gains."""
    basis: Basis = Basis.PROVED
    reason: str | None = None
    diagnosis: Diagnosis | None = None
    """Set where the evidence against the claim also says what the mistake is."""
    partial: bool = False
    """Whether it is one case among several, and so holds only on a supposition."""
    widened: bool = False
    """Whether it lets in solutions that must be rejected later, as squaring does."""
    sets_up: bool = False
    """Whether it follows from no earlier line, but says something new about its letters."""

    @property
    def premises(self) -> tuple[int, ...]:
        return self.inference.premises if self.inference else ()

    @property
    def rule(self) -> Rule | None:
        return self.inference.rule if self.inference else None

    def resting_on(self, premises: tuple[int, ...]) -> Finding:
        inference = self.inference or Inference(Rule.CONSEQUENCE)
        return replace(self, inference=replace(inference, premises=premises)) if premises else self


def right(rule: Rule, premises: tuple[int, ...] = ()) -> Finding:
    return Finding(Verdict.RIGHT, Inference(rule, premises))


def carried(premises: tuple[int, ...]) -> Finding:
    return Finding(Verdict.CARRIED, Inference(Rule.CONSEQUENCE, premises))


@dataclass(frozen=True)
class Fact:
    """One claim, in its place in the derivation."""

    step: int
    claim: Claim
    expr: Expr
    """The claim, with the side that it continues from put before it."""
    finding: Finding
    condition: Expr | None = None
    """What it says about the unknowns, if it is more than a calculation."""
    sources: tuple[Source, ...] = ()

    @property
    def tainted(self) -> bool:
        return self.finding.verdict in (Verdict.WRONG, Verdict.CARRIED)

    @property
    def continues(self) -> bool:
        return self.expr is not self.claim.expr

    @property
    def start(self) -> Expr:
        return self.expr.args[0] if self.expr.op is Op.CHAIN else self.expr

    @property
    def result(self) -> Expr:
        return self.expr.args[-1] if self.expr.op is Op.CHAIN else self.expr

    @property
    def is_mention(self) -> bool:
        return not is_statement(self.expr)


@dataclass(frozen=True)
class Derivation:
    task: Task
    lines: tuple[Line, ...] = ()
    facts: tuple[Fact, ...] = ()
    assumptions: tuple[Expr, ...] = ()
    """The student's own definitions and set-up, which later claims are held to."""
    rounded: frozenset[str] = frozenset()
    """The numerals that are known to be rounded values."""
    answer_is_right: bool = False
    """If so, a line is given more benefit of the doubt in how it is read."""

    @property
    def known(self) -> tuple[Expr, ...]:
        task = self.task
        curves = [d for d in task.definitions if task.is_formal and d.args[0].op is Op.SYMBOL]
        return (*task.givens, *task.domain, *curves, *self.assumptions)

    def facts_of(self, step: int) -> list[Fact]:
        return [fact for fact in self.facts if fact.step == step]

    @property
    def last_condition(self) -> Expr | None:
        return next((fact.condition for fact in reversed(self.facts) if fact.condition), None)

    @property
    def mistakes(self) -> list[Fact]:
        return [fact for fact in self.facts if fact.finding.verdict is Verdict.WRONG]
