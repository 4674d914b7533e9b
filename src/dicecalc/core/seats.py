"""The order of the seats. Players list the others as they matter to them: the one before you first,
and then the rest in turn from the one after you. Everything else runs in turn."""

from collections.abc import Sequence
from typing import TypeVar

from dicecalc.core.errors import Impossible
from dicecalc.core.words import read_count

T = TypeVar("T")


def starting_at(seats: Sequence[T], first: int) -> tuple[T, ...]:
    first %= len(seats)
    return (*seats[first:], *seats[:first])


def in_turn(listed: Sequence[T]) -> tuple[T, ...]:
    """The others, from the one after you to the one before you."""
    return starting_at(listed, 1)


def as_listed(others: Sequence[T]) -> tuple[T, ...]:
    """
    >>> as_listed(["next", "across", "before"]), in_turn(["before", "next", "across"])
    (('before', 'next', 'across'), ('next', 'across', 'before'))
    """
    return starting_at(others, -1)


def latest_first(listed: Sequence[T]) -> tuple[T, ...]:
    """The others, from the one who moved last and backwards."""
    return in_turn(listed)[::-1]


def still_in(left: Sequence[int], first: int) -> list[int]:
    """The seats that have dice or lives left, in turn from this one."""
    return [seat for seat in starting_at(range(len(left)), first) if left[seat]]


def read_place(value: object, players: int) -> int:
    """A place at the table, counted from the opener as 1."""
    if value is None:
        raise Impossible("Where did you sit? Add --seat 1 if you opened, 2 if you were next.")
    place = read_count(value, "--seat")
    if place > players:
        raise Impossible(f"There are {players} players, so --seat is at most that.")
    return place
