"""What the engine is told about a solution."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

import correction
from tutor.assignments.models import Paper, Problem
from tutor.assignments.parts import Parts
from tutor.marking.models import Submission


@dataclass(frozen=True)
class Evidence:
    problem: correction.Problem
    steps: Sequence[str]
    earlier: Sequence[correction.EarlierPart]
    classmates: Sequence[Sequence[str]] = ()
    powers_lost: bool = False

    def result(self, model: correction.Assistant | None = None) -> correction.Result:
        return correction.correct(
            self.problem,
            self.steps,
            earlier=self.earlier,
            classmates=self.classmates,
            model=model,
            powers_lost=self.powers_lost,
        )

    @cached_property
    def hash(self) -> str:
        fields = _fields(self)
        if not self.powers_lost:
            del fields["powers_lost"]  # The same work must keep the hash that it has always had.
        told = json.dumps(fields, sort_keys=True, default=_fields)
        return hashlib.sha256(told.encode()).hexdigest()


def _fields(record: Any) -> dict[str, Any]:
    """Not `asdict`, whose deep copy would be most of the time that a large import is planned in."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def engine_problem(problem: Problem) -> correction.Problem:
    return correction.Problem(
        "\n".join(problem.statement.splitlines()),
        answer=problem.answer or None,
        alternatives=tuple(problem.alternatives),
        reference=tuple(correction.split_steps(problem.reference)),
        form=problem.required_form or None,
        has_figure=problem.has_figure,
    )


def evidence_for(submission: Submission) -> Evidence:
    """All but the classmates, which `ClassSolutions` supplies."""
    own_work = submission.assignment.submissions.filter(student=submission.student_id)
    return evidence_by_submission(submission.assignment.paper, own_work)[submission]


def evidence_by_submission(
    paper: Paper, submissions: QuerySet[Submission]
) -> dict[Submission, Evidence]:
    """The submissions must include all of each student's, for their earlier parts."""
    parts = Parts(paper)
    problems = {pk: engine_problem(problem) for pk, problem in parts.problems.items()}
    before = {pk: parts.before(problem) for pk, problem in parts.problems.items()}
    counted = {
        (each.assignment_id, each.student_id, each.problem_id): each.steps
        for each in submissions
        if each.counts
    }

    def evidence(of: Submission) -> Evidence:
        earlier = (
            correction.EarlierPart(problems[part.pk], steps)
            for part in before[of.problem_id]
            if (steps := counted.get((of.assignment_id, of.student_id, part.pk)))
        )
        return Evidence(problems[of.problem_id], of.steps, tuple(earlier), (), of.powers_lost)

    return {submission: evidence(submission) for submission in submissions}
