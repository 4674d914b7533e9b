"""Sets counted figures beside rolled ones."""

from collections.abc import Sequence
from functools import partial

from dicecalc.core.evidence import Figure, Rolls, Simulation
from dicecalc.core.race.crosscheck import rolling_cost
from dicecalc.meier.odds import exact
from dicecalc.meier.play.what_if import Stakes, dice_reach, luck_of
from dicecalc.meier.rules import Rules
from dicecalc.meier.situation import Situation

_DICE_IN_TWO_THROWS = 4


def roll_calls(headline: int, rules: Rules, rolls: Rolls) -> Simulation:
    """Compares every call: one call alone can hide a fault."""
    rolls.check(_DICE_IN_TWO_THROWS)

    from dicecalc.meier.odds.simulate import roll_throws

    first, made = roll_throws(rules, rolls)
    figures = []
    for call in sorted(rules.calls, key=lambda call: call != headline):
        rank = rules.rank(call)
        chance = exact.at_least(call, rules)
        figures += [
            Figure(f"{call} or better", chance, sum(first[rank:])),
            Figure(f"exactly {call}", exact.exactly(call, rules), first[rank]),
            Figure(f"better than {call}", exact.better(call, rules), sum(first[rank + 1 :])),
            Figure(f"{call} with a rethrow", exact.with_rethrow(chance), made[rank]),
        ]
    return Simulation(rolls, figures, partial(roll_calls, headline, rules))


def roll_what_if(situation: Situation, games: Sequence[Stakes], rolls: Rolls) -> Simulation:
    """The call's truth, each plan's luck, and last, given the lives, each plan's game."""
    rolls.check(what_if_cost(situation))

    from dicecalc.meier.odds.simulate import roll_plans

    plans = situation.plans()
    rate = situation.bluff_rate
    true, *totals = roll_plans(situation, plans, rolls)
    came_off = totals[::2]
    games_won = totals[1::2]
    lucks = [luck_of(situation, plan).chance(rate) for plan in plans]
    truth = dice_reach(situation, situation.call).chance(rate)
    figures = [Figure(f"a true {situation.call}", truth, true)]
    figures += [Figure(f"'{plan.move}'", lucks[n], came_off[n]) for n, plan in enumerate(plans)]
    if situation.lives:
        for n, plan in enumerate(plans):
            wins = games[n].at(lucks[n]) if games else None
            figures.append(Figure(f"the game after '{plan.move}'", wins, games_won[n]))
    return Simulation(rolls, figures, partial(roll_what_if, situation, games))


def what_if_cost(situation: Situation) -> int:
    """In dice, at most: the caller's pair is thrown until it fits, and then yours twice."""
    in_the_round = 2 * exact.THROWS + _DICE_IN_TWO_THROWS
    return in_the_round + len(situation.plans()) * rolling_cost(situation.lives)
