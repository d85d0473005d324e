from pathlib import Path

from tutor.marking import jobs
from tutor.marking.evidence import evidence_for
from tutor.marking.models import Job, Submission
from tutor.marking.outcomes import outcome_of

FILES = Path(__file__).parent / "files"


def run_jobs(order="pk"):
    """Do what a worker would. tests/system has the real one."""
    while job := Job.objects.filter(state=Job.State.WAITING).order_by(order).first():
        jobs.run(job.pk)


def store(submission, result):
    """Finish a submission's job with this result."""
    job = jobs.claim(Job.objects.get(submission=submission).pk)
    jobs.finish(job, evidence_for(job.submission).to_store(result))


def standing(submission):
    return outcome_of(Submission.objects.get(pk=submission.pk)).standing
