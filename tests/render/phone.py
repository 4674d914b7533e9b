"""A phone page in a real browser: Chromium, or among the slow tests WebKit."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from manual import RELEASED
from terminal import run

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
WEBKIT = shutil.which("WebKitWebDriver")
_TAP = """labels => {
    const label = key => key.dataset.key;
    const all = selector => [...document.querySelectorAll(selector)];
    const usable = () => all("button[aria-disabled=false], select:enabled");
    for (const wanted of labels) {
        const [name, value] = wanted.split(": ");
        const key = usable().find(key => label(key) == name);
        if (!key) throw Error(`no key ${wanted}`);
        if (value) {
            key.value = value;
            key.dispatchEvent(new Event("change"));
        } else key.click();
    }
    return {
        lines: all("#answer > *").map(line => line.textContent),
        keys: usable().map(label),
        pressed: all("button[aria-pressed=true]").map(label),
        cups: all(".cup").map(cup => Number(cup.textContent)),
        hand: all(".hand .die").map(die => Number(die.getAttribute("aria-label"))),
        named: all("select").map(choice => Number(choice.value)),
    };
}"""


class Screen:
    """What shows after some taps. One round trip is quicker than a click each."""

    def __init__(self, page, *labels):
        vars(self).update(page.evaluate(_TAP, list(labels)))


def tap(page, words):
    return Screen(page, *filter(None, words.split(", ")))


def dealt(hand):
    return ", ".join(f"die {face}" for face in hand)


def bid(written):
    quantity, face = str(written).split("x")
    return f"quantity {quantity}, bid on {face}s"


def reopened(phone, file, line):
    """A page that finds what a released one stored."""
    kept = json.loads((RELEASED / "files" / file).read_text())[line]
    page = phone(line)
    # Chromium now and then drops what a file's page stores just before a reload.
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(kept['stored'])})")
    page.reload()
    return page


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
        page.implicitly_wait(10)  # this driver returns before a module has run
        page.find_element("id", "answer")
        yield page
