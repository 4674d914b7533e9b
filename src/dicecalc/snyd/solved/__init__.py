"""Snyd for two: one round, solved. This module alone is light enough to refuse bad input."""

import re
from collections.abc import Sequence
from importlib.util import find_spec
from typing import NamedTuple

from dicecalc.core import limits
from dicecalc.core.dice import read_hand
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.words import counted, quoted, read_chance, read_counts, tidy
from dicecalc.snyd.notation import Bid, read_bids
from dicecalc.snyd.rules import Rules

_SIZES = r"([0-9]+) ?(?:v|vs\.?|versus|mod|against|,|:|-| ) ?([0-9]+)"
_SECONDS = r"([0-9]{0,9}\.)?[0-9]{1,9}(e[0-9])?"
ONE_DIE_EACH = (1, 1)


def can_solve(dice: tuple[int, ...]) -> bool:
    """Whether this install can solve a round afresh."""
    return dice == ONE_DIE_EACH or find_spec("numba") is not None


class Effort(NamedTuple):
    """A solve stops at a bracket this narrow, or after this long."""

    width: float = 1e-3
    seconds: float = 60


def read_sizes(value: object) -> tuple[int, int]:
    """The two players' dice, the opener's first.

    >>> read_sizes("3v2"), read_sizes("3 vs. 2")
    ((3, 2), (3, 2))
    """
    if isinstance(value, str):
        match = re.fullmatch(_SIZES, tidy(value))
        if not match:
            raise Unreadable(
                f"Can't read {quoted(value)}. Give two players' dice, opener first: 3v2"
            )
        value = match.groups()
    dice = read_counts(value, "the dice")
    if len(dice) != 2:
        raise Impossible("Only a round for two is solved. Give their dice, opener first: 3v2")
    limits.SOLVED_DICE.check(max(dice))
    return dice[0], dice[1]


def show_sizes(dice: Sequence[int]) -> str:
    return f"{dice[0]}v{dice[1]}"


class Point(NamedTuple):
    """A place in a round: the bids so far, and perhaps the hand of whoever is to move."""

    history: Sequence[Bid] = ()
    hand: tuple[int, ...] = ()


def read_point(dice: tuple[int, int], rules: Rules, history: object, hand: object) -> Point:
    bids = [] if history is None else read_bids(history)
    rules.check_bids(bids, rules.highest_count(dice))
    if hand is None:
        return Point(bids)
    held = read_hand(hand)
    mover = len(bids) % 2
    if None in held or len(held) != dice[mover]:
        who = "responder" if mover else "opener"
        raise Impossible(
            f"After {counted(len(bids), 'bid')} it is the {who}'s turn, "
            f"with {counted(dice[mover], 'die', 'dice')}. Give all of them in --hand."
        )
    return Point(bids, tuple(sorted(filter(None, held))))


def read_effort(width: object, seconds: object) -> Effort:
    effort = Effort()
    if width is not None:
        effort = effort._replace(width=float(read_chance(width, "--width", "a width")))
    if seconds is not None:
        text = tidy(seconds).replace(",", ".").removesuffix("s").strip()
        if not re.fullmatch(_SECONDS, text) or not float(text):
            raise Unreadable(f"--seconds is a time above 0, such as 60, not {quoted(seconds)}.")
        effort = effort._replace(seconds=float(text))
    return effort
