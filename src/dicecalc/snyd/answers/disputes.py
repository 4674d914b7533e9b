"""Answers that settle an argument: was it legal, what does it convert to, and who won."""

from collections.abc import Sequence
from functools import partial

from dicecalc.core.dice import show_hand
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chance, Heading, Table
from dicecalc.document.model import Document
from dicecalc.snyd.answers import jokers_spent, rules_used, table_words
from dicecalc.snyd.answers.odds import bid_working
from dicecalc.snyd.notation import EXACT, Bid
from dicecalc.snyd.odds.bids import Listing
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.rules import HALVING, ONES, Rules


def legality(last: Bid | None, bid: Bid, highest: int | None, rules: Rules) -> Document:
    legal, reason = rules.ruling(last, bid, highest)
    move = f"follow {last}" if last else "open a round"
    answer = Document(
        f"{'Legal' if legal else 'Not legal'}: {bid} may {'' if legal else 'not '}{move}",
        rules_used(rules, bidding=True),
        reason,
        data={
            "after": last and str(last),
            "bid": str(bid),
            "legal": legal,
            "reason": reason,
            "highest": highest,
        },
        holds=legal,
    )
    if highest is not None and bid.quantity <= highest:
        answer.blocks.append(f"The cups can show up to {highest}.")
    lowest = rules.lowest_raises(last, highest)
    hint = [f"The lowest legal bid on each face: {listed(lowest)}."] if lowest else []
    order = ", ".join(f"{face}s" for face in rules.faces if face != ONES or not rules.perudo)
    answer.blocks += [] if legal else hint
    answer.explain = lambda: [f"The faces, from low to high: {order}.", *(hint if legal else [])]
    return answer


def conversion(bid: Bid, highest: int | None, rules: Rules, sides: Listing | None) -> Document:
    to, n = rules.converted(bid), bid.quantity
    legal, reason = rules.ruling(bid, to, highest)
    any_face = " (or as many of a higher face)" if bid.face == ONES else ""
    if not legal and (highest is None or n <= highest):
        reason = f"It would take {to}. {reason}"
    half = f"{n // 2}.5" if n % 2 else n // 2
    sum_ = f"{n} / 2 = {half}; {HALVING[rules.halving]}, that is"
    if bid.face == ONES:
        sum_ = f"2 x {n}{' + 1' if to.quantity % 2 else ''} ="

    def working() -> list[Block]:
        blocks: list[Block] = [f"{sum_} {to.quantity}."]
        if sides:
            for side in list(sides.chances)[:2]:
                blocks += [Heading(str(side)), *bid_working(side, sides.situation)]
        return blocks

    answer = Document(
        f"{bid} converts to {to}{any_face}" if legal else f"{bid} cannot be converted",
        rules_used(rules, bidding=True),
        reason,
        data={"bid": str(bid), "to": str(to) if legal else None, "reason": reason},
        explain=working,
    )
    if sides:
        situation, chances, _, tallies = sides
        rows: list[list[Cell]] = [
            [str(side), Chance(chance), numbers.aside(chance).strip()]
            for side, chance in chances.items()
        ]
        answer.blocks += [table_words(situation), Table(rows, ["Bid", "Holds", ""], "lrl")]
        answer.data["bids"] = [{"bid": str(side), "at_least": chances[side]} for side in chances]
        answer.records, answer.roll = "bids", partial(roll_moves, situation, [bid], tallies)
    return answer


def verdict(cups: Sequence[Sequence[int]], bids: Sequence[Bid], house: Rules) -> Document:
    rules = house.after(bids)
    bid, counts, holds, exact = rules.showdown(bids[-1], cups)
    count, loser = sum(counts), "challenger" if holds else "bidder"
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
        f"On a bluff call the {'bidder' if holds else 'challenger'} wins, and the {loser} loses.",
        [Table(rows, ["Cup", "Counts", ""], "lrl"), sheds],
        data={"bid": str(bid), "count": count, "holds": holds, "exact": exact, "loser": loser},
        records="cups",
    )
    answer.data["cups"] = records
    if rules.exact_call:
        said, answer.data["exact_call_loser"] = _exact_call(exact, len(cups), rules)
        answer.reading += f" {said}"
    if rules != house:
        answer.reading += f" {jokers_spent(house)}"
    elif house.jokers_until_bid and house.wilds and not bids[1:]:
        wilds = house.wild_names
        answer.reading += f" That is if nobody has bid on {wilds}; if anyone has, add --history."
    highest = rules.highest_count(map(len, cups))
    if bid.face not in rules.faces or bid.quantity > highest:
        answer.blocks.append(f"The bid was not legal. {rules.ruling(None, bid, highest).reason}")
    answer.explain = lambda: [
        f"A die counts if it shows {listed(rules.matching(bid.face), 'or')}.",
        f"{' + '.join(map(str, counts))} = {count}, which is "
        f"{'at least' if holds else 'less than'} the {bid.quantity} that were bid.",
    ]
    return answer


def _exact_call(right: bool, players: int, rules: Rules) -> tuple[str, str | None]:
    """What an exact call would have come to, and who would have lost."""
    if EXACT not in rules.challenges(players):
        return f"There is no calza {'in palifico' if rules.palifico else 'with two players'}.", None
    if not right:
        return "An exact call is wrong: the caller loses.", "caller"
    if not rules.is_calza(EXACT):
        return "An exact call is right: the bidder loses.", "bidder"
    gain = "wins back a lost die" if rules.shed == "loser" else "puts a die away"
    return f"An exact call is right: nobody loses, and the caller {gain} and opens.", None


def _why(cup: Sequence[int], face: int, rules: Rules) -> str:
    if rules.is_suite(cup):
        return f"a suite of {len(cup)}, worth one more"
    parts = [Bid(cup.count(face), face).spoken()] if face in cup else []
    if jokers := rules.count_singly(cup, face) - cup.count(face):
        parts.append(counted(jokers, "joker"))
    return " and ".join(parts) or f"no {face}s"
