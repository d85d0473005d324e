"""With no key, independent samples vote on the answer. None of them sees the student's work."""

from __future__ import annotations

from dataclasses import dataclass, replace

from correction.assisted.solving import Afresh, proposal_from
from correction.checking.answers.values import same_values, scalars
from correction.checking.solution import Checked, conclude
from correction.expressions.tree import Expr
from correction.expressions.writing import show
from correction.llm.consultation import Consultation
from correction.reading.task import Key
from correction.records.budget import budget

SAMPLES = 4


@dataclass(frozen=True)
class Ballot:
    checked: Checked
    """The student's solution, checked against the answer that won."""
    remark: str


def vote(checked: Checked, talk: Consultation) -> Ballot | None:
    """An answer wins with most of the samples, unless any other has the student's."""
    derivation = checked.derivation
    replies = talk.ask([Afresh(seed).request(derivation) for seed in range(SAMPLES)])
    with budget():
        proposals = [proposal_from(derivation.task, reply) for reply in replies if reply]
        answers = [a for p in proposals if not p.objection and (a := p.checked.outcome.answer)]
        votes = {answer: sum(_agree(answer, other) for other in answers) for answer in answers}
        winner = max(votes, key=votes.__getitem__, default=None)
        if winner is None or 2 * votes[winner] <= SAMPLES:
            return None
        own = checked.outcome.answer
        if own and not _agree(own, winner) and any(_agree(own, other) for other in answers):
            return None
        task = replace(derivation.task, keys=(Key(winner),))
        return Ballot(
            conclude(replace(derivation, task=task)),
            f"There is no key. The language model solved the problem {SAMPLES} times, "
            f"and {votes[winner]} of its solutions give {show(winner)}.",
        )


def _agree(a: Expr, b: Expr) -> bool:
    return same_values(scalars(a), scalars(b))
