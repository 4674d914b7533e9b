"""What the Snyd card is worth at the usual tables, for the sheets to state."""

from functools import partial
from itertools import product

from dicecalc.snyd.play.contest import played, table_name
from dicecalc.snyd.play.players import FIELD
from dicecalc.snyd.rules import RULEBOOK

from tools.kept import Recipe, Replay

RECIPES = {
    table_name(rules, players, each): Recipe(
        partial(played, rules, (each,) * players),
        seed=9_100,
        size=4000 if players == each == 4 else 480,
        replays=[
            Replay("snyd", options, (each,) * players, ["card", "advice", *FIELD, "plain"], 8)
        ],
    )
    for preset, suites, players, each in product(
        ("snyd", "perudo"), (False, True), range(8, 1, -1), (5, 4)
    )
    for options in [{"rules": preset, "suites": suites}]
    for rules in [RULEBOOK.resolve(options)]
}
