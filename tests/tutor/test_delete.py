from django.urls import reverse

from tutor.assignments.models import Paper
from tutor.classes.models import SchoolClass, Student
from tutor.marking.models import Submission


def test_deleting_asks_first(client, school_class):
    assert "cannot be undone" in client.get(reverse("delete-class", args=[school_class.pk])).text
    assert SchoolClass.objects.exists()


def test_a_deleted_class_leaves_nothing_behind(client, school_class, submit):
    submit("x = 6")
    client.post(reverse("delete-class", args=[school_class.pk]))
    assert [model.objects.count() for model in (SchoolClass, Student, Paper, Submission)] == [0] * 4


def test_what_another_class_shares_stays(client, teacher, school_class, assignment):
    other = teacher.classes.create(name="10A")
    other.assignments.create(paper=assignment.paper)
    other.enrolments.create(student=Student.objects.get(name="José Muñoz"))
    client.post(reverse("delete-class", args=[school_class.pk]))
    assert Student.objects.get().name == "José Muñoz"
    assert Paper.objects.get().problems.count() == 2


def test_a_deleted_assignment_leaves_the_roster(client, assignment, submit):
    submit("x = 6")
    client.post(reverse("delete-assignment", args=[assignment.pk]))
    assert [model.objects.count() for model in (Student, Paper, Submission)] == [3, 0, 0]


def test_a_deleted_problem_takes_only_its_own_solutions(client, assignment, submit):
    gone, kept = submit("x = 6"), submit("x > -3", problem="2")
    client.post(reverse("delete-problem", args=[assignment.pk, gone.problem_id]))
    assert Submission.objects.get() == kept


def test_a_deleted_student_takes_only_their_own_solutions(client, submit):
    gone, kept = submit("x = 6"), submit("x = 6", student="Zoë")
    client.post(reverse("delete-student", args=[gone.student.enrolments.get().pk]))
    assert Submission.objects.get() == kept
    assert Student.objects.count() == 2


def test_deleting_an_attempt_lets_the_one_before_it_count(client, submit):
    first, second = submit("x = 6"), submit("x = 7")
    client.post(reverse("delete-solution", args=[second.pk]))
    assert Submission.objects.get(counts=True) == first
