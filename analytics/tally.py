"""Counting. A mistake counts once, at the step where it starts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from analytics.findings import JUDGED, AssignedWork, Place
from correction import ErrorType

K = TypeVar("K", bound=Hashable)


class Tally:
    def __init__(self, works: Iterable[AssignedWork] = ()) -> None:
        self.places: Counter[Place] = Counter()
        self.mistakes: Counter[ErrorType] = Counter()
        self.likely: Counter[ErrorType] = Counter()
        """The part of `mistakes` that is neither proved nor decided."""
        self.drafts = 0
        for finding, count in Counter(work.finding for work in works).items():
            self.places[finding.place] += count
            self.drafts += count * finding.is_draft
            for mistake in finding.mistakes:
                self.mistakes[mistake.error_type] += count
                self.likely[mistake.error_type] += count * mistake.is_likely

    @property
    def judged(self) -> int:
        return sum(self.places[place] for place in JUDGED)

    @property
    def right(self) -> int:
        return self.places[Place.RIGHT]

    @property
    def percent_right(self) -> int | None:
        return percent(self.right, self.judged)


def percent(part: int, whole: int) -> int | None:
    """Halves go up."""
    return (200 * part + whole) // (2 * whole) if whole else None


def grouped(
    works: Iterable[AssignedWork], key: Callable[[AssignedWork], K]
) -> dict[K, list[AssignedWork]]:
    groups = defaultdict(list)
    for work in works:
        groups[key(work)].append(work)
    return dict(groups)


def tallies(works: Iterable[AssignedWork], key: Callable[[AssignedWork], K]) -> dict[K, Tally]:
    return {name: Tally(group) for name, group in grouped(works, key).items()}


def judged(works: Iterable[AssignedWork]) -> list[AssignedWork]:
    return [work for work in works if work.finding.place in JUDGED]
