"""A phone page in a real browser: Chromium, or among the slow tests WebKit."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from terminal import run

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
WEBKIT = shutil.which("WebKitWebDriver")
_TAP = """labels => {
    const label = key => key.dataset.key;
    const usable = () => [...document.querySelectorAll("button[aria-disabled=false]")];
    for (const wanted of labels) {
        const key = usable().find(key => label(key) == wanted);
        if (!key) throw Error(`no key ${wanted}`);
        key.click();
    }
    const lines = [...document.querySelectorAll("#answer > *")].map(line => line.textContent);
    const pressed = [...document.querySelectorAll("button[aria-pressed=true]")];
    const ways = [...document.querySelectorAll(".ways > *")];
    const parts = ways.map(way => [...way.children].map(part => part.textContent));
    return [lines, usable().map(label), pressed.map(label), parts, state];
}"""


class Screen:
    """What shows after some taps. One round trip is quicker than a click each."""

    def __init__(self, page, *labels):
        lines, self.keys, self.pressed, self.ways, self.state = page.evaluate(_TAP, list(labels))
        self.lines = [line.replace("×", "x") for line in lines]

    def numbers(self, start):
        return {int(key.split()[-1].rstrip("s")) for key in self.keys if key.startswith(start)}


def made(line):
    assert run(f"{line} -o page.html").code == 0
    return Path("page.html").resolve().as_uri()


@contextmanager
def in_webkit(line):
    """It needs a display: run under xvfb-run where there is none."""
    webdriver = pytest.importorskip("selenium.webdriver")

    class Page(webdriver.WebKitGTK):
        def evaluate(self, function, argument=None):
            return self.execute_script(f"return ({function})(arguments[0])", argument)

    with Page(service=webdriver.WebKitGTKService(WEBKIT)) as page:
        page.get(made(line))
        yield page
