"""A round for any number of players, and how it ends when they follow given strategies."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.solve.passing.game import OPENING, CupGame, Payoffs, TurnStrategy, moves_at

Strategy = Mapping[int, TurnStrategy]  # for each need


class Table(NamedTuple):
    game: CupGame
    players: int
    stake: int  # the lives lost over a lifted top call

    @property
    def top(self) -> int:
        return len(self.game.chances) - 1

    @property
    def needs(self) -> list[int]:
        """Of every turn that can come about, from the last to the opening."""
        return [*range(self.top, -1, -1), OPENING]


class Choices(NamedTuple):
    """One turn's moves: the calls, and last the blind rethrow."""

    allowed: Array  # [throw, move]
    true: Array  # [throw, move]: the chance that the call is
    calls: Array
    stakes: Array


@lru_cache(maxsize=512)
def choices(table: Table, need: int) -> Choices:
    allowed, lifted, calls = moves_at(table.game, Payoffs(), need)
    return Choices(allowed, (lifted + 1) / 2, calls, np.where(calls == table.top, table.stake, 1))


class Ending(NamedTuple):
    lives: tuple[int, ...]  # lost by each seat
    opener: int  # of the next round

    def turned(self, seats: int) -> "Ending":
        """With everyone so many seats further on."""
        first = -seats % len(self.lives)
        return Ending(
            self.lives[first:] + self.lives[:first], (self.opener + seats) % len(self.lives)
        )


class Outlook:
    """The chance of each ending, from each turn. Seats are counted from the player about to roll.

    All play one strategy, or two players have one each.
    """

    def __init__(self, table: Table, *strategies: Strategy) -> None:
        self.table, self.strategies = table, strategies
        firsts = [e for true in (0, 1) for stake in (1, 2) for e in self._lifted(stake, true)]
        turned = (e.turned(n) for e in [*firsts, self._all_pay()] for n in range(table.players))
        self.endings = list(dict.fromkeys(turned))
        self._places = {ending: place for place, ending in enumerate(self.endings)}
        self._back = [self._places[ending.turned(-1)] for ending in self.endings]
        self.lives = np.array([ending.lives for ending in self.endings])  # [ending, seat]
        self.turns: dict[int, Array] = {}  # [whose strategy, ending]
        for need in table.needs:
            self.turns[need] = self._turn(need)

    def after(self, need: int, move: int, true: float, player: int = 0) -> Array:
        """The endings once seat 0 has made a move whose call is true so often."""
        table, found, mix = self.table, np.zeros(len(self.endings)), self.strategies[player][need]
        _, _, calls, stakes = choices(table, need)
        game, top, stake, reach = table.game, calls[move] == table.top, int(stakes[move]), 1.0
        pairs = zip(self._lifted(stake, False), self._lifted(stake, True), strict=True)
        for caught, wrong in list(pairs)[: None if top else 1]:
            found[self._places[caught]] += reach * mix.lifts[move] * (1 - true)
            found[self._places[wrong]] += reach * mix.lifts[move] * true
            reach *= 1 - mix.lifts[move]
        if top and game.pay_at_top:
            found[self._places[self._all_pay()]] += reach
        elif top and mix.concedes:
            found[self._places[self._lifted(1, True)[0]]] += reach
        elif (later := self.turns.get(calls[move] + game.rise)) is not None:
            found += reach * later[(player + 1) % len(later), self._back]
        return found

    def _turn(self, need: int) -> Array:
        true, chances = choices(self.table, need).true, np.array(self.table.game.chances)
        found = np.zeros((len(self.strategies), len(self.endings)))
        for player, strategy in enumerate(self.strategies):
            said = chances[:, None] * strategy[need].says
            for move in np.flatnonzero(total := said.sum(axis=0)):
                truth = said[:, move] @ true[:, move] / total[move]
                found[player] += total[move] * self.after(need, int(move), truth, player)
        # What is left is the same turn again, one seat on: a geometric series.
        again, whole = 1 - found.sum(axis=1, keepdims=True), found.copy()
        for _ in range(self.table.players - 1):
            whole += (found := again * np.roll(found, -1, axis=0)[:, self._back])
        return np.asarray(whole / whole.sum(axis=1, keepdims=True))

    def _lifted(self, stake: int, true: int) -> Sequence[Ending]:
        """By seat 1, and in a killing spree by each later one, after those between have paid."""
        found = []
        for seat in range(1, self.table.players if self.table.game.pay_at_top else 2):
            lives = [int(0 < other < seat) for other in range(self.table.players)]
            lives[loser := seat if true else 0] = stake
            found.append(Ending(tuple(lives), loser))
        return found

    def _all_pay(self) -> Ending:
        return Ending((0, *[1] * (self.table.players - 1)), 0)
