"""What to do now, and why."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from dicecalc import kept
from dicecalc.core import limits
from dicecalc.core.evidence import Estimate
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chance, Heading, Table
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
from dicecalc.snyd.answers.what_if import move_words
from dicecalc.snyd.answers.working import bid_working
from dicecalc.snyd.notation import Bid, Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.play.advice import Advice, Hint, is_solved, shortfall
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.solved import can_solve, show_sizes

_INSTALL = "run pip install '.[solve]' in your clone of dicecalc"
# A bid that is this sure and still loses this often needs a word of explanation.
_ALL_BUT_TRUE = 0.95
_LOSES_OFTEN = 0.4
_ROUND_UP = 0.05  # so that a bound with one decimal still holds


def advice_answer(advice: Advice) -> Document:
    situation = advice.situation
    last = situation.last
    common = followable(advice.mix)
    explained = last or next(iter(advice.true))
    tallies = exact.table_tallies(situation, [explained.face])
    return Document(
        mix_words(common, move_words),
        rules_used(situation.rules, bidding=True),
        _reading(advice),
        list(_blocks(advice, common)),
        data=play_data(advice.mix, advice.loses)
        | {
            "true": advice.true[last] if last else None,
            "solved": is_solved(advice.seat),
            "cups_assumed": advice.cups_assumed,
            "cups": [len(advice.seat.hand), *advice.seat.others],
            "suggests": [{**hint._asdict(), "bid": str(hint.bid)} for hint in advice.hints],
        },
        records="play other_moves",
        recommends=True,
        explain=partial(_working, advice, explained),
        roll=partial(roll_moves, situation, [explained], tallies),
    )


def _blocks(advice: Advice, common: Mapping[Move, float]) -> Iterator[Block]:
    """`common` is the part of the mix that a person can follow."""
    seat = advice.seat
    if last := advice.situation.last:
        chance = numbers.percent(advice.true[last], 0)
        yield f"{_suggested(advice)} That makes {last} true {chance} of the time."
    bids = [move for move in common if isinstance(move, Bid)]
    bluffs = [bid for bid in bids if None not in seat.hand and not seat.holds(bid.face)]
    if bluffs:
        yield (
            f"{listed(bluffs, 'or')} is a bluff: you hold none. It hides your hand, and whoever "
            "raises on that face counts on dice that you do not have."
        )
    yield _moves_table(advice, common)
    yield from by_the_clock(common, move_words)
    basis = _solved_basis(seat) if is_solved(seat) else _estimated_basis(advice)
    if _a_true_bid_often_loses(advice):
        basis = f"Even a true bid loses if the bidding comes back to you too high. {basis}"
    yield basis
    if advice.slip and advice.slip.matters:
        yield slip_words(advice.slip.bid, advice.slip.cost)


def _moves_table(advice: Advice, common: Mapping[Move, float]) -> Table:
    """The moves to make and those never to make. The rare ones in the mix are left out."""
    moves: dict[str, tuple[float, list[Cell]]] = {}
    for move, loses in advice.loses.items():
        if move in common or move not in advice.mix:
            true = Chance(advice.true[move], 0) if isinstance(move, Bid) else ""
            moves[move_words(move)] = common.get(move, 0), [true, numbers.percent(loses, 0)]
    return Table(move_rows(moves), ["Move", "How often", "True", "You lose"])


def _a_true_bid_often_loses(advice: Advice) -> bool:
    bids = [move for move in advice.mix if isinstance(move, Bid)]
    sure = [bid for bid in bids if advice.true.get(bid, 0) > _ALL_BUT_TRUE]
    return any(advice.loses[bid] > _LOSES_OFTEN for bid in sure)


def player_answer(advice: Advice, player: str) -> Document:
    """What one of the named players would do."""
    sums = ""
    if player == "card":
        _, sums = card_turn(advice.seat)
    lot = by_the_clock(followable(advice.mix), move_words)
    return by_player(advice_answer(advice), player, sums, lot)


def slip_words(bid: Bid, cost: float) -> str:
    return (
        f"Best play would not have bid your {bid}: it added about {numbers.decimal(100 * cost, 0)} "
        "points to your chance of losing. This makes the best of it."
    )


def _reading(advice: Advice) -> str:
    situation = advice.situation
    said = [table_words(situation)]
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
    opener_has_one_die = seat.cups[0] == 1
    faces_bid = {bid.face for bid in seat.history}
    return opener_has_one_die and len(seat.cups) > 2 and len(faces_bid) <= 1


def _suggested(advice: Advice) -> str:
    """What the bids suggest about each face that was bid."""
    by_face: dict[int, list[Hint]] = {}
    for hint in advice.hints:
        by_face.setdefault(hint.bid.face, []).append(hint)
    held = listed([_held(face, hints) for face, hints in by_face.items()])
    if is_solved(advice.seat):
        return f"If they are strong, {held}."
    return f"The bids suggest that {held}."


def _held(face: int, hints: Sequence[Hint]) -> str:
    if len(hints) == 1:
        who = f"the player who bid {hints[0].bid} holds"
    else:
        who = f"the {len(hints)} players who bid {face}s hold"
    likely = numbers.decimal(sum(hint.likely for hint in hints), 1)
    usual = numbers.decimal(sum(hint.usual for hint in hints), 1)
    dice = counted(sum(hint.dice for hint in hints), "die", "dice")
    return f"{who} about {likely} that count ({usual} is usual for {dice})"


def _solved_basis(seat: Seat) -> str:
    points = numbers.decimal(100 * shortfall(seat) + _ROUND_UP, 1)
    said = (
        "The figures are against a strong opponent. Played from the opening, this way is "
        f"proved to be within {points} points of best play."
    )
    if seat.cups == (5, 5) and seat.rules.for_two() == Rules() and _card_loses_less_at_5v5():
        said += " At 5v5 the card wins more from simple programs."
    return said


def _card_loses_less_at_5v5() -> bool:
    losses = kept.group("snyd-league", "5v5")
    card = Estimate(*losses["card"]["mean"])
    advice = Estimate(*losses["advice"]["mean"])
    return card.high < advice.low


def _estimated_basis(advice: Advice) -> str:
    said = (
        "The chances to lose the round are estimates. They hold among simple programs; against "
        "players as good as this advice you lose a little more."
    )
    seat = advice.seat
    if len(seat.cups) != 2 or None in seat.hand:
        return said
    if (
        seat.history
        and not seat.rules.ruling(None, seat.history[0], advice.situation.highest).legal
    ):
        return said
    said += " This round for two is unsolved, so a sharp player could beat the advice."
    if max(seat.cups) <= limits.SOLVED_DICE.most:
        command = RULEBOOK.command(seat.rules, f"solve {show_sizes(seat.cups)}")
        install = "" if can_solve(seat.cups) else f", {_INSTALL}, and then"
        said += f" To solve it once and for all{install}: {command}"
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
