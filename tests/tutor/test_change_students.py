from django.urls import reverse

from tests.tutor.intake.importing import Preview
from tutor.classes.models import Enrolment, Student
from tutor.marking.models import Submission


def post(client, route, name, **fields):
    enrolment = Enrolment.objects.filter(student__name__startswith=name).last()
    return client.post(reverse(route, args=[enrolment.pk]), fields, follow=True)


def test_a_student_is_added_by_hand(client, school_class):
    client.post(reverse("add-student", args=[school_class.pk]), {"name": "Al Ng", "section": "A"})
    enrolment = school_class.enrolments.get()
    assert (enrolment.student.name, enrolment.section) == ("Al Ng", "A")


def test_a_moved_student_leaves_their_work_behind(client, teacher, assignment, submit):
    student, other = submit("x = 6").student, teacher.classes.create(name="9C")
    post(client, "move-student", "José", to=other.pk)
    assert list(other.current_students()) == [student]
    assert student not in assignment.school_class.current_students()
    assert "José Muñoz" in client.get(assignment.get_absolute_url()).text


def test_merging_keeps_both_records_work_and_names(client, school_class, submit):
    kept = submit("x = 4").student
    submit("x = 6", student="Zoë")
    submit("x > -3", student="Zoë", problem="2")
    post(client, "merge-student", "Zoë", kept=kept.pk)
    attempts = kept.submissions.values_list("text", "counts")
    assert list(attempts) == [("x = 4", False), ("x = 6", True), ("x > -3", True)]
    assert (Submission.objects.count(), Student.objects.count(), kept.enrolments.count()) == (
        3,
        2,
        1,
    )
    again = Preview(client, "import-roster", school_class, "name,id\nZoë O'Neill,002")
    assert again.confirm() == "Added nothing. 1 was already here."


def test_another_teachers_class_or_student_cannot_be_chosen(client, assignment, django_user_model):
    theirs = django_user_model.objects.create_user("another").classes.create(name="9C")
    student = theirs.enrolments.create(student=Student.objects.create(name="Di Ray")).student
    assert "Select a valid choice" in post(client, "move-student", "José", to=theirs.pk).text
    assert "Select a valid choice" in post(client, "merge-student", "José", kept=student.pk).text
