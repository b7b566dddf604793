"""Real Chromium, watched for anything that a page should not do."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
PHONE = {"width": 360, "height": 740}
TELEVISION = {"width": 1920, "height": 1080}

needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed"
)


@contextmanager
def chromium():
    """Yield the browser."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def watched_page(browser, viewport, **options):
    """Return a page that lists its `requests_made`, and its errors as `surprises`."""
    page = browser.new_page(viewport=viewport, has_touch=True, **options)
    page.requests_made = []
    page.surprises = []

    def dismiss(dialog):
        page.surprises.append(dialog.message)
        dialog.dismiss()

    def note_breach(message):
        if "Content Security Policy" in message.text:
            page.surprises.append(message.text)

    page.on("request", lambda request: page.requests_made.append(request.url))
    page.on("dialog", dismiss)
    page.on("console", note_breach)
    page.on("pageerror", lambda error: page.surprises.append(error))
    return page
