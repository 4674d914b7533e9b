"""The odds of one bid, and working that can be redone on paper."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import accumulate

from dicecalc.core import limits
from dicecalc.core.dice import show_hand
from dicecalc.core.tally import Tally
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chance, Distribution, Table
from dicecalc.document.model import Document
from dicecalc.document.numbers import digits, fraction, percent
from dicecalc.snyd.answers import assuming, assumption, rules_used, table_data, table_words
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.odds import exact
from dicecalc.snyd.odds.bids import BidOdds
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.situation import TIE_SHARES, Clue, Cup, Situation

_MOST_TERMS = 24
_MOST_CUPS = 8
_LONGEST_NUMBER = 10**24


def one_bid(found: BidOdds) -> Document:
    situation, bid, tally, _, row = found
    holds, exactly = tally.at_least(bid.quantity), tally.exactly(bid.quantity)
    reading = [_needed(found), *assuming(situation)]
    if bid.face not in situation.rules.faces:
        reading.append("Bids on 1s are barred at this table.")
    expected: list[Cell] = ["Expect", numbers.decimal(tally.mean(), 1), f"{bid.face}s in all"]
    answer = Document(
        f"{bid.spoken().capitalize()} holds {numbers.of_the_time(holds)}",
        rules_used(situation.rules),
        " ".join(reading),
        [Table([_fact("Bluff", 1 - holds), _fact("Exact", exactly), expected], align="lrl")],
        data={"bid": str(bid), "at_least": holds, "exactly": exactly, "bluff": 1 - holds}
        | {"mean": tally.mean()}
        | table_data(situation),
        assumptions=assuming(situation),
        explain=partial(bid_working, bid, situation),
        roll=partial(roll_moves, situation, [bid], {bid.face: tally}),
    )
    answer.chart = lambda: Distribution(
        " ".join([f"{answer.headline}.", *assuming(situation)]),
        (f"Count of {bid.face}s in all. {table_words(situation)}", "Chance of just this count"),
        [ways / tally.total for ways in tally.ways],
        bid.quantity,
        (f"Bluff: {numbers.percent(1 - holds)}", f"{bid} holds: {numbers.percent(holds)}"),
    )
    if row:
        cells: list[Cell] = ["it holds", *(Chance(chance, 0) for chance in row.values())]
        answer.blocks.append(Table([cells], ["If the bidder holds", *map(str, row)]))
        answer.data["if_bidder_holds"] = [{"count": n, "at_least": row[n]} for n in row]
    return answer


def _fact(name: str, chance: Fraction) -> list[Cell]:
    return [name, Chance(chance), numbers.one_in(chance) if 0 < chance < numbers.LONG_SHOT else ""]


def _needed(found: BidOdds) -> str:
    """What you hold and what the unseen dice must add, or why they cannot."""
    situation, bid, tally, counts, _ = found
    own, rules, most = situation.own, situation.counting, tally.possible()[-1]
    forgotten = situation.hand.count(None)
    held = rules.count_singly(own.seen, bid.face) if forgotten else counts[0]
    suite = rules.is_suite(own.seen) and not forgotten
    you = f"{'Your suite counts' if suite else 'You hold'} {held}"
    dice = sum(situation.sizes) + forgotten
    unseen = counted(dice, "unseen die", "unseen dice")
    if bid.quantity > most:
        start = f"{you}, and with {unseen}" if own.size else f"With {unseen}"
        return f"It cannot be true. {start} the count is at most {most:,}."
    if held >= bid.quantity:
        return f"{you}, which is enough already."
    if forgotten and own.seen and counts[-1] > own.size:
        return f"{you} so far, and your cup counts {counts[-1]} if what you forgot makes a suite."
    need = f"{bid.quantity - held:,} {'from' if rules.suites else 'of'} the {unseen}"
    if dice == 1 and not rules.suites:
        need = "the one unseen die"
    if not own.size:
        return f"It needs {need}."
    return f"{you}, and need {need}" + (f", {forgotten} of them yours." if forgotten else ".")


def bid_working(bid: Bid, situation: Situation) -> list[Block]:
    rules, cups = situation.counting, [cup.about(bid.face) for cup in situation.cups]
    if situation.bidder and [cup for cup in cups if cup.sincere() != cup] == cups[:1]:
        return _mixed(bid, situation, situation.bidder)
    matching = rules.matching(bid.face)
    die = (
        f"A die counts if it shows {listed(matching, 'or')}: "
        f"a chance of {Fraction(len(matching), 6)}."
    )
    clues = [cup.clue for cup in cups if cup.clue]
    if rules.suites or any(c != Clue(c.rules, bid.face, c.has or 0) for c in clues):
        return [die, *_cup_by_cup(bid, situation)]

    held = rules.count_singly(situation.own.seen, bid.face) + sum(c.has or 0 for c in clues)
    unseen = sum(cup.unseen for cup in cups if not cup.clue)
    known = f"You hold {held}" if situation.own.size else "No die is seen"
    if situation.bidder and situation.bidder.clue:
        known = f"{'You and the bidder hold' if situation.own.size else 'The bidder holds'} {held}"
    one = exact.die_tally(bid.face, rules)
    need, miss = max(bid.quantity - held, 0), one.ways[0]
    return [
        f"{die} {known}, so the {counted(unseen, 'die', 'dice')} left must supply {need}.",
        f"See each die as {one.total} equally likely cases, of which 1 counts. That makes "
        f"{one.total}^{unseen} cases in all. In C({unseen},k) x {miss}^({unseen}-k) of them "
        "exactly k dice count, where C(n,k) is the number of ways to choose k of n.",
        *_summed(one.times(unseen), need, lambda k: f"C({unseen},{k}) x {miss}^{unseen - k}"),
    ]


def _mixed(bid: Bid, situation: Situation, bidder: Cup) -> list[Block]:
    assert bidder.clue
    rate, ways = bidder.clue.bluff_rate, (bidder.sincere(), bidder.blind(), bidder)
    sincere, blind, _ = each = [situation.with_bidder(cup) for cup in ways]
    a, b, mixed = (fraction(exact.table_tally(s, bid.face).at_least(bid.quantity)) for s in each)
    return [
        f"First, if {assumption(sincere)}.",
        *bid_working(bid, sincere),
        "Then, if the bid was blind.",
        *bid_working(bid, blind),
        f"Together: {1 - rate} x {a} + {rate} x {b} = {mixed}.",
    ]


def _cup_by_cup(bid: Bid, situation: Situation) -> list[Block]:
    working: list[Block] = []
    rules, cups = situation.counting, [cup.about(bid.face) for cup in situation.cups]
    if rules.suites:
        working.append("Of a cup's 6^N rolls, the N! suites leave their usual count and count N+1.")
    if any(cup.clue and cup.clue.likelihoods for cup in cups):
        working.append(
            "For each player who bid, list every roll, and weigh it by how likely that hand was to "
            "bid so, in whole numbers. The weights were learnt from programs, not people."
        )
    elif any(cup.clue and cup.clue.has is None for cup in cups):
        working.append(
            "For a bidder, list every roll and keep those where the face that they named is best. "
            f"A roll weighs {TIE_SHARES}, divided by the number of faces that tie."
        )
    whole = [cup for cup in cups if cup.clue or rules.allows_suite(cup.size)]
    parts = [(_name(cup, cups), exact.cup_tally(cup, bid.face, rules)) for cup in whole]
    if loose := [cup for cup in cups if not (cup.clue or rules.allows_suite(cup.size))]:
        parts.append(("The rest", exact.cups_tally(loose, bid.face, rules)))
        held = sum(rules.count_singly(cup.seen, bid.face) for cup in loose)
        working.append(
            f"The rest count die by die: {held} that you hold, and a binomial count among "
            f"{counted(sum(cup.unseen for cup in loose), 'unseen die', 'unseen dice')}."
        )
    distinct = dict(parts)
    copies = Counter(name for name, _ in parts)
    if max(len(tally.ways) for tally in distinct.values()) <= _MOST_TERMS:
        names = [name + (f" (x{copies[name]})" if copies[name] > 1 else "") for name in distinct]
        working += ["The ways for each cup to count k:", _ways(names, list(distinct.values()))]
    if max(cup.size for cup in cups) > limits.BIDDER_DICE.most:
        total = exact.table_tally(situation, bid.face)  # it has a quick way with a huge cup
    else:
        total = reduce(Tally.plus, (distinct[name].times(copies[name]) for name in distinct))
    if len(parts) > 1:
        working.append(
            "Add one cup at a time. The ways to reach k are the sum, over every i, of the ways to "
            "have i so far times the new cup's ways to count k-i."
        )
    if 1 < len(parts) <= _MOST_CUPS and len(total.ways) <= 2 * _MOST_TERMS:
        steps = list(accumulate((tally for _, tally in parts), Tally.plus))[1:]
        working.append(_ways([f"{n} cups" for n in range(2, len(parts) + 1)], steps))
    return [*working, *_summed(total, bid.quantity, None)]


def _name(cup: Cup, cups: Sequence[Cup]) -> str:
    if clue := cup.clue:
        if clue.likelihoods:
            return f"Cup {cups.index(cup) + 1}, bid {clue.face}s"
        said = "bid" if clue.has is None else f"has {clue.has}{'+' * clue.or_more} in"
        return f"Cup of {cup.size}, {said} {clue.face}s"
    return f"Your {show_hand(cup.seen)}{'_' * cup.unseen}" if cup.seen else f"Cup of {cup.size}"


def _ways(names: Sequence[str], tallies: Sequence[Tally]) -> Table:
    counts = range(max(len(tally.ways) for tally in tallies))
    rows: list[list[Cell]] = [
        [k, *(tally.ways[k] if k < len(tally.ways) else 0 for tally in tallies)] for k in counts
    ]
    return Table([*rows, ["All", *(tally.total for tally in tallies)]], ["k", *names], "r")


def _summed(tally: Tally, need: int, term: Callable[[int], str] | None) -> list[Block]:
    """Adds up the hits, or the misses if they are fewer."""
    hits = [k for k in tally.possible() if k >= need]
    misses = [k for k in tally.possible() if k < need]
    if not hits or not misses:
        which, sure = ("Every", 1) if hits else ("No", 0)
        return [f"{which} case reaches {need}: the chance is {sure}."]
    counts = min(hits, misses, key=len)
    ways = sum(tally.ways[k] for k in counts)
    share = f"{digits(ways)}/{digits(tally.total)}"

    def row(k: int) -> list[Cell]:
        value = tally.ways[k] if tally.ways[k] < _LONGEST_NUMBER else "(long)"
        return [k, term(k) if term else "", value]

    rows = [row(k) for k in counts[:_MOST_TERMS]]
    if len(counts) > _MOST_TERMS:
        rows[-2:] = [["...", "", "..."], row(counts[-1])]
    rows.append(["Sum", "", ways if ways < _LONGEST_NUMBER else "(below)"])
    chance = tally.at_least(need)
    steps = dict.fromkeys([share if counts is hits else f"1 - {share}", fraction(chance)])
    return [
        f"Add up the cases that {'reach' if counts is hits else 'fall short of'} {need}:",
        Table(rows, ["k", "", "Cases"], "rlr"),
        f"The chance is {' = '.join(steps)}, or {percent(chance)}.",
    ]
