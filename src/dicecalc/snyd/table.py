"""The table as one player sees it: their own hand, and how many dice the others hold."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from dicecalc.core import limits, work
from dicecalc.core.dice import Cup, Hand, read_hand
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.words import counted, read_count, read_counts, tidy
from dicecalc.snyd.rules import Rules

USUAL_CUP = 5


class TableOptions(TypedDict, total=False):
    hand: Sequence[int | None] | str | int | None
    dice: int | str | None
    others: Sequence[int] | str | int | None
    players: int | str | None
    each: int | str | None


class Table(NamedTuple):
    hand: Hand
    # The other cups, the bidder's first. If the split is not known, one heap of all their dice.
    others: tuple[int, ...]
    split_known: bool = True

    @property
    def dice(self) -> int:
        return len(self.hand) + sum(self.others)

    @property
    def own_cup(self) -> Cup:
        return Cup(tuple(filter(None, self.hand)), self.hand.count(None))

    @property
    def unseen(self) -> int:
        return self.hand.count(None) + sum(self.others)

    @property
    def knows_bidder_cup(self) -> bool:
        return self.split_known and bool(self.others)

    def cups(self) -> list[Cup]:
        """Every cup: the bidder's first, and your own last."""
        others = [Cup((), size) for size in self.others]
        return [*others, self.own_cup] if self.hand else others

    def highest_count(self, rules: Rules) -> int:
        return rules.highest_count([len(self.hand), *self.others])


def read_table(
    rules: Rules,
    hand: object = None,
    dice: object = None,
    others: object = None,
    players: object = None,
    each: object = None,
) -> Table:
    """The one table that all the options describe."""
    own = () if hand is None else read_hand(hand)
    cups = None if others is None else read_counts(others, "--others")
    if players is not None:
        equal = _equal_cups(own, players, each)
        if cups not in (None, equal):
            raise Impossible("--players and --others give different cups. Keep one of them.")
        cups = equal
    elif each is not None:
        raise Unreadable("--each needs --players, such as: --players 4 --each 5")

    total = None if dice is None else read_count(dice, "--dice")
    if cups and total != len(own) + cups[0]:
        _refuse_run_together(others)
    if cups is not None:
        table = Table(own, cups)
        if total not in (None, table.dice):
            yours = "yours included" if own else "and without --hand they are all the cups"
            raise Impossible(
                f"--dice says {total}, but the cups hold {table.dice}, {yours}. "
                "Correct the cups, or leave --dice out."
            )
    elif total is None:
        raise Unreadable("How many dice are in play? Add --dice 16, --others 4,4,4 or --players 4.")
    elif total < len(own):
        raise Impossible(
            f"Your hand has {len(own)} dice, but --dice says {total} in play. "
            "Count all the dice, yours included."
        )
    else:
        heap = total - len(own)
        table = Table(own, (heap,) if heap else (), split_known=not heap)

    limits.DICE.check(table.dice)
    work.spend(len(table.others) * 4)
    if rules.suites:
        limits.SUITE_DICE.check(table.dice, rules=("suites",))
        if not table.split_known:
            raise Impossible(
                "With suites the odds depend on each cup's size. "
                "Give --others 4,4,4 or --players 4 in place of --dice.",
                rules=("suites",),
            )
    return table


def _refuse_run_together(others: object) -> None:
    """A hand is written 444, so cups may well be too. 12 or 25 is rather all the others' dice."""
    pattern = "[1-6]{3,}|22|[3-6][1-6]" if isinstance(others, str) else "[1-6]{3,}"
    if isinstance(others, str | int) and re.fullmatch(pattern, typed := tidy(others)):
        raise Unreadable(
            f"Did you mean --others {','.join(typed)}? "
            f"For one cup of {typed} dice, end it in a comma: --others {typed},"
        )


def table_if_given(rules: Rules, seats: Mapping[str, object]) -> Table | None:
    given = any(value is not None for value in seats.values())
    return read_table(rules, **seats) if given else None


def _equal_cups(own: Hand, players: object, each: object) -> tuple[int, ...]:
    count = read_count(players, "--players", least=2)
    size = len(own) or USUAL_CUP if each is None else read_count(each, "--each")
    if own and size != len(own):
        raise Impossible(
            f"--each says {size}, but your hand has {counted(len(own), 'die', 'dice')}. "
            "For unequal cups, use --others."
        )
    limits.DICE.check(count * size)
    return (size,) * (count - bool(own))
