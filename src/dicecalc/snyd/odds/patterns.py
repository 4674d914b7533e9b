"""The patterns that one cup can make."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import partial

import numpy as np
from numpy.random import Generator

from dicecalc.core import limits, rolling
from dicecalc.core.arrays import Array
from dicecalc.core.dice import FACES, hands
from dicecalc.core.evidence import Figure, Rolls, Simulation
from dicecalc.core.words import ENGLISH
from dicecalc.snyd.odds.simulate import shake
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Cup

APART = ("a suite", "no jokers", "all jokers")  # these may come with any of the others
# By how many dice show the commonest face, and the next commonest.
_SHAPES = {
    (1, 0): "no pair",
    (1, 1): "no pair",
    (2, 0): "a pair",
    (2, 1): "a pair",
    (2, 2): "two pairs",
    (3, 2): "a full house",
    (3, 3): "a full house",
}


def names(hand: tuple[int, ...], rules: Rules, *, wild: bool) -> list[str]:
    """The patterns that a hand makes. If `wild`, its jokers join its commonest face."""
    jokers = sum(map(hand.count, rules.wilds))
    plain = [die for die in hand if not (wild and die in rules.wilds)]
    most, second, *_ = [*_alike(plain), 0, 0]
    if wild:
        most += jokers
    shape = _SHAPES.get((most, second), f"{ENGLISH[most]} alike")
    suite = hand == FACES[: len(hand)] and len(hand) >= rules.shortest_suite
    apart = (suite, rules.wilds and not jokers, jokers == len(hand))
    return [shape, *(name for name, has in zip(APART, apart, strict=True) if has)]


def chances(each: int, rules: Rules) -> dict[str, list[Fraction]]:
    """Each pattern's chance as the dice lie, and if there are jokers, with them."""
    limits.PATTERN_CUP.check(each)
    ways = {False: Counter[str]()}
    if rules.wilds:
        ways[True] = Counter()
    # From the least to the most, which is the order that the patterns are listed in.
    for hand, rolls in sorted(hands(each), key=lambda weighted: _alike(weighted[0])):
        for wild, found in ways.items():
            found.update(dict.fromkeys(names(hand, rules, wild=wild), rolls))
    listed = sorted(ways[False], key=lambda name: APART.index(name) if name in APART else -1)
    total = len(FACES) ** each
    return {name: [Fraction(found[name], total) for found in ways.values()] for name in listed}


def _alike(dice: Iterable[int]) -> list[int]:
    """How many dice show each face, the commonest first."""
    return sorted(Counter(dice).values(), reverse=True)


def anyone(chance: Fraction, players: int) -> Fraction:
    return 1 - (1 - chance) ** players


def roll(each: int, rules: Rules, rolls: Rolls) -> Simulation:
    rolls.check(each)
    exact = {
        (name, wild): chance
        for name, both in chances(each, rules).items()
        for wild, chance in zip((False, True), both, strict=False)
    }

    def play(rng: Generator, size: int) -> Array:
        shown = shake([Cup(each)], rng, size)
        codes = shown @ (each + 1) ** np.arange(len(FACES))  # one number for each distinct hand
        _, firsts, counts = np.unique(codes, return_index=True, return_counts=True)
        found = Counter[tuple[str, bool]]()
        for showing, times in zip(shown[firsts], counts.tolist(), strict=True):
            hand = tuple(np.repeat(FACES, showing).tolist())
            for wild in (False, True):
                found.update({(name, wild): times for name in names(hand, rules, wild=wild)})
        return np.array([found[key] for key in exact])

    hits = rolling.run(play, rolls).tolist()
    figures = [
        Figure(f"{name} with jokers" if wild else name, exact[name, wild], times)
        for (name, wild), times in zip(exact, hits, strict=True)
    ]
    return Simulation(rolls, figures, partial(roll, each, rules))
