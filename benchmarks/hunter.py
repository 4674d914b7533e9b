"""A best response to two copies of one player, at three cups of two.

It walks the tree of bids with its own hands as a vector, and with the chance that each of the other
players' hands has bid like this. It tries only the next few bids, and counts a rare branch as par.
So a perfect hunter would lose somewhat less.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.snyd.notation import BLUFF, Bid, Move
from dicecalc.snyd.play.players import by_advice
from dicecalc.snyd.play.policy import value
from dicecalc.snyd.play.policy.belief import belief_after
from dicecalc.snyd.play.policy.net import trained
from dicecalc.snyd.play.policy.table import REAL, hands_of
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.seat import Seat

from tools.rivals import Player

RULES, CUPS = Rules(), (2, 2, 2)
HANDS = hands_of(2, RULES)
Bids = tuple[Bid, ...]
Mixes = dict[Move, Array]  # how often each hand makes a move


def by_hand(player: Player, bids: Bids) -> Mixes:
    mixes: Mixes = {}
    for number, hand in enumerate(HANDS.dice):
        for move, often in player(Seat(hand, CUPS[1:], bids, RULES)).items():
            mixes.setdefault(move, np.zeros(len(HANDS.dice)))[number] = often
    return mixes


def advice_at_once(bids: Bids) -> Mixes:
    """The same as by_hand for the advice, for all hands in one pass."""
    every = np.eye(len(HANDS.dice), dtype=REAL)
    belief = belief_after(RULES, CUPS, bids).rows(np.zeros(len(every), int))
    found, mixes = value.options(belief, every), {}
    often = value.mixes(value.losing_chances(found, trained().value), found.legal)
    for hand, m in zip(*np.nonzero(often), strict=True):
        raised = m < value.RAISES
        move = Bid(int(found.quantity[hand, m]), int(found.face[hand, m]) + 1) if raised else BLUFF
        mixes.setdefault(move, np.zeros(len(every)))[hand] = often[hand, m]
    return mixes


@lru_cache
def holds(bid: Bid) -> Array:
    """[hand, hand, hand]"""
    count = HANDS.counts[:, bid.face - 1]
    return np.asarray(count[:, None, None] + count[:, None] + count >= bid.quantity, float)


@lru_cache
def raises(last: Bid | None) -> list[Bid]:
    return list(RULES.raises(last, sum(CUPS)))


def hunter_loses(player: Player, tries: int = 8, rare: float = 0.002) -> float:
    """Its share of the rounds, over the three seats. It tries every opening of up to three dice."""
    mixes: Callable[[Bids], Mixes] = lru_cache(20_000)(
        advice_at_once if player is by_advice else lambda bids: by_hand(player, bids)
    )

    def walk(bids: Bids, turn: int, following: Array, before: Array) -> Array:
        """`turn` is 0 for the hunter, 1 for the player after it, and 2 for the one before."""
        reach = following.sum() * before.sum()
        if reach < rare:
            return np.full(len(following), reach / 3)
        if turn == 0:
            tried = raises(bids[-1])[:tries] if bids else raises(None)[:18]
            found = [walk((*bids, bid), 1, following, before) for bid in tried]
            return np.min([*found, *([holds(bids[-1]) @ before @ following] if bids else [])], 0)
        lost = np.zeros(len(following))
        for move, often in mixes(bids).items():
            after = (following * often, before) if turn == 1 else (following, before * often)
            if move != BLUFF:
                lost += walk((*bids, move), (turn + 1) % 3, *after)
            elif turn == 1:
                lost += (1 - holds(bids[-1])) @ after[1] @ after[0]
        return lost

    chances = HANDS.chances.astype(float)
    return float(np.mean([walk((), turn, chances, chances) @ chances for turn in range(3)]))
