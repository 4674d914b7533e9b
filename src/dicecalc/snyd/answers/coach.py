"""Snyd's side of a practice game, and the marking of a move."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from dicecalc.core.dice import show_hand
from dicecalc.core.seats import read_place
from dicecalc.core.words import listed
from dicecalc.document import numbers
from dicecalc.document.coach import Mark, marked, reviewed
from dicecalc.document.model import Document
from dicecalc.snyd.answers import GUESSED_CUPS, rules_used, table_words
from dicecalc.snyd.answers.card import card_turn
from dicecalc.snyd.answers.lessons import lessons
from dicecalc.snyd.answers.what_if import move_words
from dicecalc.snyd.notation import EXACT, Bid, Move, read_move
from dicecalc.snyd.play.advice import losing_chances
from dicecalc.snyd.play.coach import own_turns, wins_now
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.round import Round
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.situation import Situation

BASIS = (
    "The costs are the advice's estimates, learnt against programs and not people; for two players "
    "under solved rules they are against a strong opponent."
)


def mark(seat: Seat, move: Move) -> Mark:
    """How the move compares with the advice and with the card."""
    card_move, sums = card_turn(seat)
    mix, loses = losing_chances(seat, [move, card_move])
    when = f"After {seat.last}" if seat.last else "Opening"
    what = f"you bid {move}" if isinstance(move, Bid) else f"you called {move}"
    why = partial(lessons, seat, move)
    return marked((when, what), move, mix, loses, (card_move, sums), move_words, why)


class SnydTutor(NamedTuple):
    contest: SnydContest
    basis: str = BASIS
    read: Callable[[str], Move] = read_move
    mark: Callable[[Seat, Move], Mark] = mark

    def moves(self) -> str:
        rules = self.contest.rules
        calls = "bluff, or exact" if rules.exact_call else "bluff"
        how = f"Type a bid, such as five 4s; or {calls}."
        if rules.perudo and not rules.palifico:
            return f"No round is palifico. {how}"
        return how

    def dealt(self, round: Round, names: Sequence[str]) -> str:
        rivals = zip(names[1:], round.cups[1:], strict=True)
        cups = listed(f"{name} has {size}" for name, size in rivals if size)
        return f"You hold {show_hand(round.hands[0])}. {cups}."

    def prompt(self, seat: Seat) -> str:
        return f"Your move ({show_hand(seat.hand)})"

    def told(self, before: Round, after: Round) -> str:
        return f"call {after.challenge}" if after.challenge else f"bid {after.bids[-1]}"

    def warning(self, seat: Seat, move: Move) -> str:
        """Why a call is sure to lose, if the player's own dice show that it is."""
        if isinstance(move, Bid) or not seat.last or seat.legal_moves() == [move]:
            return ""
        held = seat.holds(seat.last.face)
        if move == EXACT and seat.is_impossible(seat.last):
            return f"{seat.last} cannot be true, so calling exact loses at once."
        is_lost = held > seat.last.quantity if move == EXACT else held >= seat.last.quantity
        if is_lost:
            return f"your own dice count {held} for {seat.last.face}s, so that call loses at once."
        return ""

    def card(self, seat: Seat) -> tuple[Move, str, str]:
        move, sums = card_turn(seat)
        return move, move_words(move), sums

    def odds(self, seat: Seat) -> str:
        bids = [*seat.history[-1:], *seat.lowest_raises()]
        if not seat.last:
            bids = [Bid(max(round(seat.expects(bid.face)), 1), bid.face) for bid in bids]
        chances = ", ".join(f"{bid} {numbers.percent(wins_now(seat, bid), 0)}" for bid in bids)
        basis = ", going by the bids" if seat.last else ""
        return f"How often each is true{basis}: {chances}."

    def ended(self, round: Round, names: Sequence[str]) -> str:
        bid = round.bids[-1]
        showdown = round.rules.after(round.bids).showdown(bid, filter(None, round.hands))
        count = sum(showdown.counts)
        players = zip(names, round.hands, strict=True)
        cups = ", ".join(f"{name} {show_hand(hand)}" for name, hand in players if hand)
        loser = "Nobody" if round.loser is None else names[round.loser]
        return f"The cups come up: {cups}. That is {count} for {bid}. {loser} lost the round."


def review(asked: Situation, moves: Sequence[Move], place: object) -> Document:
    """Marks each move that the player at `place` made in one round."""
    table = asked.with_usual_cups()
    players = len(table.cups)
    turn = read_place(place, players)
    marks = [mark(seat, move) for seat, move in own_turns(table, moves, turn)]
    guess = "" if asked.split_known else f" {GUESSED_CUPS}"
    said = f"{table_words(table)}{guess} You were seat {turn} of {players}, from the opener."
    answer = reviewed(marks, said, BASIS, rules_used(table.rules, bidding=True))
    answer.data["cups_assumed"] = not asked.split_known
    return answer
