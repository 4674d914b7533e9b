"""Snyd's whole games and evenings, as races."""

from collections.abc import Sequence

from dicecalc.core import limits
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.race import FIRST_OUT, read_players
from dicecalc.core.words import read_count
from dicecalc.document.race import Game
from dicecalc.snyd.notation import EXACT
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import USUAL_CUP

_LOSSES_TO_BUY = 2


def read_game(
    rules: Rules,
    cups: object = None,
    lives: object = None,
    mats: object = None,
    players: object = None,
    each: object = None,
) -> Game:
    if each is not None and players is None:
        raise Unreadable("--each is for equal cups, and needs --players. Add that, or drop --each.")
    if sum(option is not None for option in (cups, lives, mats, players)) != 1:
        raise Unreadable(
            "Give just one of these: --cups 4,2,1 or --players 4 for one game, "
            "--lives 6,6,6 or --mats 0,1,0 for an evening."
        )
    if lives is not None:
        left = read_players(lives, "--lives")
        return Game(FIRST_OUT, left, "lives", "is out first", "loses", "game", "it costs a life")
    if mats is not None:
        turned = read_players(mats, "--mats", least=0)
        if max(turned) > 1:
            raise Impossible("A mat is 0 when fresh and 1 when turned, such as: --mats 0,1,0")
        left = tuple(_LOSSES_TO_BUY - mat for mat in turned)
        then = "whoever has lost twice buys the drinks"
        return Game(FIRST_OUT, left, "losses_to_go", "buys", "loses", "game", then)
    if players is not None:
        count = read_count(players, "--players", least=2)
        limits.PLAYERS.check(count)
        size = USUAL_CUP if each is None else read_count(each, "--each")
        cups = [size] * count
    return _one_game(rules, read_players(cups, "--cups"))


def _one_game(rules: Rules, left: Sequence[int]) -> Game:
    if rules.shed == "loser":
        verb = "wins"
        then = "the loser gives up a die"
    else:
        verb = "loses"
        then = "the others put a die away"
    length_if = ""
    if rules.calza and EXACT in rules.challenges(len(left)):
        length_if = "nobody calls calza"
    if rules.exact_call and rules.calza:
        then += ". It leaves out calza, where nobody need lose, and palifico rounds"
    return Game(rules.race, left, "dice", verb, verb, "round", then, length_if=length_if)
