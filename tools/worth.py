"""What the card and the advice are worth at the usual tables, for the sheets to state."""

from functools import partial
from itertools import product

from dicecalc.arena.play import among
from dicecalc.arena.worth import SEED, table_name
from dicecalc.core.evidence import Estimate

from tools.kept import GAMES, Recipe, Replay
from tools.snyd_league import FIVE

RIVALS = {"snyd": FIVE, "meier": ["advice", "safest", "honest", "jumper", "blind"]}
TABLES = [("snyd", {}, 5), ("snyd", {}, 4), ("snyd", {"suites": True}, 4)]
TABLES += [("snyd", {"rules": "perudo"}, 5)]
TABLES += [("meier", {"rules": preset}, 1) for preset in ("meier", "meyer", "maxchen")]


def played(table: Replay, seed: int, rounds: int) -> list[Estimate]:
    """A sheet does not state the advice's share, so that gets few rounds."""
    kind, book, players = GAMES[table.game]
    contest = kind(book.resolve(table.rules), table.start)
    rivals = [players[name] for name in RIVALS[table.game]]
    sizes = {"card": rounds, "advice": 12 * len(table.start)}
    return [among(contest, players[name], rivals, sizes[name], seed) for name in sizes]


RECIPES = {}
for (game, options, each), seats in product(TABLES, range(8, 1, -1)):
    book = GAMES[game][1]
    table = Replay(game, options, (each,) * seats, ["card", "advice", *RIVALS[game][-4:]], 8)
    # Enough rounds to know the card's share within 2 points.
    rounds = {2: 960, 3: 840, 4: 720, 7: 602}.get(seats, 600)
    name = table_name(book.words(book.resolve(options)), table.start)
    RECIPES[name] = Recipe(partial(played, table), SEED, rounds, [table])
