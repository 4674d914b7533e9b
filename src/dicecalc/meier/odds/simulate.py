"""Rolling: two real dice, ranked by the referee."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from dicecalc.core import rolling
from dicecalc.core.arrays import Array
from dicecalc.core.dice import FACES
from dicecalc.core.evidence import Rolls
from dicecalc.core.race import LOSER_PAYS
from dicecalc.core.race.simulate import play_out
from dicecalc.meier.notation import call_of
from dicecalc.meier.rules import Rules
from dicecalc.meier.situation import YOU, Luck, Plan, Situation


def throw(rng: Generator, size: int, rules: Rules) -> Array:
    """The ranks of so many throws."""
    ranks = np.array([[rules.rank(call_of(one, other)) for one in FACES] for other in FACES])
    one, other = rng.integers(len(FACES), size=(2, size), dtype=np.uint32)
    return np.asarray(ranks[one, other])


def roll_throws(rules: Rules, rolls: Rolls) -> tuple[list[int], list[int]]:
    """By rank: how many first throws had it, and how many trials reached it with a rethrow."""
    calls = len(rules.calls)

    def play(rng: Generator, size: int) -> Array:
        first = throw(rng, size, rules)
        second = throw(rng, size, rules)
        pairs = np.bincount(first * calls + second, minlength=calls**2).reshape(calls, calls)
        # The first throw is kept if it is enough; otherwise the second must be.
        made = [pairs[need:].sum() + pairs[:need, need:].sum() for need in range(calls)]
        return np.array([pairs.sum(axis=1), made])

    first, made = rolling.run(play, rolls).tolist()
    return first, made


def roll_plans(situation: Situation, plans: Sequence[Plan], rolls: Rolls) -> list[int]:
    """How often the call was true; then for each plan, how often it came off and won the game."""
    rules = situation.rules
    call = rules.rank(situation.call)
    least = rules.rank(situation.had_to_make)
    need = rules.rank(situation.you_need or situation.call)

    def led_to_the_call(rng: Generator, size: int) -> Array:
        seen = throw(rng, size, rules)
        return np.asarray(seen[np.maximum(seen, least) == call])

    def play(rng: Generator, size: int) -> Array:
        bluffs = rng.binomial(size, float(situation.bluff_rate))
        looked = rolling.until(lambda again: led_to_the_call(rng, again), size - bluffs)
        under = np.concatenate([throw(rng, bluffs, rules), looked])
        first = throw(rng, size, rules)
        second = throw(rng, size, rules)
        happened = {
            Luck.CALL_IS_FALSE: under < call,
            Luck.OLD_DICE_DO: under >= rules.rank(situation.pass_needs),
            Luck.ONE_THROW: first >= need,
            Luck.TWO_THROWS: np.where(first >= need, first, second) >= need,
            Luck.NOTHING: np.full(size, True),
            Luck.NO_HOPE: np.full(size, False),
        }
        totals = [(under >= call).sum()]
        for plan in plans:
            lucky = happened[plan.luck]
            totals += [lucky.sum(), _games_won(situation, plan, lucky, rng)]
        return np.array(totals)

    return list(rolling.run(play, rolls).tolist())


def _games_won(situation: Situation, plan: Plan, lucky: Array, rng: Generator) -> int:
    if not situation.lives:
        return 0
    ends = np.array([situation.lives_after(losses) for losses in (plan.unlucky, plan.lucky)])
    starts = ends.T.take(lucky.astype(int), axis=1)  # [seat, trial]
    left_alive, _ = play_out(LOSER_PAYS, starts, rng)
    return int(left_alive[YOU].sum())
