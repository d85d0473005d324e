"""From a teacher's own files to corrected work, in Chromium."""

from itertools import product

import pytest
from playwright.sync_api import expect

from benchmarks.stand_in import stand_in
from tests.helpers import FILES
from tests.running import (
    confirm_import,
    drop,
    fill,
    make_class,
    make_first_account,
    paste_and_import,
    press,
    set_problem,
    solution_link,
    stepmend,
    wait_for_checking,
)
from tests.tutor.intake.making import copier_pdf, photo, table, zipped

NAMES = ["Amara Obi", "Bruno Silva", "Chen Wei"]


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


@pytest.mark.parametrize("storage", ["embedded", "postgres_url"])
def test_from_a_forms_export_and_no_roster_to_corrected_work(page, migrated, storage, request):
    settings = {} if storage == "embedded" else {"DATABASE_URL": request.getfixturevalue(storage)}
    with stepmend(migrated, **settings) as server:
        make_first_account(page, server.url)
        press(page, "Make a class")
        fill(page, Class_name="9B")
        press(page, "Save")
        press(page, "Import work")
        drop(page, FILES / "microsoft-forms.xlsx")
        expect(
            page.get_by_text("This adds 5 solutions, 3 students and 2 problems.")
        ).to_be_visible()
        page.get_by_label("Solve -2x + 1 < 7", exact=True).first.select_option(label="Leave out")
        expect(page.get_by_text("This adds 3 solutions, 3 students and 1 problem.")).to_be_visible()
        confirm_import(page)
        wait_for_checking(page)
        expect(solution_link(page, "José Muñoz", 1)).to_contain_text("Correct")
        solution_link(page, "Zoë O'Neill", 1).click()
        expect(page.locator(".fixed .katex-html .changed")).to_have_text("6")

        press(page, "9B")
        page.get_by_role("link", name="Undo").click()
        press(page, "Undo it")
        expect(page.get_by_text("No students yet")).to_be_visible()


def form(day, *answers):
    rows = ([f"2026/10/{day} 4:0{n}:00 pm GMT", NAMES[n], x] for n, x in enumerate(answers))
    return file(f"Day {day}.csv", table(["Timestamp", "Name", "Question 1"], *rows).encode())


def test_right_work_is_right_from_a_grown_export_next_weeks_and_typeset_pdfs(page, server):
    def give(upload):
        press(page, "9B")
        press(page, "Import work")
        drop(page, upload)
        confirm_import(page)

    def word(problems):
        press(page, "Import problems or keys")
        paste_and_import(page, problems)

    def assert_all_are_right(problems):
        wait_for_checking(page)
        expect(page.locator(".markbook td a")).to_have_count(3 * problems)
        for name, problem in product(NAMES, range(1, problems + 1)):
            expect(solution_link(page, name, problem)).to_contain_text("Correct")

    make_first_account(page, server.url)
    make_class(page, NAMES)
    first = ("3x = 18\nx = 6", "x - 2 = 4\nx = 6", "3x - 6 = 12\nx = 6")
    give(form(11, *first[:2]))
    word("1. Solve 3(x - 2) = 12\nAnswer: x = 6")
    first_week = page.url
    give(form(18, *["2y = 10\ny = 5"] * 3))
    word("1. Solve 2y + 1 = 11\nAnswer: y = 5")
    assert_all_are_right(1)
    give(form(11, *first))
    expect(page).to_have_url(first_week)
    assert_all_are_right(1)

    press(page, "9B")
    press(page, "Make an assignment")
    fill(page, Title="Typeset")
    press(page, "Next: add problems")
    press(page, "Back to the assignment")
    word(
        "1. Solve x^2 + 3x = 10\n2. Solve 3x + 1 = 15\n"
        "3. A right-angled triangle has shorter sides 3 and 4. Find half its hypotenuse.\n"
        "Answer: 2.5"
    )
    pdfs = (FILES / "typeset" / f"{x}.pdf" for x in ("pdflatex", "chromium", "typst"))
    press(page, "Import work")
    files = {f"{name}.pdf": pdf.read_bytes() for name, pdf in zip(NAMES, pdfs, strict=True)}
    drop(page, file("all.zip", zipped(files)))
    page.get_by_label("4", exact=True).select_option(label="Leave out")
    expect(page.get_by_text("This adds 9 solutions.")).to_be_visible()
    confirm_import(page)
    assert_all_are_right(3)


def test_a_copiers_pdf_is_typed_beside_its_pages(page, server):
    make_first_account(page, server.url)
    make_class(page, ["Amara", "Bruno"])
    press(page, "Make an assignment")
    fill(page, Title="Homework")
    press(page, "Next: add problems")
    press(page, "Back to the assignment")
    press(page, "Import problems or keys")
    paste_and_import(page, "1. Solve 3(x - 2) = 12\nAnswer: x = 6")

    press(page, "Import work")
    drop(page, file("broken.pdf", bytes(10)))
    expect(page.get_by_role("alert")).to_contain_text("This PDF is damaged")
    drop(page, file("class.pdf", copier_pdf(4)))
    page.get_by_label("A scanned PDF").select_option(label="A new student every 2 pages")
    page.get_by_label("class.pdf, page 1 to 2").select_option(label="Amara")
    confirm_import(page)

    press(page, "Amara")
    expect(page.locator(".pages img")).to_have_count(2)
    fill(page, Problem_1="3x - 2 = 12\n3x = ) +")
    expect(page.locator(".as-read .tag")).to_have_text(["", "? Cannot be read"])
    fill(page, Problem_1="3x - 2 = 12\n3x = 14\nx = 14/3")
    expect(page.locator(".as-read .katex")).to_have_count(3)
    press(page, "Confirm")
    page.get_by_label("Student", exact=True).select_option(label="Bruno")
    fill(page, Problem_1="x - 2 = 4\nx = 6")
    press(page, "Confirm")
    expect(solution_link(page, "Amara", 1)).to_contain_text("Rule misused")
    expect(solution_link(page, "Bruno", 1)).to_contain_text("Correct")


def test_a_vision_models_transcript_is_checked_only_once_confirmed(page, migrated):
    with (
        stand_in(lambda _: "3x - 6 = 12\n3x = 18") as model,
        stepmend(migrated, STEPMEND_MODEL=model.url, STEPMEND_MODEL_VISION=model.url) as server,
    ):
        make_first_account(page, server.url)
        make_class(page, ["Amara"])
        set_problem(page, "Solve 3(x - 2) = 12", "x = 6")
        press(page, "Import work")
        drop(page, file("Amara.heic", photo("HEIF")))
        confirm_import(page)
        expect(page.get_by_text("To confirm")).to_be_visible()
        expect(page.get_by_text("No solutions yet")).to_be_visible()
        press(page, "Amara")
        expect(page.get_by_label("Problem 1", exact=True)).to_have_value("3x - 6 = 12\n3x = 18")
        fill(page, Problem_1="3x - 2 = 12\n3x = 14\nx = 14/3")
        press(page, "Confirm")
        expect(solution_link(page, "Amara", 1)).to_contain_text("Rule misused")
    [request] = model.requests
    picture, words = request["messages"][0]["content"]
    assert picture["image_url"]["url"].startswith("data:image/jpeg;base64,")
    assert "Amara" not in words["text"]
