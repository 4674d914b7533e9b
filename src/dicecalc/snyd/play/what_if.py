"""The moves open to a player, each with its chance of winning if the cups come up now."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from dicecalc.core import limits
from dicecalc.core.moves import Prospect, best_by_bluff_rate, ranked
from dicecalc.core.tally import Tally
from dicecalc.snyd.notation import Bid, Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.odds.bids import check_standing, own_counts
from dicecalc.snyd.rules import Rules, wager
from dicecalc.snyd.situation import Clue, Situation

_RAISES_SHOWN = 3
# An opening is suggested at each of these levels of safety.
_SAFETY = (Fraction(1), Fraction(9, 10), Fraction(3, 4), Fraction(1, 2))


class WhatIf(NamedTuple):
    situation: Situation
    prospects: list[Prospect]  # best first
    chances: dict[Move, Fraction]  # the same, as the bidder is taken to be
    # Whether there is a bidder who went by their dice to set beside a blind one.
    compared: bool


def replies(situation: Situation) -> list[Move]:
    """The challenges, and the best raise on each face, highest first."""
    check_standing(situation)
    rules, last, highest, raises = situation.rules, situation.last, situation.highest, []
    for bid in rules.lowest_raises(last, highest):
        # Bidding all that you hold is as safe as bidding less, and leaves the next player less.
        bolder = Bid(max(bid.quantity, own_counts(situation, bid.face)[0]), bid.face)
        raises.append(bolder if rules.ruling(last, bolder, highest).legal else bid)
    return [*rules.challenges(situation.players), *sorted(raises, reverse=True)]


def weigh(situation: Situation) -> WhatIf:
    rules, last, cup = situation.rules, situation.last, situation.bidder
    moves = replies(situation) if last else []
    unread = situation.with_bidder(cup.blind()) if cup else situation
    told = blind = exact.table_tallies(unread, rules.faces)
    rate = cup.clue.bluff_rate if cup and cup.clue else Fraction(1)
    if last and cup and not cup.clue and cup.size <= limits.BIDDER_DICE.most:
        # Only to compare with.
        cup = cup._replace(clue=Clue(rules.after(situation.bids[:-1]), last.face))
    if cup and cup.clue:
        told = exact.table_tallies(situation.with_bidder(cup.sincere()), rules.faces)
    prospects = [
        Prospect(move, *(exact.wager_chance(wager(move, last), each) for each in (told, blind)))
        for move in moves or _openings(rules, blind)
    ]
    # Of equal moves, the one that does best if the assumption is wrong comes first.
    prospects = ranked(ranked(prospects, Fraction(1, 2)), rate)
    if last:
        poor = [each for each in prospects if isinstance(each.move, Bid)][_RAISES_SHOWN:]
        ever_best = [each for _, each in best_by_bluff_rate(prospects)]
        prospects = [each for each in prospects if each not in poor or each in ever_best]
    chances = {each.move: each.chance(rate) for each in prospects}
    return WhatIf(situation, prospects, chances, told is not blind)


def _openings(rules: Rules, tallies: Mapping[int, Tally]) -> Sequence[Bid]:
    """The highest opening at each level of safety; failing all of them, the safest."""
    tails = {bid.face: tallies[bid.face].tails() for bid in rules.lowest_raises(None, None)}

    def chance(bid: Bid) -> Fraction:
        return tallies[bid.face].at_least(bid.quantity)

    def highest(face: int, safety: Fraction) -> Bid:
        total, *reaching = tails[face]
        needed = ceil(safety * total)
        return Bid(sum(ways >= needed for ways in reaching), face)

    bids = []
    for safety in _SAFETY:
        safe = (highest(face, safety) for face in tails)
        bids.append(max(safe, key=lambda bid: (bid.quantity, chance(bid), bid.face)))
    safest = max((Bid(1, face) for face in tails), key=lambda bid: (chance(bid), bid.face))
    return [bid for bid in dict.fromkeys(bids) if bid.quantity] or [safest]
