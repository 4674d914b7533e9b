"""What both games' phone pages share: their layout, their labels, and the sheet below."""

import io
import shlex
from itertools import pairwise
from pathlib import Path

import pypdf
import pytest
from render.phone import Screen, bid, dealt
from render.test_paper import pieces

from dicecalc import snyd
from dicecalc.document.numbers import percent

SCREENS = [(360, 640, 1), (640, 360, 1), (360, 640, 2), (640, 360, 2)]
# The last taps of each walk give an answer.
WALKS = {
    "perudo --players 4 --each 4": f"{dealt('1234')}, {bid('6x4')}, {bid('9x4')}, palifico",
    "meier": "call 21, dice 41, call 65, dice 65",
}
CUT_OFF = """[...document.querySelectorAll("html, #lookup *")]
    .filter(e => e.clientWidth && e.tagName != "SELECT")
    .filter(e => e.scrollWidth > e.clientWidth + 1 ||
        (e.tagName != "HTML" && e.scrollHeight > e.clientHeight + 4))
    .map(e => e.outerHTML.slice(0, 80))"""
PLACE_IN_PAGE = "e => e.getBoundingClientRect().top + scrollY"


def zoomed(page, width, height, zoom):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(f"document.documentElement.style.fontSize = '{zoom}00%'")
    assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{16 * zoom}px"
    return page


@pytest.mark.parametrize(("width", "height", "zoom"), SCREENS)
@pytest.mark.parametrize("line", WALKS)
@pytest.mark.slow("640-360")
def test_no_part_of_an_answer_is_cut_off_and_the_keys_stay_put(phone, line, width, height, zoom):
    page = zoomed(phone(f"sheet {line}"), width, height, zoom)
    for name in WALKS[line].split(", "):
        key = page.locator(f'[data-key="{name}"]')
        key.evaluate("key => key.scrollIntoView({block: 'start'})")
        before = key.evaluate(PLACE_IN_PAGE)
        Screen(page, name)
        if not name.startswith(("die ", "palifico")):
            assert key.evaluate(PLACE_IN_PAGE) == pytest.approx(before, abs=1), name
        assert page.evaluate(CUT_OFF) == [], name
    # It is all in view, or else it starts at the top of the screen, and scrolls with the page.
    box = page.locator(".result").bounding_box()
    is_pinned = page.locator(".pinned").count()
    assert box["y"] >= -1 and (box["y"] + box["height"] <= height + 1 or not is_pinned)
    assert box["y"] < 1 or box["y"] + box["height"] <= height + 1


def test_the_grid_grows_with_the_text(phone):
    size = "parseFloat(getComputedStyle(document.querySelector('.grid td')).fontSize)"
    page = phone("sheet snyd")
    usual = zoomed(page, 360, 640, 1).evaluate(size)
    assert usual >= 12 and zoomed(page, 360, 640, 2).evaluate(size) >= 1.75 * usual


@pytest.mark.parametrize("line", WALKS)
def test_a_keys_label_has_its_words_and_dice_say_their_face(phone, line):
    page = phone(f"sheet {line}")
    labels = "all => all.map(e => [e.textContent.trim(), e.getAttribute('aria-label')])"
    for name in WALKS[line].split(", "):
        Screen(page, name)
        for words, label in page.eval_on_selector_all("button", labels):
            assert label and words.lower() in label.lower()
        assert page.locator(".die:not([aria-label])").count() == 0


@pytest.mark.parametrize("game", ["perudo", "snyd --players 3", "meier"])
def test_it_prints_on_one_page_in_readable_type(phone, game):
    (printed,) = pypdf.PdfReader(
        io.BytesIO(phone(f"sheet {game}").pdf(prefer_css_page_size=True))
    ).pages
    assert min(piece.size for piece in pieces(printed)) > 8.95
    assert ".at(" not in Path("page.html").read_text("utf-8")  # older iPhones lack it


@pytest.mark.parametrize("game", ["perudo", "meyer"])
def test_headings_run_in_order_and_tables_are_labelled(phone, game):
    page = phone(f"sheet {game}")
    levels = page.eval_on_selector_all("h1, h2, h3, h4", "all => all.map(h => +h.tagName[1])")
    assert levels[0] == 1 and all(b <= a + 1 for a, b in pairwise(levels))
    assert page.locator("table").count() == page.locator("caption:not(:empty)").count() > 0
    assert page.locator("th:not([scope])").count() == 0 == page.locator("#no-script").count()


def test_with_scripts_off_the_grid_is_there_and_is_the_engines(phone):
    page = phone("sheet snyd --players 3", java_script_enabled=False)
    assert "runs no scripts" in page.inner_text("#lookup") and "lowest raise" in page.inner_text(
        "body"
    )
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
@pytest.mark.slow("spree", "players 20")
def test_nothing_scrolls_sideways(phone, line):
    boxes = "[...document.querySelectorAll('html, .tables, .grid, td')]"
    too_wide = f"{boxes}.filter(e => e.scrollWidth > e.clientWidth + 1).length"
    assert phone(line).evaluate(too_wide) == 0


@pytest.mark.slow
def test_light_and_dark(phone):
    colour = "getComputedStyle(document.body).backgroundColor"
    light, dark = (phone("sheet meier", color_scheme=s).evaluate(colour) for s in ("light", "dark"))
    assert light == "rgb(255, 255, 255)" != dark


def test_a_title_stays_text(phone):
    title = "</title><b>Blå</b><script>oops()</script>"
    page = phone(f"sheet meier --title {shlex.quote(title)}")
    assert page.inner_text("h1") == page.title() == f"{title}: Meier"
