"""The round with one die each, which is solved on the spot under any house rules."""

import json
import os
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest

from dicecalc import snyd
from dicecalc.core.errors import Impossible
from dicecalc.snyd.notation import BLUFF
from dicecalc.snyd.play.advice import losing_chances
from dicecalc.snyd.play.players import by_advice
from dicecalc.snyd.round import Round
from dicecalc.snyd.rules import RAISING, RULEBOOK, Rules
from dicecalc.snyd.solved import store
from dicecalc.snyd.solved.endgame import endgame
from dicecalc.solve.bidding import best_response, on_the_spot
from dicecalc.solve.bidding.cfr import smallest_game
from dicecalc.solve.bidding.compiled_cfr import CompiledCfr
from dicecalc.solve.bidding.plain_cfr import PlainCfr
from dicecalc.solve.bidding.strategy import Bracket, Stop

from terminal import answer, run, spawn

HANDS = [(face,) for face in range(1, 7)]
CHOICES = [
    [{}, {"jokers": False}, {"jokers_until_bid": True}, {"suites": True}, {"palifico": True}],
    [{"raising": raising} for raising in RAISING],
    [
        {},
        {"ones": "high"},
        {"ones": "barred"},
        {"perudo": True},
        {"perudo": True, "halving": "plus-one"},
        {"perudo": True, "halving": "plus-one", "doubling": "even"},
    ],
    [{}, {"open_ones": False}],
    [{}, {"exact_call": True}],
]


def every_game():
    """One set of rules for each different round."""
    games = {}
    for parts in product(*CHOICES):
        with suppress(Impossible):
            rules = Rules(**{key: value for part in parts for key, value in part.items()})
            duel = endgame((1, 1), rules).duel
            arrays = (duel.face, duel.follows, duel.counts[0])
            games.setdefault((*(each.tobytes() for each in arrays), duel.exact_call), rules)
    return list(games.values())


def named(rules):
    return " ".join(RULEBOOK.words(rules))


GAMES = every_game()
IN_CI = [
    Rules(jokers=False),
    Rules(jokers_until_bid=True),
    *Random(1).sample([rules for rules in GAMES if rules.raising == "one-number"], 2),
    Rules(suites=True, raising="one-number", exact_call=True),
    Rules(palifico=True, exact_call=True),
]
OTHERS = [rules for rules in GAMES if rules not in IN_CI]
SLOW = pytest.mark.slow
# Brute force over all of them would take an hour.
BY_BRUTE_FORCE = IN_CI + [pytest.param(r, marks=SLOW) for r in Random(2).sample(OTHERS, 14)]
# These miss by a little on some processors, which round the solver's 32-bit sums differently.
ROUGH_RULES = [
    Rules(suites=True, ones="high"),
    Rules(suites=True, perudo=True, halving="plus-one", open_ones=False, exact_call=True),
]
SWEEP = IN_CI + [pytest.param(r, marks=SLOW) for r in OTHERS]


def worst_case(rules, owner):
    """The advice's chance to lose to a best response, by the referee over every history."""

    @cache
    def caller_loses(counting, last, call):
        """[the caller's hand, the bidder's]"""
        ended = (Round(counting, pair, 1, (last,), call) for pair in product(HANDS, HANDS))
        return np.reshape([each.loser == 0 for each in ended], (6, 6))

    @cache
    def legal(last):
        return Round(rules, HANDS[:2], bids=last).legal_moves()

    def lost(bids, reach):
        """For each of the other's hands."""
        ours = len(bids) % 2 == owner

        def after(move, reach):
            if isinstance(move, snyd.Bid):
                return lost((*bids, move), reach)
            loses = caller_loses(rules.after(bids), bids[-1], move)
            return reach @ loses if ours else ~loses @ reach

        if not ours:
            return np.max([after(move, reach) for move in legal(bids[-1:])], axis=0)
        seats = (snyd.Seat(hand, (1,), bids, rules) for hand in HANDS)
        mixes = [by_advice(seat) if here else {} for seat, here in zip(seats, reach, strict=True)]
        made = set().union(*mixes)
        assert made <= set(legal(bids[-1:]))
        return sum(after(move, reach * [mix.get(move, 0) for mix in mixes]) for move in made)

    return lost((), np.full(6, 1 / 6)).mean()


@pytest.mark.timeout(600)
@pytest.mark.parametrize("rules", BY_BRUTE_FORCE, ids=named)
def test_a_best_response_gains_at_most_two_points(rules):
    opening, responding = (worst_case(rules, owner) for owner in (0, 1))
    # With best play the two would add up to 1, so the excess is both seats' losses together.
    assert -1e-9 <= opening + responding - 1 <= 0.02
    low, high = store.bracket_of((1, 1), rules)
    assert high - low <= on_the_spot.WIDTH
    assert 1 - opening - 1e-9 <= (1 + high) / 2 and (1 + low) / 2 <= responding + 1e-9


def wandering(rules, rounds):
    """Seats in rounds where both bid at random among the lower raises."""
    dice = Random(1)
    for _ in range(rounds):
        now = Round(rules, dice.choices(HANDS, k=2))
        while raises := [move for move in now.legal_moves() if isinstance(move, snyd.Bid)]:
            now = now.play(dice.choice(raises[:8]))
            yield now


def chance_to_win(now, move):
    """If the cups come up on this move, against any die."""
    me = now.turn
    bluffed = isinstance(move, snyd.Bid)
    ended = now.play(move).play(BLUFF) if bluffed else now.play(move)
    tables = ([now.hands[me] if seat == me else hand for seat in (0, 1)] for hand in HANDS)
    return sum(ended._replace(hands=hands).loser != me for hands in tables) / 6


@pytest.mark.parametrize("rules", SWEEP, ids=named)
def test_after_any_bids_it_takes_a_sure_win_and_throws_no_round_away(rules):
    low, high = store.bracket_of((1, 1), rules)
    assert high - low <= on_the_spot.WIDTH
    over_a_call = 0
    for now in wandering(rules, 10):
        mix = by_advice(seat := snyd.Seat.to_move(now))
        legal = now.legal_moves()
        assert set(mix) <= set(legal) and sum(mix.values()) == pytest.approx(1)
        calling = chance_to_win(now, BLUFF)
        if calling == 1:
            assert mix == {"bluff": 1}
        if calling == 0 and any(isinstance(move, snyd.Bid) for move in legal):
            assert "bluff" not in mix
        hopeless = sum(often for move, often in mix.items() if not chance_to_win(now, move))
        if calling and hopeless:
            # With suites, best play bluffs with a bid that the other's suite would go on from.
            assert rules.suites and hopeless < 0.5
            mix, loses = losing_chances(seat, [BLUFF])
            lost = sum(mix[move] * loses[move] for move in mix)
            over_a_call = max(over_a_call, lost - loses[BLUFF])
    if rules in ROUGH_RULES and 0.03 < over_a_call < 0.04:
        pytest.xfail("at one turn its mix loses 3 to 4 points more than a call")
    assert over_a_call <= 0.03


def test_after_a_slip_of_your_own_it_calls_and_makes_no_impossible_bid():
    table = {"perudo": True, "halving": "plus-one", "doubling": "even", "raising": "no-lower-face"}
    history = [(1, 6), (1, 1), (2, 2)]
    assert snyd.strategy(history, hand="2", others=[1], open_ones=False, **table) == {"bluff": 1}


@pytest.mark.parametrize("rules", ["--no-jokers", "--jokers-until-bid"])
def test_after_a_five_it_mostly_calls_with_a_three(rules):
    found = answer(f"snyd advise 1x5 --hand 3 --others 1 {rules}")
    assert found["solved"] and found["play"][0]["move"] == "bluff"


def test_once_ones_are_bid_a_one_no_longer_backs_another_face():
    table = {"hand": "1", "others": [1], "jokers_until_bid": True}
    assert snyd.strategy([(1, 1), (1, 2), (2, 5)], **table) == {"bluff": 1}
    assert "bluff" not in snyd.strategy([(1, 2), (1, 3), (1, 5)], **table)


def test_larger_rounds_are_solved_where_ones_stop_being_jokers():
    line = "snyd solve 2v2 --jokers-until-bid"
    solved = answer(f"{line} --width 0.1 --save kept.json --simulate 5000 --seed 1")
    assert solved["simulation"]["agrees"]
    assert answer(f"{line} --load kept.json")["value"] == solved["value"]
    assert answer("snyd advise 1x1 2x3 --hand 13 --others 2 --jokers-until-bid")["solved"]


def test_a_question_writes_nothing_and_needs_no_cache(monkeypatch):
    line = "snyd advise 1x5 --hand 3 --others 1 --ones high"
    first = answer(line)
    assert first["solved"] and not Path("cache").exists()
    Path("blocked").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", "blocked")
    store._solved_on_the_spot.cache_clear()
    assert answer(line) == first


def test_a_rough_solve_in_the_cache_is_not_played(monkeypatch):
    rules = Rules(jokers=False)
    game = endgame((1, 1), rules)
    untrained = [PlainCfr(smallest_game(game.duel, owner, 0)).strategy() for owner in (0, 1)]
    rough = Bracket.of(*map(best_response.proved, untrained), Stop.TIME)
    with monkeypatch.context() as lenient:
        lenient.setattr(on_the_spot, "WIDTH", 2)
        assert store.keep(game, rough)
    assert store.advised((1, 1), rules).stop is Stop.ON_THE_SPOT


WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None"
# The test environment has numba, so this one fails only if something imports it.
FORBIDDING_NUMBA = """
import atexit, os, sys
atexit.register(lambda: "numba" in sys.modules and os._exit(9))
"""


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("snyd solve 1v1 --jokers-until-bid", WITHOUT_NUMBA),
        ("snyd solve 1v1 --no-jokers --seconds 30", FORBIDDING_NUMBA),
        ("snyd review 1x1 1x6 2x1 bluff --seat 2 --hand 5 --others 1 --suites", WITHOUT_NUMBA),
        ("snyd arena advice card --cups 1,1 --no-jokers --rounds 20", FORBIDDING_NUMBA),
    ],
    ids=["solve", "longer", "review", "arena"],
)
def test_it_needs_no_numba(line, start):
    Path("sitecustomize.py").write_text(start)
    folders = os.pathsep.join([str(Path.cwd()), os.environ.get("PYTHONPATH", "")])
    done = spawn(f"{line} --format json", PYTHONPATH=folders)
    assert done.returncode == 0 and json.loads(done.stdout)


def test_a_quick_solve_says_how_to_narrow_it():
    assert "add --seconds 60" in run("snyd solve 1v1 --suites --ones barred").words


@pytest.mark.parametrize("owner", [0, 1])
def test_numpy_learns_as_the_compiled_loop_does(owner):
    tree = store.find((1, 1), Rules(jokers_until_bid=True))[1][owner].tree
    plain, compiled = PlainCfr(tree), CompiledCfr(tree)
    plain.run_epoch(1)
    compiled.run_epoch(1)
    # Rounding breaks ties between moves, so only the first to learn has to agree.
    first = ~tree.owned[tree.node]
    assert plain.regret_sum[first].any()
    assert np.allclose(plain.regret_sum[first], compiled.regret_sum[first, :6], atol=1e-5)
