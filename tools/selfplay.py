"""Plays many rounds of Snyd at once, one to a row, among networks and rules of thumb."""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from numpy.random import Generator

from dicecalc.core.arrays import Array
from dicecalc.core.dice import FACES
from dicecalc.snyd.play.policy import value
from dicecalc.snyd.play.policy.belief import Belief, updated
from dicecalc.snyd.play.policy.net import Nets
from dicecalc.snyd.play.policy.table import Table

REAL = np.float32
# The calls, in place of a quantity.
BLUFF = 0
EXACT = -1
NOBODY = -1  # in place of a loser
_LOTS = 32  # for each round. A longer one uses them again.


class Player:
    """`seats` is [row, seat], true where it sits. `rows` are places among all the rounds."""

    def start(self, table: Table, seats: Array, rng: Generator) -> None: ...

    def move(self, some: Array, rows: Array, hand: Array) -> tuple[Array, Array]:
        """A quantity and a face, for `some` of the rounds that are still going."""
        raise NotImplementedError

    def hear(self, going: Array, quantity: Array, face: Array, hand: Array) -> None: ...

    def finish(self, losers: Array) -> None: ...


def play(table: Table, kinds: Array, players: Sequence[Player], rng: Generator) -> Array:
    """`kinds` is [row, seat], each a place among the players. It gives each round's loser."""
    rounds, seats = kinds.shape

    # 1. Roll the dice, and seat the players.
    hands = [
        rng.choice(len(own.dice), rounds, p=own.chances / own.chances.sum()) for own in table.hands
    ]
    counts = sum(own.counts[hand] for own, hand in zip(table.hands, hands, strict=True))
    for kind, player in enumerate(players):
        player.start(table, kinds == kind, rng)

    going = np.arange(rounds)
    losers = np.zeros(rounds, int)
    last_quantity, last_face = np.zeros((2, rounds), int)
    for seat in cycle(range(seats)):
        # 2. Get this seat's move in each round that is still going.
        quantity, face = np.zeros((2, len(going)), int)
        for kind, player in enumerate(players):
            some = kinds[going, seat] == kind
            if some.any():
                rows = going[some]
                quantity[some], face[some] = player.move(some, rows, hands[seat][rows])

        # 3. Settle the calls. A right one costs the bidder, who sits one seat back.
        over = quantity <= BLUFF
        count = counts[going, last_face]
        right = np.where(quantity == EXACT, count == last_quantity, count < last_quantity)
        spared = right & (quantity == EXACT) & table.rules.calza
        losers[going[over]] = np.where(spared, NOBODY, (seat - right) % seats)[over]
        going = going[~over]
        if not len(going):
            break

        # 4. Let everyone hear the bids.
        last_quantity, last_face = quantity[~over], face[~over]
        for player in players:
            player.hear(~over, last_quantity, last_face, hands[seat][going])

    for player in players:
        player.finish(losers)
    return losers


def one_seat(table: Table, rounds: int) -> Array:
    """[row, seat]: 1 for each seat in turn."""
    seats = len(table.cups)
    return np.eye(seats, dtype=int)[np.arange(rounds) % seats]


def lost(kinds: Array, losers: Array) -> Array:
    """In which rounds the player of kind 1 lost."""
    return np.asarray((losers != NOBODY) & (kinds[np.arange(len(losers)), losers] == 1))


class Advised(Player):
    """Plays by two networks. Its lots are drawn at the start, so a seed repeats them."""

    def __init__(self, nets: Nets, temperature: float = value.TEMPERATURE) -> None:
        self.nets = nets
        self.temperature = temperature

    def start(self, table: Table, seats: Array, rng: Generator) -> None:
        self.belief = Belief.nothing(table, len(seats))
        self.lots = rng.random((len(seats), _LOTS))

    def move(self, some: Array, rows: Array, hand: Array) -> tuple[Array, Array]:
        belief = self.belief.rows(some)
        own = np.zeros_like(belief.weights[belief.mover])
        own[np.arange(len(hand)), hand] = 1
        found = value.options(belief, own, value.usual_raises(belief))
        loses = value.losing_chances(found, self.nets.value)
        move = self.choose(found, loses, value.mixes(loses, found.legal, self.temperature), rows)
        quantities = np.c_[found.quantity, np.tile([BLUFF, EXACT], (len(hand), 1))]
        return quantities[np.arange(len(hand)), move], move % len(FACES)

    def choose(self, found: value.Options, loses: Array, mix: Array, rows: Array) -> Array:
        """Each row's move, as a place among the options."""
        totals = mix.cumsum(axis=1)
        lots = self.lots[rows, self.belief.bids % _LOTS, None]
        return np.asarray((totals <= lots * totals[:, -1:]).sum(axis=1))

    def hear(self, going: Array, quantity: Array, face: Array, hand: Array) -> None:
        self.belief = updated(self.belief.rows(going), quantity, face, self.nets.belief)


class Scripted(Player):
    """A rule of thumb with numbers for each row. It sees the bids that `heard` has kept."""

    def __init__(self, rule: Callable[..., Any], numbers: Callable[..., Any], heard: Advised):
        self.rule = rule
        self.draw_numbers = numbers
        self.heard = heard

    def start(self, table: Table, seats: Array, rng: Generator) -> None:
        self.rng = rng
        self.numbers = self.draw_numbers(rng, *seats.shape)  # for each seat

    def move(self, some: Array, rows: Array, hand: Array) -> tuple[Array, Array]:
        belief = self.heard.belief.rows(some)
        numbers = self.numbers[belief.mover]
        return self.rule(belief, hand, numbers._make(each[rows] for each in numbers), self.rng)
