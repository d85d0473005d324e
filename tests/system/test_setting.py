"""From a teacher's own paper to an assignment that is ready for work, in Chromium."""

from base64 import b64encode

from playwright.sync_api import expect

from tests.running import confirm_import, drop, fill, make_first_account, press
from tests.tutor.intake.papers import FILES, TRIANGLE

COUNT_ACTIONS = """
for (const kind of ["click", "change"]) {
  addEventListener(kind, () => (sessionStorage.actions = +(sessionStorage.actions ?? 0) + 1), true);
}"""
PASTE = """async (base64) => {
  const clipboardData = new DataTransfer();
  const bytes = Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));
  clipboardData.items.add(new File([bytes], "image.png", { type: "image/png" }));
  document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


def test_a_word_paper_and_its_scheme_become_a_ready_assignment(page, server):
    make_first_account(page, server.url)
    press(page, "Make a class")
    fill(page, Class_name="9B")
    page.add_init_script(COUNT_ACTIONS)
    press(page, "Save")

    press(page, "Make an assignment")
    fill(page, Title="Autumn test")
    press(page, "Next: add problems")
    press(page, "Import a paper and its mark scheme")
    drop(page, [{"name": x, "mimeType": "", "buffer": data} for x, data in FILES.items()])
    expect(page.get_by_text("Check problem 4, below")).to_be_visible()
    confirm_import(page)
    expect(page.locator("#readiness")).to_contain_text("Problem 4: Check the key")
    press(page, "Problem 4")
    press(page, "Use this key and worked solution")
    expect(page.get_by_label("Key", exact=True)).to_have_value("x = 5")
    press(page, "Save")

    expect(page.locator("#readiness")).to_contain_text("No fault was found")
    expect(page.locator("#readiness")).to_contain_text("24 marks")
    assert int(page.evaluate("sessionStorage.actions")) < 15
    for alt in ("A right-angled triangle", "A rectangle"):
        expect(page.get_by_alt_text(alt).first).to_have_js_property("naturalWidth", 440)

    press(page, "Add a problem")
    fill(page, Problem="Solve x^2 - 5x + 6 = 0")
    press(page, "Use this key and worked solution")
    expect(page.get_by_label("Key", exact=True)).to_have_value("x = 2 or x = 3")
    press(page, "Draft a mark scheme")
    expect(page.get_by_role("heading", name="Mark scheme: ")).to_be_visible()
    page.evaluate(PASTE, b64encode(TRIANGLE).decode())
    fill(page, What_it_shows="A pasted triangle")
    press(page, "Save")
    expect(page.get_by_alt_text("A pasted triangle")).to_have_js_property("naturalWidth", 440)
