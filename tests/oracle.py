"""Snyd by brute force, straight from the rules. It imports nothing from dicecalc."""

from collections import Counter
from fractions import Fraction
from functools import cache, reduce
from itertools import product

import numpy as np

DIE = range(1, 7)


@cache
def worth(hand, face, jokers=True, suites=False, shortest_suite=1, palifico=False):
    if suites and len(hand) >= shortest_suite and set(hand) == set(range(1, len(hand) + 1)):
        return len(hand) + 1
    return sum(1 for die in hand if die == face or (die == 1 and jokers and not palifico))


def rolls(cup):
    """Every way to fill in a cup such as (1, 4, None)."""
    return product(*(DIE if die is None else [die] for die in cup))


@cache
def worths(cup, face, **rules):
    return [worth(hand, face, **rules) for hand in rolls(cup)]


def totals(counts):
    """How many of all the rolls of some cups give each total."""
    every = np.ravel(reduce(np.add.outer, counts, 0))
    return {total: ways for total, ways in enumerate(np.bincount(every).tolist()) if ways}


def distribution(cups, face, weigh=None, **rules):
    """The chance of each count. `weigh` says how likely the first cup is to lead to the bid."""
    counts = [worths(tuple(cup), face, **rules) for cup in cups]
    if weigh:
        seen, others = Counter(), totals(counts[1:])
        for hand, count in zip(rolls(cups[0]), counts[0], strict=True):
            for rest, ways in others.items():
                seen[count + rest] += weigh(hand) * ways
    else:
        seen = Counter(totals(counts))
    total = sum(seen.values())
    return {count: Fraction(ways) / total for count, ways in seen.items() if ways}


def unseen(sizes):
    return [(None,) * size for size in sizes]


def splits(dice, largest=None):
    """Every way to share so many dice among cups."""
    if dice == 0:
        yield ()
    for first in range(min(dice, largest or dice), 0, -1):
        yield from ((first, *rest) for rest in splits(dice - first, first))


def may_follow(
    last,
    bid,
    raising="any-face",
    ones="low",
    perudo=False,
    palifico=False,
    halving="up",
    doubling="",
):
    (old_count, old_face), (count, face) = last, bid
    if (ones == "barred" and 1 in (old_face, face)) or (palifico and face != old_face):
        return False
    if perudo and face == 1 != old_face:
        return 2 * count >= old_count if halving == "up" else 2 * count > old_count
    if perudo and old_face == 1 != face:
        return count >= 2 * old_count if doubling == "even" else count > 2 * old_count
    if ones == "high":
        old_face, face = (7 if each == 1 else each for each in (old_face, face))
    if raising == "any-face":
        return count > old_count or (count == old_count and face > old_face)
    if raising == "higher-face":
        return face > old_face or (face == old_face and count > old_count)
    if raising == "no-lower-face":
        return count >= old_count and face >= old_face and last != bid
    return (count > old_count and face == old_face) or (count == old_count and face > old_face)


def _only(rules, *names):
    return {name: rules[name] for name in names if name in rules}


def seat_to_move(hands, bids):
    """Seat 0 opens."""
    seats = [seat for seat, hand in enumerate(hands) if hand]
    return seats[len(bids) % len(seats)]


def moves(hands, bids, **rules):
    counting = _only(rules, "suites", "shortest_suite")
    most = sum(
        max(worth(hand, 6, **counting) for hand in rolls((None,) * len(h))) for h in hands if h
    )
    every = list(product(range(1, most + 1), range(1 + (rules.get("ones") == "barred"), 7)))
    if not bids:
        return [b for b in every if b[1] > 1 or rules.get("open_ones", True) or "palifico" in rules]
    bidding = _only(rules, "raising", "ones", "perudo", "palifico", "halving", "doubling")
    no_calza = rules.get("calza") and (rules.get("palifico") or sum(map(bool, hands)) == 2)
    calls = ["bluff", "exact"] if rules.get("exact_call") and not no_calza else ["bluff"]
    return calls + [bid for bid in every if may_follow(bids[-1], bid, **bidding)]


def ending(hands, bids, call, **rules):
    """The loser, the next round's cups, and its opener. Everyone started with three dice."""
    (quantity, face), counting = bids[-1], _only(rules, "jokers", "suites", "palifico")
    if rules.get("jokers_until_bid") and any(named == 1 for _, named in bids):
        counting["jokers"] = False
    count = sum(worth(hand, face, **counting) for hand in hands if hand)
    caller, bidder = seat_to_move(hands, bids), seat_to_move(hands, bids[:-1])
    right = count == quantity if call == "exact" else count < quantity
    loser = opener = bidder if right else caller
    loser_sheds = rules.get("shed") == "loser"
    cups = [len(h) - (bool(h) and (seat == loser) == loser_sheds) for seat, h in enumerate(hands)]
    if right and call == "exact" and rules.get("calza"):
        loser, opener, cups = None, caller, list(map(len, hands))
        cups[caller] = min(cups[caller] + 1, 3) if loser_sheds else cups[caller] - 1
    while not cups[opener]:
        opener = (opener + 1) % len(cups)
    return loser, cups, opener
