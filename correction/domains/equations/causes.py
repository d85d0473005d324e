"""Mistakes at the edges of a set of solutions."""

from correction.domains.equations.endpoints import misjudged
from correction.evidence.causes import Cause, saying
from correction.records.result import ErrorType

ENTRIES = (
    Cause(
        "endpoint-misjudged",
        "Including an endpoint that is left out, or the reverse",
        truth="An endpoint belongs to the answer only if that value itself works",
        hint="Try each endpoint in the problem. Does it work?",
        error_type=ErrorType.BOUNDING,
        cue=r"[<>≤≥]|inequalit|interval|domain|range|values",
        steps=lambda checked: misjudged(checked.derivation),
        is_decisive=True,
        example=(
            "Two sides of a triangle are 7 and 12. Write an inequality for the third side x.",
            "5 < x < 19",
            "12 - 7 = 5 and 12 + 7 = 19|5 ≤ x ≤ 19",
        ),
    ),
    Cause(
        "cancelling-a-ratio-that-can-be-zero",
        "Dividing by a sine or a cosine that can be 0",
        truth="Dividing by a sine or a cosine loses the solutions where it is 0, so "
        "factorise instead",
        hint="Could the thing that you divided by be 0?",
        error_type=ErrorType.LOGICAL,
        cue=r"solve|solutions & sin|cos|tan",
        steps=saying(
            r"(?:divid\w*|cancel\w*|÷)(?: \w+){0,4} ?\\?(?:sin|cos|tan) ?[xθ](?!.*(?:≠|not|never))"
        ),
        is_decisive=True,
        example=(
            "Solve 2 sin x cos x = cos x for 0° ≤ x < 360°.",
            "30, 90, 150, 270",
            "divide by cos x so 2 sin x = 1|x = 30, 150",
        ),
    ),
)
