import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright
from render.phone import CHROMIUM, WEBKIT, in_webkit, made


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("no Chromium or Chrome on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def phone(browser):
    """Opens a command's page at 360 px. It may ask for nothing else, and raise no error."""
    strays, pages = [], []

    def show(line, **settings):
        address = made(line)
        pages.append(page := browser.new_page(viewport={"width": 360, "height": 740}, **settings))
        page.on("request", lambda request: request.url == address or strays.append(request))
        page.on("pageerror", lambda error: strays.append(error))
        page.goto(address)
        return page

    yield show
    for page in pages:
        page.close()
    assert strays == []


SELENIUMS_OWN = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture(
    params=["chromium", pytest.param("webkit", marks=[pytest.mark.slow, SELENIUMS_OWN])]
)
def any_phone(request):
    if request.param == "webkit" and not (WEBKIT and os.environ.get("DISPLAY")):
        pytest.skip("needs WebKitWebDriver on PATH, and a display")
    with ExitStack() as stack:
        yield (
            request.getfixturevalue("phone")
            if request.param == "chromium"
            else lambda line: stack.enter_context(in_webkit(line))
        )
