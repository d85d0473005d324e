from django import template

from tutor.assignments.models import Assignment, Problem
from tutor.marking.models import Rule
from tutor.review.remembering import rules_in

register = template.Library()


@register.filter
def remembered_for(problem: Problem, assignment: Assignment) -> list[Rule]:
    """A problem that is still being typed has none."""
    return list(rules_in(assignment.school_class, problem)) if problem and problem.pk else []
