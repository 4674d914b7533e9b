"""The figures of a Snyd table that house rules can change. None knows which rule did."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from dicecalc.core import limits
from dicecalc.core.dice import FACES, hands
from dicecalc.core.errors import TooLarge
from dicecalc.core.race.odds import outcome
from dicecalc.core.words import listed
from dicecalc.document.blocks import Curve
from dicecalc.document.compare import Comparison, Measure, curve, move_words
from dicecalc.snyd.answers import table_words
from dicecalc.snyd.notation import EXACT, Bid, Challenge, Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.odds.bids import every_bid
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.round import Round
from dicecalc.snyd.rules import wager
from dicecalc.snyd.situation import Situation

_NOTES = {
    "rounds": "A game's length assumes that each round has one loser, anyone alike.",
    "exact_is_best": "Best is whatever wins most often if the cups come up at once.",
}


class _Side:
    def __init__(self, table: Situation, bids: Sequence[Bid]) -> None:
        self.table, self.rules, found = table, table.rules, every_bid(table)
        self.tallies = exact.table_tallies(table, FACES)
        self.may_call = EXACT in self.rules.challenges(table.players)
        self.chances = dict(exact.chances(bids, self.tallies))
        self.even = found.leading if 2 * found.chances[found.leading] >= 1 else None
        # A bid can change how the dice count from then on.
        spent = exact.table_tallies(table._replace(bids=tuple(bids)), FACES)
        later = self.chances if spent == self.tallies else dict(exact.chances(bids, spent))
        self.safest: dict[Bid, tuple[Fraction, Bid | None]] = {}
        for last in bids:
            chances = self.chances if self.rules.after([last]) is self.rules else later
            raises = self.rules.lowest_raises(last, table.highest)
            self.safest[last] = max(((chances[b], b) for b in raises), default=(Fraction(0), None))


def comparison(tables: Sequence[Situation], named: Bid | None) -> Comparison:
    quantities = range(1, max(table.highest for table in tables) + 1)
    bids = [Bid(quantity, face) for face in FACES[::-1] for quantity in quantities]
    old, new = sides = [_Side(table, bids) for table in tables]
    common = [bid for bid in bids if all(bid.face in side.rules.faces for side in sides)]
    even = old.even if old.even in common else new.even if new.even in common else common[0]
    assert even
    shifts = {bid: abs(new.chances[bid] - old.chances[bid]) for bid in common}
    moved = max(shifts, key=shifts.__getitem__)
    made = [bid for bid in common if 10 * old.chances[bid] >= 1] or common  # that anyone would
    turned = max(made, key=lambda bid: abs(new.safest[bid][0] - old.safest[bid][0]))
    odds_move = shifts[moved]

    lengths = _lengths(tables)

    def holds(name: str, bid: Bid, words: str) -> Measure:
        chances = [side.tallies[bid.face].at_least(bid.quantity) for side in sides]
        return Measure(name, words, chances, is_chance=True)

    def measures() -> Iterator[Measure]:
        if named:
            yield holds("at_least", named, f"the chance of {named}")
        yield Measure("even_bet", "the highest even bet", [s.even and str(s.even) for s in sides])
        which = f"{moved} ({move_words(shifts)})" if odds_move else "every bid"
        yield holds("moves_most", moved, f"the chance of {which}")
        for name, last in {"safest_raise": even, "raise_moves_most": turned}.items():
            chances, raises = zip(*(side.safest[last] for side in sides), strict=True)
            words, beyond = f"the safest raise after {last}", abs(chances[1] - chances[0])
            if name == "safest_raise" or (last != even and beyond > odds_move):
                yield Measure(name, words, [bid and str(bid) for bid in raises])
                yield Measure(f"{name}_holds", f"the chance of {words}", chances, True, True)
        for name, after in {f"raises after {even}": even, "openings": None}.items():
            counts = [len(list(side.rules.raises(after, side.table.highest))) for side in sides]
            yield Measure(name.split()[0], f"the number of legal {name}", counts, minor=True)
        if lengths:
            yield Measure("rounds", "the number of rounds in a game", lengths)
        if tables[0].split_known:
            yield from _play(sides, named or even)

    def drawn(title: str, face: int, chances: Sequence[dict[Bid, Fraction]]) -> Curve:
        lines = [[each[Bid(quantity, face)] for quantity in quantities] for each in chances]
        return curve(f"{title} a bid on {face}s", "Quantity", quantities, lines)

    raising = [{bid: side.safest[bid][0] for bid in bids} for side in sides]
    calling = [{b: s.tallies[b.face].exactly(b.quantity) * s.may_call for b in bids} for s in sides]
    unknown = {} if tables[0].split_known else {"": "For a whole game, give --players or --others."}
    asked = named or moved if named or odds_move else even
    return Comparison(
        list(measures()),
        table_words(tables[0]),
        _NOTES | unknown,
        [
            drawn("The chance of", (named or moved).face, [old.chances, new.chances]),
            drawn("The chance of the safest raise after", turned.face, raising),
            drawn("The chance of a right exact call on", asked.face, calling),
        ],
        lambda n, rolls: roll_moves(tables[n], [asked], sides[n].tallies, rolls),
        _left_out(tables[0], has_length=bool(lengths)),
    )


def _lengths(tables: Sequence[Situation]) -> list[Fraction]:
    """The mean rounds in a game on each side, or nothing where they cannot be compared."""
    # The length leaves out a call that nobody need lose by, so it cannot show what that changes.
    if not tables[0].split_known or len({table.rules.is_calza(EXACT) for table in tables}) > 1:
        return []
    try:
        limits.PLAYERS.check(len(tables[0].cups))
        return [outcome(t.rules.race, [cup.size for cup in t.cups]).rounds for t in tables]
    except TooLarge:
        return []


def _left_out(table: Situation, *, has_length: bool) -> str:
    if not table.split_known:
        return "the whole game"
    return "" if has_length else "the game's length"


def _play(sides: Sequence[_Side], bid: Bid) -> Iterator[Measure]:
    """What needs the cups: the exact call and the stakes."""
    tables = [side.table for side in sides]
    if tables[0].is_advised:
        best = [_exact_is_best(side.table, bid) if side.may_call else None for side in sides]
        words = f"the share of hands that do best to call {bid} exact"
        yield Measure("exact_is_best", words, best, is_chance=True, minor=True)
    wins = [s.tallies[bid.face].exactly(bid.quantity) if s.may_call else None for s in sides]
    words = f"the chance to win by calling {bid} exact"
    yield Measure("exact_wins", words, wins, is_chance=True, minor=True)
    for call in Challenge:
        left = [_dice_after(table, call) for table in tables]
        yield Measure(f"after_{call}", f"the result of a right {call} call", left, minor=True)


def _exact_is_best(table: Situation, last: Bid) -> Fraction:
    rules, (*others, own) = table.rules.after([last]), table.cups
    rest = {face: exact.cups_tally(others, face, rules) for face in FACES}
    moves: list[Move] = [
        *rules.challenges(table.players),
        *rules.lowest_raises(last, table.highest),
    ]
    wagers, best = [wager(move, last) for move in moves], 0
    for hand, ways in hands(own.size):
        tallies = {face: rest[face].shifted(rules.count(hand, face)) for face in FACES}
        best += ways * (max(wagers, key=lambda w: exact.wager_chance(w, tallies)).move == EXACT)
    return Fraction(best, len(FACES) ** own.size)


def _dice_after(table: Situation, call: Challenge) -> str | None:
    """Every die shows 2, so a bid on 6s is false and one on all the 2s is exact."""
    if call not in table.rules.challenges(table.players):
        return None
    cups = [(2,) * cup.size for cup in (table.cups[0], *table.cups[:0:-1])]
    bid = Bid(table.dice, 2 if call == EXACT else 6)
    left = Round(table.rules, cups, bids=(bid,), full=len(cups[1]) + 1).play(call).next_cups
    seats = zip(("the bidder", "the caller", "the rest"), cups, left, strict=False)
    gains = {who: now - len(cup) for who, cup, now in seats if now != len(cup)}
    return f"a die {'more' if max(gains.values()) > 0 else 'fewer'} for {listed(gains)}"
