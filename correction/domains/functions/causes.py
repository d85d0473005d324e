"""Wrong signs and wrong orders in functions and their graphs."""

import re
from collections.abc import Iterator

from correction.checking.solution import Checked
from correction.evidence.causes import Cause
from correction.records.result import ErrorType

COMPOSITE = re.compile(r"\b([fgh]) ?(?:\(|∘)? ?(?!\1)([fgh])\)?\((-?\d+)\)")


def _outer_first(checked: Checked) -> Iterator[int]:
    if asked := COMPOSITE.search(checked.derivation.task.text.replace("−", "-")):
        outer, inner, value = asked.groups()
        lines = [x.text.replace("−", "-") for x in checked.derivation.lines]
        if not any(re.search(rf"(?<![a-z(]){inner}\({value}\)", line) for line in lines):
            yield from (
                n for n, x in enumerate(lines) if f"{outer}({value})" in x.replace(asked[0], "")
            )


ENTRIES = (
    Cause(
        "composite-in-the-wrong-order",
        "Applying two functions in the wrong order",
        truth="In a composite function, the one nearest to the number acts first",
        hint="Which function does the number go into first?",
        error_type=ErrorType.FORMULA_MISUSE,
        cue=r"[fgh] ?[(∘]? ?[fgh]\)?\(",
        steps=_outer_first,
        is_decisive=True,
        example=("f(x) = 2x + 5 and g(x) = x² - 1. Work out fg(3).", "21", "f(3) = 11|g(11) = 120"),
    ),
    Cause(
        "signs-read-from-the-brackets",
        "Reading a centre or a vertex with the signs in its brackets",
        truth="A bracket such as (x - a) is 0 when x is a, so the sign changes",
        hint="What value makes each bracket 0?",
        error_type=ErrorType.FORMULA_MISUSE,
        cue=r"cent(?:re|er)\b.*circle|circle.*cent(?:re|er)\b|vertex|turning point & ²"
        r"|\^\{?2",
        should=lambda x, _: [-x],
        example=(
            "Find the centre of the circle (x - 3)² + (y + 5)² = 36.",
            "(3, -5)",
            "compare with the general form|centre = (-3, 5)",
        ),
    ),
    Cause(
        "sign-in-the-quadrant",
        "Ignoring the sign that the quadrant gives",
        truth="The quadrant decides the sign of a sine, a cosine or a tangent",
        hint="Sketch the angle. Is this ratio positive or negative there?",
        error_type=ErrorType.LOGICAL,
        cue=r"quadrant|obtuse|reflex|< ?[θxA] ?< & sin|cos|tan",
        should=lambda x, _: [-x] * (x % 1 != 0),
        example=(
            "sin θ = 5/13 and θ is obtuse. Find cos θ.",
            "-12/13",
            "1 - 25/169 = 144/169|cos θ = 12/13",
        ),
    ),
)
