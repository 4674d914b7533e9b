"""How solved strategies go on from some point in a round."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.snyd.endgame import Point
from dicecalc.snyd.endgame.duel import Endgame
from dicecalc.snyd.hearing import heard_after
from dicecalc.snyd.notation import Bid, Challenge, Move
from dicecalc.solve.bidding.carry_on import CarryOn, History
from dicecalc.solve.bidding.restricted import Strategy

Dice = tuple[int, ...]
_COSTLY = 0.05  # an earlier bid that added so much to the chance of losing is worth a word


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
        self._numbers = {move: number for number, move in enumerate(self._moves)}

    def mix(self, bids: Sequence[Bid], hand: Dice) -> dict[Move, float]:
        mix = self._play.mix(*self._numbered(bids, hand))
        return {self._moves[m]: float(mix[m]) for m in np.argsort(-mix, kind="stable") if mix[m]}

    def losing_chances(
        self, bids: Sequence[Bid], hand: Dice, moves: Sequence[Move]
    ) -> dict[Move, float]:
        numbers = [self._numbers[move] for move in moves]
        return dict(
            zip(moves, self._play.losing_chances(*self._numbered(bids, hand), numbers), strict=True)
        )

    def belief(self, bids: Sequence[Bid]) -> Array | None:
        return self._play.belief(tuple(self._numbers[bid] for bid in bids))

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
        return Line(
            {hand: self.mix(bids, hand) for hand in hands}, likeliest, self.slip(bids, likeliest[0])
        )

    def _numbered(self, bids: Sequence[Bid], hand: Dice) -> tuple[History, int]:
        return tuple(self._numbers[bid] for bid in bids), self.game.hands[len(bids) % 2].index(hand)

    def _suggested(self, history: History) -> list[Array]:
        bids = tuple(self.game.bids[number] for number in history)
        return [own[0] for own in heard_after(self.game.rules, self.game.dice, bids).weights]
