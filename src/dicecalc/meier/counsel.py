"""The advice: an equilibrium of the round, or where the cup may pass unshaken, a look ahead."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.meier import odds, unshaken
from dicecalc.meier.headsup import need_after
from dicecalc.meier.notation import CONCEDE, LIFT, RETHROW, ROLL, Choice
from dicecalc.meier.seat import Seat
from dicecalc.meier.table import Share, good_play
from dicecalc.solve.passing.game import BLIND
from dicecalc.solve.passing.table import Outlook, choices

_TIE = 1e-6


class Counsel(NamedTuple):
    seat: Seat
    mix: Mapping[Choice, float]  # the commonest first
    costs: Mapping[Choice, Share]  # of every legal move
    true: float | None = None  # that the last call is, while you may lift it
    expected: bool = True  # whether the strategy ever makes that call


def counsel(seat: Seat) -> Counsel:
    found = _for_the_round(seat)
    return found._replace(mix={LIFT: 1}) if is_last_stand(found) else found


def mix(seat: Seat) -> Mapping[Choice, float]:
    """The same moves, which are quicker to find without their costs."""
    if not seat.have or seat.rules.moves.pass_unshaken:
        return counsel(seat).mix
    outlook = good_play(seat.rules, seat.players, seat.lives if seat.players == 2 else ())
    return _says(seat, seat.have, outlook)


def is_last_stand(found: Counsel) -> bool:
    """Paying your last life is sure to lose the game, whatever the round's strategy says."""
    return found.seat.lives[:1] == (1,) and found.seat.rules.way_out in found.costs


def _for_the_round(seat: Seat) -> Counsel:
    if seat.rules.moves.pass_unshaken:
        mix, lost, true = unshaken.weigh(seat)
        return Counsel(
            seat, mix, {m: Share(_chance(seat, m, lost[m]), lost[m]) for m in lost}, true
        )
    lives = seat.lives if seat.players == 2 else ()
    return _solved(seat._replace(history=seat.history[-2:], lives=lives))._replace(seat=seat)


def _chance(seat: Seat, move: Choice, lives: float) -> float:
    """The look ahead counts lives, and a lift of the top call may cost two."""
    top = seat.rules.top
    at_top = move != seat.rules.way_out and top in (seat.least, move, seat.last and seat.last.call)
    return min(max(lives, 0) / (seat.rules.stake(top) if at_top else 1), 1)


@lru_cache(maxsize=2**14)
def _solved(seat: Seat) -> Counsel:
    outlook = good_play(seat.rules, seat.players, seat.lives)
    if seat.have:
        return _calling(seat, seat.have, outlook)
    if not seat.last:
        return Counsel(seat, {ROLL: 1}, {ROLL: _rolling(seat, outlook)})
    return _listening(seat, outlook)


def _calling(seat: Seat, have: int, outlook: Outlook) -> Counsel:
    rules = seat.rules
    need, throw = need_after(seat.last and seat.last.call, rules), rules.rank(have)
    allowed, true, _, _ = choices(outlook.table, need)
    moves: list[Choice] = [*rules.calls, RETHROW]
    costs = {
        moves[move]: _share(outlook, outlook.after(need, move, true[throw, move]))
        for move in np.flatnonzero(allowed[throw]).tolist()
    }
    return Counsel(seat, _says(seat, have, outlook), costs)


def _says(seat: Seat, have: int, outlook: Outlook) -> dict[Choice, float]:
    rules = seat.rules
    says = outlook.strategies[0][need_after(seat.last and seat.last.call, rules)].says
    return _tidy(dict(zip([*rules.calls, RETHROW], says[rules.rank(have)].tolist(), strict=True)))


def _listening(seat: Seat, outlook: Outlook) -> Counsel:
    rules, said = seat.rules, seat.history[-1]
    rank, stake = rules.rank(said.call), rules.stake(said.call)
    need, move = (rank, BLIND) if said.is_blind else (need_after(seat.before, rules), rank)
    turn = outlook.strategies[-1][need]
    costs: dict[Choice, Share] = {}
    if rules.way_out and said.call == rules.top:
        costs[rules.way_out] = Share(1, 1)
    if rules.rolls_after(said.call):
        costs[ROLL] = _rolling(seat, outlook)
    other = CONCEDE if CONCEDE in costs and turn.concedes else [LIFT, *costs][-1]
    lifts = float(turn.lifts[move]) if costs else 1
    even = min(costs[other].lives_lost / stake, 1) if costs else 0

    made = np.array(outlook.table.game.chances) * turn.says[:, move]
    if said.is_blind:
        true = float(odds.at_least(said.call, rules))
        if not rules.moves.rethrow and costs:  # the solver has not weighed it
            lifts = float(true < even)
    elif made.sum() > _TIE:
        true = min(float(made[rank:].sum() / made.sum()), 1)
    else:  # any belief will do under which the answer is right
        true = 1 if lifts < _TIE else even if lifts < 1 - _TIE else 0
    costs = {LIFT: Share(true, true * stake), **costs}
    mix = _tidy({other: 1 - lifts} | {LIFT: lifts})
    return Counsel(seat, mix, costs, true, said.is_blind or bool(made.sum() > _TIE))


def _rolling(seat: Seat, outlook: Outlook) -> Share:
    return _share(outlook, outlook.turns[need_after(seat.last and seat.last.call, seat.rules)][0])


def _share(outlook: Outlook, endings: np.ndarray) -> Share:
    own = outlook.lives[:, 0]
    return Share(float((endings @ (own > 0)).clip(0, 1)), float(endings @ own))


def _tidy(mix: Mapping[Choice, float]) -> dict[Choice, float]:
    kept = sorted((move for move in mix if mix[move] > _TIE), key=lambda move: -mix[move])
    return {move: mix[move] / sum(map(mix.__getitem__, kept)) for move in kept}
