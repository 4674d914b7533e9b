"""What one player can see of a round."""

from collections.abc import Sequence
from typing import NamedTuple

from dicecalc.core import limits
from dicecalc.core.errors import Impossible
from dicecalc.core.race import read_players
from dicecalc.core.words import read_count
from dicecalc.meier.notation import (
    PASS,
    PEEK,
    ROLL,
    ROLL_BLIND,
    Choice,
    Said,
    read_call,
)
from dicecalc.meier.round import Called, Round
from dicecalc.meier.rules import Rules

USUAL_PLAYERS = 4


class Seat(NamedTuple):
    rules: Rules
    players: int
    history: tuple[Said, ...] = ()
    have: int | None = None  # your throw, once you have rolled and looked
    peek: int | None = None  # what you see, once you have peeked
    saw: int | None = None  # the dice that you saw earlier, if they have come round unshaken
    lives: tuple[int, ...] = ()  # in a whole game: yours, the caller's, then the rest in turn

    @classmethod
    def to_move(cls, round: Round, *, whole_game: bool) -> "Seat":
        seats = len(round.lives)
        own, *rest = filter(None, (round.lives[(round.turn + n) % seats] for n in range(seats)))
        seat = cls(
            round.rules,
            1 + len(rest),
            tuple(Said(call, after) for _, call, after in round.calls),
            round.under if round.done == ROLL else None,
            round.under if round.done == PEEK else None,
            lives=(own, rest[-1], *rest[:-1]) if whole_game else (),
        )
        return seat._replace(saw=round.under) if 0 in seat.knowers and not round.done else seat

    @property
    def last(self) -> Said | None:
        return self.history[-1] if self.history else None

    @property
    def before(self) -> int | None:
        """The call before the last."""
        return self.history[-2].call if self.history[1:] else None

    @property
    def least(self) -> int | None:
        """The lowest call that may follow."""
        return self.rules.least_after(self.last and self.last.call)

    @property
    def knowers(self) -> frozenset[int]:
        """Who has seen the dice that were handed to you, counting from you as 0."""
        seen = set()
        for back, said in enumerate(reversed(self.history), start=1):
            seen |= {-back % self.players} if said.after in (ROLL, PEEK) else set()
            if not said.is_unshaken:
                break
        return frozenset(seen)

    def legal_moves(self) -> list[Choice]:
        round, moves = self.round(), list[Choice]()
        for move in round.legal_moves():
            if move in (PASS, ROLL_BLIND) and not round.is_last_to_accept():
                calls = round.play(move, self.rules.top).legal_moves()
                moves += [Said(call, move) for call in calls if isinstance(call, int)]
            elif move not in (PASS, ROLL_BLIND):
                moves.append(move)
        return moves

    def round(self) -> Round:
        """As far as you know it, with you in seat 0."""
        first = -len(self.history)
        calls = (Called(n % self.players, *said) for n, said in enumerate(self.history, first))
        done, under = (PEEK, self.peek) if self.peek else (self.have and ROLL, self.have)
        return Round(self.rules, [1] * self.players, 0, tuple(calls), done or None, under or 0)


def read_seat(
    rules: Rules,
    history: Sequence[Said],
    players: object = None,
    have: object = None,
    peek: object = None,
    saw: object = None,
    lives: object = None,
) -> Seat:
    left = () if lives is None else read_players(lives, "--lives")
    count = read_table_size(players, left)
    limits.BIDS.check(len(history))
    for moved, said in enumerate(history):
        _check_said(Seat(rules, count, tuple(history[:moved])), said)
    dice = [each if each is None else read_call(each, rules.ranking) for each in (have, peek, saw)]
    seat = Seat(rules, count, tuple(history), dice[0], dice[1], dice[2], left)
    if sum(map(bool, dice)) > 1:
        raise Impossible("--have, --peek and --saw each say what is under the cup. Keep one.")
    if seat.saw and 0 not in seat.knowers:
        raise Impossible(
            "These calls do not bring dice that you saw back to you unshaken. Leave --saw out."
        )
    if seat.peek and not rules.moves.pass_unshaken:
        raise Impossible(
            "At this table the cup is never passed on unshaken. For your own throw: --have"
        )
    act, before = ROLL if seat.have else PEEK, Seat(rules, count, seat.history).round()
    if (seat.have or seat.peek) and before.play(act, rules.top).is_over:
        raise Impossible(f"The last to accept {rules.top} loses, so there is no call to make.")
    return seat


def read_table_size(players: object, lives: Sequence[int]) -> int:
    count = len(lives) or USUAL_PLAYERS if players is None else read_count(players, "--players", 2)
    if lives and len(lives) != count:
        raise Impossible(f"There are {count} players, so give --lives that many numbers.")
    return count


def _check_said(seat: Seat, said: Said) -> None:
    """People do call blind where the rules have them look, so that is let pass."""
    if said.is_unshaken and not seat.history:
        raise Impossible(f"The cup was shaken before {said}. Give the call before it too.")
    act = said.after if said.is_unshaken else ROLL
    if seat.last and not seat.rules.rolls_after(seat.last.call):
        raise Impossible(
            f"At this table no call follows {seat.last.call}.", rules=("killing_spree", "must_beat")
        )
    if (done := seat.round().play(act, seat.rules.calls[0])).is_over:
        raise Impossible(
            f"Among {seat.players} players, everyone has then accepted {seat.rules.top} and the "
            "round is over. Give the number of players with --players."
        )
    done.play(said.call)
