"""Tries out a house rule, among players who weigh every kind of move that the referee allows."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from dicecalc.arena.replay import Trial, play_both
from dicecalc.core.played import Played
from dicecalc.core.seats import in_turn
from dicecalc.snyd.notation import Bid, Mix, Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.situation import Clue, Cup, Situation
from dicecalc.snyd.wagers import wager

NEARLY_AS_GOOD = 0.1  # so much less likely to win than the best move
SAFE_OPENING = 0.75
BLIND_BIDS = Fraction(1, 4)  # the rest are taken to name the bidder's best face


def try_rules(before: Situation, after: Situation, trial: Trial) -> Played:
    """Every game starts with cups of the table's sizes, freshly shaken."""
    start = starting_cups(before)
    old = SnydContest(before.rules, start)
    new = SnydContest(after.rules, start)
    lasts_one_round = before.rules.palifico or after.rules.palifico
    return play_both(old, new, all_rounder, trial, whole_games=not lasts_one_round)


def starting_cups(table: Situation) -> list[int]:
    return [size for size in (table.own.size, *in_turn(table.sizes)) if size]


def all_rounder(seat: Seat) -> Mix:
    """Any move that is about the likeliest to win if the cups come up now."""
    bids = seat.lowest_raises()
    if not seat.history:
        bids = [_opening(seat, bid) for bid in bids]
    moves: list[Move] = [*seat.calls(), *bids]
    chances = {move: _wins(seat, move) for move in moves}
    enough = max(chances.values()) - NEARLY_AS_GOOD
    return {move: 1 for move, chance in chances.items() if chance >= enough}


def _opening(seat: Seat, bid: Bid) -> Bid:
    """The highest safe bid on this face, or else the lowest."""
    quantity = bid.quantity
    while _wins(seat, Bid(quantity + 1, bid.face)) >= SAFE_OPENING:
        quantity += 1
    return Bid(quantity, bid.face)


def _wins(seat: Seat, move: Move) -> float:
    """The chance that a move wins if the cups come up now."""
    bet = wager(move, seat.last)
    bids = (*seat.history, move) if isinstance(move, Bid) else seat.history
    rules = seat.rules.after(bids)
    held = rules.count(tuple(filter(None, seat.hand)), bet.face)
    was_named = seat.last is not None and seat.last.face == bet.face
    bidder, *rest = seat.others if was_named else (0, *seat.others)
    tails = _tails(rules, bet.face, bidder, tuple(sorted(rest)))
    too_many = 0 if bet.most is None else _at_least(tails, bet.most + 1 - held)
    return _at_least(tails, bet.least - held) - too_many


def _at_least(tails: Sequence[float], count: int) -> float:
    return tails[max(count, 0)] if count < len(tails) else 0


@lru_cache(maxsize=2**14)
def _tails(rules: Rules, face: int, bidder: int, rest: tuple[int, ...]) -> list[float]:
    """The chance that the other cups count at least 0, 1, 2, ...

    `bidder` is the size of the cup that has just named this face, or 0 if none has.
    """
    cups = [Cup(size) for size in rest]
    if bidder:
        cups.append(Cup(bidder, clue=Clue(rules, face, bluff_rate=BLIND_BIDS)))
    tally = exact.cups_tally(cups, face, rules)
    return [ways / tally.total for ways in tally.tails()]
