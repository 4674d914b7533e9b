"""The rivals that the advice is trained among: rules of thumb whose numbers are drawn at random.

Each plays many rounds at once, one to a row. None of them is one of the arena's built-in players,
though those are of the same two kinds.
"""

from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from dicecalc.core.arrays import Array
from dicecalc.snyd.play.policy.belief import Belief
from dicecalc.snyd.play.policy.table import Table, hands_of
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Clue


class Habits(NamedTuple):
    """One number for each row."""

    by_odds: Array  # goes by exact chances, and not by a guess at the count
    trust: Array  # the share of a cup added to the guess, for each player who named the face
    believes: Array  # by odds: how far the last bidder is taken to have named their best face
    patience: Array  # how far over the guess a bid may go
    compares: Array  # how much a good raise adds to that
    bias: Array  # by odds: for the bluff call
    opens: Array  # so far under the guess
    safety: Array  # by odds: of the opening
    jumps: Array  # to so far under the guess
    lies: Array  # how often it favours a random face
    favour: Array
    sticks: Array  # to the face that was bid
    leans: Array  # towards high faces or low ones, in a tie
    noise: Array


def draw(rng: Generator, rows: int) -> Habits:
    def between(low: float, high: float, often: float = 1, otherwise: float = 0) -> Array:
        return np.where(rng.random(rows) < often, rng.uniform(low, high, rows), otherwise)

    compares = between(0.5, 1.2, 0.55)
    return Habits(
        by_odds=rng.random(rows) < 0.35,
        trust=between(0.05, 0.45, 0.7) * (compares > 0) + between(0, 0.3, 0.3) * (compares == 0),
        believes=between(0.5, 1, 0.55),
        patience=np.where(compares > 0, between(0.5, 1.9), between(0, 1.2)),
        compares=compares,
        bias=between(-0.12, 0.08, 0.5),
        opens=np.where(compares > 0, between(1.2, 4), between(0.5, 2.5)),
        safety=np.minimum(between(0.55, 1.25), 0.9999),
        jumps=between(0.7, 2.5, 0.3, otherwise=99),
        lies=between(0.1, 0.6, 0.35),
        favour=between(0.7, 2.5),
        sticks=between(0, 1, 0.15),
        leans=rng.choice([-1, 0, 1], rows),
        noise=between(0, 0.5, 0.25),
    )


def move(belief: Belief, hand: Array, habits: Habits, rng: Generator) -> tuple[Array, Array]:
    """A quantity and a face for each row. A quantity of 0 calls bluff."""
    table, row, by_odds = belief.table, np.arange(len(hand)), habits.by_odds
    own, dice = table.hands[belief.mover], sum(table.cups)
    h = Habits(*(each[:, None] for each in habits))
    held, faces = own.counts[hand], np.arange(6)
    lowest = table.raises.lowest(belief.quantity, belief.face)
    most = table.raises.most(belief.quantity, belief.face)
    guess = held + (table.means - own.means) + h.trust * dice * belief.backers()
    guess += h.noise * rng.standard_normal(held.shape)
    lying = (rng.random((len(row), 1)) < h.lies) & (faces == rng.integers(6, size=(len(row), 1)))
    liking = h.favour * lying + h.sticks * (faces == belief.face[:, None]) * (belief.bids > 0)

    tails = _tails(table, belief.mover)
    believes = h.believes[:, :, None] * (belief.bids > 0)
    theirs = (1 - believes) * tails[6] + believes * tails[belief.face]
    if belief.bids:
        floor = np.maximum((guess + liking - h.jumps).astype(int), held * (h.believes > 0))
        floor = np.where(h.by_odds, held * (h.believes > 0), floor * (h.jumps < 99))
    else:
        safe = held + (theirs[:, :, 1:] >= h.safety[:, :, None]).sum(axis=2)
        floor = np.where(h.by_odds, safe, (guess + liking - h.opens + 0.3).astype(int))
    quantity = np.clip(floor, lowest, np.maximum(most, lowest))
    holds = np.take_along_axis(theirs, (quantity - held).clip(0)[:, :, None], 2)[:, :, 0]
    room = guess - lowest
    score = np.where(
        h.by_odds, (holds if belief.bids else quantity + holds) + liking / 6, room + liking
    )
    score = score + 1e-3 * h.leans * faces + 1e-4 * rng.random(score.shape)
    face = np.where(lowest <= most, score, -np.inf).argmax(axis=1)

    over = belief.quantity - guess[row, belief.face]
    true = theirs[row, belief.face, (belief.quantity - held[row, belief.face]).clip(0)]
    calls = np.where(
        by_odds,
        1 - true + habits.bias > holds[row, face],
        over - habits.compares * room[row, face] > habits.patience,
    )
    calls = (calls | (lowest > most).all(axis=1)) & (belief.bids > 0)
    return np.where(calls, 0, quantity[row, face]), face


@lru_cache(maxsize=4096)
def _tails(table: Table, seat: int) -> Array:
    """Of the other cups, if the last bidder's best face is each of the six; and last, if blind."""
    bidder = (seat - 1) % len(table.cups)
    theirs = table.hands[bidder]
    weights = theirs.chances * np.vstack(
        [_best(table.rules, table.cups[bidder]), np.ones(len(theirs.dice))]
    )
    weights = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    rest = prod(own for other, own in enumerate(table.blind) if other not in (seat, bidder))
    return table.tails(table.spectrum(bidder, weights) * rest)


@lru_cache(maxsize=256)
def _best(rules: Rules, size: int) -> Array:
    hands = hands_of(size, rules).dice
    return np.array([[Clue(rules, face).weight(hand) for hand in hands] for face in range(1, 7)])


class Trick(NamedTuple):
    """Plant a face with an early jump, and call when it comes back. Counts are over the usual."""

    plants: Array  # the face: 0 for the one held least, 1 for any, 2 for the one held most
    jump: Array
    pounces: Array  # how many the bid must need from the others, to call on the planted face
    doubts: Array  # and on any other
    stuck: Array  # how many the best raise must need too
    trust: Array


TRICKS = Trick((0, 1, 2), range(-2, 3), range(-1, 4), range(5), range(-1, 3), (0, 0.15, 0.3))


def draw_tricks(rng: Generator, rows: int, seats: int) -> list[Trick]:
    return [Trick(*(rng.choice(each, rows) for each in TRICKS))] * seats


def trick(belief: Belief, hand: Array, how: Trick, rng: Generator) -> tuple[Array, Array]:
    table, seat, row = belief.table, belief.mover, np.arange(len(hand))
    held, usual = table.hands[seat].counts[hand], table.means - table.hands[seat].means
    lowest = table.raises.lowest(belief.quantity, belief.face)
    most = table.raises.most(belief.quantity, belief.face)
    allowed = np.where(lowest <= most, rng.random(held.shape) / 100 - 99 * table.wild, -np.inf)
    backed = how.trust[:, None] * sum(table.cups) * belief.backers()
    face = (held + backed - lowest + allowed).argmax(axis=1)
    quantity = lowest[row, face]

    def need(quantity: Array, face: Array) -> Array:
        return np.asarray(quantity - held[row, face] - usual[face] + 0.01)

    needs, came_back = need(belief.quantity, belief.face), belief.named[:, seat] == belief.face
    calls = (needs >= how.doubts) & (need(quantity, face) >= how.stuck)
    calls |= came_back & (needs >= how.pounces) | (quantity > most[row, face])
    quantity = np.where(calls & (belief.bids > 0), 0, quantity)

    planted = ((how.plants[:, None] - 1) * held + rng.random(held.shape) - 99 * table.wild).argmax(
        1
    )
    jump = (table.means[planted] + 0.01).astype(int) + how.jump
    legal = (lowest[row, planted] <= jump) & (jump <= most[row, planted])
    plants = legal & (belief.bids < len(table.cups))
    return np.where(plants, jump, quantity), np.where(plants, planted, face)


def draw_habits(rng: Generator, rows: int, seats: int) -> list[Habits]:
    """For each seat. In most rows all are alike."""
    mixed, alike = rng.random(rows) < 0.3, draw(rng, rows)
    return [
        Habits(*(np.where(mixed, *pair) for pair in zip(draw(rng, rows), alike, strict=True)))
        for _ in range(seats)
    ]
