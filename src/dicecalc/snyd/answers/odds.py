"""The odds of one bid."""

from fractions import Fraction
from functools import partial

from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Chance, Table
from dicecalc.document.charts import Distribution
from dicecalc.document.model import Document
from dicecalc.snyd.answers import assuming, rules_used, table_data, table_words
from dicecalc.snyd.answers.working import bid_working
from dicecalc.snyd.odds.bids import BidOdds
from dicecalc.snyd.odds.crosscheck import roll_moves


def one_bid(found: BidOdds) -> Document:
    situation, bid, tally, _, row = found
    holds, exactly = tally.at_least(bid.quantity), tally.exactly(bid.quantity)
    reading = [_needed(found), *assuming(situation)]
    if bid.face not in situation.rules.faces:
        reading.append("Bids on 1s are barred at this table.")
    expected: list[Cell] = ["Expect", numbers.decimal(tally.mean(), 1), f"{bid.face}s in all"]
    answer = Document(
        f"{bid.spoken().capitalize()} holds {numbers.percent(holds)} of the time"
        + numbers.aside(holds),
        rules_used(situation.rules),
        " ".join(reading),
        [Table([_fact("Bluff", 1 - holds), _fact("Exact", exactly), expected], align="lrl")],
        data={"bid": str(bid), "at_least": holds, "exactly": exactly, "bluff": 1 - holds}
        | {"mean": tally.mean()}
        | table_data(situation),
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
