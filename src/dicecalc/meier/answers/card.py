"""The card, in words."""

from dicecalc.document import numbers
from dicecalc.document.blocks import Panel
from dicecalc.document.card import BY_THE_CLOCK, HowToPlay
from dicecalc.meier.answers import move_words
from dicecalc.meier.notation import PEEK, ROLL, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.card import Step, card_for, turn
from dicecalc.meier.play.contest import worth
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat


def how_to_play(rules: Rules, players: int) -> HowToPlay:
    (high, too_high), moves, top = card_for(rules), rules.moves, rules.top
    blind = " was said blind, or if it" if moves.rethrow else ""
    lifts = f"Lift a call of {high} or higher if it{blind} is no higher than it had to be."
    if too_high:
        lifts += f" Lift {too_high}{'' if too_high == top else ' or higher'} in any case."
    elif rules.must_beat and not rules.way_out:
        lifts += f" Always lift {top}."
    if rules.way_out:
        lifts += f" For any other {top}, pay a life; but on your last life, lift it."
    short = "roll again without looking, and say the least that you may"
    if not moves.rethrow:
        short = f"lie: say one call more than the least that you may, but {top} only if you must"
    steps, rolls = [lifts], "Trust any other call. Then, or to open, roll and look."
    if moves.pass_unshaken:
        rolls = "If you do not pass it on, or if you open, roll and look."
        steps += [
            "But lift a call that was passed on unshaken only if you have seen that it is false. "
            f"Lift {top} if all the others have accepted it: the last to accept it loses.",
            "Trust any other call, and peek: look without shaking. If the least that you may say "
            f"is {high} or higher, and true, pass the cup on unshaken with that call"
            + ("." if rules.must_beat else ", unless the call began with you."),
        ]
    steps += [
        f"{rolls} If your throw is high enough, say it. If not, {short}.",
        f"When friends begin to read you, and lie with high calls: {BY_THE_CLOCK}, lift any call "
        f"of {high} or higher whose dice you have not seen.",
    ]
    return HowToPlay(steps, _example(rules, players), players, worth(rules, players))


def card_turn(seat: Seat, *, wary: bool = False) -> tuple[Choice, str]:
    """The card's move, and why."""
    (move, step), rules, last, need = turn(seat, wary=wary), seat.rules, seat.last, seat.least
    call, dice, (high, too_high) = last and last.call, seat.have or seat.peek, card_for(rules)
    chance = numbers.percent(exact.at_least(need, rules), 0) if need else ""
    how = "said blind" if last and last.is_blind else "no higher than it had to be"
    trusted = f"Nothing makes {call} doubtful."
    if seat.saw or (call and not rules.stands(high, call)):
        trusted = f"You saw that {call} is true." if seat.saw else f"It is under {high}."
    cornered = f"No call beats {call}."
    if rules.way_out:
        cornered = "Paying would cost your last life."
    elif seat.round().is_last_to_accept():
        cornered = f"Whoever is the last to accept {call} loses."
    shakes = f"The dice do not make {need}."
    if need and dice and rules.stands(need, dice):
        own = f"You were the first to say {need}."
        shakes = own if rules.stands(high, need) else f"The card passes only from {high} up."
    lie = (
        f"{move} is a bluff."
        if isinstance(move, int)
        else f"A rethrow makes it {chance} of the time."
    )
    return move, {
        Step.OPEN: "You open.",
        Step.KNOWN_LIE: f"You saw these dice, and {call} is false.",
        Step.DOUBTFUL: f"{call} is a high call, and was {how}.",
        Step.TOO_HIGH: f"From {high if wary else too_high} up, lift whatever is said.",
        Step.PAY: f"A lift of {call} costs its loser two lives, and paying costs one. "
        "But on your last life, lift.",
        Step.CORNERED: cornered,
        Step.TRUST: f"{trusted} If you roll, {chance} of throws make the {need} that you need.",
        Step.PASS: f"The dice make {need}, so a lift cannot hurt you.",
        Step.SHAKE: shakes,
        Step.SAY: "It is true, so a lift cannot hurt you.",
        Step.SHORT: f"You need {need}, so {dice} is too low. {lie}",
    }[step]


def _example(rules: Rules, players: int) -> Panel:
    before, call, seen, thrown = (rules.calls[rank] for rank in (5, 7, 2, 10))
    seat = Seat(rules, players, (Said(before), Said(call)))
    said = [f"{call} reaches you, after {before}. "]
    while True:
        move, why = card_turn(seat)
        said[-1] += f"{why} So {move_words(move, seat)}."
        if move not in (PEEK, ROLL):
            return Panel("One turn", said)
        seat = seat._replace(peek=seen) if move == PEEK else seat._replace(peek=None, have=thrown)
        said.append(f"You see {seat.have or seat.peek}. ")
