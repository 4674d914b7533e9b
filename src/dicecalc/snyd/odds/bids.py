"""Questions about bids, answered with exact figures and no words."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core import limits, work
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.tally import Tally
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.odds import exact
from dicecalc.snyd.rules import ONES
from dicecalc.snyd.situation import Situation

_SPREAD_STEPS = 10  # a huge cup's counts are shown in so many even steps
_WORK_PER_DIE = 20


class BidOdds(NamedTuple):
    situation: Situation
    bid: Bid
    tally: Tally
    own_counts: Sequence[int]  # all that your cup may count
    if_bidder_holds: Mapping[int, Fraction]


class Listing(NamedTuple):
    """Several bids' chances. The `leading` one stands for them in a headline or a check."""

    situation: Situation
    chances: Mapping[Bid, Fraction]
    leading: Bid
    tallies: Mapping[int, Tally]


def bid_odds(situation: Situation, bid: Bid) -> BidOdds:
    tally = exact.table_tally(situation, bid.face)
    if_bidder_holds = _by_bidders_count(situation, bid)
    return BidOdds(situation, bid, tally, own_counts(situation, bid.face), if_bidder_holds)


def _by_bidders_count(situation: Situation, bid: Bid) -> dict[int, Fraction]:
    """The bid's chance, for each count that the bidder may hold."""
    if not situation.bidder:
        return {}
    rules = situation.counting
    counts = exact.cups_tally([situation.bidder.blind()], bid.face, rules).possible()
    last = len(counts) - 1
    if last > limits.BIDDER_DICE.most:
        counts = [counts[step * last // _SPREAD_STEPS] for step in range(_SPREAD_STEPS + 1)]
    rest = exact.cups_tally(situation.cups[1:], bid.face, rules)
    return {count: rest.at_least(bid.quantity - count) for count in counts}


def own_counts(situation: Situation, face: int) -> list[int]:
    return exact.cups_tally([situation.own], face, situation.counting).possible()


def table_bids(situation: Situation) -> list[Bid]:
    limits.TABLE_DICE.check(situation.dice)
    faces = sorted(situation.rules.faces)
    faces = [face for face in faces if _fits_bidder(situation, face)] or faces
    return [Bid(quantity, face) for quantity in range(1, situation.highest + 1) for face in faces]


def _fits_bidder(situation: Situation, face: int) -> bool:
    """With suites, a count that is assumed of the bidder may be possible for only some faces."""
    cup = situation.bidder
    if not (cup and cup.clue) or cup.clue.face:
        return True
    counts = exact.cups_tally([cup.blind()], face, situation.rules).possible()
    return any(map(cup.clue.fits, counts))


def every_bid(situation: Situation) -> Listing:
    """It leads with the highest bid at even odds, or if there is none with the likeliest."""
    found = _listing(situation, table_bids(situation))
    even = [bid for bid, chance in found.chances.items() if 2 * chance >= 1]
    if even:
        top = max(even, key=lambda bid: (bid.quantity, found.chances[bid], bid))
    else:
        top = max(found.chances, key=lambda bid: (found.chances[bid], bid))
    return found._replace(leading=top)


def legal_raises(situation: Situation) -> list[Bid]:
    limits.TABLE_DICE.check(situation.dice)
    check_standing(situation)
    work.spend(situation.dice * _WORK_PER_DIE)
    return list(situation.rules.raises(situation.last, situation.highest))


def safest_raises(situation: Situation) -> Listing:
    """Among equal chances the highest bid comes first: it leaves the next player least room."""
    if not situation.last:
        raise Unreadable("After which bid? Give it, such as: raises 5x4")
    highest_first = legal_raises(situation)[::-1]
    tallies = exact.table_tallies(situation, situation.rules.faces)
    chances = dict(sorted(exact.chances(highest_first, tallies), key=lambda pair: -pair[1]))
    safest = next(iter(chances), situation.last)
    return Listing(situation, chances, safest, tallies)


def both_sides(situation: Situation, bid: Bid, to: Bid | None) -> Listing:
    """A bid, and what Perudo converts it to."""
    sides = [bid, to] if to else [bid]
    faces_differ = situation.hand or situation.rules.suites
    if to and bid.face == ONES and faces_differ:
        sides += [to._replace(face=face) for face in situation.rules.faces if face > to.face]
    return _listing(situation._replace(bids=(bid,)), sides)


def check_standing(situation: Situation) -> None:
    """Refuses to go on from a bid that nobody could have made."""
    last = situation.last
    if last and last.face not in situation.rules.faces:
        raise Impossible(
            f"Bids on 1s are barred, so {last} cannot be the last bid.", rules=["ones"]
        )


def _listing(situation: Situation, bids: Sequence[Bid]) -> Listing:
    tallies = exact.table_tallies(situation, (bid.face for bid in bids))
    return Listing(situation, dict(exact.chances(bids, tallies)), bids[0], tallies)
