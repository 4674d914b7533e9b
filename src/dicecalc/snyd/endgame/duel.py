"""Asks the referee for everything that the solver needs to know."""

from typing import NamedTuple

import numpy as np

from dicecalc.core.dice import FACES, hands
from dicecalc.core.errors import Impossible
from dicecalc.snyd.notation import BLUFF, EXACT, Bid, Move
from dicecalc.snyd.rules import Rules, wager
from dicecalc.solve.bidding.game import Duel


class Endgame(NamedTuple):
    dice: tuple[int, int]  # the opener's first
    rules: Rules
    bids: list[Bid]
    hands: list[list[tuple[int, ...]]]
    duel: Duel


def endgame(dice: tuple[int, int], rules: Rules) -> Endgame:
    if rules.after([Bid(1, face) for face in rules.faces]) != rules:
        raise Impossible(
            "The solver needs dice that count the same all round. Add --no-jokers-until-bid.",
            rules=["jokers_until_bid"],
        )
    highest = rules.highest_count(dice)
    every = [Bid(quantity, face) for quantity in range(1, highest + 1) for face in rules.faces]
    raises = {last: set(rules.raises(last, highest)) for last in [None, *every]}
    # Saved strategies number their bids in this order, so it must stay as it is.
    bids: list[Bid] = []
    while every:
        bids.append(next(bid for bid in every if not any(bid in raises[last] for last in every)))
        every.remove(bids[-1])
    held = [dict(hands(size)) for size in dice]
    counts = [
        np.array([[rules.count(hand, face) for hand in own] for face in FACES]) for own in held
    ]
    ways = [np.array(list(own.values())) for own in held]

    def bounds(move: Move, last: Bid) -> tuple[int, int]:
        _, _, least, most = wager(move, last)
        return least, highest if most is None else most

    duel = Duel(
        np.array([bid.face - 1 for bid in bids]),
        np.array([[bounds(move or bid, bid) for bid in bids] for move in (None, BLUFF, EXACT)]),
        np.array([[bid in raises[last] for bid in bids] for last in [*bids, None]]),
        (counts[0], counts[1]),
        (ways[0], ways[1]),
        EXACT in rules.challenges(2),
    )
    return Endgame(dice, rules, bids, [list(own) for own in held], duel)
