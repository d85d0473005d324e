"""A student on a phone and their teacher, on the two listeners of `start --share`."""

import httpx2
import pytest
from playwright.sync_api import expect

from benchmarks.deployment import Deployment, wait_until
from tests.running import (
    accessibility_faults,
    key,
    make_class,
    make_first_account,
    press,
    set_problem,
    wait_for_checking,
)

PHONE = {"width": 360, "height": 740}


@pytest.fixture
def shared(migrated):
    with Deployment(migrated) as server:
        server.launch("start", "--port", "0", "--workers", "1", "--share", "127.0.0.1")
        yield server
        assert server.log.read_text() == ""


def open_homework(page, server):
    make_first_account(page, server.url)
    make_class(page, ["José Muñoz", "Zoë O'Neill"])
    set_problem(page, "Solve 3(x - 2) = 12", "x = 6")
    press(page, "Online")
    press(page, "Open it")
    link = page.get_by_label("Link for the class").input_value()
    assert accessibility_faults(page) == []
    press(page, "Students' codes")
    return link, page.locator(".slips li", has_text="José").locator(".secret").inner_text()


def enter(browser, link, code):
    phone = browser.new_context(viewport=PHONE, has_touch=True).new_page()
    phone.on("pageerror", lambda error: pytest.fail(str(error)))
    phone.goto(link)
    phone.get_by_label("Your own code").fill(code)
    press(phone, "Go")
    expect(phone.get_by_role("heading", name="Homework")).to_be_visible()
    return phone


def review_and_release(page, server):
    page.goto(f"{server.url}assignments/1/")
    wait_for_checking(page)
    press(page, "Review")
    page.wait_for_load_state()
    key(page, "a")
    page.goto(f"{server.url}assignments/1/online/")
    press(page, "Release the feedback")
    expect(page.get_by_text("It is released")).to_be_visible()


def line(phone, number):
    return phone.get_by_label(f"Line {number}", exact=True)


def is_sound(phone):
    fits = phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return (accessibility_faults(phone), fits) == ([], True)


def test_from_handing_in_to_putting_it_right(page, shared):
    link, code = open_homework(page, shared)
    phone = enter(page.context.browser, link, code)

    line(phone, 1).press_sequentially("3x - 2 = 12\n3x")
    expect(phone.locator(".reading .katex")).to_have_count(2)
    phone.context.set_offline(True)
    phone.keyboard.type(" = 1")
    expect(phone.get_by_text("There is no connection")).to_be_visible()
    assert is_sound(phone)
    # Only the saves fail now, so what comes back after the reload is the browser's own copy.
    phone.route("**/save/*", lambda route: route.abort())
    phone.context.set_offline(False)
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.reload()
    expect(line(phone, 2)).to_have_value("3x = 1")
    press(phone, "Check and hand in")
    expect(phone.get_by_text("Some of your work is not saved")).to_be_visible()
    phone.unroute_all()
    line(phone, 2).focus()
    phone.keyboard.press("End")
    phone.keyboard.type("4")
    expect(phone.get_by_text("Saved", exact=True)).to_be_visible()
    expect(phone.get_by_text("Some of your work is not saved")).to_be_hidden()

    laptop = enter(page.context.browser, link, code)
    expect(line(laptop, 2)).to_have_value("3x = 14")
    press(phone, "Maths keyboard")
    expect(phone.locator("math-field")).to_be_focused()
    phone.keyboard.type("x=14/3")
    expect(phone.locator(".reading .mfrac")).to_be_visible()
    assert is_sound(phone)
    line(laptop, 2).fill("3x = 15")
    press(laptop, "Use that instead")
    expect(laptop.locator("math-field")).to_have_count(1)

    press(phone, "Check and hand in")
    expect(phone.get_by_text("You cannot change it")).to_be_visible()
    assert is_sound(phone)
    press(phone, "Hand in")
    expect(phone.get_by_text("Your receipt is")).to_be_visible()

    review_and_release(page, shared)
    phone.reload()
    expect(phone.locator(".wrong")).to_contain_text("Look here")
    assert is_sound(phone)
    line(phone, 1).fill("3x - 6 = 12")
    phone.keyboard.type("\n3x = 18\nx = 6")
    press(phone, "Check my try")
    expect(phone.locator(".verdict", has_text="You have put it right")).to_be_focused()
    expect(phone.get_by_role("heading", name="Now try this")).to_be_visible()
    assert is_sound(phone)

    page.goto(f"{shared.url}classes/1/dashboard/")
    expect(page.locator(".who", has_text="Put right unaided")).to_contain_text("José")

    phone.goto("about:blank")
    wait_until(lambda: shared.count("portal_visit WHERE ends_at > datetime('now')") == 1)
    phone.go_back()
    expect(phone.get_by_role("heading", name="Enter your code")).to_be_visible()
    assert is_sound(phone)

    forged = {"X-Forwarded-Host": "127.0.0.1", "X-Forwarded-Proto": "https"}
    with httpx2.Client(base_url=link.split("/s/")[0], headers=forged, trust_env=False) as stranger:
        pages = ("/sign-in/", "/welcome/", "/health/", "/assignments/1/", "/s/../sign-in/")
        assert {stranger.get(each).status_code for each in pages} == {404}
        assert stranger.get("/s/in/").status_code == 200
