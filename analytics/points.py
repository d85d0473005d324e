"""How many of the class earned each point of a problem's mark scheme."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from analytics.breakdown import Row
from analytics.findings import AssignedWork
from analytics.tally import judged
from tutor.assignments.models import Problem
from tutor.marking.awards import points_for
from tutor.marking.marks import mark_for
from tutor.marking.models import Submission
from tutor.marking.points import Point, Points, points_of


@dataclass(frozen=True)
class PointShare:
    point: Point
    row: Row
    earned: int
    partly: int
    lost: int
    undecided: int

    @property
    def out_of(self) -> int:
        """A point that nobody has decided is not counted as lost."""
        return self.earned + self.partly + self.lost

    @property
    def percent(self) -> int | None:
        return round(100 * self.earned / self.out_of) if self.out_of else None

    @property
    def lost_url(self) -> str:
        return self.row.solutions(lost=self.point.number)


def points_by_work(works: Iterable[AssignedWork]) -> dict[AssignedWork, Points]:
    """Of the work that was found right or wrong, where the problem has a scheme."""
    by_pk = {work.pk: work for work in judged(works) if work.pk}
    found = Submission.objects.filter(pk__in=by_pk).exclude(problem__mark_points=[])
    related = found.select_related("problem", "job", "result__referral", "decision")
    return {by_pk[each.pk]: _counted(each) for each in related}


def _counted(submission: Submission) -> Points:
    """A typed mark that its points do not add up to says nothing of them. Nor does a decision by
    an earlier scheme, of a point that has been reworded since."""
    mark = mark_for(submission)
    own = mark.points if mark else points_for(submission)
    scheme = submission.problem.mark_points
    if [each.text for each in own] == scheme:
        return own
    earned = {each.text: each.earned for each in own}
    return points_of(scheme, map(earned.get, scheme))


def has_lost(points: Points, number: int) -> bool:
    """In whole or in part."""
    return any(x.number == number and x.earned not in (None, x.worth) for x in points)


def point_shares(
    problem: Problem, row: Row, works: Sequence[AssignedWork], found: Mapping[AssignedWork, Points]
) -> list[PointShare]:
    shares = []
    for n, point in enumerate(points_of(problem.mark_points)):
        marks = [x.earned for work in works for x in found.get(work, ())[n : n + 1]]
        earned, lost, undecided = map(marks.count, (point.worth, 0, None))
        partly = len(marks) - earned - lost - undecided
        shares.append(PointShare(point, row, earned, partly, lost, undecided))
    return shares
