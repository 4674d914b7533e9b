"""The best response to a strategy, by value iteration. It alone decides what has been proved."""

from collections.abc import Sequence

import numpy as np

from dicecalc.solve.passing.game import OPENING, CupGame, Mix, Payoffs, if_trusted, moves_at

ROUNDING = 1e-13  # a judged value takes a few hundred roundings of numbers up to about 2


def guarantee(
    game: CupGame, both: Sequence[Payoffs], turns: Sequence[dict[int, Mix]], player: int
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
