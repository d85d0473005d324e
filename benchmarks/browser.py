"""A real Chromium."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

# The first is far lighter: the others draw a whole window even when headless.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")


@contextmanager
def browser_page() -> Iterator[Page]:
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert chromium, "Install Chromium, and put it on the PATH."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield browser.new_page(viewport={"width": 1200, "height": 800})
        browser.close()
