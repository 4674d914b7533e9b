"""The best reply to a caller with a known habit, and what it risks."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from dicecalc.core.errors import Impossible
from dicecalc.core.words import read_choice
from dicecalc.meier.notation import LIFT, PASS, Act, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.advice import Advice, Cost, advise, lifting_cost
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
    rules, call, usual, dice = seat.rules, seat.last.call, advise(seat), _dice(seat, habit)
    true = sum((dice[each] for each in dice if rules.stands(call, each)), Fraction(0))
    passing = Said(call, PASS)
    moves = [m for m in usual.moves if m in usual.mix or m == passing or isinstance(m, Act)]
    costs = dict(sorted(_costs(seat, moves, dice).items(), key=lambda item: item[1].decides))
    best = next(iter(costs))

    def mixed(costs: Mapping[Choice, Cost]) -> float:
        return sum(often * costs[move].loses for move, often in usual.mix.items())

    worst = _costs(seat, moves, {call if best == LIFT else rules.calls[0]: Fraction(1)})
    return BestResponse(habit, true, usual, costs, mixed(costs), (worst[best].loses, mixed(worst)))


def _costs(seat: Seat, moves: list[Choice], dice: Mapping[int, Fraction]) -> dict[Choice, Cost]:
    """Over the dice that may be under the cup."""
    found = []
    for each in dice:
        lifting = lifting_cost(seat, seat.rules.stands(seat.history[-1].call, each))
        costs = {**advise(seat._replace(saw=each)).costs, LIFT: lifting}
        found.append([costs[move] for move in moves])
    means = np.average(found, axis=0, weights=list(map(float, dice.values())))
    return dict(zip(moves, map(Cost._make, means.tolist()), strict=True))


def _dice(seat: Seat, habit: str) -> dict[int, Fraction]:
    """The habit is that of whoever shook the cup last."""
    rules = seat.rules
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
    return {dice: weight / sum(weights.values()) for dice, weight in weights.items() if weight}
