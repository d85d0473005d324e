"""A result with the teacher's changes. It keeps the engine's shape, so every page can show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import correction
from correction import MISCONCEPTION_HINTS, MISCONCEPTIONS, ErrorType, Status, Verdict
from tutor.marking.known_mistakes import without_the_name

Output = dict[str, Any]
RIGHT, UNKNOWN = "right", "unknown"
"""With the error types, what a teacher can say that a solution is."""
_NO_MISTAKE: Output = {
    "first_wrong": None, "error_type": None, "misconception": None, "explanation": None,
    "hint": None, "answer": None, "correction": [], "another_way": [], "follow_through": False,
    "message": None, "is_models_own": False,
}  # fmt: skip


@dataclass(frozen=True)
class Amendment:
    """Whatever is None stays as it is."""

    finding: str | None = None
    misconception: str | None = None
    first_wrong: int | None = None
    correction: Sequence[str] | None = None

    def applied_to(self, found: Output, steps: Sequence[str]) -> Output:
        unjudged: Output = {**_NO_MISTAKE, "status": None, "steps": [None] * len(steps)}
        output = unjudged | found
        if self.finding == RIGHT:
            cleared = list(map(_cleared, output["steps"]))
            return output | _NO_MISTAKE | {"status": Status.CORRECT, "steps": cleared}
        if self == Amendment():
            return output
        if output["status"] not in (Status.CORRECTED, Status.FLAGGED) or output["follow_through"]:
            output |= _NO_MISTAKE | {"status": Status.FLAGGED}
        if self.first_wrong not in (None, output["first_wrong"]):
            output |= _moved(output, self.first_wrong or 0)
        if self.finding is not None:
            output |= _retyped(output, None if self.finding == UNKNOWN else ErrorType(self.finding))
        if self.misconception is not None:
            known = {name.casefold(): key for key, name in MISCONCEPTIONS.items()}
            name = known.get(self.misconception.casefold(), self.misconception)
            output |= {"misconception": name or None}
            if name != found.get("misconception"):
                output |= without_the_name(output | {"misconception": found.get("misconception")})
            output |= {"hint": MISCONCEPTION_HINTS.get(name)}
        if self.correction is not None:
            lines = correction.as_correction(steps, self.correction)
            status = Status.CORRECTED if lines else Status.FLAGGED
            mended = correction.Result(status=status, correction=lines).as_json()
            replaced = ("status", "correction", "answer", "another_way", "is_models_own")
            output |= {name: mended[name] for name in replaced}
        return output


def verdict_alone(found: Output, steps: Sequence[str]) -> Output:
    """What still holds of a finding once the work has other steps."""
    status = Status.FLAGGED if found["status"] == Status.CORRECTED else found["status"]
    kept = {name: found[name] for name in ("error_type", "misconception", "follow_through")}
    kept |= dict.fromkeys({"awarded", "earned_at"} & found.keys())
    return Amendment().applied_to(kept | {"status": status}, steps)


def _cleared(step: Output | None) -> Output | None:
    """The teacher has found no fault with it."""
    return step and {"verdict": Verdict.RIGHT} | {x: step.get(x) for x in ("reading", "reached")}


def _moved(output: Output, first: int) -> Output:
    """The correction and the explanation were of another step, so they go."""
    before, blamed, after = (
        output["steps"][:first],
        output["steps"][first],
        output["steps"][first + 1 :],
    )
    if not (blamed and blamed["verdict"] == Verdict.WRONG):
        blamed = (_cleared(blamed) or {}) | {
            "verdict": Verdict.WRONG,
            "error_type": output["error_type"],
        }
    later = (
        step
        | {"verdict": Verdict.CARRIED, "basis": None, "grounds": None, "marked": [], "reason": None}
        if step and step["verdict"] != Verdict.UNCHECKED and not _is_disproved(step)
        else step
        for step in after
    )
    return _NO_MISTAKE | {
        "status": Status.FLAGGED,
        "first_wrong": first,
        "steps": [*map(_cleared, before), blamed, *later],
        "explanation": blamed.get("reason"),
        **{name: blamed.get(name) for name in ("error_type", "misconception")},
    }


def _is_disproved(step: Output) -> bool:
    return (step["verdict"], step.get("basis")) == (Verdict.WRONG, correction.Basis.PROVED)


def _retyped(output: Output, error_type: ErrorType | None) -> Output:
    if error_type == output["error_type"]:
        return {}
    label = {"error_type": error_type, "misconception": None}
    steps = [
        step | label if step and n == output["first_wrong"] else step
        for n, step in enumerate(output["steps"])
    ]
    return label | {"hint": None, "steps": steps}
