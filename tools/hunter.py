"""How little a player loses who has studied the Snyd advice, among copies of it.

The hunter starts from random weights for each measurement, sees the whole round, and learns only to
beat the advice at one table. The tricks are scripts that a person could follow. Both are then
scored on rounds that they did not learn or search on. A better hunter may lose less.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import compress

import numpy as np
from numpy.random import Generator

from dicecalc.core.arrays import Array
from dicecalc.core.evidence import Estimate, share_of
from dicecalc.core.seats import as_listed, starting_at
from dicecalc.snyd.notation import Bid, Mix
from dicecalc.snyd.play.policy.table import Table
from dicecalc.snyd.seat import Seat

from tools import sparring
from tools.learning import HUNTERS_TEMPERATURE, Learner, untrained
from tools.selfplay import BLUFF, Advised, Player, Scripted, lost, one_seat, play

_LESSON = 600  # rounds that are played at once, between two steps of learning
_SCORED = 2_400  # and when a player is scored
_RATE = 8e-3  # of learning, until halfway. Then it falls almost to 0.
_TRICKS_ROUNDS = 24_000  # on which the best trick is scored


class Seated(Player):
    """One of the arena's players that does not mix, round by round."""

    def __init__(self, player: Callable[[Seat], Mix]) -> None:
        self.player = player

    def start(self, table: Table, seats: Array, rng: Generator) -> None:
        self.table = table
        self.histories = [()] * len(seats)

    def move(self, some: Array, rows: Array, hand: Array) -> tuple[Array, Array]:
        table = self.table
        moves = []
        for bids, own in zip(compress(self.histories, some), hand, strict=True):
            mover = len(bids) % len(table.cups)
            others = starting_at(table.cups, mover)[1:]
            seat = Seat(table.hands[mover].dice[own], as_listed(others), bids, table.rules)
            (move,) = self.player(seat)
            moves.append((move.quantity, move.face - 1) if isinstance(move, Bid) else (BLUFF, 0))
        return tuple(np.array(moves).T)

    def hear(self, going: Array, quantity: Array, face: Array, hand: Array) -> None:
        bids = map(Bid, quantity.tolist(), (face + 1).tolist())
        earlier = compress(self.histories, going)
        self.histories = [(*before, bid) for before, bid in zip(earlier, bids, strict=True)]


def share(table: Table, prey: Player, player: Player, seed: int, rounds: int) -> Estimate:
    """Of the rounds, those that the player loses among copies of the prey."""
    rng = np.random.default_rng(seed)
    kinds = one_seat(table, _SCORED)
    plays = rounds // _SCORED
    losses = sum(lost(kinds, play(table, kinds, [prey, player], rng)).sum() for _ in range(plays))
    return share_of(int(losses), plays * len(kinds))


def hunter_loses(table: Table, prey: Player, seed: int, rounds: int) -> Estimate:
    """After learning for so many rounds."""
    rng = np.random.default_rng(seed)
    kinds = one_seat(table, _LESSON)
    steps = rounds // _LESSON
    hunter = Learner(untrained(rng), HUNTERS_TEMPERATURE, memory=200_000, exploring=0.25)
    for step in range(steps):
        play(table, kinds, [prey, hunter], rng)
        rate = _RATE * min(1, 2 * (1.02 - step / steps))
        hunter.learn(rate, batches=8, rng=rng)
    in_earnest = Advised(hunter.nets, temperature=0.001)
    return share(table, prey, in_earnest, seed + 1, max(rounds // 5, _SCORED))


def trick_loses(
    table: Table, prey: Advised, trick: sparring.Trick, seed: int, rounds: int
) -> Estimate:
    def numbers(_: object, rows: int, seats: int) -> list[sparring.Trick]:
        return [sparring.Trick(*(np.full(rows, each) for each in trick))] * seats

    return share(table, prey, Scripted(sparring.trick, numbers, prey), seed, rounds)


def best_trick(table: Table, prey: Advised, seed: int, rounds: int) -> Estimate:
    """Each number in turn is set to its best value, over so many rounds for each try."""
    loses = cache(partial(trick_loses, table, prey))
    best = sparring.Trick(plants=0, jump=1, pounces=1, doubts=3, stuck=1, trust=0)
    for _ in range(2):  # one number's best value depends on the others
        for name, values in sparring.TRICKS._asdict().items():
            tries = [best._replace(**{name: each}) for each in values]
            best = min(tries, key=lambda trick: loses(trick, seed, rounds))
    return loses(best, seed + 1, _TRICKS_ROUNDS)
