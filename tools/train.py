"""Trains the advice's two networks, by playing rounds at random tables under random rules.

    python -m tools.train [SEED]

At each table the advice meets one of four kinds of company: rules of thumb whose numbers are drawn
at random, copies of itself, a trick, or a hunter, which is a second pair of networks that learns
only to beat it. Every so often a hunter starts again from the advice's own weights, so that it
finds today's weakness. The advice learns from a long memory, so that it does not circle.
"""

import os
import sys
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from numpy.random import Generator

from dicecalc.snyd.play.policy import value
from dicecalc.snyd.play.policy.net import TRAINED, Nets
from dicecalc.snyd.play.policy.table import Table, table_of
from dicecalc.snyd.rules import RULEBOOK

from tools import sparring
from tools.selfplay import REAL, Learner, Scripted, input_names, lost, one_seat, play, untrained

ROWS, MEMORY = 480, 2_000_000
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
SPECIALITIES = (({"rules": "perudo"}, 4), ({}, 3), ({"suites": True}, 4))


def random_table(rng: Generator, hunted: bool) -> Table:
    """Hunters keep to the tables that people play, so that they learn those well."""
    options: dict[str, object] = {}
    if rng.random() < (0.25 if hunted else 0.4):
        houses = [{"rules": "perudo"}, {"suites": True}, {"jokers": False}]
        houses += [{"rules": "perudo", "palifico": True}, {"ones": "high"}, {"ones": "barred"}, {}]
        options = dict(rng.choice(houses, p=[0.36, 0.28, 0.1, 0.05, 0.04, 0.04, 0.13]))
        ways = ["any-face", "no-lower-face", "one-number"]
        ways.append("any-face" if "rules" in options else "higher-face")
        if not hunted:
            options["raising"] = str(rng.choice(ways, p=[0.61, 0.13, 0.13, 0.13]))
            options |= {"exact_call": True} if rng.random() < 0.15 else {}
    seats = (
        [0.05, 0.24, 0.46, 0.1, 0.15, 0, 0] if hunted else [0.08, 0.22, 0.4, 0.12, 0.1, 0.07, 0.01]
    )
    sizes = [0.03, 0.08, 0.1, 0.38, 0.41, 0] if hunted else [0.05, 0.1, 0.14, 0.42, 0.27, 0.02]
    players, each = rng.choice([2, 3, 4, 5, 6, 8, 12], p=seats), rng.choice(6, p=sizes) + 1
    uneven = rng.random() < 0.25
    cups = rng.integers(1, min(each + 1, 5) + 1, players) if uneven else [each] * players
    return table_of(RULEBOOK.resolve(options), tuple(map(int, cups)), REAL)


def train(phase: Phase, seed: int, start: Nets | None) -> Nets:
    steps, rng = phase.steps, np.random.default_rng(seed)
    advice = Learner(start or untrained(rng), value.TEMPERATURE, MEMORY)
    hunters = [Learner(start or untrained(rng), 0.03, 200_000, exploring=0.12)]
    specialists = [Learner(advice.nets, 0.03, 100_000, exploring=0.2) for _ in SPECIALITIES]
    rivals = {
        "rules of thumb": Scripted(sparring.move, sparring.draw_habits, advice),
        "trick": Scripted(sparring.trick, sparring.draw_tricks, advice),
    }
    losses: dict[str, list[float]] = {name: [] for name in COMPANY}
    for step in range(1, steps + 1):
        company = str(rng.choice(COMPANY, p=phase.company))
        table = random_table(rng, company in ("hunter", "trick"))
        rival = hunters[step % len(hunters)] if company == "hunter" else rivals.get(company)
        if company == "hunter" and phase.specialists and rng.random() < phase.specialists:
            kind = rng.choice(len(SPECIALITIES), p=(0.45, 0.37, 0.18))
            rival, (options, players) = specialists[kind], SPECIALITIES[kind]
            cups = (int(rng.integers(4, 6)),) * players
            table = table_of(RULEBOOK.resolve(options), cups, REAL)
        kinds = one_seat(table, ROWS)
        if company == "rules of thumb":
            more_advice = (rng.random((ROWS, 1)) < 0.2) & (rng.random(kinds.shape) < 0.4)
            kinds = 1 - (kinds | more_advice)
        losers = (
            play(table, kinds, [advice, rival], rng)
            if rival
            else play(table, 0 * kinds, [advice], rng)
        )
        losses[company].append(lost(kinds, losers).mean() / kinds.mean())
        advice.learn(4e-3 * min(1, 1.4 * (1.03 - step / steps)) ** 2, 8, rng)
        if isinstance(rival, Learner):
            rival.learn(6e-3 if rival in specialists else 2e-3, 6, rng)
        if step % phase.restart == 0:
            hunters[1:] = [Learner(advice.nets, 0.03, 200_000, exploring=0.12)]
        if step % 500 == 0:
            shares = ", ".join(
                f"{name} {np.mean(each or [1]):.2f}" for name, each in losses.items()
            )
            print(f"{step}: in even shares, its company loses: {shares}", flush=True)
            losses = {name: [] for name in COMPANY}
    return advice.nets


def save(nets: Nets, seed: int) -> None:
    layers = {f"{name}{n}": x for name, net in nets._asdict().items() for n, x in enumerate(net)}
    steps = sum(phase.steps for phase in PHASES)
    np.savez(TRAINED, seed=seed, steps=steps, **input_names(), **layers)


if __name__ == "__main__":
    seed, nets = int(sys.argv[1]) if sys.argv[1:] else 1, None
    for phase in PHASES:
        nets = train(phase, seed, nets)
    save(nets, seed)
