"""The working of a bid's chance, so that it can be redone on paper."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate, zip_longest

from dicecalc.core import limits
from dicecalc.core.dice import FACES, show_hand
from dicecalc.core.tally import Tally
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Table
from dicecalc.snyd.answers import assumption
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.odds import exact
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import TIE_SHARES, Clue, Cup, Situation

# Past these sizes a table is cut short or left out.
_MOST_TERMS = 24
_MOST_CUPS = 8
_LONGEST_NUMBER = 10**24


def bid_working(bid: Bid, situation: Situation) -> list[Block]:
    cups = [cup.about(bid.face) for cup in situation.cups]
    may_be_blind = [cup for cup in cups if cup.sincere() != cup]
    if situation.bidder and may_be_blind == cups[:1]:
        return _sincere_or_blind(bid, situation, situation.bidder)
    matching = situation.counting.matching(bid.face)
    die = (
        f"A die counts if it shows {listed(matching, 'or')}: "
        f"a chance of {Fraction(len(matching), len(FACES))}."
    )
    clues = [cup.clue for cup in cups if cup.clue]
    if situation.counting.suites or not all(_is_a_known_count(clue, bid.face) for clue in clues):
        return [die, *_cup_by_cup(bid, situation, cups)]
    return _binomial(bid, situation, cups, die)


def _is_a_known_count(clue: Clue, face: int) -> bool:
    """Whether the clue says just what its cup counts for the face, and nothing else."""
    return clue == Clue(clue.rules, face, clue.has or 0)


def _binomial(bid: Bid, situation: Situation, cups: Sequence[Cup], lead: str) -> list[Block]:
    """The working where every die that is not known counts with the same chance."""
    rules = situation.counting
    held = rules.count_singly(situation.own.seen, bid.face)
    held += sum(cup.clue.has or 0 for cup in cups if cup.clue)
    unseen = sum(cup.unseen for cup in cups if not cup.clue)
    need = max(bid.quantity - held, 0)
    die = exact.die_tally(bid.face, rules)
    misses = die.ways[0]
    left = counted(unseen, "die", "dice")
    return [
        f"{lead} {_known(situation, held)}, so the {left} left must supply {need}.",
        f"See each die as {die.total} equally likely cases, of which 1 counts. That makes "
        f"{die.total}^{unseen} cases in all. In C({unseen},k) x {misses}^({unseen}-k) of them "
        "exactly k dice count, where C(n,k) is the number of ways to choose k of n.",
        *_summed(die.times(unseen), need, lambda k: f"C({unseen},{k}) x {misses}^{unseen - k}"),
    ]


def _known(situation: Situation, held: int) -> str:
    if situation.bidder and situation.bidder.clue:
        who = "You and the bidder hold" if situation.own.size else "The bidder holds"
        return f"{who} {held}"
    return f"You hold {held}" if situation.own.size else "No die is seen"


def _sincere_or_blind(bid: Bid, situation: Situation, bidder: Cup) -> list[Block]:
    """The working for a sincere bidder and for a blind one, and then the two weighed together."""
    assert bidder.clue
    rate = bidder.clue.bluff_rate
    sincere = situation.with_bidder(bidder.sincere())
    blind = situation.with_bidder(bidder.blind())
    either = situation.with_bidder(bidder)

    def chance(table: Situation) -> str:
        return numbers.fraction(exact.table_tally(table, bid.face).at_least(bid.quantity))

    return [
        f"First, if {assumption(sincere)}.",
        *bid_working(bid, sincere),
        "Then, if the bid was blind.",
        *bid_working(bid, blind),
        f"Together: {1 - rate} x {chance(sincere)} + {rate} x {chance(blind)} = {chance(either)}.",
    ]


def _cup_by_cup(bid: Bid, situation: Situation, cups: Sequence[Cup]) -> list[Block]:
    """The working where some cup has a clue or may be a suite, and so is counted as a whole."""
    rules = situation.counting
    working: list[Block] = [*_how_cups_are_weighed(cups, rules)]
    whole = [cup for cup in cups if cup.clue or rules.allows_suite(cup.size)]
    loose = [cup for cup in cups if not cup.clue and not rules.allows_suite(cup.size)]
    parts = [(_name(cup, cups), exact.cup_tally(cup, bid.face, rules)) for cup in whole]
    if loose:
        parts.append(("The rest", exact.cups_tally(loose, bid.face, rules)))
        held = sum(rules.count_singly(cup.seen, bid.face) for cup in loose)
        working.append(
            f"The rest count die by die: {held} that you hold, and a binomial count among "
            f"{counted(sum(cup.unseen for cup in loose), 'unseen die', 'unseen dice')}."
        )
    distinct = dict(parts)
    copies = Counter(name for name, _ in parts)
    if max(len(tally.ways) for tally in distinct.values()) <= _MOST_TERMS:
        names = [f"{name} (x{copies[name]})" if copies[name] > 1 else name for name in distinct]
        working += ["The ways for each cup to count k:", _ways(names, list(distinct.values()))]
    if max(cup.size for cup in cups) > limits.BIDDER_DICE.most:
        total = exact.table_tally(situation, bid.face)  # it has a quick way with a huge cup
    else:
        total = reduce(Tally.plus, (distinct[name].times(copies[name]) for name in distinct))
    if len(parts) > 1:
        working += _added_up([tally for _, tally in parts], total)
    return [*working, *_summed(total, bid.quantity)]


def _how_cups_are_weighed(cups: Sequence[Cup], rules: Rules) -> Iterator[str]:
    if rules.suites:
        yield "Of a cup's 6^N rolls, the N! suites leave their usual count and count N+1."
    clues = [cup.clue for cup in cups if cup.clue]
    if any(clue.likelihoods for clue in clues):
        yield (
            "For each player who bid, list every roll, and weigh it by how likely that hand was to "
            "bid so, in whole numbers. The weights were learnt from programs, not people."
        )
    elif any(clue.has is None for clue in clues):
        yield (
            "For a bidder, list every roll and keep those where the face that they named is best. "
            f"A roll weighs {TIE_SHARES}, divided by the number of faces that tie."
        )


def _added_up(tallies: Sequence[Tally], total: Tally) -> Iterator[Block]:
    """How the cups are added, with each running total if they fit in a table."""
    yield (
        "Add one cup at a time. The ways to reach k are the sum, over every i, of the ways to "
        "have i so far times the new cup's ways to count k-i."
    )
    if len(tallies) <= _MOST_CUPS and len(total.ways) <= 2 * _MOST_TERMS:
        running = list(accumulate(tallies, Tally.plus))
        yield _ways([f"{cups} cups" for cups in range(2, len(tallies) + 1)], running[1:])


def _name(cup: Cup, cups: Sequence[Cup]) -> str:
    """The heading of a cup's column. Cups with the same heading count alike."""
    clue = cup.clue
    if not clue:
        return f"Your {show_hand(cup.seen)}{'_' * cup.unseen}" if cup.seen else f"Cup of {cup.size}"
    if clue.likelihoods:
        return f"Cup {cups.index(cup) + 1}, bid {clue.face}s"
    if clue.has is None:
        return f"Cup of {cup.size}, bid {clue.face}s"
    or_more = "+" if clue.or_more else ""
    return f"Cup of {cup.size}, has {clue.has}{or_more} in {clue.face}s"


def _ways(names: Sequence[str], tallies: Sequence[Tally]) -> Table:
    """A column for each tally, and a row for each count."""
    by_count = zip_longest(*(tally.ways for tally in tallies), fillvalue=0)
    rows: list[list[Cell]] = [[count, *ways] for count, ways in enumerate(by_count)]
    rows.append(["All", *(tally.total for tally in tallies)])
    return Table(rows, ["k", *names], "r")


def _summed(tally: Tally, need: int, term: Callable[[int], str] | None = None) -> list[Block]:
    """Adds up the hits, or the misses if they are fewer. `term` is the formula for one count."""
    hits = [count for count in tally.possible() if count >= need]
    misses = [count for count in tally.possible() if count < need]
    if not hits:
        return [f"No case reaches {need}: the chance is 0."]
    if not misses:
        return [f"Every case reaches {need}: the chance is 1."]
    adds_hits = len(hits) <= len(misses)
    counts = hits if adds_hits else misses
    ways = sum(tally.ways[count] for count in counts)

    def row(count: int) -> list[Cell]:
        cases = tally.ways[count] if tally.ways[count] < _LONGEST_NUMBER else "(long)"
        return [count, term(count) if term else "", cases]

    rows = [row(count) for count in counts[:_MOST_TERMS]]
    if len(counts) > _MOST_TERMS:
        rows[-2:] = [["...", "", "..."], row(counts[-1])]
    rows.append(["Sum", "", ways if ways < _LONGEST_NUMBER else "(below)"])
    chance = tally.at_least(need)
    share = f"{numbers.digits(ways)}/{numbers.digits(tally.total)}"
    worked = share if adds_hits else f"1 - {share}"
    if worked != numbers.fraction(chance):
        worked += f" = {numbers.fraction(chance)}"
    return [
        f"Add up the cases that {'reach' if adds_hits else 'fall short of'} {need}:",
        Table(rows, ["k", "", "Cases"], "rlr"),
        f"The chance is {worked}, or {numbers.percent(chance)}.",
    ]
