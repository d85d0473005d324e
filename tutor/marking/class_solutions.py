"""One class's solutions to one problem, and which of them must be corrected again.

Each solution is first corrected alone. That settles most, and shows which are right. The rest wait
until the whole class has had this first pass, and then have a second, with the right ones as
evidence.

Only a first pass can make a solution evidence. So a second pass never calls for a third, and the
order in which work arrives or is finished changes nothing. What an earlier engine found counts for
nothing here, so after an upgrade a class ends as if it had just been uploaded.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import QuerySet

from correction import Status
from tutor.assignments.models import Paper
from tutor.assignments.parts import Parts
from tutor.marking.evidence import Evidence, evidence_by_submission
from tutor.marking.models import Job, Result, Submission

MOST_CLASSMATES = 100
"""The engine reads every one that it is given, within a time limit."""


@dataclass(frozen=True)
class ClassSolutions:
    alone: dict[Submission, Evidence]
    """Each solution's evidence, without any classmates."""

    @cached_property
    def classmates(self) -> tuple[tuple[str, ...], ...]:
        """The different right solutions, in an order that depends only on what they say."""
        right = {tuple(each.steps) for each in self.alone if self._is_evidence(each)}
        return tuple(sorted(right)[:MOST_CLASSMATES])

    def job_for(self, submission: Submission) -> Job | None:
        """The job, unsaved, that a solution should have. None if its result is up to date."""
        return self._job_to_check(submission) or self._job_to_mark(submission)

    def _job_to_mark(self, submission: Submission) -> Job | None:
        """For a result that is up to date in all but its scheme, or its remembered mistakes."""
        alone, result = self.alone[submission], submission.result
        if result.marking_hash == alone.marking_hash:
            return None
        told = alone if result.is_alone else replace(alone, classmates=self.classmates)
        return _job(submission, alone, told.hash)

    def _job_to_check(self, submission: Submission) -> Job | None:
        alone, result = self.alone[submission], self._own_result(submission)
        job = _job(submission, alone)
        known = self._known.get(alone.hash)
        # A decision on this evidence needs no classmates, unless a result with them is replaced.
        had_classmates = result is not None and result.is_old and not result.is_alone
        ruling = submission.ruling
        is_closed = ruling and ruling.own_hash in ("", alone.hash) and not had_classmates
        current = result if result and not result.is_old else None
        if known is None or known.is_settled or is_closed:
            job.evidence_hash = alone.hash
            return None if current else job
        if self._awaits_first_passes:
            job.state = Job.State.HELD
            return job
        job.evidence_hash = replace(alone, classmates=self.classmates).hash
        return None if current and current.evidence_hash == job.evidence_hash else job

    def first_passes(self) -> Iterator[tuple[Submission, Job]]:
        """For those that have neither a result nor a job for their evidence as it is now."""
        for each, alone in self.alone.items():
            is_planned = hasattr(each, "job") and each.job.own_hash == alone.hash
            if not (is_planned or self._own_result(each)):
                yield each, _job(each, alone, alone.hash)

    @cached_property
    def _known(self) -> dict[str, Result]:
        """Results by their own hash, so that identical solutions share one first pass."""
        results = filter(None, map(self._own_result, self.alone))
        return {result.own_hash: result for result in results if result.has_had_first_pass}

    @cached_property
    def _awaits_first_passes(self) -> bool:
        return any(
            evidence.hash not in self._known and not _has_failed(submission, evidence)
            for submission, evidence in self.alone.items()
        )

    def _own_result(self, submission: Submission) -> Result | None:
        """Its result, unless something other than its classmates has changed since."""
        result: Result | None = getattr(submission, "result", None)
        return result if result and result.own_hash == self.alone[submission].hash else None

    def _is_evidence(self, submission: Submission) -> bool:
        known = self._known.get(self.alone[submission].hash)
        is_right = known is not None and known.is_alone and known.status == Status.CORRECT
        overruled = submission.ruling and submission.ruling.status != Status.CORRECT
        return submission.counts and is_right and not overruled


def class_solutions_by_problem(
    paper: Paper, submissions: QuerySet[Submission]
) -> list[ClassSolutions]:
    """Classes that share a paper may not share a teacher, so each is kept apart."""
    groups: dict[tuple[int, int], dict[Submission, Evidence]] = defaultdict(dict)
    unchecked = set(paper.problems.filter(teacher_marked=True).values_list("pk", flat=True))
    for each, evidence in _read(paper, submissions).items():
        if each.problem_id not in unchecked:
            groups[each.assignment_id, each.problem_id][each] = evidence
    return [ClassSolutions(alone) for alone in groups.values()]


def class_solutions_with(submission: Submission) -> ClassSolutions:
    assignment, problem = submission.assignment, submission.problem
    parts = [problem, *Parts(assignment.paper).before(problem)]
    found = _read(assignment.paper, assignment.submissions.filter(problem__in=parts))
    return ClassSolutions({each: found[each] for each in found if each.problem_id == problem.pk})


def _read(paper: Paper, submissions: QuerySet[Submission]) -> dict[Submission, Evidence]:
    written = submissions.exclude(text="").select_related("job", "result", "decision")
    long = "text", "first_text", "private_words", "result__output", "decision__output"
    return evidence_by_submission(paper, written.defer(*long, "submitted_at"))


def _job(submission: Submission, alone: Evidence, evidence_hash: str = "") -> Job:
    return Job(
        submission_id=submission.pk,
        own_hash=alone.hash,
        evidence_hash=evidence_hash,
        marking_hash=alone.marking_hash,
    )


def _has_failed(submission: Submission, evidence: Evidence) -> bool:
    job: Job | None = getattr(submission, "job", None)
    return job is not None and job.has_failed and job.evidence_hash == evidence.hash
