"""A stack of paper, in Chromium, against the real server and worker."""

from benchmarks.by_question import Teacher, mark_a_stack
from tests.running import accessibility_faults, key


def test_thirty_scripts_are_marked_in_under_250_keys_and_clicks(page, server, record_property):
    faults = []
    teacher = Teacher(page, look=lambda page: faults.extend(accessibility_faults(page)))
    answers = mark_a_stack(teacher, server, 30)
    record_property("actions", teacher.actions)
    assert (teacher.actions < 250, faults) == (True, [])

    sheets = page.locator(".feedback").evaluate_all(
        "sheets => sheets.map(x => [x.querySelector('h2').innerText,"
        " [...x.querySelectorAll('h3')].map(h => h.innerText.match(/\\((\\d)\\/2/)[1])])"
    )
    given = {(name, n): mark for name, marks in sheets for n, mark in enumerate(marks)}
    assert given == {place: "201"[answer] for place, answer in answers.items()}
    assert page.locator(".handwriting").count() == 60
    assert server.count("marking_decision WHERE pin IS NOT NULL") == 1

    page.goto(f"{server.url}assignments/1/problems/6/rest/")
    key(page, "u")
    page.wait_for_load_state()
    assert page.locator("#left").inner_text() == "1 left"
    key(page, "h")
    page.wait_for_load_state()
    page.keyboard.press("p")
    assert page.get_by_alt_text("The whole page").get_attribute("src").endswith("/nameless/")
    assert [name for name, _ in answers if name in page.content()] == []
