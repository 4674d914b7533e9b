"""The ordinary table, and the best move at it. The cup may pass unshaken.

Its players follow the card, but for the shares below. They peek whenever they accept a call, and
they lift by lot a call that was passed on too, which the card does not.
"""

from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core import limits
from dicecalc.core.arrays import Array
from dicecalc.meier.notation import LIFT, PEEK, RETHROW, ROLL, Act, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.card import by_card, turn
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved.standing import Chosen, Standing
from dicecalc.meier.solved.unshaken import table_of
from dicecalc.solve.unshaken import game
from dicecalc.solve.unshaken.game import OPENING, SHAKE, Graph, Strategy, graph_of
from dicecalc.solve.unshaken.value import LIVES, Valued, valued

LYING = 0.5  # of the poor throws: those under the call, or no better than the even call
SHAKING = 0.25  # of the card's passes are shakes instead
STRAY = 0.05  # of the moves made after a look are any call that is allowed
SUSPICIOUS = 0.15  # of listeners lift every call that under half of throws make
TRUSTING = 0.15  # of listeners lift only when they must
MARGIN = 0.05  # the advice leaves the card only for a move that loses this much less

# At so large a table, nobody is yet the last to accept a call or has seen the dice before.
_ROOMY = limits.SOLVED_PLAYERS.most


class Ordinary(NamedTuple):
    table: Valued
    card: Array  # [position, throw]: the card's own move


class AtOrdinaryTable(Standing):
    """You make the card's move, unless another is clearly better."""

    def __init__(self, seat: Seat) -> None:
        found = ordinary(seat.rules, seat.players)
        super().__init__(seat, found.table)
        self.card = found.card

    def own_moves(self, place: int) -> Array:
        graph = self.graph
        legal = graph.after[place] >= 0
        if not self.seat.last:
            legal[graph.calls :] = False  # the opener has no rethrow
        # Rounded, so that moves that tie do so on every machine.
        lives = np.where(legal, self.move_costs(place)[LIVES].round(9), np.inf)
        card = self.card[place]
        leaves_the_card = lives.min(axis=1) + MARGIN < lives[np.arange(graph.calls), card]
        chosen = np.where(leaves_the_card, lives.argmin(axis=1), card)
        return np.asarray(np.eye(len(legal))[chosen])

    def replies(self) -> Chosen:
        """The card's lifts by lot stay, since without them a bluff would be free."""
        lives = self.answers()
        card = by_card(self.seat)
        usual = max(card, key=card.__getitem__)
        answer = usual if usual in lives else PEEK
        best = min(lives, key=lives.__getitem__)
        if lives[best] + MARGIN < lives[answer] or (best == LIFT and LIFT in card):
            answer = best
        if answer == LIFT:
            return {LIFT: 1}
        by_lot = 0 if usual == LIFT else card.get(LIFT, 0)
        accepted = {move: (1 - by_lot) * often for move, often in self.spelled_out(answer).items()}
        return accepted | {LIFT: by_lot}


@lru_cache(maxsize=limits.SOLVED_PLAYERS.most)  # a game passes through every smaller table
def ordinary(rules: Rules, players: int) -> Ordinary:
    graph = graph_of(table_of(rules, players))
    card = _card_moves(graph, rules)
    strategy = Strategy(_moves(graph, rules, card), _replies(graph, rules))
    return Ordinary(valued(graph, strategy), card)


def _card_moves(graph: Graph, rules: Rules) -> Array:
    """[position, throw]. Where there is no move to make, it holds a shake."""

    @cache
    def asked(call: int, shaken: bool) -> Array:
        seat = Seat(rules, _ROOMY, _history(call, rules))
        seen = (
            seat._replace(have=dice) if shaken else seat._replace(peek=dice) for dice in rules.calls
        )
        return np.array([_number(turn(each)[0], each) for each in seen])

    throws = np.arange(graph.calls)
    moves = np.full((len(graph.call), graph.calls), SHAKE)
    for place, after in enumerate(graph.after):
        if not (after >= 0).any():
            continue
        wished = asked(graph.call[place], graph.shaken[place])
        to = after[wished]
        is_seen_through = graph.knows[to] | ~graph.may[to, game.ACCEPT]
        is_given_up = (to < 0) | (is_seen_through & (throws < graph.call[to]))
        moves[place] = np.where(is_given_up & (after[SHAKE] >= 0), SHAKE, wished)
    return moves


def _history(rank: int, rules: Rules) -> tuple[Said, ...]:
    """The shortest round that has come to this call."""
    return () if rank == OPENING.call else (Said(rules.calls[rank]),)


def _number(move: Choice, seat: Seat) -> int:
    """A move's number on the graph."""
    rules = seat.rules
    if isinstance(move, int):
        return rules.rank(move)
    if move == RETHROW and seat.least:
        return len(rules.calls) + rules.rank(seat.least)
    return SHAKE


def _moves(graph: Graph, rules: Rules, card: Array) -> Array:
    """[position, throw, move]"""
    legal = graph.after >= 0
    moves = np.eye(legal.shape[1])[card] * legal[:, None]
    ranks = np.arange(graph.calls)
    above_even = min(rules.rank(exact.middle_by_chance(rules)) + 1, graph.calls - 1)

    # 1. Some poor throws are told as lies, spread evenly over the better calls.
    for place in np.flatnonzero(graph.shaken):
        good = max(graph.table.need(graph.call[place], shaken=True), above_even)
        moves[place, :good] *= 1 - LYING
        moves[place, :good, ranks[good:]] += LYING / (graph.calls - good)

    # 2. Some passes are shakes instead.
    may_shake = legal[:, SHAKE]
    moves[may_shake] *= 1 - SHAKING
    moves[may_shake, :, SHAKE] += SHAKING

    # 3. A few moves stray to any call.
    calls = legal[:, : graph.calls]
    any_call = calls / np.maximum(calls.sum(axis=1, keepdims=True), 1)
    moves[calls.any(axis=1)] *= 1 - STRAY
    moves[:, :, : graph.calls] += STRAY * any_call[:, None]
    return np.asarray(moves)


def _replies(graph: Graph, rules: Rules) -> Array:
    """[position, move, reply]"""
    is_high = np.array([exact.at_least(call, rules) < Fraction(1, 2) for call in rules.calls])

    @cache
    def lifts(before: int, how: Act) -> Array:
        """How often each call is lifted, if it was made in this way after that one."""
        earlier = _history(before, rules)
        seats = (Seat(rules, _ROOMY, (*earlier, Said(call, how))) for call in rules.calls)
        by_the_card = np.array([by_card(seat).get(LIFT, 0) for seat in seats])
        return np.asarray((1 - SUSPICIOUS - TRUSTING) * by_the_card + SUSPICIOUS * is_high)

    lifted = np.zeros(graph.after.shape)
    lifted[:, : graph.calls] = lifts(OPENING.call, ROLL)  # a pass is heard as an opening is
    for place in np.flatnonzero(graph.shaken):
        before = graph.call[place]
        lifted[place, :SHAKE] = np.r_[lifts(before, ROLL), lifts(before, RETHROW)]

    may = graph.may[graph.after]
    replies = np.zeros(may.shape)
    replies[..., game.CONCEDE] = (1 - lifted) * may[..., game.CONCEDE]
    replies[..., game.ACCEPT] = (1 - lifted) * (may[..., game.ACCEPT] & ~may[..., game.CONCEDE])
    replies[..., game.LIFT] = 1 - replies.sum(axis=2)
    return replies
