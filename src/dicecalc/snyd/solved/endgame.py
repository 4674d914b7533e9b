"""Between Snyd and the solver, which knows only numbers.

`endgame` asks the referee for the round as arrays. `HeadsUp` reads the result in bids and hands.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import product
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


class _Step(NamedTuple):
    """What the solver takes for one bid."""

    bid: Bid
    counting: int  # the number of the way to count that is in force once the bid is made


def endgame(dice: tuple[int, int], rules: Rules) -> Endgame:
    """Where a bid can change how the dice count, each bid has a number for each way to count."""
    highest = rules.highest_count(dice)
    every = [Bid(quantity, face) for quantity in range(1, highest + 1) for face in rules.faces]
    raises = {last: set(rules.raises(last, highest)) for last in [None, *every]}
    countings = list(dict.fromkeys([rules, *(rules.after([bid]) for bid in every)]))
    # For each way to count, by its number: the way that is in force once a bid is made.
    leads_to = [{bid: countings.index(each.after([bid])) for bid in every} for each in countings]
    steps = []
    for bid in _in_order(every, raises):
        reached = {after[bid] for after in leads_to}
        steps += [_Step(bid, counting) for counting in sorted(reached)]
    bids = [step.bid for step in steps]

    def winning_counts(move: Move, last: Bid) -> tuple[int, int]:
        bet = wager(move, last)
        return bet.least, highest if bet.most is None else bet.most

    def following(last: Bid | None, before: int) -> list[bool]:
        return [bid in raises[last] and leads_to[before][bid] == after for bid, after in steps]

    count_rows = [len(FACES) * step.counting + step.bid.face - 1 for step in steps]
    wins_with = [
        [winning_counts(bid, bid) for bid in bids],
        [winning_counts(BLUFF, bid) for bid in bids],
        [winning_counts(EXACT, bid) for bid in bids],
    ]
    follows = [following(step.bid, step.counting) for step in steps]
    openings = following(None, 0)
    opener, responder = (dict(hands(size)) for size in dice)
    duel = Duel(
        np.array(count_rows),
        np.array(wins_with),
        np.array([*follows, openings]),
        (_counts(opener, countings), _counts(responder, countings)),
        (np.array(list(opener.values())), np.array(list(responder.values()))),
        EXACT in rules.challenges(2),
    )
    return Endgame(dice, rules, bids, [list(opener), list(responder)], duel)


def _counts(held: Collection[Dice], countings: Sequence[Rules]) -> Array:
    """What each hand counts, in a row for each way to count and each face."""
    rows = product(countings, FACES)
    return np.array([[rules.count(hand, face) for hand in held] for rules, face in rows])


def _in_order(every: Sequence[Bid], raises: Mapping[Bid | None, set[Bid]]) -> list[Bid]:
    """Each bid before its raises. Saved strategies number their bids so: do not change it."""
    left = list(every)
    bids = []
    while left:
        lowest = next(bid for bid in left if not any(bid in raises[last] for last in left))
        bids.append(lowest)
        left.remove(lowest)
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
        self.game = game
        self._play = CarryOn(strategies, self._suggested)
        self._moves: list[Move] = [*game.bids, *Challenge]
        # For each last bid: the number of each move that may follow it.
        calls = [game.duel.bluff, game.duel.exact]
        self._numbers = [
            {self._moves[number]: number for number in [*np.flatnonzero(legal).tolist(), *calls]}
            for legal in game.duel.follows
        ]

    def mix(self, bids: Sequence[Bid], hand: Dice) -> dict[Move, float]:
        mix = self._play.mix(*self._numbered(bids, hand))
        commonest_first = np.argsort(-mix, kind="stable")
        return {self._moves[move]: float(mix[move]) for move in commonest_first if mix[move]}

    def losing_chances(
        self, bids: Sequence[Bid], hand: Dice, moves: Sequence[Move]
    ) -> dict[Move, float]:
        numbers = [self._history([*bids, move])[-1] for move in moves]
        chances = self._play.losing_chances(*self._numbered(bids, hand), numbers)
        return dict(zip(moves, chances, strict=True))

    def belief(self, bids: Sequence[Bid]) -> Array:
        return self._play.belief(self._history(bids))

    def slip(self, bids: Sequence[Bid], hand: Dice) -> Slip | None:
        place = self._play.strayed(*self._numbered(bids, hand))
        if place is None:
            return None
        made = bids[place]
        mix = self.mix(bids[:place], hand)
        loses = self.losing_chances(bids[:place], hand, [made, *mix])
        mix_loses = sum(mix[move] * loses[move] for move in mix)
        return Slip(made, loses[made] - mix_loses)

    def line(self, point: Point) -> Line:
        """How to play on from a point.

        If it has no hand, that is for the hands that the strategy bids so, or else for all.
        """
        bids = point.history
        mover = len(bids) % 2
        ways = dict(zip(self.game.hands[mover], self.game.duel.ways[mover].tolist(), strict=True))
        usual = [hand for hand in ways if self._play.strayed(*self._numbered(bids, hand)) is None]
        hands = [point.hand] if point.hand else usual or list(ways)
        likeliest = sorted(hands, key=lambda hand: -ways[hand])
        mixes = {hand: self.mix(bids, hand) for hand in hands}
        return Line(mixes, likeliest, self.slip(bids, likeliest[0]))

    def _numbered(self, bids: Sequence[Bid], hand: Dice) -> tuple[History, int]:
        """The bids and the mover's hand, as the solver numbers them."""
        return self._history(bids), self.game.hands[len(bids) % 2].index(hand)

    def _history(self, moves: Sequence[Move]) -> History:
        numbers = [self.game.duel.bids]  # which stands for no bid
        for move in moves:
            numbers.append(self._numbers[numbers[-1]][move])
        return tuple(numbers[1:])

    def _suggested(self, history: History) -> list[Array]:
        """Each player's weights over their hands, as the advice takes these bids."""
        bids = tuple(self.game.bids[number] for number in history)
        return [own[0] for own in belief_after(self.game.rules, self.game.dice, bids).weights]
