"""The card as it is printed: its steps, its strip of numbers, and one turn worked through."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from dicecalc.core.dice import FACES, show_hand
from dicecalc.document.blocks import Block, Bold, Cell, Dice, Line, Table
from dicecalc.document.card import Step
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.play import card
from dicecalc.snyd.rules import Rules, name_faces
from dicecalc.snyd.seat import Seat

_EXAMPLE_HAND = (4, 1, 4, 3, 2, 5, 3, 6, 2, 6)
_EXAMPLE_FACE = 5
_EXAMPLE_RAISES = 2
_BEST_RAISE = (
    "each face’s lowest raise. Bid the one furthest under its limit. Ties go to the higher face."
)
_IMPOSSIBLE = "Always call an impossible bid. Never make one."
_SUITES_SHOWN = 3
_STRIP_COLUMNS = 13  # that fit across a page


class StripRow(NamedTuple):
    face: int  # one of those that the row serves
    named: int  # the rivals whose latest bid was on the face
    words: str
    short_words: str


class StripColumn(NamedTuple):
    unseen: range
    numbers: tuple[int, ...]  # one for each row

    @property
    def label(self) -> str:
        first, last = self.unseen[0], self.unseen[-1]
        return str(first) if first == last else f"{first}–{last}"


class Strip(NamedTuple):
    rows: Sequence[StripRow]
    columns: Sequence[StripColumn]

    def lying(self) -> Iterator[Table]:
        """The strip across a page, in as many tables as it takes."""
        for start in range(0, len(self.columns), _STRIP_COLUMNS):
            columns = self.columns[start : start + _STRIP_COLUMNS]
            rows: list[list[Cell]] = [
                [row.words, *(Bold(str(column.numbers[place])) for column in columns)]
                for place, row in enumerate(self.rows)
            ]
            yield Table(rows, ["Dice you cannot see", *(each.label for each in columns)], "lc")

    def standing(self) -> Table:
        """The strip down a pocket card."""
        rows: list[list[Cell]] = [
            [column.label, *(Bold(str(number)) for number in column.numbers)]
            for column in self.columns
        ]
        return Table(rows, ["Dice\nunseen", *(row.short_words for row in self.rows)], "c")

    def records(self, rules: Rules) -> Iterator[dict[str, object]]:
        for column in self.columns:
            for unseen in column.unseen:
                for row, add in zip(self.rows, column.numbers, strict=True):
                    faces = rules.wilds if row.face in rules.wilds else rules.plain_faces
                    yield {"faces": faces, "unseen": unseen, "named": row.named, "add": add}


def strip(most_unseen: int, rules: Rules) -> Strip:
    """Unseen dice that give the same numbers share a column."""
    rows = _strip_rows(most_unseen, rules)

    def numbers_at(unseen: int) -> tuple[int, ...]:
        return tuple(card.strip(unseen, row.named, row.face, rules) for row in rows)

    columns = []
    for numbers, alike in groupby(range(1, most_unseen + 1), numbers_at):
        unseen = list(alike)
        columns.append(StripColumn(range(unseen[0], unseen[-1] + 1), numbers))
    return Strip(rows, columns)


def _strip_rows(most_unseen: int, rules: Rules) -> list[StripRow]:
    face = rules.plain_faces[-1]
    rows = [StripRow(face, 0, "No rival’s latest bid names the face", "No\nrival")]
    if card.strip(most_unseen, 2, face, rules) > card.strip(most_unseen, 1, face, rules):
        rows.append(StripRow(face, 1, "One does", "One\nrival"))
        rows.append(StripRow(face, 2, "Two or more do", "More"))
    else:
        rows.append(StripRow(face, 1, "One or more do", "A rival"))
    if _has_wild_rows(rules):
        wild = rules.wilds[0]
        wilds = rules.wild_names
        rows.append(StripRow(wild, 0, f"On {wilds}, if none does", f"{wilds}, no\nrival"))
        rows.append(StripRow(wild, 1, f"On {wilds}, if any does", f"{wilds}, a\nrival"))
    return rows


def wilds_to_bid(rules: Rules) -> tuple[int, ...]:
    """The jokers' faces, if the rules let them be bid."""
    return tuple(wild for wild in rules.wilds if wild in rules.faces)


def _has_wild_rows(rules: Rules) -> bool:
    return bool(wilds_to_bid(rules)) and (rules.perudo or rules.jokers_until_bid)


def turn_steps(rules: Rules) -> list[Step]:
    jokers = " and jokers" if rules.wilds else ""
    return [
        Step("Count", f"A face’s limit is your matching dice{jokers}, plus the number below."),
        Step("Raise", f"Find {_BEST_RAISE}{_about_wilds(rules)}"),
        Step("Or call", f"Call bluff if every raise is over its limit. {_IMPOSSIBLE}"),
    ]


def _about_wilds(rules: Rules) -> str:
    wilds = wilds_to_bid(rules)
    if not wilds:
        return ""
    if rules.perudo:
        return f" {name_faces(wilds)} win a tie, but bid them only if you hold one."
    return f" Never bid {name_faces(wilds)}."


def other_steps(players: int, rules: Rules) -> list[Step]:
    """The steps for the opening, the last dice, and the rules in force."""
    steps = [Step("To open", "bid what you hold of your best face.")]
    if players > 2:
        last_dice = f"{card.LAST_DICE} dice or fewer in all, 3 players or more"
        top = card.top_face(rules)
        steps.append(
            Step(last_dice, f"always make the lowest bid on {top}s if you lack at most one.")
        )
    if rules.suites:
        sizes = FACES[rules.shortest_suite - 1 :][:_SUITES_SHOWN]
        suites = ", ".join("-".join(map(str, FACES[:size])) for size in sizes)
        and_on = " and so on" if sizes[-1] < len(FACES) else ""
        steps.append(Step("A suite", f"{suites}{and_on} counts its dice plus one, on every face."))
    if _has_wild_rows(rules):
        plainly = f"count no jokers, and use the rows “On {rules.wild_names}”."
        if rules.jokers_until_bid:
            steps.append(Step(f"Once {rules.wild_names} are bid", plainly))
        if rules.plays_palifico and players > 2:
            steps.append(Step("In palifico", plainly))
    return steps


def example(players: int, each: int, rules: Rules) -> list[Block]:
    hand = tuple(sorted(_EXAMPLE_HAND[:each]))
    seat = Seat(hand, (each,) * (players - 1), (), rules)
    last = Bid(card.strip(seat.unseen, 0, _EXAMPLE_FACE, rules), _EXAMPLE_FACE)
    turn = card.turn(seat._replace(history=(last,)))
    rows: list[list[Cell]] = []
    for raised in turn.weighed[:_EXAMPLE_RAISES]:
        spare = _spare_words(raised.spare)
        limit = f"limit {raised.held} + {raised.strip} = {raised.limit}"
        row = [raised.bid.spoken(), limit, spare]
        rows.append([Bold(cell) if raised.bid == turn.move else cell for cell in row])
    move = f"bid {turn.move.spoken()}" if isinstance(turn.move, Bid) else "call bluff"
    asked = f" After {last.spoken()}, with {seat.unseen} unseen, "
    lead = Line([Dice(hand, show_hand(hand), is_captioned=False), asked, Bold(f"{move}.")])
    return [lead, Table(rows, align="l")] if rows else [lead]


def _spare_words(spare: int) -> str:
    if spare == 0:
        return "just fits"
    return f"{spare} under" if spare > 0 else f"{-spare} over"


def pocket(players: int, each: int, rules: Rules) -> list[Block]:
    jokers = " and jokers" if rules.wilds else ""
    steps = [
        Step(
            "Count",
            f"a face’s limit is your matching dice{jokers}, plus the number below, "
            "by how many rivals last bid that face.",
        ),
        Step("Raise", f"find {_BEST_RAISE}{_about_wilds(rules)}"),
        Step("Call bluff", f"if all are over. {_IMPOSSIBLE}"),
    ]
    return [
        *(step.as_line() for step in steps),
        strip((players - 1) * each, rules).standing(),
        *(step.as_line() for step in other_steps(players, rules)),
    ]
