"""`snyd solve`: solves or loads an endgame, keeps the strategies, and rolls them as a check."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from dicecalc.core import rolling, work
from dicecalc.core.arrays import Array
from dicecalc.core.errors import DiceError, Impossible, Unreadable
from dicecalc.core.evidence import Figure, Rolls, Simulation
from dicecalc.core.files import check_writable, is_same_file, spare_users_work
from dicecalc.snyd.odds import exact
from dicecalc.snyd.odds.simulate import sorted_hands
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved import (
    ONE_DIE_EACH,
    Effort,
    Point,
    can_solve,
    read_effort,
    read_point,
    read_sizes,
    show_sizes,
    store,
)
from dicecalc.snyd.solved.endgame import Endgame, HeadsUp, Line, endgame
from dicecalc.snyd.solved.games import EVERY_SIZE, Sizes, Span, round_chance, shipped_values
from dicecalc.solve.bidding import on_the_spot
from dicecalc.solve.bidding.cfr import CfrPlus
from dicecalc.solve.bidding.game import RestrictedGame, is_fair_floor
from dicecalc.solve.bidding.plain_cfr import PlainCfr
from dicecalc.solve.bidding.search import Search
from dicecalc.solve.bidding.strategy import Bracket, Follower, Stop, openers_wins

# By the dice in all: the share of the time that may go on proving a fraction.
_PROOF_SHARE = {2: 1, 3: 0.5}
# For `floors`. These were found by trial. They bear on speed alone, never on what is proved.
_FEWEST_DICE_TO_MERGE = 5
_LIKELY_ON_LOWEST_FACE = 0.47
_LIKELIER_BY_FACE = 0.045
_FLOOR_STEP = 3


def solve(game: Endgame, effort: Effort) -> Bracket:
    proof_seconds = effort.seconds * _PROOF_SHARE.get(sum(game.dice), 0)
    learner = _learner(game.dice)
    search = Search(learner, game.duel, floors(game), effort.width, effort.seconds, proof_seconds)
    return search.run()


def _learner(dice: Sizes) -> Callable[[RestrictedGame], CfrPlus]:
    if dice == ONE_DIE_EACH:
        return PlainCfr
    from dicecalc.solve.bidding.compiled_cfr import CompiledCfr  # loads the compiler

    return CompiledCfr


def solve_all(rules: Rules, effort: Effort) -> tuple[dict[Sizes, Span], dict[Sizes, str | None]]:
    """Each size's bracket and any fraction, as far as it gets before a Ctrl-C."""
    largest = EVERY_SIZE[-1]
    if not can_solve(largest) and rules.for_two() == Rules() and effort == Effort():
        return shipped_values()
    _learner(largest)  # without the extra, refuse before any time is spent
    values: dict[Sizes, Span] = {}
    fractions = {}
    try:
        for dice in EVERY_SIZE:
            with work.within(show_sizes(dice)):
                game = endgame(dice, rules)
                bracket = solve(game, effort)
            store.keep(game, bracket)
            fractions[dice] = None if bracket.exact is None else str(bracket.exact)
            values[dice] = bracket.low, bracket.high
            if bracket.stop is Stop.INTERRUPTED:
                break
    except KeyboardInterrupt:  # between two searches
        if not values:
            raise
    return values, fractions


def floors(game: Endgame) -> list[int]:
    """How many of the lowest bids to treat as one, in the order to try them.

    A bid that is likely whatever its maker holds says little. The higher its face, the likelier it
    has to be, and the highest face is left out, so that the responder can say as little in return.
    In small games, and against a single die, every bid says too much to be merged.
    """
    dice = sum(game.dice)
    rules = game.rules
    # Under "higher-face" the lowest bids include the wildest.
    if dice < _FEWEST_DICE_TO_MERGE or min(game.dice) == 1 or rules.raising == "higher-face":
        return [0]
    first = 0
    for number, (quantity, face) in enumerate(game.bids, start=1):
        chance = exact.die_tally(face, rules).times(dice).at_least(quantity)
        likely = _LIKELY_ON_LOWEST_FACE + _LIKELIER_BY_FACE * rules.faces.index(face)
        if face != rules.faces[-1] and chance >= likely:
            first = number
    fair = [floor for floor in range(first, 1, -1) if is_fair_floor(game.duel, floor)]
    return [*fair[::_FLOOR_STEP], 0]


def roll_strategies(game: Endgame, bracket: Bracket, rolls: Rolls) -> Simulation:
    """Each strategy is sure of its own end, so between them the result must lie in the bracket."""
    followers = [Follower(strategy) for strategy in bracket.strategies]
    numbered = []  # for each player: the number of the hand that each roll makes
    for size, hands in zip(game.dice, game.hands, strict=True):
        distinct, which = sorted_hands(size)
        numbered.append(np.array([hands.index(hand) for hand in distinct])[which])

    def play(rng: Generator, size: int) -> Array:
        hands = [each[rng.integers(len(each), size=size)] for each in numbered]
        return np.array(openers_wins(followers, hands, rng))

    low, high = round_chance((bracket.low, bracket.high))
    wins = int(rolling.run(play, rolls))
    figure = Figure.within("the opener's wins", low, high, wins, rolls)
    return Simulation(rolls, [figure], partial(roll_strategies, game, bracket))


class Kept(Enum):
    """What became of the file to save in."""

    WRITTEN = auto()
    WAS_LOADED = auto()
    WAS_BETTER = auto()


class Result(NamedTuple):
    game: Endgame
    bracket: Bracket
    point: Point
    line: Line
    # A save that fails leaves the rest worth having.
    kept: Kept | DiceError | None
    advised: bool  # whether the advice plays these strategies from now on


def solve_or_load(
    rules: Rules,
    size: object = None,
    *,
    width: object = None,
    seconds: object = None,
    hand: object = None,
    history: object = None,
    save: Path | None = None,
    load: Path | None = None,
    force: bool = False,
) -> Result:
    effort = read_effort(width, seconds)
    asks_effort = width is not None or seconds is not None
    dice = None if size is None else read_sizes(size)
    if force and not save:
        raise Impossible("--force only matters when strategies are saved. Add --save FILE.")
    if save:
        check_writable(save)
        if not force:
            spare_users_work(save, store.is_strategy)
    advised = False
    if load:
        if asks_effort:
            raise Impossible("--load solves nothing, so leave --width and --seconds out.")
        game, bracket = store.load(load, dice, rules)
    elif dice:
        read_point(dice, rules, history, hand)  # to refuse bad input before any time is spent
        game = endgame(dice, rules)
        # A question about a move gets the strategy that the advice plays. So does one that
        # could only be solved with the extra.
        stored_will_do = hand is not None or history is not None or not can_solve(dice)
        stored = store.advised(dice, rules) if stored_will_do and not asks_effort else None
        if stored:
            bracket = stored
        else:
            bracket = solve(game, effort) if asks_effort else _solve_as_usual(game)
            advised = store.keep(game, bracket)
    else:
        raise Unreadable("Which endgame? Give the two players' dice, opener first: snyd solve 3v2")
    point = read_point(game.dice, game.rules, history, hand)
    kept = _keep(save, load, game, bracket) if save else None
    line = HeadsUp(game, bracket.strategies).line(point)
    return Result(game, bracket, point, line, kept, advised)


def _solve_as_usual(game: Endgame) -> Bracket:
    if game.dice == ONE_DIE_EACH:
        return on_the_spot.as_fraction(on_the_spot.solve(game.duel))
    return solve(game, Effort())


def _keep(path: Path, load: Path | None, game: Endgame, bracket: Bracket) -> Kept | DiceError:
    """Saves the strategies, unless the file holds them already or holds better ones."""
    if load and is_same_file(path, load):
        return Kept.WAS_LOADED
    if bracket.stop is Stop.INTERRUPTED and store.holds_narrower(path, game, bracket):
        return Kept.WAS_BETTER
    try:
        store.save(path, game, bracket)
    except DiceError as error:
        return error
    return Kept.WRITTEN
