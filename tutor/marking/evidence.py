"""What the engine is told about a solution."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import F, QuerySet

import correction
from tutor.assignments.models import Paper
from tutor.assignments.parts import Parts
from tutor.marking.known_mistakes import KnownMistake, with_known_name
from tutor.marking.models import Rule, Submission

ONLY_FOR_MARKING = ("scheme", "needs_working", "known_mistakes")
"""These change no verdict. They are hashed apart, so editing them upsets no decision."""
HOW_IT_CAME = ("powers_lost", "is_confirmed", "is_transcript")


@dataclass(frozen=True)
class Evidence:
    problem: correction.Problem
    steps: Sequence[str]
    earlier: Sequence[correction.EarlierPart]
    classmates: Sequence[Sequence[str]] = ()
    powers_lost: bool = False
    is_confirmed: bool = False
    is_transcript: bool = False
    known_mistakes: Sequence[KnownMistake] = ()

    def result(self, model: correction.Assistant | None = None) -> correction.Result:
        return correction.correct(
            self.problem,
            self.steps,
            earlier=self.earlier,
            classmates=self.classmates,
            model=model,
            **{name: getattr(self, name) for name in HOW_IT_CAME},
        )

    def to_store(self, result: correction.Result) -> dict[str, Any]:
        """With the scheme that its awards are of, and any name that was remembered for it."""
        output = with_known_name(result.as_json(), self.known_mistakes)
        return output | ({"scheme_hash": self._scheme_hash} if self.problem.scheme else {})

    @cached_property
    def hash(self) -> str:
        # The same work must keep the hash that it has always had.
        return _hash({x: v for x, v in _fields(self).items() if v or x not in HOW_IT_CAME})

    @cached_property
    def marking_hash(self) -> str:
        is_plain = not (self.problem.scheme or self.known_mistakes)
        return "" if is_plain else _hash([self._scheme_hash, self.known_mistakes])

    @property
    def _scheme_hash(self) -> str:
        return scheme_hash(self.problem.scheme, self.problem.needs_working)


def scheme_hash(scheme: Sequence[str], needs_working: bool) -> str:
    return _hash([scheme, needs_working])[:16]


def _hash(told: Any) -> str:
    return hashlib.sha256(json.dumps(told, sort_keys=True, default=_fields).encode()).hexdigest()


def _fields(record: Any) -> dict[str, Any]:
    """Not `asdict`, whose deep copy would be most of the time that a large import is planned in."""
    names = (name for name in record.__dataclass_fields__ if name not in ONLY_FOR_MARKING)
    return {name: getattr(record, name) for name in names}


def evidence_for(submission: Submission) -> Evidence:
    """All but the classmates, which `ClassSolutions` supplies."""
    own_work = submission.assignment.submissions.filter(student=submission.student_id)
    return evidence_by_submission(submission.assignment.paper, own_work)[submission]


def evidence_by_submission(
    paper: Paper, submissions: QuerySet[Submission]
) -> dict[Submission, Evidence]:
    """The submissions must include all of each student's, for their earlier parts."""
    parts = Parts(paper)
    problems = {pk: problem.for_engine() for pk, problem in parts.problems.items()}
    before = {pk: parts.before(problem) for pk, problem in parts.problems.items()}
    counted = {
        (each.assignment_id, each.student_id, each.problem_id): each.steps
        for each in submissions
        if each.counts
    }

    rules = _rules_by_class(paper)

    def evidence(of: Submission) -> Evidence:
        earlier = (
            correction.EarlierPart(problems[part.pk], steps)
            for part in before[of.problem_id]
            if (steps := counted.get((of.assignment_id, of.student_id, part.pk)))
        )
        found = Evidence(
            problems[of.problem_id],
            of.steps,
            tuple(earlier),
            powers_lost=of.powers_lost,
            is_confirmed=of.is_confirmed and not of.first_text,
            is_transcript=of.is_transcript,
        )
        return _with_rules(found, rules.get((of.assignment_id, of.problem_id), ()))

    return {submission: evidence(submission) for submission in submissions}


def _rules_by_class(paper: Paper) -> dict[tuple[int, int], list[Rule]]:
    """By assignment and problem. A class has the rules of its own teachers."""
    own = Rule.objects.filter(problem__paper=paper).annotate(
        lesson=F("teacher__classes__assignments"), on=F("teacher__classes__assignments__paper")
    )
    found: dict[tuple[int, int], list[Rule]] = defaultdict(list)
    for rule in own.filter(on=paper.pk):
        found[rule.lesson, rule.problem_id].append(rule)
    return found


def _with_rules(evidence: Evidence, rules: Sequence[Rule]) -> Evidence:
    if not rules:
        return evidence
    accepted = [rule.answer for rule in rules if not rule.misconception]
    known = [
        KnownMistake(x.answer, x.misconception, x.error_type) for x in rules if x.misconception
    ]
    problem = replace(evidence.problem, alternatives=(*evidence.problem.alternatives, *accepted))
    return replace(evidence, problem=problem, known_mistakes=tuple(known))
