"""Sets counted figures beside rolled ones."""

from collections.abc import Sequence
from functools import partial

from dicecalc.core.evidence import Figure, Rolls, Simulation
from dicecalc.core.race.crosscheck import rolling_cost
from dicecalc.meier.odds import exact
from dicecalc.meier.play.what_if import Stakes, dice_reach, luck_of
from dicecalc.meier.rules import Rules
from dicecalc.meier.situation import Situation


def roll_calls(headline: int, rules: Rules, rolls: Rolls) -> Simulation:
    """Compares every call: one call alone can hide a fault."""
    rolls.check(4)

    from dicecalc.meier.odds.simulate import roll_throws

    first, made = roll_throws(rules, rolls)
    figures = []
    for call in sorted(rules.calls, key=lambda call: call != headline):
        rank, chance = rules.rank(call), exact.at_least(call, rules)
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

    plans, rate = situation.plans(), situation.bluff_rate
    true, *totals = roll_plans(situation, plans, rolls)
    lucks = [luck_of(situation, plan).chance(rate) for plan in plans]
    truth = dice_reach(situation, situation.call).chance(rate)
    figures = [Figure(f"a true {situation.call}", truth, true)]
    figures += [Figure(f"'{p.move}'", lucks[n], totals[2 * n]) for n, p in enumerate(plans)]
    for n, plan in enumerate(plans if situation.lives else []):
        exact = games[n].at(lucks[n]) if games else None
        figures.append(Figure(f"the game after '{plan.move}'", exact, totals[2 * n + 1]))
    return Simulation(rolls, figures, partial(roll_what_if, situation, games))


def what_if_cost(situation: Situation) -> int:
    """In dice, at most: the caller's pair is thrown until it fits, and then yours twice."""
    return 2 * (exact.THROWS + 2) + len(situation.plans()) * rolling_cost(situation.lives)
