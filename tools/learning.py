"""Two networks that learn as they play, for the advice and for those who hunt it."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from dicecalc.core.arrays import Array
from dicecalc.snyd.play.policy import value
from dicecalc.snyd.play.policy.belief import Belief, evidence, likelihood
from dicecalc.snyd.play.policy.net import Nets, activations, stacked
from dicecalc.snyd.play.policy.table import Table, table_of
from dicecalc.snyd.rules import Rules

from tools.selfplay import REAL, Advised

BATCH = 1024
HUNTERS_TEMPERATURE = 0.03
_BELIEF_LAYERS = (48, 11)  # the last has an output for each trait of a hand
_VALUE_LAYERS = (64, 32, 1)
_QUIET_START = 0.05  # scales the last layer, so that an untrained network says little
_LARGEST_LOGIT = 20
# How fast Adam's two running means follow the slope and its square.
_MEAN_RATE = 0.1
_SQUARE_RATE = 0.002
_EPSILON = 1e-6


class Adam:
    """Gradient descent, after Kingma and Ba (2015). A layer's last row is its bias."""

    def __init__(self, net: list[Array]) -> None:
        self.net = net
        self.steps = 0
        self.means = [np.zeros_like(layer) for layer in net]
        self.squares = [np.zeros_like(layer) for layer in net]

    def step(self, layers: list[Array], error: Array, rate: float) -> None:
        """`error` is the loss's slope at the outputs, for these activations."""
        self.steps += 1
        for n in reversed(range(len(self.net))):
            # 1. Find the layer's slope, and pass the error back to the layer before.
            slope = np.vstack([layers[n].T @ error, error.sum(axis=0)]) / len(error)
            if n:
                error = (error @ self.net[n][:-1].T) * (layers[n] > 0)
            # 2. Update the running means.
            self.means[n] += _MEAN_RATE * (slope - self.means[n])
            self.squares[n] += max(_SQUARE_RATE, 1 / self.steps) * (slope**2 - self.squares[n])
            # 3. Move each weight by its mean slope, in units of its usual one.
            self.net[n] -= rate * self.means[n] / (np.sqrt(self.squares[n]) + _EPSILON)


def input_names() -> dict[str, list[str]]:
    belief = Belief.nothing(table_of(Rules(), (2, 2, 2)))
    one = np.ones(1, int)
    context, _ = evidence(belief, one, one)
    found = value.options(belief, belief.weights[0], value.usual_raises(belief))
    return {"belief_inputs": list(context), "value_inputs": list(found.inputs)}


def untrained(rng: Generator) -> Nets:
    def net(*sizes: int) -> list[Array]:
        layers = []
        for inputs, outputs in pairwise(sizes):
            weights = rng.normal(0, (2 / inputs) ** 0.5, (inputs, outputs))
            layers.append(np.vstack([weights, np.zeros(outputs)]).astype(REAL))
        layers[-1] *= _QUIET_START
        return layers

    names = input_names()
    return Nets(
        belief=net(len(names["belief_inputs"]), *_BELIEF_LAYERS),
        value=net(len(names["value_inputs"]), *_VALUE_LAYERS),
    )


class Learner(Advised):
    """The belief learns to predict each bidder's real hand (maximum likelihood). The value learns
    each raise's chance to lose by Expected SARSA, from a memory of earlier raises."""

    def __init__(self, nets: Nets, temperature: float, memory: int, exploring: float = 0.15):
        copies = ([layer.copy() for layer in net] for net in nets)
        super().__init__(Nets(*copies), temperature)
        self.exploring = exploring
        self.believing = Adam(self.nets.belief)
        self.valuing = Adam(self.nets.value)
        # A row holds a raise's inputs, and last its chance to lose.
        self.memory = np.zeros((memory, len(nets.value[0])), REAL)
        self.remembered = 0
        self.bids: list[tuple[Array, Array]] = []  # the belief's inputs, and its errors

    def start(self, table: Table, seats: Array, rng: Generator) -> None:
        super().start(table, seats, rng)
        # Each seat's latest raise, until it is known what came of it.
        self.waiting = np.zeros(seats.shape, bool)
        self.raised = np.zeros((*seats.shape, self.memory.shape[1] - 1), REAL)

    def choose(self, found: value.Options, loses: Array, mix: Array, rows: Array) -> Array:
        seat = self.belief.mover
        raises = found.quantity.shape[1]  # the calls come after them

        # 1. The bidding has come back, so the seat's last raise was worth what this turn is.
        earlier = self.waiting[rows, seat]
        self.remember(self.raised[rows[earlier], seat], (mix * loses).sum(axis=1)[earlier])

        # 2. Choose a move, now and then from a wider mix of raises.
        raising = found.legal.copy()
        raising[:, raises:] &= ~raising[:, :raises].any(axis=1, keepdims=True)
        warm = value.softmax(loses, raising, temperature=0.4)
        hot = value.softmax(loses, raising, temperature=2)
        wider = 0.8 * warm + 0.2 * hot
        move = super().choose(found, loses, mix + self.exploring * (wider - mix), rows)

        # 3. Note each new raise's inputs.
        bids = move < raises
        self.waiting[rows, seat] = bids
        places = found.legal[:, :raises].cumsum().reshape(len(rows), -1)[bids, move[bids]] - 1
        chosen = {name: x[places] if np.ndim(x) else x for name, x in found.inputs.items()}
        self.raised[rows[bids], seat] = stacked(chosen)
        return move

    def hear(self, going: Array, quantity: Array, face: Array, hand: Array) -> None:
        before = self.belief.rows(going)
        context, traits = evidence(before, quantity, face)
        inputs = stacked(context)
        coefficients = activations(self.nets.belief, inputs)[-1]
        self.belief = before.after(quantity, face, likelihood(coefficients, traits))
        expected = (traits @ self.belief.weights[before.mover][:, :, None])[:, :, 0]
        real = traits[np.arange(len(hand)), :, hand]
        self.bids.append((inputs, expected - real))

    def finish(self, losers: Array) -> None:
        row, seat = np.nonzero(self.waiting)
        self.remember(self.raised[row, seat], losers[row] == seat)

    def remember(self, inputs: Array, loses: Array) -> None:
        places = (self.remembered + np.arange(len(loses))) % len(self.memory)
        self.memory[places] = np.c_[inputs, loses]
        self.remembered += len(loses)

    def learn(self, rate: float, batches: int, rng: Generator) -> None:
        """The belief takes one step, on the bids just heard, and the value one for each batch."""
        contexts, errors = (np.concatenate(part) for part in zip(*self.bids, strict=True))
        self.believing.step(activations(self.nets.belief, contexts), errors, rate)
        self.bids = []
        filled = min(self.remembered, len(self.memory))
        for _ in range(batches):
            batch = self.memory[rng.integers(filled, size=BATCH)]
            layers = activations(self.nets.value, batch[:, :-1])
            chances = 1 / (1 + np.exp(-layers[-1].clip(-_LARGEST_LOGIT, _LARGEST_LOGIT)))
            self.valuing.step(layers, chances - batch[:, -1:], rate)
