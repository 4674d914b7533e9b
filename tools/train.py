"""Trains the advice's two networks, by playing rounds at random tables under random rules.

    python -m tools.train [SEED]

At each table the advice meets one of four kinds of company: rules of thumb whose numbers are drawn
at random, copies of itself, a trick, or a hunter, which is a second pair of networks that learns
only to beat it. Every so often a hunter starts again from the advice's own weights, so that it
finds today's weakness. The advice learns from a long memory, so that it does not circle.
"""

import os
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from numpy.random import Generator

from dicecalc.core.arrays import Array
from dicecalc.snyd.play.policy import value
from dicecalc.snyd.play.policy.net import TRAINED, Nets
from dicecalc.snyd.play.policy.table import Table, table_of
from dicecalc.snyd.rules import RULEBOOK

from tools import sparring
from tools.learning import HUNTERS_TEMPERATURE, Learner, input_names, untrained
from tools.selfplay import REAL, Scripted, lost, one_seat, play

ROWS = 480  # rounds in a step
MEMORY = 2_000_000  # raises
REPORTED_EVERY = 500  # steps
# The rates of learning. The advice's falls almost to 0 as a phase ends.
ADVICES_RATE = 4e-3
HUNTERS_RATE = 2e-3
SPECIALISTS_RATE = 6e-3
COMPANY = ("rules of thumb", "itself", "trick", "hunter")


class Phase(NamedTuple):
    steps: int
    company: tuple[float, ...]  # the share of tables with each kind
    restart: int  # steps between a hunter's new starts
    specialists: float = 0  # the share of hunters that keep to one kind of table


# First it is hardened. Then it learns to win more from rules of thumb, and last it meets hunters
# that each keep to one of the tables where it was weakest.
PHASES = (
    Phase(6_000, (0.36, 0.06, 0.1, 0.48), 1_200),
    Phase(2_400, (0.745, 0.005, 0.03, 0.22), 500),
    Phase(2_600, (0.64, 0.005, 0.015, 0.34), 500, specialists=0.52),
)
# The rules and the number of players that each specialist keeps to, and how often it plays.
SPECIALITIES = (({"rules": "perudo"}, 4), ({}, 3), ({"suites": True}, 4))
SPECIALISTS_SHARES = (0.45, 0.37, 0.18)

# Each of these lists choices with their chances.
HOUSES = (
    ({"rules": "perudo"}, 0.36),
    ({"suites": True}, 0.28),
    ({"jokers": False}, 0.1),
    ({"rules": "perudo", "palifico": True}, 0.05),
    ({"ones": "high"}, 0.04),
    ({"ones": "barred"}, 0.04),
    ({}, 0.13),
)
RAISING = {"any-face": 0.61, "no-lower-face": 0.13, "one-number": 0.13, "higher-face": 0.13}


class Tables(NamedTuple):
    """How often each kind of table is drawn."""

    house_rules: float
    rare_rules: bool  # whether house rules may also change the raising, and add the exact call
    players: Mapping[int, float]
    dice: Mapping[int, float]


ANY_TABLE = Tables(
    house_rules=0.4,
    rare_rules=True,
    players={2: 0.08, 3: 0.22, 4: 0.4, 5: 0.12, 6: 0.1, 8: 0.07, 12: 0.01},
    dice={1: 0.05, 2: 0.1, 3: 0.14, 4: 0.42, 5: 0.27, 6: 0.02},
)
# Hunters keep to the tables that people play, so that they learn those well.
USUAL_TABLE = Tables(
    house_rules=0.25,
    rare_rules=False,
    players={2: 0.05, 3: 0.24, 4: 0.46, 5: 0.1, 6: 0.15},
    dice={1: 0.03, 2: 0.08, 3: 0.1, 4: 0.38, 5: 0.41},
)
EXACT_CALLS = 0.15  # of the tables with rare rules
UNEVEN = 0.25  # of all tables
MOST_DICE = 5  # in a cup at an uneven table, or at a specialist's


def pick(rng: Generator, choices: Any) -> Any:
    """One choice, from pairs of a choice and its chance."""
    values, chances = zip(*choices, strict=True)
    return values[rng.choice(len(values), p=chances)]


def random_options(rng: Generator, tables: Tables) -> dict[str, object]:
    if rng.random() >= tables.house_rules:
        return {}
    options = dict(pick(rng, HOUSES))
    if tables.rare_rules:
        raising = pick(rng, RAISING.items())
        if raising == "higher-face" and "rules" in options:
            raising = "any-face"
        options["raising"] = raising
        if rng.random() < EXACT_CALLS:
            options["exact_call"] = True
    return options


def random_table(rng: Generator, hunted: bool) -> Table:
    tables = USUAL_TABLE if hunted else ANY_TABLE
    options = random_options(rng, tables)
    players = pick(rng, tables.players.items())
    each = pick(rng, tables.dice.items())
    cups = [each] * players
    if rng.random() < UNEVEN:
        cups = rng.integers(1, min(each + 1, MOST_DICE) + 1, players).tolist()
    return table_with(options, cups)


def table_with(options: Mapping[str, object], cups: Sequence[int]) -> Table:
    return table_of(RULEBOOK.resolve(options), tuple(cups), REAL)


def seating(table: Table, company: str, rng: Generator) -> Array:
    """[row, seat]: 1 where the company sits. Rules of thumb have most seats, and others one."""
    one = one_seat(table, ROWS)
    if company != "rules of thumb":
        return one
    in_some_rounds = rng.random((ROWS, 1)) < 0.2
    in_some_seats = rng.random(one.shape) < 0.4
    advised = one | (in_some_rounds & in_some_seats)
    return 1 - advised


def new_hunter(nets: Nets) -> Learner:
    return Learner(nets, HUNTERS_TEMPERATURE, memory=200_000, exploring=0.12)


def train(phase: Phase, seed: int, start: Nets | None) -> Nets:
    rng = np.random.default_rng(seed)
    advice = Learner(start or untrained(rng), value.TEMPERATURE, MEMORY)
    hunters = [new_hunter(start or untrained(rng))]
    specialists = [
        Learner(advice.nets, HUNTERS_TEMPERATURE, memory=100_000, exploring=0.2)
        for _ in SPECIALITIES
    ]
    scripted = {
        "rules of thumb": Scripted(sparring.move, sparring.draw_habits, advice),
        "trick": Scripted(sparring.trick, sparring.draw_tricks, advice),
    }
    losses = defaultdict(list)
    for step in range(1, phase.steps + 1):
        # 1. Draw the company and the table.
        company = str(rng.choice(COMPANY, p=phase.company))
        table = random_table(rng, hunted=company in ("hunter", "trick"))
        rival = scripted.get(company)
        if company == "hunter":
            rival = hunters[step % len(hunters)]
            if phase.specialists and rng.random() < phase.specialists:
                kind = rng.choice(len(SPECIALITIES), p=SPECIALISTS_SHARES)
                rival = specialists[kind]
                options, players = SPECIALITIES[kind]
                table = table_with(options, [int(rng.integers(4, MOST_DICE + 1))] * players)

        # 2. Play the rounds.
        kinds = seating(table, company, rng)
        if rival:
            losers = play(table, kinds, [advice, rival], rng)
        else:
            losers = play(table, np.zeros_like(kinds), [advice], rng)
        losses[company].append(lost(kinds, losers).mean() / kinds.mean())

        # 3. Learn from them.
        slowing = min(1, 1.4 * (1.03 - step / phase.steps)) ** 2
        advice.learn(ADVICES_RATE * slowing, batches=8, rng=rng)
        if isinstance(rival, Learner):
            rate = SPECIALISTS_RATE if rival in specialists else HUNTERS_RATE
            rival.learn(rate, batches=6, rng=rng)

        # 4. Now and then, start the second hunter again from the advice's weights.
        if step % phase.restart == 0:
            hunters[1:] = [new_hunter(advice.nets)]
        if step % REPORTED_EVERY == 0:
            shares = ", ".join(f"{name} {np.mean(losses[name] or [1]):.2f}" for name in COMPANY)
            print(f"{step}: in even shares, its company loses: {shares}", flush=True)
            losses.clear()
    return advice.nets


def save(nets: Nets, seed: int) -> None:
    layers = {}
    for name, net in nets._asdict().items():
        layers |= {f"{name}{n}": layer for n, layer in enumerate(net)}
    steps = sum(phase.steps for phase in PHASES)
    np.savez(TRAINED, seed=seed, steps=steps, **input_names(), **layers)


if __name__ == "__main__":
    seed = int(sys.argv[1]) if sys.argv[1:] else 1
    nets = None
    for phase in PHASES:
        nets = train(phase, seed, nets)
    save(nets, seed)
