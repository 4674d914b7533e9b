"""The move that wins most if the cups come up now."""

from functools import partial

from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chance, Heading, Table
from dicecalc.document.model import Document
from dicecalc.document.moves import add_flips
from dicecalc.snyd.answers import assumption, rules_used, table_data, table_words
from dicecalc.snyd.answers.working import bid_working
from dicecalc.snyd.notation import BLUFF, EXACT, Bid, Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.play.what_if import WhatIf
from dicecalc.snyd.wagers import wager


def what_if_answer(found: WhatIf) -> Document:
    situation, prospects, chances, compared = found
    last = situation.last
    best = prospects[0].move
    reading = table_words(situation)
    if last:
        reading += f" This assumes that {assumption(situation)}."
    faces = [wager(move, last).face for move in chances]
    answer = Document(
        f"{move_words(best).capitalize()}: it wins {numbers.percent(chances[best])} of the time if "
        "the cups come up now",
        rules_used(situation.rules, bidding=True),
        reading,
        [_moves_table(found)],
        data={
            "after": str(last) if last else None,
            "moves": [
                {"move": str(each.move), "chance": chances[each.move], "if_blind": each.blind}
                for each in prospects
            ],
        }
        | table_data(situation),
        records="moves",
        recommends=True,
        explain=partial(_working, found),
        roll=lambda rolls: roll_moves(
            situation, list(chances), exact.table_tallies(situation, faces), rolls
        ),
    )
    if compared:
        add_flips(answer, prospects, move_words, "bid")
    elif not last:
        answer.data["assumption"] = "the next player calls bluff at once"
        answer.blocks.append(
            "Of equally safe openings, only the highest is shown. The next player may raise "
            "instead of calling, so even a sure bid can lose."
        )
    elif not situation.split_known:
        answer.blocks.append(
            "A bidder has seen their dice, so the bid is usually safer than this. Give the cups, "
            "with --others, to allow for that."
        )
    return answer


def move_words(move: Move) -> str:
    return f"bid {move}" if isinstance(move, Bid) else f"call {move}"


def _moves_table(found: WhatIf) -> Table:
    """Each move's chance, and beside it the chance under the other assumption, if there is one."""
    header = ["Move", "Wins"]
    rows: list[list[Cell]] = [
        [move_words(move).capitalize(), Chance(chance)] for move, chance in found.chances.items()
    ]
    if found.compared:
        bidder = found.situation.bidder
        is_assumed = bidder and bidder.clue
        header.append("If blind" if is_assumed else "If best face")
        for row, prospect in zip(rows, found.prospects, strict=True):
            row.append(Chance(prospect.blind if is_assumed else prospect.informed))
    return Table(rows, header)


def _working(found: WhatIf) -> list[Block]:
    situation = found.situation
    chances = found.chances
    working: list[Block] = []
    if last := situation.last:
        holds = numbers.fraction(1 - chances[BLUFF])
        bluff = numbers.fraction(chances[BLUFF])
        working += [Heading(f"Does {last} hold?"), *bid_working(last, situation)]
        working.append(f"Calling bluff wins otherwise: 1 - {holds} = {bluff}.")
        if EXACT in chances:
            above = numbers.fraction(1 - chances[BLUFF] - chances[EXACT])
            working.append(
                "Calling exact wins if it holds and one more does not: "
                f"{holds} - {above} = {numbers.fraction(chances[EXACT])}."
            )
    bids = [move for move in chances if isinstance(move, Bid)]
    if bids:
        working += [Heading(f"Does {bids[0]} hold?"), *bid_working(bids[0], situation)]
    return working
