"""The built-in players. Each gives how often it makes each move."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from dicecalc.meier.notation import LIFT, PASS, PEEK, RETHROW, ROLL, ROLL_BLIND, Choice, Mix, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play import what_if
from dicecalc.meier.play.card import by_card
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat
from dicecalc.meier.situation import Situation

_PATIENCE = 12  # equal calls in a row: without it, a table of repeaters would never finish
_BLUFFERS_RANK = -4  # the fourth highest call
# How many calls above the even one the modest player's habits start.
_MODEST_CALL = 2
_MODEST_DOUBT = 4


def by_advice(seat: Seat) -> Mix:
    from dicecalc.meier.play.advice import mix_for  # loads numpy

    return mix_for(seat)


def safest(seat: Seat) -> Mix:
    """The move that wins most if the next player lifts, believing every jump."""
    if not seat.last or seat.peek:
        return {seat.have or ROLL: 1}
    moves = _safest_first(Situation.of(seat._replace(lives=())))
    legal = seat.legal_moves()
    return {next(move for move in moves if move in legal): 1}


@lru_cache(maxsize=2**14)
def _safest_first(situation: Situation) -> list[Choice]:
    ranked = [option.plan.move for option in what_if.weigh(situation).options]
    instead: dict[Choice, Choice] = {PASS: Said(situation.pass_needs, PASS)}
    if not situation.have:
        instead[RETHROW] = ROLL
    return [instead.get(move, move) for move in ranked]


def honest(seat: Seat) -> Mix:
    """Lies only where the rules leave no choice, and believes whoever has seen the dice."""
    if not seat.have:
        return _by_the_odds(seat, Fraction(1, 3) if seat.last and seat.last.is_blind else 0)
    least = _least(seat)
    if seat.rules.stands(least, seat.have):
        return {seat.have: 1}
    return {RETHROW if seat.rules.moves.rethrow else least: 1}


def jumper(seat: Seat) -> Mix:
    """With every throw that is too low, or below the even call, it jumps to any higher call."""
    if not seat.have:
        return _by_the_odds(seat, Fraction(1, 4))
    rules = seat.rules
    good = max(rules.rank(_least(seat)), _even_rank(rules))
    if rules.rank(seat.have) >= good:
        return {seat.have: 1.0}
    calls = rules.calls[good + 1 :] or [rules.top]
    return dict.fromkeys(calls, 1 / len(calls))


def bluffer(seat: Seat, call: int | None = None) -> Mix:
    """Says the fourth highest call whenever it may, whatever it threw. Otherwise it is honest."""
    call = call or seat.rules.calls[_BLUFFERS_RANK]
    return {call: 1} if seat.have and call in seat.legal_moves() else honest(seat)


def blind(seat: Seat) -> Mix:
    """Takes no notice of its own dice, and says the least that it may."""
    legal = seat.legal_moves()
    if seat.have:
        return {RETHROW if RETHROW in legal else legal[0]: 1}
    (move,) = _by_the_odds(seat, Fraction(1, 2))
    unseen = Said(seat.least or 0, ROLL_BLIND)
    return {unseen if move == ROLL and unseen in legal else move: 1}


def modest(seat: Seat) -> Mix:
    """Never lies with its own throw, and says no more than it has to."""
    if seat.have:
        return {_modest_call(seat, seat.have): 1}
    if not seat.last:
        return {ROLL: 1}
    if seat.peek:
        return {_modest_pass(seat, seat.last.call, seat.peek): 1}
    return {_modest_reply(seat, seat.last): 1}


def _modest_call(seat: Seat, throw: int) -> Choice:
    rules = seat.rules
    legal = seat.legal_moves()
    need = rules.rank(_least(seat))
    # It raises a call of its own that has come round, so that the round moves on.
    came_round = seat.last and seat.round().first_maker() == 0 and not rules.must_beat
    if came_round:
        need = min(need + 1, rules.rank(rules.top))
    if rules.rank(throw) >= need:
        enough = max(need, _even_rank(rules) + _MODEST_CALL)
        call = rules.calls[min(rules.rank(throw), enough)]
        return call if call in legal else throw
    if RETHROW not in legal:
        return rules.calls[need]
    if came_round and rules.moves.pass_unshaken:
        return Said(rules.calls[need], RETHROW)
    return RETHROW


def _modest_pass(seat: Seat, call: int, dice: int) -> Choice:
    rules = seat.rules
    above_even = rules.rank(call) - _even_rank(rules)
    passes = above_even >= _MODEST_DOUBT or (above_even > 0 and rules.stands(call, dice))
    return call if passes and call in seat.legal_moves() else ROLL


def _modest_reply(seat: Seat, last: Said) -> Choice:
    rules = seat.rules
    legal = seat.legal_moves()
    if seat.saw:
        disbelieves = not rules.stands(last.call, seat.saw)
    else:
        is_doubtful = last.is_blind or (last.call == seat.before and not last.is_unshaken)
        disbelieves = is_doubtful and rules.rank(last.call) >= _even_rank(rules) + _MODEST_DOUBT
    if disbelieves or seat.round().is_last_to_accept() or legal == [LIFT]:
        return LIFT
    return next(move for move in (rules.way_out, PEEK, ROLL) if move in legal)


def _by_the_odds(seat: Seat, doubt: Fraction | int) -> Mix:
    """Lifts if it must, if a throw makes the call less often than this, or at a weary repeat."""
    if not seat.last or seat.peek:
        return {ROLL: 1}
    rules = seat.rules
    call = seat.last.call
    weary = len(seat.history) >= _PATIENCE and seat.history[-_PATIENCE].call == call
    if exact.at_least(call, rules) < doubt or weary or seat.round().is_last_to_accept():
        return {LIFT: 1}
    if call == rules.top and rules.way_out:
        return {rules.way_out: 1}
    return {ROLL if rules.rolls_after(call) else LIFT: 1}


def _even_rank(rules: Rules) -> int:
    """Of the call that half of all throws make: 61, under the ranking `meier`."""
    return rules.rank(exact.middle_by_chance(rules))


def _least(seat: Seat) -> int:
    assert seat.least
    return seat.least


PLAYERS: dict[str, Callable[[Seat], Mix]] = {
    "advice": by_advice,
    "card": by_card,
    "safest": safest,
    "honest": honest,
    "jumper": jumper,
    "blind": blind,
    "modest": modest,
    "bluffer": bluffer,
}
