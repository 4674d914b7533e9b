"""A way to play that fits on a card. tools/meier_card.py searches for its numbers."""

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from dicecalc import kept
from dicecalc.meier.notation import LIFT, PASS, RETHROW, ROLL, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

if TYPE_CHECKING:
    from dicecalc.solve.passing.game import Strategy

PLAYERS = range(2, 7)  # a larger table has the last one's card
THRESHOLDS = ("late", "lies_from", "doubts_from", "doubts_more_from")


class Card(NamedTuple):
    """Calls are ranks. A turn is late if its caller needs `late` or more, and else early."""

    rules: Rules
    late: int
    early_liars: int  # so many of the lowest throws lie
    late_liars: int
    lies_from: int
    lies_among: int  # so many of the lowest calls that are allowed from there
    doubts_from: int
    doubts: Fraction  # how often to lift those, early
    doubts_more_from: int
    doubts_more: Fraction
    doubts_late: Fraction
    doubts_top: Fraction  # where you may pay instead

    @property
    def passes_from(self) -> int:
        """Below the even call, a roll is as safe as a pass."""
        return self.rules.rank(exact.middle_by_chance(self.rules)) + 1

    def liars(self, *, late: bool) -> tuple[int, ...]:
        """The throws that lie even if they need not."""
        return self.rules.calls[
            : min(self.late_liars if late else self.early_liars, self.lies_from)
        ]

    def says(self, need: int, throw: int) -> dict[Choice, float]:
        rules = self.rules
        lowest = max(need, self.lies_from)
        liar = rules.calls[throw] in self.liars(late=need >= self.late)
        if not liar and (throw >= need or rules.moves.rethrow):
            return {rules.calls[throw] if throw >= need else RETHROW: 1}
        cheap = rules.calls[: -1 if rules.stake(rules.top) > 1 else None]
        lies = cheap[lowest : lowest + self.lies_among] or [rules.top]
        return dict.fromkeys(lies, 1 / len(lies))

    def lifts(self, need: int, said: Said) -> Fraction:
        rules, rank = self.rules, self.rules.rank(said.call)
        if said.is_blind and rank >= self.late:
            return Fraction(1)
        if said.call == rules.top and (rules.way_out or rules.must_beat):
            return self.doubts_top if rules.way_out else Fraction(1)
        if need >= self.late:
            return self.doubts_late
        if said.is_blind or rank < self.doubts_from:
            return Fraction(0)
        return self.doubts_more if rank >= self.doubts_more_from else self.doubts

    def mix(self, seat: Seat) -> dict[Choice, float]:
        rules, history = self.rules, seat.history
        if seat.have:
            return self.says(_need(rules, history), rules.rank(seat.have))
        if seat.peek:
            true = [
                m for m in seat.legal_moves() if m in rules.calls and rules.stands(m, seat.peek)
            ]
            return {true[0] if true else ROLL: 1}
        if not history:
            return {ROLL: 1}
        call, legal = history[-1].call, seat.legal_moves()
        # A call that is passed on counts as it did when the cup was last shaken.
        shaken = max(n for n, said in enumerate(history) if not said.is_unshaken)
        lifts = float(
            self.lifts(_need(rules, history[:shaken]), history[shaken]._replace(call=call))
        )
        if legal == [LIFT] or seat.round().is_last_to_accept():
            return {LIFT: 1}
        other: Choice = rules.way_out if rules.way_out in legal else ROLL
        if other == ROLL and Said(call, PASS) in legal and rules.rank(call) >= self.passes_from:
            other = Said(call, PASS)
        return {move: often for move, often in ((other, 1 - lifts), (LIFT, lifts)) if often}

    def as_strategy(self) -> "Strategy":
        """For a best response to judge, without the passes."""
        import numpy as np

        from dicecalc.solve.passing.game import OPENING, TurnStrategy

        calls, strategy = self.rules.calls, {}
        moves: list[Choice] = [*calls, RETHROW]
        for need in range(OPENING, len(calls)):
            least = max(need, 0)
            says = [self.says(least, throw) for throw in range(len(calls))]
            heard = [*map(Said, calls), Said(calls[least], RETHROW)]
            strategy[need] = TurnStrategy(
                np.array([[mix.get(move, 0.0) for move in moves] for mix in says]),
                np.array([float(self.lifts(least, said)) for said in heard]),
                self.rules.concede,
            )
        return strategy


def _need(rules: Rules, history: tuple[Said, ...]) -> int:
    return rules.rank_after(history[-1].call) if history else 0


def kind(rules: Rules, players: int) -> str:
    """Tables of one kind share a card, whatever their ranking."""
    beat = "must-beat" if rules.must_beat else ""
    turn = "meyer" if rules.moves.rethrow else "maxchen"
    return " ".join(filter(None, [turn, beat, rules.way_out, str(min(players, PLAYERS[-1]))]))


@lru_cache(maxsize=64)
def card_for(rules: Rules, players: int) -> Card:
    """A threshold is kept as the throws in 36 that reach it, so that it suits any ranking."""
    found = kept.figures("meier-cards")[kind(rules, players)]
    numbers = dict(zip(Card._fields[1:], found, strict=True))
    reach = [exact.at_least(call, rules) * exact.THROWS for call in rules.calls]
    for key, value in numbers.items():
        if key in THRESHOLDS:
            numbers[key] = min(range(len(reach)), key=lambda rank: abs(reach[rank] - value))
        elif isinstance(value, str):
            numbers[key] = Fraction(value)
    return Card(rules, **numbers)
