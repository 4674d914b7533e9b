"""The best reply to a caller with a known habit, and what it risks."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core.errors import Impossible
from dicecalc.core.words import read_choice
from dicecalc.meier.notation import LIFT, PASS, Act, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.advice import Advice, Cost, advise, between, lifting_cost
from dicecalc.meier.play.players import PLAYERS
from dicecalc.meier.seat import Seat

HABITS = {"honest": "never lies", "jumper": "always jumps"}


class BestResponse(NamedTuple):
    habit: str
    true: Fraction
    usual: Advice
    costs: Mapping[Choice, Cost]  # the best first
    usual_loses: float
    # If they notice, and make the call only when that suits them: the best reply's, and the mix's.
    risks: tuple[float, float]


def best_response(seat: Seat, caller: object) -> BestResponse:
    habit = read_choice(caller, "--caller", list(HABITS))
    if not seat.last or seat.have or seat.peek or seat.saw:
        raise Impossible("--caller matters only for a call that you may lift unseen. Leave it out.")
    rules, usual, true = seat.rules, advise(seat), _truth(seat, habit)
    passing = Said(seat.last.call, PASS)
    moves = [m for m in usual.costs if m in usual.mix or m == passing or isinstance(m, Act)]
    if_false, if_true = _costs(usual, rules.calls[0]), _costs(usual, rules.top)
    costs = {move: between(if_false[move], if_true[move], float(true)) for move in moves}
    costs = dict(sorted(costs.items(), key=lambda item: item[1].decides))
    best = next(iter(costs))

    def mixed(costs: Mapping[Choice, Cost]) -> float:
        return sum(often * costs[move].loses for move, often in usual.mix.items())

    worst = if_true if best == LIFT else if_false
    return BestResponse(habit, true, usual, costs, mixed(costs), (worst[best].loses, mixed(worst)))


def _costs(usual: Advice, dice: int) -> Mapping[Choice, Cost]:
    seat, call = usual.seat, usual.seat.history[-1].call
    lifting = lifting_cost(seat, seat.rules.stands(call, dice))
    return {**advise(seat._replace(saw=dice)).costs, LIFT: lifting}


def _truth(seat: Seat, habit: str) -> Fraction:
    """The habit is that of whoever shook the cup last."""
    rules, call = seat.rules, seat.history[-1].call
    shaken = max(n for n, said in enumerate(seat.history) if not said.is_unshaken)
    said, theirs = seat.history[shaken], Seat(rules, seat.players, seat.history[:shaken])
    weights = {}
    for dice in rules.calls:
        says = said.is_blind or PLAYERS[habit](theirs._replace(have=dice)).get(said.call, 0)
        weights[dice] = exact.exactly(dice, rules) * Fraction(says).limit_denominator(100)
    if not any(weights.values()):
        raise Impossible(
            f"A player who {HABITS[habit]} would not say {said.call} there. Leave --caller out."
        )
    true = sum(weights[dice] for dice in weights if rules.stands(call, dice))
    return Fraction(true) / sum(weights.values())
