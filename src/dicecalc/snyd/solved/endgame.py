"""Between Snyd and the solver, which knows only numbers.

`endgame` asks the referee for the round as arrays. `HeadsUp` reads the result in bids and hands.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.core.dice import FACES, hands
from dicecalc.snyd.notation import BLUFF, EXACT, Bid, Challenge, Move
from dicecalc.snyd.play.policy.belief import belief_after
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved import Point
from dicecalc.snyd.wagers import wager
from dicecalc.solve.bidding.carry_on import CarryOn, History
from dicecalc.solve.bidding.game import Duel
from dicecalc.solve.bidding.strategy import Strategy

Dice = tuple[int, ...]
_COSTLY = 0.05  # an earlier bid that added so much to the chance of losing is worth a word


class Endgame(NamedTuple):
    dice: tuple[int, int]  # the opener's first
    rules: Rules
    bids: list[Bid]
    hands: list[list[Dice]]
    duel: Duel


def endgame(dice: tuple[int, int], rules: Rules) -> Endgame:
    """Where a bid can change how the dice count, each bid has a number for each way to count."""
    highest = rules.highest_count(dice)
    every = [Bid(quantity, face) for quantity in range(1, highest + 1) for face in rules.faces]
    raises = {last: set(rules.raises(last, highest)) for last in [None, *every]}
    countings = list(dict.fromkeys([rules, *(rules.after([bid]) for bid in every)]))
    # For each way to count, by its number: the way that is in force once a bid is made.
    leads_to = [{bid: countings.index(each.after([bid])) for bid in every} for each in countings]
    steps = [
        (bid, counting)
        for bid in _in_order(every, raises)
        for counting in sorted({after[bid] for after in leads_to})
    ]
    bids = [bid for bid, _ in steps]
    held = [dict(hands(size)) for size in dice]
    counts = [
        np.array([[each.count(h, face) for h in own] for each in countings for face in FACES])
        for own in held
    ]
    ways = [np.array(list(own.values())) for own in held]

    def bounds(move: Move, last: Bid) -> tuple[int, int]:
        _, _, least, most = wager(move, last)
        return least, highest if most is None else most

    def following(last: Bid | None, before: int) -> list[bool]:
        return [bid in raises[last] and leads_to[before][bid] == after for bid, after in steps]

    duel = Duel(
        np.array([len(FACES) * counting + bid.face - 1 for bid, counting in steps]),
        np.array([[bounds(move or bid, bid) for bid in bids] for move in (None, BLUFF, EXACT)]),
        np.array([*(following(*step) for step in steps), following(None, 0)]),
        (counts[0], counts[1]),
        (ways[0], ways[1]),
        EXACT in rules.challenges(2),
    )
    return Endgame(dice, rules, bids, [list(own) for own in held], duel)


def _in_order(every: Sequence[Bid], raises: Mapping[Bid | None, set[Bid]]) -> list[Bid]:
    """Each before its raises. Saved strategies number their bids so, so it must stay as it is."""
    left = list(every)
    bids = []
    while left:
        bids.append(next(bid for bid in left if not any(bid in raises[last] for last in left)))
        left.remove(bids[-1])
    return bids


class Slip(NamedTuple):
    """The first of your own bids that the strategy does not make."""

    bid: Bid
    cost: float  # what it added to your chance of losing

    @property
    def matters(self) -> bool:
        return self.cost >= _COSTLY


class Line(NamedTuple):
    # For each hand that comes here, its moves, the commonest first.
    mixes: Mapping[Dice, Mapping[Move, float]]
    likeliest: Sequence[Dice]  # the same hands
    slip: Slip | None


class HeadsUp:
    """`CarryOn`, in bids and hands."""

    def __init__(self, game: Endgame, strategies: Sequence[Strategy]) -> None:
        self.game, self._play = game, CarryOn(strategies, self._suggested)
        self._moves: list[Move] = [*game.bids, *Challenge]
        # For each last bid: the number of each move that may follow it.
        calls = [game.duel.bluff, game.duel.exact]
        self._numbers = [
            {self._moves[number]: number for number in [*np.flatnonzero(legal).tolist(), *calls]}
            for legal in game.duel.follows
        ]

    def mix(self, bids: Sequence[Bid], hand: Dice) -> dict[Move, float]:
        mix = self._play.mix(*self._numbered(bids, hand))
        return {self._moves[m]: float(mix[m]) for m in np.argsort(-mix, kind="stable") if mix[m]}

    def losing_chances(
        self, bids: Sequence[Bid], hand: Dice, moves: Sequence[Move]
    ) -> dict[Move, float]:
        numbers = [self._history([*bids, move])[-1] for move in moves]
        chances = self._play.losing_chances(*self._numbered(bids, hand), numbers)
        return dict(zip(moves, chances, strict=True))

    def belief(self, bids: Sequence[Bid]) -> Array:
        return self._play.belief(self._history(bids))

    def slip(self, bids: Sequence[Bid], hand: Dice) -> Slip | None:
        if (place := self._play.strayed(*self._numbered(bids, hand))) is None:
            return None
        mix = self.mix(bids[:place], hand)
        loses = self.losing_chances(bids[:place], hand, [bids[place], *mix])
        return Slip(bids[place], loses[bids[place]] - sum(mix[move] * loses[move] for move in mix))

    def line(self, point: Point) -> Line:
        """Without a hand: for those with which the strategy bids like this, or else for all."""
        bids, mover = point.history, len(point.history) % 2
        ways = dict(zip(self.game.hands[mover], self.game.duel.ways[mover].tolist(), strict=True))
        usual = [hand for hand in ways if self._play.strayed(*self._numbered(bids, hand)) is None]
        hands = [point.hand] if point.hand else usual or list(ways)
        likeliest = sorted(hands, key=lambda hand: -ways[hand])
        mixes = {hand: self.mix(bids, hand) for hand in hands}
        return Line(mixes, likeliest, self.slip(bids, likeliest[0]))

    def _numbered(self, bids: Sequence[Bid], hand: Dice) -> tuple[History, int]:
        return self._history(bids), self.game.hands[len(bids) % 2].index(hand)

    def _history(self, moves: Sequence[Move]) -> History:
        numbers = [self.game.duel.bids]  # which stands for no bid
        for move in moves:
            numbers.append(self._numbers[numbers[-1]][move])
        return tuple(numbers[1:])

    def _suggested(self, history: History) -> list[Array]:
        bids = tuple(self.game.bids[number] for number in history)
        return [own[0] for own in belief_after(self.game.rules, self.game.dice, bids).weights]
