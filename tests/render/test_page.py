"""Taps the phone page in a real browser."""

import random
import shlex
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from dicecalc import meier, snyd
from dicecalc.document.numbers import percent

from terminal import run

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium or Chrome on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def phone(browser):
    """Opens a command's page at 360 px. It may ask for nothing else, and raise no error."""
    strays, pages = [], []

    def show(line, **settings):
        path = Path("page.html").resolve()
        assert run(f"{line} -o page.html").code == 0
        pages.append(page := browser.new_page(viewport={"width": 360, "height": 740}, **settings))
        page.on("request", lambda request: request.url == path.as_uri() or strays.append(request))
        page.on("pageerror", lambda error: strays.append(error))
        page.goto(path.as_uri())
        return page

    yield show
    for page in pages:
        page.close()
    assert strays == []


def tap(page, label, times=1):
    for _ in range(times):
        page.locator(f'[aria-label="{label}"]').first.click()


@pytest.mark.parametrize("suites", [False, True])
def test_the_snyd_look_up_gives_the_engines_odds(phone, suites):
    page, rng = phone(f"sheet snyd --players 2 --each 4 {'--suites' * suites}"), random.Random(1)
    cups, quantity = [4], 2
    for hand, bid in (("1446", 7), ("3142", 8), ("", 9), ("1", 4)):
        for die in hand:
            tap(page, f"add die {die}")
        cups.append(size := rng.randint(1, 4))
        tap(page, *((f"add cup {size}", 1) if suites else ("more dice", size)))
        tap(page, "more bid" if bid > quantity else "fewer bid", abs(bid - quantity))
        quantity = bid
        for face in (1, 3, 6):
            tap(page, f"face {face}")
            chance = snyd.at_least(bid, face, hand=hand or None, others=cups, suites=suites)
            said = page.inner_text("#answer")
            assert f"{bid}×{face} holds {percent(chance)}\n" in said
            assert f"wins {percent(1 - chance)}," in said
        for die in hand:
            tap(page, f"remove die {die}")


def test_with_suites_it_takes_eight_players_in_a_small_file(phone):
    page = phone("sheet snyd --players 8 --suites")
    assert page.locator('[aria-label="add cup 1"]').is_disabled()
    assert percent(snyd.at_least(12, 4, others=[5] * 7, suites=True)) in page.inner_text("#answer")
    assert Path("page.html").stat().st_size < 400_000


def test_the_meier_look_up_gives_the_engines_odds(phone):
    page = phone("sheet meyer")
    for call in meier.calls():
        tap(page, call)
        assert (
            f"{call} or better: {percent(meier.at_least(call, rules='meyer'))}"
            in page.inner_text("#answer")
        )


def test_with_scripts_off_the_grid_is_there_and_is_the_engines(phone):
    page = phone("sheet snyd --players 3", java_script_enabled=False)
    assert not page.locator("#lookup").is_visible()
    rows = page.locator(".grid").first.locator("tbody tr").all()
    assert len(rows) == 10
    for unseen, row in enumerate(rows, start=1):
        cells = row.locator("td").all_inner_texts()
        chances = [snyd.at_least(need, 4, dice=unseen) for need in range(1, len(cells) + 1)]
        assert cells == [percent(chance, 0)[:-1] * (chance * 100 >= 1) for chance in chances]
        assert row.locator(".even").count() == sum(2 * chance >= 1 for chance in chances)


@pytest.mark.parametrize(
    "line",
    [
        f"sheet perudo --players 8 --exact-call --title {'W' * 80}",
        "sheet snyd --players 20 --each 6",
        "sheet meyer --must-beat --killing-spree",
        "snyd table --hand 1446 --dice 16",
        "claims",
    ],
)
def test_nothing_scrolls_sideways(phone, line):
    boxes = "[...document.querySelectorAll('html, .tables, td')]"
    too_wide = f"{boxes}.filter(e => e.scrollWidth > e.clientWidth + 1).length"
    assert phone(line).evaluate(too_wide) == 0


def test_light_and_dark(phone):
    colour = "getComputedStyle(document.body).backgroundColor"
    light, dark = (phone("sheet meier", color_scheme=s).evaluate(colour) for s in ("light", "dark"))
    assert light == "rgb(255, 255, 255)" != dark


def test_a_title_stays_text(phone):
    title = "</title><b>Blå</b><script>oops()</script>"
    page = phone(f"sheet meier --title {shlex.quote(title)}")
    assert page.inner_text("h1") == page.title() == title
