"""A real Stepmend and a real browser, for the system tests and the README's screenshot."""

import csv
import io
import sys
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.deployment import MANAGE, Deployment
from benchmarks.visitor import PASSWORD

# Only a bound on a hang: a slow machine must not fail a test.
PATIENCE_SECONDS = 90
expect.set_options(timeout=PATIENCE_SECONDS * 1000)
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}


@contextmanager
def stepmend(folder, command=MANAGE, workers=1, **settings):
    with Deployment(folder, settings, command) as deployment:
        deployment.launch("start", "--port", "0", "--workers", str(workers))
        try:
            yield deployment
        finally:
            print(deployment.log.read_text(), file=sys.stderr)


def accessibility_faults(page):
    found = Axe().run(page, options=WCAG).response["violations"]
    return [(page.url, each["id"], each["nodes"][0]["html"]) for each in found]


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    button.or_(page.get_by_role("link", name=name, exact=True)).click()


def fill(page, **fields):
    for label, text in fields.items():
        page.get_by_label(label.replace("_", " "), exact=True).fill(text)


def make_first_account(page, url):
    page.goto(url)
    page.get_by_label("Username").fill("ms-okafor")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Make my account").click()


def wait_for_checking(page):
    expect(page.get_by_text("Checking has finished")).to_be_visible()


def open_sample_class(page, url):
    make_first_account(page, url)
    page.get_by_role("button", name="Try a sample class").click()
    page.wait_for_url("**/assignments/1/")


def solution_link(page, student, column):
    """The link in the markbook to a student's solution. Columns count from 1."""
    row = page.locator(".markbook tr").filter(has_text=student)
    return row.locator("td").nth(column - 1).get_by_role("link")


def make_class(page, students):
    press(page, "Make a class")
    fill(page, Class_name="9B")
    press(page, "Save")
    press(page, "Import a roster")
    paste_and_import(page, "\n".join(students))


def paste_and_import(page, text):
    page.wait_for_load_state()
    page.get_by_label("Or paste").fill(text)
    press(page, "Preview")
    confirm_import(page)


def drop(page, files):
    page.wait_for_load_state()
    page.get_by_label("Drop").set_input_files(files)


def confirm_import(page):
    with page.expect_navigation():
        press(page, "Import")


def set_problem(page, text, key):
    press(page, "Make an assignment")
    fill(page, Title="Homework")
    press(page, "Next: add problems")
    fill(page, Problem=text, Key=key)
    press(page, "Save")


def upload(page, works):
    table = io.StringIO()
    rows = [(student, "1", text) for student, text in works]
    csv.writer(table).writerows([("Student", "Problem", "Solution"), *rows])
    press(page, "Import work")
    paste_and_import(page, table.getvalue())
    wait_for_checking(page)


def key(page, name):
    """Press a key that leads to another page."""
    with page.expect_navigation():
        page.keyboard.press(name)


def decide_the_open_points(page):
    """By their keys. Each gets nothing."""
    page.wait_for_load_state()
    for point in page.locator(".point:not(:has(:checked))").all()[::-1]:
        name = point.get_attribute("data-key")
        while not page.locator(f".point[data-key='{name}'] [value='0']").is_checked():
            page.keyboard.press(name)
