"""What four good players do, on average. It has no unshaken passes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import USUAL_PLAYERS
from dicecalc.meier.solved.equilibrium import equilibrium
from dicecalc.solve.passing.game import BLIND, OPENING, Outlook, moves_at


class CallMade(NamedTuple):
    """A call that good play makes after a look."""

    rank: int
    often: float  # in a round
    true: float
    lifted: float


def calls_made(outlook: Outlook) -> list[CallMade]:
    table, found = outlook.table, []
    turns = dict.fromkeys(table.needs, 0.0) | {OPENING: 1.0}
    for need in reversed(table.needs):
        (says, lifts, _), (_, true, calls, _) = outlook.strategies[0][need], moves_at(table, need)
        said = np.array(table.chances)[:, None] * says
        made, needs = said.sum(axis=0), calls + table.rise
        ends = (calls == table.top) & (table.pay_at_top or table.concede)
        trusted = made * (1 - lifts) * ~ends
        often = turns[need] / (1 - trusted[needs == need].sum())
        for later in range(need + 1, table.top + 1):
            turns[later] += often * trusted[needs == later].sum()
        truth = (said * true).sum(axis=0)
        found += [
            CallMade(rank, often * made[rank], truth[rank] / made[rank], lifts[rank])
            for rank in np.flatnonzero(made[:BLIND] * often).tolist()
        ]
    return found


def share_lifted(rules: Rules, *, unlikely: bool = False) -> float:
    """Of the calls made after a look; or of those that are true less than half the time."""
    made = calls_made(_solved(rules)[1])
    calls = [call for call in made if call.true < 0.5 or not unlikely]
    often = sum(call.often for call in calls)
    return float(sum(call.often * call.lifted for call in calls) / often) if calls else 1


def best_look(rules: Rules) -> tuple[int, float, float]:
    """The call to make at which a look matters most, and the chance to lose with it and without."""
    rules, outlook = _solved(rules)
    loses = outlook.lives[:, 0] > 0

    def seen_and_not(need: int) -> tuple[float, float]:
        unseen = outlook.after(need, BLIND, sum(outlook.table.chances[need:]))
        return float(outlook.turns[need][0] @ loses), float(unseen @ loses)

    turns = {call: seen_and_not(rank) for rank, call in enumerate(rules.calls)}
    call = max(turns, key=lambda call: round(turns[call][1] - turns[call][0], 6))
    return call, *turns[call]


def _solved(rules: Rules) -> tuple[Rules, Outlook]:
    rules = replace(rules, turn="meyer") if rules.moves.pass_unshaken else rules
    return rules, equilibrium(rules, USUAL_PLAYERS)
