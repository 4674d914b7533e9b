"""The odds of one bid."""

from fractions import Fraction
from functools import partial

from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Chance, Distribution, Table
from dicecalc.document.model import Document
from dicecalc.snyd.answers import assuming, rules_used, table_data, table_words
from dicecalc.snyd.answers.working import bid_working
from dicecalc.snyd.odds.bids import BidOdds
from dicecalc.snyd.odds.crosscheck import roll_moves


def one_bid(found: BidOdds) -> Document:
    situation = found.situation
    bid = found.bid
    tally = found.tally
    holds = tally.at_least(bid.quantity)
    exactly = tally.exactly(bid.quantity)
    reading = [_needed(found), *assuming(situation)]
    if bid.face not in situation.rules.faces:
        reading.append("Bids on 1s are barred at this table.")
    expected: list[Cell] = ["Expect", numbers.decimal(tally.mean(), 1), f"{bid.face}s in all"]
    answer = Document(
        f"{bid.spoken().capitalize()} holds {numbers.of_the_time(holds)}",
        rules_used(situation.rules),
        " ".join(reading),
        [Table([_fact("Bluff", 1 - holds), _fact("Exact", exactly), expected], align="lrl")],
        data={
            "bid": str(bid),
            "at_least": holds,
            "exactly": exactly,
            "bluff": 1 - holds,
            "mean": tally.mean(),
            **table_data(situation),
        },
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
    if by_count := found.if_bidder_holds:
        cells: list[Cell] = ["it holds", *(Chance(chance, 0) for chance in by_count.values())]
        answer.blocks.append(Table([cells], ["If the bidder holds", *map(str, by_count)]))
        answer.data["if_bidder_holds"] = [
            {"count": count, "at_least": chance} for count, chance in by_count.items()
        ]
    return answer


def _fact(name: str, chance: Fraction) -> list[Cell]:
    is_long_shot = 0 < chance < numbers.LONG_SHOT
    return [name, Chance(chance), numbers.one_in(chance) if is_long_shot else ""]


def _needed(found: BidOdds) -> str:
    """What you hold and what the unseen dice must add, or why they cannot."""
    situation = found.situation
    bid = found.bid
    own = situation.own
    rules = situation.counting
    forgotten = situation.hand.count(None)
    held = rules.count_singly(own.seen, bid.face) if forgotten else found.own_counts[0]
    is_suite = rules.is_suite(own.seen) and not forgotten
    you = f"Your suite counts {held}" if is_suite else f"You hold {held}"
    dice = sum(situation.sizes) + forgotten
    unseen = counted(dice, "unseen die", "unseen dice")
    most = found.tally.possible()[-1]
    if bid.quantity > most:
        start = f"{you}, and with {unseen}" if own.size else f"With {unseen}"
        return f"It cannot be true. {start} the count is at most {most:,}."
    if held >= bid.quantity:
        return f"{you}, which is enough already."
    if forgotten and own.seen and found.own_counts[-1] > own.size:
        suite = found.own_counts[-1]
        return f"{you} so far, and your cup counts {suite} if what you forgot makes a suite."
    if rules.suites:
        need = f"{bid.quantity - held:,} from the {unseen}"
    elif dice == 1:
        need = "the one unseen die"
    else:
        need = f"{bid.quantity - held:,} of the {unseen}"
    if not own.size:
        return f"It needs {need}."
    if forgotten:
        return f"{you}, and need {need}, {forgotten} of them yours."
    return f"{you}, and need {need}."
