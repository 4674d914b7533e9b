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
        count = read_count(players, "--players", least=2)
        limits.PLAYERS.check(count)
        lives = [rules.moves.lives] * count
    start = read_players(lives, "--lives")
    game = Game(LOSER_PAYS, start, "lives", "wins", "wins", "round", "it costs one life")
    if rules.killing_spree and len(start) > 2:
        cause = "a killing spree can cost several lives in one round"
    elif rules.stake(rules.top) > 1 and max(start) > 1:
        cause = "a challenge of the top call costs two lives"
    else:
        return game
    return game._replace(
        then="it costs one life, never two",
        toss_up="a toss-up for one life",
        no_length=f"The game's length is left out: {cause}, and how often depends on how you play.",
    )
