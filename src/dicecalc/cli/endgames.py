"""dicecalc snyd solve."""

from dicecalc.cli.declare import Text, Words, argument, option
from dicecalc.cli.options import Force, Simulate
from dicecalc.cli.snydoptions import HouseRules
from dicecalc.core.errors import Impossible
from dicecalc.core.evidence import Proof
from dicecalc.core.files import read_path
from dicecalc.document.model import Document
from dicecalc.document.simulation import backed
from dicecalc.snyd.endgame import read_effort


def solve(
    size: Words = argument("3v2|all", "The opener's dice, and the other player's."),
    width: Text = option("W", "Stop at this width of the value. Usually 1e-3."),
    seconds: Text = option("S", "Stop after this long. Usually 60."),
    hand: Text = option("DICE", "The dice of whoever is to move."),
    history: Text = option("1x4,2x3", "The bids so far in this round."),
    save: Text = option("FILE", "Keep the strategies."),
    load: Text = option("FILE", "Use kept strategies, and check them again."),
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
    words = " ".join(size) if size else None
    if words and words.lower() == "all":
        if force or any(option is not None for option in (hand, history, save, load, rolls)):
            raise Impossible(
                "'all' takes only --width, --seconds and rules. Name one size, like 3v2."
            )
        from dicecalc.snyd.answers.endgames import endgames_answer
        from dicecalc.snyd.endgame.solve import solve_all

        return endgames_answer(*solve_all(house, read_effort(width, seconds)), house)

    from dicecalc.snyd.answers.solved import solved_round
    from dicecalc.snyd.endgame.request import solve_or_load

    kept, loaded = (None if name is None else read_path(name) for name in (save, load))
    result = solve_or_load(
        house,
        words,
        width=width,
        seconds=seconds,
        hand=hand,
        history=history,
        save=kept,
        load=loaded,
        force=force,
    )
    return backed(solved_round(result, kept), Proof(rolls))
