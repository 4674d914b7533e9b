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
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Clue, Cup, Situation
from dicecalc.snyd.wagers import wager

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
    rules = situation.rules
    last = situation.last
    highest = situation.highest
    raises = []
    for bid in rules.lowest_raises(last, highest):
        # Bidding all that you hold is as safe as bidding less, and leaves the next player less.
        held = min(own_counts(situation, bid.face))
        bolder = Bid(max(bid.quantity, held), bid.face)
        raises.append(bolder if rules.ruling(last, bolder, highest).legal else bid)
    return [*rules.challenges(situation.players), *sorted(raises, reverse=True)]


def weigh(situation: Situation) -> WhatIf:
    """Weighs each move twice: against a bidder who went by their dice, and against a blind one."""
    last = situation.last
    cup = situation.bidder
    faces = situation.rules.faces
    moves = replies(situation) if last else []
    unread = situation.with_bidder(cup.blind()) if cup else situation
    blind = exact.table_tallies(unread, faces)
    sincere = _sincere_bidder(situation)
    told = exact.table_tallies(situation.with_bidder(sincere), faces) if sincere else blind
    prospects = []
    for move in moves or _openings(situation.rules, blind):
        bet = wager(move, last)
        prospects.append(
            Prospect(move, exact.wager_chance(bet, told), exact.wager_chance(bet, blind))
        )
    rate = cup.clue.bluff_rate if cup and cup.clue else Fraction(1)
    # Of equal moves, the one that does best if the assumption is wrong comes first.
    prospects = ranked(ranked(prospects, Fraction(1, 2)), rate)
    if last:
        prospects = _worth_showing(prospects)
    chances = {each.move: each.chance(rate) for each in prospects}
    return WhatIf(situation, prospects, chances, compared=sincere is not None)


def _sincere_bidder(situation: Situation) -> Cup | None:
    """The bidder's cup if they went by their dice. With no clue, they named their best face."""
    cup = situation.bidder
    if not cup:
        return None
    if cup.clue:
        return cup.sincere()
    if not situation.last or cup.size > limits.BIDDER_DICE.most:
        return None
    rules = situation.rules.after(situation.bids[:-1])
    return cup._replace(clue=Clue(rules, situation.last.face))


def _worth_showing(prospects: list[Prospect]) -> list[Prospect]:
    """The calls, the best few raises, and any other that is the best at some bluff rate."""
    raises = [each for each in prospects if isinstance(each.move, Bid)]
    poor = raises[_RAISES_SHOWN:]
    ever_best = [each for _, each in best_by_bluff_rate(prospects)]
    return [each for each in prospects if each not in poor or each in ever_best]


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
