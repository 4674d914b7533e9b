"""Counting: the exact distribution of a face over the table."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from math import gcd, lcm

from dicecalc.core import limits, work
from dicecalc.core.dice import FACES, Cup, hands
from dicecalc.core.errors import Impossible
from dicecalc.core.tally import Tally
from dicecalc.core.words import counted, listed
from dicecalc.snyd.bidder import BLIND, Bidder
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.table import Table

# A hand's weight is multiplied by this, so that a tie of any width splits it evenly.
TIE_SHARES = lcm(*FACES)


def table_tally(table: Table, face: int, rules: Rules, bidder: Bidder = BLIND) -> Tally:
    """How often the whole table counts 0, 1, 2, ... for this face."""
    cups = table.cups()
    if bidder.blind:
        return cups_tally(cups, face, rules)
    told = bidder_tally(cups[0].size, face, rules, bidder).plus(cups_tally(cups[1:], face, rules))
    return (
        told.mixed(cups_tally(cups, face, rules), bidder.bluff_rate) if bidder.bluff_rate else told
    )


def cups_tally(cups: Iterable[Cup], face: int, rules: Rules) -> Tally:
    # Where no suite is possible, dice count one by one and it does not matter whose they are.
    held = loose = 0
    whole: dict[Cup, int] = {}
    for cup in cups:
        if rules.allows_suite(cup.size):
            whole[cup] = whole.get(cup, 0) + 1
        else:
            held += rules.count_singly(cup.seen, face) if cup.seen else 0
            loose += cup.unseen
    tally = die_tally(face, rules).times(loose).shifted(held)
    return tally.plus(_whole_cups(tuple(whole.items()), face, rules)) if whole else tally


@lru_cache(maxsize=24)
def _whole_cups(cups: tuple[tuple[Cup, int], ...], face: int, rules: Rules) -> Tally:
    return reduce(Tally.plus, (cup_tally(cup, face, rules).reduced().times(n) for cup, n in cups))


def die_tally(face: int, rules: Rules) -> Tally:
    hits = len(rules.matching(face))
    common = gcd(hits, len(FACES))
    return Tally(((len(FACES) - hits) // common, hits // common))


@lru_cache(maxsize=512)
def cup_tally(cup: Cup, face: int, rules: Rules) -> Tally:
    """One small cup, hand by hand."""
    return Tally.of((rules.count(cup.seen + rest, face), ways) for rest, ways in hands(cup.unseen))


def bidder_tally(size: int, face: int, rules: Rules, bidder: Bidder) -> Tally:
    """What the bidder's cup counts for a face, given that they were not bluffing."""
    bidder = bidder._replace(face=bidder.face or face)
    if bidder.has is not None:
        assert bidder.face is not None
        possible = cups_tally([Cup((), size)], bidder.face, rules).possible()
        if bidder.has not in possible:
            options = listed(possible, "or") if len(possible) < 9 else f"0 to {possible[-1]}"
            raise Impossible(
                f"A cup of {counted(size, 'die', 'dice')} cannot count {bidder.has} for "
                f"{bidder.face}s. --bidder-has can be {options}."
            )
        if face == bidder.face:
            return Tally([1]).shifted(bidder.has)
    limits.BIDDER_DICE.check(size)
    return Tally.of((counts[face - 1], ways) for counts, ways in _fitting(size, rules, bidder))


@lru_cache(maxsize=8)
def _fitting(size: int, rules: Rules, bidder: Bidder) -> list[tuple[list[int], int]]:
    """Each hand that leads to the bid: its count for every face, and its weight."""
    assert bidder.face is not None
    fitting, wilds, rivals = [], rules.wilds, bidder.rivals(rules)
    for hand, ways in hands(size):
        counts = [rules.count(hand, face) for face in FACES]
        if bidder.has is not None:
            weight = ways * (counts[bidder.face - 1] == bidder.has)
        else:
            jokers = sum(counts[wild - 1] for wild in wilds) * bidder.discounts_jokers(rules)
            scores = {f: counts[f - 1] - jokers * (f not in wilds) for f in rivals}
            best = [face for face, score in scores.items() if score == max(scores.values())]
            weight = ways * (bidder.face in best) * TIE_SHARES // len(best)
        if weight:
            fitting.append((counts, weight))
    return fitting


def if_bidder_holds(table: Table, bid: Bid, rules: Rules) -> dict[int, Fraction]:
    """The bid's chance for each count that the bidder's cup can have; a spread, if it is huge."""
    theirs, *rest = table.cups()
    counts = cups_tally([theirs], bid.face, rules).possible()
    if len(counts) > limits.BIDDER_DICE.most + 1:
        counts = [counts[step * (len(counts) - 1) // 10] for step in range(11)]
    tally = cups_tally(rest, bid.face, rules)
    return {count: tally.at_least(bid.quantity - count) for count in counts}


def chances(bids: Sequence[Bid], tallies: dict[int, Tally]) -> Iterator[tuple[Bid, Fraction]]:
    """Many bids' chances, with each face's tails added up only once."""
    tails = {face: tally.tails() for face, tally in tallies.items()}
    for bid in bids:
        ways = tails[bid.face][bid.quantity] if bid.quantity < len(tails[bid.face]) else 0
        yield bid, Fraction(ways, tallies[bid.face].total)


def safest_raises(
    last: Bid, table: Table, rules: Rules, bidder: Bidder
) -> tuple[list[tuple[Bid, Fraction]], dict[int, Tally]]:
    """Every legal raise with its chance, and the tallies behind them.

    Among equal chances the highest bid comes first: it leaves the next player the least room.
    """
    limits.TABLE_DICE.check(table.dice)
    check_standing(last, rules)
    work.spend(table.dice * 20)
    bids = list(rules.raises(last, table.highest_count(rules)))
    tallies = {face: table_tally(table, face, rules, bidder) for face in rules.faces}
    return sorted(chances(bids[::-1], tallies), key=lambda pair: -pair[1]), tallies


def check_standing(last: Bid | None, rules: Rules) -> None:
    """Refuses to go on from a bid that nobody could have made."""
    if last and last.face not in rules.faces:
        raise Impossible(
            f"Bids on 1s are barred, so {last} cannot be the last bid.", rules=["ones"]
        )
