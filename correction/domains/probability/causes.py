"""Wrong numbers in probability and statistics."""

import math
import re
from collections.abc import Iterator

from correction.checking.solution import Checked
from correction.evidence.causes import Cause
from correction.evidence.quantities import value_in
from correction.records.result import ErrorType

LIST = re.compile(r"\d+(?:\.\d+)?(?:(?:, | and )\d+(?:\.\d+)?){4,}")


def _middle_as_given(checked: Checked) -> Iterator[int]:
    listed = LIST.search(checked.derivation.task.text)
    data = list(map(float, re.findall(r"[\d.]+", listed[0]))) if listed else []
    middle = (data[len(data) // 2] + data[(len(data) - 1) // 2]) / 2 if data else None
    facts = checked.derivation.facts
    if middle and data != sorted(data) and facts and value_in(facts[-1].result) == middle:
        lines = checked.derivation.lines
        unsorted = (
            n
            for n, x in enumerate(lines)
            if list(map(float, re.findall(r"\d+(?:\.\d+)?", x.text)))[: len(data)] == data
        )
        yield next(unsorted, len(lines) - 1)


ENTRIES = (
    Cause(
        "median-without-ordering",
        "Finding the median without putting the values in order",
        truth="The median is the middle value once the values are in order of size",
        hint="What must be done to the list before you look for its middle?",
        error_type=ErrorType.FORMULA_MISUSE,
        cue=r"median",
        steps=_middle_as_given,
        is_decisive=True,
        example=("Find the median of 12, 5, 9, 15, 7, 4, 11.", "9", "12 5 9 15 7 4 11|median = 15"),
    ),
    Cause(
        "variance-as-deviation",
        "Using the variance as the standard deviation",
        truth="The standard deviation is the square root of the variance",
        hint="Is that number the variance or the standard deviation?",
        error_type=ErrorType.FORMULA_MISUSE,
        cue=r"\bN ?\(|variance",
        should=lambda x, givens: [math.sqrt(x)] * (x in givens),
        example=("H ~ N(40, 16). Find the z-score of 46.", "1.5", "z = (46 - 40)/16 = 0.375"),
    ),
    Cause(
        "deviation-for-standard-error",
        "Using the standard deviation for the standard error",
        truth="The mean of a sample of n varies by the standard deviation over √n",
        hint="Does the mean of a sample vary as much as one value does?",
        error_type=ErrorType.FORMULA_MISUSE,
        cue=r"sample & deviation",
        should=lambda x, givens: [
            x / math.sqrt(n) for n in sorted(givens) if x in givens and n > 3 and n % 1 == 0
        ],
        example=(
            "A sample of 36 has mean 48. The standard deviation is 9. Find z if μ = 51.",
            "-2",
            "z = (48 - 51)/9 = -0.33",
        ),
    ),
    Cause(
        "wrong-tail",
        "Finding the probability of the opposite event",
        truth="This is the probability of the opposite event, which has to be taken from 1",
        hint="Sketch or list what is asked for. Is that the part that you found?",
        error_type=ErrorType.LOGICAL,
        cue=r"probabilit|\bP ?\(|proportion",
        should=lambda x, _: [1 - x] * (0 < x < 1 and x != 0.5),
        is_easily_met=True,
        example=(
            "Z is standard normal. Find the probability that Z is more than 1.5.",
            "0.0668",
            "0.5 + 0.4332 = 0.9332",
        ),
    ),
)
