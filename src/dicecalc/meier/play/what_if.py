"""Counting: the chance of each plan, if the next player lifts."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core.moves import Prospect, ranked
from dicecalc.core.race import LOSER_PAYS
from dicecalc.core.race.odds import Solved
from dicecalc.meier.notation import LIFT, Move
from dicecalc.meier.odds import exact
from dicecalc.meier.rules import Rules
from dicecalc.meier.situation import YOU, Luck, Plan, Situation

# In lives, paying one for certain is as good as an even chance of losing two.
EVEN = Fraction(1, 2)


class Stakes(NamedTuple):
    """What a plan is worth to you if it goes your way, and if it does not."""

    lucky: Fraction
    unlucky: Fraction

    def at(self, chance: Fraction) -> Fraction:
        return chance * self.lucky + (1 - chance) * self.unlucky


class Option(NamedTuple):
    plan: Plan
    luck: Fraction  # the chance that it goes your way
    chance: Fraction  # the same, but where you may pay, what it is ranked by
    lives_lost: Fraction
    wins_game: Fraction | None


class WhatIf(NamedTuple):
    situation: Situation
    truth: Prospect
    options: Sequence[Option]  # best first
    # These two follow the order of the situation's plans.
    scores: Sequence[Prospect]
    games: Sequence[Stakes]


def dice_reach(situation: Situation, target: int) -> Prospect:
    """The chance that the dice under the cup are `target` or better."""
    rules = situation.rules
    call = situation.call
    # The least call is made with every throw up to it. A higher one is made only when it is true.
    said_with = rules.calls[: rules.rank(call) + 1] if call == situation.had_to_make else [call]
    chances = {throw: exact.exactly(throw, rules) for throw in said_with}
    enough = sum((chances[throw] for throw in chances if rules.stands(target, throw)), Fraction(0))
    return Prospect(target, enough / sum(chances.values()), exact.at_least(target, rules))


def luck_of(situation: Situation, plan: Plan) -> Prospect:
    """The chance that a plan goes your way."""
    if plan.luck is Luck.CALL_IS_FALSE:
        true = dice_reach(situation, situation.call)
        return Prospect(plan, 1 - true.informed, 1 - true.blind)
    if plan.luck is Luck.OLD_DICE_DO:
        return dice_reach(situation, situation.pass_needs)._replace(move=plan)
    once = exact.at_least(situation.you_need or situation.call, situation.rules)
    chance = {
        Luck.ONE_THROW: once,
        Luck.TWO_THROWS: exact.with_rethrow(once),
        Luck.NOTHING: Fraction(1),
        Luck.NO_HOPE: Fraction(0),
    }[plan.luck]
    return Prospect(plan, chance, chance)


def lift_from(rules: Rules, trusting: Move) -> int:
    """The lowest blind call at which lifting beats one way of trusting, ROLL or RETHROW."""

    def lifting_pays(call: int) -> bool:
        situation = Situation(rules, call)
        chances = {plan.move: luck_of(situation, plan).blind for plan in situation.plans()}
        return chances[LIFT] > chances.get(trusting, 0)

    return next(filter(lifting_pays, rules.calls), rules.top)


def game_stakes(situation: Situation) -> list[Stakes]:
    """For each plan, your chance to win the game from there, if later rounds are even."""
    ends = [
        (situation.lives_after(plan.lucky), situation.lives_after(plan.unlucky))
        for plan in situation.plans()
    ]
    solved = Solved(LOSER_PAYS, [lives for pair in ends for lives in pair])
    return [Stakes(*(solved.outcome(lives).chances[YOU] for lives in pair)) for pair in ends]


def scored(situation: Situation, plans: Sequence[Plan], games: Sequence[Stakes]) -> list[Prospect]:
    """The figure that ranks each plan: the chance to win the game, if known, or else the round.

    Paying a life never wins the round, so it stands at the even chance that it is worth.
    """
    moves = []
    for n, plan in enumerate(plans):
        luck = luck_of(situation, plan)
        if games:
            luck = Prospect(plan, games[n].at(luck.informed), games[n].at(luck.blind))
        elif plan.move == situation.rules.way_out:
            luck = Prospect(plan, EVEN, EVEN)
        moves.append(luck)
    return moves


def weigh(situation: Situation, *, whole_game: bool = True) -> WhatIf:
    """Every plan with its chances, the best first."""
    rate = situation.bluff_rate
    games = game_stakes(situation) if situation.lives and whole_game else []
    scores = scored(situation, situation.plans(), games)
    options = []
    for score in ranked(scores, rate):
        plan = score.move
        luck = luck_of(situation, plan).chance(rate)
        lives = Stakes(Fraction(plan.lucky.get(YOU, 0)), Fraction(plan.unlucky.get(YOU, 0)))
        chance = score.chance(rate) if situation.may_pay else luck
        wins_game = score.chance(rate) if games else None
        options.append(Option(plan, luck, chance, lives.at(luck), wins_game))
    return WhatIf(situation, dice_reach(situation, situation.call), options, scores, games)


def break_even(challenge: Stakes, pay: Stakes) -> Fraction:
    """Challenging is better while the call is true less often than this."""
    gain = challenge.lucky - pay.lucky
    loss = pay.unlucky - challenge.unlucky
    if gain <= 0:
        return Fraction(0)
    return gain / (gain + loss) if loss > 0 else Fraction(1)
