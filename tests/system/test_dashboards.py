"""The sample class's dashboards, in Chromium."""

import re

from playwright.sync_api import expect

from tests.running import press


def test_from_a_bar_to_its_solutions_and_from_a_mistake_to_the_projector(page, sample):
    page.goto(f"{sample.url}classes/1/dashboard/trends/")
    expect(page.locator("#success .point")).to_have_count(5)
    expect(page.locator(".histories li").first).to_contain_text("Came back")

    press(page, "Kinds of mistake")
    page.get_by_label("Hide names").check()
    with page.expect_navigation():
        press(page, "Show")
    bar = page.locator("#by-problem .bartext").get_by_text("7", exact=True)
    bar.scroll_into_view_if_needed()
    bar.hover(force=True)
    bar.click(force=True)
    expect(page.locator("h1")).to_have_text("7 solutions")
    expect(page.locator(".listed h2")).to_have_text([re.compile(r"Student \d+ Problem 5")] * 7)
    expect(page.locator(".listed").first).to_contain_text("Inequality not reversed")

    press(page, "Reteach")
    page.wait_for_load_state()
    press(page, "Show the class: Inequality not reversed")
    for heading in ("Where does this go wrong?", "Inequality not reversed", "Now you try"):
        expect(page.locator("h1")).to_have_text(heading)
        expect(page.locator(".projector .katex").first).to_be_visible()
        assert page.evaluate("document.fullscreenElement !== null")
        page.keyboard.press("ArrowRight")
    expect(page.get_by_text("Answer:")).to_be_visible()
    press(page, "Close")
    press(page, "Starter sheet")
    expect(page.locator(".starter .both")).to_have_count(3)
