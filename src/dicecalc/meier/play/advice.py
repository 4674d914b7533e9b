"""The advice: an equilibrium of the round, or where the cup may pass unshaken, a look ahead."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.meier.notation import CONCEDE, LIFT, RETHROW, ROLL, Choice
from dicecalc.meier.odds import exact
from dicecalc.meier.play import look_ahead
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved.equilibrium import (
    equilibrium,
    game_chance,
    need_after,
    plays_for_the_game,
)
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
    mine, theirs, *_ = ending.lives
    decides: float = mine - theirs if aim_of(seat) is Aim.LEAD else mine
    if aim_of(seat) is Aim.GAME:
        left = seat.lives[0] - mine, seat.lives[1] - theirs
        decides = 1 - game_chance(seat.rules, left, i_open=ending.opener == 0)
    return Cost(float(mine > 0), mine, decides)


def lifting_cost(seat: Seat, true: float) -> Cost:
    stake = seat.rules.stake(seat.history[-1].call)
    wrong, right = (ending_cost(seat, e) for e in (Ending((stake, 0), 0), Ending((0, stake), 1)))
    return between(right, wrong, true)


def lifting_span(seat: Seat) -> float:
    """What decides, between losing one life and the other player losing one."""
    lost, won = (ending_cost(seat, each) for each in (Ending((1, 0), 0), Ending((0, 1), 1)))
    return lost.decides - won.decides


def between(first: Cost, second: Cost, share: float) -> Cost:
    return Cost(*(a + share * (b - a) for a, b in zip(first, second, strict=True)))


class Advice(NamedTuple):
    seat: Seat
    mix: Mapping[Choice, float]  # the commonest first
    costs: Mapping[Choice, Cost]  # of every legal move
    true: float | None = None  # that the last call is, while you may lift it
    expected: bool = True  # whether the strategy ever makes that call


def advise(seat: Seat) -> Advice:
    found = _for_the_round(seat)
    return found._replace(mix={LIFT: 1}) if is_last_stand(found) else found


def mix_for(seat: Seat) -> Mapping[Choice, float]:
    """The same moves, which are quicker to find without their costs."""
    if not seat.have or seat.rules.moves.pass_unshaken:
        return advise(seat).mix
    outlook = equilibrium(seat.rules, seat.players, seat.lives if seat.players == 2 else ())
    return _says(seat, seat.have, outlook)


def is_last_stand(found: Advice) -> bool:
    """Paying your last life is sure to lose the game, whatever the round's strategy says."""
    return found.seat.lives[:1] == (1,) and found.seat.rules.way_out in found.costs


def _for_the_round(seat: Seat) -> Advice:
    if seat.rules.moves.pass_unshaken:
        mix, lost, true = look_ahead.weigh(seat)
        costs = {move: Cost(_chance(seat, move, each), each, each) for move, each in lost.items()}
        return Advice(seat, mix, costs, true)
    lives = seat.lives if seat.players == 2 else ()
    return _solved(seat._replace(history=seat.history[-2:], lives=lives))._replace(seat=seat)


def _chance(seat: Seat, move: Choice, lives: float) -> float:
    """The look ahead counts lives, and a lift of the top call may cost two."""
    top = seat.rules.top
    at_top = move != seat.rules.way_out and top in (seat.least, move, seat.last and seat.last.call)
    return min(max(lives, 0) / (seat.rules.stake(top) if at_top else 1), 1)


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
    return Advice(seat, _says(seat, have, outlook), costs)


def _says(seat: Seat, have: int, outlook: Outlook) -> dict[Choice, float]:
    rules = seat.rules
    says = outlook.strategies[0][need_after(seat.last and seat.last.call, rules)].mixes
    return _tidy(dict(zip([*rules.calls, RETHROW], says[rules.rank(have)].tolist(), strict=True)))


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
    right, wrong = (lifting_cost(seat, true).decides for true in (0, 1))
    even = min((costs[other].decides - right) / (wrong - right), 1) if costs else 0

    made = np.array(outlook.table.chances) * turn.mixes[:, move]
    if said.is_blind:
        true = float(exact.at_least(said.call, rules))
        if not rules.moves.rethrow and costs:  # the solver has not weighed it
            lifts = float(true < even)
    elif made.sum() > _TIE:
        true = min(float(made[rank:].sum() / made.sum()), 1)
    else:  # any belief will do under which the answer is right
        true = 1 if lifts < _TIE else even if lifts < 1 - _TIE else 0
    costs = {LIFT: lifting_cost(seat, true), **costs}
    mix = _tidy({other: 1 - lifts} | {LIFT: lifts})
    return Advice(seat, mix, costs, true, said.is_blind or bool(made.sum() > _TIE))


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
