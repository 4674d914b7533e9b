"""All the endgames, and the whole games that follow from them."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from pathlib import Path

from dicecalc.core import limits
from dicecalc.snyd.rules import Rules

Sizes = tuple[int, int]
Span = tuple[float, float]
DICE = range(1, limits.SOLVED_DICE.most + 1)
# Fewest dice first, so that a table that is cut short holds every round that its games lead to.
EVERY_SIZE = sorted(((opener, responder) for opener in DICE for responder in DICE), key=sum)
_ROUNDING = 1e-14
SHIPPED = Path(__file__).parent / "shipped"


def shipped_values() -> tuple[dict[Sizes, Span], dict[Sizes, str | None]]:
    """What the shipped strategies prove: each size's bracket, and any fraction."""
    kept = json.loads((SHIPPED / "values.json").read_bytes())
    found = {dice: kept[f"{dice[0]}v{dice[1]}"] for dice in EVERY_SIZE}
    return {d: (found[d][0], found[d][1]) for d in found}, {d: found[d][2] for d in found}


def solved_game(cups: Sequence[int], rules: Rules) -> tuple[Span, Span] | None:
    """The first player's chance to win the game with best play, if they open and if not."""
    if tuple(cups) not in EVERY_SIZE or rules.for_two() != Rules():
        return None
    games = game_chances(shipped_values()[0], rules)
    low, high = games[cups[1], cups[0]]
    return games[cups[0], cups[1]], (1 - high, 1 - low)


def game_chances(values: Mapping[Sizes, Span], rules: Rules) -> dict[Sizes, Span]:
    """The opener's chance to win the game, from each round's value. A round's loser opens the next.

    Both play each round to win it. That is best play for the game so long as winning a round
    leaves them better off than losing it, which `winning_helps` checks.
    """

    @cache
    def chance(mine: int, theirs: int) -> Span:
        if not mine or not theirs:
            wins = float(mine == 0 if rules.shed == "winners" else theirs == 0)
            return wins, wins
        won, lost = _next_round(mine, theirs, rules)
        after_win, after_loss = [1 - end for end in chance(*won)], chance(*lost)
        rounds = [(1 + end) / 2 for end in values[mine, theirs]]
        ends = product(rounds, after_win, after_loss)
        corners = [p * win + (1 - p) * loss for p, win, loss in ends]
        return min(corners) - _ROUNDING, max(corners) + _ROUNDING

    return {sizes: chance(*sizes) for sizes in values}


def winning_helps(games: Mapping[Sizes, Span], rules: Rules) -> bool:
    following = (_next_round(*sizes, rules) for sizes in games)
    return all(
        1 - games[won][1] > games[lost][1]
        for won, lost in following
        if won in games and lost in games
    )


def _next_round(mine: int, theirs: int, rules: Rules) -> tuple[Sizes, Sizes]:
    """The next opener's dice and the other's, if this opener wins and if they lose."""
    won, lost = (rules.race.after((mine, theirs), loser) for loser in (1, 0))
    return (won[1], won[0]), (lost[0], lost[1])
