"""The card, in words."""

from dicecalc.document import numbers
from dicecalc.meier.notation import RETHROW, ROLL, Choice
from dicecalc.meier.odds import exact
from dicecalc.meier.play.card import Step, by_card, card_for, is_seen_through, turn
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat


def _least(rules: Rules) -> str:
    return "is the next one up from the last" if rules.must_beat else "just repeats the last"


def _stake(rules: Rules) -> str:
    return f"A lift of {rules.top} costs its loser two lives."


def card_turn(seat: Seat, *, drawn: bool = False) -> tuple[Choice, str]:
    """The card's move, and why. `drawn` is whether the clock says to lift."""
    (move, step), rules, last, need = turn(seat, drawn=drawn), seat.rules, seat.last, seat.least
    call, dice, card = last and last.call, seat.have or seat.peek, card_for(rules)
    chance = numbers.percent(exact.at_least(need, rules), 0) if need else ""
    doubt = f"{call} is a high call, and {_least(rules)}."
    if last and last.is_blind:
        true = numbers.percent(exact.at_least(last.call, rules), 0)
        doubt = f"{call} was said blind, so it is true only {true} of the time."
    but_top = f" but {rules.top}" if rules.way_out else ""
    lot = f"{call} may be a bluff, so the card lifts it one time in {60 // card.seconds}."
    trusted = lot if len(by_card(seat)) > 1 else f"No step lifts this {call}."
    if seat.saw:
        trusted = f"You saw that {call} is true."
    cornered = f"No call beats {call}."
    if rules.way_out:
        cornered = "Paying would cost your last life."
    elif seat.round().is_last_to_accept():
        cornered = f"Whoever is the last to accept {call} loses."
    shakes = f"The dice do not make {need}."
    if seat.peek and need in seat.legal_moves() and is_seen_through(seat):
        shakes += " The next player would be sure to lift."
    if need and dice and rules.stands(need, dice):
        shakes = f"You were the first to say {need}."
        if need in seat.legal_moves():
            shakes = f"The card passes the cup on only when the call is {card.passes} or higher."
    lie = f"A rethrow makes it {chance} of the time." if move == RETHROW else f"{move} is a bluff."
    stuck = f"only {chance} of throws make it" if ROLL in seat.legal_moves() else "nobody may roll"
    why = {
        Step.OPEN: "You open.",
        Step.KNOWN_LIE: f"You saw these dice, and {call} is false.",
        Step.DOUBTFUL: doubt,
        Step.TOO_HIGH: f"From {card.too_high} up, lift any call{but_top}.",
        Step.BY_LOT: lot,
        Step.PAY: f"{trusted} Paying costs one life; on your last, lift.",
        Step.CORNERED: cornered,
        Step.TRUST: f"{trusted} If you roll, {chance} of throws make the {need} that you need."
        if need
        else f"{trusted} Nothing beats it, so you can only pass it on.",
        Step.PASS: f"The dice make {need}, so a lift cannot hurt you.",
        Step.PLAY_ALONG: f"{need} is false, but {stuck}, so play along.",
        Step.SHAKE: shakes,
        Step.SAY: "It is true, so a lift cannot hurt you.",
        Step.SHORT: f"You need {need}, so {dice} is too low. {lie}",
    }[step]
    said = need if move == RETHROW else move
    at_stake = rules.stake(rules.top) > 1 and rules.top == (said if dice else call)
    return move, f"{why} {_stake(rules)}" if at_stake else why
