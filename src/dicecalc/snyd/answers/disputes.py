"""Answers that settle an argument: was it legal, what does it convert to, and who won."""

from collections.abc import Sequence

from dicecalc.core import limits
from dicecalc.core.dice import show_hand
from dicecalc.core.evidence import Rolls
from dicecalc.core.words import counted, listed
from dicecalc.document import blocks, numbers
from dicecalc.document.blocks import Chance
from dicecalc.document.model import Document
from dicecalc.document.simulation import add_simulation
from dicecalc.snyd import odds
from dicecalc.snyd.advice import Wager
from dicecalc.snyd.answers import rules_used, table_words
from dicecalc.snyd.answers.working import bid_working
from dicecalc.snyd.bidder import BLIND
from dicecalc.snyd.crosscheck import roll_wagers
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.rules import JOKER, Rules, converted
from dicecalc.snyd.table import Table


def legality(
    last: Bid | None, bid: Bid, table: Table | None, rules: Rules, explain: bool
) -> Document:
    highest = table.highest_count(rules) if table else None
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
    if lowest and not legal:
        answer.blocks.append(f"The lowest legal bid on each face: {listed(lowest)}.")
    if explain:
        order = ", ".join(f"{face}s" for face in rules.faces if face != JOKER or not rules.perudo)
        answer.working = [f"The faces, from low to high: {order}."]
        if lowest and legal:
            answer.working.append(f"The lowest legal bid on each face: {listed(lowest)}.")
    return answer


def conversion(
    bid: Bid, table: Table | None, rules: Rules, rolls: Rolls | None, explain: bool
) -> Document:
    to = converted(bid)
    legal, reason = rules.ruling(bid, to, table.highest_count(rules) if table else None)
    any_face = " (or as many of a higher face)" if bid.face == JOKER else ""
    if not legal and (table is None or bid.quantity <= table.highest_count(rules)):
        reason = f"It would take {to}. {reason}"
    answer = Document(
        f"{bid} converts to {to}{any_face}" if legal else f"{bid} cannot be converted",
        rules_used(rules, bidding=True),
        reason,
        data={"bid": str(bid), "to": str(to) if legal else None, "reason": reason},
    )
    if explain:
        n = bid.quantity
        answer.working = [
            f"2 x {n} + 1 = {to.quantity}."
            if bid.face == JOKER
            else f"{n} / 2 = {n // 2}{'.5' * (n % 2)}, which rounds up to {to.quantity}."
        ]
    if table:
        if rolls:
            rolls.check(table.unseen)
        sides = [bid, to] if legal else [bid]
        if legal and bid.face == JOKER and (table.hand or rules.suites):  # then faces differ
            sides += [to._replace(face=face) for face in rules.faces if face > to.face]
        tallies = {side.face: odds.table_tally(table, side.face, rules) for side in sides}
        chances = dict(odds.chances(sides, tallies))
        rows: list[list[blocks.Cell]] = [
            [str(side), Chance(chance), numbers.aside(chance).strip()]
            for side, chance in chances.items()
        ]
        answer.blocks += [table_words(table), blocks.Table(rows, ["Bid", "Holds", ""], "lrl")]
        answer.data["bids"] = [{"bid": str(side), "at_least": chances[side]} for side in sides]
        answer.records = "bids"
        if rolls:
            add_simulation(
                answer, roll_wagers([Wager.on(bid)], tallies, table, rules, BLIND, rolls)
            )
        for side in sides[:2] if explain else []:
            answer.working += [blocks.Heading(str(side)), *bid_working(side, table, rules, BLIND)]
    return answer


def showdown(bid: Bid, cups: Sequence[Sequence[int]], rules: Rules, explain: bool) -> Document:
    limits.DICE.check(sum(map(len, cups)))
    counts = [rules.count(cup, bid.face) for cup in cups]
    count = sum(counts)
    holds, exact = count >= bid.quantity, count == bid.quantity
    loser = "challenger" if holds else "bidder"
    sheds = (
        "The loser gives up a die."
        if rules.shed == "loser"
        else "The loser keeps all dice and opens; everyone else puts one away."
    )
    rows: list[list[blocks.Cell]] = [
        [show_hand(cup), each, _why(cup, bid.face, rules)]
        for cup, each in zip(cups, counts, strict=True)
    ]
    answer = Document(
        f"{bid.spoken().capitalize()} {'holds' if holds else 'fails'}: the cups count {count}",
        rules_used(rules),
        f"On a bluff call the {'bidder' if holds else 'challenger'} wins, and the {loser} loses.",
        [blocks.Table(rows, ["Cup", "Counts", ""], "lrl"), sheds],
        data={"bid": str(bid), "count": count, "holds": holds, "exact": exact, "loser": loser},
        records="cups",
    )
    answer.data["cups"] = [
        {"hand": show_hand(cup), "count": each, "suite": rules.is_suite(cup)}
        for cup, each in zip(cups, counts, strict=True)
    ]
    if rules.exact_call:
        missed = "bidder" if exact else "caller"
        answer.reading += f" An exact call is {'right' if exact else 'wrong'}: the {missed} loses."
        answer.data["exact_call_loser"] = missed
    highest = rules.highest_count(map(len, cups))
    if bid.face not in rules.faces or bid.quantity > highest:
        answer.blocks.append(f"The bid was not legal. {rules.ruling(None, bid, highest).reason}")
    if explain:
        answer.working = [
            f"A die counts if it shows {listed(rules.matching(bid.face), 'or')}.",
            f"{' + '.join(map(str, counts))} = {count}, which is "
            f"{'at least' if holds else 'less than'} the {bid.quantity} that were bid.",
        ]
    return answer


def _why(cup: Sequence[int], face: int, rules: Rules) -> str:
    if rules.is_suite(cup):
        return f"a suite of {len(cup)}, worth one more"
    parts = [Bid(cup.count(face), face).spoken()] if face in cup else []
    if jokers := rules.count_singly(cup, face) - cup.count(face):
        parts.append(counted(jokers, "joker"))
    return " and ".join(parts) or f"no {face}s"
