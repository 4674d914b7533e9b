"""Each move's chance to lose the round, and how often to make it.

A challenge's chance follows from the belief about each cup. A raise's depends on what the next
players will do, and on what is left if the bidding comes back. A network estimates it from such
things as how likely the raise is, how likely it looks to the others, and what it leaves them.
"""

from math import prod
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.snyd.play.policy.belief import Belief
from dicecalc.snyd.play.policy.net import Inputs, Net, activations, stacked

# Besides each face's lowest raise, jumps to so many standard deviations under its likely count.
_JUMPS = (1.9, 1.2, 0.5)
RAISES = 6 * (1 + len(_JUMPS))
BLUFF_COLUMN, EXACT_COLUMN = RAISES, RAISES + 1
_FACE = np.tile(np.arange(6), 1 + len(_JUMPS))
_ROUNDING = 1e-5
_HALF = 0.5 + 1e-9  # so that a count halfway between two always rounds up

TEMPERATURE = 0.1  # in log odds: a move that is so much worse is made 1/e as often
_MOST_MOVES, _RAREST = 3, 0.1  # so that a person can follow the mix


class Options(NamedTuple):
    """[row, move]. The raises come first, then the bluff call and the exact call."""

    quantity: Array  # of each raise
    face: Array
    inputs: Inputs
    challenges: Array  # the chance that each of the two loses
    legal: Array


def options(belief: Belief, own: Array) -> Options:
    """`own` has the chance of each of the mover's hands, as the mover knows it."""
    table, seat, seats = belief.table, belief.mover, len(belief.weights)
    row, others, spectrum = np.arange(len(own))[:, None], belief.others(), table.spectrum(seat, own)
    mine, public = table.tails(others * spectrum), table.tails(others * belief.spectra[seat])
    unbelieved = table.tails(prod(table.blind[:seat] + table.blind[seat + 1 :]) * spectrum)
    held = own @ table.hands[seat].counts.astype(own.dtype) - table.hands[seat].means
    excess = [belief.excess(each) for each in range(seats)]
    public_mean = table.means + sum(excess)
    mean = public_mean - excess[seat] + held

    steps = [table.raises.lowest(belief.quantity, belief.face)]
    for jump in _JUMPS:
        steps.append(np.maximum(steps[-1] + 1, (mean - jump * table.spread + _HALF).astype(int)))
    quantity, face = np.concatenate(steps, axis=1), np.tile(_FACE, (len(own), 1))
    legal = quantity <= table.raises.most(belief.quantity, belief.face)[:, _FACE]
    quantity = np.minimum(quantity, table.highest)

    # What the raise leaves the next player, and the mover later, on the other faces.
    left = np.where(
        np.arange(6) == _FACE[:, None], table.highest + 1, table.raises.lowest(quantity, face)
    )
    places = (np.arange(6) * mine.shape[2] + left).transpose(2, 0, 1)
    in_row = places + row * mine[0].size
    last = mine[row[:, 0], belief.face, belief.quantity]
    raised = row * mine[0].size + face * mine.shape[2] + quantity
    following, after_next = (seat + 1) % seats, (seat + 2) % seats

    def room(count: Array) -> Array:
        return np.asarray(((count[:, _FACE] - quantity) / table.spread[_FACE]).clip(-3, 4) / 2)

    inputs = {
        "true": mine.take(raised),
        "one fewer true": mine.take(raised - 1),
        "one more true": mine.take(raised + 1),
        "two more true": mine.take(raised + 2),
        "looks true": public.take(raised),
        "one more looks true": public.take(raised + 1),
        "true if they lie": unbelieved.take(raised),
        "one more true if they lie": unbelieved.take(raised + 1),
        "true if blind": table.blind_tails[face, quantity],
        "room": room(mean),
        "room as it looks": room(public_mean),
        "room if blind": (table.means[_FACE] - quantity).clip(-4, 6) / 3,
        "held": held[:, _FACE],
        "shown so far": excess[seat][:, _FACE],
        "next player has shown": excess[following][:, _FACE],
        "the one after has shown": excess[after_next][:, _FACE],
        "follows": (face == belief.face[:, None]) & (belief.bids > 0),
        "own last face": face == belief.named[:, seat, None],
        "next player's last face": face == belief.named[:, following, None],
        "backers": 2 * belief.backers()[:, _FACE],
        "jump": np.minimum(quantity - steps[0][:, _FACE], 3) / 3,
        "on jokers": table.wild[_FACE],
        "best raise left looks true": public.take(in_row).max(axis=0),
        "best raise left true": mine.take(in_row).max(axis=0),
        "one more than that true": mine.take(in_row + 1).max(axis=0),
        "best raise left true if blind": table.blind_tails.take(places).max(axis=0),
        "raises left if blind": table.blind_tails.take(places).sum(axis=0) / 3,
        "last true": last[:, None],
    } | belief.setting()
    exactly = last - mine[row[:, 0], belief.face, belief.quantity + 1]
    calls = np.tile([belief.bids > 0, belief.bids > 0 and table.exact_call], (len(own), 1))
    challenges = np.stack([last, 1 - exactly], axis=1)
    return Options(quantity, face, inputs, challenges, np.hstack([legal, calls]))


def losing_chances(found: Options, net: Net) -> Array:
    """[row, move]"""
    logits = activations(net, stacked(found.inputs).reshape(-1, len(found.inputs)))[-1]
    raising = 1 / (1 + np.exp(-logits.reshape(-1, RAISES).clip(-6, 6)))
    return np.hstack([raising, found.challenges]).round(9)  # equal moves are equal on every CPU


def softmax(loses: Array, legal: Array, temperature: float) -> Array:
    """Near-equal moves are mixed, so that a bid does not give the hand away."""
    loses = loses.clip(_ROUNDING, 1 - _ROUNDING)
    scores = np.where(legal, np.log((1 - loses) / loses) / temperature, -np.inf)
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def mixes(loses: Array, legal: Array, temperature: float = TEMPERATURE) -> Array:
    mix = softmax(loses, legal, temperature).astype(float)
    ranked = np.sort(mix, axis=1)
    least = np.maximum(ranked[:, -_MOST_MOVES], np.minimum(_RAREST, ranked[:, -1] / 2))
    mix = np.where(mix >= least[:, None], mix, 0)
    return np.asarray(mix / mix.sum(axis=1, keepdims=True))
