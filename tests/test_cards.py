"""Plays each card from its printed words, and holds it to what it says it is worth."""

import re
from itertools import combinations_with_replacement, product
from math import ceil
from random import Random

import pytest

from dicecalc import kept, meier, snyd
from dicecalc.arena.play import Entrant, among, choose, rounds
from dicecalc.meier.answers import card as meier_words
from dicecalc.meier.notation import LIFT, PEEK, RETHROW, ROLL
from dicecalc.meier.play import players as meier_players
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.snyd.answers.card import card_turn
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.play.card import turn
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.players import FIELD, PLAYERS
from dicecalc.snyd.rules import RULEBOOK
from dicecalc.snyd.seat import Seat

from terminal import answer, run

PARTS = {"a third": 3, "a sixth": 6}
SNYDS = [{}, {"suites": True}, {"rules": "perudo"}, {"jokers": False}]
MEIERS = ["meier", "meyer", "maxchen"]


def seats_met(contest, players, count):
    dice = Random(1)
    for opener in range(count):
        round = contest.deal(contest.start, opener % len(contest.start), dice)
        while not round.is_over:
            yield (seat := contest.view(round))
            round = contest.play(round, choose(dice.choice(players)(seat), dice), dice)


def by_the_snyd_steps(text, seat):
    usual, unseen = PARTS[re.search(r"share is (.*?) of them", text)[1]], sum(seat.others)
    lowest = {}
    for bid in (move for move in seat.legal_moves() if isinstance(move, Bid)):
        lowest.setdefault(bid.face, bid)

    def limit(face):
        share = ceil(unseen / (6 if face == 1 and "for bids on 1s" in text else usual))
        named = [bid.face for bid in seat.history[::-1][: len(seat.others)]].count(face)
        return seat.holds(face) + min(share + named, unseen)

    barred = {seat.last and seat.last.face, "never 1s" in text and 1}
    best = sorted(set(lowest) - barred, key=lambda face: (seat.holds(face), face))[-1:]
    if not seat.last:
        return Bid(max(1, limit(*best) - int(re.search(r"(\d) under its", text)[1])), *best)
    if seat.is_impossible(seat.last):
        return "bluff"
    high = seat.rules.faces.index
    faces = sorted([seat.last.face, *best], key=lambda f: (limit(f), high(f)), reverse=True)
    return next((lowest[f] for f in faces if f in lowest and lowest[f][0] <= limit(f)), "bluff")


@pytest.mark.parametrize("options", SNYDS)
def test_the_snyd_card_is_the_arenas_player(options):
    rules = RULEBOOK.resolve(options)
    steps = answer(f"sheet {' '.join(RULEBOOK.words(rules))} --players 4")["card"]["steps"]
    assert not re.search(r"\d\.\d|/", text := " ".join(steps))
    for seat in seats_met(SnydContest(rules, (5, 3, 4, 2)), [FIELD["liar"], PLAYERS["card"]], 100):
        assert PLAYERS["card"](seat) == {by_the_snyd_steps(text, seat): 1}
        assert card_turn(seat)[1].count(" = ") <= 2


@pytest.mark.parametrize("options", [*SNYDS, {"rules": "perudo", "palifico": True}])
@pytest.mark.parametrize("cups", [(1, 1), (2, 1), (1, 2), (2, 2), (1, 1, 1), (2, 1, 1)], ids=str)
@pytest.mark.slow(r"(2, 2|2, 1, 1)\)-options[1-4]")
def test_the_snyd_card_never_blunders_at_a_small_table(options, cups):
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
        for seat, disguised in product(seats, (False, True)):
            move, last = turn(seat, disguised=disguised).move, seat.last
            assert move in seat.legal_moves()
            if last and last.quantity > max(counts[last.face]):
                assert move == "bluff"
            elif isinstance(move, Bid):
                assert move.quantity <= max(counts[move.face])
            elif move == "bluff" and last.quantity <= min(counts[last.face]):
                raises = seat.lowest_raises()
                assert not any(bid.quantity <= min(counts[bid.face]) for bid in raises), seat


def test_the_card_calls_what_cannot_be_true():
    assert snyd.strategy(["1x2", "1x3", "2x3"], hand=23, others=[1], player="card") == {"bluff": 1}
    assert snyd.strategy(["2x5"], hand=66, others=[1], player="card") == {"bluff": 1}
    own_lie = [42, 65, "65 passed"]
    assert meier.strategy(own_lie, players=2, saw=32, player="card") == {"bluff": 1}


@pytest.mark.parametrize(("name", "size"), [("card", 600), ("advice", 120)])
@pytest.mark.parametrize("options", [{}, {"rules": "perudo"}])
def test_played_now_on_a_new_seed_it_beats_the_five_rivals(name, size, options):
    contest = SnydContest(RULEBOOK.resolve(options), (4,) * 4)
    assert among(contest, PLAYERS[name], FIELD.values(), size, seed=77).high < 0.25


def test_every_sheets_card_is_under_an_even_share_and_known_within_two_points():
    for table, ((share, _, high, *_), _) in kept.figures("worth").items():
        assert share < 1 / int(table[-3]) and high - share <= 0.02, table
    assert kept.figures("worth")["snyd 4x4"][0][0] <= 0.19


def by_the_meier_steps(text, seat):
    rules, least, last = seat.rules, seat.least, seat.last
    high, rank = int(re.search(r"Lift a call of (\d+)", text)[1]), rules.rank
    if seat.have:
        if rank(seat.have) >= rank(least):
            return seat.have
        lies = [call for call in rules.calls[rank(least) + 1 :] if call != rules.top]
        return RETHROW if "roll again without looking" in text else [*lies, least][0]
    if seat.peek:
        first = next(n for n, said in enumerate(seat.history) if said.call == least)
        own = (len(seat.history) - first) % seat.players == 0
        return least if rank(seat.peek) >= rank(least) >= rank(high) and not own else ROLL
    if not last:
        return ROLL
    if seat.saw and rank(seat.saw) < rank(last.call):
        return LIFT
    if (
        last.call == rules.top
        and "all the others have accepted" in text
        and seat.round().is_last_to_accept()
    ):
        return LIFT
    forced = seat.before and rules.least_after(seat.before) == last.call
    doubtful = last.is_blind or (forced and not last.is_unshaken)
    always = re.search(r"Lift (\d+)(?: or higher)? in any case|Always lift (\d+)", text)
    if always and rank(last.call) >= rank(int(always[1] or always[2])):
        return LIFT
    if rank(last.call) >= rank(high) and doubtful and not seat.saw:
        return LIFT
    return PEEK if "and peek" in text else ROLL


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("preset", MEIERS)
def test_the_meier_card_is_the_arenas_player_and_never_blunders(preset, players):
    text = " ".join(answer(f"sheet {preset} --players {players}")["card"]["steps"])
    rules, card = MEIER.resolve({"rules": preset}), meier_players.PLAYERS["card"]
    rivals = [card, *(meier_players.FIELD[name] for name in ("honest", "jumper", "blind"))]
    for seat in seats_met(MeierContest(rules, [1] * players), rivals, 300):
        (move,) = card(seat)
        assert move == by_the_meier_steps(text, seat), seat
        assert move in seat.legal_moves() and meier_words.card_turn(seat)[1]
        if seat.saw:
            assert (move == LIFT) >= (not rules.stands(seat.last.call, seat.saw))
            assert move != LIFT or seat.last.call == rules.top or seat.saw != seat.last.call


@pytest.mark.parametrize("rival", ["safest", "honest", "jumper", "blind"])
def test_meiers_card_loses_under_a_fifth_among_each_simple_player(rival):
    contest, players = MeierContest(MEIER.resolve({}), [1] * 4), meier_players.PLAYERS
    assert among(contest, players["card"], [players[rival]], 400, seed=77).high < 0.2


def test_rounds_among_meiers_cards_do_not_drag():
    seats = [Entrant("", meier_players.PLAYERS["card"])] * 4
    played = rounds(MeierContest(MEIER.resolve({}), [1] * 4), seats, range(300), 77)
    calls = [len(round.calls) for round in played]
    assert sum(calls) < 9 * len(calls) and max(calls) < 30


def test_advise_gives_the_cards_move_with_its_sums():
    said = run("snyd advise 4x5 --hand 1446 --players 4 --each 4 --player card").words
    assert "Of 12 unseen dice, a third is 4" in said and "Limit on 4s: 4 + 3 of yours = 7." in said
    assert said.startswith("Bid 5x4")
    assert "no higher than it had to be" in run("meyer advise 66 66 --player card").words
