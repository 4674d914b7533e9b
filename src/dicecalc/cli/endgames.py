"""dicecalc snyd solve."""

from typing import Annotated

import typer

from dicecalc.cli.command import Shared
from dicecalc.cli.options import Simulate
from dicecalc.cli.output import Output, read_output
from dicecalc.cli.snydoptions import HouseRules
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.files import check_writable, read_path
from dicecalc.document.model import Document
from dicecalc.render import PICTURES, no_picture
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
    house: HouseRules,
    rolls: Simulate,
    output: Annotated[Output, Shared(read_output)],
) -> Document:
    """Best play for two, with a proved bracket on its value.

    Ctrl-C gives the best bracket so far. 'all' solves every size, each for --seconds, and works
    out the whole games.

    dicecalc snyd solve 2v2 --width 0.01 --hand 35 --history 1x4,2x3
    """
    effort, words = read_effort(width, seconds), " ".join(size or [])
    if output.format in PICTURES and not rolls:
        raise no_picture(output.format)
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
    if save is not None:
        check_writable(read_path(save))

    from dicecalc.snyd.answers.solved import solved_round
    from dicecalc.snyd.endgame import duel, saved, solve
    from dicecalc.solve.bracket import Stop

    if load is not None:
        game, bracket = saved.load(read_path(load), dice, house)
    else:
        game = duel.endgame(read_sizes(words), house)
        bracket = solve.solve(game, effort)
    point = read_point(game.dice, house, history, hand)
    notes = []
    if save is not None:
        path = read_path(save)
        if bracket.stop is Stop.INTERRUPTED and saved.holds_narrower(path, game, bracket):
            notes.append(f"{path} holds a narrower bracket, so it was left as it is.")
        else:
            saved.save(path, game, bracket)
            notes.append(f"The strategies are saved in {path}")
    answer = solved_round(game, bracket, point, rolls)
    answer.blocks += notes
    return answer


def _solve_all(house: Rules, effort: Effort) -> Document:
    from dicecalc.snyd.answers.endgames import endgames_answer
    from dicecalc.snyd.endgame.solve import solve_all

    return endgames_answer(*solve_all(house, effort), house)
