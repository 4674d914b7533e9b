"""The built-in players. Each gives how often it makes each move."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from dicecalc.meier.notation import LIFT, PASS, PEEK, RETHROW, ROLL, ROLL_BLIND, Choice, Mix, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play import what_if
from dicecalc.meier.play.card import by_card
from dicecalc.meier.seat import Seat
from dicecalc.meier.situation import Situation

_PATIENCE = 12  # equal calls in a row: without it, a table of repeaters would never finish


def by_advice(seat: Seat) -> Mix:
    from dicecalc.meier.play.advice import mix_for  # loads numpy

    return mix_for(seat)


def safest(seat: Seat) -> Mix:
    """The move that wins most if the next player lifts, believing every jump."""
    if not seat.last or seat.peek:
        return {seat.have or ROLL: 1}
    moves, legal = _safest_first(Situation.of(seat._replace(lives=()))), seat.legal_moves()
    return {next(move for move in moves if move in legal): 1}


@lru_cache(maxsize=2**14)
def _safest_first(situation: Situation) -> list[Choice]:
    ranked = [option.plan.move for option in what_if.weigh(situation).options]
    instead: dict[Choice, Choice] = {PASS: Said(situation.pass_needs, PASS)}
    instead |= {} if situation.have else {RETHROW: ROLL}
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
    good = max(rules.rank(_least(seat)), rules.rank(exact.middle_by_chance(rules)))
    calls = [seat.have] if rules.rank(seat.have) >= good else rules.calls[good + 1 :] or [rules.top]
    return dict.fromkeys(calls, 1 / len(calls))


def bluffer(seat: Seat, call: int | None = None) -> Mix:
    """Says the fourth highest call whenever it may, whatever it threw. Otherwise it is honest."""
    call = call or seat.rules.calls[-4]
    return {call: 1} if seat.have and call in seat.legal_moves() else honest(seat)


def blind(seat: Seat) -> Mix:
    """Takes no notice of its own dice, and says the least that it may."""
    legal = seat.legal_moves()
    if seat.have:
        return {RETHROW if RETHROW in legal else legal[0]: 1}
    move, unseen = next(iter(_by_the_odds(seat, Fraction(1, 2)))), Said(seat.least or 0, ROLL_BLIND)
    return {unseen if move == ROLL and unseen in legal else move: 1}


def modest(seat: Seat) -> Mix:
    """Never lies with its own throw, and says no more than it has to."""
    rules, last, legal = seat.rules, seat.last, seat.legal_moves()
    even = rules.rank(exact.middle_by_chance(rules))  # 61, under the ranking `meier`
    if not (last or seat.have):
        return {ROLL: 1}
    if seat.have:
        again = bool(last) and seat.round().first_maker() == 0 and not rules.must_beat
        need = min(rules.rank(_least(seat)) + again, len(rules.calls) - 1)
        if rules.rank(seat.have) >= need:
            modestly = rules.calls[min(rules.rank(seat.have), max(need, even + 2))]
            return {modestly if modestly in legal else seat.have: 1}
        if RETHROW not in legal:
            return {rules.calls[need]: 1}
        return {
            Said(rules.calls[need], RETHROW) if again and rules.moves.pass_unshaken else RETHROW: 1
        }
    assert last
    rank, dice = rules.rank(last.call), seat.peek or seat.saw
    if seat.peek:
        passes = rank >= even + 4 or (rank > even and rules.stands(last.call, seat.peek))
        return {last.call if passes and last.call in legal else ROLL: 1}
    doubtful = last.is_blind or (last.call == seat.before and not last.is_unshaken)
    false = not rules.stands(last.call, dice) if dice else doubtful and rank >= even + 4
    if false or seat.round().is_last_to_accept() or legal == [LIFT]:
        return {LIFT: 1}
    return {next(move for move in (rules.way_out, PEEK, ROLL) if move in legal): 1}


def _by_the_odds(seat: Seat, doubt: Fraction | int) -> Mix:
    """Lifts if it must, if a throw makes the call less often than this, or at a weary repeat."""
    if not seat.last or seat.peek:
        return {ROLL: 1}
    rules, call = seat.rules, seat.last.call
    weary = len(seat.history) >= _PATIENCE and seat.history[-_PATIENCE].call == call
    if exact.at_least(call, rules) < doubt or weary or seat.round().is_last_to_accept():
        return {LIFT: 1}
    return {(call == rules.top and rules.way_out) or (ROLL if rules.rolls_after(call) else LIFT): 1}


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
