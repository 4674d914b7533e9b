"""Meier's figures, worked so that they can be redone on paper."""

from collections.abc import Sequence

from dicecalc.core.words import counted, listed
from dicecalc.document.blocks import Block, Table
from dicecalc.document.numbers import fraction
from dicecalc.meier.answers import plan_words
from dicecalc.meier.odds import exact
from dicecalc.meier.play import what_if
from dicecalc.meier.play.what_if import Stakes
from dicecalc.meier.rules import Rules
from dicecalc.meier.situation import Plan, Situation


def call_working(call: int, rules: Rules) -> list[Block]:
    enough = rules.calls[rules.rank(call) :]
    pairs = [each for each in enough if each % 11 == 0]
    plain = [each for each in enough if each % 11]
    chance, own = exact.at_least(call, rules), exact.exactly(call, rules) * exact.THROWS
    ways = 2 * len(plain) + len(pairs)
    kinds = [
        f"{counted(len(calls), kind)} ({listed(calls)})"
        for kind, calls in (("mixed throw", plain), ("pair", pairs))
        if calls
    ]
    return [
        "Two dice fall in 6 x 6 = 36 equally likely ways. A pair is 1 of them. A mixed throw is "
        "2, since either die can be the higher.",
        f"{call} or better is {' and '.join(kinds)}.",
        Table(
            [
                ["At least", f"(2 x {len(plain)} + {len(pairs)})/36 = {ways}/36 = {chance}"],
                ["Exactly", f"{own}/36 = {exact.exactly(call, rules)}"],
                ["Better", f"({ways} - {own})/36 = {exact.better(call, rules)}"],
                ["Rethrow", f"{chance} + {1 - chance} x {chance} = {exact.with_rethrow(chance)}"],
            ],
            align="l",
        ),
        "With a rethrow, either the first throw is enough, or it falls short and the second is.",
    ]


def what_if_working(
    situation: Situation, plans: Sequence[Plan], games: Sequence[Stakes]
) -> list[Block]:
    rules, call, rate = situation.rules, situation.call, situation.bluff_rate
    truth = what_if.dice_reach(situation, call)
    own = exact.exactly(call, rules) * exact.THROWS
    lies = (1 - truth.blind) * exact.THROWS * (call == situation.had_to_make)
    blocks: list[Block] = [
        f"Of the 36 throws, a caller who looks says {call} truly with {own}, and as a lie with "
        f"{lies}. So it is true {own}/({own} + {lies}) = {truth.informed} of the time. Called "
        f"blind, it is true with {truth.blind * exact.THROWS} of the 36: {truth.blind}.",
        f"At a bluff rate of {rate}: {1 - rate} x {truth.informed} + {rate} x {truth.blind} = "
        f"{truth.chance(rate)}. A challenge wins otherwise: {1 - truth.chance(rate)}.",
    ]
    if situation.you_need and not situation.is_spree:
        blocks += call_working(situation.you_need, rules)
    for plan, game in zip(plans, games, strict=False):
        luck = what_if.luck_of(situation, plan).chance(rate)
        good, bad = (
            ",".join(map(str, situation.lives_after(e))) for e in (plan.lucky, plan.unlucky)
        )
        blocks.append(
            f"{plan_words(plan, situation).capitalize()}: the lives become {good} with chance "
            f"{luck}, and otherwise {bad}. With the chances that 'meier game' gives for those, you "
            f"win {luck} x "
            f"{fraction(game.lucky)} + {1 - luck} x {fraction(game.unlucky)} = "
            f"{fraction(game.at(luck))}."
        )
    return blocks
