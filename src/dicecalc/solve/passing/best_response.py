"""The best response to a strategy, by value iteration. It alone decides what has been proved.

For two, the game is zero-sum and a strategy has a `guarantee`. A larger table has only a `gap`.
"""

from collections.abc import Sequence

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.passing.game import OPENING, Payoffs, Strategy, Table, TurnStrategy, moves_at

_Losses = dict[int, Array]  # for each need, the lives that each seat loses, from the roller on
ROUNDING = 1e-13  # a judged value takes a few hundred roundings of numbers up to about 2
_CLOSE = 1e-13
_NO_RISE = 1e-15
_MOST_RISES = 1000
_MOST_SWEEPS = 10_000
_FORBIDDEN = 9  # as a cost: more lives than any lift loses


def guarantee(
    table: Table, both: Sequence[Payoffs], turns: Sequence[Strategy], player: int
) -> tuple[float, float]:
    """What a player's strategy wins at the least, as opener and not, against a best response.

    Values start at the worst and only rise, so they are floors wherever the iteration stops.
    """
    other = 1 - player
    chances = np.array(table.chances)
    calls = len(chances)
    worst = min(-1, *both[player])
    own = np.full(calls, worst, float)  # [need]: the value of being the caller
    theirs = np.full(calls, -worst, float)

    def calling(need: int) -> float:
        """The least that the player wins as the caller."""
        moves = moves_at(table, need)
        said = chances[:, None] * turns[player][need].mixes
        lifted = both[player].if_lifted(table, need)
        trusted = said.sum(axis=0) * both[player].if_trusted(table, theirs)[moves.calls]
        return float(np.fmin((said * lifted).sum(axis=0), trusted).sum())

    def listening(need: int) -> float:
        """The most that the other player can win as the caller."""
        moves = moves_at(table, need)
        turn = turns[other][need]
        trusted = both[other].if_trusted(table, own, turn.concedes)[moves.calls]
        lifts = np.where(np.isnan(trusted), 1, turn.lifts)
        payoffs = lifts * both[other].if_lifted(table, need) + (1 - lifts) * np.nan_to_num(trusted)
        return float(chances @ np.where(moves.allowed, payoffs, -np.inf).max(axis=1))

    for need in reversed(range(calls)):
        for _ in range(_MOST_RISES):
            before = own[need]
            theirs[need] = listening(need)
            own[need] = calling(need)
            if own[need] <= before + _NO_RISE:
                break
        theirs[need] = listening(need)
    return calling(OPENING) - ROUNDING, -listening(OPENING) - ROUNDING


def gains(table: Table, strategy: Strategy, within: float = _CLOSE) -> _Losses:
    """For each turn, the most lives that each seat saves by deviating, from the roller on."""
    keeping = lives_lost(table, strategy, within, deviating=False)
    best = lives_lost(table, strategy, within, deviating=True)
    return {need: keeping[need] - best[need] for need in keeping}


def gap(table: Table, strategy: Strategy) -> float:
    """The most that any one player gains by deviating, at any turn."""
    return max(0.0, *(float(each.max()) for each in gains(table, strategy).values()))


def lives_lost(
    table: Table, strategy: Strategy, within: float = _CLOSE, *, deviating: bool
) -> _Losses:
    """By each seat, if it alone deviates, or if nobody does."""
    lost: _Losses = {}
    for need in table.needs:
        lost[need] = lost.get(need + 1, np.zeros(table.players))
        for _ in range(_MOST_SWEEPS):
            before = lost[need]
            lost[need] = _turn(table, strategy[need], need, lost, deviating)
            if abs(lost[need] - before).max() < within:
                break
    return lost


def _turn(table: Table, turn: TurnStrategy, need: int, lost: _Losses, deviating: bool) -> Array:
    """Each seat's lives lost from this turn on, given those of the turns that it leads to."""
    seats = table.players
    lifts = turn.lifts
    moves = moves_at(table, need)
    chances = np.array(table.chances)
    said = chances @ turn.mixes
    spree = (moves.calls == table.top) & table.pay_at_top

    # 1. [move, seat]: what a call costs if it is not lifted. The next player rolls, or pays.
    no_roll = np.full(seats, _FORBIDDEN)
    rolled = np.array([lost.get(call + table.rise, no_roll) for call in moves.calls.tolist()])
    trusted = np.where(moves.may_pay[:, None], np.eye(seats)[1], np.roll(rolled, 1, axis=1))
    found = (said * (1 - lifts) * ~spree) @ trusted

    # 2. The caller, who may choose another move for each throw.
    unlifted = (1 - lifts) ** np.where(spree, seats - 1, 1)
    costs = (1 - unlifted) * moves.stakes * (1 - moves.true) + unlifted * trusted[:, 0]
    if deviating:
        found[0] = chances @ np.where(moves.allowed, costs, np.inf).min(axis=1)
    else:
        found[0] = chances @ (turn.mixes * costs).sum(axis=1)

    # 3. The listener, who may choose another reply for each call.
    lifting = chances @ (turn.mixes * moves.true) * moves.stakes
    if deviating:
        instead = np.where(spree, 1, np.minimum(trusted[:, 1], rolled[:, 0]))
        listening = np.minimum(lifting, said * instead)
    else:
        listening = lifts * lifting + (1 - lifts) * said * trusted[:, 1]
    found[1] = listening.sum()

    # 4. A spree reaches a later seat only if none before it has lifted.
    found[2:] += (listening * spree) @ (1 - lifts[:, None]) ** np.arange(1, seats - 1)
    return np.asarray(found)
