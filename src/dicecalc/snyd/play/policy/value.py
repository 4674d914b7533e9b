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
from dicecalc.snyd.play.policy.table import SIDES

# Besides each face's two lowest raises, jumps to so many standard deviations from the count that
# everyone expects. Were that the mover's own guess, the quantity alone would give their hand away.
_JUMPS = (-1.3, -0.8, -0.35, 0.1, 0.55)
_ROUNDING = 1e-5
_SUREST = 6  # the largest log odds that the network is believed for
_DIGITS = 9
_CALLS = 2  # bluff and exact
_BETWEEN_TWO = 0.75  # what the input "few players" is then
_HALF = 0.5 + 1e-9  # so that a count halfway between two always rounds up

TEMPERATURE = 0.1  # in log odds: a move that is so much worse is made 1/e as often
# A mix has few moves and no rare one, so that a person can follow it.
_MOST_MOVES = 3
_RAREST = 0.1


class Options(NamedTuple):
    """[row, move]. The raises come first, face by face, then the bluff call and the exact call."""

    quantity: Array  # of each raise
    legal: Array
    inputs: Inputs  # of the legal raises alone, row after row
    challenges: Array  # the chance that each of the two loses


def usual_raises(belief: Belief) -> Array:
    """[row, step, face]: the quantities worth weighing, and 0 where a step adds none."""
    table = belief.table
    lowest = belief.table.raises.lowest(belief.quantity, belief.face)
    expected = table.means + sum(map(belief.excess, range(len(table.cups))))
    jumps = [(expected + jump * table.spread + _HALF).astype(int) for jump in _JUMPS]
    steps = np.maximum.accumulate(np.stack([lowest, lowest + 1, *jumps], axis=1), axis=1)
    is_new = np.diff(steps, axis=1, prepend=0) > 0
    return np.asarray(steps * is_new)


def options(belief: Belief, own: Array, steps: Array) -> Options:
    """The mover's moves, given the chance of each of their `own` hands as they know it."""
    table = belief.table
    seat = belief.mover
    seats = len(belief.weights)
    following = (seat + 1) % seats
    after_next = (seat + 2) % seats

    others = belief.others()
    spectrum = table.spectrum(seat, own)
    # [row, face, quantity]: to the mover, to the others, and to the mover if no bid meant anything.
    mine = table.tails(others * spectrum)
    public = table.tails(others * belief.spectra[seat])
    unbelieved = table.tails(prod(table.blind[:seat] + table.blind[seat + 1 :]) * spectrum)
    held = own @ table.hands[seat].counts.astype(own.dtype) - table.hands[seat].means
    excess = [belief.excess(each) for each in range(seats)]
    public_mean = table.means + sum(excess)
    mean = public_mean - excess[seat] + held
    every = np.arange(len(own))
    last = mine[every, belief.face, belief.quantity]
    one_more = mine[every, belief.face, belief.quantity + 1]

    legal = (steps > 0) & (steps <= table.raises.most(belief.quantity, belief.face)[:, None])
    row, _, face = np.nonzero(legal)
    quantity = steps[legal]
    # Each raise's place in a flattened [row, face], and in a flattened [row, face, quantity].
    on_face = SIDES * row + face
    raised = on_face * mine.shape[2] + quantity
    jump = quantity - table.raises.lowest(belief.quantity, belief.face).take(on_face)
    # [face, raise]: the lowest bid that a raise leaves on each of the other faces.
    faces = np.arange(SIDES)[:, None]
    left = np.where(faces == face, table.highest + 1, table.raises.lowest(quantity, face).T)
    blind_left = table.blind_tails[faces, left]
    left += (SIDES * row + faces) * mine.shape[2]

    def room(count: Array) -> Array:
        return np.asarray(((count.take(on_face) - quantity) / table.spread[face]).clip(-3, 4) / 2)

    inputs: Inputs = {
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
        "room if blind": (table.means[face] - quantity).clip(-4, 6) / 3,
        "held": held.take(on_face),
        "most held": held.max(axis=1)[row],
        "shown so far": excess[seat].take(on_face),
        "next player has shown": excess[following].take(on_face),
        "the one after has shown": excess[after_next].take(on_face),
        "follows": (face == belief.face[row]) & (belief.bids > 0),
        "own last face": face == belief.named[row, seat],
        "next player's last face": face == belief.named[row, following],
        "backers": 2 * belief.backers().take(on_face),
        "jumps": jump > 0,
        "jump": np.minimum(jump / table.spread[face], 4) / 2,
        "on jokers": table.wild[face],
        "best raise left looks true": public.take(left).max(axis=0),
        "best raise left true": mine.take(left).max(axis=0),
        "one more than that true": mine.take(left + 1).max(axis=0),
        "best raise left true if blind": blind_left.max(axis=0),
        "raises left if blind": blind_left.sum(axis=0) / 3,
        "last true": last[row],
    }
    inputs |= {name: each.take(on_face) for name, each in belief.story().items()}
    calls = np.tile([belief.bids > 0, belief.bids > 0 and table.exact_call], (len(own), 1))
    return Options(
        steps.reshape(len(own), -1),
        np.hstack([legal.reshape(len(own), -1), calls]),
        inputs | belief.setting(),
        np.stack([last, 1 - (last - one_more)], axis=1),
    )


def losing_chances(found: Options, net: Net) -> Array:
    """[row, move]. They are rounded, so that equal moves are equal on every CPU."""
    logits = activations(net, stacked(found.inputs))[-1][:, 0]
    loses = 1 / (1 + np.exp(-logits.clip(-_SUREST, _SUREST)))
    known = found.inputs
    if known["few players"] == _BETWEEN_TWO:  # a true bid then loses only to a higher true one
        higher = known["one more true"] + (SIDES - 1) * known["best raise left true"]
        loses = np.minimum(loses, 1 - known["true"] + higher)
    raising = np.ones(found.quantity.shape)
    raising[found.legal[:, :-_CALLS]] = loses
    return np.hstack([raising, found.challenges]).round(_DIGITS)


def softmax(loses: Array, legal: Array, temperature: float) -> Array:
    """Near-equal moves are mixed, so that a bid does not give the hand away."""
    loses = loses.clip(_ROUNDING, 1 - _ROUNDING)
    scores = np.where(legal, np.log((1 - loses) / loses) / temperature, -np.inf)
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def mixes(loses: Array, legal: Array, temperature: float = TEMPERATURE) -> Array:
    """[row, move]: how often to make each move, with the rare ones left out."""
    mix = softmax(loses, legal, temperature).astype(float)
    ranked = np.sort(mix, axis=1)
    least = np.maximum(ranked[:, -_MOST_MOVES], np.minimum(_RAREST, ranked[:, -1] / 2))
    mix = np.where(mix >= least[:, None], mix, 0)
    return np.asarray(mix / mix.sum(axis=1, keepdims=True))
