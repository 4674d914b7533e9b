"""The card as it is printed: what to do when the cup reaches you, and once you have looked."""

from collections.abc import Mapping

from dicecalc.document import numbers
from dicecalc.document.blocks import Band, Block, Bold, Cell, Column, Dice, Line, Panel, Table, led
from dicecalc.document.card import Step, side_by_side
from dicecalc.meier.notation import PAY, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.card import SECONDS_IN_A_MINUTE, card_for, turn
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import USUAL_PLAYERS, Seat

_EXAMPLE_CALL_RANK = 6
_EXAMPLE_THROW_RANK = 10
_POCKET_COLUMNS = 3


def turn_steps(rules: Rules) -> list[Step]:
    if rules.moves.pass_unshaken:
        rows = _when_it_comes(rules) | _having_looked(rules)
        return [Step(when, str(move)) for when, move in rows.items()]
    return [
        Step("A call reaches you", "Do as the table says."),
        Step("You trust, or open", "Roll and look. If your throw is high enough, say it."),
        Step("It is too low", str(_when_short(rules))),
    ]


def turn_band(rules: Rules) -> Band:
    if not rules.moves.pass_unshaken:
        return side_by_side(turn_steps(rules))
    return [
        _column("1 The cup reaches you", _when_it_comes(rules)),
        _column("2 You have looked", _having_looked(rules)),
    ]


def _column(title: str, moves: Mapping[str, Line]) -> Column:
    table = Table([[when, move] for when, move in moves.items()], align="l")
    return Column(1, [Panel(title, [table])])


def paying(rules: Rules) -> str:
    return "pay" if rules.way_out == PAY else "concede"


def _when_it_comes(rules: Rules) -> dict[str, Line]:
    top = rules.top
    but = f", but {paying(rules)} at {top}" if rules.way_out else ""
    moves = {"You open": led("Shake", " and look.")}
    if rules.passes_after(top) and not rules.way_out:
        moves[f"All the others accepted {top}"] = led("Lift", ".")
    moves["You saw these dice"] = led("Lift", f" if the call is false. Otherwise peek{but}.")
    if rules.pass_may_repeat:
        moves["The same call, passed unshaken"] = led("Peek", f"{but}.")
    moves["None of those"] = led("Find it", " in the table below.")
    return moves


def _having_looked(rules: Rules) -> dict[str, Line]:
    card = card_for(rules)
    call = "the call" if rules.pass_may_repeat else "the next call up"
    yours = ", unless you said it first" if rules.pass_may_repeat else ""
    caught = "the next player has seen the dice"
    if rules.passes_after(rules.top):
        caught += f", or would be last to accept {rules.top}"
    return {
        f"You peeked, and {call} is true": led(
            "Pass it on", f" if the call is {card.passes} or higher{yours}."
        ),
        "You peeked, and it is false": led(
            "Pass it on", f" if the call is {card.plays_along} or higher, unless {caught}."
        ),
        "Any other peek": led("Shake", " and look."),
        "Your new throw is high enough": led("Say it", "."),
        "It is too low": _when_short(rules),
    }


def _when_short(rules: Rules) -> Line:
    if rules.moves.rethrow:
        least = "say the next call up" if rules.must_beat else "repeat the call"
        return led("Roll again blind", f", and {least}.")
    steps = "two steps" if rules.must_beat else "one step"
    return led("Lie", f": go {steps} above their call, but say {rules.top} only if you must.")


def other_steps(rules: Rules) -> list[Step]:
    card = card_for(rules)
    assert card.by_lot
    trusting = "peek" if rules.moves.pass_unshaken else "trust"
    honest = numbers.percent(exact.at_least(card.by_lot, rules), 0)
    steps = [
        Step(
            f"1 time in {SECONDS_IN_A_MINUTE // card.seconds}",
            f"lift if a clock shows under {card.seconds} seconds. Otherwise {trusting}.",
        ),
        Step(
            "Watch your friends",
            f"an honest throw is {card.by_lot} or higher {honest} of the time. "
            "Lift anyone who claims that far more often.",
        ),
    ]
    if rules.stake(rules.top) > 1:
        never = f" Never {paying(rules)} your last life." if rules.way_out else ""
        steps.append(Step("Stakes", f"lifting {rules.top} costs its loser two lives.{never}"))
    return steps


def example(rules: Rules) -> Line:
    call = rules.calls[_EXAMPLE_CALL_RANK]
    throw = rules.calls[_EXAMPLE_THROW_RANK]
    said, _ = turn(Seat(rules, USUAL_PLAYERS, (Said(call),), have=throw))
    dice = Dice(divmod(throw, 10), str(throw), is_captioned=False)
    return Line([Bold("Example:"), f" you trust {call} and throw ", dice, f", so say {said}."])


def pocket(rules: Rules) -> list[Block]:
    return [_ladder(rules), led("Lift ", _when_to_lift(rules)), *_when_not_to(rules)]


def _ladder(rules: Rules) -> Table:
    """The calls from the top down, in a few columns."""
    calls = rules.calls[::-1]
    height = len(calls) // _POCKET_COLUMNS
    rows: list[list[Cell]] = [[] for _ in range(height)]
    for place, call in enumerate(calls):
        chance = numbers.percent(exact.at_least(call, rules), 0)
        rows[place % height] += [Bold(str(call)), chance]
    return Table(rows, ["Call", "Odds"] * _POCKET_COLUMNS, "rl" * _POCKET_COLUMNS)


def least_call(rules: Rules) -> str:
    least = "a raise of one step" if rules.must_beat else "a repeat"
    return f"{least} after a shake" if rules.moves.pass_unshaken else least


def _when_to_lift(rules: Rules) -> str:
    card = card_for(rules)
    assert card.blind and card.doubtful
    blind_starts_later = rules.moves.rethrow and not rules.stands(card.blind, card.doubtful)
    not_blind = ", and not blind" if blind_starts_later else ""
    said = [f"{card.doubtful} or higher if it is {least_call(rules)}{not_blind}."]
    if rules.moves.rethrow:
        said.append(f"Lift a blind call from {card.blind} up.")
    if card.too_high:
        but = f" but {rules.top}" if rules.way_out else ""
        said.append(f"From {card.too_high} up, lift any call{but}.")
    unless = ", unless it was just passed on" if rules.pass_may_repeat else ""
    often = SECONDS_IN_A_MINUTE // card.seconds
    said.append(f"Lift any other {card.by_lot} or higher one time in {often}{unless}.")
    if rules.moves.pass_unshaken:
        said.append("If you saw the dice, lift only a lie.")
    if rules.way_out:
        said.append(f"Otherwise {paying(rules)} at {rules.top}, unless it is your last life.")
    elif rules.passes_after(rules.top):
        said.append(f"Never be the last to accept {rules.top}.")
    return " ".join(said)


def _when_not_to(rules: Rules) -> list[Block]:
    card = card_for(rules)
    throw = f" and say your throw if it will do. If not, {str(_when_short(rules)).lower()}"
    if not rules.moves.pass_unshaken:
        return [led("Or trust, roll,", throw)]
    own = " Never pass your own call." if rules.pass_may_repeat else ""
    call = "" if rules.pass_may_repeat else " the next call up if it is"
    passing = (
        f" and pass on{call} a true {card.passes} or higher, or a false {card.plays_along} or "
        f"higher unless the next player is sure to lift.{own}"
    )
    return [led("Or peek,", passing), led("Or shake,", throw)]
