"""The moves open to a player, each with its chance of winning if the cups come up now."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core import limits
from dicecalc.core.errors import Impossible
from dicecalc.core.moves import Move, best_by_bluff_rate, ranked
from dicecalc.core.tally import Tally
from dicecalc.snyd import odds
from dicecalc.snyd.bidder import BLIND, Bidder, read_bidder
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.table import Table

BLUFF, EXACT = "bluff", "exact"
_RAISES_SHOWN = 3
# An opening is suggested at each of these levels of safety.
_SAFETY = (Fraction(1), Fraction(9, 10), Fraction(3, 4), Fraction(1, 2))


class Wager(NamedTuple):
    """A move wins when the count of its face lies in `counts`."""

    name: str
    face: int
    counts: slice

    @classmethod
    def on(cls, bid: Bid) -> "Wager":
        return cls(str(bid), bid.face, slice(bid.quantity, None))

    def chance(self, tallies: Mapping[int, Tally]) -> Fraction:
        return Fraction(sum(tallies[self.face].ways[self.counts]), tallies[self.face].total)


class Advice(NamedTuple):
    moves: list[Move]  # best first
    wagers: dict[str, Wager]
    bluff_rate: Fraction  # 1 for a blind bidder
    # The model behind each move's `informed` chance, where there is one.
    informed: Bidder | None


def read_advised_bidder(last: Bid | None, table: Table, assumed: Mapping[str, object]) -> Bidder:
    if last is None:
        if any(value is not None for value in assumed.values()):
            raise Impossible("An opening has no bidder before it. Give their bid, such as 7x4.")
        return BLIND
    usual = "best-face" if table.knows_bidder_cup else "blind"
    return read_bidder(table, last.face, usual=usual, **assumed)


def challenges(last: Bid, *, exact_call: bool) -> list[Wager]:
    exact = Wager(EXACT, last.face, slice(last.quantity, last.quantity + 1))
    return [Wager(BLUFF, last.face, slice(last.quantity)), *[exact] * exact_call]


def replies(last: Bid, table: Table, rules: Rules) -> list[Wager]:
    """The challenges, and the best raise on each face, highest first."""
    odds.check_standing(last, rules)
    highest, raises = table.highest_count(rules), []
    for bid in rules.lowest_raises(last, highest):
        # Bidding all that you hold is as safe as bidding less, and leaves the next player less.
        held = odds.cups_tally([table.own_cup] * bool(table.hand), bid.face, rules).possible()[0]
        bolder = Bid(max(bid.quantity, held), bid.face)
        raises.append(bolder if rules.ruling(last, bolder, highest).legal else bid)
    return challenges(last, exact_call=rules.exact_call) + [
        Wager.on(b) for b in sorted(raises)[::-1]
    ]


def advise(last: Bid | None, table: Table, rules: Rules, bidder: Bidder) -> Advice:
    blind = {face: odds.table_tally(table, face, rules) for face in rules.faces}
    wagers = replies(last, table, rules) if last else _openings(rules, blind)
    informed = _informed(last, table, bidder)
    told = {f: odds.table_tally(table, f, rules, informed) for f in blind} if informed else blind
    rate = Fraction(1) if bidder.blind else bidder.bluff_rate
    moves = [Move(w.name, w.chance(told), w.chance(blind)) for w in wagers]
    # Of equal moves, the one that does best if the assumption is wrong comes first.
    moves = ranked(ranked(moves, Fraction(1, 2)), rate)
    if last:
        raises = [move for move in moves if move.name not in (BLUFF, EXACT)]
        ever_best = [move for _, move in best_by_bluff_rate(moves)]
        moves = [move for move in moves if move not in raises[_RAISES_SHOWN:] or move in ever_best]
    return Advice(moves, {wager.name: wager for wager in wagers}, rate, informed)


def _informed(last: Bid | None, table: Table, bidder: Bidder) -> Bidder | None:
    """The bidder who never bluffs. Beside a blind one, that is best-face, for comparison."""
    if not bidder.blind:
        return bidder._replace(bluff_rate=Fraction(0))
    if last and table.knows_bidder_cup and table.others[0] <= limits.BIDDER_DICE.most:
        return Bidder(last.face, best_face=True)
    return None


def _openings(rules: Rules, tallies: Mapping[int, Tally]) -> Sequence[Wager]:
    """The highest opening at each level of safety; failing all of them, the safest."""
    tails = {bid.face: tallies[bid.face].tails() for bid in rules.lowest_raises(None, None)}

    def chance(bid: Bid) -> Fraction:
        return tallies[bid.face].at_least(bid.quantity)

    bids = []
    for safety in _SAFETY:
        highest = [
            Bid(
                sum(ways * safety.denominator >= row[0] * safety.numerator for ways in row[1:]),
                face,
            )
            for face, row in tails.items()
        ]
        bids.append(max(highest, key=lambda bid: (bid.quantity, chance(bid), bid.face)))
    safest = max((Bid(1, face) for face in tails), key=lambda bid: (chance(bid), bid.face))
    return [Wager.on(bid) for bid in dict.fromkeys(bids) if bid.quantity] or [Wager.on(safest)]
