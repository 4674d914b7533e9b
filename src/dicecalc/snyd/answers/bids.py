"""Many bids at once: the whole table of them, or those that may follow the last."""

from fractions import Fraction

from dicecalc.core import limits
from dicecalc.core.dice import Cup
from dicecalc.core.evidence import Rolls
from dicecalc.core.words import counted
from dicecalc.document import blocks, numbers
from dicecalc.document.blocks import Chance
from dicecalc.document.charts import HeatMap
from dicecalc.document.model import Document
from dicecalc.document.simulation import add_simulation
from dicecalc.snyd import odds
from dicecalc.snyd.advice import Wager
from dicecalc.snyd.answers import assuming, rules_used, table_data, table_words
from dicecalc.snyd.answers.working import bid_working
from dicecalc.snyd.bidder import Bidder
from dicecalc.snyd.crosscheck import roll_wagers
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.table import Table


def every_bid(
    table: Table, rules: Rules, bidder: Bidder, rolls: Rolls | None, explain: bool
) -> Document:
    limits.TABLE_DICE.check(table.dice)
    if rolls:
        rolls.check(table.unseen)
    faces = _faces(table, rules, bidder)
    quantities = range(1, table.highest_count(rules) + 1)
    tallies = {face: odds.table_tally(table, face, rules, bidder) for face in faces}
    chances = dict(odds.chances([Bid(n, face) for n in quantities for face in faces], tallies))
    even = [bid for bid in chances if chances[bid] >= Fraction(1, 2)]
    # With no even bid, the likeliest stands for the table.
    top = max(even or chances, key=lambda bid: (bid.quantity * bool(even), chances[bid], bid.face))
    answer = Document(
        f"The {'highest bid at even odds or better' if even else 'likeliest bid'} is "
        f"{top}: {numbers.percent(chances[top])}",
        rules_used(rules),
        " ".join([table_words(table), *assuming(bidder, rules)]),
        [
            blocks.Table(
                [[n, *(Chance(chances[Bid(n, face)]) for face in faces)] for n in quantities],
                ["At least", *(f"{face}s" for face in faces)],
                align="r",
            )
        ],
        data={"bids": [_record(*pair) for pair in chances.items()]}
        | table_data(table, bidder, rules),
        records="bids",
    )
    answer.chart = lambda: HeatMap(
        f"The chance of every bid. {answer.reading}",
        ("Face", "At least this many"),
        [f"{face}s" for face in faces],
        [[chances[Bid(n, face)] for face in faces] for n in quantities],
    )
    if left_out := [f"{face}s" for face in rules.faces if face not in faces]:
        answer.blocks.append(f"The bidder's cup cannot count that for {', '.join(left_out)}.")
    if rolls:
        add_simulation(answer, roll_wagers([Wager.on(top)], tallies, table, rules, bidder, rolls))
    if explain:
        answer.working = [
            f"Every bid is worked out alike. This is {top}.",
            *bid_working(top, table, rules, bidder),
        ]
    return answer


def legal_raises(
    last: Bid, table: Table, rules: Rules, bidder: Bidder, rolls: Rolls | None, explain: bool
) -> Document:
    if rolls:
        rolls.check(table.unseen)
    raises, tallies = odds.safest_raises(last, table, rules, bidder)
    answer = Document(
        f"No raise can follow {last}: the cups show at most {table.highest_count(rules)}",
        rules_used(rules, bidding=True),
        " ".join([table_words(table), *assuming(bidder, rules)]),
        data={"after": str(last), "bids": [_record(*pair) for pair in raises]}
        | table_data(table, bidder, rules),
        records="bids",
        columns=("bid", "quantity", "face", "at_least", "at_least_fraction"),
    )
    shown = raises[0][0] if raises else last
    if raises:
        answer.headline = (
            f"{counted(len(raises), 'raise')} can follow {last}. "
            f"The safest is {shown}: {numbers.percent(raises[0][1])}"
        )
        rows: list[list[blocks.Cell]] = [[str(bid), Chance(chance)] for bid, chance in raises]
        answer.blocks.append(blocks.Table(rows, ["Raise", "Holds"], align="r"))
    if rolls:
        add_simulation(answer, roll_wagers([Wager.on(shown)], tallies, table, rules, bidder, rolls))
    if explain:
        answer.working = [
            f"Every bid is worked out alike. This is {shown}.",
            *bid_working(shown, table, rules, bidder),
        ]
    return answer


def _faces(table: Table, rules: Rules, bidder: Bidder) -> list[int]:
    """The faces to show. With suites, a count may be possible for one face and not another."""
    faces = sorted(rules.faces)
    if bidder.has is None or bidder.face is not None:
        return faces
    cup = [Cup((), table.others[0])]
    return [f for f in faces if odds.cups_tally(cup, f, rules).exactly(bidder.has)] or faces


def _record(bid: Bid, chance: Fraction) -> dict[str, object]:
    return {"bid": str(bid), "quantity": bid.quantity, "face": bid.face, "at_least": chance}
