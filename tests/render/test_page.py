"""Taps the phone page in a real browser: as players would, and at random beside the referee."""

import io
import json
import os
import re
import shlex
from contextlib import ExitStack
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random

import pypdf
import pytest
from playwright.sync_api import sync_playwright
from render.phone import CHROMIUM, WEBKIT, Screen, in_webkit, made
from render.test_paper import pieces

from dicecalc import snyd
from dicecalc.document.numbers import percent
from dicecalc.meier.answers import move_words
from dicecalc.meier.answers.card import card_turn
from dicecalc.meier.notation import PASS, RETHROW, Said
from dicecalc.meier.play.card import by_card
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.meier.seat import Seat as MeierSeat
from dicecalc.snyd.notation import EXACT, Bid
from dicecalc.snyd.play import card
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.rules import RULEBOOK
from dicecalc.snyd.seat import Seat

from manual import RELEASED as HERE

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


def tap(page, words):
    return Screen(page, *words.split(", "))


def dealt(hand):
    return ", ".join(f"die {face}" for face in hand)


def bid(*bids):
    return ", ".join(f"quantity {q}, bid on {face}s" for q, face in (b.split("x") for b in bids))


SNYD_RULES = [
    {},
    {"rules": "perudo"},
    {"suites": True, "exact_call": True, "raising": "one-number"},
    {"jokers_until_bid": True, "ones": "high", "raising": "higher-face"},
]


@pytest.mark.parametrize("options", SNYD_RULES)
@pytest.mark.slow("options[03]", "options1")
def test_whole_games_of_snyd_follow_the_referee(any_phone, options):
    house, dice = RULEBOOK.resolve(options), Random(3)
    page = any_phone(f"sheet {' '.join(RULEBOOK.words(house))} --players 4 --each 3")
    for _ in range(3):
        cups, opener, first = [3] * 4, dice.randrange(4), True
        tap(page, "done")
        while cups[0] and any(cups[1:]):
            asks = house.perudo and cups[opener] == 1 and sum(map(bool, cups)) > 2
            rules = replace(house, palifico=asks and dice.random() < 0.7)
            round = SnydContest(rules, [3] * 4).deal(cups, opener, dice)
            shown = tap(page, dealt(round.hands[0]) + f", turn {opener + 1}" * first)
            assert ("palifico?" in shown.lines[0]) == asks
            shown = tap(page, f"{'not ' * (not rules.palifico)}palifico") if asks else shown
            while not round.is_over:
                legal = round.legal_moves()
                assert shown.state["turn"] == round.turn
                assert shown.lines[0].endswith("is to bid") == bool(round.turn)
                if round.turn == 0:
                    own = card.turn(Seat.to_move(round)).move
                    assert shown.lines[0].split()[1] == str(own)
                move = dice.choice([card.turn(Seat.to_move(round)).move, *legal[:3]])
                if isinstance(move, Bid):
                    shown = tap(page, bid(str(move)))
                round = round.play(move)
            who = round.turn if round.loser is None else round.loser
            assert ("right calza" in tap(page, "round over").keys) == (
                house.calza and EXACT in rules.challenges(len(round.seats))
            )
            shown = tap(page, "right calza, " * (round.loser is None) + f"seat {who + 1}")
            cups, opener, first = round.next_cups, round.next_opener, False
            assert shown.state["cups"] == cups
        assert ("lost" in shown.lines[0]) == (bool(cups[0]) != (house.shed == "loser"))
        tap(page, "new game")


@pytest.mark.parametrize("options", SNYD_RULES)
@pytest.mark.slow("options[023]")
def test_after_any_taps_snyds_keys_figures_and_move_are_the_engines(any_phone, options):
    house, dice, compared = RULEBOOK.resolve(options), Random(5), 0
    page = any_phone(f"sheet {' '.join(RULEBOOK.words(house))} --players 3 --each 3")
    shown = Screen(page)
    for _ in range(700):
        usual = [key for key in shown.keys if re.match("die|bid|quantity|turn 1|done|i bid", key)]
        shown = Screen(page, dice.choice(usual if usual and dice.random() < 0.7 else shown.keys))
        state = shown.state
        if not any(key.startswith("turn") for key in shown.keys):
            continue
        rules = replace(house, palifico=bool(state["palifico"]))
        bids, others = (
            tuple(Bid(*each[:2]) for each in state["bids"]),
            filter(None, state["cups"][1:]),
        )
        seat = Seat(tuple(state["hand"]), tuple(others), bids, rules)
        legal = [move for move in seat.legal_moves() if isinstance(move, Bid)]
        legal = [] if state["turn"] is None else legal
        faces = {b.face for b in legal if state["quantity"] in (0, b.quantity)}
        assert shown.numbers("bid on") == faces | {state["face"]} - {0}
        quantities = {b.quantity for b in legal if state["face"] in (0, b.face)}
        assert shown.numbers("quantity") == quantities | {state["quantity"]} - {0}
        assert "palifico?" not in shown.lines[0] or "%" not in " ".join(shown.lines)
        table = {"hand": seat.hand, "others": seat.others} | vars(rules.after(bids))
        for said, true, exact in re.findall(
            r"(\d+x\d) is true (.*?%)(?:, and exact (.*?%))?", " ".join(shown.lines)
        ):
            possible = Bid(*map(int, said.split("x"))).quantity <= rules.highest_count(seat.cups)
            assert true == (percent(snyd.at_least(said, **table)) if possible else "0%")
            assert not (exact and possible) or exact == percent(snyd.exactly(said, **table))
        ring = [n for n, size in enumerate(state["cups"]) if size]
        makers = [each[2] for each in state["bids"]][::-1]
        in_turn = makers[: len(ring) - 1] == ring[:0:-1][: len(makers)]
        if re.match("Bid|Call", shown.lines[0]) and in_turn:
            move, weighed, _ = card.turn(seat)
            words = f"Bid {move}" if isinstance(move, Bid) else f"Call {move}"
            assert state["turn"] == 0 and shown.lines[0] == words
            if weighed:
                best = weighed[0]
                assert (
                    f"{best.held} + {best.strip} = {best.limit}, so {best.bid}" in shown.lines[-1]
                )
            compared += 1
    assert compared > 15


@pytest.mark.parametrize("options", SNYD_RULES[1:3])
@pytest.mark.slow("options1")
def test_a_mended_entry_gives_just_what_a_clean_one_does(any_phone, options):
    house, dice = RULEBOOK.resolve(options), Random(9)
    page = any_phone(f"sheet {' '.join(RULEBOOK.words(house))} --players 3 --each 3")
    shown = Screen(page)
    for _ in range(250):
        usual = [key for key in shown.keys if re.match("die|turn|done|i bid", key)]
        shown = Screen(page, dice.choice(usual if usual and dice.random() < 0.7 else shown.keys))
        if shown.state["quantity"] or shown.state["face"]:
            shown = tap(page, "undo")
        slip = Screen(page, dice.choice([key for key in shown.keys if key != "undo"]))
        other_half = (
            "quantity" if slip.state["face"] else "bid on" if slip.state["quantity"] else "?"
        )
        if keys := [key for key in slip.keys if key.startswith(other_half)]:
            slip = Screen(page, dice.choice(keys))
        mended = slip if slip.state == shown.state else tap(page, "undo")
        assert vars(mended) | {"keys": 0} == vars(shown) | {"keys": 0}


MEIER_RULES = [{}, {"rules": "meyer"}, {"rules": "maxchen"}]
MEIER_RULES += [{"rules": "meyer", "killing_spree": True}, {"must_beat": True, "concede": True}]
EVERY_STATE = """([calls, sizes]) => {
    const tap = name => document.querySelector(`[data-key="${name}"]`).click();
    const text = way => [...way.children].map(part => part.textContent);
    const pressed = () =>
        [...document.querySelectorAll("[aria-pressed=true]")].map(k => k.dataset.key);
    const found = [];
    for (const size of sizes) for (const call of [0, ...calls]) for (const dice of [0, ...calls]) {
        tap(dice ? `dice ${dice}` : `call ${call}`);
        if (!dice) tap(`${size} players`);
        found.push([pressed(), [...document.querySelectorAll(".ways > *")].map(text)]);
    }
    return found;
}"""


@pytest.mark.parametrize("options", MEIER_RULES)
@pytest.mark.slow("options[1-4]")
def test_every_state_of_meiers_page_is_the_cards(any_phone, options):
    rules = MEIER.resolve(options)
    page = any_phone(f"sheet {' '.join(MEIER.words(rules))}")
    for pressed, ways in page.evaluate(EVERY_STATE, [rules.calls, [2, 3, 6]]):
        call, *dice, players = (int(re.search(r"\d+", key)[0]) for key in pressed)
        seat = MeierSeat(rules, players, (Said(call),) if call else ())
        before = Said(rules.calls[rules.rank(call) - rules.must_beat]) if call else None
        seats = {
            "peeked": seat._replace(peek=sum(dice)),
            "threw": seat._replace(have=sum(dice)),
            "a look|to open": seat,
            "repeat|next call up": seat._replace(history=(before, Said(call))),
            "blind": seat._replace(history=(before, Said(call, RETHROW))),
            "unshaken": seat._replace(history=(before, Said(call, PASS))),
        }
        assert ways and ("threw" in ways[-1][0]) == bool(dice)
        for when, move, then in ways:
            for each in (seats[way] for way in seats if re.search(way, when.lower())):
                usual, mix = card_turn(each)[0], by_card(each)
                assert move.lower().endswith(move_words(usual, each)) and "Tap " in then
                assert ("clock" in move) == (len(mix) > 1)


@pytest.mark.parametrize(
    ("sheet", "taps", "said"),
    [
        ("snyd", "", "Set the table"),
        ("snyd --players 3", f"done, {dealt('12345')}, turn 2, {bid('5x5', '7x4')}", "7x4 is true"),
        ("snyd --players 3", f"done, {dealt('12345')}, turn 1, {bid('2x5')}", "Seat 2 is to bid"),
        (
            "snyd --players 2 --each 2",
            f"fewer for 2, done, {dealt('23')}, turn 2, {bid('1x2', '1x3', '2x3')}",
            "Call bluff",
        ),
        (
            "snyd --players 3 --each 2",
            f"done, {dealt('23')}, turn 3, {bid('2x6')}, change die 1, die 6, change die 2, die 6",
            "2x6 is true 100%",
        ),
        (
            "snyd --players 3 --each 2",
            f"done, {dealt('66')}, turn 3, {bid('3x6')}, table, remove 2, done",
            "3x6 is true 55.6%",
        ),
        (
            "perudo --players 3 --each 2",
            f"done, {dealt('14')}, turn 3, {bid('2x4')}, palifico",
            "2x4 is true 51.8%",
        ),
        (
            "snyd --players 3",
            f"done, {dealt('12345')}, turn 2, {bid('7x5')}, round over, back, undo, undo, undo",
            "Seat 2 is to bid",
        ),
        (
            "snyd --players 3",
            f"done, {dealt('12345')}, turn 3, {bid('7x5')}, undo, {bid('7x4')}",
            "7x4 is true",
        ),
        (
            "perudo --players 4",
            "fewer for 1, fewer for 2, fewer for 3, fewer for 4, done, round over, right calza, "
            f"seat 1, {dealt('1446')}, turn 4, {bid('7x4')}",
            "7x4 is true 60.7%",
        ),
        (
            "snyd --players 4 --each 4",
            f"done, {dealt('2446')}, turn 1, {bid('4x4', '8x4')}, turn 1",
            "4s: 2 + 5 = 7, so 9x4 is 2 too many",
        ),
        ("snyd --players 3", f"done, {dealt('12345')}, turn 1, i bid, turn 1", "Which bid reached"),
        ("snyd --suites --each 4", f"done, {dealt('4321')}, turn 1", "Bid 5x6"),
        ("meier", "call 62, dice 62", "If you threw 62Say 62"),
        ("meier", "call 62, dice 62, call 65", "Shaken and repeated, or blindLift the cup"),
        ("meier", "2 players, call 21", "Lift the cup"),
        ("maxchen", "call 62", "You need 63: 39%"),
        ("meyer --killing-spree", "call 21", "two lives"),
        ("meyer --killing-spree", "call 66, dice 21", "two lives"),
    ],
)
@pytest.mark.slow("for your suite")
def test_what_players_do(phone, sheet, taps, said):
    page = phone(f"sheet {sheet}")
    assert said in " ".join((tap(page, taps) if taps else Screen(page)).lines)


def test_a_double_tap_counts_once_but_on_a_die(phone):
    page = phone("sheet perudo --players 3 --each 3")
    tap(page, "done, round over")
    page.dblclick('[data-key="seat 2"]')
    assert (Screen(page).state["cups"], Screen(page).state["hand"]) == ([3, 2, 3], [])
    page.wait_for_timeout(450)
    page.dblclick('[data-key="die 4"]')
    assert Screen(page).state["hand"] == [4, 4]


def test_the_game_outlives_a_reload_and_can_be_undone(phone):
    page = phone("sheet perudo --players 2 --each 2")
    before = tap(page, f"done, {dealt('14')}, turn 1, {bid('3x4', '2x1')}").lines
    assert tap(page, "round over, seat 1").lines == ["Tap your dice", "1 to go."]
    page.reload()
    assert tap(page, "undo, undo").lines == before
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page.reload()
    assert tap(page, "done, die 1").lines == ["Tap your dice", "1 to go."]


SCREENS = [(360, 740, 1), (740, 360, 1), (360, 740, 2), (740, 360, 2)]
WALKS = {
    "perudo --players 4 --each 4": f"done, {dealt('1234')}, turn 3, {bid('6x4', '7x4')}, i bid",
    "meier": "call 21, dice 41, call 31, dice 21, 2 players",
}


@pytest.mark.parametrize(("width", "height", "zoom"), SCREENS)
@pytest.mark.parametrize("line", WALKS)
@pytest.mark.slow("360-740-2", "740-360-1", "perudo.*360-740-1", "meier-740")
def test_the_answer_stays_in_view_and_the_keys_stay_put(phone, line, width, height, zoom):
    page = phone(f"sheet {line}")
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(f"document.documentElement.style.fontSize = '{zoom}00%'")
    assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{16 * zoom}px"
    for name in WALKS[line].split(", "):
        key = page.locator(f'[data-key="{name}"]')
        key.evaluate("key => key.scrollIntoView({block: 'end'})")
        before = key.bounding_box()
        Screen(page, name)
        assert not key.count() or key.bounding_box() == pytest.approx(before, abs=1), name
        lines = page.locator("#answer > *").all()[:2]
        assert all(-1 <= each.bounding_box()["y"] < height - 16 * zoom for each in lines), name
    cut_off = "e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2"
    boxes = "[...document.querySelectorAll('.controls, .controls > *, button')]"
    assert page.evaluate(f"{boxes}.filter({cut_off}).map(e => e.textContent)") == []


@pytest.mark.parametrize("line", WALKS)
def test_a_keys_label_has_its_words_and_dice_say_their_face(phone, line):
    page = phone(f"sheet {line}")
    labels = "all => all.map(e => [e.textContent.trim(), e.getAttribute('aria-label')])"
    for name in [*WALKS[line].split(", "), *["round over", "back", "table"] * ("perudo" in line)]:
        Screen(page, name)
        for words, label in page.eval_on_selector_all("button", labels):
            assert label and words.lower() in label.lower()
        assert page.locator(".die:not([aria-label])").count() == 0


@pytest.mark.parametrize("game", ["perudo", "snyd --players 3", "meier"])
def test_it_prints_on_one_page_and_uses_it(phone, game):
    (printed,) = pypdf.PdfReader(
        io.BytesIO(phone(f"sheet {game}").pdf(prefer_css_page_size=True))
    ).pages
    found = pieces(printed)
    assert min(piece.size for piece in found) > 7.95 and min(piece.y for piece in found) < 200
    assert ".at(" not in Path("page.html").read_text("utf-8")  # older iPhones lack it


@pytest.mark.parametrize(("line", "serves"), [("--suites --exact-call", 8), ("", 10)])
@pytest.mark.slow("suites")
def test_a_page_serves_its_players_or_says_so_in_a_small_file(phone, line, serves):
    page = phone(f"sheet snyd --players 10 {line}")
    assert max(Screen(page).numbers("fewer")) == serves
    assert ("serves 8 players at most" in page.inner_text("#lookup")) == (serves == 8)
    assert Path("page.html").stat().st_size < 600_000


@pytest.mark.parametrize("game", ["perudo", "meyer"])
def test_headings_run_in_order_and_tables_are_labelled(phone, game):
    page = phone(f"sheet {game}")
    levels = page.eval_on_selector_all("h1, h2, h3, h4", "all => all.map(h => +h.tagName[1])")
    assert levels[0] == 1 and all(b <= a + 1 for a, b in pairwise(levels))
    assert page.locator("table").count() == page.locator("caption:not(:empty)").count() > 0
    assert page.locator("th:not([scope])").count() == 0 == page.locator("#no-script").count()


def test_with_scripts_off_the_grid_is_there_and_is_the_engines(phone):
    page = phone("sheet snyd --players 3", java_script_enabled=False)
    assert "runs no scripts" in page.inner_text("#lookup") and "how to play" in page.inner_text(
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


def reopened(phone, file, line):
    kept = json.loads((HERE / "files" / file).read_text())[line]
    page = phone(line)
    page.evaluate("stored => Object.assign(localStorage, stored)", kept["stored"])
    page.reload()
    return page


@pytest.mark.parametrize(
    ("file", "cups", "hand"),
    [("pages.json", [2, 3, 2, 3], [1, 4]), ("pages-c7f92ef.json", [3, 3, 2, 3], [1, 4, 6])],
)
def test_a_game_that_a_released_snyd_page_stored_still_opens(phone, file, cups, hand):
    page = reopened(phone, file, "sheet perudo --players 4 --each 3")
    state = Screen(page).state
    assert (state["cups"], state["hand"], state["each"]) == (cups, hand, 3)
    assert state["bids"] == [[2, 4, 2], [2, 5, 3]]
    assert len(tap(page, "undo, undo").state["bids"]) < 2


@pytest.mark.parametrize(
    ("file", "line"), [("pages.json", "sheet meyer"), ("pages-c7f92ef.json", "sheet meier")]
)
def test_a_round_that_a_released_meier_page_stored_opens_as_its_call_and_table(phone, file, line):
    assert Screen(reopened(phone, file, line)).pressed == ["call 65", "3 players"]
