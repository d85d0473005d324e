"""Mistakes at the edges of a set of solutions."""

import re
from collections.abc import Iterator

from correction.checking.solution import Checked
from correction.evidence.causes import Cause, saying
from correction.reading.digits import digits_in
from correction.records.result import ErrorType

CLOSED = re.compile(r"[≤≥\[\]]|[<>]=|\\[lg]eq?\b")
OPEN = re.compile(r"[<>](?!=)|\((?=[^()]*,)|(?<=\d)\)")


def _other_ends(checked: Checked) -> Iterator[int]:
    """The last line has the key's numbers, and includes more or fewer of them."""
    derivation = checked.derivation
    key, lines = "".join(k.text for k in derivation.task.keys[:1]), derivation.lines
    own = lines[-1].text
    is_a_range = all(CLOSED.search(x) or OPEN.search(x) for x in (key, own))
    is_alike = sorted(digits_in(key)) == sorted(digits_in(own))
    if is_a_range and is_alike and len(CLOSED.findall(key)) != len(CLOSED.findall(own)):
        yield len(lines) - 1


ENTRIES = (
    Cause(
        "endpoint-misjudged",
        "Including an endpoint that is left out, or the reverse",
        truth="An endpoint belongs to the answer only if that value itself works",
        hint="Try each endpoint in the problem. Does it work?",
        error_type=ErrorType.BOUNDING,
        cue=r"[<>≤≥]|inequalit|interval|domain|range|values",
        steps=_other_ends,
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
