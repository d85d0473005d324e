"""Learning from the teacher: an answer that they accepted, or the mistake behind one."""

from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet

from correction import Status
from tutor.accounts.models import Teacher
from tutor.assignments.models import Problem
from tutor.audit import log
from tutor.classes.models import SchoolClass, Student
from tutor.marking.evidence import evidence_for
from tutor.marking.models import Rule, Submission
from tutor.marking.planning import enqueue
from tutor.privacy.blotting import Blotter, private_words

LONGEST_ANSWER = 200


def offer_for(submission: Submission, teacher: Teacher) -> Rule | None:
    """The rule, unsaved, by which Stepmend would have found what the teacher decided."""
    ruling, result = submission.ruling, submission.current_result
    if not (ruling and result and ruling.is_override) or submission.is_overtaken:
        return None
    answer = result.output.get("own_answer") or ""
    if not 0 < len(answer) <= LONGEST_ANSWER:
        return None
    rule = Rule(problem=submission.problem, teacher=teacher, answer=answer)
    if ruling.status == Status.CORRECT:
        is_news = result.status != Status.CORRECT and _would_pass(submission, answer)
    else:
        rule.misconception, rule.error_type = ruling.misconception, ruling.error_type
        is_named = ruling.misconception not in ("", result.misconception)
        is_news = is_named and result.status in (Status.CORRECTED, Status.FLAGGED)
    same = submission.problem.rules.filter(
        teacher=teacher, answer=answer, misconception=rule.misconception
    )
    return rule if is_news and not same.exists() and not _names_a_student(rule) else None


def _would_pass(submission: Submission, answer: str) -> bool:
    """Accepting an answer does not excuse a false step on the way to it."""
    evidence = evidence_for(submission)
    problem = replace(evidence.problem, alternatives=(*evidence.problem.alternatives, answer))
    return replace(evidence, problem=problem).result().status is Status.CORRECT


def _names_a_student(rule: Rule) -> bool:
    """A rule outlives the class, so it must say nothing of anyone in it."""
    students = Student.objects.filter(enrolments__school_class__teachers=rule.teacher)
    blotter = Blotter(private_words(students), rule.problem.statement)
    return blotter(rule.misconception) != rule.misconception or (
        any(x.isalpha() for x in rule.answer) and blotter(rule.answer) != rule.answer
    )


@transaction.atomic
def remember(rule: Rule, school_class: SchoolClass) -> None:
    """It replaces the teacher's earlier rule for that answer."""
    rule.problem.paper.take_turn()
    rule.problem.rules.filter(teacher=rule.teacher, answer=rule.answer).delete()
    rule.save()
    log.note(rule.teacher, f"Had an answer to problem {rule.problem} remembered", school_class)
    enqueue(rule.problem.paper)


@transaction.atomic
def forget(rule: Rule, teacher: Teacher, school_class: SchoolClass) -> None:
    rule.problem.paper.take_turn()
    rule.delete()
    log.note(teacher, f"Deleted a remembered answer to problem {rule.problem}", school_class)
    enqueue(rule.problem.paper)


def rules_in(school_class: SchoolClass, problem: Problem) -> QuerySet[Rule]:
    """Those that apply there."""
    return problem.rules.filter(teacher__classes=school_class)


def copy_rules(source_problem: Problem, new_problem: Problem) -> None:
    """Each stays its own teacher's, so it still applies only to their classes."""
    kept = ("teacher_id", "answer", "misconception", "error_type")
    copies = (Rule(problem=new_problem, **each) for each in source_problem.rules.values(*kept))
    Rule.objects.bulk_create(copies, ignore_conflicts=True)
