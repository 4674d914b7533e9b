"""In a player's words, what games under two sets of rules showed."""

from fractions import Fraction
from typing import NamedTuple

from dicecalc.core.evidence import Estimate
from dicecalc.core.played import Played, differ
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Bars, Cell

_ROUGHLY = 5  # per cent: a larger change of length is rounded to so many
_FEW = 0.1  # a share below this is shown with a decimal
KEY = (
    "A round differs if the other rules would refuse it or end it otherwise. "
    "Brackets give 95% ranges."
)


class Effect(NamedTuple):
    size: float  # the part of a length, or the share of rounds, that changes
    words: str


def clear_changes(played: Played) -> list[Effect]:
    """The lengths and shares that differ between the sides by more than chance."""
    before, after = played.before, played.after
    effects = []
    if before.rounds and after.rounds and differ(before.rounds, after.rounds):
        effects.append(_length("games", before.rounds.estimate, after.rounds.estimate))
    if differ(before.moves, after.moves):
        effects.append(_length("rounds", before.moves.estimate, after.moves.estimate))
    if differ(before.opener_loses, after.opener_loses):
        old, new = before.opener_loses.estimate, after.opener_loses.estimate
        words = f"the opener loses about {_percent(new)} of rounds, not {_percent(old)}"
        effects.append(Effect(abs(new - old), words))
    return effects


def largest_effect(played: Played) -> str:
    """The largest clear change, where the share of rounds that differ counts as one."""
    effects = clear_changes(played)
    if share := played.matters.estimate:
        words = "every round differs" if share == 1 else f"about {_percent(share)} of rounds differ"
        effects.append(Effect(share, words))
    return max(effects).words if effects else "play shows no clear difference"


def _length(things: str, before: float, after: float) -> Effect:
    """How much longer or shorter the games or the rounds have become."""
    ratio = after / before
    size = max(ratio, 1 / ratio) - 1
    if ratio >= 2:
        return Effect(size, f"{things} are about {numbers.decimal(ratio, 1)} times as long")
    change = 100 * abs(ratio - 1)
    step = _ROUGHLY if change > 2 * _ROUGHLY else 1
    about = max(step * round(change / step), 1)
    return Effect(size, f"{things} are about {about}% {'longer' if ratio > 1 else 'shorter'}")


def rows(played: Played) -> list[list[Cell]]:
    before, after = played.before, played.after
    found: list[list[Cell]] = []
    if before.rounds and after.rounds:
        found.append(["Rounds in a game", _mean(before.rounds), _mean(after.rounds)])
    found.append(["Moves in a round", _mean(before.moves), _mean(after.moves)])
    found.append(["Opener loses", _share(before.opener_loses, 0), _share(after.opener_loses, 0)])
    found.append(["Rounds that differ", "", _share(played.matters)])
    if played.matters_first and played.matters_last:
        found.append(["... first rounds", "", _share(played.matters_first)])
        found.append(["... last rounds", "", _share(played.matters_last)])
    return found


def unclear(played: Played) -> list[str]:
    """A sentence on the figures that the games could not tell apart, if there are any."""
    before, after = played.before, played.after
    pairs = {
        "a game's length": (before.rounds, after.rounds),
        "a round's length": (before.moves, after.moves),
        "the opener's losses": (before.opener_loses, after.opener_loses),
    }
    same = [name for name, (old, new) in pairs.items() if old and new and not differ(old, new)]
    return [f"No clear difference in {listed(same, 'or')}."] if same else []


def new_move(played: Played) -> list[str]:
    """How a move that only the new rules allow fares, if it is most of what the change does."""
    side = played.after
    if not side.maker_wins or 2 * side.refused.estimate < played.matters.estimate:
        return []
    is_one_word = side.refused_move and side.refused_move.isalpha()
    move = f"The new move, {side.refused_move}," if is_one_word else "A newly allowed move"
    said = f"{move} is used in {_share(side.refused)} of rounds"
    if side.maker_wins.estimate:
        said += f", and wins {_share(side.maker_wins, 0)} of those"
    return [f"{said}."]


def who_played(played: Played) -> str:
    games = counted(played.games, "game" if played.before.rounds else "single round")
    return f"Programs played {games} each way (seed {played.seed})."


def chart(played: Played) -> Bars:
    shares = {"First": played.matters_first, "All": played.matters, "Last": played.matters_last}
    bars = {
        f"{name}: {_share(each)}": Fraction(each.estimate) for name, each in shares.items() if each
    }
    axes = ("Rounds, with 95% ranges", "Share")
    return Bars("The rounds that differ, among programs", axes, bars)


def data(played: Played) -> dict[str, object]:
    return played._asdict() | {"before": played.before._asdict(), "after": played.after._asdict()}


def _percent(share: float) -> str:
    return numbers.percent(share, 1 if share < _FEW else 0)


def _share(share: Estimate, places: int | None = None) -> str:
    if places is None:
        places = 1 if share.high < _FEW else 0
    span = numbers.span(share.low, share.high, most=places).replace("% to", " to")
    return f"{numbers.percent(share.estimate, places)} ({span})"


def _mean(mean: Estimate) -> str:
    span = numbers.span(mean.low, mean.high, chance=False, most=1)
    return f"{numbers.decimal(mean.estimate, 1)} ({span})"
