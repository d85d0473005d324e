import pytest
from django.urls import reverse
from lxml import html

from tests.helpers import run_jobs, standing
from tests.tutor.intake.importing import Preview, undo_last
from tests.tutor.intake.making import sample, table, zipped
from tutor.assignments.models import Assignment, Paper, Problem
from tutor.classes.models import Enrolment, Student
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
    assert (
        summary
        == "Added 3 students. 3 were already here. Filled in the missing details of 3 students."
    )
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
    later = begin(table(["Name", "Solve 2x = 6"], ["Al Ng", "x = 3"]))
    later.choose("The assignment", "upload").confirm()
    page = client.post(reverse("undo-import", args=[first.pk]), follow=True).text
    assert "What has been used or marked since stays." in page
    assert stored("student__name", "text") == [("Al Ng", "x = 3")]
    assert Student.objects.count() == 1


WEEKLY = ["Timestamp", "Name", "Question 1", "Show your working"]


def weekly(day, *answers):
    names = ("Al Ng", "Bo Li", "Cy Jo")
    return table(
        WEEKLY,
        *(
            [f"2026/10/{day}", x, text, "2 + 2"[: day % 2 * 5]]
            for x, text in zip(names, answers, strict=False)
        ),
    )


def test_a_weekly_form_is_known_by_its_rows_and_not_by_its_headings(begin):
    begin(weekly(11, "x = 1", "x = 2")).confirm()
    assert begin(weekly(18, "y = 5", "y = 6")).chosen("The assignment").startswith("A new one")
    begin(weekly(18, "y = 5", "y = 6")).confirm()
    grown = begin(weekly(11, "x = 1", "x = 2", "x = 3")).choose("Cy Jo", "A new student")
    grown.confirm()
    assert [x.submissions.filter(problem__label="1").count() for x in Assignment.objects.all()] == [
        2,
        3,
    ]


def test_where_the_rows_do_not_say_which_assignment_the_teacher_is_asked(begin):
    begin(table(["Name", "Solve 2x = 6"], ["Al Ng", "x = 4"])).confirm()
    preview = begin(table(["Name", "Solve 2x = 6"], ["Al Ng", "x = 3"]))
    assert "Choose which" in preview.text
    preview.choose("The assignment", "A new one").confirm()
    assert Assignment.objects.count() == 2


@pytest.mark.parametrize(
    "imports", [["001,1,x = 4\n001,1,x = 6"], ["001,1,x = 4", "001,1,x = 4\n001,1,x = 6"]]
)
@pytest.mark.parametrize(
    ("again", "counted"), [("A correction", "x = 4"), ("A replacement", "x = 6")]
)
def test_the_same_row_counts_whether_two_came_together_or_apart(rows, imports, again, counted):
    for each in imports[:-1]:
        rows(each).confirm()
    rows(imports[-1]).choose("What they are", again).confirm()
    assert Submission.objects.get(counts=True).text == counted


def test_any_match_can_be_changed_and_any_row_left_out(rows):
    preview = rows("001,1,x = 1\n002,1,x = 2\n003,1,x = 3\n003,2,x > 4")
    preview.choose("001", "Zoë").choose("002", "Leave out").choose("Row 5", "Leave out")
    assert preview.confirm() == "Added 2 solutions. 2 were left out."
    assert stored("student__school_id", "text") == [("002", "x = 1"), ("003", "x = 3")]
    assert not Student.objects.get(school_id="002").aliases.exists()


def test_an_email_that_was_corrected_claims_no_work_and_can_be_forgotten(rows, client):
    url = reverse("edit-student", args=[Enrolment.objects.get(student__school_id="001").pk])
    jose = {"name": "José Muñoz", "school_id": "001", "email": "jose@school.example"}
    client.post(url, jose)
    preview = rows("pupil1@school.example,1,x = 5")
    assert "Is this José Muñoz?" in preview.text
    assert preview.confirm() == "Added nothing. 1 was left out."
    assert "pupil1@school.example" in client.get(url).text
    client.post(url, jose | {"forgotten": Student.objects.get(school_id="001").aliases.get().pk})
    assert "Nobody on the roster" in rows("pupil1@school.example,1,x = 5").text


def test_a_used_id_is_not_taken_unnoticed(begin, client, school_class):
    assert "Al Ng has the same ID" in begin("name,id,1\nAl Ng,7,x = 1\nBo Li,007,x = 2").text
    roster = Preview(client, "import-roster", school_class, "name,id\nAl Ng,7\nBo Li,7")
    assert roster.confirm() == "Added 1 student. 1 was left out."
    added = client.post(
        reverse("add-student", args=[school_class.pk]), {"name": "Cy", "school_id": "07"}
    )
    assert "Al Ng has this ID" in added.text


def test_questions_about_the_student_and_a_count_of_them_are_not_marked(begin):
    heading = ["Name", "Which class are you in?", "Who is your tutor group with?", "Solve 2x = 6"]
    preview = begin(table(heading, ["Al Ng", "9B", "Year 9", "3"], ["Total students: 1"]))
    assert "Total students: 1" in preview.text.partition("Left out")[2]
    preview.confirm()
    assert [x.text for x in Problem.objects.all() if not x.is_unmarked] == ["Solve 2x = 6"]
    assert Enrolment.objects.values_list("student__name", "section").get() == ("Al Ng", "9B")


def test_work_whose_powers_were_flattened_is_not_blamed(begin):
    heading = ["Surname", "First name", "State", "Question 1", "Response 1", "Right answer 1"]
    asked = "A right-angled triangle has shorter sides of 3 cm and 4 cm. Find the longest."
    answers = {"Al": "c2 = 32 + 42\nc2 = 25\nc = 5", "Bo": "32 + 42 = 25\n√25 = 6"}
    preview = begin(
        table(heading, *(["Ng", x, "Finished", asked, answers[x], "5"] for x in answers))
    )
    assert "Moodle flattens raised powers" in preview.text
    preview.confirm()
    run_jobs()
    assert stored("result__status", "result__basis", "result__first_wrong")[0] == (
        "correct",
        "likely",
        None,
    )
    assert stored("result__basis", "result__first_wrong")[1] == ("likely", 1)


def test_undoing_leaves_what_was_since_confirmed_or_edited_and_first_says_so(
    begin, client, school_class
):
    heading = ["Timestamp", "Username", "Solve 2x = 6", "Solve 3x = 6"]
    answers = [["2026/10/05", f"{x}@school.example", "3", "2"] for x in ("al", "bo")]
    begin({"Week 3.csv": table(heading, *answers)}).confirm()
    url = reverse("undo-import", args=[school_class.imports.get().pk])
    Preview(client, "import-roster", school_class, "name,email\nAl Ng,al@school.example").confirm()
    Problem.objects.filter(label="1").update(answer="x = 3")
    assert "Week 3.csv</strong>, into Week 3" in client.get(school_class.get_absolute_url()).text

    asked = html.fromstring(client.get(url).text)
    going = [each.text_content() for each in asked.xpath("//main//li")]
    assert going == [
        "1 problem: problem 2",
        "1 student: bo@school.example",
        "4 solutions, by Al Ng, bo@school.example",
    ]
    assert "It will leave 1 student and 1 problem" in asked.text_content()
    client.post(url)
    assert (Student.objects.get().name, Problem.objects.get().answer) == ("Al Ng", "x = 3")
    assert (Assignment.objects.count(), Submission.objects.count()) == (1, 0)


def test_work_that_was_imported_twice_goes_only_when_both_are_undone(begin, client, school_class):
    for _ in range(2):
        begin(weekly(11, "x = 1")).confirm()
    for left in (2, 0):
        client.post(reverse("undo-import", args=[school_class.imports.last().pk]))
        assert Submission.objects.count() == left
    assert not any(model.objects.exists() for model in (Paper, Student))


@pytest.mark.parametrize(
    ("first", "second", "chosen"),
    [
        (["11 Oct", "2", "3"], ["18 Oct", "3", "2"], "A new one"),
        (["11 Oct", "a + b", "c"], ["18 Oct", "p - q", "r"], "A new one"),
        (["11 Oct", "A", "C"], ["18 Oct", "A", "B"], "A new one"),
        (["11 Oct", "A", "C"], ["18 Oct", "A", "C"], "Choose"),
        (["11 Oct", "A", "C"], ["11 Oct", "A", "C"], "upload"),
    ],
)
def test_short_answers_are_known_by_their_columns_and_times(begin, first, second, chosen):
    heading = ["Name", "Timestamp", "Question 1", "Question 2"]
    begin(table(heading, ["Al Ng", *first])).confirm()
    again = begin(table(heading, ["Al Ng", *second], ["Bo Li", second[0], "D", "D"]))
    assert again.chosen("The assignment").startswith(chosen)


def test_a_preview_from_before_another_import_is_shown_afresh(begin):
    first, second = (begin(table(["Name", "Solve 2x = 6"], ["Al Ng", "x = 4"])) for _ in "12")
    first.confirm()
    assert "This is a fresh preview" in second.refused().text
    assert second.confirm() == "Added nothing. 1 was already here."


def test_a_changed_match_is_asked_about_when_the_export_comes_again(rows):
    rows("001,1,x = 1").choose("001", "Zoë").confirm()
    again = rows("001,1,x = 1")
    assert "Last time, you gave their work to Zoë O'Neill." in again.text
    assert again.choose("001", "Zoë").confirm() == "Added nothing. 1 was already here."


@pytest.mark.parametrize(
    ("again", "counted"), [("A correction", "x = 3"), ("A replacement", "x = 4")]
)
def test_the_same_row_counts_if_the_later_one_came_first(
    send, again, counted, client, school_class
):
    heading, later = ["Timestamp", "Name", "1"], ["2026/10/12", "001", "x = 4"]
    send(table(heading, later)).confirm()
    both = send(table(heading, ["2026/10/11", "001", "x = 3"], later))
    both.choose("What they are", again).confirm()
    assert stored("text", "counts") == [(x, x == counted) for x in ("x = 3", "x = 4")]
    undo_last(client, school_class)
    assert stored("text", "counts", "purpose") == [("x = 4", True, "original")]


def test_undoing_an_export_and_then_the_roster_that_named_it_leaves_nobody(
    begin, client, school_class
):
    begin(sample("google-forms.csv")).confirm()
    Preview(client, "import-roster", school_class, sample("plain.csv")).confirm()
    client.post(reverse("undo-import", args=[school_class.imports.last().pk]))
    undo_last(client, school_class)
    assert not Student.objects.exists()


def test_a_used_id_is_pointed_out_in_a_class_with_a_roster(send, client, teacher):
    assert "Di Fox has the same ID" in send("name,id,1\nDi Fox,30,x = 1\nEli Gray,30,x = 2").text
    other = teacher.classes.create(name="9C")
    hal = other.enrolments.create(student=Student.objects.create(name="Hal Jay", school_id="1"))
    to = teacher.classes.get(name="9B").pk
    page = client.post(reverse("move-student", args=[hal.pk]), {"to": to})
    assert "José Muñoz, in 9B, has the same student ID" in page.text
