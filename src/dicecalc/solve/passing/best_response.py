"""The best response to a strategy, by value iteration. It alone decides what has been proved."""

from collections.abc import Sequence

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.solve.passing.game import (
    OPENING,
    CupGame,
    Payoffs,
    TurnStrategy,
    if_trusted,
    moves_at,
)
from dicecalc.solve.passing.table import Strategy, Table, choices

ROUNDING = 1e-13  # a judged value takes a few hundred roundings of numbers up to about 2


def guarantee(
    game: CupGame, both: Sequence[Payoffs], turns: Sequence[dict[int, TurnStrategy]], player: int
) -> tuple[float, float]:
    """What a player's strategy wins at the least, as opener and not, against a best response.

    Values start at the worst and only rise, so they are floors wherever the iteration stops.
    """
    other, chances, calls = 1 - player, np.array(game.chances), len(game.chances)
    worst = min(-1, *both[player])
    own, theirs = np.full(calls, worst, float), np.full(calls, -worst, float)

    def calling(need: int) -> float:
        _, lifted, heard = moves_at(game, both[player], need)
        said = chances[:, None] * turns[player][need].says
        trusted = said.sum(axis=0) * if_trusted(game, both[player], theirs)[heard]
        return float(np.fmin((said * lifted).sum(axis=0), trusted).sum())

    def listening(need: int) -> float:
        """The most that the other player can win as the caller."""
        allowed, lifted, heard = moves_at(game, both[other], need)
        trusted = if_trusted(game, both[other], own, turns[other][need].concedes)[heard]
        lifts = np.where(np.isnan(trusted), 1, turns[other][need].lifts)
        payoffs = lifts * lifted + (1 - lifts) * np.nan_to_num(trusted)
        return float(chances @ np.where(allowed, payoffs, -np.inf).max(axis=1))

    for need in reversed(range(calls)):
        for _ in range(1000):
            before = own[need]
            theirs[need] = listening(need)
            own[need] = calling(need)
            if own[need] <= before + 1e-15:
                break
        theirs[need] = listening(need)
    return calling(OPENING) - ROUNDING, -listening(OPENING) - ROUNDING


def gains(table: Table, strategy: Strategy, within: float = 1e-13) -> dict[int, Array]:
    """For each turn, the most lives that each seat saves by deviating, from the roller on."""
    keeping, best = (lives_lost(table, strategy, within, deviating=way) for way in (False, True))
    return {need: keeping[need] - best[need] for need in keeping}


def gap(table: Table, strategy: Strategy) -> float:
    """The most that any one player gains by deviating, at any turn."""
    return max(0.0, *(float(each.max()) for each in gains(table, strategy).values()))


def lives_lost(
    table: Table, strategy: Strategy, within: float = 1e-13, *, deviating: bool
) -> dict[int, Array]:
    lost: dict[int, Array] = {}
    for need in table.needs:
        lost[need] = lost.get(need + 1, np.zeros(table.players))
        for _ in range(10_000):
            before, lost[need] = lost[need], _turn(table, strategy, need, lost, deviating)
            if abs(lost[need] - before).max() < within:
                break
    return lost


def _turn(
    table: Table, strategy: Strategy, need: int, lost: dict[int, Array], deviating: bool
) -> Array:
    game, seats, (says, lifts, _) = table.game, table.players, strategy[need]
    allowed, true, calls, stakes = choices(table, need)
    chances, top = np.array(game.chances), calls == table.top
    spree, paying = top & game.pay_at_top, top & (game.pay_at_top or game.concede)
    # [move, seat], if the next player rolls. Where they may not, it costs more than any lift.
    rolled = np.array([lost.get(call + game.rise, np.full(seats, 9)) for call in calls.tolist()])
    trusted = np.where(paying[:, None], np.eye(seats)[1], np.roll(rolled, 1, axis=1))

    said = chances @ says
    wrong = chances @ (says * true) * stakes
    found = (said * (1 - lifts) * ~spree) @ trusted
    unlifted = (1 - lifts) ** np.where(spree, seats - 1, 1)
    costs = (1 - unlifted) * stakes * (1 - true) + unlifted * trusted[:, 0]
    calling = (
        np.where(allowed, costs, np.inf).min(axis=1) if deviating else (says * costs).sum(axis=1)
    )
    found[0] = chances @ calling

    listening = lifts * wrong + (1 - lifts) * said * trusted[:, 1]
    if deviating:
        instead = np.where(spree, 1, np.minimum(trusted[:, 1], rolled[:, 0]))
        listening = np.minimum(wrong, said * instead)
    found[1] = listening.sum()
    found[2:] += (listening * spree) @ (1 - lifts[:, None]) ** np.arange(1, seats - 1)
    return np.asarray(found)
