"""What the engine is told about a problem."""

import hashlib
import json
from dataclasses import asdict

import correction
from tutor.assignments.models import Problem


def evidence_for(problem: Problem) -> correction.Problem:
    return correction.Problem(
        "\n".join(problem.statement.splitlines()),
        answer=problem.answer or None,
        alternatives=tuple(problem.alternatives),
        reference=tuple(correction.split_steps(problem.reference)),
    )


def evidence_hash(evidence: correction.Problem) -> str:
    return hashlib.sha256(json.dumps(asdict(evidence), sort_keys=True).encode()).hexdigest()
