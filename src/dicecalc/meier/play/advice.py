"""The advice: the best move at an ordinary table, or else an equilibrium's."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core import limits
from dicecalc.core.arrays import Array
from dicecalc.meier.notation import CONCEDE, LIFT, RETHROW, ROLL, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.costs import Cost, ending_cost, lifting_cost
from dicecalc.meier.play.ordinary import AtOrdinaryTable
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved import unshaken
from dicecalc.meier.solved.equilibrium import equilibrium, need_after
from dicecalc.meier.solved.mixes import gathered
from dicecalc.meier.solved.standing import BetweenTwo, Standing
from dicecalc.solve.passing.game import BLIND, Ending, Outlook, TurnStrategy, moves_at

_TIE = 1e-6


class Advice(NamedTuple):
    """Where the equilibrium never makes the last call, nobody knows how often it is true.

    Then `true` is None, the moves that rest on it have no cost, and `lift_below` is given.
    """

    seat: Seat
    mix: Mapping[Choice, float]  # the commonest first
    costs: Mapping[Choice, Cost]
    true: float | None = None  # that the last call is, while you may lift it
    lift_below: float | None = None  # lifting pays if the call is true less often than this
    # Once you see the dice: for each call, the chance that it is false and is lifted at once.
    caught: Mapping[Choice, float] = {}

    @property
    def moves(self) -> list[Choice]:
        """All that are legal, with a cost or without."""
        return list(self.costs) if self.lift_below is None else self.seat.legal_moves()


def advise(seat: Seat) -> Advice:
    if seat.rules.moves.pass_unshaken:
        found = _with_passes(_standing(seat))
    else:
        # Only what matters is passed on, so that the cache is of use.
        in_short = seat._replace(history=seat.history[-2:], lives=_lives_that_matter(seat))
        found = _always_shaken(in_short)._replace(seat=seat)
    return found._replace(mix={LIFT: 1}) if is_last_stand(seat) else found


def mix_for(seat: Seat) -> Mapping[Choice, float]:
    """The same moves, which are quicker to find without their costs."""
    if is_last_stand(seat):
        return {LIFT: 1}
    if seat.rules.moves.pass_unshaken:
        return _tidy(_standing(seat).mix())
    if not seat.have:
        return advise(seat).mix
    outlook = equilibrium(seat.rules, seat.players, _lives_that_matter(seat))
    return _says(seat, seat.have, outlook)


def _lives_that_matter(seat: Seat) -> tuple[int, ...]:
    """Only two play for the whole game."""
    return seat.lives if seat.players == 2 else ()


def is_last_stand(seat: Seat) -> bool:
    """Paying your last life is sure to lose the game, whatever the round's strategy says."""
    return seat.lives[:1] == (1,) and seat.rules.way_out in seat.legal_moves()


def is_ordinary(seat: Seat) -> bool:
    """Whether the advice is for the ordinary table. Two have the equilibrium, once it is solved."""
    if not seat.rules.moves.pass_unshaken:
        return False
    return seat.players > 2 or not unshaken.find(seat.rules, 2)


def _standing(seat: Seat) -> Standing:
    limits.SOLVED_PLAYERS.check(seat.players)
    if is_ordinary(seat):
        return AtOrdinaryTable(seat)
    return BetweenTwo(seat, unshaken.solve(seat.rules, 2).valued)


def _with_passes(standing: Standing) -> Advice:
    seat = standing.seat
    mix = _tidy(standing.mix())
    moves = seat.legal_moves()
    if RETHROW in moves:
        raises = moves[1:]  # RETHROW itself says the least call
        moves += [Said(call, RETHROW) for call in raises if isinstance(call, int)]
    if not standing.has_a_belief:
        return _without_a_belief(standing, mix, moves)
    costs = {move: _as_cost(standing.cost(move)) for move in moves}
    if seat.have or seat.peek:
        caught = {move: standing.caught(move) for move in moves if move != ROLL}
        return Advice(seat, mix, costs, caught=caught)
    return Advice(seat, mix, costs, true=costs[LIFT].loses if seat.last else None)


def _without_a_belief(
    standing: Standing, mix: Mapping[Choice, float], moves: list[Choice]
) -> Advice:
    true = standing.makes_the_call
    throws = standing.graph.chances
    by_throw = {move: standing.cost_by_throw(move) for move in moves}

    def given(dice: Array) -> dict[Choice, Cost]:
        weights = throws * dice
        return {move: _as_cost(by_throw[move] @ weights / weights.sum()) for move in moves}

    if_true = given(true)
    if_false = given(~true)
    alike_for_any_dice = [move for move in moves if not np.ptp(by_throw[move], axis=1).any()]
    known = {move: if_true[move] for move in alike_for_any_dice}
    return Advice(standing.seat, mix, known, lift_below=_lift_below(if_true, if_false))


def _lift_below(if_true: Mapping[Choice, Cost], if_false: Mapping[Choice, Cost]) -> float:
    """The chance of a true call under which lifting beats every other move."""
    below = 1.0
    for move in if_true.keys() - {LIFT}:
        gain = if_false[move].decides - if_false[LIFT].decides
        risk = if_true[LIFT].decides - if_true[move].decides
        if risk > 0:
            below = min(below, gain / (gain + risk))
    return below if below > _TIE else 0


def _as_cost(pair: Array) -> Cost:
    loses, lives = pair.tolist()
    return Cost(min(loses, 1), lives, lives)


@lru_cache(maxsize=2**14)
def _always_shaken(seat: Seat) -> Advice:
    outlook = equilibrium(seat.rules, seat.players, seat.lives)
    if seat.have:
        return _calling(seat, seat.have, outlook)
    if not seat.last:
        return Advice(seat, {ROLL: 1}, {ROLL: _rolling(seat, outlook)})
    return _listening(seat, outlook)


def _need(seat: Seat) -> int:
    return need_after(seat.last and seat.last.call, seat.rules)


def _calling(seat: Seat, have: int, outlook: Outlook) -> Advice:
    need = _need(seat)
    throw = seat.rules.rank(have)
    moves = moves_at(outlook.table, need)
    choices: list[Choice] = [*seat.rules.calls, RETHROW]
    lifts = outlook.strategies[-1][need].lifts
    costs = {}
    caught = {}
    for move in np.flatnonzero(moves.allowed[throw]).tolist():
        true = moves.true[throw, move]
        costs[choices[move]] = _cost(seat, outlook, outlook.after(need, move, true))
        caught[choices[move]] = float(lifts[move] * (1 - true))
    return Advice(seat, _says(seat, have, outlook), costs, caught=caught)


def _says(seat: Seat, have: int, outlook: Outlook) -> dict[Choice, float]:
    rules = seat.rules
    mixes = outlook.strategies[0][_need(seat)].mixes
    mix = gathered(mixes, np.array(outlook.table.chances))[rules.rank(have)]
    return _tidy(dict(zip([*rules.calls, RETHROW], mix.tolist(), strict=True)))


def _listening(seat: Seat, outlook: Outlook) -> Advice:
    rules = seat.rules
    said = seat.history[-1]
    rank = rules.rank(said.call)
    need = rank if said.is_blind else need_after(seat.before, rules)
    turn = outlook.strategies[-1][need]

    accepting = _accepting(seat, outlook)
    if_true = {LIFT: lifting_cost(seat, 1), **accepting}
    if_false = {LIFT: lifting_cost(seat, 0), **accepting}
    lift_below = _lift_below(if_true, if_false)

    if not accepting:
        mix: Mapping[Choice, float] = {LIFT: 1}
    else:
        lifts = float(turn.lifts[BLIND if said.is_blind else rank])
        if said.is_blind and not rules.moves.rethrow:  # the solver has not weighed it
            lifts = float(exact.at_least(said.call, rules) < lift_below)
        concedes = CONCEDE in accepting and turn.concedes
        otherwise = CONCEDE if concedes else list(accepting)[-1]
        mix = {otherwise: 1 - lifts, LIFT: lifts}

    true = _chance_true(seat, outlook, turn)
    if true is None:
        return Advice(seat, _tidy(mix), accepting, lift_below=lift_below)
    return Advice(seat, _tidy(mix), {LIFT: lifting_cost(seat, true), **accepting}, true)


def _accepting(seat: Seat, outlook: Outlook) -> dict[Choice, Cost]:
    """The cost of each way not to lift: paying or conceding, and then rolling."""
    rules = seat.rules
    call = seat.history[-1].call
    costs: dict[Choice, Cost] = {}
    if rules.way_out and call == rules.top:
        costs[rules.way_out] = ending_cost(seat, Ending((1, 0), opener=int(rules.killing_spree)))
    if rules.rolls_after(call):
        costs[ROLL] = _rolling(seat, outlook)
    return costs


def _chance_true(seat: Seat, outlook: Outlook, turn: TurnStrategy) -> float | None:
    """Of the last call, or None if the caller's strategy never makes it."""
    said = seat.history[-1]
    rank = seat.rules.rank(said.call)
    if said.is_blind or rank == 0:
        return float(exact.at_least(said.call, seat.rules))
    made = np.array(outlook.table.chances) * turn.mixes[:, rank]
    if made.sum() <= _TIE:
        return None
    return min(float(made[rank:].sum() / made.sum()), 1)


def _rolling(seat: Seat, outlook: Outlook) -> Cost:
    return _cost(seat, outlook, outlook.turns[_need(seat)][0])


def _cost(seat: Seat, outlook: Outlook, endings: Array) -> Cost:
    """From the chance of each of the outlook's endings."""
    table = Seat(seat.rules, seat.players, lives=seat.lives)
    loses, lives, decides = endings @ _ending_costs(table, outlook)
    return Cost(float(np.clip(loses, 0, 1)), float(lives), float(decides))


@lru_cache(maxsize=256)
def _ending_costs(table: Seat, outlook: Outlook) -> Array:
    return np.array([ending_cost(table, ending) for ending in outlook.endings])


def _tidy(mix: Mapping[Choice, float]) -> dict[Choice, float]:
    """Without the moves that are all but never made, and with the commonest first."""
    kept = sorted((move for move in mix if mix[move] > _TIE), key=lambda move: -mix[move])
    total = sum(mix[move] for move in kept)
    return {move: mix[move] / total for move in kept}
