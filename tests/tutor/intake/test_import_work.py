import pytest
from django.urls import reverse

from tests.helpers import standing
from tests.tutor.intake.importing import Preview, undo_last
from tests.tutor.intake.making import sample, table, zipped
from tutor.assignments.models import Assignment, Paper, Problem
from tutor.classes.models import Student
from tutor.marking.models import Job, Submission
from tutor.marking.outcomes import Standing


@pytest.fixture
def send(client, assignment):
    return lambda content: Preview(client, "upload-work", assignment, content)


@pytest.fixture
def rows(send):
    return lambda text: send(f"student,problem,solution\n{text}")


@pytest.fixture
def begin(client, school_class):
    return lambda content: Preview(client, "import-work", school_class, content)


def stored(*fields):
    return list(Submission.objects.values_list(*fields))


def test_one_forms_export_is_enough_to_begin(begin, school_class):
    preview = begin(
        {
            "Week 3 (Responses) - Form Responses 1.csv": sample("google-forms.csv")[
                "google-forms.csv"
            ]
        }
    )
    assert (Assignment.objects.count(), Student.objects.count()) == (0, 0)
    assert preview.confirm() == "Added 5 solutions, 3 students and 2 problems."
    assert str(school_class.assignments.get()) == "Week 3"
    problems = list(Problem.objects.values_list("label", "text"))
    assert problems == [("1", "Solve 3(x - 2) = 12"), ("2", "Solve -2x + 1 < 7")]
    assert standing(Submission.objects.get(text="")) is Standing.BLANK
    assert Job.objects.count() == 5


def test_a_roster_names_the_students_whom_a_form_knew_by_email(begin, client, school_class):
    begin(sample("google-forms.csv")).confirm()
    summary = Preview(client, "import-roster", school_class, sample("plain.csv")).confirm()
    assert summary == "Added 3 students. 3 were already here."
    assert Student.objects.get(name="José Muñoz").submissions.count() == 2


def test_a_grown_export_adds_only_what_is_new(begin):
    header, first = ["Name", "Solve 2x = 6"], ["Al Ng", "x = 4"]
    begin(table(header, first)).confirm()
    grown = table(header, first, ["Al Ng", "x = 3"], ["Al Ng", "x = 4"], ["Al Ng", ""])
    assert begin(grown).confirm() == "Added 2 solutions. 1 was already here."
    assert begin(grown).confirm() == "Added nothing. 3 were already here."
    assert stored("text", "counts") == [("x = 4", True), ("x = 3", False), ("x = 4", False)]
    assert Assignment.objects.count() == 1


@pytest.mark.parametrize(
    "name",
    [
        "one-row-each.csv",
        "microsoft-forms.xlsx",
        "moodle-quiz-responses.csv",
        "canvas-quiz-analysis.csv",
    ],
)
def test_an_export_finds_its_problems_and_students(send, name):
    Student.objects.update(email="", school_id="")
    assert send(sample(name)).confirm() == "Added 5 solutions."
    assert (
        Submission.objects.get(text="-2x < 6\nx < -3", problem__label="2").student.name
        == "Zoë O'Neill"
    )


@pytest.mark.parametrize("name", ["canvas-submissions.zip", "moodle-submissions.zip"])
def test_work_with_no_problem_number_is_asked_about(send, name):
    preview = send(sample(name))
    assert "Left out unless you choose" in preview.text
    assert (
        preview.choose("Work with no problem number", "Problem 1").confirm() == "Added 3 solutions."
    )
    assert Submission.objects.get(text__endswith="14/3").student.name == "Zoë O'Neill"


@pytest.mark.parametrize("who", ["JOSÉ  MUÑOZ", '"Muñoz, José"', "001", "Pupil1@school.example"])
def test_a_student_is_found_by_name_id_or_email(rows, who):
    rows(f"{who},Q1,x = 6").confirm()
    assert stored("student__name") == [("José Muñoz",)]


@pytest.mark.parametrize(
    "path", ["Jose Munoz - Q1.txt", "hw3_munoz_jose_q1.txt", "9B/José Muñoz/q1.txt"]
)
def test_a_student_is_found_in_a_files_name(send, path):
    send({"all.zip": zipped({path: "x = 6"})}).confirm()
    assert stored("student__name") == [("José Muñoz",)]


@pytest.mark.parametrize("label", ["2.0", "２", "Q2.", "solve -2x+1<7"])
def test_a_problem_is_found_however_it_was_saved(rows, label):
    rows(f"001,{label},x > -3").confirm()
    assert stored("problem__label") == [("2",)]


def test_an_uncertain_match_is_never_guessed(rows, school_class):
    school_class.enrolments.create(student=Student.objects.create(name="Zoë O'Neill"))
    preview = rows("José,1,x = 6\nZoë O'Neill,1,x = 6\n001,7,x = 6\n003,1,x = 6")
    assert "Is this José Muñoz?" in preview.text
    assert "This fits 2 students." in preview.text
    assert preview.confirm() == "Added 1 solution. 3 were left out."
    assert stored("student__school_id") == [("003",)]


def test_an_email_and_a_name_that_disagree_are_asked_about(send):
    content = table(["Email", "Name", "1"], ["pupil1@school.example", "Zoë O'Neill", "x = 6"])
    assert send(content).confirm() == "Added nothing. 1 was left out."


def test_an_answer_about_a_student_is_remembered(rows):
    rows("Pepe Munoz,1,x = 6").choose("Pepe Munoz", "José Muñoz").confirm()
    rows("Pepe Munoz,2,x > -3").confirm()
    assert stored("student__name") == [("José Muñoz",)] * 2


def test_namesakes_are_asked_about_row_by_row(send, school_class):
    school_class.enrolments.create(
        student=Student.objects.create(name="Zoë O'Neill", school_id="9")
    )
    preview = send("Name,1\nZoë O'Neill,x = 6\nZoë O'Neill,x = 5")
    preview.choose("Zoë O'Neill", "Zoë O'Neill (002)").choose(
        "Zoë O'Neill", "Zoë O'Neill (9)", nth=1
    )
    preview.confirm()
    assert stored("student__school_id", "text") == [("002", "x = 6"), ("9", "x = 5")]


def test_a_column_can_be_left_unmarked_or_left_out(begin):
    preview = begin(
        table(["Name", "Solve 2x = 6", "How was it?", "Age in 2027"], ["Al", "3", "Hard", "14"])
    )
    preview.choose("Age in 2027", "Leave out", nth=1).confirm()
    assert stored("text") == [("3",), ("Hard",)]
    assert standing(Submission.objects.get(text="Hard")) is Standing.UNMARKED


def test_one_export_can_cover_several_classes(rows, teacher, assignment):
    other = teacher.classes.create(name="9C")
    other.enrolments.create(
        student=Student.objects.create(name="Di Ray", email="di@school.example")
    )
    assert "Some went to 9C" in rows("001,1,x = 6\ndi@school.example,1,x = 5").confirm()
    assert stored("assignment__school_class__name", "text") == [("9B", "x = 6"), ("9C", "x = 5")]
    assert other.assignments.get().paper == assignment.paper
    assert rows("di@school.example,1,x = 5").confirm().startswith("Added nothing")


def test_a_namesake_in_another_class_is_only_suggested(rows, teacher):
    teacher.classes.create(name="9C").enrolments.create(
        student=Student.objects.create(name="Di Ray")
    )
    assert rows("Di Ray,1,x = 5").confirm() == "Added nothing. 1 was left out."


def test_a_date_is_pointed_out_and_can_be_typed_again(rows):
    assert rows("001,1,14-Mar").confirm() == "Added nothing. 1 was left out."
    preview = rows("001,1,14-Mar")
    assert "turned what was typed into a date" in preview.text
    preview.page.xpath("//li/input")[0].value = "14/3"
    preview.confirm()
    assert stored("text") == [("14/3",)]


def test_undoing_a_first_import_leaves_nothing(begin, client, school_class):
    begin(sample("microsoft-forms.xlsx")).confirm()
    undo_last(client, school_class)
    assert not any(
        model.objects.exists() for model in (Paper, Assignment, Student, Submission, Job)
    )


def test_undoing_lets_the_earlier_attempt_count_again(rows, client, school_class):
    rows("001,1,x = 4").confirm()
    rows("001,1,x = 6").confirm()
    undo_last(client, school_class)
    assert stored("text", "counts") == [("x = 4", True)]


def test_undoing_spares_what_later_work_needs(begin, client, school_class):
    begin(table(["Name", "Solve 2x = 6"], ["Al Ng", "x = 4"], ["Bo Li", "x = 2"])).confirm()
    first = school_class.imports.get()
    begin(table(["Name", "Solve 2x = 6"], ["Al Ng", "x = 3"])).confirm()
    page = client.post(reverse("undo-import", args=[first.pk]), follow=True).text
    assert "What has been used or marked since stays." in page
    assert stored("student__name", "text") == [("Al Ng", "x = 3")]
    assert Student.objects.count() == 1
