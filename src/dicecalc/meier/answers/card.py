"""The card, in words."""

from dicecalc.document import numbers
from dicecalc.meier.notation import RETHROW, ROLL, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.card import (
    SECONDS_IN_A_MINUTE,
    Step,
    by_card,
    card_for,
    is_seen_through,
    turn,
)
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat


def card_turn(seat: Seat, *, drawn: bool = False) -> tuple[Choice, str]:
    """The card's move, and why. `drawn` is whether the clock says to lift."""
    rules = seat.rules
    move, step = turn(seat, drawn=drawn)
    if seat.have or seat.peek:
        why = _having_looked(seat, move, step)
        call: Choice | None = seat.least if move == RETHROW else move
    elif seat.last:
        why = _on_hearing(seat, seat.last, step)
        call = seat.last.call
    else:
        return move, "You open."
    if call == rules.top and rules.stake(rules.top) > 1:
        why += f" A lift of {rules.top} costs its loser two lives."
    return move, why


def _on_hearing(seat: Seat, last: Said, step: Step) -> str:
    rules = seat.rules
    match step:
        case Step.KNOWN_LIE:
            return f"You saw these dice, and {last.call} is false."
        case Step.DOUBTFUL:
            return _why_doubt(last, rules)
        case Step.TOO_HIGH:
            but_top = f" but {rules.top}" if rules.way_out else ""
            return f"From {card_for(rules).too_high} up, lift any call{but_top}."
        case Step.BY_LOT:
            return _by_lot(last.call, rules)
        case Step.CORNERED:
            return _why_cornered(seat, last.call)
    trusted = _why_not_lift(seat, last.call)
    if step is Step.PAY:
        return f"{trusted} Paying costs one life; on your last, lift."
    if not seat.least:
        return f"{trusted} Nothing beats it, so you can only pass it on."
    chance = _chance(seat.least, rules)
    return f"{trusted} If you roll, {chance} of throws make the {seat.least} that you need."


def _why_doubt(last: Said, rules: Rules) -> str:
    if last.is_blind:
        true = _chance(last.call, rules)
        return f"{last.call} was said blind, so it is true only {true} of the time."
    least = "is the next one up from the last" if rules.must_beat else "just repeats the last"
    return f"{last.call} is a high call, and {least}."


def _by_lot(call: int, rules: Rules) -> str:
    times = SECONDS_IN_A_MINUTE // card_for(rules).seconds
    return f"{call} may be a bluff, so the card lifts it one time in {times}."


def _why_cornered(seat: Seat, call: int) -> str:
    if seat.rules.way_out:
        return "Paying would cost your last life."
    if seat.round().is_last_to_accept():
        return f"Whoever is the last to accept {call} loses."
    return f"No call beats {call}."


def _why_not_lift(seat: Seat, call: int) -> str:
    if seat.saw:
        return f"You saw that {call} is true."
    if len(by_card(seat)) > 1:
        return _by_lot(call, seat.rules)
    return f"No step lifts this {call}."


def _having_looked(seat: Seat, move: Choice, step: Step) -> str:
    need = seat.least
    dice = seat.have or seat.peek
    assert need and dice
    chance = _chance(need, seat.rules)
    match step:
        case Step.SAY:
            return "It is true, so a lift cannot hurt you."
        case Step.PASS:
            return f"The dice make {need}, so a lift cannot hurt you."
        case Step.PLAY_ALONG:
            may_roll = ROLL in seat.legal_moves()
            stuck = f"only {chance} of throws make it" if may_roll else "nobody may roll"
            return f"{need} is false, but {stuck}, so play along."
        case Step.SHAKE:
            return _why_shake(seat, need, dice)
    lie = f"A rethrow makes it {chance} of the time." if move == RETHROW else f"{move} is a bluff."
    return f"You need {need}, so {dice} is too low. {lie}"


def _why_shake(seat: Seat, need: int, dice: int) -> str:
    may_pass = need in seat.legal_moves()
    if not seat.rules.stands(need, dice):
        if may_pass and is_seen_through(seat):
            return f"The dice do not make {need}. The next player would be sure to lift."
        return f"The dice do not make {need}."
    if may_pass:
        passes = card_for(seat.rules).passes
        return f"The card passes the cup on only when the call is {passes} or higher."
    return f"You were the first to say {need}."


def _chance(call: int, rules: Rules) -> str:
    return numbers.percent(exact.at_least(call, rules), 0)
