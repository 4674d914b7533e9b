"""The card's chart for the last dice, found for any rules by policy iteration.

Every deal is played out exactly, among rules of thumb. Everyone is taken to hear only the last bid,
so a position is that bid and whose turn it is. A cell keeps the steps unless a move clearly gains.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.core.dice import FACES, hands
from dicecalc.core.seats import as_listed, starting_at
from dicecalc.snyd.notation import BLUFF, Bid, Mix, Move
from dicecalc.snyd.play.players import by_odds, liar, listener, thirds
from dicecalc.snyd.play.steps import by_the_steps, other_faces
from dicecalc.snyd.rules import JOKER, Rules
from dicecalc.snyd.seat import Seat

CALL, SAME, BEST = "call", "+1", "best"
_RIVALS, _SWEEPS, _HIGHEST_ROW = (by_odds, thirds, liar, listener), 4, 3
_CLEARLY = 0.03  # the chance to lose that a move has to save
_STRAY = 1e-3  # how often any position is taken to come up, at the least


class Cell(NamedTuple):
    quantity: int  # of the last bid; 0 to open
    face: int  # 0 for any that has no row of its own. To open, the highest
    held: int  # of that face: 0, 1, or 2 for more


def own_rows(rules: Rules) -> list[int]:
    """The faces that are not like the rest: the highest, and under Perudo 1s."""
    return [rules.faces[-1], JOKER] if rules.perudo else [rules.faces[-1]]


def cell_of(seat: Seat) -> Cell:
    quantity, face = seat.last or (0, seat.rules.faces[-1])
    return Cell(quantity, face if face in own_rows(seat.rules) else 0, min(seat.holds(face), 2))


def move_for(seat: Seat, word: str) -> Move | None:
    """None if it is not legal, or is sure to lose."""
    last = seat.last
    if word == CALL:
        return BLUFF if last and seat.holds(last.face) < last.quantity else None
    named = {SAME: [last.face] if last else [], BEST: other_faces(seat)[-1:]}
    faces = named[word] if word in named else [face for face in FACES if word == f"{face}s"]
    bids = (bid for bid in seat.lowest_raises() if bid.face in faces)
    return next((bid for bid in bids if not seat.is_impossible(bid)), None)


def sure_ones(seat: Seat) -> Bid | None:
    """Going to 1s that you hold. It comes before the chart, whose counts hide which dice are 1s."""
    goes = seat.rules.perudo and seat.last and seat.last.face != JOKER
    ones = (bid for bid in seat.lowest_raises() if goes and bid.face == JOKER)
    return next((bid for bid in ones if bid.quantity <= seat.holds(JOKER)), None)


@lru_cache(maxsize=64)
def chart_for(rules: Rules, crowd: bool, dice: int) -> dict[Cell, str]:
    """For so many dice on the table, among two players or a `crowd` of more."""
    sizes = range(3, dice + 1) if crowd else [2]
    cups = [c for n in sizes for c in product(range(1, dice), repeat=n) if sum(c) == dice]
    words = ["", CALL, *(f"{face}s" for face in own_rows(rules)), SAME, BEST]  # "" is the steps
    tables, chart = [_Table(rules, each, words) for each in cups], dict[Cell, int]()
    for _ in range(_SWEEPS):
        found: dict[Cell, Array] = defaultdict(lambda: np.zeros(len(words) + 1))
        for table in tables:
            for cell, sums in table.losses(chart):
                found[cell] += sums
        chart = {}
        for cell, sums in found.items():
            lost = (sums[1:] / max(sums[0], 1e-300)).round(6)
            if lost[0] - lost.min() > _CLEARLY and cell.quantity <= _HIGHEST_ROW:
                chart[cell] = int(lost.argmin())
    return {cell: words[chart[cell]] for cell in sorted(chart)}


class _Table:
    """You are seat 0. The last axis of each array has a place for every deal."""

    def __init__(self, rules: Rules, cups: tuple[int, ...], words: list[str]) -> None:
        self.rules, self.cups, self.words = rules, cups, words
        self.hands = [dict(hands(size)) for size in cups]
        self.places = np.indices([len(own) for own in self.hands]).reshape(len(cups), -1)
        self.chances = self._dealt(lambda own, hand: own[hand]).prod(axis=0) / 6 ** sum(cups)
        self.mixes, self.holds, self.cells = (
            cache(self._mixes),
            cache(self._holds),
            cache(self._cells),
        )

    def _dealt(self, figure: Callable[..., int]) -> Array:
        each = ([figure(own, hand) for hand in own] for own in self.hands)
        return np.array([np.take(own, n) for own, n in zip(each, self.places, strict=True)])

    def _holds(self, bid: Bid) -> Array:
        counts = self._dealt(lambda _, hand: self.rules.after([bid]).count(hand, bid.face))
        return np.asarray(counts.sum(axis=0) >= bid.quantity)

    def _seats(self, last: Bid | None, turn: int) -> list[Seat]:
        others, history = as_listed(starting_at(self.cups, turn)[1:]), (last,) if last else ()
        return [Seat(hand, others, history, self.rules) for hand in self.hands[turn]]

    def _cells(self, last: Bid | None) -> dict[Cell, Array]:
        cells = list(map(cell_of, self._seats(last, 0)))
        return {
            c: np.take([c == own for own in cells], self.places[0]) for c in dict.fromkeys(cells)
        }

    def _mixes(self, last: Bid | None, turn: int) -> dict[Move, Array]:
        """How often each move is made: by [rival, deal], or on your turn by [word, deal]."""
        mixes = [
            [rival(seat) for rival in _RIVALS] if turn else _by_each(self.words, seat)
            for seat in self._seats(last, turn)
        ]
        moves = dict.fromkeys(move for some in mixes for mix in some for move in mix)
        often = {move: [[mix.get(move, 0) for mix in some] for some in mixes] for move in moves}
        return {move: np.array(often[move])[self.places[turn]].T for move in moves}

    def losses(self, chart: Mapping[Cell, int]) -> Iterator[tuple[Cell, Array]]:
        """How often a cell comes up, and then how often each word would lose there."""
        players, deals = len(self.cups), np.arange(len(self.chances))
        plays: dict[tuple[Bid | None, int], dict[Move, Array]] = {}
        tried: dict[Bid | None, Array] = {}  # [word, rival, deal]

        def lost(last: Bid | None, turn: int, move: Move) -> Array:
            if isinstance(move, Bid):
                return value(move, (turn + 1) % players)
            return np.tile(np.where(self.holds(last), turn == 0, turn == 1), (len(_RIVALS), 1))

        @cache
        def value(last: Bid | None, turn: int) -> Array:
            mix = self.mixes(last, turn)
            after = {move: lost(last, turn, move) for move in mix}
            if turn == 0:
                tried[last] = np.asarray(sum(mix[move][:, None] * after[move] for move in mix))
                word = sum(chart.get(cell, 0) * own for cell, own in self.cells(last).items())
                mix = {move: often[word, deals] for move, often in mix.items()}
            plays[last, turn] = mix  # it is listed after all that can follow it
            return np.asarray(sum(mix[move] * after[move] for move in mix))

        stray = np.tile(_STRAY * self.chances, (len(_RIVALS), 1))
        reach = defaultdict[tuple[Bid | None, int], Array](stray.copy)
        for turn in range(players):
            reach[None, turn] += self.chances / players
            value(None, turn)
        for (last, turn), mix in reversed(plays.items()):
            for bid in (move for move in mix if isinstance(move, Bid)):
                reach[bid, (turn + 1) % players] += mix[bid] * reach[last, turn]
        for last, each in tried.items():
            sums = np.vstack([reach[last, 0].sum(axis=0), (each * reach[last, 0]).sum(axis=1)])
            yield from ((cell, sums @ own) for cell, own in self.cells(last).items())


def _by_each(words: list[str], seat: Seat) -> list[Mix]:
    if seat.last and seat.is_impossible(seat.last):
        return [{BLUFF: 1}] * len(words)
    usual = by_the_steps(seat).move
    return [{sure_ones(seat) or move_for(seat, word) or usual: 1} for word in words]
