import pytest
from django.urls import reverse

from tests.helpers import FILES, standing, upload
from tutor.classes.models import Student
from tutor.marking.models import Job, Submission
from tutor.marking.outcomes import Standing


@pytest.fixture
def send(client, assignment):
    url = reverse("upload-work", args=[assignment.pk])
    return lambda rows: upload(client, url, f"student,problem,solution\n{rows}").text


@pytest.fixture
def paste(client, assignment):
    fields = {
        "student": Student.objects.first().pk,
        "problem": assignment.paper.problems.first().pk,
    }
    url = reverse("paste-solution", args=[assignment.pk])
    return lambda text: client.post(url, fields | {"text": text})


def test_uploading_twice_doubles_nothing(client, assignment):
    url = reverse("upload-work", args=[assignment.pk])
    content = (FILES / "one-row-each.csv").read_bytes()
    assert "Added 5 solutions." in upload(client, url, content).text
    assert "Added 0 solutions. 5 were already here." in upload(client, url, content).text
    assert Submission.objects.count() == Job.objects.count() == 5


@pytest.mark.parametrize("who", ["JOSÉ  MUÑOZ", '"Muñoz, José"', "001", "Pupil1@school.example"])
def test_a_student_is_found_by_name_id_or_email(send, who):
    send(f"{who},Q1,x = 6")
    assert Submission.objects.get().student.name == "José Muñoz"


@pytest.mark.parametrize("label", ["2.0", "２", "Q2."])
def test_a_problem_is_found_however_its_number_was_saved(send, label):
    send(f"001,{label},x > -3")
    assert Submission.objects.get().problem.label == "2"


def test_an_uncertain_match_is_never_guessed(send, school_class):
    school_class.enrolments.create(student=Student.objects.create(name="Zoë O'Neill"))
    page = send("José,1,x = 6\nZoë O'Neill,1,x = 6\n001,7,x = 6\n003,1,x = 6")
    assert "Row 2: “José” is not on this class" in page
    assert "fits 2 students" in page
    assert "Row 4: This assignment has no problem labelled “7”." in page
    assert Submission.objects.get().student.school_id == "003"


def test_a_blank_is_no_answer_rather_than_a_mistake(send):
    send("001,1, ")
    assert standing(Submission.objects.get()) is Standing.BLANK
    assert not Job.objects.exists()


def test_the_latest_attempt_counts_but_a_blank_displaces_nothing(send):
    send("001,1,x = 4")
    send("001,1,x = 5\n001,1,x = 6\n001,1,")
    attempts = Submission.objects.values_list("text", "counts")
    assert list(attempts) == [("x = 4", False), ("x = 5", False), ("x = 6", True)]


def test_a_pasted_solution_is_split_into_steps_and_opened(paste):
    response = paste("Divide to get x - 2 = 4. Then add 2.\r\n\r\nx = 6")
    submission = Submission.objects.get()
    assert response.url == submission.get_absolute_url()
    assert submission.steps == ["Divide to get x - 2 = 4.", "Then add 2.", "x = 6"]


def test_a_paste_past_the_limit_is_refused_and_kept(paste):
    page = paste("1" * 20_001).text
    assert "at most 20000 characters" in page
    assert "1" * 20_001 in page


def test_a_problem_that_the_teacher_marks_is_left_to_them(send, assignment):
    assignment.paper.problems.update(teacher_marked=True)
    send("001,1,x = 6")
    assert standing(Submission.objects.get()) is Standing.YOURS
