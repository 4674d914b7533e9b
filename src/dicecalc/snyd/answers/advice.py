"""What to do next."""

from dicecalc.core.evidence import Rolls
from dicecalc.document import blocks, numbers
from dicecalc.document.blocks import Block, Chance, Heading
from dicecalc.document.model import Document
from dicecalc.document.moves import add_flips
from dicecalc.document.simulation import add_simulation
from dicecalc.snyd import odds
from dicecalc.snyd.advice import BLUFF, EXACT, Advice, advise
from dicecalc.snyd.answers import rules_used, table_data, table_words
from dicecalc.snyd.answers.working import bid_working
from dicecalc.snyd.bidder import Bidder
from dicecalc.snyd.crosscheck import roll_wagers
from dicecalc.snyd.notation import Bid, read_bid
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.table import Table


def next_move(
    last: Bid | None, table: Table, rules: Rules, bidder: Bidder, rolls: Rolls | None, explain: bool
) -> Document:
    if rolls:
        rolls.check(table.unseen)
    advice = advise(last, table, rules, bidder)
    chances = {move.name: move.chance(advice.bluff_rate) for move in advice.moves}
    best = advice.moves[0].name
    header = ["Move", "Wins"]
    rows: list[list[blocks.Cell]] = [[_words(n).capitalize(), Chance(chances[n])] for n in chances]
    if advice.informed:
        header.append("If best face" if bidder.blind else "If blind")
        for row, move in zip(rows, advice.moves, strict=True):
            row.append(Chance(move.informed if bidder.blind else move.blind))
    answer = Document(
        f"{_words(best).capitalize()}: it wins {numbers.percent(chances[best])} of the time if the "
        "cups come up now",
        rules_used(rules, bidding=True),
        table_words(table) + f" This assumes that {bidder.assumption(rules)}." * bool(last),
        [blocks.Table(rows, header)],
        data={
            "after": last and str(last),
            "moves": [
                {"move": move.name, "chance": chances[move.name], "if_blind": move.blind}
                for move in advice.moves
            ],
        }
        | table_data(table, bidder, rules),
        records="moves",
    )
    if advice.informed:
        add_flips(answer, advice.moves, _words, "bid")
    elif not last:
        answer.data["assumption"] = "the next player calls bluff at once"
        answer.blocks.append(
            "Each is the highest opening at its level of safety, if the next player calls bluff "
            "at once. A higher one leaves them less room."
        )
    elif not table.knows_bidder_cup and table.others:
        answer.blocks.append(
            "A bidder has seen their dice, so the bid is usually safer than this. Give the cups, "
            "such as --others 4,4,4, to allow for that."
        )
    if rolls:
        wagers = [advice.wagers[name] for name in chances]
        tallies = {w.face: odds.table_tally(table, w.face, rules, bidder) for w in wagers}
        add_simulation(answer, roll_wagers(wagers, tallies, table, rules, bidder, rolls))
    if explain:
        answer.working = _working(last, advice, table, rules, bidder)
    return answer


def _words(move: str) -> str:
    return f"call {move}" if move in (BLUFF, EXACT) else f"bid {move}"


def _working(
    last: Bid | None, advice: Advice, table: Table, rules: Rules, bidder: Bidder
) -> list[Block]:
    working: list[Block] = []
    if last:
        tally = odds.table_tally(table, last.face, rules, bidder)
        holds, above = (tally.at_least(last.quantity + more) for more in (0, 1))
        working += [Heading(f"Does {last} hold?"), *bid_working(last, table, rules, bidder)]
        shown = [numbers.fraction(each) for each in (holds, 1 - holds, above, holds - above)]
        working.append("Calling bluff wins otherwise: 1 - {} = {}.".format(*shown))
        if rules.exact_call:
            working.append(
                "Calling exact wins if it holds and one more does not: {0} - {2} = {3}.".format(
                    *shown
                )
            )
    for move in [move for move in advice.moves if move.name not in (BLUFF, EXACT)][:1]:
        working += [
            Heading(f"Does {move.name} hold?"),
            *bid_working(read_bid(move.name), table, rules, bidder),
        ]
    return working
