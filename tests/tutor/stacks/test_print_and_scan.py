from datetime import timedelta

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from lxml import html
from PIL import Image, ImageDraw

from benchmarks import spoiling
from tests.helpers import FILES
from tests.tutor.intake.making import copier_pdf
from tests.tutor.stacks.copier import Copier, as_file, sort
from tutor import leases
from tutor.assignments.models import Paper
from tutor.intake.undoing import Undoing
from tutor.scans.models import Page, Scan
from tutor.stacks import geometry, placing, queueing, sorting, uploads
from tutor.stacks.codes import pages_named
from tutor.stacks.imaging.booklets import codes_in
from tutor.stacks.models import Booklet, Cutout, Leftover, Stack

NAMES = ("Amara", "José", "Zoë")


def without_codes(page):
    for x, y in geometry.CODES:
        square = [side * spoiling.PER_MILLIMETRE for side in (x, y, x + 19, y + 19)]
        ImageDraw.Draw(page).rectangle(square, "white")
    return page


def longer(assignment):
    assignment.paper.problems.update(marks=12)


def test_a_code_names_only_its_booklet_and_page_and_a_reprint_is_the_same(copier):
    longer(copier.assignment)
    first, again = (
        copier.booklets(spares=1),
        copier.booklets(who=copier.assignment.school_class.current_students()[0].pk),
    )
    tokens = list(Booklet.objects.values_list("token", flat=True))
    read = [codes_in(np.asarray(page)) for page in (*first, *again)]
    assert read == [{f"SM1{token}00{n}"} for token in (*tokens, tokens[0]) for n in (1, 2)]


def test_both_sides_starts_each_booklet_on_a_sheet_and_blank_backs_are_skipped(copier):
    copier.scan(copier.booklets(both_sides="on"))
    assert dict(copier.overview.last_fates) == {"placed": 3, "blank": 2}


def test_spoiled_pages_reach_their_students_and_empty_boxes_are_found(copier):
    pages = copier.booklets()
    for page in pages:
        copier.write(page, {"1": "7"})
        spoiling.strike_a_code(page, copier.chance)
        spoiling.fold_a_corner(page)
    pdf = spoiling.as_pdf(spoiling.copied(page, copier.chance) for page in (pages[2], pages[0]))
    photo = spoiling.photographed(pages[1], copier.chance)
    copier.send(SimpleUploadedFile("a.PDF", pdf), SimpleUploadedFile("b.jpeg", photo))
    sort()
    assert [page.scan.student.name.split()[0] for page in Page.objects.all()] == [
        "Zoë",
        "Amara",
        "José",
    ]
    assert {(x.problem.label, x.is_empty) for x in Cutout.objects.all()} == {
        ("1", False),
        ("2", True),
    }
    assert not Stack.objects.get().archive


def test_editing_the_paper_after_printing_shifts_no_box(copier):
    page = copier.booklets()[0]
    copier.write(page, {"2": "x > -3"})
    copier.assignment.paper.problems.filter(label="1").update(text="Longer\n" * 9, marks=9)
    newer = copier.booklets()
    copier.scan([page, newer[2]])
    empty = [copier.work("Amara", label).cutout.is_empty for label in "12"]
    assert (empty, [(x.name[:4], gap) for x, gap in copier.overview.gaps]) == (
        [True, False],
        [("José", [2])],
    )


def test_missing_repeated_and_unreadable_pages_are_listed_and_not_guessed(copier):
    longer(copier.assignment)
    pages = copier.booklets()
    spread = Image.new("L", (2 * pages[0].width, pages[0].height))
    for n, page in enumerate(pages[4:]):
        spread.paste(page, (n * page.width, 0))
    torn, other = pages[3].crop((0, 0, pages[3].width, 900)), Image.effect_noise((900, 1200), 90)
    copier.scan([pages[0], pages[0].rotate(180), without_codes(pages[1]), spread, torn, other])
    assert copier.reasons == ["repeated", "no_code", "several", "cut_off", "unreadable"]
    page = copier.client.get(copier.url).text
    assert ("Amara Okafor-Reyes: page 2" in page, "Nothing from José" in page) == (True, True)
    assert Page.objects.count() == 1
    hand_back = copier.client.get(f"/assignments/{copier.assignment.pk}/hand-back/")
    assert "1 script has a page missing" in hand_back.text

    unread = Leftover.objects.get(reason="no_code")
    sent = {"do": "place", "student": copier.work("Amara").student_id}
    assert (
        "has page 1 already"
        in copier.client.post(f"/leftovers/{unread.pk}/", sent | {"number": 1}).text
    )
    copier.client.post(f"/leftovers/{unread.pk}/", sent | {"number": 2})
    assert (copier.work("Amara", "2").cutout.page.is_straight, copier.overview.gaps) == (True, [])


def test_the_same_upload_adds_nothing_and_a_better_scan_keeps_the_solutions(copier):
    page = copier.booklets()[0]
    copier.scan([page])
    copier.scan([page])
    assert (dict(copier.overview.last_fates), copier.reasons) == ({"known": 1}, [])
    before = copier.work("Amara")
    copier.write(page, {"1": "6"})
    copier.scan([page])
    copier.client.post(f"/leftovers/{Leftover.objects.get().pk}/", {"do": "instead"})
    assert (copier.work("Amara"), copier.work("Amara").cutout.is_empty) == (before, False)
    assert (Page.objects.count(), copier.reasons) == (1, [])


def test_a_page_from_elsewhere_is_left_out_and_reveals_nothing(copier, colleague):
    paper = Paper.objects.create(title="Secret test")
    paper.problems.create(label="1", text="Solve x = 1")
    theirs = colleague.classes.create(name="11Z").assignments.create(paper=paper)
    pages = Copier(colleague.client, theirs).booklets(who="none", spares=2)
    Booklet.objects.last().delete()  # As if another school had printed it.
    copier.booklets()
    copier.scan(pages)
    page = copier.client.get(copier.url).text
    assert page.count("It is not from this assignment, so it was left out.") == 2
    assert ("Secret" in page, "11Z" in page, Page.objects.count()) == (False, False, 0)
    assert {(x.image.name, x.booklet) for x in Leftover.objects.all()} == {("", None)}


def test_a_spare_waits_for_its_name_and_names_can_be_swapped(copier):
    *_, first, second = copier.booklets(spares=2)
    copier.write(first, {"1": "6"})
    copier.scan([first, second])
    assert (copier.overview.nameless, copier.assignment.submissions.count()) == (2, 0)
    assert "Missing" not in copier.client.get(copier.url).text
    boxes, url = [f"script-{x.pk}" for x in copier.overview.scripts], f"{copier.url}names/"

    def name(*typed):
        return copier.client.post(url, dict(zip(boxes, typed, strict=True)))

    assert "fits 2 students" in name("o", "").text
    assert "has another script here" in name("zoe", "Zoë").text
    name("zoe", "mun")
    written = copier.work("Zoë")
    name("jose", "zoe")
    assert (copier.work("José"), copier.work("Zoë").cutout.is_empty) == (written, True)


def test_work_that_is_there_already_still_counts(copier, submit):
    typed, pages = submit("x = 6"), copier.booklets()
    copier.write(pages[1], {"1": "5"})
    copier.scan(pages[1:2])
    assert copier.work("José") == typed
    assert [each.problem.label for each in copier.overview.set_aside] == ["1"]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("notes.docx", b"x", "notes.docx is not a PDF"),
        ("scan.pdf", b"%PDF-broken", "scan.pdf: This PDF is damaged"),
        ("scan.pdf", copier_pdf(3), "That is 3 pages. Send up to 2"),
    ],
    ids=["kind", "damaged", "length"],
)
def test_a_bad_upload_is_refused_with_its_cause(copier, monkeypatch, name, content, said):
    monkeypatch.setattr(uploads, "MOST_PAGES", 2)
    assert "Print booklets first" in copier.send(SimpleUploadedFile(name, content)).text
    copier.booklets()
    assert said in copier.send(SimpleUploadedFile(name, content)).text
    assert not Stack.objects.exists()


def test_sorting_goes_on_after_a_dead_worker_and_past_a_page_that_kills_them(copier, monkeypatch):
    monkeypatch.setattr(sorting, "TURN_SECONDS", 0)
    monkeypatch.setattr("tutor.marking.broker.send_all", lambda *_: None)
    files = [as_file(page, f"{n}.jpg") for n, page in enumerate(copier.booklets())]
    copier.send(*files, SimpleUploadedFile("3.jpg", b"no picture"))
    Stack.objects.update(state="running", tries=3, leased_until=timezone.now() - timedelta(1))
    queueing.sweep()
    sort()
    assert (copier.reasons, Page.objects.count()) == (["damaged", "damaged"], 2)


def test_a_page_that_was_printed_by_an_earlier_release_is_still_placed(copier):
    copier.booklets()
    Booklet.objects.filter(student__name__startswith="José").update(token="RELEASEDPAGE")
    copier.send(SimpleUploadedFile("a.png", (FILES / "booklet-page.png").read_bytes()))
    sort()
    assert copier.work("José").cutout.page.is_straight


@pytest.mark.parametrize("how", ["each", "at"])
def test_a_copiers_pdf_can_be_split_after_it_is_imported(client, assignment, how):
    scan = assignment.scans.create(name="all.pdf", draft="of all five", state="done")
    pages = [scan.pages.create(image=as_file(Image.new("L", (9, 9)))) for _ in range(5)]
    client.post(f"/scans/{scan.pk}/split/", {how: 2 if how == "each" else pages[3].pk})
    assert [x.pages.count() for x in Scan.objects.all()] == {"each": [2, 2, 1], "at": [3, 2]}[how]
    assert set(Scan.objects.values_list("draft", "state")) == {("", "open")}


def give(copier, name, number=1):
    student = copier.assignment.school_class.current_students().get(name__startswith=name)
    sent = {"do": "place", "student": student.pk, "number": number}
    copier.client.post(f"/leftovers/{Leftover.objects.first().pk}/", sent)
    return student


def test_a_page_that_is_given_by_hand_is_cut_only_by_its_own_boxes(copier):
    (spare,) = copier.booklets(who="none", spares=1)
    copier.scan([spare, spare.rotate(180), without_codes(spare.copy())])
    printed = copier.assignment.layouts.get()
    worksheet = copier.assignment.layouts.create(is_drawn=True, page_count=1)
    for student in copier.assignment.school_class.current_students():
        placing.new_scan(worksheet.booklets.create(student=student))
    given = [give(copier, name) for name in ("José", "Zoë")]
    pages = Page.objects.filter(scan__student__in=given)
    assert [(x.scan.booklet.layout, x.is_straight) for x in pages] == [(printed, True)] * 2

    (reprint,) = copier.booklets(who=given[0].pk)
    assert pages_named(codes_in(np.asarray(reprint)))


def test_choosing_a_student_for_a_repeated_page_cannot_replace_the_first(copier):
    page = copier.booklets()[0]
    copier.scan([page, page.rotate(180)])
    shown = html.fromstring(copier.client.get(f"/leftovers/{Leftover.objects.get().pk}/").text)
    assert shown.xpath("//form[.//select]//button/@value") == ["place"]


def test_a_problem_that_a_colleague_has_printed_cannot_be_deleted(copier, colleague):
    assignment, problem = copier.assignment, copier.assignment.paper.problems.first()
    url = f"/assignments/{assignment.pk}/problems/{problem.pk}/delete/"
    copier.booklets(who="none", spares=1)
    assert "It has boxes on paper" in copier.client.get(url).text
    theirs = colleague.classes.create(name="11Z").assignments.create(paper=assignment.paper)
    Copier(colleague.client, theirs).booklets(who="none", spares=1)
    assert "has this problem on paper" in copier.client.post(url, follow=True).text


def test_photos_are_taken_in_the_order_of_their_numbers(assignment):
    names = ["IMG_9.jpeg", "IMG_10_HDR.jpg", "IMG_11.jpg"]
    stack = uploads.store(assignment, [SimpleUploadedFile(x, b"x") for x in reversed(names)])
    assert [name for name, _ in stack.sources] == names


def test_a_split_scan_is_still_one_import_and_takes_no_earlier_reading(client, assignment, teacher):
    scan = assignment.scans.create(name="all.pdf", state="queued")
    for _ in range(3):
        scan.pages.create(image=as_file(Image.new("L", (9, 9))))
    made = {"scans.Scan": [scan.pk]}
    record = assignment.imports.create(school_class=assignment.school_class, made=made)
    row, lease = Scan.objects.filter(pk=scan.pk), timedelta(1)
    reader = leases.claim(row, "queued", lease)
    client.post(f"/scans/{scan.pk}/split/", {"each": 1})
    leases.claim(row, "open", lease)
    assert not leases.held(reader)
    record.refresh_from_db()
    Undoing(record, teacher).carry_out()
    assert not Page.objects.exists()
