"""Taps Snyd's phone page in a real browser: as players would, and at random."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from render.phone import Screen, bid, dealt, reopened, tap

from dicecalc import snyd
from dicecalc.document.numbers import percent
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.play import card
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.rules import RULEBOOK
from dicecalc.snyd.seat import Seat

RULES = [
    {},
    {"rules": "perudo"},
    {"suites": True, "exact_call": True, "raising": "one-number"},
    {"jokers_until_bid": True, "ones": "high", "raising": "higher-face"},
    {"rules": "perudo", "jokers_until_bid": True},
]


def what_you_know(round):
    """The taps for your turn: each rival's latest face, and the bid that reached you."""
    if not round.bids:
        return "i open"
    seats = round.seats
    faces = {seats[place % len(seats)]: each.face for place, each in enumerate(round.bids)}
    taps = [bid(round.bids[-1])]
    taps += [f"named by {seat + 1}: {faces.get(seat, 0)}" for seat in sorted(seats)[1:-1]]
    return ", ".join(taps)


def assert_is_the_cards_turn(shown, seat):
    move, weighed, _ = card.turn(seat)
    assert shown.lines[0] == (f"Bid {move.spoken()}" if isinstance(move, Bid) else "Call bluff")
    for best in weighed[:1]:
        the_sum = f"{best.held} of yours + {best.strip} = {best.limit}, so {best.bid.spoken()}"
        assert the_sum in " ".join(shown.lines)


@pytest.mark.parametrize("options", RULES, ids=str)
@pytest.mark.slow("suites", "until")
def test_in_whole_games_the_move_is_the_cards_and_the_cups_are_the_referees(any_phone, options):
    house = RULEBOOK.resolve(options)
    dice = Random(3)
    page = any_phone(f"sheet {' '.join(RULEBOOK.words(house))} --players 4 --each 3")
    for _ in range(4):
        cups = tap(page, "new game with 3").cups
        opener = dice.randrange(4)
        while cups[0] and any(cups[1:]):
            rules = replace(house, palifico=house.plays_palifico and cups[opener] == 1)
            round = SnydContest(rules, [3] * 4).deal(cups, opener, dice)
            tap(page, dealt(round.hands[0]) + ", palifico" * rules.palifico)
            while not round.is_over:
                seat = Seat.to_move(round)
                if round.turn == 0:
                    shown = tap(page, what_you_know(round))
                    if rules.after(round.bids) != rules and "wildWasBid" not in shown.pressed:
                        shown = tap(page, "wildWasBid")
                    assert_is_the_cards_turn(shown, seat)
                round = round.play(dice.choice([card.turn(seat).move, *round.legal_moves()[:3]]))
            if round.loser is None:
                shown = tap(page, "clear" + f", more for {round.turn + 1}" * (cups[round.turn] < 3))
            else:
                shown = tap(page, f"seat {round.loser + 1} lost")
            cups = round.next_cups
            opener = round.next_opener
            assert (shown.cups, shown.hand, shown.pressed) == (cups, [], ["i open"])


def random_tap(shown, dice):
    usual = [key for key in shown.keys if re.match("die|bid|quantity|named", key)]
    key = dice.choice(usual if dice.random() < 0.8 else shown.keys)
    return f"{key}: {dice.randrange(7)}" if key.startswith("named") else key


def seat_in_view(shown, house):
    """Read from the screen alone. None if it holds no whole turn."""
    halves = [int(re.search(r"\d+", key)[0]) for key in shown.pressed if re.match("qua|bid", key)]
    others = tuple(filter(None, shown.cups[1:]))
    if len(halves) != 2 or not others or len(shown.hand) != shown.cups[0] or not shown.hand:
        return None
    rules = replace(house, palifico="palifico" in shown.pressed)
    earlier = [Bid(1, 1)] * ("wildWasBid" in shown.pressed)
    latest = [Bid(1, face) for face in shown.named[:-1]]
    return Seat(tuple(shown.hand), others, (*earlier, *latest, Bid(*halves)), rules)


@pytest.mark.parametrize("options", RULES, ids=str)
@pytest.mark.slow(r"\{\}", "higher-face")
def test_after_any_taps_the_answer_follows_from_what_is_in_view(any_phone, options):
    house = RULEBOOK.resolve(options)
    dice = Random(5)
    page = any_phone(f"sheet {' '.join(RULEBOOK.words(house))} --players 3 --each 3")
    shown = Screen(page)
    compared = 0
    for _ in range(500):
        shown = Screen(page, random_tap(shown, dice))
        if not (seat := seat_in_view(shown, house)):
            continue
        assert_is_the_cards_turn(shown, seat)
        true, exact = re.search(
            r"true (.*?%) of the time(?:, and exact (.*%))?", shown.lines[1]
        ).groups()
        if seat.last.quantity <= house.highest_count(seat.cups):
            table = {"hand": seat.hand, "others": seat.others} | vars(
                seat.rules.after(seat.history)
            )
            assert true == percent(snyd.at_least(seat.last, **table))
            assert exact in (None, percent(snyd.exactly(seat.last, **table)))
            compared += 1
    assert compared > 15


FOUR_OF_FOUR = "--players 4 --each 4"


@pytest.mark.parametrize(
    ("sheet", "taps", "said"),
    [
        ("snyd", "", "Tap your 5 dice"),
        (f"snyd {FOUR_OF_FOUR}", bid("7x4"), "seven 4s is true 26.3%"),
        (f"snyd {FOUR_OF_FOUR}", f"{dealt('1446')}, {bid('7x4')}", "seven 4s is true 60.7%"),
        (f"snyd {FOUR_OF_FOUR}", f"{dealt('1446')}, {bid('9x5')}, {bid('7x4')}", "true 60.7%"),
        (f"snyd {FOUR_OF_FOUR}", f"{dealt('2235')}, {dealt('1446')}, {bid('7x4')}", "true 60.7%"),
        (f"snyd {FOUR_OF_FOUR}", f"{dealt('1346')}, take die 2, die 4, {bid('7x4')}", "true 60.7%"),
        (f"snyd {FOUR_OF_FOUR}", f"{dealt('1446')}, bid on 4s", "How many 4s?"),
        ("snyd --players 3 --each 2", f"{dealt('66')}, {bid('3x6')}, seat 2 leaves", "true 55.6%"),
        ("perudo --players 3 --each 2", f"{dealt('14')}, {bid('2x4')}, palifico", "true 51.8%"),
        ("snyd --jokers-until-bid", f"{dealt('11446')}, {bid('9x1')}, bid on 4s", "Bid ten 4s"),
        ("perudo --players 3 --each 2", "seat 2 lost", "it is palifico"),
        ("snyd --players 2 --each 1", "seat 2 lost", "The game is over"),
        (
            "snyd --players 3 --each 1",
            f"fewer for 1, {bid('1x4')}",
            "no dice left The bid",
        ),
    ],
)
def test_what_players_do(phone, sheet, taps, said):
    assert said in " ".join(tap(phone(f"sheet {sheet}"), taps).lines)


def test_only_the_rules_in_force_have_a_switch(phone):
    assert "palifico" in Screen(phone("sheet perudo")).keys
    assert not {"palifico", "wildWasBid"} & set(Screen(phone("sheet snyd --perudo")).keys)


def test_a_double_tap_counts_once_but_on_a_die(phone):
    page = phone("sheet perudo --players 3 --each 3")
    page.dblclick('[data-key="seat 2 lost"]')
    assert Screen(page).cups == [3, 2, 3]
    page.dblclick('[data-key="die 4"]')
    assert Screen(page).hand == [4, 4]


def test_the_game_outlives_a_reload_and_works_without_storage(phone):
    page = phone("sheet perudo --players 3 --each 2")
    before = tap(page, f"{dealt('14')}, {bid('3x4')}, named by 2: 5, more for 3, palifico")
    page.reload()
    assert vars(Screen(page)) == vars(before)
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page.reload()
    assert tap(page, "die 1").lines[0] == "Tap 1 more"


@pytest.mark.parametrize(("line", "serves"), [("--suites --exact-call", 8), ("", 10)])
@pytest.mark.slow("suites")
def test_a_page_serves_its_players_or_says_so_in_a_small_file(phone, line, serves):
    page = phone(f"sheet snyd --players 10 {line}")
    assert len(Screen(page).cups) == serves
    assert ("serves 8 players at most" in page.inner_text("#lookup")) == (serves == 8)
    assert Path("page.html").stat().st_size < 600_000


@pytest.mark.parametrize(
    ("file", "cups", "hand"),
    [
        ("pages.json", [2, 3, 2, 3], [1, 4]),
        ("pages-c7f92ef.json", [3, 3, 2, 3], [1, 4, 6]),
        ("pages-89ad1e1.json", [3, 3, 2, 3], [1, 4, 6]),
    ],
)
def test_a_game_that_a_released_page_stored_opens(phone, file, cups, hand):
    shown = Screen(reopened(phone, file, "sheet perudo --players 4 --each 3"))
    assert (shown.cups, shown.hand, shown.pressed) == (cups, hand, ["quantity 2", "bid on 5s"])
    assert shown.named == [0, 4, 5]
