"""dicecalc snyd solve."""

from typing import Annotated

import typer

from dicecalc.cli.options import Force, Simulate
from dicecalc.cli.snydoptions import HouseRules
from dicecalc.core.errors import DiceError, Impossible, Unreadable
from dicecalc.core.files import check_writable, is_same_file, read_path, spare_users_work
from dicecalc.document.model import Document
from dicecalc.snyd.endgame import Effort, read_effort, read_point, read_sizes
from dicecalc.snyd.rules import Rules


def solve(
    size: Annotated[
        list[str] | None,
        typer.Argument(metavar="3v2|all", help="The opener's dice, and the other player's."),
    ] = None,
    width: Annotated[
        str | None, typer.Option(metavar="W", help="Stop at this width of the value. Usually 1e-3.")
    ] = None,
    seconds: Annotated[
        str | None, typer.Option(metavar="S", help="Stop after this long. Usually 60.")
    ] = None,
    hand: Annotated[
        str | None, typer.Option(metavar="DICE", help="The dice of whoever is to move.")
    ] = None,
    history: Annotated[
        str | None, typer.Option(metavar="1x4,2x3", help="The bids so far in this round.")
    ] = None,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="Keep the strategies.")] = None,
    load: Annotated[
        str | None, typer.Option(metavar="FILE", help="Use kept strategies, and check them again.")
    ] = None,
    *,
    force: Force = False,
    house: HouseRules,
    rolls: Simulate,
) -> Document:
    """Best play for two, with a proved bracket on its value.

    Ctrl-C gives the best bracket so far. 'all' solves every size, each for --seconds, and works
    out the whole games.

    dicecalc snyd solve 2v2 --width 0.01 --hand 35 --history 1x4,2x3
    """
    effort, words = read_effort(width, seconds), " ".join(size or [])
    if force and save is None:
        raise Impossible("--force only matters when strategies are saved. Add --save FILE.")
    if words.lower() == "all":
        if any(option is not None for option in (hand, history, save, load, rolls)):
            raise Impossible(
                "'all' takes only --width, --seconds and rules. Name one size, like 3v2."
            )
        return _solve_all(house, effort)
    if load is not None and (width, seconds) != (None, None):
        raise Impossible("--load solves nothing, so leave --width and --seconds out.")
    if not words and load is None:
        raise Unreadable("Which endgame? Give the two players' dice, opener first: snyd solve 3v2")
    dice = read_sizes(words) if words else None
    if dice:
        read_point(dice, house, history, hand)  # before the wait, not after

    from dicecalc.snyd.answers.solved import solved_round
    from dicecalc.snyd.endgame import duel, saved, solve
    from dicecalc.solve.bracket import Stop

    if save is not None:
        check_writable(read_path(save))
        if not force:
            spare_users_work(read_path(save), saved.is_strategy)
    if load is not None:
        game, bracket = saved.load(read_path(load), dice, house)
    else:
        game = duel.endgame(read_sizes(words), house)
        bracket = solve.solve(game, effort)
    point = read_point(game.dice, house, history, hand)
    note = complaint = ""
    if save is not None:
        path = read_path(save)
        if load is not None and is_same_file(path, read_path(load)):
            note = f"{path} holds these strategies already."
        elif bracket.stop is Stop.INTERRUPTED and saved.holds_narrower(path, game, bracket):
            note = f"{path} holds a narrower bracket, so it was left as it is."
        else:
            try:
                saved.save(path, game, bracket)
                note = f"The strategies are saved in {path}"
            except DiceError as error:  # the answer is still worth having
                complaint = str(error)
    answer = solved_round(game, bracket, point, rolls)
    answer.blocks += [note] if note else []
    answer.complaint = complaint
    return answer


def _solve_all(house: Rules, effort: Effort) -> Document:
    from dicecalc.snyd.answers.endgames import endgames_answer
    from dicecalc.snyd.endgame.solve import solve_all

    return endgames_answer(*solve_all(house, effort), house)
