import base64
from datetime import date
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from benchmarks.stand_in import stand_in
from correction import connect
from tests.helpers import run_jobs, standing
from tests.tutor.portal.pupil import Pupil
from tutor import deletion, sharing
from tutor.by_question.cards import cards_of
from tutor.by_question.mistakes import mistakes_in
from tutor.classes import students
from tutor.marking.hand_in import Attempts
from tutor.marking.marks import mark_for
from tutor.marking.outcomes import Standing, outcome_of
from tutor.portal.models import Opening
from tutor.portal.register import register_for
from tutor.privacy.dossier import dossier
from tutor.privacy.retention import OldWork
from tutor.scans import transcribing
from tutor.scans.models import Page, Scan
from tutor.stacks import pictures, placing, reading
from tutor.stacks.models import Booklet, Cutout, Leftover


class Marker:
    def __init__(self, copier, label="1"):
        self.copier, self.client = copier, copier.client
        self.problem = copier.assignment.paper.problems.get(label=label)
        self.url = f"/assignments/{copier.assignment.pk}/problems/{self.problem.pk}/"

    @property
    def cards(self):
        self.problem.refresh_from_db()
        found = cards_of(self.copier.assignment, self.problem)
        return {card.submission.student.name.split()[0]: card for card in found}

    @property
    def marks(self):
        return [str(card.mark) for card in self.cards.values()]

    def do(self, action, name=None, /, **fields):
        seen = {"seen": self.cards[name].token} if name else {}
        return self.client.post(f"{self.url}rest/", {"do": action, **seen, **fields}).json()[
            "trouble"
        ]

    def undo(self):
        last = self.client.get(f"{self.url}rest/").context["undoable"]
        return self.client.post(f"{self.url}undo/", {"action": last.name})


@pytest.fixture
def marker(scanned):
    scanned.assignment.paper.problems.update(marks=3)
    return Marker(scanned)


def test_the_wall_gives_full_marks_and_blanks_in_one_action_that_can_be_undone(marker, scanned):
    second = Marker(scanned, "2")
    wall = second.client.get(f"{second.url}wall/").context
    assert [card.submission.student.name[:3] for card in wall["empty"]] == ["Zoë"]
    assert standing(scanned.work("Zoë", "2")) is Standing.YOURS
    ticked = {"right": second.cards["Amara"].token, "blank": second.cards["Zoë"].token}
    second.client.post(f"{second.url}wall/", ticked)
    assert second.marks == ["3", "None", "0"]
    assert "2 had changed" in second.client.post(f"{second.url}wall/", ticked, follow=True).text
    assert second.undo().url.endswith("/wall/")
    assert second.marks == ["None"] * 3


def test_a_mistake_is_used_by_number_and_changed_for_everyone(marker, scanned):
    assert "No mistake has that number" in marker.do("use", "Zoë", mistake=1)
    marker.do("save", "José", name="Bracket", marks=1, comment="Both terms", x=0.3, y=0.25)
    marker.do("use", "Zoë", mistake=1)
    marker.do("save", "Amara", marks=2)
    assert [(x.number, len(x.cards)) for x in mistakes_in([*marker.cards.values()])] == [
        (1, 2),
        (2, 1),
    ]

    marker.do("change", mistake=1, name="Half a bracket", marks="0.5", comment="Try again")
    works = [scanned.work(name) for name in ("José", "Zoë")]
    found = {(outcome_of(x).misconception, x.decision.comment) for x in works}
    assert (marker.marks, found) == (["2", "0.5", "0.5"], {("Half a bracket", "Try again")})
    assert [each.decision.pin for each in works] == [[0.3, 0.25], None]
    assert (
        "2 of 3 students"
        in marker.client.get(f"/classes/{scanned.assignment.school_class_id}/dashboard/").text
    )
    marker.undo()
    assert (marker.marks, scanned.work("José").decision.pin) == (["2", "1", "1"], [0.3, 0.25])

    marker.do("right", "José")
    assert (marker.marks[1], scanned.work("José").decision.comment) == ("3", "")


def test_points_make_the_mark(marker, scanned):
    scanned.assignment.paper.problems.update(mark_points=["M2 for the method", "A1 x = 6"])
    marker.do("save", "José", **{"point-1": 1})
    marker.do("use", "Zoë", mistake=1)
    assert "full marks" in marker.do("save", "Amara", name="Slip", **{"point-1": 2, "point-2": 1})
    marker.do("save", "Amara", **{"point-1": 2, "point-2": 1})
    assert (marker.marks, standing(scanned.work("Amara"))) == (["3", "1", "1"], Standing.CORRECT)
    assert [point.earned for point in mark_for(scanned.work("Zoë")).points] == [1, 0]


def test_another_tabs_decision_is_not_overwritten_and_bad_marks_are_refused(marker):
    old = marker.cards["José"].token
    marker.do("right", "José")
    assert "has changed" in marker.do("save", seen=old, marks=0)
    assert "Mark out of 3" in marker.do("save", "Zoë", marks=4)
    assert marker.marks == ["None", "3", "None"]


def test_a_typed_answer_suggests_its_cause_and_typed_working_is_mended(marker, scanned):
    marker.do("type", "José", answer="x = 14/3")
    marker.do("type", "Zoë", working="3x - 2 = 12\n3x = 14", answer="x = 14/3")
    assert "still being checked" in marker.do("save", "Zoë")
    run_jobs()
    jose, zoe = (marker.cards[name].outcome for name in ("José", "Zoë"))
    assert jose.misconception == zoe.misconception != ""
    marker.do("save", "Zoë", name=zoe.misconception, kind=zoe.error_type)
    work = scanned.work("Zoë")
    assert (standing(work), work.decision.is_override) == (Standing.CORRECTED, False)
    assert "Another student with this answer" in marker.client.get(f"{marker.url}rest/").text
    marker.do("use", "Amara", mistake=1)
    assert scanned.work("Amara").output["hint"] == work.result.output["hint"] is not None


def test_hidden_names_are_on_neither_page_nor_picture(marker, scanned):
    assert "José" in marker.client.get(f"{marker.url}wall/").text
    assert "José" not in marker.client.get(f"{marker.url}wall/?names=hidden").text
    assert "José" not in marker.client.get(f"{marker.url}rest/").text
    cutout = scanned.work("José").cutout
    name = next(box.rect for box in cutout.boxes if box.kind == "name")
    for url, has_ink in (
        (cutout.page.get_absolute_url(), True),
        (f"/pages/{cutout.page_id}/nameless/", False),
    ):
        page = Image.open(BytesIO(marker.client.get(url).getvalue()))
        assert (np.asarray(page.crop(name.in_pixels(*page.size))).min() < 128) == has_ink


def test_the_pin_is_on_the_sheet_and_the_projector_waits_for_the_teacher(marker, scanned):
    marker.do("save", "José", name="Bracket", marks=1, x=0.3, y=0.25)
    client, assignment, cutout = marker.client, scanned.assignment, scanned.work("José").cutout
    sent = {"level": "hint", "layout": "pages", "as": "feedback.pdf"}
    pdf = pypdfium2.PdfDocument(
        client.post(f"/assignments/{assignment.pk}/hand-back/", sent).getvalue()
    )
    pixels = np.asarray(pdf[0].render(scale=2).to_pil().convert("RGB"), int)
    pdf.close()
    assert ((pixels[..., 0] > 150) & (pixels[..., 1] < 70)).sum() > 100

    projector = f"/classes/{assignment.school_class_id}/dashboard/projector/"
    assert cutout.url not in client.get(projector).text
    reteach = client.get(projector.removesuffix("projector/"), {"names": "hidden"}).text
    assert (cutout.url in reteach, "This example is handwritten" in reteach) == (False, True)
    starter = projector.replace("projector", "starter")
    assert "Find the mistake" not in client.get(starter).text
    client.post(f"{cutout.url}for-class/", {"yes": ""})
    assert f'"{cutout.url}"' in client.get(projector).text
    assert "Find the mistake" in client.get(starter).text

    jose = Pupil(Opening.objects.create(assignment=assignment), "José").enter()
    assert jose.client.get(jose.at("1", "handwriting/")).status_code == 404
    client.post(
        f"/assignments/{assignment.pk}/online/", {"do": "release", "level": "hint", "tries": 1}
    )
    assert [jose.client.get(jose.at(x, "handwriting/")).status_code for x in "12"] == [200, 404]


def test_an_empty_box_gives_way_to_work_that_comes_online_or_in_a_file(scanned):
    assignment, empty = scanned.assignment, scanned.work("Zoë", "2")
    attempts = Attempts(assignment.submissions.all())
    problems = assignment.paper.problems.all()
    assert [attempts.was_answered(empty.student_id, x.pk) for x in problems] == [True, False]

    opening = Opening.objects.create(assignment=assignment, takes_work=True)
    assert sorted(each.sent for each in register_for(opening).entries) == [1, 2, 2]
    Pupil(opening, "Zoë").enter().hand_in("x = 6", "x > -3")
    assert [scanned.work("Zoë", label).text for label in "12"] == ["", "x > -3"]


def test_a_model_gets_only_the_boxes_and_its_reading_counts_once_confirmed(
    marker, scanned, monkeypatch
):
    monkeypatch.setattr("tutor.marking.broker.send_all", lambda *_: None)
    with stand_in(lambda _: "x = 6") as server:
        assistant = connect(server.url, vision=server.url)
        transcribing.sweep()
        reading.sweep()
        for cutout in Cutout.objects.all():
            reading.run(cutout.pk, assistant)
    urls = [x["messages"][0]["content"][0]["image_url"]["url"] for x in server.requests]
    boxes = Cutout.objects.filter(is_empty=False)
    cuts = [pictures.picture_of(x, kind) for x in boxes for kind in ("answer", "working")]
    assert [base64.b64decode(url.split(",")[1]) for url in urls] == cuts
    assert set(Scan.objects.values_list("state", flat=True)) == {"open"}

    (group,) = marker.client.get(f"{marker.url}wall/").context["groups"]
    assert (group.seems_right, len(group.cards), marker.marks) == (True, 3, ["None"] * 3)
    marker.do("type", "José", working="3x = 18\nx = 6", transcript="")
    run_jobs()
    assert (marker.marks[1], scanned.work("José").result.basis) == ("3", "likely")


def test_export_and_deletion_cover_the_boxes_and_the_unplaced_pages(
    scanned, teacher, settings, django_capture_on_commit_callbacks
):
    scanned.scan([scanned.booklets()[1], Image.effect_noise((900, 1200), 90)])
    jose, school_class = scanned.work("José").student, scanned.assignment.school_class
    names = ZipFile(dossier(jose, teacher.classes.all())).namelist()
    assert sorted(x.split("/")[0] for x in names if "/" in x) == [
        "boxes",
        "boxes",
        "pages",
        "unplaced",
    ]
    enrolment = jose.enrolments.get()
    assert (
        "1 scanned page has no student"
        in scanned.client.get(f"/enrolments/{enrolment.pk}/delete/").text
    )

    files = [
        settings.MEDIA_ROOT / x.image.name for kind in (Page, Leftover) for x in kind.objects.all()
    ]
    with django_capture_on_commit_callbacks(execute=True):
        deletion.delete_enrolment(enrolment)
    assert [each.exists() for each in files] == [True, False, True, False, True]
    with django_capture_on_commit_callbacks(execute=True):
        deletion.delete_class(school_class)
    assert (any(each.exists() for each in files), Booklet.objects.count()) == (False, 0)


def test_retention_spares_a_recent_stack_and_takes_an_old_one(
    scanned, settings, django_capture_on_commit_callbacks
):
    scanned.scan([Image.effect_noise((900, 1200), 90)])
    kinds = (Page, Leftover)
    files = [settings.MEDIA_ROOT / x.image.name for kind in kinds for x in kind.objects.all()]
    type(scanned.assignment).objects.update(set_on=date(2001, 1, 1))
    for spares_late_work in (True, False):
        with django_capture_on_commit_callbacks(execute=True):
            OldWork(date(2002, 1, 1), spares_late_work).delete(None)
        assert [each.exists() for each in files] == [spares_late_work] * 4
        assert Cutout.objects.exists() == spares_late_work


def test_boxes_follow_a_paper_and_a_student_that_are_copied(scanned, teacher, colleague):
    home, assignment = teacher.classes.create(name="9C"), scanned.assignment
    home.assignments.create(paper=assignment.paper)
    home.enrolments.create(student=scanned.work("José").student)
    home.teachers.add(colleague)
    before = pictures.picture_of(scanned.work("José").cutout)
    sharing.set_teachers(home, [colleague])
    home.assignments.get().paper.problems.all().delete()
    work = scanned.work("José")
    assert (pictures.picture_of(work.cutout), work.scan.booklet.student) == (before, work.student)


def test_a_blank_is_taken_back_when_a_better_scan_shows_writing(scanned):
    second, page = Marker(scanned, "2"), scanned.booklets()[2]
    second.do("blank", "Zoë")
    scanned.write(page, {"2": "x > 3"})
    scanned.scan([page])
    scanned.client.post(f"/leftovers/{Leftover.objects.get().pk}/", {"do": "instead"})
    assert standing(scanned.work("Zoë", "2")) is Standing.YOURS


def test_merging_two_students_counts_the_box_that_is_written_in(scanned):
    written = scanned.work("José", "2")
    students.merge(scanned.work("Zoë").student, written.student)
    assert scanned.work("José", "2") == written


def test_typing_just_the_answer_does_not_confirm_a_transcript(marker, scanned):
    Cutout.objects.update(transcript="3x = 18\nx = 6")
    marker.do("type", "José", working="3x = 18\r\nx = 6", answer="14/3", transcript="")
    work = scanned.work("José")
    assert (work.text, work.is_transcript) == ("14/3", False)


def test_a_problem_is_not_finished_while_its_marks_are_out_of_an_old_total(marker, scanned):
    for name in marker.cards:
        marker.do("save", name, marks=1)
    assert scanned.overview.next_problem.label == "2"
    scanned.assignment.paper.problems.update(marks=5)
    assert scanned.overview.next_problem.label == "1"


def test_a_script_that_changes_hands_does_not_take_a_students_retries(scanned, assignment):
    first, zoe = scanned.work("José"), scanned.work("Zoë")
    attempt = assignment.submissions.create(
        student=first.student, problem=first.problem, counts=False, purpose="correction"
    )
    first.retries.create(attempt=attempt)
    placing.give(assignment, {first.scan.booklet: zoe.student, zoe.scan.booklet: first.student})
    attempt.refresh_from_db()
    assert (scanned.work("Zoë"), list(first.retries.all())) == (first, [])
    assert (attempt.student, attempt.counts) == (first.student, False)
