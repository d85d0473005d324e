"""The sample class, from its grid to its feedback, in Chromium."""

import csv
import re

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from analytics.urls import PAGES
from tests.helpers import FILES
from tests.running import (
    accessibility_faults,
    confirm_import,
    decide_the_open_points,
    drop,
    fill,
    key,
    press,
)
from tests.tutor.intake.making import photo

SOLUTIONS = 173


def test_the_sample_class_is_reviewed_by_keyboard_and_handed_back(page, sample, record_property):
    page.get_by_role("link", name="Review", exact=True).focus()
    key(page, "Enter")
    heading = page.locator("h1").inner_text()
    problem, student = re.fullmatch(r"Problem (\d) (.+)", heading).groups()

    decide_the_open_points(page)
    key(page, "a")
    key(page, "u")
    expect(page.locator("h1")).to_have_text(heading)
    page.keyboard.press("w")
    expect(page.locator(".why").first).to_be_visible()
    for name, text in (("m", "1.5"), ("c", "Ask about tickets, please")):
        page.keyboard.press(name)
        page.keyboard.type(text)
        page.keyboard.press("Escape")
    key(page, "Control+Enter")
    key(page, "p")
    decisions = 2
    while page.locator("#save").count() and decisions <= SOLUTIONS:
        decide_the_open_points(page)
        key(page, "a")
        decisions += 1
    record_property("decisions", decisions)
    assert decisions <= SOLUTIONS / 3

    key(page, "h")
    with page.expect_download() as download:
        press(page, "CSV")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = {row["Name"]: row for row in csv.DictReader(file)}
    assert rows[student][f"Problem {problem} (/3)"] == "1.5"
    assert "Ask about tickets, please" in rows[student]["Feedback"]
    assert all(row["Total"] for row in rows.values())
    press(page, "Print")
    sheet = page.locator(".feedback").filter(has_text=student)
    expect(sheet).to_contain_text(f"Problem {problem} (1.5/3)")
    expect(sheet).to_contain_text("Ask about tickets, please")


def test_every_page_is_accessible_and_fits_a_phone(page, sample):
    faults = []

    def audit():
        page.wait_for_load_state()
        for width in (768, 360):
            page.set_viewport_size({"width": width, "height": 800})
            try:
                page.wait_for_function(
                    "() => document.documentElement.scrollWidth <= innerWidth", timeout=5000
                )
            except PlaywrightTimeout:
                faults.append((page.url, f"wider than {width}"))
        faults.extend(accessibility_faults(page))

    def visit(*paths):
        for path in paths:
            page.goto(sample.url + path)
            audit()

    press(page, "Import work")
    drop(page, {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo()})
    expect(page.locator(".thumbnails")).to_be_visible()
    audit()
    confirm_import(page)
    for path, file in (("work", "google-forms.csv"), ("roster", "oneroster-users.csv")):
        page.goto(f"{sample.url}classes/1/{path}/")
        drop(page, FILES / file)
        expect(page.locator(".confirm")).to_be_visible()
        audit()
    visit("", "classes/new/", "scans/1/", "imports/1/undo/", "solutions/7/", "solutions/7/text/")
    visit(*(f"classes/1/{x}" for x in ("", "assignments/new/", "delete/", "teachers/", "log/")))
    visit("school/")
    fill(page, Username="mr-lund")
    press(page, "Make their link")
    audit()
    visit(*(f"school/{x}" for x in ("teachers/2/", "students/", "old-work/", "log/")))
    visit("status/", "password/")
    asking = {"projector/": "?stage=2", "student/": "?student=2", "solutions/": "?type=misread"}
    visit(*(f"classes/1/dashboard/{x}{asking.get(x, '')}" for x in PAGES if x != "question/"))
    visit(*(f"enrolments/1/{x}/" for x in ("edit", "move", "merge")))
    on_paper = ("problems/new/", "problems/import/", "paste/", "set/", "desk/?at=9", "hand-back/")
    visit(*(f"assignments/1/{x}" for x in ("", *on_paper)))
    page.get_by_label("Include the drafts").check()
    press(page, "Print")
    expect(page.locator(".feedback").first).to_be_visible()
    audit()
    press(page, "Sign out")
    audit()
    assert faults == []
