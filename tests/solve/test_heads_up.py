"""The advice for two: the shipped strategies, kept solves, and play off the solver's tree."""

import sys
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest

from dicecalc import snyd
from dicecalc.snyd.play.advice import advise, losing_chances
from dicecalc.snyd.play.players import by_advice
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved import store
from dicecalc.snyd.solved.games import EVERY_SIZE, SHIPPED, shipped_values
from dicecalc.solve.bidding.carry_on import SLACK

import oracle
from terminal import answer, run

VALUES, FRACTIONS = shipped_values()


@pytest.mark.parametrize("size", EVERY_SIZE, ids=str)
def test_the_table_of_endgames_is_proved_again_from_the_shipped_strategies(size):
    bracket = store.proved(store.find(size, Rules())[1])
    assert (bracket.low, bracket.high) == pytest.approx(VALUES[size], abs=1e-9)
    assert str(bracket.exact) == str(FRACTIONS[size])
    assert bracket.high - bracket.low < 0.02


def test_they_are_small():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 5e6


def worst_case(size, owner):
    """The advice's chance to lose against a best response, over every history of bids."""
    own, free = (
        Counter(tuple(sorted(h)) for h in oracle.rolls([None] * size[n]))
        for n in (owner, 1 - owner)
    )
    counts = {
        face: np.add.outer(*([oracle.worth(h, face) for h in hands] for hands in (own, free)))
        for face in oracle.DIE
    }
    every = [snyd.Bid(*bid) for bid in oracle.moves([(1,) * n for n in size], [])]

    def lost(bids, reach):
        holds = bids and counts[bids[-1].face] >= bids[-1].quantity
        if len(bids) % 2 != owner:
            ways = [lost((*bids, bid), reach) for bid in every if not bids or bid > bids[-1]]
            return np.max([*ways, reach @ ~holds] if bids else ways, axis=0)
        seats = (snyd.Seat(hand, (size[1 - owner],), bids, Rules()) for hand in own)
        mixes = [by_advice(seat) if here else {} for seat, here in zip(seats, reach, strict=True)]
        after = {m: reach * [mix.get(m, 0) for mix in mixes] for m in set().union(*mixes)}
        return sum(after[m] @ holds if m == "bluff" else lost((*bids, m), after[m]) for m in after)

    return lost((), np.array([*own.values()])) @ [*free.values()] / 6 ** sum(size)


@pytest.mark.parametrize(("size", "owner"), [((1, 1), 0), ((1, 1), 1), ((1, 2), 1)])
@pytest.mark.slow("size[12]")
def test_carrying_on_from_any_history_keeps_the_guarantee(size, owner):
    value = (1 + VALUES[size][0] * (1 if owner else -1)) / 2
    assert value - 1e-6 <= worst_case(size, owner) <= value + 2 * SLACK


@pytest.mark.parametrize("size", [(1, 2), (3, 2), (5, 5)], ids=str)
@pytest.mark.slow("5, 5")
def test_after_any_legal_history_it_has_a_move_and_never_doubts_a_certain_bid(size):
    dice = Random(1)
    for _ in range(12):
        hands, bids = [tuple(sorted(dice.choices(oracle.DIE, k=n))) for n in size], []
        while raises := [m for m in oracle.moves(hands, bids) if isinstance(m, tuple)][:7]:
            hand, other = hands[len(bids) % 2], size[1 - len(bids) % 2]
            mix = snyd.strategy(bids, hand=hand, others=[other])
            assert sum(mix.values()) == pytest.approx(1)
            if bids and oracle.worth(hand, bids[-1][1]) >= bids[-1][0]:
                assert "bluff" not in mix
            if len(bids) > 3:
                break
            bids.append(dice.choice(raises))


def positions(size, count):
    """An opening on up to half of the dice, and up to two more bids. Yours are mostly advised."""
    dice = Random(1)
    while count:
        hands, bids = [tuple(sorted(dice.choices(oracle.DIE, k=n))) for n in size], ()
        turns = dice.choice([1, 1, 2, 3])
        hand, other = hands[turns % 2], size[1 - turns % 2]
        for turn in range(turns + 1):
            seat = snyd.Seat(hand, (other,), bids, Rules())
            raises = [snyd.Bid(*m) for m in oracle.moves(hands, bids) if isinstance(m, tuple)]
            mix = dict.fromkeys(raises[: 7 if bids else 3 * sum(size)], 1)
            if turn == turns:
                count -= 1
                yield seat, raises
            elif turn % 2 == turns % 2 and dice.random() < 0.8:
                mix = {m: often for m, often in by_advice(seat).items() if m in raises}
            if not mix:
                break
            bids += (*dice.choices(list(mix), list(mix.values())),)


def contradictions(seat, raises):
    """How much worse an advised move is shown than one left out: by `advise`, and by the coach."""
    asked = read_situation(Rules(), hand=seat.hand, others=seat.others, history=seat.history)
    advice = advise(asked)
    jumps = [bid for bid in raises if bid.face == max(oracle.DIE, key=seat.holds)]
    for mix, loses in (
        (advice.mix, advice.loses),
        losing_chances(seat, ["bluff", *raises[:6], *jumps]),
    ):
        worst = max(loses[move] for move in mix if mix[move] >= 0.02)
        yield worst - min((loses[move] for move in loses if move not in mix), default=1)


@pytest.mark.parametrize(
    ("size", "count"), [((1, 1), 15), ((1, 2), 15), ((2, 2), 25), ((5, 5), 80)], ids=str
)
@pytest.mark.slow("5, 5")
def test_the_mix_and_its_table_rest_on_one_opponent(size, count):
    shown, coached = np.array([[*contradictions(*each)] for each in positions(size, count)]).T
    assert shown.max() <= 0.03
    # One raise ahead, a very strong hand seems to lose by a low bid that it would follow up.
    assert (coached > 0.03).sum() <= 1 + count // 20


@pytest.mark.parametrize(("opening", "hand"), [((2, 1), (2, 4, 5, 6, 6)), ((1, 2), (6, 6))])
def test_after_a_low_opening_the_advised_moves_do_alike_and_no_worse_than_a_call(opening, hand):
    advice = advise(read_situation(Rules(), hand=hand, others=[len(hand)], history=[opening]))
    advised = [advice.loses[move] for move, often in advice.mix.items() if often >= 0.02]
    assert max(advised) <= min(advice.loses.values()) + 0.03
    assert min(advised) > 0.25  # the opponent does not throw the round to make that so


def test_where_both_lose_to_best_play_it_calls_and_makes_no_impossible_bid():
    assert snyd.strategy([(2, 5)], hand=(2, 5), others=[1]) == {"bluff": 1}


def test_solve_and_advise_agree_and_warn_only_of_a_costly_slip():
    solved = answer("snyd solve 1v2 --hand 11 --history 2x1")
    advised = answer("snyd advise 2x1 --hand 11 --others 1")
    moves = [each["move"] for each in solved["strategy"][0]["moves"]]
    assert moves == [each["move"] for each in advised["play"]] and "bluff" not in moves
    assert solved["caveat"] is None and advised["solved"]
    assert "would not have bid your 3x2" in run("snyd advise 3x2 3x3 --hand 56 --others 2").words


def test_under_other_rules_it_is_unsolved_until_a_solve_is_kept():
    line = "snyd advise --hand 33 --others 2 --no-jokers"
    assert "unsolved" in run(line).words and "snyd solve 2v2 --no-jokers" in run(line).words
    assert "pip install" not in run(line).words
    assert "From now on" in run("snyd solve 2v2 --no-jokers --width 0.1").words
    assert answer(line)["solved"] and answer(f"{line} --shed loser")["solved"]
    assert not answer(f"{line} --exact-call")["solved"]
    (kept,) = Path("cache/dicecalc").iterdir()
    kept.write_text("{")
    assert not answer(line)["solved"]


def test_without_the_extra_the_offer_to_solve_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    said = run("snyd advise --hand 33 --others 2 --jokers-until-bid").words
    assert "pip install '.[solve]'" in said and "snyd solve 2v2 --jokers-until-bid" in said


def test_game_shows_best_play_for_two_and_offers_the_arena_for_more():
    found = answer("snyd game --cups 5,1")
    opening, waiting = (each["loses"] for each in found["best_play"])
    assert found["players"][0]["loses"]["fraction"] == "31/32"
    assert 0.88 < opening["low"] < opening["high"] < 0.93 and 0.88 < waiting["low"] < 0.93
    offer = run("snyd game --cups 3,2,1 --suites").words.split("dicecalc ")[1].split(" Rules")[0]
    assert answer(offer.replace("200", "2"))["rules"]["suites"]


def test_whole_games_played_out_match_the_solved_figure():
    ends = [each["loses"] for each in answer("snyd game --cups 2,1")["best_play"]]
    played = snyd.arena("advice advice", cups=(2, 1), games=110, seed=1)[0].loses
    assert played.low < (ends[0]["low"] + ends[1]["low"]) / 2 < played.high
