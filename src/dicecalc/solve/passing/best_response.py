"""The best response to a strategy, by value iteration. It alone decides what has been proved.

For two, the game is zero-sum and a strategy has a `guarantee`. A larger table has only a `gap`.
"""

from collections.abc import Sequence

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.passing.game import OPENING, Payoffs, Strategy, Table, TurnStrategy, moves_at

_Losses = dict[int, Array]  # for each need, the lives that each seat loses, from the roller on
ROUNDING = 1e-13  # a judged value takes a few hundred roundings of numbers up to about 2


def guarantee(
    table: Table, both: Sequence[Payoffs], turns: Sequence[Strategy], player: int
) -> tuple[float, float]:
    """What a player's strategy wins at the least, as opener and not, against a best response.

    Values start at the worst and only rise, so they are floors wherever the iteration stops.
    """
    other, chances, calls = 1 - player, np.array(table.chances), len(table.chances)
    worst = min(-1, *both[player])
    own, theirs = np.full(calls, worst, float), np.full(calls, -worst, float)

    def calling(need: int) -> float:
        moves, said = moves_at(table, need), chances[:, None] * turns[player][need].mixes
        lifted = both[player].if_lifted(table, need)
        trusted = said.sum(axis=0) * both[player].if_trusted(table, theirs)[moves.calls]
        return float(np.fmin((said * lifted).sum(axis=0), trusted).sum())

    def listening(need: int) -> float:
        """The most that the other player can win as the caller."""
        moves, turn = moves_at(table, need), turns[other][need]
        trusted = both[other].if_trusted(table, own, turn.concedes)[moves.calls]
        lifts = np.where(np.isnan(trusted), 1, turn.lifts)
        payoffs = lifts * both[other].if_lifted(table, need) + (1 - lifts) * np.nan_to_num(trusted)
        return float(chances @ np.where(moves.allowed, payoffs, -np.inf).max(axis=1))

    for need in reversed(range(calls)):
        for _ in range(1000):
            before = own[need]
            theirs[need] = listening(need)
            own[need] = calling(need)
            if own[need] <= before + 1e-15:
                break
        theirs[need] = listening(need)
    return calling(OPENING) - ROUNDING, -listening(OPENING) - ROUNDING


def gains(table: Table, strategy: Strategy, within: float = 1e-13) -> _Losses:
    """For each turn, the most lives that each seat saves by deviating, from the roller on."""
    keeping, best = (lives_lost(table, strategy, within, deviating=way) for way in (False, True))
    return {need: keeping[need] - best[need] for need in keeping}


def gap(table: Table, strategy: Strategy) -> float:
    """The most that any one player gains by deviating, at any turn."""
    return max(0.0, *(float(each.max()) for each in gains(table, strategy).values()))


def lives_lost(
    table: Table, strategy: Strategy, within: float = 1e-13, *, deviating: bool
) -> _Losses:
    lost: _Losses = {}
    for need in table.needs:
        lost[need] = lost.get(need + 1, np.zeros(table.players))
        for _ in range(10_000):
            before, lost[need] = lost[need], _turn(table, strategy[need], need, lost, deviating)
            if abs(lost[need] - before).max() < within:
                break
    return lost


def _turn(table: Table, turn: TurnStrategy, need: int, lost: _Losses, deviating: bool) -> Array:
    """Each seat's lives lost from this turn on, given those of the turns that it leads to."""
    seats, (mixes, lifts, _) = table.players, turn
    allowed, true, calls, stakes = moves_at(table, need)
    chances, top = np.array(table.chances), calls == table.top
    spree, paying = top & table.pay_at_top, top & (table.pay_at_top or table.concede)
    # [move, seat], if the next player rolls. Where they may not, it costs more than any lift.
    rolled = np.array([lost.get(call + table.rise, np.full(seats, 9)) for call in calls.tolist()])
    trusted = np.where(paying[:, None], np.eye(seats)[1], np.roll(rolled, 1, axis=1))

    said = chances @ mixes
    wrong = chances @ (mixes * true) * stakes
    found = (said * (1 - lifts) * ~spree) @ trusted
    unlifted = (1 - lifts) ** np.where(spree, seats - 1, 1)
    costs = (1 - unlifted) * stakes * (1 - true) + unlifted * trusted[:, 0]
    best = np.where(allowed, costs, np.inf).min(axis=1)
    found[0] = chances @ (best if deviating else (mixes * costs).sum(axis=1))

    listening = lifts * wrong + (1 - lifts) * said * trusted[:, 1]
    if deviating:
        instead = np.where(spree, 1, np.minimum(trusted[:, 1], rolled[:, 0]))
        listening = np.minimum(wrong, said * instead)
    found[1] = listening.sum()
    # A spree reaches a later seat only if none before it has lifted.
    found[2:] += (listening * spree) @ (1 - lifts[:, None]) ** np.arange(1, seats - 1)
    return np.asarray(found)
