"""The best reply to a caller with a known habit, and what it risks."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from dicecalc.core.errors import Impossible
from dicecalc.core.words import read_choice
from dicecalc.meier.notation import LIFT, PASS, Act, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.advice import Advice, advise
from dicecalc.meier.play.costs import Cost, lifting_cost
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
    rules = seat.rules
    call = seat.last.call
    usual = advise(seat)
    dice = _dice(seat, habit)
    true = sum((dice[each] for each in dice if rules.stands(call, each)), Fraction(0))

    def is_weighed(move: Choice) -> bool:
        return move in usual.mix or move == Said(call, PASS) or isinstance(move, Act)

    def usual_loses(costs: Mapping[Choice, Cost]) -> float:
        return sum(often * costs[move].loses for move, often in usual.mix.items())

    moves = list(filter(is_weighed, usual.moves))
    costs = dict(sorted(_costs(seat, moves, dice).items(), key=lambda item: item[1].decides))
    best = next(iter(costs))
    worst_dice = call if best == LIFT else rules.calls[0]
    worst = _costs(seat, moves, {worst_dice: Fraction(1)})
    risks = worst[best].loses, usual_loses(worst)
    return BestResponse(habit, true, usual, costs, usual_loses(costs), risks)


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
    """The chance of each throw under the cup, if whoever shook it last has the habit."""
    rules = seat.rules
    shaken = max(n for n, said in enumerate(seat.history) if not said.is_unshaken)
    said = seat.history[shaken]
    theirs = Seat(rules, seat.players, seat.history[:shaken])
    weights = {}
    for dice in rules.calls:
        says = said.is_blind or PLAYERS[habit](theirs._replace(have=dice)).get(said.call, 0)
        weights[dice] = exact.exactly(dice, rules) * Fraction(says).limit_denominator(100)
    total = sum(weights.values())
    if not total:
        raise Impossible(
            f"A player who {HABITS[habit]} would not say {said.call} there. Leave --caller out."
        )
    return {dice: weight / total for dice, weight in weights.items() if weight}
