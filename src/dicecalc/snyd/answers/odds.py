"""The odds of one bid."""

from fractions import Fraction

from dicecalc.core.evidence import Rolls
from dicecalc.core.tally import Tally
from dicecalc.core.words import counted
from dicecalc.document import blocks, numbers
from dicecalc.document.blocks import Chance
from dicecalc.document.charts import Distribution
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


def bid_odds(
    bid: Bid, table: Table, rules: Rules, bidder: Bidder, rolls: Rolls | None, explain: bool
) -> Document:
    if rolls:
        rolls.check(table.unseen)
    tally = odds.table_tally(table, bid.face, rules, bidder)
    holds, exactly = tally.at_least(bid.quantity), tally.exactly(bid.quantity)
    reading = [_needed(bid, table, rules, tally), *assuming(bidder, rules)]
    if bid.face not in rules.faces:
        reading.append("Bids on 1s are barred at this table.")
    answer = Document(
        f"{bid.spoken().capitalize()} holds {numbers.percent(holds)} of the time"
        + numbers.aside(holds),
        rules_used(rules),
        " ".join(reading),
        [blocks.Table([_fact("Bluff", 1 - holds), _fact("Exact", exactly)], align="lrl")],
        data={"bid": str(bid), "at_least": holds, "exactly": exactly, "bluff": 1 - holds}
        | table_data(table, bidder, rules),
    )
    answer.chart = lambda: Distribution(
        " ".join([f"{answer.headline}.", *assuming(bidder, rules)]),
        (f"Count of {bid.face}s on the table. {table_words(table)}", "Chance of just this count"),
        [ways / tally.total for ways in tally.ways],
        bid.quantity,
        (f"Bluff: {numbers.percent(1 - holds)}", f"{bid} holds: {numbers.percent(holds)}"),
    )
    if table.knows_bidder_cup:
        row = odds.if_bidder_holds(table, bid, rules)
        answer.blocks.append(
            blocks.Table(
                [["it holds", *(Chance(chance, 0) for chance in row.values())]],
                ["If the bidder holds", *map(str, row)],
            )
        )
        answer.data["if_bidder_holds"] = [{"count": n, "at_least": row[n]} for n in row]
    if rolls:
        add_simulation(
            answer, roll_wagers([Wager.on(bid)], {bid.face: tally}, table, rules, bidder, rolls)
        )
    if explain:
        answer.working = bid_working(bid, table, rules, bidder)
    return answer


def _fact(name: str, chance: Fraction) -> list[blocks.Cell]:
    return [name, Chance(chance), numbers.one_in(chance) if 0 < chance < numbers.LONG_SHOT else ""]


def _needed(bid: Bid, table: Table, rules: Rules, tally: Tally) -> str:
    """What you hold and what the unseen dice must add, or why they cannot."""
    own = table.own_cup
    counts = odds.cups_tally([own] * bool(table.hand), bid.face, rules).possible()
    held, most = counts[0], tally.possible()[-1]
    if own.unseen:
        held = rules.count_singly(own.seen, bid.face)
    suite = not own.unseen and rules.is_suite(own.seen)
    you = f"{'Your suite counts' if suite else 'You hold'} {held}"
    unseen = counted(table.unseen, "unseen die", "unseen dice")
    if bid.quantity > most:
        start = f"{you}, and with {unseen}" if table.hand else f"With {unseen}"
        return f"It cannot be true. {start} the count is at most {most:,}."
    if held >= bid.quantity:
        return f"{you}, which is enough already."
    if own.unseen and own.seen and counts[-1] > own.size:
        return f"{you} so far, and your cup counts {counts[-1]} if what you forgot makes a suite."
    need = f"{bid.quantity - held:,} {'from' if rules.suites else 'of'} the {unseen}"
    if table.unseen == 1 and not rules.suites:
        need = "the one unseen die"
    if not table.hand:
        return f"It needs {need}."
    return f"{you}, and need {need}" + (f", {own.unseen} of them yours." if own.unseen else ".")
