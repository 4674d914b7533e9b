"""What the Snyd card and the advice are worth at the usual tables, for the sheets to state."""

from functools import partial
from itertools import product

from dicecalc.snyd.play.contest import played, table_name
from dicecalc.snyd.rules import RULEBOOK

from tools.kept import Recipe, Replay
from tools.snyd_league import FIVE

TABLES = [({}, 5), ({}, 4), ({"suites": True}, 4), ({"rules": "perudo"}, 5)]
RECIPES = {}
for (options, each), players, name in product(TABLES, range(8, 1, -1), ("card", "advice")):
    rules, cups = RULEBOOK.resolve(options), (each,) * players
    # Enough rounds to know the card's share within 2 points. A sheet does not state the advice's.
    rounds = {2: 960, 3: 840, 4: 720}.get(players, 600) if name == "card" else 12 * players
    replay = Replay("snyd", options, cups, [name, *FIVE], 6)
    RECIPES[table_name(name, rules, cups)] = Recipe(
        partial(played, name, rules, cups), 9_100, rounds, [replay]
    )
