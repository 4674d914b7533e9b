"""The advice at a full table, and its reading of the bids."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicecalc import DiceError, kept, snyd
from dicecalc.arena.play import Entrant, play_round
from dicecalc.core.dice import hands
from dicecalc.document.coach import ERROR
from dicecalc.reports.strategy import miss
from dicecalc.snyd.odds import formulas
from dicecalc.snyd.odds.exact import table_tally
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.players import by_advice
from dicecalc.snyd.play.policy.net import trained
from dicecalc.snyd.play.policy.table import table_of
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.rules import Rules

import oracle
from terminal import answer, exact, refusal, run
from tools import hunter, sparring
from tools.selfplay import REAL, Advised, play

FIVE = "4x5 5x5 6x5 7x5 --hand 2346 --players 5"


def test_it_hears_every_bid_and_recommends_one_thing():
    found, said = answer(f"snyd advise {FIVE}"), run(f"snyd advise {FIVE}")
    alone = answer("snyd advise 7x5 --hand 2346 --players 5 --bidder best-face")
    assert found["play"][0]["move"] != "bluff" == alone["moves"][0]["move"]
    assert (
        said.out.startswith(f"Bid {found['play'][0]['move']}") and "cups come up" not in said.words
    )
    assert exact(found["true"]) > snyd.at_least("7x5", hand=2346, players=5) + Fraction(1, 10)
    assert max(map(len, said.out.splitlines())) <= 60


def test_every_way_to_ask_gives_the_same_mix():
    found = answer(f"snyd advise {FIVE}")
    for bids in ("7x5 --history 4x5,5x5,6x5", "--history 4x5,5x5,6x5,7x5"):
        assert answer(f"snyd advise {bids} --hand 2346 --players 5") == found
    mix = snyd.strategy(["4x5", "5x5", "6x5", "7x5"], hand=(2, 3, 4, 6), others=(4, 4, 4, 4))
    assert mix == {each["move"]: each["often"] for each in found["play"]}
    assert found["true"] == answer(f"snyd 7x5 --history {FIVE}")["at_least"]
    (bluff,) = (each for each in found["other_moves"] if each["move"] == "bluff")
    assert bluff["loses"] == pytest.approx(found["true"]["value"])


def test_a_what_if_shows_only_its_own_moves():
    line = "snyd advise 7x4 --hand 1446 --others 4,4,4"
    said = run(f"{line} --bidder blind").words
    assert "if the cups come up now" in said and "How often" not in said
    assert "play" not in answer(f"{line} --bidder blind")


def test_with_the_dice_alone_it_says_which_cups_it_assumed():
    line = "snyd advise 7x4 --hand 1446 --dice 15"
    assert "cups of 4, 4 and 3. Those cups are a guess" in run(line).words
    assert answer(line)["play"] == answer("snyd advise 7x4 --hand 1446 --others 4,4,3")["play"]


def test_past_its_limits_it_looks_one_move_ahead_and_says_so():
    assert "one move ahead" in run("snyd advise 7x4 --hand 1446 --players 21").words
    assert "limit is 20" in refusal("snyd 7x4 --hand 1446 --players 21 --bidder read")


@settings(max_examples=40)
@given(
    st.lists(st.integers(1, 6), min_size=1, max_size=5),
    st.lists(st.integers(1, 5), min_size=2, max_size=5),
    st.sampled_from([{}, {"rules": "perudo"}, {"jokers": False}, {"raising": "one-number"}]),
)
def test_it_never_doubts_its_own_hand_and_always_calls_the_impossible(hand, others, house):
    face, table = hand[0], {"hand": hand, "others": others, **house}
    held = snyd.count(face, [hand], **house)
    assert "bluff" not in snyd.strategy([(held, face)], **table)
    assert snyd.strategy([(held + sum(others) + 1, face)], **table) == {"bluff": 1}


def test_it_calls_exact_where_that_is_the_best_chance():
    """The others have a die each, and have both bid 6s."""
    table = {"hand": "66666", "others": (1, 1), "exact_call": True}
    assert "exact" in snyd.strategy("6x6 7x6", **table) | snyd.strategy("5x6 6x6", **table)


@pytest.mark.parametrize("house", [{}, {"suites": True}, {"jokers_until_bid": True}])
@pytest.mark.parametrize("hand", ["35", None])
def test_the_reading_is_counted_as_brute_force_and_the_closed_form_count_it(house, hand):
    rules = Rules(**house)
    situation = read_situation(rules, hand=hand, others=(2, 1, 2), history="1x1,2x3,2x5")
    counting = {"suites": rules.suites, "jokers": not rules.jokers_until_bid}
    ways = dict.fromkeys(range(12), 0)
    for rolls in product(*(oracle.rolls((None,) * cup.size) for cup in situation.others)):
        weight = 1
        for cup, roll in zip(situation.others, rolls, strict=True):
            weight *= cup.clue.weight(tuple(sorted(roll)))
        ways[sum(oracle.worth(h, 5, **counting) for h in (*rolls, situation.own.seen) if h)] += (
            weight
        )
    tally, total = table_tally(situation, 5), sum(ways.values())
    assert [tally.exactly(n) for n in ways] == [Fraction(ways[n], total) for n in ways]
    assert all(tally.exactly(n) == p for n, p in enumerate(formulas.table_chances(situation, 5)))


@pytest.mark.parametrize("rules", ["", "--suites --bluff-rate 0.3", "--jokers-until-bid"])
def test_rolled_dice_agree_with_the_reading(rules):
    line = f"snyd table --history 1x1,2x3,4x5 --hand 35 --others 2,3,4 {rules}"
    assert answer(f"{line} --simulate 4e4 --seed 1")["simulation"]["agrees"]


def test_a_bid_tells_of_its_maker_alone():
    table = {"hand": "23", "others": (3, 1, 2)}
    assert snyd.mean(5, history="3x5", **table) > snyd.mean(5, **table)
    assert snyd.at_least("3x5", bidder="read", **table) == snyd.at_least(
        3, 5, history="3x5", **table
    )
    cups = read_situation(Rules(), history="2x5,3x5", **table).others
    assert [bool(cup.clue) for cup in cups] == [True, False, True]


def test_strategy_refuses_what_it_cannot_play():
    for bad in ({"hand": None}, {"player": "nobody"}, {"others": None, "dice": 2}):
        with pytest.raises(DiceError):
            snyd.strategy([], **{"hand": "23", "others": (2, 2)} | bad)
    with pytest.raises(DiceError, match="cannot follow"):
        snyd.strategy("3x4 2x4", hand="23", others=(2, 2))


def test_the_quantity_of_an_opening_does_not_give_the_hand_away():
    lacking, every = Counter(), Counter()
    for hand, ways in hands(5):
        for move, often in snyd.strategy(hand=hand, players=4).items():
            quantity, face = map(int, move.split("x"))
            every[quantity] += ways * often
            lacking[quantity] += ways * often * (face not in hand and 1 not in hand)
    assert all(lacking[n] < 0.6 * every[n] for n in every if every[n] > 0.02 * 6**5)


@pytest.mark.parametrize("each", [4, 5])
def test_played_now_the_planted_jump_does_not_beat_it(each):
    trick = sparring.Trick(plants=0, jump=1, pounces=1, doubts=3, stuck=1, trust=0)
    table, prey = table_of(Rules(), (each,) * 4, REAL), Advised(trained())
    assert hunter.trick_loses(table, prey, trick, seed=4, rounds=2400).low > 0.23


@pytest.mark.slow
def test_rounds_played_in_bulk_end_as_the_referee_has_them_end():
    table = table_of(Rules(), (2, 3, 2), REAL)
    losers = play(table, np.zeros((6000, 3), int), [Advised(trained())], np.random.default_rng(1))
    contest, dice, lost = SnydContest(Rules(), table.cups), Random(1), Counter()
    for _ in range(500):
        dealt = contest.deal(contest.start, 0, dice)
        lost[play_round(contest, [Entrant("", by_advice)] * 3, dealt, dice).loser] += 1 / 500
    assert np.bincount(losers) / 6000 == pytest.approx([lost[n] for n in range(3)], abs=0.06)


def test_the_answer_and_the_coach_claim_no_more_than_was_measured():
    found = kept.figures("snyd-league")
    assert miss(found["you lose: the five rivals"]) < 0.03
    assert sum((b["true"][0] - b["said"]) * b["times"] for b in found["you lose: equals"]) > 0
    assert all(b["found"] - b["margin"] >= ERROR for b in found["costs"] if b["from"] >= ERROR)
