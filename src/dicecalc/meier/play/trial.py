"""Tries out a house rule, among players who weigh the moves that the referee allows."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random

from dicecalc.arena.replay import Trial, play_both
from dicecalc.core import limits
from dicecalc.core.played import Played
from dicecalc.meier.notation import LIFT, PASS, RETHROW, ROLL, Choice, Mix, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.round import Round
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

NEARLY_AS_GOOD = 0.1  # so much more of a life lost than by the best move
LIFTED = 0.7  # how often a player expects a false call of theirs to be lifted
RETHROWS = Fraction(2, 3)  # of the throws that fall short, where that is allowed
LIES = 3  # a lie is one of so many lowest calls


class _EveryStep(MeierContest):
    """Even an opener with no choice is asked to roll, so that all rules have the same steps."""

    def deal(self, left: Sequence[int], opener: int, dice: Random) -> Round:
        return Round(self.rules, left, opener)


def try_rules(before: Rules, after: Rules, players: int, trial: Trial) -> Played:
    limits.ADVISED_PLAYERS.check(players)
    old, new = (_EveryStep(rules, [rules.moves.lives] * players) for rules in (before, after))
    return play_both(old, new, all_rounder, trial)


def all_rounder(seat: Seat) -> Mix:
    """Any move that costs about the fewest lives, if the others call as it does."""
    if seat.have:
        calls = _calls(seat.rules, seat.last and seat.last.call, seat.have)
        return {call: float(often) for call, often in calls.items()}
    if not seat.last:
        return {ROLL: 1}
    costs = _costs(seat, seat.last.call)
    dearest = min(costs.values()) + NEARLY_AS_GOOD
    return {move: 1 for move, cost in costs.items() if cost <= dearest}


@lru_cache(maxsize=2**12)
def _calls(rules: Rules, last: int | None, throw: int) -> dict[Choice, Fraction]:
    """The truth, if that is enough. Otherwise a rethrow or a small lie."""
    least = rules.least_after(last)
    assert least
    if rules.stands(least, throw):
        return {throw: Fraction(1)}
    rethrows = RETHROWS if rules.moves.rethrow else Fraction(0)
    lies = rules.calls[rules.rank(least) :][:LIES]
    calls: dict[Choice, Fraction] = dict.fromkeys(lies, (1 - rethrows) / len(lies))
    if rethrows:
        calls[Said(least, RETHROW)] = rethrows
    return calls


def _costs(seat: Seat, last: int) -> dict[Choice, float]:
    """The lives that each move can be expected to lose."""
    rules = seat.rules
    round = seat.round()
    legal = round.legal_moves()
    costs: dict[Choice, float] = {LIFT: _stands(seat, last) * rules.stake(last)}
    if rules.way_out and rules.way_out in legal:
        costs[rules.way_out] = 1
    if round.is_last_to_accept():
        return costs
    if ROLL in legal and seat.least:
        costs[ROLL] = _falls_short(rules, seat.least) * LIFTED * rules.stake(seat.least)
    if PASS in legal:
        call = round.play(PASS).legal_moves()[0]
        assert isinstance(call, int)
        costs[Said(call, PASS)] = (1 - _stands(seat, call)) * LIFTED * rules.stake(call)
    return costs


@lru_cache(maxsize=2**8)
def _falls_short(rules: Rules, least: int) -> float:
    one_throw = exact.at_least(least, rules)
    return float(1 - (exact.with_rethrow(one_throw) if rules.moves.rethrow else one_throw))


def _stands(seat: Seat, call: int) -> float:
    """The chance that the dice under the cup are this call or better."""
    if seat.saw:
        return seat.rules.stands(call, seat.saw)
    shaken = max(n for n, said in enumerate(seat.history) if not said.is_unshaken)
    before = seat.history[shaken - 1].call if shaken else None
    return _stands_after(seat.rules, before, seat.history[shaken], call)


@lru_cache(maxsize=2**12)
def _stands_after(rules: Rules, before: int | None, said: Said, call: int) -> float:
    if said.is_blind:
        return float(exact.at_least(call, rules))
    weights = {
        throw: exact.exactly(throw, rules) * _calls(rules, before, throw).get(said.call, 0)
        for throw in rules.calls
    }
    enough = sum(weight for throw, weight in weights.items() if rules.stands(call, throw))
    return float(enough / sum(weights.values()))
