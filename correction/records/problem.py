"""What the teacher tells the engine about a question."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace


@dataclass(frozen=True)
class Problem:
    text: str
    _: KW_ONLY
    answer: str | None = None
    """The key."""
    alternatives: Sequence[str] = ()
    """Other answers that the teacher accepts."""
    reference: Sequence[str] = ()
    """The teacher's worked solution, a step an item."""
    form: str | None = None
    """The form demanded of the answer: a key of FORMS. None takes it from the wording."""
    has_figure: bool = False
    """Whether there is a diagram, from which a value may rightly come."""
    scheme: Sequence[str] = ()
    """Its mark points, each as a mark scheme words it."""
    needs_working: bool = False
    """Whether a bare answer loses the marks for working, though the wording does not say so."""


@dataclass(frozen=True)
class EarlierPart:
    """The same student's work on a part whose answer this problem uses."""

    problem: Problem
    steps: Sequence[str]


def as_cache_key(problem: Problem) -> Problem:
    """Hashable, and without its scheme, which changes nothing in how it is read."""
    alternatives, reference = tuple(problem.alternatives), tuple(problem.reference)
    return replace(problem, alternatives=alternatives, reference=reference, scheme=())
