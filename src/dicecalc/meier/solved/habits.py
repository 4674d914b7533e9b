"""What good players do on average, in an equilibrium."""

from typing import NamedTuple

import numpy as np

from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import USUAL_PLAYERS
from dicecalc.meier.solved import unshaken
from dicecalc.meier.solved.equilibrium import equilibrium
from dicecalc.solve.passing.game import BLIND, OPENING, Outlook, moves_at
from dicecalc.solve.unshaken.game import LIFT, SHAKE, Position


class CallMade(NamedTuple):
    """A call that good play makes after a look."""

    rank: int
    often: float  # in a round
    true: float
    lifted: float


def calls_made(outlook: Outlook) -> list[CallMade]:
    table = outlook.table
    reached = dict.fromkeys(table.needs, 0.0) | {OPENING: 1.0}  # how often a round gets to a turn
    found = []
    for need in reversed(table.needs):
        turn = outlook.strategies[0][need]
        moves = moves_at(table, need)
        said = np.array(table.chances)[:, None] * turn.mixes
        made = said.sum(axis=0)
        trusted = made * (1 - turn.lifts) * ~moves.may_pay
        next_need = moves.calls + table.rise
        often = reached[need] / (1 - trusted[next_need == need].sum())  # with its repeats
        for later in range(need + 1, table.top + 1):
            reached[later] += often * trusted[next_need == later].sum()
        truth = (said * moves.true).sum(axis=0)
        found += [
            CallMade(rank, often * made[rank], truth[rank] / made[rank], turn.lifts[rank])
            for rank in np.flatnonzero(made[:BLIND] * often).tolist()
        ]
    return found


def _calls_made_with_passes(solved: unshaken.Solved) -> list[CallMade]:
    graph = solved.graph
    unknowing = solved.strategy.replies[..., LIFT]
    lifted = np.where(graph.knows[graph.after], 1 - solved.true, unknowing)
    return [
        CallMade(rank, solved.often[place, rank], solved.true[place, rank], lifted[place, rank])
        for place, rank in np.argwhere(solved.often[:, : graph.calls]).tolist()
    ]


def ways_to_judge(rules: Rules) -> list[Rules]:
    """With the cup always shaken; and with the unshaken pass, where that is played and solved."""
    if not rules.moves.pass_unshaken:
        return [rules]
    if unshaken.find(rules, USUAL_PLAYERS):
        return [rules.always_shaken(), rules]
    return [rules.always_shaken()]


def share_lifted(rules: Rules, *, unlikely: bool = False) -> float:
    """Of the calls made after a look; or of those that are true less than half the time."""
    if rules.moves.pass_unshaken:
        made = _calls_made_with_passes(unshaken.solve(rules, USUAL_PLAYERS))
    else:
        made = calls_made(equilibrium(rules, USUAL_PLAYERS))
    if unlikely:
        made = [call for call in made if call.true < 0.5]
    often = sum(call.often for call in made)
    return float(sum(call.often * call.lifted for call in made) / often) if made else 1


class Peek(NamedTuple):
    """How often a call that was just made after a look is passed on unshaken."""

    call: int
    passed_if_true: float
    passed_if_false: float | None


def peeks(rules: Rules, players: int) -> list[Peek]:
    solved = unshaken.solve(rules, players)
    graph = solved.graph
    found = []
    for rank, call in enumerate(rules.calls):
        place = graph.places[Position(rank, maker=1, seen=1)]
        if graph.after[place, SHAKE] >= 0:
            passed = 1 - solved.strategy.moves[place, :, SHAKE]
            found.append(Peek(call, float(passed[rank]), float(passed[0]) if rank else None))
    return found
