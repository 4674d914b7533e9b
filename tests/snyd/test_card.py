"""Snyd's card: its steps, its words, and how well it plays."""

from dataclasses import replace
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc import kept, snyd
from dicecalc.snyd.answers.card import card_turn
from dicecalc.snyd.notation import BLUFF, Bid, read_moves
from dicecalc.snyd.play.card import MOST_NAMED, strip, turn
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.players import PLAYERS
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.seat import Seat

from terminal import run
from tools.rivals import FIELD, among

PERUDO = {"rules": "perudo"}
PALIFICO = PERUDO | {"palifico": True}
SNYDS = [{}, {"suites": True}, PERUDO, {"jokers": False}, PALIFICO]


def seat_at(hand, others, bids="", **options):
    history = tuple(read_moves(bids.split())) if bids else ()
    return Seat(tuple(map(int, hand)), others, history, RULEBOOK.resolve(options))


@pytest.mark.parametrize(
    ("seat", "move", "step"),
    [
        (seat_at("1446", (4, 4, 4)), "3x4", "open"),
        (seat_at("2255", (4, 4, 4)), "2x5", "open"),
        (seat_at("111", (4, 4)), "3x6", "open"),
        (seat_at("2", (1,)), "1x2", "open"),
        (seat_at("1446", (4, 4, 4), "4x5"), "4x6", "raise"),
        (seat_at("3", (1,), "1x3"), "2x3", "raise"),
        (seat_at("2", (1,), "1x6"), "2x2", "raise"),
        (seat_at("2444", (4, 4, 4), "4x5"), "5x4", "raise"),
        (seat_at("2346", (4, 4, 4), "6x6"), "bluff", "call"),
        (seat_at("66", (1,), "2x5"), "bluff", "impossible"),
        (seat_at("2", (1, 1)), "1x6", "sixes"),
        (seat_at("2", (1, 1), "1x2"), "1x6", "sixes"),
        (seat_at("6", (1, 1), "1x6"), "2x6", "sixes"),
        (seat_at("2", (1, 1), "1x6"), "2x6", "raise"),
        (seat_at("22", (2, 1), "1x2"), "2x2", "raise"),
        (seat_at("2", (1, 1), "1x2", **PALIFICO), "2x2", "raise"),
        (seat_at("1", (1,), "1x6", **PERUDO), "1x1", "raise"),  # it ties with 2x6
        (seat_at("23456", (5, 5), "6x6", **PERUDO), "bluff", "call"),
        (seat_at("12345", (5, 5), "6x6", **PERUDO), "3x1", "raise"),
    ],
)
def test_each_step_by_hand(seat, move, step):
    assert (str(turn(seat).move), turn(seat).step) == (move, step)


def test_the_strip_at_a_usual_table():
    rows = [[strip(unseen, named, 4, Rules()) for unseen in (1, 3, 6, 7, 25)] for named in range(4)]
    assert rows == [[1, 1, 2, 3, 9], [2, 2, 3, 4, 10], [2, 2, 3, 5, 11], [2, 2, 3, 5, 11]]


def test_at_a_table_without_jokers_a_second_rival_counts_among_many_dice():
    assert [strip(unseen, 2, 4, Rules(jokers=False)) for unseen in (6, 7)] == [2, 4]
    assert [strip(unseen, 2, 1, Rules()) for unseen in (6, 7)] == [2, 3]


def test_the_strip_for_1s_serves_wherever_the_jokers_have_ended():
    perudo = RULEBOOK.resolve(PERUDO)
    ended = [replace(perudo, palifico=True), Rules(jokers_until_bid=True).after([Bid(1, 1)])]
    for unseen, named, face, rules in product(range(1, 40), range(4), range(1, 7), ended):
        assert strip(unseen, named, face, rules) == strip(unseen, min(named, MOST_NAMED), 1, perudo)


@pytest.mark.parametrize(
    "line",
    [
        "perudo advise 1x6 2x6 3x6 --hand 2445 --others 2,1,1 --palifico",
        "snyd advise 6x6 7x6 8x6 9x6 --hand 3555 --players 5 --suites",
    ],
)
def test_many_bidders_lure_it_into_no_hopeless_raise(line):
    assert run(f"{line} --player card").words.startswith("Call bluff")


@given(
    options=st.sampled_from(SNYDS),
    hand=st.lists(st.integers(1, 6), min_size=1, max_size=5),
    others=st.lists(st.integers(1, 5), min_size=1, max_size=5),
    face=st.integers(2, 6),
)
def test_however_many_follow_a_face_no_raise_is_hopeless(options, hand, others, face):
    """Even if the bids tell nothing, each is true more than one time in fifty."""
    rules = RULEBOOK.resolve(options)
    for quantity in range(1, len(hand) + sum(others) + 1):
        bids = tuple(Bid(n, face) for n in range(1, quantity + 1))
        seat = Seat(tuple(hand), tuple(others), bids, rules)
        move = turn(seat).move
        assert move in seat.legal_moves()
        if isinstance(move, Bid):
            assert snyd.at_least(move, hand=hand, others=others, **options) > 0.02


@pytest.mark.parametrize("options", SNYDS)
@pytest.mark.parametrize("cups", [(1, 1), (2, 1), (1, 2), (2, 2), (1, 1, 1), (2, 1, 1)], ids=str)
@pytest.mark.slow(r"(2, 2|2, 1, 1)\)-options[1-4]", "options3")
def test_it_never_blunders_at_a_small_table(options, cups):
    rules = RULEBOOK.resolve(options)
    rolls = [list(combinations_with_replacement(range(1, 7), size)) for size in cups]
    for hand in rolls[0]:
        counts = {
            face: {
                sum(rules.count(cup, face) for cup in (hand, *rest)) for rest in product(*rolls[1:])
            }
            for face in rules.faces
        }
        seats = [opening := Seat(hand, cups[1:], (), rules)]
        for first in opening.legal_moves():
            seats.append(after := opening._replace(history=(first,)))
            seats += [after._replace(history=(first, bid)) for bid in after.lowest_raises()]
        for seat in seats:
            move, last = turn(seat).move, seat.last
            assert move in seat.legal_moves()
            if last and last.quantity > max(counts[last.face]):
                assert move == BLUFF
            elif isinstance(move, Bid):
                assert move.quantity <= max(counts[move.face])
            elif last.quantity <= min(counts[last.face]):
                raises = seat.lowest_raises()
                assert not any(bid.quantity <= min(counts[bid.face]) for bid in raises), seat


def test_it_calls_what_cannot_be_true():
    assert snyd.strategy(["1x2", "1x3", "2x3"], hand=23, others=[1], player="card") == {"bluff": 1}


@pytest.mark.parametrize(
    ("seat", "words"),
    [
        (seat_at("14423", (5,) * 5, "9x5"), "4s: 3 + 9 = 12, so ten 4s has 2 to spare."),
        (seat_at("1446", (4, 4, 4), "4x5"), "In a tie, take the higher face."),
        (seat_at("2346", (4, 4, 4), "5x6"), "6s, bid by 1 rival: 1 + 5 = 6, so six 6s just fits."),
        (seat_at("2346", (4, 4, 4), "6x6"), "so seven 6s is 1 too many."),
        (seat_at("66", (1,), "2x5"), "2x5 cannot be true"),
        (seat_at("2", (1, 1)), "With 3 dice left, bid 6s"),
        (seat_at("1446", (4, 4, 4)), "your dice count 3 for 4s"),
    ],
)
def test_it_says_why(seat, words):
    assert words in card_turn(seat)[1]


def test_advise_gives_its_move_with_its_sums():
    said = run("snyd advise 4x6 --hand 1446 --players 4 --each 4 --player card").words
    assert said.startswith("Bid 5x6") and "4s: 3 + 4 = 7, so five 4s has 2 to spare." in said


@pytest.mark.parametrize(
    ("table", "most"),
    [
        ("games: 4 cups of 4", 13.7),
        ("games: 4 cups of 4, suites", 16.6),
        ("games: 4 cups of 4, no jokers", 19.9),
        ("sheet: Snyd", 11),
        ("games: 5 cups of 5, suites and 1s", 14.4),
        ("games: 4 cups of 5, Perudo", 55.9),
        ("rounds: palifico", 20.6),
        ("rounds: 2 cups of 1", 37),
        ("rounds: 2 cups of 1, Perudo", 40),
        ("rounds: 3 cups of 1", 24),
        ("rounds: 4 cups of 1", 19),
    ],
)
def test_it_meets_its_targets_over_nine_rivals(table, most):
    found = kept.figures("card-games")[table]
    assert len(found["among"]) == 9 and 100 * found["mean"][0] <= most


@pytest.mark.parametrize(("name", "size"), [("card", 600), ("advice", 120)])
@pytest.mark.parametrize("options", [{}, PERUDO])
@pytest.mark.slow("options1", "card-600")
def test_played_now_on_a_new_seed_it_beats_the_five_rivals(name, size, options):
    contest = SnydContest(RULEBOOK.resolve(options), (4,) * 4)
    assert among(contest, PLAYERS[name], FIELD.values(), size, seed=77).high < 0.25
