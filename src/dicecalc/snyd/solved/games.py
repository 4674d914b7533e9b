"""All the endgames, and the whole games that follow from them."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from pathlib import Path

from dicecalc.core import limits
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved import show_sizes

Sizes = tuple[int, int]
Span = tuple[float, float]
DICE = range(1, limits.SOLVED_DICE.most + 1)
# Fewest dice first, so that a table that is cut short holds every round that its games lead to.
EVERY_SIZE = sorted(((opener, responder) for opener in DICE for responder in DICE), key=sum)
_ROUNDING = 1e-14  # each end is moved out by this, to cover the floats' error
SHIPPED = Path(__file__).parent / "shipped"


def shipped_values() -> tuple[dict[Sizes, Span], dict[Sizes, str | None]]:
    """What the shipped strategies prove: each size's bracket, and any fraction."""
    kept = json.loads((SHIPPED / "values.json").read_bytes())
    values = {}
    fractions = {}
    for dice in EVERY_SIZE:
        low, high, fraction = kept[show_sizes(dice)]
        values[dice] = low, high
        fractions[dice] = fraction
    return values, fractions


def round_chance(value: Span) -> Span:
    """The chance to win a round, from its value with a win as +1 and a loss as -1."""
    low, high = value
    return (1 + low) / 2, (1 + high) / 2


def solved_game(cups: Sequence[int], rules: Rules) -> tuple[Span, Span] | None:
    """The first player's chance to win the game with best play, if they open and if not."""
    if tuple(cups) not in EVERY_SIZE or rules.for_two() != Rules():
        return None
    values, _ = shipped_values()
    games = game_chances(values, rules)
    first, second = cups
    low, high = games[second, first]
    return games[first, second], (1 - high, 1 - low)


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
        after_win = [1 - end for end in chance(*won)]
        after_loss = chance(*lost)
        ends = product(round_chance(values[mine, theirs]), after_win, after_loss)
        corners = [p * win + (1 - p) * loss for p, win, loss in ends]
        return min(corners) - _ROUNDING, max(corners) + _ROUNDING

    return {sizes: chance(*sizes) for sizes in values}


def winning_helps(games: Mapping[Sizes, Span], rules: Rules) -> bool:
    """Whether it is proved that winning a round always leaves the opener better off than losing."""
    for sizes in games:
        won, lost = _next_round(*sizes, rules)
        if won in games and lost in games:
            least_after_win = 1 - max(games[won])
            most_after_loss = max(games[lost])
            if least_after_win <= most_after_loss:
                return False
    return True


def _next_round(mine: int, theirs: int, rules: Rules) -> tuple[Sizes, Sizes]:
    """The next opener's dice and the other's, if this opener wins and if they lose."""
    won = rules.race.after((mine, theirs), 1)
    lost = rules.race.after((mine, theirs), 0)
    return (won[1], won[0]), (lost[0], lost[1])
