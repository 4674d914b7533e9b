"""Solves an endgame or loads it, and saves it, refusing what it can before the wait."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from dicecalc.core.errors import DiceError, Impossible, Unreadable
from dicecalc.core.files import check_writable, is_same_file, spare_users_work
from dicecalc.snyd.endgame import Point, read_effort, read_point, read_sizes, saved, solve, store
from dicecalc.snyd.endgame.duel import Endgame, endgame
from dicecalc.snyd.endgame.line import HeadsUp, Line
from dicecalc.snyd.rules import Rules
from dicecalc.solve.bidding.bracket import Bracket, Stop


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
    effort, dice = read_effort(width, seconds), None if size is None else read_sizes(size)
    if force and not save:
        raise Impossible("--force only matters when strategies are saved. Add --save FILE.")
    if save:
        check_writable(save)
        if not force:
            spare_users_work(save, saved.is_strategy)
    advised = False
    if load:
        if width is not None or seconds is not None:
            raise Impossible("--load solves nothing, so leave --width and --seconds out.")
        game, bracket = saved.load(load, dice, rules)
    elif dice:
        read_point(dice, rules, history, hand)
        game = endgame(dice, rules)
        # A question about a move gets the strategy that the advice plays.
        only_asking = not (hand is history is None) and width is seconds is None
        if only_asking and (found := store.find(dice, rules)):
            bracket = saved.proved(found[1])
        else:
            advised = store.keep(game, bracket := solve.solve(game, effort))
    else:
        raise Unreadable("Which endgame? Give the two players' dice, opener first: snyd solve 3v2")
    point = read_point(game.dice, game.rules, history, hand)
    kept = _keep(save, load, game, bracket) if save else None
    line = HeadsUp(game, bracket.strategies).line(point)
    return Result(game, bracket, point, line, kept, advised)


def _keep(path: Path, load: Path | None, game: Endgame, bracket: Bracket) -> Kept | DiceError:
    if load and is_same_file(path, load):
        return Kept.WAS_LOADED
    if bracket.stop is Stop.INTERRUPTED and saved.holds_narrower(path, game, bracket):
        return Kept.WAS_BETTER
    try:
        saved.save(path, game, bracket)
    except DiceError as error:
        return error
    return Kept.WRITTEN
