"""What the card is worth in whole games at the usual tables, for the sheets to state.

Every built-in rival is played, and in Snyd the strangers too. No seed here was used in tuning.
"""

from functools import partial
from itertools import product
from typing import Any

from dicecalc.arena.match import Match
from dicecalc.arena.play import Entrant, standings
from dicecalc.core.evidence import share_of
from dicecalc.document.card import table_name
from dicecalc.meier.play.players import PLAYERS

from tools.kept import GAMES, Recipe, Replay
from tools.rivals import STRANGERS
from tools.snyd_league import FIVE

RIVALS = {"snyd": [*FIVE, *STRANGERS, "advice"], "meier": [p for p in PLAYERS if p != "card"]}
TABLES = [("snyd", {}, 5), ("snyd", {}, 4), ("snyd", {"suites": True}, 4)]
TABLES += [("snyd", {"rules": "perudo"}, 5)]
TABLES += [("meier", {"rules": preset}, 0) for preset in ("meier", "meyer", "maxchen")]


def played(table: Replay, seed: int, games: int) -> dict[str, Any]:
    kind, book, players = GAMES[table.game]
    contest, seats = kind(book.resolve(table.rules), table.start), len(table.start)
    if table.game == "meier":
        contest = contest._replace(whole_game=True)

    def losses(name: str, games: int) -> dict[str, int]:
        found = {}
        for n, rival in enumerate(RIVALS[table.game]):
            seated = [
                Entrant(each, players[each], False) for each in [name, *[rival] * (seats - 1)]
            ]
            share = standings(contest, seated, Match(games, True, seed + n))[0].loses.estimate
            found[rival] = round(share * games)
        return found

    few = games // 30  # a sheet does not state the advice's share
    card, advice = losses("card", games), losses("advice", few)
    return {
        "par": 1 - 1 / seats if contest.last_one_wins else 1 / seats,
        "among": {
            rival.replace("plain", "listener"): share_of(card[rival], games) for rival in card
        },
        "measured": share_of(sum(card.values()), games * len(card)),
        "advice": share_of(sum(advice.values()), few * len(advice)),
    }


RECIPES = {}
for seats, (game, options, each) in product(range(6, 1, -1), TABLES):
    rules = GAMES[game][1].resolve(options)
    start = (each or rules.moves.lives,) * seats
    table = Replay(game, options, start, ["card", *RIVALS[game]], len(RIVALS[game]) + 1)
    # Most of a game is played with fewer dice, where the chart comes in.
    end = table._replace(start=(1, 1, 1), players=["card"], rounds=12)
    name = table_name(GAMES[game][1].words(rules), seats, each)
    RECIPES[name] = Recipe(partial(played, table), 9_100, 300, [table, end])
