import cv2
import numpy as np

from tutor.stacks.geometry import Rect
from tutor.stacks.imaging import ink, worksheets

WHOLE = Rect(0, 0, 1, 1)


def sheet(*questions):
    page = np.full((1100, 780), 255, np.uint8)
    lines = ("Hillside School: Year 9 homework", *questions, "Mathematics department")
    for n, text in enumerate(lines):
        cv2.putText(page, text, (70, 80 + 230 * n), cv2.FONT_HERSHEY_SIMPLEX, 0.7, 0, 2)
        for below in (60, 100, 140):
            page[80 + 230 * n + below :, 70:710][:1] = 0
    return page


def test_a_worksheet_is_known_by_its_words_though_its_rules_have_faded():
    blank = sheet("Solve 4x + 3 = 19", "Work out 15% of 240", "Share 60 in the ratio 2 : 3")
    other = sheet("Expand 5(2y - 3)", "Simplify 3a + 5b - a", "Find the mean of 3, 8 and 10")
    blanks = {1: worksheets.Features.of(blank)}
    faint = (cv2.GaussianBlur(blank, (0, 0), 1.5) * 0.7 + 76).astype(np.uint8)
    assert [bool(worksheets.aligned(each, blanks)) for each in (faint, other)] == [True, False]


def test_scattered_specks_are_not_writing_but_a_line_broken_into_dots_is():
    specks, pencil = (np.full((200, 600), 255, np.uint8) for _ in range(2))
    for n in range(6):
        specks[50:54, 90 * n :][:, :4] = 0
        pencil[50 + 5 * n :, 50:53][:3] = 0
    assert [ink.is_empty(each, WHOLE) for each in (specks, pencil)] == [True, False]


def test_pages_that_differ_by_one_number_are_told_apart():
    pages = [sheet("Solve 4x + 3 = 19", f"Work out 15% of 2{n}0") for n in (3, 8)]
    blanks = dict(enumerate(map(worksheets.Features.of, pages), start=1))
    assert worksheets.aligned(cv2.GaussianBlur(pages[1], (0, 0), 1), blanks)[0] == 2
