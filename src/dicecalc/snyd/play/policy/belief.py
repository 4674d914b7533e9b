"""What the bids say about each cup.

Cups are independent, and stay so given the bids, since each bid depends on one cup and on what all
have heard. So all that is known is one weight for each hand of each cup, and each bid multiplies
its maker's weights by how likely each hand was to make it (Bayes's rule). That likelihood is
log-linear in a few traits of the hand, with coefficients that a network takes from the bid.
"""

from functools import lru_cache
from math import log, prod
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.play.policy.net import Inputs, Net, activations, stacked, trained
from dicecalc.snyd.play.policy.table import EXCESS, SIDES, Table, table_of
from dicecalc.snyd.rules import Rules

# Deeds: naming a face, staying on it, leaving it, and by how much one jumped on it.
_DEEDS = 4
_NAMED, _FOLLOWED, _LEFT, _JUMPED = range(_DEEDS)
_LEAST_LOG = -7  # of a hand's likelihood, against the likeliest hand's


class Belief(NamedTuple):
    """What everyone at the table knows, after the same number of bids in each row."""

    table: Table
    weights: tuple[Array, ...]  # for each seat, [row, hand]
    spectra: tuple[Array, ...]
    named: Array  # [row, seat]: the face of each player's latest bid, from 0, or -1
    record: Array  # [row, deed, seat, face]: what each player has done about each face
    quantity: Array  # of the last bid, or 0
    face: Array
    bids: int = 0

    @classmethod
    def nothing(cls, table: Table, rows: int = 1) -> "Belief":
        """The belief before any bid."""
        weights = tuple(np.tile(own.chances, (rows, 1)) for own in table.hands)
        spectra = tuple(np.repeat(spectrum, rows, axis=0) for spectrum in table.blind)
        none = np.zeros(rows, int)
        named = np.full((rows, len(weights)), -1)
        record = np.zeros((rows, _DEEDS, len(weights), SIDES))
        return cls(table, weights, spectra, named, record, none, none)

    @property
    def mover(self) -> int:
        return self.bids % len(self.weights)

    def rows(self, which: Array) -> "Belief":
        return self._replace(
            weights=tuple(each[which] for each in self.weights),
            spectra=tuple(each[which] for each in self.spectra),
            named=self.named[which],
            record=self.record[which],
            quantity=self.quantity[which],
            face=self.face[which],
        )

    def counted_at(self, table: Table) -> "Belief":
        """The same belief, once a bid has changed how the dice count."""
        spectra = tuple(table.spectrum(seat, own) for seat, own in enumerate(self.weights))
        return self._replace(table=table, spectra=spectra)

    def others(self) -> Array:
        """The spectrum of every cup but the mover's."""
        return np.asarray(prod(own for seat, own in enumerate(self.spectra) if seat != self.mover))

    def excess(self, seat: int) -> Array:
        """[row, face]: how many more a cup seems to hold than a fresh one would."""
        own = self.table.hands[seat]
        return np.asarray(self.weights[seat] @ own.counts.astype(own.means.dtype) - own.means)

    def backers(self) -> Array:
        """[row, face]: the share of all dice that belong to others whose latest bid named it."""
        shares = np.array(self.table.cups) / sum(self.table.cups)
        shares[self.mover] = 0
        return np.asarray((self.named[:, None] == np.arange(SIDES)[:, None]) @ shares)

    def setting(self) -> Inputs:
        """The inputs that are the same in every row. Their constants bring each near to 0."""
        table = self.table
        cups = table.cups
        own = cups[self.mover]
        following = cups[(self.mover + 1) % len(cups)]
        return {
            "opens": self.bids == 0,
            "second time round": self.bids >= len(cups),
            "few players": 3 / len(cups) - 0.75,
            "dice in all": log(min(sum(cups), 50)) - 2.5,
            "own share of the dice": 4 * own / sum(cups) - 1,
            "next player's share": 4 * following / sum(cups) - 1,
            "own cup is small": 1 / own,
            "next cup is small": 1 / following,
            "exact call": table.exact_call,
            "jokers": bool(table.rules.wilds),
        }

    def story(self) -> dict[str, Array]:
        """[row, face]: what has happened to each face in this round, seen from the mover."""
        record = np.minimum(np.roll(self.record, -self.mover, axis=2), 2)
        others = record[:, :, 1:].sum(axis=2)
        seats = len(self.weights)
        return {
            "you named it": record[:, _NAMED, 0],
            "you jumped on it": record[:, _JUMPED, 0],
            "you left it": record[:, _LEFT, 0],
            "next player named it": record[:, _NAMED, 1],
            "next player left it": record[:, _LEFT, 1],
            "next player jumped on it": record[:, _JUMPED, 1],
            "the one after named it": record[:, _NAMED, 2 % seats],
            "last player named it": record[:, _NAMED, -1],
            "last player jumped on it": record[:, _JUMPED, -1],
            "others named it": others[:, _NAMED] / 2,
            "others followed it": others[:, _FOLLOWED] / 2,
            "others left it": others[:, _LEFT] / 2,
            "others jumped on it": others[:, _JUMPED] / 2,
        }

    def after(self, quantity: Array, face: Array, likelihood: Array) -> "Belief":
        """The belief after the mover's bid, which each of their hands was so likely to make."""
        table = self.table
        seat = self.mover
        own = self.weights[seat] * likelihood
        weights = list(self.weights)
        weights[seat] = own / own.sum(axis=1, keepdims=True)
        spectra = list(self.spectra)
        spectra[seat] = table.spectrum(seat, weights[seat])

        row = np.arange(len(face))
        named = self.named.copy()
        record = self.record.copy()
        jump = quantity - table.raises.lowest(self.quantity, self.face)[row, face]
        named[:, seat] = face
        record[row, _NAMED, seat, face] += 1
        record[row, _JUMPED, seat, face] += jump.clip(0) / table.spread[face] / 2
        if self.bids:
            deed = np.where(face == self.face, _FOLLOWED, _LEFT)
            record[row, deed, seat, self.face] += 1
        bids = self.bids + 1
        return Belief(table, tuple(weights), tuple(spectra), named, record, quantity, face, bids)


def updated(belief: Belief, quantity: Array, face: Array, net: Net) -> Belief:
    """The belief after the mover's bid, as the network reads it."""
    context, traits = evidence(belief, quantity, face)
    coefficients = activations(net, stacked(context))[-1]
    return belief.after(quantity, face, likelihood(coefficients, traits))


def likelihood(coefficients: Array, traits: Array) -> Array:
    """[row, hand], up to a factor. No hand is ever quite ruled out."""
    logs = (coefficients[:, None] @ traits)[:, 0]
    return np.asarray(np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), _LEAST_LOG)))


def evidence(belief: Belief, quantity: Array, face: Array) -> tuple[Inputs, Array]:
    """The mover's bid as inputs, and [row, trait, hand]."""
    table = belief.table
    seat = belief.mover
    own = table.hands[seat]
    row = np.arange(len(face))
    others = belief.others()
    # [row, face, quantity]: the chance of so many in the other cups, and in all of them.
    theirs = table.tails(others)
    public = table.tails(others * belief.spectra[seat])
    lowest = table.raises.lowest(belief.quantity, belief.face)
    excess = belief.excess(seat)
    backers = belief.backers()
    follows = (face == belief.face) & (belief.quantity > 0)
    switches = (face != belief.face) & (belief.quantity > 0)
    context = {
        "looks true": public[row, face, quantity],
        "last looks true": public[row, belief.face, belief.quantity],
        "true if blind": table.blind_tails[face, quantity],
        "room if blind": ((table.means[face] - quantity) / table.spread[face]).clip(-3, 3) / 2,
        "jump": ((quantity - lowest[row, face]) / table.spread[face]).clip(0, 4) / 2,
        "jumps": quantity > lowest[row, face],
        "follows": follows,
        "same quantity": quantity == belief.quantity,
        "on jokers": table.wild[face],
        "leaves jokers": table.wild[belief.face] & switches,
        "face": face / 5,
        "own last face": belief.named[:, seat] == face,
        "backers": 2 * backers[row, face],
        "backers left": 2 * backers[row, belief.face] * switches,
        "shown so far": excess[row, face],
        "safest raise looks true": np.take_along_axis(public, lowest[:, :, None], 2).max((1, 2)),
    } | {name: each[row, face] for name, each in belief.story().items()}

    def holds(quantity: Array, face: Array) -> Array:
        """[row, hand]: how likely the mover would think a bid, with each hand."""
        needs = np.maximum(quantity[:, None] - own.counts.T[face], 0)
        starts = (SIDES * row + face) * theirs.shape[2]
        return np.asarray(theirs.take(needs + starts[:, None]))

    new = holds(quantity, face)
    old = holds(belief.quantity, belief.face)
    passed_over = own.traits[belief.face, EXCESS] * switches[:, None]
    thought = (each[:, None] for each in (3 * new, np.log(new + 0.03), 3 * old, passed_over))
    return context | belief.setting(), np.concatenate([own.traits[face], *thought], axis=1)


@lru_cache(maxsize=8192)
def belief_after(rules: Rules, cups: tuple[int, ...], bids: tuple[Bid, ...]) -> Belief:
    """`cups` run in turn from the opener."""
    table = table_of(rules.after(bids), cups)
    if not bids:
        return Belief.nothing(table)
    quantity = min(bids[-1].quantity, table.highest + 1)
    face = bids[-1].face - 1
    before = belief_after(rules, cups, bids[:-1])
    belief = updated(before, np.array([quantity]), np.array([face]), trained().belief)
    return belief if table.rules == belief.table.rules else belief.counted_at(table)
