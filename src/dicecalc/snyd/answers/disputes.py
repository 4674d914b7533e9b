"""Answers that settle an argument: was it legal, what does it convert to, and who won."""

from collections.abc import Sequence
from functools import partial

from dicecalc.core.dice import show_hand
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chance, Heading, Table
from dicecalc.document.model import Document
from dicecalc.snyd.answers import jokers_spent, rules_used, table_words
from dicecalc.snyd.answers.working import bid_working
from dicecalc.snyd.notation import EXACT, Bid
from dicecalc.snyd.odds.bids import Listing
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.rules import HALVING, ONES, Rules


def legality(last: Bid | None, bid: Bid, highest: int | None, rules: Rules) -> Document:
    """Whether `bid` may follow `last`. `highest` is the most that the cups can show, if known."""
    legal, reason = rules.ruling(last, bid, highest)
    move = f"follow {last}" if last else "open a round"
    answer = Document(
        f"Legal: {bid} may {move}" if legal else f"Not legal: {bid} may not {move}",
        rules_used(rules, bidding=True),
        reason,
        data={
            "after": str(last) if last else None,
            "bid": str(bid),
            "legal": legal,
            "reason": reason,
            "highest": highest,
        },
        holds=legal,
    )
    if highest is not None and bid.quantity <= highest:
        answer.blocks.append(f"The cups can show up to {highest}.")
    order = ", ".join(f"{face}s" for face in rules.faces if face != ONES or not rules.perudo)
    working: list[Block] = [f"The faces, from low to high: {order}."]
    if lowest := rules.lowest_raises(last, highest):
        hint = f"The lowest legal bid on each face: {listed(lowest)}."
        if legal:
            working.append(hint)
        else:
            answer.blocks.append(hint)
    answer.explain = lambda: working
    return answer


def conversion(bid: Bid, highest: int | None, rules: Rules, sides: Listing | None) -> Document:
    """A bid taken to 1s or back. `sides` has the chance of both bids, if a table was given."""
    converted = rules.converted(bid)
    legal, reason = rules.ruling(bid, converted, highest)
    if legal:
        any_face = " (or as many of a higher face)" if bid.face == ONES else ""
        headline = f"{bid} converts to {converted}{any_face}"
    else:
        headline = f"{bid} cannot be converted"
        if highest is None or bid.quantity <= highest:
            reason = f"It would take {converted}. {reason}"

    def working() -> list[Block]:
        blocks: list[Block] = [_conversion_sum(bid, converted, rules)]
        if sides:
            for side in list(sides.chances)[:2]:
                blocks += [Heading(str(side)), *bid_working(side, sides.situation)]
        return blocks

    answer = Document(
        headline,
        rules_used(rules, bidding=True),
        reason,
        data={"bid": str(bid), "to": str(converted) if legal else None, "reason": reason},
        explain=working,
    )
    if sides:
        _add_chances(answer, bid, sides)
    return answer


def _conversion_sum(bid: Bid, converted: Bid, rules: Rules) -> str:
    quantity = bid.quantity
    if bid.face == ONES:
        plus_one = " + 1" if converted.quantity % 2 else ""
        return f"2 x {quantity}{plus_one} = {converted.quantity}."
    half = f"{quantity // 2}.5" if quantity % 2 else quantity // 2
    return f"{quantity} / 2 = {half}; {HALVING[rules.halving]}, that is {converted.quantity}."


def _add_chances(answer: Document, bid: Bid, sides: Listing) -> None:
    chances = sides.chances.items()
    rows: list[list[Cell]] = [
        [str(side), Chance(chance), numbers.aside(chance).strip()] for side, chance in chances
    ]
    answer.blocks += [table_words(sides.situation), Table(rows, ["Bid", "Holds", ""], "lrl")]
    answer.data["bids"] = [{"bid": str(side), "at_least": chance} for side, chance in chances]
    answer.records = "bids"
    answer.roll = partial(roll_moves, sides.situation, [bid], sides.tallies)


def verdict(cups: Sequence[Sequence[int]], bids: Sequence[Bid], house: Rules) -> Document:
    """Who wins when the cups come up on the last of the bids."""
    rules = house.after(bids)
    bid, counts, holds, exact = rules.showdown(bids[-1], cups)
    count = sum(counts)
    winner = "bidder" if holds else "challenger"
    loser = "challenger" if holds else "bidder"
    sheds = (
        "The loser gives up a die."
        if rules.shed == "loser"
        else "The loser keeps all dice and opens; everyone else puts one away."
    )
    rows: list[list[Cell]] = []
    records = []
    for cup, each in zip(cups, counts, strict=True):
        rows.append([show_hand(cup), each, _why(cup, bid.face, rules)])
        records.append({"hand": show_hand(cup), "count": each, "suite": rules.is_suite(cup)})
    answer = Document(
        f"{bid.spoken().capitalize()} {'holds' if holds else 'fails'}: the cups count {count}",
        rules_used(house),
        f"On a bluff call the {winner} wins, and the {loser} loses.",
        [Table(rows, ["Cup", "Counts", ""], "lrl"), sheds],
        data={"bid": str(bid), "count": count, "holds": holds, "exact": exact, "loser": loser},
        records="cups",
    )
    answer.data["cups"] = records
    if rules.exact_call:
        said, exact_call_loser = _exact_call(exact, len(cups), rules)
        answer.data["exact_call_loser"] = exact_call_loser
        answer.reading += f" {said}"
    if rules != house:
        answer.reading += f" {jokers_spent(house)}"
    elif house.jokers_until_bid and house.wilds and len(bids) == 1:
        wilds = house.wild_names
        answer.reading += f" That is if nobody has bid on {wilds}; if anyone has, add --history."
    highest = rules.highest_count(map(len, cups))
    if bid.face not in rules.faces or bid.quantity > highest:
        answer.blocks.append(f"The bid was not legal. {rules.ruling(None, bid, highest).reason}")
    added = " + ".join(map(str, counts))
    compared = "at least" if holds else "less than"
    answer.explain = lambda: [
        f"A die counts if it shows {listed(rules.matching(bid.face), 'or')}.",
        f"{added} = {count}, which is {compared} the {bid.quantity} that were bid.",
    ]
    return answer


def _exact_call(right: bool, players: int, rules: Rules) -> tuple[str, str | None]:
    """What an exact call would have come to, and who would have lost."""
    if EXACT not in rules.challenges(players):
        when = "in palifico" if rules.palifico else "with two players"
        return f"There is no calza {when}.", None
    if not right:
        return "An exact call is wrong: the caller loses.", "caller"
    if not rules.is_calza(EXACT):
        return "An exact call is right: the bidder loses.", "bidder"
    gain = "wins back a lost die" if rules.shed == "loser" else "puts a die away"
    return f"An exact call is right: nobody loses, and the caller {gain} and opens.", None


def _why(cup: Sequence[int], face: int, rules: Rules) -> str:
    """What a cup's count is made of."""
    if rules.is_suite(cup):
        return f"a suite of {len(cup)}, worth one more"
    parts = [Bid(cup.count(face), face).spoken()] if face in cup else []
    if jokers := rules.count_singly(cup, face) - cup.count(face):
        parts.append(counted(jokers, "joker"))
    return " and ".join(parts) or f"no {face}s"
