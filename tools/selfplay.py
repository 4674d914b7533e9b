"""Plays many rounds of Snyd at once, one to a row, among networks and rules of thumb."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from dicecalc.core.arrays import Array
from dicecalc.snyd.play.policy import value
from dicecalc.snyd.play.policy.belief import Belief, evidence, likelihood, updated
from dicecalc.snyd.play.policy.net import Nets, activations, stacked
from dicecalc.snyd.play.policy.table import Table, table_of
from dicecalc.snyd.rules import Rules

REAL = np.float32
BLUFF, EXACT = 0, -1  # in place of a quantity
BATCH = 1024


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
    (rounds, seats), bids = kinds.shape, 0
    going, losers = np.arange(rounds), np.zeros(rounds, int)
    hands = [
        rng.choice(len(own.dice), rounds, p=own.chances / own.chances.sum()) for own in table.hands
    ]
    counts = sum(own.counts[hand] for own, hand in zip(table.hands, hands, strict=True))
    for kind, player in enumerate(players):
        player.start(table, kinds == kind, rng)
    last, last_face = np.zeros((2, rounds), int)
    while len(going):
        seat, (quantity, face) = bids % seats, np.zeros((2, len(going)), int)
        for kind, player in enumerate(players):
            if (some := kinds[going, seat] == kind).any():
                rows = going[some]
                quantity[some], face[some] = player.move(some, rows, hands[seat][rows])
        over, count = quantity <= 0, counts[going, last_face]
        right = np.where(quantity == EXACT, count == last, count < last)
        spared = right & (quantity == EXACT) & table.rules.calza
        losers[going[over]] = np.where(spared, -1, (seat - right) % seats)[over]
        going, last, last_face, bids = going[~over], quantity[~over], face[~over], bids + 1
        for player in players if len(going) else ():
            player.hear(~over, last, last_face, hands[seat][going])
    for player in players:
        player.finish(losers)
    return losers


def one_seat(table: Table, rounds: int) -> Array:
    """[row, seat]: 1 for each seat in turn."""
    seats = len(table.cups)
    return np.eye(seats, dtype=int)[np.arange(rounds) % seats]


def lost(kinds: Array, losers: Array) -> Array:
    """In which rounds the player of kind 1 lost."""
    return np.asarray((losers >= 0) & (kinds[np.arange(len(losers)), losers] == 1))


class Advised(Player):
    """Plays by two networks. Its lots are drawn at the start, so a seed repeats them."""

    def __init__(self, nets: Nets, temperature: float = value.TEMPERATURE) -> None:
        self.nets, self.temperature = nets, temperature

    def start(self, table: Table, seats: Array, rng: Generator) -> None:
        self.belief, self.seats = Belief.nothing(table, len(seats)), seats
        self.lots = rng.random((len(seats), 32))

    def move(self, some: Array, rows: Array, hand: Array) -> tuple[Array, Array]:
        belief = self.belief.rows(some)
        own = np.zeros_like(belief.weights[belief.mover])
        own[np.arange(len(hand)), hand] = 1
        found = value.options(belief, own, value.usual_raises(belief))
        loses = value.losing_chances(found, self.nets.value)
        move = self.choose(found, loses, value.mixes(loses, found.legal, self.temperature), rows)
        quantities = np.c_[found.quantity, np.tile([BLUFF, EXACT], (len(hand), 1))]
        return quantities[np.arange(len(hand)), move], move % 6

    def choose(self, found: value.Options, loses: Array, mix: Array, rows: Array) -> Array:
        totals, lots = mix.cumsum(axis=1), self.lots[rows, self.belief.bids % 32, None]
        return np.asarray((totals <= lots * totals[:, -1:]).sum(axis=1))

    def hear(self, going: Array, quantity: Array, face: Array, hand: Array) -> None:
        self.belief = updated(self.belief.rows(going), quantity, face, self.nets.belief)


class Scripted(Player):
    """A rule of thumb with numbers for each row. It sees the bids that `heard` has kept."""

    def __init__(self, rule: Callable[..., Any], numbers: Callable[..., Any], heard: Advised):
        self.rule, self.numbers, self.heard = rule, numbers, heard

    def start(self, table: Table, seats: Array, rng: Generator) -> None:
        self.rng, self.own = rng, self.numbers(rng, *seats.shape)

    def move(self, some: Array, rows: Array, hand: Array) -> tuple[Array, Array]:
        belief = self.heard.belief.rows(some)
        numbers = self.own[belief.mover]
        return self.rule(belief, hand, type(numbers)(*(n[rows] for n in numbers)), self.rng)


class Adam:
    def __init__(self, net: list[Array]) -> None:
        self.net, self.steps = net, 0
        self.means, self.squares = ([np.zeros_like(each) for each in net] for _ in "ab")

    def step(self, layers: list[Array], error: Array, rate: float) -> None:
        """`error` is the loss's slope at the outputs, for these activations."""
        self.steps += 1
        for n in reversed(range(len(self.net))):
            slope = np.vstack([layers[n].T @ error, error.sum(axis=0)]) / len(error)
            if n:
                error = (error @ self.net[n][:-1].T) * (layers[n] > 0)
            self.means[n] += 0.1 * (slope - self.means[n])
            self.squares[n] += max(0.002, 1 / self.steps) * (slope**2 - self.squares[n])
            self.net[n] -= rate * self.means[n] / (np.sqrt(self.squares[n]) + 1e-6)


def input_names() -> dict[str, list[str]]:
    belief, one = Belief.nothing(table_of(Rules(), (2, 2, 2))), np.ones(1, int)
    found = value.options(belief, belief.weights[0], value.usual_raises(belief))
    return {
        "belief_inputs": list(evidence(belief, one, one)[0]),
        "value_inputs": list(found.inputs),
    }


def untrained(rng: Generator) -> Nets:
    def net(*sizes: int) -> list[Array]:
        layers = [
            np.vstack([rng.normal(0, (2 / a) ** 0.5, (a, b)), np.zeros(b)]).astype(REAL)
            for a, b in pairwise(sizes)
        ]
        return [*layers[:-1], 0.05 * layers[-1]]

    belief, raises = map(len, input_names().values())
    return Nets(net(belief, 48, 11), net(raises, 64, 32, 1))


class Learner(Advised):
    """The belief learns to predict each bidder's real hand (maximum likelihood). The value learns
    each raise's chance to lose by Expected SARSA, from a memory of earlier raises."""

    def __init__(self, nets: Nets, temperature: float, memory: int, exploring: float = 0.15):
        super().__init__(Nets(*([each.copy() for each in net] for net in nets)), temperature)
        self.believing, self.valuing = (Adam(net) for net in self.nets)
        self.memory, self.remembered = np.zeros((memory, len(nets.value[0])), REAL), 0
        self.bids: list[tuple[Array, Array]] = []
        self.exploring = exploring

    def start(self, table: Table, seats: Array, rng: Generator) -> None:
        super().start(table, seats, rng)
        # Each seat's latest raise, until it is known what came of it.
        self.waiting = np.zeros(seats.shape, bool)
        self.raised = np.zeros((*seats.shape, self.memory.shape[1] - 1), REAL)

    def choose(self, found: value.Options, loses: Array, mix: Array, rows: Array) -> Array:
        seat, raising = self.belief.mover, found.legal.copy()
        earlier = self.waiting[rows, seat]
        self.remember(self.raised[rows[earlier], seat], (mix * loses).sum(axis=1)[earlier])
        raising[:, -2:] &= ~raising[:, :-2].any(axis=1, keepdims=True)
        wider = 0.8 * value.softmax(loses, raising, 0.4) + 0.2 * value.softmax(loses, raising, 2)
        move = super().choose(found, loses, mix + self.exploring * (wider - mix), rows)
        bids = self.waiting[rows, seat] = move < found.quantity.shape[1]
        places = found.legal[:, :-2].cumsum().reshape(len(rows), -1)[bids, move[bids]] - 1
        chosen = {name: x[places] if np.ndim(x) else x for name, x in found.inputs.items()}
        self.raised[rows[bids], seat] = stacked(chosen)
        return move

    def hear(self, going: Array, quantity: Array, face: Array, hand: Array) -> None:
        before = self.belief.rows(going)
        context, traits = evidence(before, quantity, face)
        coefficients = activations(self.nets.belief, inputs := stacked(context))[-1]
        self.belief = before.after(quantity, face, likelihood(coefficients, traits))
        expected = (traits @ self.belief.weights[before.mover][:, :, None])[:, :, 0]
        self.bids.append((inputs, expected - traits[np.arange(len(hand)), :, hand]))

    def finish(self, losers: Array) -> None:
        row, seat = np.nonzero(self.waiting)
        self.remember(self.raised[row, seat], losers[row] == seat)

    def remember(self, inputs: Array, loses: Array) -> None:
        places = (self.remembered + np.arange(len(loses))) % len(self.memory)
        self.memory[places] = np.c_[inputs, loses]
        self.remembered += len(loses)

    def learn(self, rate: float, batches: int, rng: Generator) -> None:
        contexts, errors = (np.concatenate(part) for part in zip(*self.bids, strict=True))
        self.believing.step(activations(self.nets.belief, contexts), errors, rate)
        self.bids = []
        for _ in range(batches):
            batch = self.memory[rng.integers(min(self.remembered, len(self.memory)), size=BATCH)]
            layers = activations(self.nets.value, batch[:, :-1])
            chances = 1 / (1 + np.exp(-layers[-1].clip(-20, 20)))
            self.valuing.step(layers, chances - batch[:, -1:], rate)
