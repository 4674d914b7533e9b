"""A whole game of Meier, as a race."""

from dicecalc.core import limits
from dicecalc.core.errors import Unreadable
from dicecalc.core.race import LOSER_PAYS, read_players
from dicecalc.core.words import read_count
from dicecalc.document.race import Game
from dicecalc.meier.rules import Rules


def read_game(rules: Rules, lives: object = None, players: object = None) -> Game:
    if (lives is None) == (players is None):
        raise Unreadable("Give either each player's lives, --lives 3,6,6, or else --players 4.")
    if players is not None:
        limits.PLAYERS.check(count := read_count(players, "--players", least=2))
        lives = [rules.moves.lives] * count
    then = "it costs one life, never two" if rules.stake(rules.top) > 1 else "it costs one life"
    return Game(LOSER_PAYS, read_players(lives, "--lives"), "lives", "wins", "wins", "round", then)
