"""The card's move where little is known but the call, with each exception to it.

The card is asked about every kind of round that can lead to a call. What tells its answers apart
becomes a list of rows, of which the first that fits is the one to follow.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from dicecalc.meier.answers.steps import least_call
from dicecalc.meier.notation import LIFT, PASS, PEEK, RETHROW, ROLL, Choice, Said
from dicecalc.meier.play.card import turn
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

Facts = tuple[str, ...]
_MOST_FACTS_TO_A_CASE = 2
_LAST_LIFE = (1,)


class Advice(NamedTuple):
    usual: Choice
    if_drawn: Choice  # when the lot says to lift


class Row(NamedTuple):
    cases: Sequence[Facts]  # it fits if all the facts of any one hold; the last row has no cases
    advice: Advice


def ways_to_come(rules: Rules, players: int) -> dict[int, list[Seat]]:
    """For each call, one seat for each way that it can come which a player could tell apart."""
    found: dict[object, Seat] = {}
    waiting = [Seat(rules, players, (Said(call),)) for call in rules.calls]
    for seat in waiting:
        kind = _kind(seat)
        if kind not in found:
            found[kind] = seat
            waiting += _after_one_more_call(seat)
    ways: dict[int, list[Seat]] = {call: [] for call in rules.calls}
    for seat in found.values():
        ways[seat.history[-1].call].append(seat)
    return ways


def _kind(seat: Seat) -> object:
    """All of a round that bears on this turn or a later one."""
    rules = seat.rules
    last = seat.history[-1]
    least = rules.least_after(seat.before, unshaken=last.is_unshaken)
    is_least = seat.before is not None and last.call == least
    times_said = sum(said.call == last.call for said in seat.history)
    how = (last.is_blind, last.is_unshaken, is_least)
    return last.call, how, seat.knowers, times_said % seat.players


def _after_one_more_call(seat: Seat) -> Iterator[Seat]:
    """The least call after each thing that may be done with the cup, and one that is higher."""
    rules = seat.rules
    last = seat.history[-1].call
    open_to_you = safe_moves(seat)
    acts = [PEEK, PASS] if PEEK in open_to_you else []
    if ROLL in open_to_you:
        acts += [ROLL, RETHROW] if rules.moves.rethrow else [ROLL]
    for act in acts:
        least = rules.rank_after(last, unshaken=act in (PEEK, PASS))
        for call in rules.calls[least : least + 2]:
            yield seat._replace(history=(*seat.history, Said(call, act)))


def safe_moves(seat: Seat) -> Sequence[Choice]:
    """The legal moves, unless accepting the call loses on the spot."""
    round = seat.round()
    return [LIFT] if round.is_last_to_accept() else round.legal_moves()


def rows_for_a_call(ways: Iterable[Seat]) -> list[Row]:
    kinds = {(_facts_of_a_call(way), 0 in way.knowers): way for way in ways}
    seats = (seat for way in kinds.values() for seat in _with_what_you_know(way))
    return _rows({_facts_of_a_call(seat): seat for seat in seats})


def rows_for_each_peek(ways: Iterable[Seat], rules: Rules) -> dict[int, list[Row]]:
    """By the dice that you see. It is empty if nobody may peek."""
    peeking = (way._replace(peek=rules.top) for way in ways if PEEK in safe_moves(way))
    kinds = {_facts_of_a_peek(seat): seat for seat in peeking}
    return {
        dice: _rows({facts: seat._replace(peek=dice) for facts, seat in kinds.items()})
        for dice in rules.calls
        if kinds
    }


def _with_what_you_know(way: Seat) -> Iterator[Seat]:
    calls = way.rules.calls
    seen = (calls[0], calls[-1]) if 0 in way.knowers else (None,)
    for saw in seen:
        for lives in ((), _LAST_LIFE):
            yield way._replace(saw=saw, lives=lives)


def _facts_of_a_call(seat: Seat) -> Facts:
    rules = seat.rules
    last = seat.history[-1]
    is_true = seat.saw and rules.stands(last.call, seat.saw)
    is_least = seat.before and last.call == rules.least_after(seat.before)
    holds = {
        f"all the others accepted {rules.top}": seat.round().is_last_to_accept(),
        "you saw that it is false": seat.saw and not is_true,
        "it was said blind": last.is_blind,
        f"it is {least_call(rules)}": is_least and not last.is_unshaken,
        "you are on your last life": seat.lives == _LAST_LIFE,
        "it is the same call, passed unshaken": last.is_unshaken and last.call == seat.before,
        "you saw that it is true": is_true,
    }
    return tuple(fact for fact in holds if holds[fact])


def _facts_of_a_peek(seat: Seat) -> Facts:
    round = seat.round()
    may_pass = seat.least in round.legal_moves()
    corners_next = seat.least and may_pass and round.play(seat.least).is_last_to_accept()
    holds = {
        "the call began with you": round.first_maker() == 0,
        "the next player has seen the dice": 1 in seat.knowers,
        f"the next player would be last to accept {seat.rules.top}": corners_next,
    }
    return tuple(fact for fact in holds if holds[fact])


def advice_for(seat: Seat) -> Advice:
    usual, _ = turn(seat)
    if seat.have or seat.peek:
        return Advice(usual, usual)
    if_drawn, _ = turn(seat, drawn=True)
    return Advice(usual, if_drawn)


def _rows(seats: Mapping[Facts, Seat]) -> list[Row]:
    """The exceptions, with neighbours that share a move in one row, and then the plainest case."""
    advice = {facts: advice_for(seat) for facts, seat in seats.items()}
    otherwise = advice[min(advice, key=len)]
    exceptions = _exceptions(advice, otherwise)
    for case in reversed(list(exceptions)):
        without = {other: exceptions[other] for other in exceptions if other != case}
        if all(_first_fit(facts, without, otherwise) == advice[facts] for facts in advice):
            exceptions = without
    rows = [Row(list(cases), move) for move, cases in groupby(exceptions, exceptions.__getitem__)]
    return [*rows, Row([], otherwise)]


def _exceptions(advice: Mapping[Facts, Advice], otherwise: Advice) -> dict[Facts, Advice]:
    """Cases that each settle the move for all that fit them and no earlier case."""
    exceptions: dict[Facts, Advice] = {}
    left = dict(advice)
    while any(move != otherwise for move in left.values()):
        settled = _settled_cases(left)
        latest = list(exceptions.values())[-1:]
        # The simplest, and of those one that can share the row above.
        case = min(settled, key=lambda case: (len(case), settled[case] not in latest))
        exceptions[case] = settled[case]
        left = {facts: move for facts, move in left.items() if not _fits(case, facts)}
    return exceptions


def _settled_cases(advice: Mapping[Facts, Advice]) -> dict[Facts, Advice]:
    """The few facts together that always come with the same move."""
    moves: dict[Facts, set[Advice]] = {}
    for facts, move in advice.items():
        for size in range(1, _MOST_FACTS_TO_A_CASE + 1):
            for case in combinations(facts, size):
                moves.setdefault(case, set()).add(move)
    return {case: found.pop() for case, found in moves.items() if len(found) == 1}


def _first_fit(facts: Facts, exceptions: Mapping[Facts, Advice], otherwise: Advice) -> Advice:
    return next((move for case, move in exceptions.items() if _fits(case, facts)), otherwise)


def _fits(case: Facts, facts: Facts) -> bool:
    return all(fact in facts for fact in case)
