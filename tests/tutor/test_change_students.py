from django.urls import reverse

from tests.helpers import run_jobs
from tests.tutor.intake.importing import Preview
from tests.tutor.review.deciding import send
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


def test_in_a_merge_a_marked_attempt_counts_before_a_later_one(client, submit):
    marked, later = submit("x = 4"), submit("x = 6", student="Zoë")
    both = [submit("x > 3", name, "2") for name in ("José", "Zoë")]
    run_jobs()
    for each in (marked, *both):
        send(client, each, marks="0.5")
    said = post(client, "merge-student", "José", kept=later.student_id).text
    assert list(Submission.objects.filter(counts=True)) == [marked, both[1]]
    assert said.count("only one can count") == said.count(both[0].get_absolute_url()) == 1
    assert "another attempt is the one that counts" in send(client, later, marks="1").text


def test_a_moved_students_page_leads_to_their_earlier_work(client, teacher, assignment, submit):
    student, other = submit("x = 6").student, teacher.classes.create(name="9C")
    other.assignments.create(paper=assignment.paper)
    post(client, "move-student", "José", to=other.pk)
    here, earlier = (
        reverse("dashboard-student", args=[each.pk], query={"student": student.pk})
        for each in (other, assignment.school_class)
    )
    assert earlier in client.get(here).text


def test_names_are_sorted_and_found_whatever_their_accents(client, school_class, administrator):
    names = ["adam Ng", "Émile Roy", "Łucja Wrona", "MAYA DÍAZ", "Zoe Hart"]
    for name in reversed(names):
        client.post(reverse("add-student", args=[school_class.pk]), {"name": name})
    assert [each.name for each in school_class.current_students()] == names
    for wanted, name in (("ÉMILE", names[1]), ("wrona, lucja", names[2]), ("diaz", names[3])):
        found = client.post(reverse("find-student"), {"wanted": wanted}).context["students"]
        assert [each.name for each in found] == [name]


def test_a_form_that_is_sent_twice_makes_one_record(client, teacher):
    for _ in range(2):
        client.post(reverse("new-class"), {"name": "9B"})
    school_class = teacher.classes.get()
    forms = {
        "add-student": {"name": "Al Ng"},
        "new-assignment": {"title": "A", "set_on": "2026-10-05"},
    }
    for route, fields in 2 * list(forms.items()):
        client.post(reverse(route, args=[school_class.pk]), fields)
    assert (school_class.enrolments.count(), school_class.assignments.count()) == (1, 1)
