"""What a teacher does, in Chromium, against the real server and worker."""

import csv

from playwright.sync_api import expect

from benchmarks.visitor import PASSWORD
from tests.helpers import FILES
from tests.running import (
    confirm_import,
    drop,
    fill,
    make_first_account,
    paste_and_import,
    press,
    solution_link,
    wait_for_checking,
)


def send_file(page, path):
    drop(page, path)
    confirm_import(page)


def set_homework(page, roster):
    press(page, "Make a class")
    fill(page, Class_name="9B Maths")
    press(page, "Save")
    press(page, "Import a roster")
    send_file(page, roster)

    press(page, "Make an assignment")
    fill(page, Title="Homework")
    press(page, "Next: add problems")
    fill(page, Problem="Solve 3(x - 2) = 12", Key="x = 6", Topic="Brackets", Marks="2")
    fill(page, Worked_solution="3x - 6 = 12\n3x = 18\nx = 6")
    press(page, "Save and add another")
    expect(page.get_by_label("Label")).to_have_value("2")
    fill(page, Problem="Solve -2x + 1 < 7")
    press(page, "Save")


def test_from_signing_in_to_the_dashboard(page, server):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    make_first_account(page, server.url)
    press(page, "Sign out")
    fill(page, Username="ms-okafor", Password=PASSWORD)
    press(page, "Sign in")
    set_homework(page, FILES / "excel-windows.csv")

    press(page, "Import work")
    send_file(page, FILES / "one-row-each.csv")
    wait_for_checking(page)
    expect(solution_link(page, "José Muñoz", 1)).to_contain_text("Correct")

    solution_link(page, "Zoë O'Neill", 1).click()
    expect(page.locator(".finding")).to_contain_text("Rule misused")
    expect(page.locator(".tag")).to_contain_text(
        ["Wrong", "Fixed", "Carried", "Reworked", "Carried", "Reworked"]
    )
    expect(page.locator(".fixed .katex-html .changed")).to_have_text("6")

    press(page, "Homework")
    press(page, "Paste one")
    page.get_by_label("Student").select_option(label="Sam Null (pupil01400@school.example)")
    page.get_by_label("Problem").select_option(label="1")
    fill(page, Solution="3x - 6 = 12\n3x = 18\nx = 5")
    press(page, "Check it")
    expect(page.locator(".tag")).to_contain_text(["Right", "Kept", "Right", "Kept", "Wrong"])
    expect(page.locator(".fixed .katex-html .changed")).to_have_text("6")

    press(page, "9B Maths")
    press(page, "Dashboard")
    press(page, "Kinds of mistake")
    expect(page.locator("#by-problem .ytick")).to_contain_text(["2 in 4", "1 in 2"])
    expect(page.locator(".legend").first).to_contain_text("Rule misused")
    assert all(url.startswith(server.url) for url in requested)


def test_a_question_in_parts_and_a_required_form(page, server):
    make_first_account(page, server.url)
    set_homework(page, FILES / "plain.csv")
    press(page, "Add a problem")
    fill(page, Label="3a", Shared_opening="A floor is 12 m long and 7 m wide.")
    fill(page, Problem="Find its area.", Key="84")
    press(page, "Save and add another")
    expect(page.get_by_label("Label")).to_have_value("3b")
    fill(page, Problem="Tiles cost £3 a square metre. Find the cost.", Key="252")
    press(page, "Save and add another")

    expect(page.get_by_label("3b")).to_be_checked()
    fill(page, Label="4", Problem="Work out 1/2 + 1/4 in its simplest form.", Key="3/4")
    expect(page.get_by_label("3b")).not_to_be_checked()
    expect(page.locator("option:checked")).to_have_text("as the wording asks: in its simplest form")
    press(page, "Save")

    press(page, "Import work")
    rows = ["3b,74 × 3 = 222", "3a,12 × 7 = 74", "4,4/8 + 2/8 = 6/8"]
    table = "Student,Problem,Solution" + "".join(f"\nSam Null,{row}" for row in rows)
    paste_and_import(page, table)
    expect(solution_link(page, "Sam Null", 4)).to_contain_text("Follows on from 3a")
    expect(solution_link(page, "Sam Null", 5)).to_contain_text("Wrong form")

    press(page, "Edit problem 4")
    page.get_by_label("Give the answer").select_option(label="in any form")
    press(page, "Save")
    expect(solution_link(page, "Sam Null", 5)).to_contain_text("Correct")


def test_hostile_writing_stays_text_and_holds_nobody_up(page, server, tmp_path):
    name = "<img src=x><b>Bo</b>"
    uncheckable = {
        "Tower": "9^9^9^9",
        "Factorial": "1000000!",
        "Brackets": "(" * 5000 + "1" + ")" * 5000,
        "Import": "__import__('os')",
        "Command": f"__import__('os').mkdir('{tmp_path / 'ran'}')",
    }
    markup = r"<script>alert(1)</script> $\href{/sign-out/}{x}$ $\htmlClass{sheet}{x}$"
    solutions = uncheckable | {"Markup": markup, name: "3x - 2 = 12\n3x = 14\nx = 14/3"}
    table = tmp_path / "work.csv"
    with table.open("w", newline="") as file:
        rows = [(student, "1", text) for student, text in solutions.items()]
        csv.writer(file).writerows([("student", "problem", "solution"), *rows])

    make_first_account(page, server.url)
    set_homework(page, roster=table)
    press(page, "Import work")
    send_file(page, table)
    wait_for_checking(page)

    expect(solution_link(page, name, 1)).to_contain_text("Rule misused")
    for student in uncheckable:
        solution_link(page, student, 1).click()
        expect(page.locator(".tag")).to_have_text(["? Not checked"])
        press(page, "Homework")
    assert not (tmp_path / "ran").exists()

    solution_link(page, "Markup", 1).click()
    expect(page.locator("pre")).to_have_text(markup)
    expect(page.locator(".working").locator("a, script, .sheet")).to_have_count(0)

    press(page, "9B Maths")
    press(page, "Dashboard")
    press(page, "Kinds of mistake")
    expect(page.locator(".heat-map")).to_contain_text(name)
