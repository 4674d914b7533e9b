"""The rule texts' advice, judged by the solved round for four. It has no unshaken passes."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from dicecalc.document.claim import Reading
from dicecalc.document.numbers import percent
from dicecalc.meier.answers import command
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import USUAL_PLAYERS
from dicecalc.meier.solved.equilibrium import equilibrium
from dicecalc.solve.passing.game import BLIND, OPENING
from dicecalc.solve.passing.table import Outlook, choices

_NAME = "Among four good players"


class CallMade(NamedTuple):
    """A call that good play makes after a look."""

    rank: int
    often: float  # in a round
    true: float
    lifted: float


def calls_made(outlook: Outlook) -> list[CallMade]:
    table, heard = outlook.table, []
    turns = dict.fromkeys(table.needs, 0.0) | {OPENING: 1.0}
    for need in reversed(table.needs):
        (says, lifts, _), (_, true, calls, _) = outlook.strategies[0][need], choices(table, need)
        said = np.array(table.game.chances)[:, None] * says
        made, needs = said.sum(axis=0), calls + table.game.rise
        ends = (calls == table.top) & (table.game.pay_at_top or table.game.concede)
        trusted = made * (1 - lifts) * ~ends
        often = turns[need] / (1 - trusted[needs == need].sum())
        for later in range(need + 1, table.top + 1):
            turns[later] += often * trusted[needs == later].sum()
        truth = (said * true).sum(axis=0)
        heard += [
            CallMade(rank, often * made[rank], truth[rank] / made[rank], lifts[rank])
            for rank in np.flatnonzero(made[:BLIND] * often).tolist()
        ]
    return heard


def playing_along(rules: Rules) -> Reading:
    rules, outlook = _solved(rules)
    unlikely = [call for call in calls_made(outlook) if call.true < 0.5]
    accepted = 1 - _lifted(unlikely)
    return Reading(
        _NAME,
        accepted >= 0.25,
        f"and good play accepts {percent(accepted, 0)} of the calls that are probably false",
        f"With the cup always shaken, {percent(accepted)} of the calls that are true less than "
        "half the time are accepted. One in four would count as often.",
        "",
        shown_by=command(rules, "solve --players 4"),
    )


def looking(rules: Rules, little: Fraction) -> Reading:
    rules, outlook = _solved(rules)
    loses = outlook.lives[:, 0] > 0

    def seen_and_not(need: int) -> tuple[float, float]:
        unseen = outlook.after(need, BLIND, choices(outlook.table, need).true[0, BLIND])
        return float(outlook.turns[need][0] @ loses), float(unseen @ loses)

    turns = {call: seen_and_not(rank) for rank, call in enumerate(rules.calls)}
    call = max(turns, key=lambda call: round(turns[call][1] - turns[call][0], 6))
    seen, unseen = turns[call]
    return Reading(
        f"{_NAME}, it never gains 5 points",
        unseen - seen < little,
        f"and in good play a look is worth up to {percent(unseen - seen, 0)[:-1]} points",
        f"With the cup always shaken, it matters most when you need {call}: you lose "
        f"{percent(seen)} of those rounds if you look, and {percent(unseen)} if you call blind.",
        "",
        shown_by=command(rules, "solve --players 4"),
    )


def everyone_lifts(rules: Rules) -> Reading:
    rules, outlook = _solved(rules)
    lifted = _lifted(calls_made(outlook))
    return Reading(
        f"{_NAME}, most calls are lifted",
        lifted > 0.5,
        f"good players lift {percent(lifted, 0)} of the calls made after a look",
        f"With the cup always shaken, {percent(lifted)} of the calls made after a look are lifted.",
        "",
        shown_by=command(rules, "solve --players 4"),
    )


def _lifted(calls: list[CallMade]) -> float:
    often = sum(call.often for call in calls)
    return float(sum(call.often * call.lifted for call in calls) / often) if calls else 1


def _solved(rules: Rules) -> tuple[Rules, Outlook]:
    rules = replace(rules, turn="meyer") if rules.moves.pass_unshaken else rules
    return rules, equilibrium(rules, USUAL_PLAYERS)
