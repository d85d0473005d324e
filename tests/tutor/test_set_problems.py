"""What the problem's page shows and offers, its pictures, and using a problem again."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html
from PIL import Image

from benchmarks.stand_in import stand_in
from correction import connect
from tests.helpers import run_jobs
from tests.tutor.intake.making import photo
from tests.tutor.review.deciding import edit_problem
from tutor import deletion
from tutor.assignments import model_drafts
from tutor.assignments.models import Paper, Problem
from tutor.language_model.models import Attendant
from tutor.pictures.adding import add_picture
from tutor.pictures.models import Picture
from tutor.privacy.dossier import dossier
from tutor.sharing import set_teachers

PENS = "Mia has 4 packs of 6 pens and gives 9 away. How many are left?"


@pytest.fixture
def add(client, assignment):
    url = reverse("new-problem", args=[assignment.pk])
    return lambda **fields: client.post(url, {"label": "3"} | fields)


@pytest.fixture
def typing(client, assignment):
    def typing(**fields):
        url = reverse("new-problem", args=[assignment.pk])
        page = html.fromstring(client.post(url, fields, headers={"HX-Request": "true"}).text)
        reading = " ".join(page.get_element_by_id("reading").text_content().split())
        values = page.get_element_by_id("problem").form_values()
        return reading, {name: value.strip() for name, value in values}

    return typing


def upload(data, name="a.png"):
    return SimpleUploadedFile(name, data)


def test_a_wrong_key_is_pointed_out_as_it_is_typed_and_one_click_mends_it(typing):
    typed = {"text": "Solve 2x + 1 = 7", "answer": "x = 4", "reference": "2x = 6\nx = 3"}
    assert "own answer is x = 3" in typing(**typed)[0]
    reading, boxes = typing(**typed, offer="solution")
    assert (boxes["answer"], boxes["reference"]) == ("x = 3", typed["reference"])
    assert "Check the key" not in reading
    assert Problem.objects.count() == 2


def test_one_click_drafts_a_scheme_for_the_marks_given(typing):
    reading, boxes = typing(text="Solve 3(x - 2) = 12", marks="2", offer="scheme")
    assert [line[:2] for line in boxes["mark_points"].splitlines()] == ["M1", "A1"]
    assert "Mark scheme: 2 marks" in reading


def test_any_line_is_a_point_and_an_alternative_adds_nothing(add, typing):
    scheme = "sets it up\nB2 for x = 3\nSC1 for x = 4"
    assert "1 mark, instead of the one above" in typing(mark_points=scheme)[0]
    assert "These add up to 3" in add(mark_points=scheme, marks=4).text
    assert "the limit is 30" in add(mark_points="B1 for it\n" * 31).text
    add(text="Solve 2x = 6", mark_points=scheme, needs_working="on")
    problem = Problem.objects.last()
    told = problem.for_engine()
    assert (problem.total, problem.topic) == (3, "Linear equations")
    assert (told.scheme, told.needs_working) == (tuple(scheme.splitlines()), True)


def test_a_models_draft_is_written_by_a_worker_and_stays_marked_as_one(
    typing, add, client, assignment
):
    assert "Ask the model" not in typing(text=PENS)[0]
    with stand_in(lambda _: "4 * 6 = 24\n24 - 9 = 15") as server:
        Attendant.objects.create(name="a", variables={"STEPMEND_MODEL": server.url})
        assert "is writing a draft" in typing(text=PENS, offer="ask")[0]
        assert not server.requests
        model_drafts.sweep(connect(server.url))
    _, boxes = typing(label="3", text=PENS, offer="draft")
    assert boxes["answer"] == "15"
    add(**{name: value for name, value in boxes.items() if value})
    assert "a language model's draft" in client.get(reverse("readiness", args=[assignment.pk])).text


def test_a_picture_is_re_encoded_described_and_removed(add, client, assignment):
    exif = Image.Exif()
    exif[271] = "A camera"
    add(new_pictures=upload(photo(exif=exif)), new_alt="A triangle")
    picture = Picture.objects.get()
    stored = Image.open(BytesIO(client.get(picture.url).content))
    assert (stored.format, dict(stored.getexif()), picture.width) == ("JPEG", {}, 120)
    assert picture.problem.for_engine().has_figure
    url = reverse("edit-problem", args=[assignment.pk, picture.problem_id])
    client.post(url, {"label": "3", f"alt-{picture.pk}": "A square"})
    assert Picture.objects.get().alt == "A square"
    client.post(url, {"label": "3", f"remove-{picture.pk}": "on"})
    assert not Picture.objects.exists()


def test_a_bad_picture_is_named_and_the_typing_kept(add):
    page = add(text="Find the angle", new_pictures=upload(b"<svg/>", "a.svg")).text
    assert "a.svg: The picture is damaged, or is of another kind." in page
    assert "Find the angle" in page
    assert "up to 6 pictures" in add(new_pictures=[upload(photo()) for _ in range(7)]).text
    assert Problem.objects.count() == 2


def test_pictures_go_with_their_paper_when_it_is_copied_or_deleted(assignment, teacher, colleague):
    picture = add_picture(Problem.objects.first(), photo(), "A triangle")
    theirs = colleague.classes.create(name="9C")
    theirs.teachers.add(teacher)
    theirs.assignments.create(paper=assignment.paper)
    set_teachers(theirs, [colleague])
    opened = [colleague.client.get(each.url).status_code for each in Picture.objects.all()]
    assert sorted(opened) == [200, 404]
    deletion.delete_class(theirs)
    assert Picture.objects.get().read() == picture.read()


def test_a_students_export_holds_the_pictures_of_their_problems(submit, teacher):
    submission = submit("x = 6")
    picture = add_picture(submission.problem, photo(), "A balance")
    with ZipFile(dossier(submission.student, teacher.classes.all())) as archive:
        assert archive.read(name := f"pictures/{picture.pk}.jpg") == picture.read()
        assert name in archive.read("work.html").decode()


def test_earlier_problems_are_found_with_how_the_class_did_and_copied(
    client, assignment, submit, colleague
):
    first, second = Problem.objects.all()
    second.uses.add(first)
    add_picture(first, photo(), "A balance")
    first.rules.create(teacher=assignment.school_class.teachers.get(), answer="six")
    submit("x = 6")
    submit("x = 5", student="Zoë")
    run_jobs()
    secret = Paper.objects.create(title="Exam").problems.create(label="1", text="Solve 9x = 12")
    colleague.classes.create(name="9C").assignments.create(paper=secret.paper)
    fresh = assignment.school_class.assignments.create(paper=Paper.objects.create(title="Again"))
    url = reverse("add-earlier", args=[fresh.pk])

    page = client.get(url, {"words": "solve 12"}).text
    assert ("9B: 1 of 2 right" in page, "Exam" in page, "problem 2" in page) == (True, False, False)
    for _ in range(2):
        client.post(url, {"problems": [second.pk, secret.pk, "x"]})
    a, b = fresh.paper.problems.all()
    assert (a.label, a.pictures.get().alt, b.label, b.uses.get()) == ("1a", "A balance", "1b", a)
    assert a.rules.get().answer == "six"
    assert (first.pictures.count(), first.submissions.count(), a.submissions.count()) == (1, 2, 0)


def test_a_problem_that_another_uses_is_copied_once(client, assignment):
    first, second = Problem.objects.all()
    second.uses.add(first)
    fresh = assignment.school_class.assignments.create(paper=Paper.objects.create(title="Again"))
    client.post(reverse("add-earlier", args=[fresh.pk]), {"problems": [first.pk, second.pk]})
    assert [each.label for each in fresh.paper.problems.all()] == ["1a", "1b"]


def test_an_old_tab_does_not_wipe_a_newer_scheme(client, assignment):
    first, second = Problem.objects.all()
    second.uses.add(first)
    edit_problem(client, assignment, "2", mark_points="M1 a method\nA1 cao", marks="")
    url = reverse("edit-problem", args=[assignment.pk, second.pk])

    def boxes(page):
        return dict(html.fromstring(page.text).get_element_by_id("problem").form_values())

    old = boxes(client.get(url))
    edit_problem(client, assignment, "2", mark_points="B3 cao", marks="", uses=[])
    page = client.post(url, old | {"topic": "Mine"})
    assert "Nothing was saved" in page.text
    assert client.post(url, boxes(page)).status_code == 302
    now = Problem.objects.get(pk=second.pk)
    assert (now.mark_points, now.topic, now.uses.count()) == (["B3 cao"], "Mine", 0)
