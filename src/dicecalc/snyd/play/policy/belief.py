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
from dicecalc.snyd.play.policy.table import Table, table_of
from dicecalc.snyd.rules import Rules

# Deeds: naming a face, staying on it, leaving it, and by how much one jumped on it.
_NAMED, _FOLLOWED, _LEFT, _JUMPED = range(4)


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
        weights = tuple(np.tile(own.chances, (rows, 1)) for own in table.hands)
        spectra = tuple(np.repeat(spectrum, rows, axis=0) for spectrum in table.blind)
        none = np.zeros(rows, int)
        named, record = np.full((rows, len(weights)), -1), np.zeros((rows, 4, len(weights), 6))
        return cls(table, weights, spectra, named, record, none, none)

    @property
    def mover(self) -> int:
        return self.bids % len(self.weights)

    def rows(self, which: Array) -> "Belief":
        weights, spectra = (tuple(each[which] for each in part) for part in self[1:3])
        named, record, quantity, face = (each[which] for each in self[3:7])
        return Belief(self.table, weights, spectra, named, record, quantity, face, self.bids)

    def counted_at(self, table: Table) -> "Belief":
        """For when a bid has changed how the dice count."""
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
        return np.asarray((self.named[:, None] == np.arange(6)[:, None]) @ shares)

    def setting(self) -> Inputs:
        """What is the same in every row."""
        cups, table = self.table.cups, self.table
        own, following = cups[self.mover], cups[(self.mover + 1) % len(cups)]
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
        others, seats = record[:, :, 1:].sum(axis=2), len(self.weights)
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
        table, seat, row = self.table, self.mover, np.arange(len(face))
        weights, spectra = list(self.weights), list(self.spectra)
        own = weights[seat] * likelihood
        weights[seat] = own / own.sum(axis=1, keepdims=True)
        spectra[seat] = table.spectrum(seat, weights[seat])
        named, record = self.named.copy(), self.record.copy()
        jump = quantity - table.raises.lowest(self.quantity, self.face)[row, face]
        named[:, seat] = face
        record[row, _NAMED, seat, face] += 1
        record[row, _JUMPED, seat, face] += jump.clip(0) / table.spread[face] / 2
        if self.bids:
            record[row, np.where(face == self.face, _FOLLOWED, _LEFT), seat, self.face] += 1
        bids = self.bids + 1
        return Belief(table, tuple(weights), tuple(spectra), named, record, quantity, face, bids)


def updated(belief: Belief, quantity: Array, face: Array, net: Net) -> Belief:
    context, traits = evidence(belief, quantity, face)
    return belief.after(quantity, face, likelihood(activations(net, stacked(context))[-1], traits))


def likelihood(coefficients: Array, traits: Array) -> Array:
    """[row, hand], up to a factor. No hand is ever quite ruled out."""
    logs = (coefficients[:, None] @ traits)[:, 0]
    return np.asarray(np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), -7)))


def evidence(belief: Belief, quantity: Array, face: Array) -> tuple[Inputs, Array]:
    """The mover's bid as inputs, and [row, trait, hand]."""
    table, seat, row = belief.table, belief.mover, np.arange(len(face))
    own, others = table.hands[seat], belief.others()
    theirs, public = table.tails(others), table.tails(others * belief.spectra[seat])
    lowest = table.raises.lowest(belief.quantity, belief.face)
    excess, backers = belief.excess(seat), belief.backers()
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
        return np.asarray(theirs.take(needs + ((6 * row + face) * theirs.shape[2])[:, None]))

    new, old = holds(quantity, face), holds(belief.quantity, belief.face)
    passed_over = own.traits[belief.face, 0] * switches[:, None]
    thought = (each[:, None] for each in (3 * new, np.log(new + 0.03), 3 * old, passed_over))
    return context | belief.setting(), np.concatenate([own.traits[face], *thought], axis=1)


@lru_cache(maxsize=8192)
def belief_after(rules: Rules, cups: tuple[int, ...], bids: tuple[Bid, ...]) -> Belief:
    """`cups` run in turn from the opener."""
    table = table_of(rules.after(bids), cups)
    if not bids:
        return Belief.nothing(table)
    quantity, face = min(bids[-1].quantity, table.highest + 1), bids[-1].face - 1
    before = belief_after(rules, cups, bids[:-1])
    belief = updated(before, np.array([quantity]), np.array([face]), trained().belief)
    return belief if table.rules == belief.table.rules else belief.counted_at(table)
