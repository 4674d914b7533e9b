"""What to do now, and why."""

from collections.abc import Sequence
from functools import partial

from dicecalc import kept
from dicecalc.core import limits
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Chance, Heading, Table
from dicecalc.document.model import Document
from dicecalc.document.moves import (
    by_player,
    by_the_clock,
    followable,
    mix_words,
    move_rows,
    play_data,
)
from dicecalc.snyd.answers import GUESSED_CUPS, jokers_spent, rules_used, table_words
from dicecalc.snyd.answers.card import card_turn
from dicecalc.snyd.answers.odds import bid_working
from dicecalc.snyd.answers.what_if import move_words
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.odds import exact
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.play.advice import Advice, Hint, is_solved, shortfall
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.solved import can_solve

_INSTALL = "run pip install '.[solve]' in your clone of dicecalc"


def advice_answer(advice: Advice) -> Document:
    situation, _, seat, mix, loses, true, hints, slip = advice
    common = followable(mix)
    rows = move_rows(
        {
            move_words(move): (
                common.get(move, 0),
                [
                    Chance(true[move], 0) if isinstance(move, Bid) else "",
                    numbers.percent(loses[move], 0),
                ],
            )
            for move in loses
            if move in common or move not in mix
        }
    )
    blocks: list[Block] = [Table(rows, ["Move", "How often", "True", "You lose"]), _basis(advice)]
    if last := situation.last:
        chance = f"That makes {last} true {numbers.percent(true[last], 0)} of the time."
        blocks.insert(0, " ".join([_suggested(hints, is_solved(seat)), chance]))
    made = [move for move in common if isinstance(move, Bid)]
    if bluffs := [bid for bid in made if all(seat.hand) and not seat.holds(bid.face)]:
        blocks.insert(
            -2,
            f"{listed(bluffs, 'or')} is a bluff: you hold none. It hides your hand, and whoever "
            "raises on that face counts on dice that you do not have.",
        )
    if any(true.get(move, 0) > 0.95 and loses[move] > 0.4 for move in mix if isinstance(move, Bid)):
        blocks[-1] = (
            f"Even a true bid loses if the bidding comes back to you too high. {blocks[-1]}"
        )
    blocks[-1:-1] = by_the_clock(common, move_words)
    if slip and slip.matters:
        blocks.append(slip_words(slip.bid, slip.cost))
    first = last or next(iter(true))
    return Document(
        mix_words(common, move_words),
        rules_used(situation.rules, bidding=True),
        _reading(advice),
        blocks,
        data=play_data(mix, loses)
        | {
            "true": last and true[last],
            "solved": is_solved(seat),
            "cups_assumed": advice.cups_assumed,
            "cups": [len(seat.hand), *seat.others],
            "suggests": [{**hint._asdict(), "bid": str(hint.bid)} for hint in hints],
        },
        records="play other_moves",
        recommends=True,
        explain=partial(_working, advice, first),
        roll=partial(roll_moves, situation, [first], exact.table_tallies(situation, [first.face])),
    )


def player_answer(advice: Advice, player: str) -> Document:
    sums = card_turn(advice.seat)[1] if player == "card" else ""
    lot = by_the_clock(followable(advice.mix), move_words)
    return by_player(advice_answer(advice), player, sums, lot)


def slip_words(bid: Bid, cost: float) -> str:
    return (
        f"Best play would not have bid your {bid}: it added about {numbers.decimal(100 * cost, 0)} "
        "points to your chance of losing. This makes the best of it."
    )


def _reading(advice: Advice) -> str:
    situation, said = advice.situation, [table_words(advice.situation)]
    if advice.cups_assumed:
        said.append(GUESSED_CUPS)
    if not situation.own.size:
        said.append("With --hand, the advice is far better.")
    if len(situation.bids) == 1:
        ruling = situation.rules.ruling(None, situation.bids[0], situation.highest)
        said.append(
            f"{situation.last} is taken as the opening; if it was not, give every bid."
            if ruling.legal
            else f"{ruling.reason} Check the table, and give every bid."
        )
    if situation.rules.perudo and not situation.rules.palifico and _may_be_palifico(advice.seat):
        said.append("If the opener has just come down to one die, add --palifico.")
    if situation.counting != situation.rules:
        said.append(jokers_spent(situation.rules))
    return " ".join(said)


def _may_be_palifico(seat: Seat) -> bool:
    return seat.cups[0] == 1 and len(seat.cups) > 2 and len({bid.face for bid in seat.history}) < 2


def _suggested(hints: Sequence[Hint], strong: bool) -> str:
    said = []
    for face in dict.fromkeys(hint.bid.face for hint in hints):
        some = [hint for hint in hints if hint.bid.face == face]
        likely, usual = sum(hint.likely for hint in some), sum(hint.usual for hint in some)
        who = f"the {len(some)} players who bid {face}s hold"
        if len(some) == 1:
            who = f"the player who bid {some[0].bid} holds"
        dice = counted(sum(hint.dice for hint in some), "die", "dice")
        usually = f"{numbers.decimal(usual, 1)} is usual for {dice}"
        said.append(f"{who} about {numbers.decimal(likely, 1)} that count ({usually})")
    return f"{'If they are strong,' if strong else 'The bids suggest that'} {listed(said)}."


def _basis(advice: Advice) -> str:
    seat = advice.seat
    if is_solved(advice.seat):
        points = numbers.decimal(100 * shortfall(seat) + 0.05, 1)
        said = (
            "The figures are against a strong opponent. Played from the opening, this way is "
            f"proved to be within {points} points of best play."
        )
        losses = kept.group("snyd-league", "5v5")
        measured = seat.cups == (5, 5) and seat.rules.for_two() == Rules()
        if measured and losses["card"]["mean"][2] < losses["advice"]["mean"][1]:
            said += " At 5v5 the card wins more from simple programs."
        return said
    said = (
        "The chances to lose the round are estimates. They hold among simple programs; against "
        "players as good as this advice you lose a little more."
    )
    legal = (
        not seat.history or seat.rules.ruling(None, seat.history[0], advice.situation.highest).legal
    )
    if len(cups := seat.cups) == 2 and None not in seat.hand and legal:
        said += " This round for two is unsolved, so a sharp player could beat the advice."
        if max(cups) <= limits.SOLVED_DICE.most:
            command = RULEBOOK.command(seat.rules, f"solve {cups[0]}v{cups[1]}")
            first = "" if can_solve(cups) else f", {_INSTALL}, and then"
            said += f" To solve it once and for all{first}: {command}"
    return said


def _working(advice: Advice, bid: Bid) -> list[Block]:
    weighed = (
        "A raise loses if the next player calls and it is false, or if the bidding comes back to "
        "you too high. "
    )
    if is_solved(advice.seat):
        weighed += "Each is played out against a strong opponent, to whom this mix is a best reply."
    else:
        weighed += (
            "A small neural network estimates that, from how likely the raise is, how likely it "
            "looks to the others, and what it leaves them. Moves that are nearly as good as the "
            "best are mixed, so that a bid does not give your hand away."
        )
    holds = [Heading(f"Does {bid} hold?"), *bid_working(bid, advice.situation)]
    return [*holds, Heading("Which move?"), weighed]
