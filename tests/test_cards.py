"""Plays each card from its printed words, and holds it to what it says it is worth."""

import re
from fractions import Fraction
from math import floor
from random import Random

import pytest

from dicecalc import meier
from dicecalc.arena.play import among, choose
from dicecalc.meier.play.contest import best_response_gain
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.players import FIELD, PLAYERS
from dicecalc.snyd.rules import RULEBOOK

from terminal import answer
from tools.meier_card import RECIPES, TABLES

PARTS = {"half": 2, "a third": 3, "a quarter": 4, "a fifth": 5, "a sixth": 6}
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10, "twenty": 20}


def by_the_steps(text, seat):
    def part(pattern):
        return Fraction(1, PARTS[re.search(pattern, text)[1]])

    usual = part(r"plus (.*?) of the unseen")
    shares = {1: part(r"\((.*?) for 1s")} if "for 1s" in text else {}
    guess = {f: seat.holds(f) + shares.get(f, usual) * sum(seat.others) for f in range(1, 7)}
    backwards = [seat.others[0], *reversed(seat.others[1:])]
    for cup, bid in zip(backwards, seat.history[::-1], strict=False):
        guess[bid.face] += part(r"add (.*?) of their dice") * cup
    lowest = {}
    for bid in (move for move in seat.legal_moves() if isinstance(move, Bid)):
        lowest.setdefault(bid.face, bid)
    best = min(lowest.values(), key=lambda bid: bid.quantity - guess[bid.face], default=None)
    if not seat.last:
        under = int(re.search(r"(\d) under it", text)[1])
        return Bid(max(1, floor(guess[best.face] - under)), best.face)
    if not best:
        return "bluff"
    over = sum(bid.quantity - guess[bid.face] for bid in (best, seat.last))
    too_much = over > Fraction(re.search(r"more than ([\d.]+) over", text)[1])
    return "bluff" if too_much and seat.holds(seat.last.face) < seat.last.quantity else best


@pytest.mark.parametrize("options", [{}, {"suites": True}, {"rules": "perudo"}, {"jokers": False}])
@pytest.mark.slow("options[12]")
def test_the_snyd_card_is_the_arenas_player(options):
    rules, dice = RULEBOOK.resolve(options), Random(1)
    steps = answer(f"sheet {' '.join(RULEBOOK.words(rules))} --players 4")["card"]["steps"]
    contest = SnydContest(rules, (5, 3, 4, 2))
    assert len(steps) <= 5
    for opener in range(100):
        round = contest.deal(contest.start, opener % 4, dice)
        while not round.is_over:
            seat = contest.view(round)
            assert PLAYERS["card"](seat) == {by_the_steps(" ".join(steps), seat): 1}
            round = round.play(choose(PLAYERS[dice.choice(["liar", "card"])](seat), dice))


@pytest.mark.parametrize("name", ["card", "advice"])
@pytest.mark.parametrize("options", [{}, {"rules": "perudo"}])
def test_played_now_on_a_new_seed_it_beats_the_five_rivals(name, options):
    contest = SnydContest(RULEBOOK.resolve(options), (4,) * 4)
    assert among(contest, PLAYERS[name], FIELD.values(), 120, seed=77).high < 0.25


def often(words):
    if words in ("always", "half the time"):
        return 1 if words == "always" else 0.5
    times, _, _, of = words.split()
    return NUMBERS[times] / NUMBERS[of]


@pytest.mark.parametrize("players", [3, 4, 6])
def test_the_meyer_card_is_the_arenas_player(players):
    text = " ".join(answer(f"sheet meyer --players {players}")["card"]["steps"])
    calls, table = (
        meier.calls(rules="meyer"),
        {"rules": "meyer", "players": players, "player": "card"},
    )
    early, late, later, among, start = re.search(
        r"But with (.*?), always lie. Once (\d+) .* only with (.*?)\. .* the (\d+) .* from (\d+)",
        text,
    ).groups()
    doubted, first, second, blind = re.search(
        r"lift (\d+) or more (.*?)\. .*or more: lift (.*?)\. .* if it is (\d+)", text
    ).groups()
    rank = {str(call): n for n, call in enumerate(calls)}
    for need, last in enumerate(calls):
        is_late = need >= rank[late]
        for n, call in enumerate(calls):
            lies = calls[max(need, rank[start]) :][: int(among)]
            says = {str(call): 1} if n >= need else {"rethrow": 1}
            if str(call) in (later if is_late else early):
                says = {str(lie): 1 / len(lies) for lie in lies}
            assert meier.strategy([last], have=call, **table) == says
            if n >= need:
                lifts = often(second) if is_late else often(first) * (n >= rank[doubted])
                assert meier.strategy([last, call], **table).get("bluff", 0) == pytest.approx(lifts)
        lifted = meier.strategy([last, f"{last} blind"], **table).get("bluff", 0)
        assert lifted == (need >= rank[blind])


@pytest.mark.parametrize(("options", "players"), TABLES, ids=list(RECIPES))
def test_a_best_response_gains_little_on_every_meyer_card(options, players):
    rules = MEIER.resolve(options)
    is_preset = rules == MEIER.resolve({"rules": options["rules"]})
    most = 0.085 if players == 2 else 0.03 if is_preset else 0.065  # lives a round
    assert 0 < best_response_gain(rules, players) < most
