"""Trains the advice's two networks, by playing rounds at random tables under random rules.

    python -m tools.train 20000

The belief learns to predict each bidder's real hand (maximum likelihood). The value learns each
raise's chance to lose by Expected SARSA. The other seats hold the rivals of sparring.py, copies of
the advice, or a hunter: a second pair of networks, trained only to beat the advice.
"""

import os
import sys
from itertools import pairwise
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from numpy.random import Generator

from dicecalc.core import rolling
from dicecalc.core.arrays import Array
from dicecalc.snyd.play.policy import value
from dicecalc.snyd.play.policy.belief import Belief, evidence, likelihood
from dicecalc.snyd.play.policy.net import TRAINED, Net, Nets, activations, stacked
from dicecalc.snyd.play.policy.table import REAL, Table, table_of
from dicecalc.snyd.play.policy.value import BLUFF_COLUMN, EXACT_COLUMN, RAISES
from dicecalc.snyd.rules import RULEBOOK, Rules

from tools import sparring

ROWS, MEMORY, BATCH = 384, 400_000, 1024
HUNTED = 0.2  # the share of tables with a hunter
RIVAL, ADVICE, HUNTER = range(3)


class Adam:
    def __init__(self, sizes: list[int], rng: Generator) -> None:
        self.net = [
            np.vstack([rng.normal(0, (2 / a) ** 0.5, (a, b)), np.zeros(b)]).astype(REAL)
            for a, b in pairwise(sizes)
        ]
        self.net[-1] *= 0.05
        self.means, self.squares = ([np.zeros_like(each) for each in self.net] for _ in "ab")
        self.steps = 0

    def step(self, layers: list[Array], error: Array, rate: float) -> None:
        """`error` is the loss's slope at the outputs, for these activations."""
        self.steps += 1
        for n in reversed(range(len(self.net))):
            slope = np.vstack([layers[n].T @ error, error.sum(axis=0)]) / len(error)
            error = (error @ self.net[n][:-1].T) * (layers[n] > 0)
            self.means[n] += 0.1 * (slope - self.means[n])
            self.squares[n] += max(0.002, 1 / self.steps) * (slope**2 - self.squares[n])
            self.net[n] -= rate * self.means[n] / (np.sqrt(self.squares[n]) + 1e-6)


class Learner:
    def __init__(self, rng: Generator, temperature: float) -> None:
        belief, one = Belief.nothing(table_of(Rules(), (2, 2, 2))), np.ones(1, int)
        context, traits = evidence(belief, one, one)
        inputs = len(value.options(belief, belief.weights[0]).inputs)
        self.believing = Adam([len(context), 48, traits.shape[2]], rng)
        self.valuing = Adam([inputs, 64, 32, 1], rng)
        self.temperature, self.rng = temperature, rng
        self.memory, self.remembered = np.zeros((MEMORY, inputs + 1), REAL), 0
        self.bids: list[tuple[Array, Array]] = []

    def hear(self, belief: Belief, quantity: Array, face: Array, hand: Array) -> Belief:
        context, traits = evidence(belief, quantity, face)
        context = stacked(context)
        coefficients = activations(self.believing.net, context)[-1]
        after = belief.after(quantity, face, likelihood(coefficients, traits))
        expected = (after.weights[belief.mover][:, None] @ traits)[:, 0]
        self.bids.append((context, expected - traits[np.arange(len(hand)), hand]))
        return after

    def decide(self, belief: Belief, hand: Array) -> tuple[value.Options, Array, Array]:
        """The options, the one chosen, and the chance to lose from here without exploring."""
        own = np.zeros_like(belief.weights[belief.mover])
        own[np.arange(len(hand)), hand] = 1
        found = value.options(belief, own)
        loses = value.losing_chances(found, self.valuing.net)
        often = value.mixes(loses, found.legal, self.temperature)
        raising = (
            found.legal & (np.arange(RAISES + 2) < RAISES)
            | ~found.legal[:, :RAISES].any(axis=1)[:, None] & found.legal
        )
        exploring = 0.12 * value.softmax(loses, raising, 0.4) + 0.03 * value.softmax(
            loses, raising, 2
        )
        return (
            found,
            rolling.choose(0.85 * often + exploring, self.rng),
            (often * loses).sum(axis=1),
        )

    def remember(self, inputs: Array, lost: Array) -> None:
        self.memory[(self.remembered + np.arange(len(lost))) % MEMORY] = np.c_[inputs, lost]
        self.remembered += len(lost)

    def learn(self, rate: float) -> None:
        contexts, errors = (np.concatenate(part) for part in zip(*self.bids, strict=True))
        self.believing.step(activations(self.believing.net, contexts), errors, rate)
        self.bids = []
        for _ in range(4):
            batch = self.memory[self.rng.integers(min(self.remembered, MEMORY), size=BATCH)]
            layers = activations(self.valuing.net, batch[:, :-1])
            self.valuing.step(
                layers, 1 / (1 + np.exp(-layers[-1].clip(-20, 20))) - batch[:, -1:], rate
            )


class Lineup(NamedTuple):
    kinds: Array  # [row, seat]
    habits: list[sparring.Habits]  # for each seat


def random_table(rng: Generator, hunted: bool) -> Table:
    options: dict[str, object] = {}
    if rng.random() < (0.15 if hunted else 0.45):
        options = dict(
            rng.choice(
                [
                    {"rules": "perudo"},
                    {"suites": True},
                    {"jokers": False},
                    {"rules": "perudo", "palifico": True},
                    {"ones": "high"},
                    {"ones": "barred"},
                    {},
                ],
                p=[0.3, 0.25, 0.12, 0.05, 0.05, 0.05, 0.18],
            )
        )
        ways = [
            "any-face",
            "no-lower-face",
            "one-number",
            "any-face" if "rules" in options else "higher-face",
        ]
        options["raising"] = str(rng.choice(ways, p=[0.64, 0.12, 0.12, 0.12]))
        options |= {"exact_call": True} if rng.random() < 0.15 else {}
    shares = (
        [0.1, 0.75, 0.15, 0, 0, 0, 0, 0]
        if hunted
        else [0.07, 0.27, 0.33, 0.11, 0.1, 0.04, 0.07, 0.01]
    )
    players = int(rng.choice([2, 3, 4, 5, 6, 7, 8, 12], p=shares))
    sizes = [0.1, 0.6, 0.2, 0.07, 0.03, 0] if hunted else [0.05, 0.11, 0.15, 0.41, 0.26, 0.02]
    each = int(rng.choice(6, p=sizes)) + 1
    cups = (
        rng.integers(1, min(each + 1, 5) + 1, players) if rng.random() < 0.3 else [each] * players
    )
    return table_of(RULEBOOK.resolve(options), tuple(map(int, cups)))


def random_lineup(rng: Generator, seats: int, hunted: bool) -> Lineup:
    one = np.arange(seats) == rng.integers(seats, size=(ROWS, 1))
    mixed = rng.random((ROWS, 1)) < 0.3
    kinds = np.where(one | mixed & (rng.random((ROWS, seats)) < 0.4), ADVICE, RIVAL)
    alike = sparring.draw(rng, ROWS)
    habits = [
        sparring.Habits(
            *(
                np.where(mixed[:, 0], *pair)
                for pair in zip(sparring.draw(rng, ROWS), alike, strict=True)
            )
        )
        for _ in range(seats)
    ]
    return Lineup(np.where(one, HUNTER, ADVICE) if hunted else kinds, habits)


def play(table: Table, lineup: Lineup, learners: dict[int, Learner], rng: Generator) -> Array:
    """Plays a round in each row, and gives its loser."""
    seats, going, losers = len(table.cups), np.arange(ROWS), np.zeros(ROWS, int)
    hands = [
        rng.choice(len(own.dice), ROWS, p=own.chances / own.chances.sum()) for own in table.hands
    ]
    counts = sum(own.counts[hand] for own, hand in zip(table.hands, hands, strict=True))
    belief = dict.fromkeys(learners, Belief.nothing(table, ROWS))
    # Each seat's latest raise, until it is known what came of it.
    waiting = np.zeros((seats, ROWS), bool)
    raised = np.zeros((seats, ROWS, learners[ADVICE].memory.shape[1] - 1), REAL)
    while len(going):
        public = belief[ADVICE]
        seat, kinds = public.mover, lineup.kinds[going, public.mover]
        quantity, face, exact = (np.zeros(len(going), int) for _ in "abc")
        if (some := kinds == RIVAL).any():
            habits = sparring.Habits(*(each[going[some]] for each in lineup.habits[seat]))
            quantity[some], face[some] = sparring.move(
                public._replace(
                    weights=((),) * seats,
                    named=public.named[some],
                    quantity=public.quantity[some],
                    face=public.face[some],
                ),
                hands[seat][going[some]],
                habits,
                rng,
            )
        for kind, learner in learners.items():
            if (some := kinds == kind).any():
                rows, at = going[some], np.arange(some.sum())
                found, move, ahead = learner.decide(belief[kind].rows(some), hands[seat][rows])
                learner.remember(
                    raised[seat, rows][waiting[seat, rows]], ahead[waiting[seat, rows]]
                )
                waiting[seat, rows], bid = move < BLUFF_COLUMN, move % RAISES
                quantity[some], face[some] = (
                    found.quantity[at, bid] * (move < RAISES),
                    found.face[at, bid],
                )
                raised[seat, rows], exact[some] = (
                    stacked(found.inputs)[at, bid],
                    move == EXACT_COLUMN,
                )
        over, count = quantity == 0, counts[going, public.face]
        right = np.where(exact, count == public.quantity, count < public.quantity)
        spared = right & (exact > 0) & table.rules.calza
        losers[going[over]] = np.where(spared, -1, (seat - right) % seats)[over]
        if len(going := going[~over]):
            for kind, learner in learners.items():
                belief[kind] = learner.hear(
                    belief[kind].rows(~over), quantity[~over], face[~over], hands[seat][going]
                )
    for kind, learner in learners.items():
        seat, row = np.nonzero(waiting & (kind == lineup.kinds.T))
        learner.remember(raised[seat, row], losers[row] == seat)
    return losers


def train(steps: int, seed: int = 1) -> None:
    rng = np.random.default_rng(seed)
    advice, hunter = Learner(rng, value.TEMPERATURE), Learner(rng, 0.03)
    lost: dict[int, list[float]] = {ADVICE: [], HUNTER: []}
    for step in range(1, steps + 1):
        hunted = rng.random() < HUNTED
        learners = {ADVICE: advice, HUNTER: hunter} if hunted else {ADVICE: advice}
        table = random_table(rng, hunted)
        lineup = random_lineup(rng, len(table.cups), hunted)
        losers, kind = play(table, lineup, learners, rng), HUNTER if hunted else ADVICE
        own = lineup.kinds == kind
        lost[kind].append(own[np.arange(ROWS), losers].sum() / own.mean(axis=1).sum())
        for learner in learners.values():
            learner.learn(3e-3 * min(1, 2 * (1.01 - step / steps)) ** 2)
        if step % 500 == 0 or step == steps:
            against_par = [round(float(np.mean(each or [0])), 3) for each in lost.values()]
            print(f"{step}: the advice and the hunter lose {against_par} times par", flush=True)
            lost = {kind: [] for kind in lost}
            save(Nets(advice.believing.net, advice.valuing.net), seed, step)


def input_names() -> dict[str, list[str]]:
    belief, one = Belief.nothing(table_of(Rules(), (2, 2, 2))), np.ones(1, int)
    return {
        "belief_inputs": list(evidence(belief, one, one)[0]),
        "value_inputs": list(value.options(belief, belief.weights[0]).inputs),
    }


def save(nets: Nets, seed: int, steps: int) -> None:
    named: dict[str, Net] = nets._asdict()
    layers = {f"{name}{n}": each for name in named for n, each in enumerate(named[name])}
    np.savez(TRAINED, seed=seed, steps=steps, **input_names(), **layers)


if __name__ == "__main__":
    train(int(sys.argv[1]))
