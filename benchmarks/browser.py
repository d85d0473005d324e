"""A real Chromium."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

# The first is far lighter: the others draw a whole window even when headless.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")
# A click can miss its button while the page glides.
OPTIONS = ["--disable-gpu", "--disable-smooth-scrolling"]


@contextmanager
def chromium() -> Iterator[Browser]:
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert program, "Install Chromium, and put it on the PATH."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=OPTIONS)
        yield browser
        browser.close()


def new_page(browser: Browser) -> Page:
    """With cookies and storage of its own."""
    return browser.new_page(viewport={"width": 1200, "height": 800})


@contextmanager
def browser_page() -> Iterator[Page]:
    with chromium() as browser:
        yield new_page(browser)
