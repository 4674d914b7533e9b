"""The advice where the cup may pass unshaken, which is not solved.

It looks ahead as far as the next shake, and from there takes the values of the solved round without
passes. Until then each listener lifts, rolls or passes the call on, choosing softly by their own
chance to lose (a quantal response). Whoever has just seen the dice finds what to say by
multiplicative weights against those listeners.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.meier.notation import (
    LIFT,
    PASS,
    PEEK,
    RETHROW,
    ROLL,
    Act,
    Choice,
    Said,
)
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved.equilibrium import equilibrium, need_after, table_of

_BELIEFS = np.linspace(0, 1, 101)  # in a call's truth
_LISTENING, _CHOOSING = 0.03, 0.01  # temperatures, in lives
_SUSPICION = 0.3  # how often a listener is taken to lift whatever the odds
_FUSS = 0.01  # lives that each step below the dice must save, since the truth is easier to learn
_STEPS, _RATE = 300, 0.5
_PLACES = 4  # of a belief, so that nearly equal turns are worked out once
_RAREST = 0.03
# A call that the advice would not make is still read somehow: as about as often true as false.
_STRAY_TRUTH, _STRAY_CALL = 0.01, 0.002
_NEVER = 9.0  # lives, for a move that is not allowed


class Weighed(NamedTuple):
    mix: dict[Choice, float]
    lives_lost: dict[Choice, float]
    true: float | None  # that the last call is


class _Talk(NamedTuple):
    """A turn in which the player sees the dice."""

    says: Array  # [dice, move]: the calls, and last the blind rethrow
    costs: Array  # [dice, move]
    blind: int  # the rank to call after a rethrow


class _Cup(NamedTuple):
    """All that matters once a player has done something with the cup, and has to call."""

    rules: Rules
    players: int
    dice: tuple[float, ...]  # the chance of each throw, to someone who has not seen it
    allowed: tuple[bool, ...]  # [call]
    knowers: frozenset[int]
    repeat: tuple[int, int] | None  # the last call's rank, and the seat that made it first
    may_rethrow: bool


def weigh(seat: Seat) -> Weighed:
    return _weighed(seat._replace(history=_recent(seat.history), lives=()))


@lru_cache(maxsize=2**14)
def _weighed(seat: Seat) -> Weighed:
    rules, public = seat.rules, Seat(seat.rules, seat.players, seat.history)
    if dice := seat.have or seat.peek:
        says, costs, blind = _talk(_cup(public, ROLL if seat.have else PEEK))
        again = RETHROW if rules.calls[blind] == seat.least else Said(rules.calls[blind], RETHROW)
        moves: list[Choice] = [*rules.calls, again]
        rank = rules.rank(dice)
        lost = {m: float(cost) for m, cost in zip(moves, costs[rank], strict=True) if cost < _NEVER}
        return Weighed(_pruned(dict(zip(moves, says[rank].tolist(), strict=True))), lost, None)
    known = np.eye(len(rules.calls))[rules.rank(seat.saw)] if seat.saw else _belief(public)
    true = min(float(_tails(known)[rules.rank(seat.last.call)]), 1) if seat.last else None
    lost = {move: _cost(public, move, known) for move in public.legal_moves()}
    # Of the ways to pass the cup on, only the best is in the running. A peek must gain a little.
    passing = [m for m in lost if m == PEEK or (isinstance(m, Said) and m.after == PASS)]
    passing.sort(key=lambda move: lost[move] + _CHOOSING * (move == PEEK))
    running = [*(m for m in lost if isinstance(m, Act) and m != PEEK), *passing[:1]]
    running = [move for move in running if lost[move] < 1] or running[:1]
    often = _softmin(np.array([lost[move] for move in running]), _CHOOSING)
    return Weighed(_pruned(dict(zip(running, often.tolist(), strict=True))), lost, true)


def _recent(history: tuple[Said, ...]) -> tuple[Said, ...]:
    """All that still matters: from where the call before the last shake was first made."""
    shaken = max((n for n, said in enumerate(history) if not said.is_unshaken), default=0)
    first = [said.call for said in history].index(history[shaken - 1].call) if shaken else 0
    return (*(Said(said.call) for said in history[first:shaken]), *history[shaken:])


def _cost(seat: Seat, move: Choice, known: Array) -> float:
    rules = seat.rules
    if move == LIFT and seat.last:
        return rules.stake(seat.last.call) * float(_tails(known)[rules.rank(seat.last.call)])
    if isinstance(move, Said):
        cup, rank = _cup(seat, move.after), rules.rank(move.call)
        false, true = _unseen(cup)[:, rank]
        return float(
            false + _tails(known if move.after == PASS else cup.dice)[rank] * (true - false)
        )
    if move == rules.way_out or seat.round().is_last_to_accept():
        return 1
    says, costs, _ = _talk(cup := _cup(seat, PEEK if move == PEEK else ROLL))
    return float((known if move == PEEK else cup.dice) @ (says * costs).sum(axis=1))


@lru_cache(maxsize=2**14)
def _belief(seat: Seat) -> Array:
    """The chance of each throw under the cup, to someone who has not seen it."""
    said, earlier = seat.last, seat._replace(history=_recent(seat.history[:-1]))
    if not said or said.is_blind:
        return np.array(table_of(seat.rules, 2).chances)
    if said.after == PASS:
        return _belief(earlier)
    cup = _cup(earlier, said.after)
    weights = np.array(cup.dice) * _heard(_talk(cup).says)[:, seat.rules.rank(said.call)]
    return np.asarray(weights / weights.sum())


@lru_cache(maxsize=2**10)
def _cup(seat: Seat, act: Act) -> _Cup:
    rules, round, kept = seat.rules, seat.round(), act in (PASS, PEEK)
    legal = round.play(act, rules.top).legal_moves()
    maker = round.first_maker() if seat.last else 0
    return _Cup(
        rules,
        seat.players,
        tuple(_belief(seat if kept else seat._replace(history=())).round(_PLACES).tolist()),
        tuple(call in legal for call in rules.calls),
        (seat.knowers if kept else frozenset()) | frozenset([0] if act in (ROLL, PEEK) else []),
        (rules.rank(seat.last.call), maker) if seat.last and maker else None,
        RETHROW in legal,
    )


def _heard(says: Array) -> Array:
    return np.asarray(says[:, :-1] + _STRAY_CALL + _STRAY_TRUTH * np.eye(len(says)))


@lru_cache(maxsize=2**12)
def _talk(cup: _Cup) -> _Talk:
    dice, allowed, aftermath = np.array(cup.dice) + 1e-9, np.array(cup.allowed), _aftermath(cup)
    true, (false, holds) = np.tri(len(dice), dtype=bool), _unseen(cup._replace(knowers=frozenset()))
    blind = np.where(allowed & cup.may_rethrow, false + _tails(dice) * (holds - false), _NEVER)
    costs = np.full((len(dice), len(dice) + 1), blind.min())
    below = np.subtract.outer(np.arange(len(dice)), np.arange(len(dice) + 1))
    fuss = _FUSS * (below > 0) * (below + 2)
    fuss[:, -1] = 5 * _FUSS * allowed
    total = 10.0 * (below < 0) * (np.arange(len(dice) + 1) < len(dice))  # few lies to begin with
    steps = []
    for _ in range(_STEPS):
        said = dice[:, None] * _heard(says := _softmin(total, 1 / _RATE))
        lost = _lost(aftermath, (said * true).sum(axis=0) / said.sum(axis=0))
        costs[:, :-1] = np.where(allowed, np.where(true, lost[1], lost[0]), _NEVER)
        total += costs + fuss
        steps.append((says, costs.copy()))
    says, costs = np.mean(steps[-_STEPS // 4 :], axis=0)  # the last steps circle the answer
    return _Talk(says, costs, int(blind.argmin()))


@lru_cache(maxsize=2**10)
def _unseen(cup: _Cup) -> Array:
    """[truth, call]: what a call costs when it tells nothing of the dice."""
    return _lost(_aftermath(cup), _tails(cup.dice))


def _tails(chances: Array | tuple[float, ...]) -> Array:
    return np.cumsum(chances[::-1])[::-1]


def _lost(aftermath: Array, believed: Array) -> Array:
    """[truth, call]: the caller's lives, when each call is believed so much."""
    place = believed.clip(0, 1 - 1e-9) * (len(_BELIEFS) - 1)
    calls, below = np.arange(len(place)), place.astype(int)
    low, high = aftermath[:, calls, below], aftermath[:, calls, below + 1]
    return np.asarray(low + (place - below) * (high - low))


def _aftermath(cup: _Cup) -> Array:
    """[truth, call, belief]: the lives that the caller loses."""
    found = _listeners(cup.rules, cup.players, cup.players, cup.knowers).copy()
    if cup.repeat:
        rank, maker = cup.repeat
        found[:, rank] = _listeners(cup.rules, cup.players, maker, cup.knowers)[:, rank]
    return found


@lru_cache(maxsize=256)
def _listeners(rules: Rules, players: int, maker: int, knowers: frozenset[int]) -> Array:
    """The same, backwards from the seat that made the call first, and may not pass it on."""
    outlook, own = equilibrium(rules, players), np.eye(players)
    stakes = np.array([rules.stake(call) for call in rules.calls])
    rolled = np.array(
        [
            outlook.turns[need_after(call, rules)][0] @ outlook.lives
            if rules.rolls_after(call)
            else _NEVER * own[0]
            for call in rules.calls
        ]
    )
    if rules.way_out:
        rolled[-1] = own[0]
    shape = (2, len(stakes), len(_BELIEFS), players)
    passed = np.zeros(shape)
    for listener in range(maker, 0, -1):
        seat = listener % players
        lift = np.array([own[seat - 1], own[seat]])[:, None, None] * stakes[:, None, None]
        roll = np.roll(rolled, seat, axis=1)[:, None]
        ways = np.stack([np.broadcast_to(way, shape) for way in (lift, roll, passed)])
        if listener == maker or rules.must_beat:
            ways[2] = _NEVER
        if rules.killing_spree:
            ways[2, :, -1] = _NEVER
        elif listener == maker - 1:  # the last to accept the top call loses
            ways[1:, :, -1] = own[seat]
        mine = ways[..., seat]
        if seat not in knowers:
            mine = (mine[:, 0] + _BELIEFS * (mine[:, 1] - mine[:, 0]))[:, None]
        passed = (_softmin(mine, _LISTENING, axis=0)[..., None] * ways).sum(axis=0)
        if seat not in knowers:
            passed += _SUSPICION * (ways[0] - passed)
    return passed[..., 0]


def _softmin(costs: Array, temperature: float, axis: int = -1) -> Array:
    weights = np.exp((costs.min(axis=axis, keepdims=True) - costs) / temperature)
    return np.asarray(weights / weights.sum(axis=axis, keepdims=True))


def _pruned(mix: dict[Choice, float]) -> dict[Choice, float]:
    kept = {move: often for move, often in mix.items() if often >= _RAREST}
    return {move: kept[move] / sum(kept.values()) for move in sorted(kept, key=lambda m: -kept[m])}
