"""Rolling: solved strategies against each other, with real dice."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.random import Generator

from dicecalc.core import rolling
from dicecalc.core.arrays import Array
from dicecalc.core.errors import Impossible
from dicecalc.core.evidence import Figure, Rolls, Simulation
from dicecalc.meier.odds.simulate import throw
from dicecalc.meier.rules import Rules
from dicecalc.meier.solved.equilibrium import best_play, equilibrium
from dicecalc.meier.solved.mixes import gathered
from dicecalc.solve.passing.game import OPENING, Ending, Outlook

_DICE_A_ROUND = 20  # about
_SOLVED_WITHIN = 1e-6


def roll_best_play(rules: Rules, lives: Sequence[int], rolls: Rolls) -> Simulation:
    if not lives and rules.stake(rules.top) > 1:
        raise Impossible("Where a round can cost 2 lives, whole games are rolled. Add --lives 6,6.")
    rolls.check(_DICE_A_ROUND * max(sum(lives), 1))
    best = best_play(rules, lives)

    def play(rng: Generator, size: int) -> Array:
        if lives:
            return np.array(_games_won(rules, lives[0], lives[1], size, rng))
        return _losses(_rounds(rules, equilibrium(rules, 2), size, rng))[1:]

    low, high = (end if lives else (1 + end) / 2 for end in (best.low, best.high))
    wins = int(rolling.run(play, rolls).sum())
    figure = Figure.within("the opener's wins", low, high, wins, rolls)
    return Simulation(rolls, [figure], partial(roll_best_play, rules, lives))


def roll_round(
    rules: Rules,
    outlook: Outlook,
    start: tuple[int, int | None],
    loses: Sequence[float],
    rolls: Rolls,
) -> Simulation:
    """From a turn's need and first throw, if that is known. `loses` is from its roller on."""
    rolls.check(_DICE_A_ROUND)
    lost = rolling.run(lambda rng, n: _losses(_rounds(rules, outlook, n, rng, *start)), rolls)
    names = ["your losses"]
    if len(loses) > 1:
        names = [f"seat {n}'s losses" for n in range(1, len(lost) + 1)]
    figures = [
        Figure.within(name, *_bracket(chance), hits, rolls)
        for name, chance, hits in zip(names, loses, lost.tolist(), strict=False)
    ]
    return Simulation(rolls, figures, partial(roll_round, rules, outlook, start, loses))


def _bracket(chance: float) -> tuple[float, float]:
    return max(chance - _SOLVED_WITHIN, 0), min(chance + _SOLVED_WITHIN, 1)


def _losses(endings: Counter[Ending]) -> Array:
    """For each seat, the rounds in which it lost a life or more."""
    return np.asarray(list(endings.values()) @ np.sign([ending.lives for ending in endings]))


def _games_won(rules: Rules, mine: int, theirs: int, games: int, rng: Generator) -> int:
    """Games with the same lives and opener are played together, those with most lives first."""
    going = Counter({((mine, theirs), 0): games})
    won = 0
    while going:
        lives, opener = max(going, key=lambda game: sum(game[0]))
        size = going.pop((lives, opener))
        outlook = equilibrium(rules, 2, (lives[opener], lives[1 - opener]))
        for ending, count in _rounds(rules, outlook, size, rng).items():
            lost, opens = ending.turned(opener)
            left = (lives[0] - lost[0], lives[1] - lost[1])
            if min(left) > 0:
                going[left, opens] += count
            elif left[1] <= 0:
                won += count
    return won


def _rounds(
    rules: Rules,
    outlook: Outlook,
    rounds: int,
    rng: Generator,
    first_need: int = OPENING,
    first_throw: int | None = None,
) -> Counter[Ending]:
    """How many rounds end in each way. Those at the same turn are played together."""
    seats = outlook.table.players
    top = outlook.table.top
    endings = Counter[Ending]()
    going = Counter({(first_need, 0): rounds})

    def end(losses: dict[int, int], opener: int, count: int) -> None:
        endings[Ending(tuple(losses.get(seat, 0) for seat in range(seats)), opener)] += count

    while going := +going:  # the plus drops the turns that no round came to
        need, caller = min(going)
        size = going.pop((need, caller))
        turn = outlook.strategies[caller % len(outlook.strategies)][need]

        # 1. The caller throws, and makes a call or throws again blind.
        dice = throw(rng, size, rules) if first_throw is None else np.full(size, first_throw)
        first_throw = None
        mixes = gathered(turn.mixes, np.array(outlook.table.chances))
        move = rolling.choose(mixes[dice], rng)
        is_blind = move > top
        call = np.where(is_blind, need, move)
        is_true = np.where(is_blind, throw(rng, size, rules), dice) >= call

        # 2. The next player lifts, trusts or pays. Only in a spree do the others answer too.
        listeners = seats - 1 if rules.killing_spree else 1
        paid: dict[int, int] = {}
        for listener in ((caller + n) % seats for n in range(1, listeners + 1)):
            lifted = rng.random(len(move)) < turn.lifts[move]
            shown = 2 * call[lifted] + is_true[lifted]  # the call and its truth, as one number
            for code, count in enumerate(np.bincount(shown).tolist()):
                rank, true = divmod(code, 2)
                losses = rules.losses(rules.calls[rank], bool(true), caller, listener)
                end(paid | losses, min(losses), count)
            paying = ~lifted & (call == top) & (rules.killing_spree or turn.concedes)
            for rank, count in enumerate(np.bincount(call[~lifted & ~paying]).tolist()):
                going[rules.rank_after(rules.calls[rank]), listener] += count
            move = move[paying]
            call = call[paying]
            is_true = is_true[paying]
            paid[listener] = 1

        # 3. In the rounds that are left, every listener has paid.
        end(paid, caller if rules.killing_spree else min(paid), len(move))
    return +endings
