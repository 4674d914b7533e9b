"""Every position that the look-up on a Meier page can come to, and the card's move in it."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from dicecalc.document.page import Calls
from dicecalc.meier.answers import move_words
from dicecalc.meier.answers.card import card_turn
from dicecalc.meier.notation import PASS, PAY, PEEK, RETHROW, ROLL, ROLL_BLIND, Said
from dicecalc.meier.play.card import is_doubtful
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

_HOWS = {ROLL: "looked", ROLL_BLIND: "blind", RETHROW: "blind", PASS: "passed"}
_SIZES = (2, 4)  # between them, they have every position of any table
_USUAL_MOST = 8


def page_data(rules: Rules, players: int) -> Calls:
    keys, rows, moves = (dict[tuple[Any, ...], int]() for _ in range(3))  # each one's place

    @cache
    def move(seat: Seat, wary: bool) -> int:
        choice, why = card_turn(seat, wary=wary)
        call = choice if isinstance(choice, int) else seat.least if choice == RETHROW else 0
        how = _HOWS[RETHROW if choice == RETHROW else PASS if seat.peek else ROLL]
        said = move_words(choice, seat).capitalize(), why, call, how
        return moves.setdefault(said, len(moves))

    def row(seats: Iterable[Seat], wary: bool = False) -> int:
        return rows.setdefault(tuple(move(seat, wary) for seat in seats), len(rows))

    def position(seat: Seat) -> dict[str, object]:
        legal, call = seat.legal_moves(), seat.last.call if seat.last else rules.top
        # All dice that make the call are alike to a listener, and so are all that do not.
        saws = [call if rules.stands(call, dice) else rules.calls[0] for dice in rules.calls]
        seen = [seat, *(seat._replace(saw=saw) for saw in saws if rules.moves.pass_unshaken)]
        # Once you see the dice, only the call matters, and whether it was your own.
        plain = seat._replace(history=(Said(call),) * (1 + (_maker(seat) == "mine")), players=2)
        plain = plain if seat.last else seat
        lives = [(), (1,) * seat.players] if rules.way_out else [()]
        return {
            "keys": {
                how: keys.setdefault(
                    tuple((s.history[-1].call, _heard(s)) for s in some), len(keys)
                )
                for how, some in _following(seat).items()
            },
            "hearing": [
                [row((each._replace(lives=left) for each in seen), wary) for wary in (False, True)]
                for left in lives
            ],
            "have": row(plain._replace(have=n) for n in rules.calls) if _following(seat) else None,
            "peek": row(plain._replace(peek=n) for n in rules.calls)
            if PEEK in legal and _following(seat)
            else None,
            "pays": PAY in legal,
        }

    positions = {name: position(seat) for name, seat in _reached(rules).items()}
    return Calls(
        rules.calls,
        positions,
        [dict(each) for each in keys],
        list(rows),
        [dict(zip(("words", "why", "call", "how"), each, strict=True)) for each in moves],
        ["blind"] * rules.moves.rethrow + ["passed"] * rules.moves.pass_unshaken,
        rules.killing_spree,
        bool(rules.way_out),
        players,
        max(players, _USUAL_MOST),
        "The move is the card's, below.",
    )


def _reached(rules: Rules) -> dict[str, Seat]:
    found, waiting = dict[tuple[str, int, int], Seat](), [Seat(rules, size) for size in _SIZES]
    for seat in waiting:
        for later in (each for some in _following(seat).values() for each in some):
            if (key := (_heard(later), _first_maker(later), later.players)) not in found:
                found[key] = later
                waiting.append(later)
    return {"": waiting[0]} | {f"{key[0]} {_maker(seat)}": seat for key, seat in found.items()}


@lru_cache(maxsize=1024)
def _following(seat: Seat) -> dict[str, list[Seat]]:
    """What the next player is handed, by how the call was made."""
    round, top, found = seat.round(), seat.rules.top, {}
    for act in () if round.is_last_to_accept() else _HOWS:
        before = round.play(ROLL, top) if act == RETHROW and ROLL in round.legal_moves() else round
        if act in before.legal_moves():
            calls = before.play(act, seat.rules.calls[0]).legal_moves()
            said = [Said(call, act) for call in calls if isinstance(call, int)]
            found[_HOWS[act]] = [seat._replace(history=(*seat.history, each)) for each in said]
    return found


def _heard(seat: Seat) -> str:
    last = seat.history[-1]
    return f"{last.call}{' blind' if last.is_blind else ' least' if is_doubtful(seat) else ''}"


def _first_maker(seat: Seat) -> int:
    """How many seats on from you the call's first maker sits."""
    return -sum(said.call == seat.history[-1].call for said in seat.history) % seat.players


def _maker(seat: Seat) -> str:
    return {0: "mine", 1: "next"}.get(_first_maker(seat), "other") if seat.last else ""
