"""Rolling: best play against best play, with real dice."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.random import Generator

from dicecalc.core import rolling
from dicecalc.core.errors import Impossible
from dicecalc.core.evidence import Figure, Rolls, Simulation
from dicecalc.core.rolling import Array
from dicecalc.meier.headsup import Side, best_play
from dicecalc.meier.rules import Rules
from dicecalc.meier.simulate import throw
from dicecalc.solve.passing.game import OPENING

# How a round ended: who lost (0 is the opener), how many lives, and who opens the next.
Ending = tuple[int, int, int]
_DICE_A_ROUND = 20  # about


def roll_best_play(rules: Rules, lives: Sequence[int], rolls: Rolls) -> Simulation:
    if not lives and rules.stake(rules.top) > 1:
        raise Impossible("Where a round can cost 2 lives, whole games are rolled. Add --lives 6,6.")
    rolls.check(_DICE_A_ROUND * max(sum(lives), 1))
    seat = best_play(rules, lives)

    def play(rng: Generator, size: int) -> Array:
        if lives:
            return np.array(_games_won(rules, lives[0], lives[1], size, rng))
        return np.array(
            sum(n for (loser, _, _), n in _rounds(rules, seat, size, rng).items() if loser)
        )

    low, high = (end if lives else (1 + end) / 2 for end in (seat.low, seat.high))
    figure = Figure.within("the opener's wins", low, high, int(rolling.run(play, rolls)), rolls)
    return Simulation(rolls, [figure], partial(roll_best_play, rules, lives))


def _games_won(rules: Rules, mine: int, theirs: int, games: int, rng: Generator) -> int:
    """Games with the same lives and opener are played together, those with most lives first."""
    going, won = Counter({((mine, theirs), 0): games}), 0
    while going:
        lives, opener = max(going, key=lambda game: sum(game[0]))
        size = going.pop((lives, opener))
        seat = best_play(rules, lives[:: 1 - 2 * opener])
        for (loser, cost, opens), count in _rounds(rules, seat, size, rng).items():
            left = (lives[0] - cost * (loser == opener), lives[1] - cost * (loser != opener))
            if min(left) > 0:
                going[left, opens ^ opener] += count
            won += count * (left[1] <= 0)
    return won


def _rounds(rules: Rules, seat: Side, rounds: int, rng: Generator) -> Counter[Ending]:
    endings = Counter[Ending]()
    going, top = Counter({(OPENING, 0): rounds}), len(rules.calls) - 1
    while going := +going:
        need, caller = min(going)
        size = going.pop((need, caller))
        turn = seat.listening(need) if caller else seat.calling(need)
        dice = throw(rng, size, rules)
        move = rolling.choose(turn.says[dice], rng)
        blind = move > top
        call, dice = np.where(blind, need, move), np.where(blind, throw(rng, size, rules), dice)
        lifted = rng.random(size) < turn.lifts[move]
        for true in (False, True):
            for rank, count in enumerate(
                np.bincount(call[lifted & ((dice >= call) == true)]).tolist()
            ):
                for loser, cost in rules.losses(
                    rules.calls[rank], true, caller, 1 - caller
                ).items():
                    endings[loser, cost, loser] += count
        for rank, count in enumerate(np.bincount(call[~lifted]).tolist()):
            if rank == top and rules.killing_spree:
                endings[1 - caller, 1, caller] += count
            elif rank == top and turn.concedes:
                endings[1 - caller, 1, 1 - caller] += count
            else:
                going[rules.rank_after(rules.calls[rank]), 1 - caller] += count
    return +endings
