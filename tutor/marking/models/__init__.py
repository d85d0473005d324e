from tutor.marking.models.decisions import Decision, Rule
from tutor.marking.models.findings import Finding, Referral, Result, later_mistakes
from tutor.marking.models.jobs import Job, Settling
from tutor.marking.models.submissions import Submission

__all__ = [
    "Decision", "Finding", "Job", "Referral", "Result", "Rule", "Settling", "Submission",
    "later_mistakes",
]  # fmt: skip
