"""Plays the cards: whole games for each ready sheet, and the tables that Snyd's card is held to.

No seed here was used in tuning a card.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from dicecalc.arena.match import Match
from dicecalc.arena.play import Entrant, standings
from dicecalc.core.evidence import share_of
from dicecalc.core.seats import starting_at
from dicecalc.meier.play.players import PLAYERS as MEIER_PLAYERS
from dicecalc.meier.seat import USUAL_PLAYERS
from dicecalc.reports.sheets import PLAYERS

from tools.kept import GAMES, Recipe, Replay
from tools.rivals import FIELD, STRANGERS

SEED = 9_200
RIVALS = {
    "snyd": [*FIELD, *STRANGERS],
    "meier": [name for name in MEIER_PLAYERS if name not in ("advice", "card")],
}


def played(table: Replay, seed: int, size: int) -> dict[str, Any]:
    """What the card loses among copies of each rival. With uneven cups it holds each in turn."""
    seats = len(table.start)
    players = GAMES[table.game].players
    seatings = list(dict.fromkeys(starting_at(table.start, n) for n in range(seats)))
    trials = size // len(seatings)
    lost = dict.fromkeys(RIVALS[table.game], 0)
    for n, rival in enumerate(lost):
        names = ["card", *[rival] * (seats - 1)]
        entrants = [Entrant(name, players[name], built_in=False) for name in names]
        for m, start in enumerate(seatings):
            contest = table._replace(start=start).contest()
            match = Match(trials, table.whole_games, seed + 10 * n + m)
            card = standings(contest, entrants, match)[0]
            lost[rival] += round(card.loses.estimate * trials)
    trials *= len(seatings)
    all_but_one_lose = table.whole_games and table.contest().last_one_wins
    return {
        "players": seats,
        "par": 1 - 1 / seats if all_but_one_lose else 1 / seats,
        "among": {rival: share_of(lost[rival], trials) for rival in lost},
        "mean": share_of(sum(lost.values()), trials * len(lost)),
    }


def recipe(
    game: str, start: Sequence[int], size: int, *, whole_games: bool = True, **options: Any
) -> Recipe:
    names = ["card", *RIVALS[game]]
    mixed = Replay(game, options, start, names, len(names), whole_games)
    # Among copies of itself the card makes every move, down to the last dice.
    alone = mixed._replace(players=["card"], rounds=4 if whole_games else 40)
    return Recipe(partial(played, mixed), SEED, size, [alone, mixed])


def meier_recipe(**options: Any) -> Recipe:
    lives = GAMES["meier"].rulebook.resolve(options).moves.lives
    return recipe("meier", (lives,) * USUAL_PLAYERS, 300, **options)


snyd_games = partial(recipe, "snyd")
snyd_rounds = partial(recipe, "snyd", whole_games=False)
RECIPES = {
    "sheet: Snyd": snyd_games((5,) * PLAYERS, 300),
    "sheet: Snyd with suites": snyd_games((4,) * PLAYERS, 300, suites=True),
    "sheet: Perudo": snyd_games((5,) * PLAYERS, 300, rules="perudo"),
    "sheet: Meier": meier_recipe(rules="meier"),
    "sheet: Meyer": meier_recipe(rules="meyer"),
    "sheet: Meyer with the killing spree": meier_recipe(rules="meyer", killing_spree=True),
    "games: 4 cups of 4": snyd_games((4,) * 4, 600),
    "games: 4 cups of 4, suites": snyd_games((4,) * 4, 600, suites=True),
    "games: 4 cups of 4, no jokers": snyd_games((4,) * 4, 600, jokers=False),
    "games: 5 cups of 5, suites and 1s": snyd_games((5,) * 5, 300, suites=True, perudo=True),
    "games: 4 cups of 5, Perudo": snyd_games((5,) * 4, 400, rules="perudo"),
    "rounds: palifico": snyd_rounds((4, 1, 2, 3), 1_200, rules="perudo", palifico=True),
    "rounds: 2 cups of 1": snyd_rounds((1,) * 2, 2_400),
    "rounds: 2 cups of 1, Perudo": snyd_rounds((1,) * 2, 2_400, rules="perudo"),
    "rounds: 3 cups of 1": snyd_rounds((1,) * 3, 2_400),
    "rounds: 4 cups of 1": snyd_rounds((1,) * 4, 2_400),
}
