"""Why the advice is what it is, in words."""

from dicecalc.core.words import listed
from dicecalc.document import numbers
from dicecalc.document.coach import HOPELESS
from dicecalc.document.moves import (
    followable,
)
from dicecalc.meier.answers.lessons import belief_words
from dicecalc.meier.notation import LIFT, PASS, PEEK, RETHROW, ROLL, Act, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.advice import Advice, is_last_stand, is_ordinary
from dicecalc.meier.play.ordinary import MARGIN

_LEVEL = 0.03  # moves whose chances to lose are so near are about even
_ROUNDING = 1e-9


def reasons(found: Advice) -> str:
    seat = found.seat
    rules = seat.rules
    said = seat.last
    if dice := seat.have or seat.peek:
        return _why_say(found, dice)
    if not said:
        return "Then give your throw with --have."
    if seat.saw:
        why = [f"You know that {said.call} is {'true' if found.true else 'false'}."]
    elif said.call == rules.calls[0]:
        why = [f"{said.call} is the lowest call, so it is always true."]
    else:
        why = [belief_words(found)]
    if seat.round().is_last_to_accept():
        why.append(f"Everyone else has accepted {said.call}, and the last to do so loses.")
    elif ROLL in found.costs and seat.least:
        chance = numbers.percent(exact.at_least(seat.least, rules), 0)
        why.append(f"If you roll, you need {seat.least} or better, which is {chance} of throws.")
    elif found.moves == [LIFT]:
        why.append(f"No call beats {said.call}, so you have to lift.")
    if rules.stake(said.call) > 1:
        why.append(f"Lifting {said.call} costs its loser {rules.stake(said.call)} lives.")
    if rules.pass_may_repeat and seat.round().first_maker() == 0:
        why.append(f"You said {said.call} first, so you may pass it on only by raising.")
    if is_last_stand(seat):
        why.append("Paying would cost your last life.")
    common = followable(found.mix)
    if LIFT in common and len(common) > 1:
        why.append(_why_lift_at_times(found))
    return " ".join(why + _why_the_card(found))


def _why_lift_at_times(found: Advice) -> str:
    if is_ordinary(found.seat):
        return "The odd lift is the price of making a bluff cost something."
    why = "Lifting this often keeps a lie from paying."
    if found.true is None:
        return why
    figures = [found.costs[move].decides for move in followable(found.mix)]
    return f"The moves are about even. {why}" if max(figures) - min(figures) <= _LEVEL else why


def _why_the_card(found: Advice) -> list[str]:
    return ["It is a close choice, so keep to the card."] if close_choices(found) else []


def _why_say(found: Advice, dice: int) -> str:
    """The reasons once you have seen the dice."""
    seat = found.seat
    rules = seat.rules
    assert seat.least
    mix = followable(found.mix)
    calls = [move for move in mix if isinstance(move, int)]
    lies = [call for call in calls if not rules.stands(call, dice)]
    why = []
    if not rules.stands(seat.least, dice):
        why.append(f"You need {seat.least}, so {dice} is too low.")
    if RETHROW in mix:
        chance = numbers.percent(exact.at_least(seat.least, rules), 0)
        why.append(f"A rethrow makes it {chance} of the time.")
    if all(cost.loses > HOPELESS for cost in found.costs.values()):
        why.append("The next player should lift every call here. Your hope is that they do not.")
    elif lies:
        bluffs = f"{listed(lies)} {'are bluffs' if len(lies) > 1 else 'is a bluff'}"
        if is_ordinary(seat):
            lifted = whole_percent(found.caught[lies[0]])
            why.append(f"{bluffs}, which the next player lifts {lifted} of the time.")
        else:
            why.append(f"{bluffs}. If you never lied, your calls would give your dice away.")
    if true := [call for call in calls if call not in lies]:
        why.append(f"Your dice make {listed(true)}, so a lift of that cannot hurt you.")
    why = why or ["These dice are not worth passing on."]
    return " ".join(why + _why_the_card(found))


def other_choices(found: Advice) -> list[Choice]:
    """The moves outside the mix that a player would wonder about."""
    seat = found.seat
    left_out = list(followable(found.mix))
    if seat.saw or seat.round().is_last_to_accept():
        left_out.append(PEEK)
    plain: list[Choice | None] = [seat.have, seat.peek, seat.least]
    if seat.least and PEEK not in found.mix:  # a peek first keeps the choice of passing
        plain.append(Said(seat.least, PASS))
    obvious = [move for move in found.moves if isinstance(move, Act) or move in plain]
    return [move for move in obvious if move not in left_out]


def close_choices(found: Advice) -> list[Choice]:
    """The moves that are a little better than the card's, which the advice keeps all the same."""
    if not is_ordinary(found.seat):
        return []
    advised = found.costs[next(iter(found.mix))].decides
    costs = {move: found.costs[move].decides for move in other_choices(found)}
    return [move for move in costs if advised - MARGIN <= costs[move] < advised - _ROUNDING]


def whole_percent(chance: float) -> str:
    return numbers.percent(round(chance, 6), 0)
