"""The advice: the best move at an ordinary table, or else an equilibrium's."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core import limits
from dicecalc.core.arrays import Array
from dicecalc.meier.notation import CONCEDE, LIFT, RETHROW, ROLL, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.ordinary import AtOrdinaryTable
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved import unshaken
from dicecalc.meier.solved.equilibrium import (
    equilibrium,
    game_chance,
    need_after,
    plays_for_the_game,
)
from dicecalc.meier.solved.mixes import gathered
from dicecalc.meier.solved.standing import BetweenTwo, Standing
from dicecalc.solve.passing.game import BLIND, Ending, Outlook, moves_at

_TIE = 1e-6


class Cost(NamedTuple):
    loses: float  # the chance to lose a life or more
    lives_lost: float
    decides: float  # what the advice keeps low: see `aim_of`


class Aim(Enum):
    LIVES = auto()  # your own
    LEAD = auto()  # between two: your lives lost, less theirs
    GAME = auto()  # between two whose lives are known: the chance to lose the game


def aim_of(seat: Seat) -> Aim:
    if seat.players > 2 or seat.rules.moves.pass_unshaken:
        return Aim.LIVES
    return Aim.GAME if plays_for_the_game(seat.rules, seat.lives) else Aim.LEAD


def ending_cost(seat: Seat, ending: Ending) -> Cost:
    mine, theirs, *_ = map(int, ending.lives)
    decides: float = mine - theirs if aim_of(seat) is Aim.LEAD else mine
    if aim_of(seat) is Aim.GAME:
        left = seat.lives[0] - mine, seat.lives[1] - theirs
        decides = 1 - game_chance(seat.rules, left, i_open=ending.opener == 0)
    return Cost(float(mine > 0), mine, decides)


def lifting_cost(seat: Seat, true: float) -> Cost:
    stake = seat.rules.stake(seat.history[-1].call)
    if_true = ending_cost(seat, Ending((stake, 0), 0))
    if_false = ending_cost(seat, Ending((0, stake), 1))
    return Cost(*(a + true * (b - a) for a, b in zip(if_false, if_true, strict=True)))


def lifting_span(seat: Seat) -> float:
    """What decides, between losing one life and the other player losing one."""
    lost, won = (ending_cost(seat, each) for each in (Ending((1, 0), 0), Ending((0, 1), 1)))
    return lost.decides - won.decides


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
        lives = seat.lives if seat.players == 2 else ()
        found = _solved(seat._replace(history=seat.history[-2:], lives=lives))._replace(seat=seat)
    return found._replace(mix={LIFT: 1}) if is_last_stand(seat) else found


def mix_for(seat: Seat) -> Mapping[Choice, float]:
    """The same moves, which are quicker to find without their costs."""
    if is_last_stand(seat):
        return {LIFT: 1}
    if seat.rules.moves.pass_unshaken:
        return _tidy(_standing(seat).mix())
    if not seat.have:
        return advise(seat).mix
    outlook = equilibrium(seat.rules, seat.players, seat.lives if seat.players == 2 else ())
    return _says(seat, seat.have, outlook)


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
        moves += [Said(call, RETHROW) for call in moves[1:] if isinstance(call, int)]
    if not standing.has_a_belief:
        return _without_a_belief(standing, mix, moves)
    costs = {move: _as_cost(standing.cost(move)) for move in moves}
    if seat.have or seat.peek:
        caught = {move: standing.caught(move) for move in moves if move != ROLL}
        return Advice(seat, mix, costs, caught=caught)
    return Advice(seat, mix, costs, costs[LIFT].loses if seat.last else None)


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
def _solved(seat: Seat) -> Advice:
    outlook = equilibrium(seat.rules, seat.players, seat.lives)
    if seat.have:
        return _calling(seat, seat.have, outlook)
    if not seat.last:
        return Advice(seat, {ROLL: 1}, {ROLL: _rolling(seat, outlook)})
    return _listening(seat, outlook)


def _calling(seat: Seat, have: int, outlook: Outlook) -> Advice:
    rules = seat.rules
    need, throw = need_after(seat.last and seat.last.call, rules), rules.rank(have)
    allowed, true, _, _ = moves_at(outlook.table, need)
    moves: list[Choice] = [*rules.calls, RETHROW]
    costs = {
        moves[move]: _cost(seat, outlook, outlook.after(need, move, true[throw, move]))
        for move in np.flatnonzero(allowed[throw]).tolist()
    }
    lifts = outlook.strategies[-1][need].lifts
    caught = {
        moves[move]: float(lifts[move] * (1 - true[throw, move]))
        for move in np.flatnonzero(allowed[throw]).tolist()
    }
    return Advice(seat, _says(seat, have, outlook), costs, caught=caught)


def _says(seat: Seat, have: int, outlook: Outlook) -> dict[Choice, float]:
    rules = seat.rules
    says = outlook.strategies[0][need_after(seat.last and seat.last.call, rules)].mixes
    mix = gathered(says, np.array(outlook.table.chances))[rules.rank(have)]
    return _tidy(dict(zip([*rules.calls, RETHROW], mix.tolist(), strict=True)))


def _listening(seat: Seat, outlook: Outlook) -> Advice:
    rules, said = seat.rules, seat.history[-1]
    rank = rules.rank(said.call)
    need, move = (rank, BLIND) if said.is_blind else (need_after(seat.before, rules), rank)
    turn = outlook.strategies[-1][need]
    costs: dict[Choice, Cost] = {}
    if rules.way_out and said.call == rules.top:
        costs[rules.way_out] = ending_cost(seat, Ending((1, 0), int(rules.killing_spree)))
    if rules.rolls_after(said.call):
        costs[ROLL] = _rolling(seat, outlook)
    other = CONCEDE if CONCEDE in costs and turn.concedes else [LIFT, *costs][-1]
    lifts = float(turn.lifts[move]) if costs else 1
    if_true = {LIFT: lifting_cost(seat, 1), **costs}
    if_false = {LIFT: lifting_cost(seat, 0), **costs}
    lift_below = _lift_below(if_true, if_false)

    made = np.array(outlook.table.chances) * turn.mixes[:, move]
    true = None
    if said.is_blind or rank == 0:
        true = float(exact.at_least(said.call, rules))
    elif made.sum() > _TIE:
        true = min(float(made[rank:].sum() / made.sum()), 1)
    if said.is_blind and not rules.moves.rethrow and costs:  # the solver has not weighed it
        lifts = float(exact.at_least(said.call, rules) < lift_below)
    mix = _tidy({other: 1 - lifts} | {LIFT: lifts})
    if true is None:
        return Advice(seat, mix, costs, lift_below=lift_below)
    return Advice(seat, mix, {LIFT: lifting_cost(seat, true), **costs}, true)


def _rolling(seat: Seat, outlook: Outlook) -> Cost:
    need = need_after(seat.last and seat.last.call, seat.rules)
    return _cost(seat, outlook, outlook.turns[need][0])


def _cost(seat: Seat, outlook: Outlook, endings: np.ndarray) -> Cost:
    loses, lives, decides = endings @ _ending_costs(Seat(*seat[:2], lives=seat.lives), outlook)
    return Cost(float(np.clip(loses, 0, 1)), float(lives), float(decides))


@lru_cache(maxsize=256)
def _ending_costs(table: Seat, outlook: Outlook) -> np.ndarray:
    return np.array([ending_cost(table, ending) for ending in outlook.endings])


def _tidy(mix: Mapping[Choice, float]) -> dict[Choice, float]:
    kept = sorted((move for move in mix if mix[move] > _TIE), key=lambda move: -mix[move])
    return {move: mix[move] / sum(map(mix.__getitem__, kept)) for move in kept}
