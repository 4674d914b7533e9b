"""Taps the phone page in a real browser."""

import json
import re
import shlex
import shutil
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import sync_playwright

from dicecalc import snyd
from dicecalc.arena.play import choose
from dicecalc.document.numbers import percent
from dicecalc.meier.answers.advice import advice_words
from dicecalc.meier.notation import ROLL
from dicecalc.meier.play import players as meier_players
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.players import PLAYERS
from dicecalc.snyd.rules import RULEBOOK
from dicecalc.snyd.seat import Seat

from released.record import HERE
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


def tap(page, *labels):
    """Each key must be there to be seen and used. One round trip is quicker than a click each."""
    page.evaluate(
        """labels => labels.forEach(label => {
            const key = document.querySelector(`[aria-label="${label}"]`);
            if (key.hidden || key.getAttribute("aria-disabled") == "true") throw Error(label);
            key.click();
        })""",
        labels,
    )
    return page.inner_text("#answer").splitlines()


def usable(page, start):
    keys = f'button[aria-label^="{start}"][aria-disabled=false]:not([hidden])'
    labels = page.eval_on_selector_all(keys, "keys => keys.map(key => key.ariaLabel)")
    return {int(re.search(r"\d+", label)[0]) for label in labels}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rules": "perudo"},
        {"suites": True, "exact_call": True, "raising": "one-number"},
        {"jokers_until_bid": True, "ones": "high", "raising": "higher-face"},
    ],
)
@pytest.mark.usefixtures("_one_endgame")
@pytest.mark.slow("options[123]")
def test_whole_games_of_snyd_by_tapping(phone, options):
    house, dice, compared = RULEBOOK.resolve(options), Random(3), 0
    page = phone(f"sheet {' '.join(RULEBOOK.words(house))} --players 4 --each 3")
    for _ in range(2):
        cups, opener = [3] * 4, 0
        assert tap(page, "4 players") == ["Tap your dice", "3 to go."]
        while cups[0] and any(cups[1:]):
            rules = replace(house, palifico=house.perudo and dice.random() < 0.3)
            round = SnydContest(rules, [3] * 4).deal(cups, opener, dice)
            said = tap(page, *["palifico"] * rules.palifico, *(f"die {d}" for d in round.hands[0]))
            while not round.is_over:
                seat = Seat.to_move(round)
                if round.turn == 0:
                    compare(said, seat)
                    compared += 1
                legal = round.legal_moves()
                assert usable(page, "bid on") == {m.face for m in legal if isinstance(m, Bid)}
                move = dice.choice([*PLAYERS["liar"](seat), legal[0], legal[:2][-1]])
                if isinstance(move, Bid):
                    said = tap(page, f"bid on {move.face}s", f"quantity {move.quantity}")
                    same = {m.quantity for m in legal if isinstance(m, Bid) and m.face == move.face}
                    assert usable(page, "quantity") == same
                round = round.play(move)
            who = round.turn if round.loser is None else round.loser
            tap(page, *["calza"] * (round.loser is None), f"seat {who + 1}" if who else "me")
            cups, opener = round.next_cups, round.next_opener
            assert page.locator(".seats small").all_text_contents()[:4] == [
                f"{n} left" for n in cups
            ]
        assert "over" in page.inner_text("#answer")
    assert compared > 3


def compare(said, seat):
    (move,), counting = PLAYERS["card"](seat), vars(seat.rules.after(seat.history))
    table = {"hand": seat.hand, "others": seat.others} | counting
    words = f"{'Bid' if seat.last else 'Open with'} {move}" if move != "bluff" else "Call bluff"
    text = "\n".join(said).replace("×", "x")
    assert text.splitlines()[0] == words
    figures = re.findall(r"(\d+x\d) (?:holds )?([<>\d.]+%)", text)
    assert figures and all(shown == percent(snyd.at_least(bid, **table)) for bid, shown in figures)
    exact = seat.last and "exact" in seat.legal_moves()
    assert re.findall(r"exact (.*%)", text) == (
        [percent(snyd.exactly(seat.last, **table))] if exact else []
    )


def test_the_game_outlives_a_reload_and_can_be_undone(phone):
    page = phone("sheet perudo --players 2 --each 2")
    before = tap(page, "die 1", "die 4", "bid on 4s", "quantity 3", "bid on 1s")
    assert before[1].startswith("2×1 holds") and usable(page, "die") == set()
    assert tap(page, "me") == ["Tap your dice", "1 to go."]
    page.reload()
    assert tap(page, "undo") == before
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page.reload()
    assert tap(page, "die 1") == ["Tap your dice", "1 to go."]


@pytest.mark.parametrize(("width", "height", "zoom"), [(360, 740, 1), (740, 360, 1), (360, 740, 2)])
@pytest.mark.slow("360-740-1")
def test_the_answer_stays_in_view_and_keys_stay_put(phone, width, height, zoom):
    page = phone("sheet perudo --players 4 --each 4")
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(f"document.body.style.fontSize = '{16 * zoom}px'")
    places = "[...document.querySelectorAll('button')].map(key => [key.offsetLeft, key.offsetTop])"
    before = page.evaluate(places)
    for label in ("die 1", "die 2", "die 3", "die 4", "bid on 4s", "quantity 16", "me"):
        page.click(f'[aria-label="{label}"]')
        assert page.evaluate("document.activeElement.ariaLabel") == label
        assert 0 <= page.locator("#answer span").first.bounding_box()["y"] < height - 30
        assert page.evaluate(places) == before


@pytest.mark.parametrize(("line", "serves"), [("--suites --exact-call", 8), ("", 10)])
@pytest.mark.slow("suites")
def test_a_page_serves_its_players_or_says_so_in_a_small_file(phone, line, serves):
    page = phone(f"sheet snyd --players 10 {line}")
    assert max(usable(page, "seat")) == serves
    assert ("serves 8 players at most" in page.inner_text("#lookup")) == (serves == 8)
    assert Path("page.html").stat().st_size < 600_000


@pytest.mark.parametrize(
    ("preset", "player"), [("meyer", "advice"), ("maxchen", "advice"), ("meier", "card")]
)
@pytest.mark.slow("maxchen", "card")
def test_rounds_of_meier_by_tapping(phone, preset, player):
    page, dice, rules = phone(f"sheet {preset}"), Random(1), MEIER.resolve({"rules": preset})
    assert "%" not in page.inner_text("#answer")
    for players in (4, 4, 4, 3, 3, 2, 2):
        contest = MeierContest(rules, [1] * players)
        round = contest.deal(contest.start, 0, dice)
        said = tap(page, f"{players} players", "new round")
        while not round.is_over:
            seat, calls = contest.view(round), round.calls
            said = tap(page, "my throw", str(seat.have)) if seat.have else said
            mix = meier_players.PLAYERS[player](seat._replace(history=seat.history[-2:]))
            assert said[0] == advice_words(mix, seat) or not (seat.have or calls)
            move = choose(mix, dice)
            round = contest.play(round, ROLL if str(move).endswith("passed") else move, dice)
            if round.calls != calls:
                said = tap(page, str(round.calls[-1].call), *["blind"] * (move == "rethrow"))


@pytest.mark.parametrize("game", ["perudo", "meyer"])
def test_headings_run_in_order_and_tables_are_labelled(phone, game):
    page = phone(f"sheet {game}")
    levels = page.eval_on_selector_all("h1, h2, h3, h4", "all => all.map(h => +h.tagName[1])")
    assert levels[0] == 1 and all(b <= a + 1 for a, b in pairwise(levels))
    assert page.locator("table").count() == page.locator("caption:not(:empty)").count() > 0
    assert page.locator("th:not([scope])").count() == 0 == page.locator("#no-script").count()


def test_with_scripts_off_the_grid_is_there_and_is_the_engines(phone):
    page = phone("sheet snyd --players 3", java_script_enabled=False)
    assert "runs no scripts" in page.inner_text("#lookup") and "How to play" in page.inner_text(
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
    boxes = "[...document.querySelectorAll('html, .tables, td')]"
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


@pytest.mark.parametrize(
    ("line", "shown"),
    [("sheet perudo --players 4 --each 3", "2×4, 2×5"), ("sheet meyer", "62, 65")],
)
def test_a_game_that_a_released_page_stored_still_opens(phone, line, shown):
    kept = json.loads((HERE / "files/pages.json").read_text())[line]
    page = phone(line)
    page.evaluate("stored => Object.assign(localStorage, stored)", kept["stored"])
    page.reload()
    assert shown in page.inner_text(".said")
    tap(page, "undo")
    assert shown not in page.inner_text(".said")
