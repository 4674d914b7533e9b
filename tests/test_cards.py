"""Plays each card from its printed words, and holds it to what it says it is worth."""

import re
from math import ceil
from random import Random

import pytest

from dicecalc import meier
from dicecalc.arena.play import Entrant, choose, rounds
from dicecalc.core.errors import DiceError
from dicecalc.meier.answers import card as meier_words
from dicecalc.meier.notation import LIFT, PEEK, RETHROW, ROLL
from dicecalc.meier.play import players as meier_players
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.snyd.answers.card import card_turn
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.players import PLAYERS
from dicecalc.snyd.rules import RULEBOOK

from terminal import answer, run
from tools.rivals import FIELD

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


def by_the_snyd_page(page, seat):
    """From the sheet as Markdown: its chart, and its steps."""
    last, lowest, unseen = seat.last, {}, sum(seat.others)
    for bid in (move for move in seat.legal_moves() if isinstance(move, Bid)):
        lowest.setdefault(bid.face, bid)
    barred = {last and last.face, "never 1s" in page and 1}
    best = sorted(set(lowest) - barred, key=lambda face: (seat.holds(face), face))[-1:]
    if last and seat.is_impossible(last):
        return "bluff"

    sure = last and last.face != 1 and 1 in lowest and lowest[1].quantity <= seat.holds(1)
    if sure and "Your own 1s first" in page and unseen + len(seat.hand) <= 4:
        return lowest[1]
    title = f"## {unseen + len(seat.hand)} dice, {'2+ rivals' if seat.others[1:] else '1 rival'}"
    for row in re.findall(
        r"(?m)^\| (Open|\dx\S+) +\|(.*)\|$", page.partition(title)[2].split("##")[0]
    ):
        if (
            row[0] == "Open"
            if not last
            else re.fullmatch(row[0].replace("x", "x[") + "]" * ("x" in row[0]), str(last))
        ):
            word = row[1].split("|")[min(seat.holds(last.face if last else 6), 2)].strip()
            if word == "call" and seat.holds(last.face) < last.quantity:
                return "bluff"
            faces = {"+1": [last and last.face], "best": best, "6s": [6], "1s": [1]}.get(word, [])
            for bid in (lowest[f] for f in faces if f in lowest):
                if not seat.is_impossible(bid):
                    return bid

    def limit(face):
        usual = PARTS[re.search(r"share is (.*?) of them", page)[1]]
        share = ceil(unseen / (6 if face == 1 and "for bids on 1s" in page else usual))
        named = [bid.face for bid in seat.history[::-1][: len(seat.others)]].count(face)
        return seat.holds(face) + min(share + named, unseen)

    if not last:
        return Bid(max(1, limit(*best) - int(re.search(r"limit minus (\d)", page)[1])), *best)
    high = seat.rules.faces.index
    faces = sorted([last.face, *best], key=lambda f: (limit(f), high(f)), reverse=True)
    if "1s are always tried last" in page:
        faces = [f for f in faces if f != 1] + [1] * bool(last.face != 1 or seat.holds(1))
    return next((lowest[f] for f in faces if f in lowest and lowest[f][0] <= limit(f)), "bluff")


@pytest.mark.parametrize("options", SNYDS)
@pytest.mark.slow("options3", "options1")
def test_the_snyd_page_is_the_arenas_player_down_to_the_last_die(options):
    rules = RULEBOOK.resolve(options)
    page = run(f"sheet {' '.join(RULEBOOK.words(rules))} --players 4 --format markdown").out
    for cups in [(5, 3, 4, 2), (2, 1, 1), (1, 1, 1), (1, 3), (2, 2), (2, 1), (1, 1)]:
        for seat in seats_met(SnydContest(rules, cups), [FIELD["liar"], PLAYERS["card"]], 60):
            (move,) = PLAYERS["card"](seat)
            assert str(move).replace("exact", "bluff") == str(by_the_snyd_page(page, seat)), seat
            assert (
                "over its limit" in card_turn(seat)[1]
                or move != "bluff"
                or sum(cups) < 5
                or seat.is_impossible(seat.last)
            )


def test_the_card_calls_what_cannot_be_true():
    own_lie = [42, 65, "65 passed"]
    assert meier.strategy(own_lie, players=2, saw=32, player="card") == {"bluff": 1}


def by_the_meier_steps(text, seat):
    rules, least, last, rank = seat.rules, seat.least, seat.last, seat.rules.rank

    def from_up(pattern, call):
        found = re.search(pattern, text)
        return bool(found) and rank(call) >= rank(int(found[1]))

    if seat.have:
        if rank(seat.have) >= rank(least):
            return {seat.have: 1}
        lies = [call for call in rules.calls[rank(least) + 1 :] if call != rules.top]
        return {RETHROW if "roll again without looking" in text else [*lies, least][0]: 1}
    first = next((n for n, said in enumerate(seat.history) if said.call == last.call), 0)
    accepted = len(seat.history) - first - 1
    if seat.peek:
        passes = from_up(r"If the call is (\d+)", least) and rank(seat.peek) >= rank(least)
        caught = 1 in seat.knowers or (least == 21 and accepted == seat.players - 3)
        passes |= from_up(r"From (\d+) up, pass it even", least) and not caught
        return {least if passes and (accepted + 1) % seat.players else ROLL: 1}
    if not last:
        return {ROLL: 1}
    trust = PEEK if "and peek" in text else ROLL
    if last.call == 21 and "have accepted it" in text and accepted == seat.players - 2:
        return {LIFT: 1}
    if seat.saw or (last.is_unshaken and last.call == seat.before):
        return {LIFT if seat.saw and rank(seat.saw) < rank(last.call) else trust: 1}
    forced = seat.before and rules.least_after(seat.before) == last.call
    doubtful = (last.is_blind or forced) and from_up(r"Lift a call of (\d+)", last.call)
    if doubtful or from_up(r"From (\d+) up, lift any", last.call):
        return {LIFT: 1}
    often = int(re.search(r"seconds are under (\d+)", text)[1]) / 60
    return (
        {LIFT: often, trust: 1 - often}
        if from_up(r"other call of (\d+)", last.call)
        else {trust: 1}
    )


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("preset", MEIERS)
def test_the_meier_card_is_the_arenas_player_and_never_blunders(preset, players):
    steps = answer(f"sheet {preset} --players {players}")["card"]["steps"]
    assert len(steps) <= (5 if preset == "meier" else 3)
    rules, card = MEIER.resolve({"rules": preset}), meier_players.PLAYERS["card"]
    rivals = [meier_players.PLAYERS[name] for name in ("card", "bluffer", "jumper", "blind")]
    for seat in seats_met(MeierContest(rules, [1] * players), rivals, 300):
        mix = card(seat)
        assert mix == by_the_meier_steps(" ".join(steps), seat), seat
        assert set(mix) <= set(seat.legal_moves()) and meier_words.card_turn(seat)[1]
        if seat.saw and not rules.stands(seat.last.call, seat.saw):
            assert mix == {LIFT: 1}


@pytest.mark.parametrize("line", ["maxchen", "meyer --killing-spree", "meier --concede"])
def test_the_sheet_and_the_card_say_what_21_costs(line):
    assert "21 costs its loser two lives" in " ".join(answer(f"sheet {line}")["card"]["steps"])
    for asked in ("62 21", "66 --have 21"):
        assert "21 costs its loser two lives" in run(f"{line} advise {asked} --player card").words


@pytest.mark.parametrize("preset", ["meier", "meyer"])
@pytest.mark.parametrize("name", ["bluffer", "blind", "honest"])
def test_a_table_of_repeaters_finishes_its_rounds(preset, name):
    seats = [Entrant("", meier_players.PLAYERS[name])] * 3
    played = rounds(MeierContest(MEIER.resolve({"rules": preset}), [1] * 3), seats, range(40), 77)
    assert max(len(round.calls) for round in played) < 60


def test_bots_that_never_end_a_round_are_stopped():
    seats = [Entrant("", lambda seat: {66 if seat.have else "roll": 1})] * 3
    with pytest.raises(DiceError, match="moves in a played round"):
        next(rounds(MeierContest(MEIER.resolve({"rules": "meyer"}), [1] * 3), seats, range(1), 1))


def test_advise_gives_the_cards_move_with_its_sums():
    assert "just repeats the last" in run("meyer advise 66 66 --player card").words
