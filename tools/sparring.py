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
from dicecalc.core.dice import FACES
from dicecalc.snyd.play.policy.belief import Belief
from dicecalc.snyd.play.policy.table import Table, hands_of
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Clue

from tools.selfplay import BLUFF

_FACES = np.arange(len(FACES))  # here they are numbered from 0
_NEVER = 99  # more dice than any count is ever out by
_ROUNDING = 0.01  # so that a count which is whole is not rounded down
_MIXED = 0.3  # the share of rounds in which each seat has habits of its own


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


def _draw(rng: Generator, rows: int) -> Habits:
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
        jumps=between(0.7, 2.5, 0.3, otherwise=_NEVER),
        lies=between(0.1, 0.6, 0.35),
        favour=between(0.7, 2.5),
        sticks=between(0, 1, 0.15),
        leans=rng.choice([-1, 0, 1], rows),
        noise=between(0, 0.5, 0.25),
    )


def draw_habits(rng: Generator, rows: int, seats: int) -> list[Habits]:
    """For each seat. In most rows all are alike."""
    mixed = rng.random(rows) < _MIXED
    alike = _draw(rng, rows)
    habits = []
    for _ in range(seats):
        pairs = zip(_draw(rng, rows), alike, strict=True)
        habits.append(Habits(*(np.where(mixed, own, shared) for own, shared in pairs)))
    return habits


def move(belief: Belief, hand: Array, habits: Habits, rng: Generator) -> tuple[Array, Array]:
    """A quantity and a face for each row. The arrays on the way there are [row, face]."""
    table = belief.table
    own = table.hands[belief.mover]
    row = np.arange(len(hand))
    habit = Habits(*(each[:, None] for each in habits))
    opening = belief.bids == 0
    held = own.counts[hand]
    lowest = table.raises.lowest(belief.quantity, belief.face)
    most = table.raises.most(belief.quantity, belief.face)

    # 1. Guess each face's count, and find the chance that the others hold each count or more.
    guess = held + (table.means - own.means) + habit.trust * sum(table.cups) * belief.backers()
    guess += habit.noise * rng.standard_normal(held.shape)
    tails = _tails(table, belief.mover)
    blind = tails[-1]
    believes = habit.believes[:, :, None] * (belief.bids > 0)
    theirs = (1 - believes) * blind + believes * tails[belief.face]

    # 2. Favour a face to lie on, and the face that was bid.
    lies = rng.random((len(row), 1)) < habit.lies
    lie = rng.integers(len(FACES), size=(len(row), 1))
    liking = habit.favour * (lies & (lie == _FACES))
    if not opening:
        liking += habit.sticks * (belief.face[:, None] == _FACES)

    # 3. Settle on a quantity for each face.
    if opening:
        safe = held + (theirs[:, :, 1:] >= habit.safety[:, :, None]).sum(axis=2)
        wanted = np.where(habit.by_odds, safe, (guess + liking - habit.opens + 0.3).astype(int))
    else:
        sure = held * (habit.believes > 0)
        jump = np.maximum((guess + liking - habit.jumps).astype(int), sure)
        wanted = np.where(habit.by_odds, sure, jump * (habit.jumps < _NEVER))
    quantity = np.clip(wanted, lowest, np.maximum(most, lowest))

    # 4. Pick the best face. A leaning breaks ties, and then a lot.
    holds = np.take_along_axis(theirs, (quantity - held).clip(0)[:, :, None], 2)[:, :, 0]
    room = guess - lowest
    merit = quantity + holds if opening else holds
    score = np.where(habit.by_odds, merit + liking / 6, room + liking)
    score = score + 1e-3 * habit.leans * _FACES + 1e-4 * rng.random(score.shape)
    face = np.where(lowest <= most, score, -np.inf).argmax(axis=1)
    if opening:
        return quantity[row, face], face

    # 5. Call bluff instead, if that looks better or no raise is left.
    over = belief.quantity - guess[row, belief.face]
    true = theirs[row, belief.face, (belief.quantity - held[row, belief.face]).clip(0)]
    calls = np.where(
        habits.by_odds,
        1 - true + habits.bias > holds[row, face],
        over - habits.compares * room[row, face] > habits.patience,
    )
    calls |= (lowest > most).all(axis=1)
    return np.where(calls, BLUFF, quantity[row, face]), face


@lru_cache(maxsize=4096)
def _tails(table: Table, seat: int) -> Array:
    """Of the other cups, if the last bidder's best face is each of the six; and last, if blind."""
    bidder = (seat - 1) % len(table.cups)
    theirs = table.hands[bidder]
    blind = np.ones(len(theirs.dice))
    weights = theirs.chances * np.vstack([_best(table.rules, table.cups[bidder]), blind])
    weights = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    rest = prod(own for other, own in enumerate(table.blind) if other not in (seat, bidder))
    return table.tails(table.spectrum(bidder, weights) * rest)


@lru_cache(maxsize=256)
def _best(rules: Rules, size: int) -> Array:
    """[face, hand]: the chance that a player with the hand names that face as their best."""
    hands = hands_of(size, rules).dice
    return np.array([[Clue(rules, face).weight(hand) for hand in hands] for face in FACES])


class Trick(NamedTuple):
    """Plant a face with an early jump, and call when it comes back. Counts are over the usual."""

    plants: Array  # the face: 0 for the one held least, 1 for any, 2 for the one held most
    jump: Array
    pounces: Array  # how many the bid must need from the others, to call on the planted face
    doubts: Array  # and on any other
    stuck: Array  # how many the best raise must need too
    trust: Array


# The values that each number may take.
TRICKS = Trick(
    plants=(0, 1, 2),
    jump=range(-2, 3),
    pounces=range(-1, 4),
    doubts=range(5),
    stuck=range(-1, 3),
    trust=(0, 0.15, 0.3),
)


def draw_tricks(rng: Generator, rows: int, seats: int) -> list[Trick]:
    return [Trick(*(rng.choice(each, rows) for each in TRICKS))] * seats


def trick(belief: Belief, hand: Array, how: Trick, rng: Generator) -> tuple[Array, Array]:
    """A quantity and a face for each row."""
    table = belief.table
    own = table.hands[belief.mover]
    row = np.arange(len(hand))
    held = own.counts[hand]
    usual = table.means - own.means
    lowest = table.raises.lowest(belief.quantity, belief.face)
    most = table.raises.most(belief.quantity, belief.face)
    shunned = _NEVER * table.wild

    def need(quantity: Array, face: Array) -> Array:
        """How many more than usual the others must hold."""
        return np.asarray(quantity - held[row, face] - usual[face] + _ROUNDING)

    # 1. Find the safest of the lowest raises.
    allowed = np.where(lowest <= most, rng.random(held.shape) / 100 - shunned, -np.inf)
    backed = how.trust[:, None] * sum(table.cups) * belief.backers()
    face = (held + backed - lowest + allowed).argmax(axis=1)
    quantity = lowest[row, face]

    # 2. Call bluff instead, on a doubtful bid or on the planted face.
    if belief.bids:
        needs = need(belief.quantity, belief.face)
        came_back = belief.named[:, belief.mover] == belief.face
        doubts = (needs >= how.doubts) & (need(quantity, face) >= how.stuck)
        pounces = came_back & (needs >= how.pounces)
        cannot_raise = quantity > most[row, face]
        quantity = np.where(doubts | pounces | cannot_raise, BLUFF, quantity)

    # 3. On the first turn, rather plant a face, if the jump is legal.
    liking = (how.plants[:, None] - 1) * held + rng.random(held.shape) - shunned
    planted = liking.argmax(axis=1)
    jump = (table.means[planted] + _ROUNDING).astype(int) + how.jump
    legal = (lowest[row, planted] <= jump) & (jump <= most[row, planted])
    plants = legal & (belief.bids < len(table.cups))
    return np.where(plants, jump, quantity), np.where(plants, planted, face)
