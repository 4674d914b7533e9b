"""dicecalc snyd advise, solve, arena and game: how to play, and what comes of it."""

from typing import Annotated

from dicecalc.cli.declare import Text, Words, argument, needed, option
from dicecalc.cli.options import PLAYER, Force, Matched, Proved, Simulate, read_player
from dicecalc.cli.snyd.odds import rolled
from dicecalc.cli.snyd.options import EACH, PLAYERS, Assumed, HouseRules, Seats
from dicecalc.core import limits
from dicecalc.core.errors import Impossible
from dicecalc.core.evidence import Proof
from dicecalc.core.files import read_path
from dicecalc.document.model import Document, backed
from dicecalc.document.moves import only_a_what_if
from dicecalc.snyd.answers import rules_used
from dicecalc.snyd.notation import Bid, read_moves
from dicecalc.snyd.play import what_if
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.situation import Situation
from dicecalc.snyd.solved import read_effort

_LIMIT = (
    f"The full advice stops at {limits.ADVISED_PLAYERS.most} players with "
    f"{limits.ADVISED_CUP.most} dice each"
)


def advise(
    bid: Words = argument("[BID...]", "The bids of this round, in order. Leave out to open."),
    player: Text = PLAYER,
    *,
    seats: Seats,
    assumed: Assumed,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """What to do now: open, raise or call.

    It reads every bid, and weighs what the next players will do. With --bidder, --bidder-has or
    --bluff-rate it answers a what-if instead: which move wins most if the cups come up now.

    dicecalc snyd advise 4x5 5x5 6x5 7x5 --hand 2346 --players 5
    dicecalc snyd advise --hand 1446 --players 4 --player card
    """
    from dicecalc.snyd.answers.advice import advice_answer, player_answer
    from dicecalc.snyd.play import advice, players

    bids = _bids_so_far(bid)
    assumes = any(value is not None for key, value in assumed.items() if key != "history")
    if len(bids) > 1:
        if assumed["history"] is not None:
            raise Impossible("The earlier bids are given twice. Leave --history out.")
        assumed["history"] = bids
    last = bids[-1] if bids else None
    situation = read_situation(house, last, advising=True, **seats, **assumed)
    name = read_player(player, players.PLAYERS, assumes)
    if name != "advice":
        played = advice.advise(situation, players.PLAYERS[name]) if situation.hand else None
        if not played:
            raise Impossible(f"--player needs your --hand, and rivals. {_LIMIT}.")
        return backed(player_answer(played, name), proof)
    if not assumes and (advised := advice.advise(situation)):
        return backed(advice_answer(advised), proof)
    return _what_if(situation, proof)


def _bids_so_far(words: Words) -> list[Bid]:
    moves = read_moves(words) if words else []
    if moves and not isinstance(moves[-1], Bid):
        raise Impossible(
            f"After {moves[-1]}, the round is over. See 'snyd review' and 'snyd judge'."
        )
    return [move for move in moves if isinstance(move, Bid)]


def _what_if(situation: Situation, proof: Proof) -> Document:
    """The move that wins most if the cups come up now, and why that is not the full advice."""
    from dicecalc.snyd.answers.what_if import what_if_answer

    found = proof.counted(what_if.weigh, situation, dice=situation.unseen)
    if not found:
        return rolled(situation, what_if.replies(situation), proof, ranked=True)
    answer = backed(what_if_answer(found), proof)
    if situation.with_usual_cups().is_advised:
        answer.blocks.append(only_a_what_if("--bidder, --bidder-has and --bluff-rate"))
    elif situation.others:
        answer.blocks.append(f"{_LIMIT}, so this looks only one move ahead.")
    return answer


def arena(
    players: Annotated[
        list[str], needed("PLAYER...", "For each seat: advice, card, safest, odds, thirds or liar.")
    ],
    each: Text = option("N", "Dice in each cup. Usually 5."),
    cups: Text = option("4,3,4", "Each seat's dice."),
    *,
    match: Matched,
    house: HouseRules,
) -> Document:
    """Let programs play each other, and count their losses.

    A player can be your own function, as in bot.py:cautious. That runs the file.

    dicecalc snyd arena advice odds odds odds --each 4 --rounds 500 --seed 1
    """
    from dicecalc.cli.practice import played
    from dicecalc.snyd.play.contest import read_contest

    seated = read_contest(house, players, match, cups, each)
    return played(*seated, match, "dice", rules_used(house, bidding=True))


def game(
    cups: Text = option("4,2,1", "Each player's dice: who loses this game?"),
    players: Text = PLAYERS,
    each: Text = EACH,
    lives: Text = option("3,6", "Over many games: who is out first?"),
    mats: Text = option("0,1,0", "Who buys next? 1 is a turned mat."),
    *,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """Who loses the game, and how long it takes.

    It assumes that each round has one loser, anyone alike. For two it adds best play.

    dicecalc snyd game --cups 4,2,1
    dicecalc snyd game --mats 0,1,0
    """
    from dicecalc.document.race import race_answer
    from dicecalc.snyd.answers.solved import add_skill
    from dicecalc.snyd.odds.race import read_game
    from dicecalc.snyd.solved.games import solved_game

    asked = read_game(house, cups, lives, mats, players, each)
    answer = race_answer(asked, rules_used(house), proof)
    if asked.counts == "dice":
        add_skill(answer, asked, solved_game(asked.start, house), house)
    return answer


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
    from dicecalc.snyd.answers.solved import endgames_answer, solved_round
    from dicecalc.snyd.solved.solve import solve_all, solve_or_load

    words = " ".join(size) if size else None
    if words and words.lower() == "all":
        if force or any(option is not None for option in (hand, history, save, load, rolls)):
            raise Impossible(
                "'all' takes only --width, --seconds and rules. Name one size, like 3v2."
            )
        return endgames_answer(*solve_all(house, read_effort(width, seconds)), house)
    kept = None if save is None else read_path(save)
    loaded = None if load is None else read_path(load)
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
