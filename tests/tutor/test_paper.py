import re
from io import BytesIO
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import timezone
from lxml import html
from PIL import Image

from correction import Assistant, ModelError
from tests.helpers import run_jobs
from tests.tutor.intake.importing import Preview
from tests.tutor.intake.making import copier_pdf, photo
from tests.tutor.review import deciding as desk
from tutor.classes.models import Student
from tutor.exports.feedback import Level, feedback_for
from tutor.marking.models import Referral, Submission
from tutor.marking.outcomes import outcome_of
from tutor.review.amending import Amendment
from tutor.review.deciding import comment_on, decide
from tutor.review.undoing import undo
from tutor.scans import transcribing
from tutor.scans.models import Page, Scan


@pytest.fixture
def send(client, assignment):
    return lambda files: Preview(client, "upload-work", assignment, files)


@pytest.fixture
def scan(send):
    send({"José Muñoz.jpg": photo()}).confirm()
    return Scan.objects.get()


@pytest.fixture
def confirm(client, scan):
    def confirm(*texts, student="José"):
        problems = scan.assignment.paper.problems.all()
        boxes = {f"problem-{each.pk}": text for each, text in zip(problems, texts, strict=False)}
        author = Student.objects.get(name__startswith=student)
        return client.post(scan.get_absolute_url(), {"student": author.pk, **boxes})

    return confirm


class Eyes:
    def __init__(self, said):
        self.said = said

    def transcript(self, jpeg, seconds):
        assert Image.open(BytesIO(jpeg)).format == "JPEG"
        if isinstance(self.said, Exception):
            raise self.said
        return self.said


def transcribe(scan, said):
    transcribing.sweep()
    transcribing.run(scan.pk, Assistant(None, eyes=Eyes(said)))


def owners():
    return [(scan.student and scan.student.name, scan.pages.count()) for scan in Scan.objects.all()]


def test_a_students_photos_make_one_scan_and_are_stored_once(send):
    files = {f"IMG_{n}.jpg": photo(colour=(n * 50, 0, 0)) for n in (1, 2, 3)}
    preview = send(files).choose("IMG_1", "Zoë").choose("IMG_2", "Zoë")
    assert not Page.objects.exists()
    assert preview.confirm() == "Added 2 scans."
    assert send(files).confirm() == "Added nothing. 3 were already here."
    assert owners() == [("Zoë O'Neill", 2), (None, 1)]
    assert not Submission.objects.exists()


def test_a_copiers_pdf_is_split_every_few_pages(send):
    preview = send({"all.pdf": copier_pdf(5)}).choose("A scanned PDF", "A new student every 2")
    assert "all.pdf, page 5: It has fewer than 2 pages" in preview.text
    preview.choose("all.pdf, page 3 to 4", "José").confirm()
    assert owners() == [(None, 2), ("José Muñoz", 2), (None, 1)]


def test_what_is_typed_is_checked_and_typing_again_replaces_it(confirm, scan):
    confirm("3x = 81", "x > -3")
    kept = scan.submissions.get(problem__label="2")
    confirm("3x = 18", "x > -3")
    assert list(Submission.objects.values_list("text", "counts")) == [
        ("3x = 18", True),
        ("x > -3", True),
    ]
    assert kept in scan.submissions.all()
    confirm("3x = 18", student="Zoë")
    assert Submission.objects.get().student.name == "Zoë O'Neill"


def test_typing_again_keeps_the_comment_and_can_be_undone(confirm, scan, teacher):
    confirm("x = 7")
    decide([Submission.objects.get()], teacher, Amendment("misread"), comment="See me")
    confirm("x = 6")
    assert comment_on(Submission.objects.get()) == "See me"
    undo(scan.assignment, teacher)
    restored = Submission.objects.get()
    assert (restored.text, restored.decision.comment) == ("x = 7", "See me")


def test_typing_again_beside_a_mark_keeps_the_comment(client, confirm, scan, teacher):
    confirm("x = 7")
    submission = Submission.objects.get()
    decide([submission], teacher, Amendment("misread"), comment="See me")
    box = f"problem-{submission.problem_id}"
    fields = {"student": scan.student_id, box: "x = 8", f"{box}-finding": "misread"}
    client.post(scan.get_absolute_url(), fields)
    retyped = Submission.objects.get()
    assert (retyped.text, retyped.decision.comment) == ("x = 8", "See me")


def test_a_models_transcript_is_only_a_draft(client, scan):
    transcribe(scan, "Sheet 4\n1. 3x = 18\nx = 6\n2) x < -3")
    response = client.get(scan.get_absolute_url())
    form = response.context["form"]
    assert [box.value() for _, box, _ in form.boxes] == ["3x = 18\nx = 6", "x < -3"]
    assert form.unplaced == "Sheet 4"
    assert "compare every line with the picture" in response.text
    assert not Submission.objects.exists()


def test_a_late_transcript_does_not_replace_the_teachers(client, confirm, scan):
    transcribing.sweep()
    confirm("x = 5")
    transcribe(scan, "1. x = 6")
    assert "x = 6" not in client.get(scan.get_absolute_url()).text.partition("<textarea")[2]


def test_a_models_trouble_is_shown_and_it_can_be_asked_again(client, scan):
    transcribe(scan, ModelError("The model server is too busy."))
    assert "too busy. So there is no transcript." in client.get(scan.get_absolute_url()).text
    client.post(reverse("retry", args=[scan.assignment_id]))
    transcribe(scan, "x = 6")
    assert Scan.objects.get().draft == "x = 6"


def test_a_scan_that_a_dead_worker_held_comes_free(scan):
    Scan.objects.update(state=Scan.State.RUNNING, leased_until=timezone.now(), tries=1)
    transcribe(scan, "x = 6")
    assert Scan.objects.get().draft == "x = 6"


def as_read(client, assignment, text):
    problem = assignment.paper.problems.first()
    url = reverse("read-lines", args=[assignment.pk, problem.pk])
    return client.post(url, {f"problem-{problem.pk}": text}).text


def test_a_final_answer_alone_gets_a_suggested_mark(client, assignment):
    assignment.paper.problems.update(marks=3, needs_working=True)
    assert "suggests 3 out of 3" in as_read(client, assignment, "x = 6")
    assert re.search("suggests [01] out of 3", as_read(client, assignment, "x = 14/3"))


def test_paper_is_marked_with_no_transcript_and_counts_like_any_other(client, scan):
    first, second = (f"problem-{each.pk}" for each in scan.assignment.paper.problems.all())
    fields = {"student": scan.student_id, f"{first}-marks": "0.5", f"{first}-finding": "units"}
    for _ in range(2):
        client.post(scan.get_absolute_url(), fields | {f"{second}-marks": "1"})
    assert [outcome_of(each).summary for each in Submission.objects.all()] == ["Units", "Correct"]
    assert "Units" in client.get(reverse("dashboard", args=[scan.assignment.school_class_id])).text
    feedback = feedback_for(scan.assignment, Level.MENDED, with_drafts=False)
    assert [str(each.total) for each in feedback if each.total] == ["1.5"]
    assert (
        "As the student wrote it" in client.get(Submission.objects.first().get_absolute_url()).text
    )
    client.post(scan.get_absolute_url(), fields)
    assert Submission.objects.count() == 1


def test_each_line_is_shown_as_it_is_read(client, assignment):
    page = as_read(client, assignment, "3x = 18\nI think so\n3x + = ) <b>4")
    assert (page.count("Words only"), page.count("Cannot be read"), "<b>" in page) == (1, 1, False)


def test_a_page_can_be_turned(client, scan):
    page = scan.pages.get()
    client.post(reverse("turn-page", args=[page.pk]))
    shown = b"".join(client.get(page.get_absolute_url()).streaming_content)
    assert (Image.open(BytesIO(shown)).size, Path(page.image.path).exists()) == ((80, 120), False)


@pytest.mark.parametrize("route", ["undo-import", "delete-scan", "delete-student", "delete-class"])
def test_a_picture_goes_with_its_record(
    client, scan, school_class, route, django_capture_on_commit_callbacks
):
    record = {
        "undo-import": school_class.imports.get(),
        "delete-scan": scan,
        "delete-student": scan.student.enrolments.get(),
        "delete-class": school_class,
    }[route]
    file = Path(scan.pages.get().image.path)
    assert file.exists()
    with django_capture_on_commit_callbacks(execute=True):
        client.post(reverse(route, args=[record.pk]))
    assert not file.exists()


def mark(client, scan, marks, tab=None, **more):
    """Problem 1, on a page that was opened just now or in `tab`."""
    page = html.fromstring((tab or client.get(scan.get_absolute_url())).text)
    fields = dict(page.get_element_by_id("transcript").form_values())
    box = f"problem-{scan.assignment.paper.problems.first().pk}-marks"
    return client.post(scan.get_absolute_url(), fields | {box: marks} | more, follow=True).text


def counted():
    return [
        (outcome_of(x).summary, x.decision.marks) for x in Submission.objects.filter(counts=True)
    ]


def test_a_changed_mark_settles_the_verdict(client, scan):
    scan.assignment.paper.problems.update(marks=2)
    for marks, verdict in ((2, "Correct"), (0, "Cause unknown"), (2, "Correct")):
        mark(client, scan, marks)
        assert counted() == [(verdict, marks)]


def test_a_mark_from_an_old_tab_replaces_nothing_unseen(client, scan):
    tab = client.get(scan.get_absolute_url())
    mark(client, scan, 1)
    assert "Not saved" in mark(client, scan, "", tab)
    assert counted() == [("Correct", 1)]


@pytest.mark.parametrize(
    ("again", "said", "marks"),
    [
        ("", "already handed in problem 1", 0),
        ("resit", "another attempt", 0),
        ("original", "Saved", 1),
    ],
)
def test_a_second_scan_asks_which_attempt_counts(client, scan, send, again, said, marks):
    mark(client, scan, 0)
    send({"José Muñoz 2.jpg": photo(colour=(9, 0, 0))}).confirm()
    assert said in mark(client, Scan.objects.last(), 1, again=again)
    assert [given for _, given in counted()] == [marks]


@pytest.mark.parametrize(("text", "found"), [("x = 6", "Correct"), (desk.WRONG, "Rule misused")])
def test_work_that_is_typed_and_marked_at_once_still_gets_its_check(client, scan, text, found):
    mark(client, scan, "0.5", **{f"problem-{scan.assignment.paper.problems.first().pk}": text})
    run_jobs()
    desk.send(client, Submission.objects.get(), meant="both")
    assert counted() == [(found, 0.5)]


def test_clearing_a_mark_keeps_the_comment(client, scan):
    mark(client, scan, 1)
    desk.send(client, Submission.objects.get(), comment="Neat")
    mark(client, scan, "")
    assert comment_on(Submission.objects.get()) == "Neat"


def test_a_mark_beside_a_scan_does_not_approve_a_models_own_correction(client, scan, confirm):
    confirm(desk.WRONG)
    run_jobs()
    submission = Submission.objects.get()
    output = submission.output | {"is_models_own": True}
    assert output["correction"]
    Referral.objects.create(result=submission.result, state="done", **Referral.columns_of(output))
    box = f"problem-{submission.problem_id}"
    fields = {"student": submission.student_id, box: desk.WRONG, f"{box}-marks": "0"}
    client.post(scan.get_absolute_url(), fields)
    decision = desk.fresh(submission).decision
    assert (decision.marks, decision.status, decision.output["correction"]) == (0, "flagged", [])
