"""How each solution to a problem went: its method, where it left a right path, and its end."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from analytics.filters import NONE
from analytics.findings import AssignedWork, Place, standing
from analytics.tally import judged
from correction import ErrorType
from tutor.marking.models import Submission

FACETS = {"answer": "Answer", "method": "Method", "after": "Last right line"}
"""The fields of a `Path`, which are also filters, and what a page calls them."""
START = "(start)"


class Path(NamedTuple):
    answer: str | None
    """None unless it is wrong."""
    method: str
    after: str | None
    """The last right line before the first mistake. None unless it is wrong."""


def paths_of(works: Iterable[AssignedWork]) -> dict[AssignedWork, Path]:
    by_pk = {work.pk: work for work in judged(works) if work.pk}
    rows = Submission.objects.filter(pk__in=by_pk).values_list("pk", standing("output"))
    return {by_pk[pk]: _path(by_pk[pk], output or {}) for pk, output in rows}


def _path(work: AssignedWork, output: dict[str, Any]) -> Path:
    method = output.get("method") or NONE
    if work.finding.place not in (Place.MISTAKEN, Place.UNKNOWN):
        return Path(None, method, None)
    answer, first = _in_one_order(output.get("own_answer") or NONE), output.get("first_wrong")
    # Results from before steps said what they had reached cannot tell.
    if first is None or not any("reached" in (step or ()) for step in output["steps"]):
        return Path(answer, method, NONE)
    # Unfinished work is right up to and including the step that is named.
    sound = output["steps"][: first + (output["error_type"] == ErrorType.INCOMPLETE)]
    reached = [step["reached"] for step in sound if step and step.get("reached")]
    return Path(answer, method, reached[-1] if reached else START)


def _in_one_order(answer: str) -> str:
    """Roots are the same answer in any order. Coordinates are not."""
    return answer if re.search(r"[(\[]", answer) else ", ".join(sorted(answer.split(", ")))
