import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks import spoiling
from tests.tutor.stacks.copier import sort
from tutor.printing.papers import question_paper
from tutor.stacks.gathering import runs_in
from tutor.stacks.geometry import Rect
from tutor.stacks.models import Cutout

NAME, WORKING = Rect(0.15, 0.1, 0.7, 0.135), Rect(0.1, 0.55, 0.9, 0.7)
TEXTS = (
    "A train leaves Leeds at {0}:15 and travels {0}0 km at a steady speed. Find when it arrives.",
    "Share £{0}00 between Priya and Quentin in the ratio {0} to 7, and say who has more money.",
)


def draw(copier, *boxes):
    url = f"{copier.url}boxes/"
    seen = copier.client.get(url).context["form"].initial["seen"]
    problems = dict(copier.assignment.paper.problems.values_list("label", "pk"))
    sent = [
        {"number": number, "kind": kind, "problem": problems.get(label), "sides": rect}
        for number, kind, label, rect in boxes
    ]
    return copier.client.post(url, {"boxes": json.dumps(sent), "seen": seen})


@pytest.fixture
def worksheet(copier):
    """Two pages, with a problem on each."""
    for problem, text in zip(copier.assignment.paper.problems.all(), TEXTS, strict=True):
        problem.text, problem.marks = "\n".join(text.format(n) for n in range(2, 10)), 8
        problem.save()
    pdf = question_paper(copier.assignment.paper)
    copier.client.post(f"{copier.url}blank/", {"files": SimpleUploadedFile("blank.pdf", pdf)})
    return pdf


def test_scans_are_lined_up_gathered_and_named(copier, worksheet):
    draw(copier, (1, "name", "", NAME), (1, "working", "1", WORKING))
    pages = [*spoiling.printed(worksheet), *spoiling.printed(worksheet)]
    spoiling.write_in(pages[0], WORKING, ["12 + 3", "= 15"], copier.chance)
    spoiling.write_in(pages[3], WORKING, ["7"], copier.chance)
    pdf = spoiling.as_pdf(spoiling.copied(page, copier.chance) for page in pages)
    copier.send(SimpleUploadedFile("scan.pdf", pdf))
    sort()
    scripts = copier.overview.scripts
    assert [[page.number for page in each.scan.pages.all()] for each in scripts] == [[1, 2]] * 2
    typed = {f"script-{x.pk}": name for x, name in zip(scripts, ("zo", "am"), strict=True)}
    copier.client.post(f"{copier.url}names/", typed)

    Cutout.objects.update(transcript="15", state="done")
    draw(copier, (1, "name", "", NAME), (1, "working", "1", WORKING), (2, "working", "2", WORKING))
    assert copier.work("Zoë").cutout.transcript == "15"
    empty = [
        copier.work(name, label).cutout.is_empty for name in ("Zoë", "Amara") for label in "12"
    ]
    assert (empty, Cutout.objects.count()) == ([False, True, True, False], 4)
    draw(copier, (1, "name", "", NAME), (1, "working", "1", WORKING.grown(3)))
    assert set(Cutout.objects.values_list("transcript", "state")) == {("", "open")}
    blank = {"files": SimpleUploadedFile("blank.pdf", worksheet)}
    assert (
        "Nothing was changed" in copier.client.post(f"{copier.url}blank/", blank, follow=True).text
    )


def test_boxes_that_make_no_sense_are_refused(copier, worksheet):
    assert "needs a box for its working" in draw(copier, (1, "answer", "1", WORKING)).text
    for box in (
        (3, "working", "1", WORKING),
        (1, "working", "9", WORKING),
        (1, "name", "", [0, 0, 2, 1]),
    ):
        assert "Reload the page" in draw(copier, box).text
    assert not copier.overview.can_scan


def test_replacing_the_blank_copy_keeps_its_boxes(copier, worksheet):
    draw(copier, (2, "working", "2", WORKING))
    copier.client.post(f"{copier.url}blank/", {"files": SimpleUploadedFile("new.pdf", worksheet)})
    assert [(x.number, x.rect) for x in copier.overview.worksheet.boxes.all()] == [(2, WORKING)]


@pytest.mark.parametrize(
    ("numbers", "length", "starts"),
    [
        ([1, 2, 1, 2], 2, [0, 2]),
        ([2, 1, 2, 1], 2, [0, 2]),
        ([2, 1, 2, 1, 2], 2, []),
        ([1, 2, 1, 2, 1, None, 1, 2, 1, 2], 2, [0, 2, 6, 8]),
        ([None, 2, 1, 2, 1, None, None, 2, 1, 2], 2, [2, 8]),
        ([None, 2, 1, 2, 1, 2, 1, None], 2, [2, 4]),
        ([1, 2, 2, 1, 2, 1, *[1, 2] * 8], 2, [0, *range(6, 22, 2)]),
        ([1, 2, 2, 1, 2, 1, 1, *[1, 2] * 10], 2, [0, *range(7, 27, 2)]),
        ([1, 2, 1, 2, 2, 1, 2, 1, 2], 2, [0, 2, 5, 7]),
        ([1, 1, 2, 2, 1, 2], 2, []),
        ([2, 3, *[1, 2, 3] * 3], 3, [2, 5, 8]),
    ],
)
def test_pages_are_gathered_only_where_their_order_is_plain(numbers, length, starts):
    assert [run[0] for run in runs_in(numbers, length)] == starts
