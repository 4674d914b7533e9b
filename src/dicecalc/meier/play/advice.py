"""The advice: an equilibrium, or with the unshaken pass a strategy that leans to the truth."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core import limits
from dicecalc.meier.notation import CONCEDE, LIFT, RETHROW, ROLL, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved import unshaken
from dicecalc.meier.solved.equilibrium import (
    equilibrium,
    game_chance,
    need_after,
    plays_for_the_game,
)
from dicecalc.meier.solved.mixes import gathered
from dicecalc.meier.solved.standing import Standing
from dicecalc.solve.passing.game import BLIND, Ending, Outlook, moves_at

_TIE, _COMMON, _LEVEL = 1e-6, 0.02, 0.03


class Cost(NamedTuple):
    loses: float  # the chance to lose a life or more
    lives_lost: float
    decides: float  # what the advice keeps low: see `aim_of`


class Aim(Enum):
    LIVES = auto()  # your own
    LEAD = auto()  # between two: your lives lost, less theirs
    GAME = auto()  # between two whose lives are known: the chance to lose the game


def aim_of(seat: Seat) -> Aim:
    if seat.players > 2 or seat.rules.moves.pass_unshaken:
        return Aim.LIVES
    return Aim.GAME if plays_for_the_game(seat.rules, seat.lives) else Aim.LEAD


def ending_cost(seat: Seat, ending: Ending) -> Cost:
    mine, theirs, *_ = map(int, ending.lives)
    decides: float = mine - theirs if aim_of(seat) is Aim.LEAD else mine
    if aim_of(seat) is Aim.GAME:
        left = seat.lives[0] - mine, seat.lives[1] - theirs
        decides = 1 - game_chance(seat.rules, left, i_open=ending.opener == 0)
    return Cost(float(mine > 0), mine, decides)


def lifting_cost(seat: Seat, true: float) -> Cost:
    stake = seat.rules.stake(seat.history[-1].call)
    wrong, right = (ending_cost(seat, e) for e in (Ending((stake, 0), 0), Ending((0, stake), 1)))
    return between(right, wrong, true)


def lifting_span(seat: Seat) -> float:
    """What decides, between losing one life and the other player losing one."""
    lost, won = (ending_cost(seat, each) for each in (Ending((1, 0), 0), Ending((0, 1), 1)))
    return lost.decides - won.decides


def between(first: Cost, second: Cost, share: float) -> Cost:
    return Cost(*(a + share * (b - a) for a, b in zip(first, second, strict=True)))


class Advice(NamedTuple):
    seat: Seat
    mix: Mapping[Choice, float]  # the commonest first
    costs: Mapping[Choice, Cost]  # of every legal move
    true: float | None = None  # that the last call is, while you may lift it
    expected: bool = True  # whether the strategy ever makes that call


def advise(seat: Seat) -> Advice:
    found = _for_the_round(seat)
    return found._replace(mix={LIFT: 1}) if is_last_stand(found) else found


def mix_for(seat: Seat) -> Mapping[Choice, float]:
    """The same moves, which are quicker to find without their costs."""
    if seat.rules.moves.pass_unshaken:
        solved = None if seat.lives[:1] == (1,) and seat.rules.way_out else solved_for(seat)
        return _tidy(Standing(seat, solved).mix()) if solved else advise(seat).mix
    if not seat.have:
        return advise(seat).mix
    outlook = equilibrium(seat.rules, seat.players, seat.lives if seat.players == 2 else ())
    return _says(seat, seat.have, outlook)


def solved_for(seat: Seat) -> unshaken.Solved | None:
    """With the unshaken pass: this table's advice, or until that is solved the usual ranking's."""
    limits.SOLVED_PLAYERS.check(seat.players)
    players = min(seat.players, limits.UNSHAKEN_PLAYERS.most)
    own = unshaken.find(seat.rules, players, leaning=True)
    usual = replace(seat.rules, ranking=Rules().ranking)
    return own or unshaken.find(usual, players, leaning=True)


def is_last_stand(found: Advice) -> bool:
    """Paying your last life is sure to lose the game, whatever the round's strategy says."""
    return found.seat.lives[:1] == (1,) and found.seat.rules.way_out in found.costs


def _for_the_round(seat: Seat) -> Advice:
    if not seat.rules.moves.pass_unshaken:
        lives = seat.lives if seat.players == 2 else ()
        return _solved(seat._replace(history=seat.history[-2:], lives=lives))._replace(seat=seat)
    if not (solved := solved_for(seat)):
        return _as_if_shaken(seat)
    standing = Standing(seat, solved)
    mix, costs = _tidy(standing.mix()), _costs(standing)
    if LIFT not in costs:
        return Advice(seat, mix, costs)
    if _regret(mix, costs) <= _LEVEL:
        return Advice(seat, mix, costs, min(standing.true(), 1))
    # The strategy has hardly met this call, so its belief is noise. Its reply still keeps a lie
    # from paying, so take the nearest belief under which that reply is right.
    ends = [Standing(seat, solved, true) for true in (0, 1)]
    if_false, if_true = map(_costs, ends)
    tried = [
        Advice(seat, mix, {m: between(if_false[m], if_true[m], n / 100) for m in costs}, true)
        for n in range(101)
        for true in [min(ends[0].true() + n / 100 * (ends[1].true() - ends[0].true()), 1)]
    ]
    usual = standing.true()
    best = min(tried, key=lambda a: (max(_regret(mix, a.costs), 0.01), abs((a.true or 0) - usual)))
    return best._replace(expected=abs((best.true or 0) - usual) < 2 * _LEVEL)


def _costs(standing: Standing) -> dict[Choice, Cost]:
    seat, moves = standing.seat, standing.seat.legal_moves()
    if RETHROW in moves:
        moves += [Said(call, RETHROW) for call in moves[1:] if isinstance(call, int)]
    pairs = {move: standing.cost(move).tolist() for move in moves if move != LIFT}
    lifting = {LIFT: lifting_cost(seat, min(standing.true(), 1))} if LIFT in moves else {}
    return lifting | {m: Cost(min(loses, 1), lives, lives) for m, (loses, lives) in pairs.items()}


def _regret(mix: Mapping[Choice, float], costs: Mapping[Choice, Cost]) -> float:
    """How much worse than the best move the mix's common moves look."""
    worst = max(costs[move].decides for move in mix if mix[move] >= _COMMON)
    return worst - min(cost.decides for cost in costs.values())


def _as_if_shaken(seat: Seat) -> Advice:
    """For stakes that are not solved yet: the equilibrium in which nobody passes unshaken."""
    heard = tuple(said if said.is_blind else Said(said.call) for said in seat.history[-2:])
    shaken = Seat(seat.rules.always_shaken(), seat.players, heard)
    repeats = shaken._replace(rules=replace(shaken.rules, must_beat=False))
    if seat.rules.repeat_unshaken and seat.last and seat.last.call == seat.before:
        shaken = shaken._replace(history=heard[-1:])
    found = _solved(shaken._replace(have=seat.have))
    mix, costs, true = found.mix, dict(found.costs), found.true
    if seat.have and not seat.last:  # here the opener may say less than the throw
        lower = seat.rules.calls[: seat.rules.rank(seat.have)]
        costs |= {call: _solved(shaken._replace(have=call)).costs[call] for call in lower}
    if seat.saw and seat.last:
        costs[LIFT] = lifting_cost(seat, true := seat.rules.stands(seat.last.call, seat.saw))
        mix = {min(costs, key=lambda move: costs[move].lives_lost): 1}
    if seat.peek:
        passing = repeats if seat.rules.repeat_unshaken else shaken
        calls = dict(_solved(passing._replace(have=seat.peek)).costs)
        costs = {m: (calls | costs)[m] for m in seat.legal_moves() if m in calls or m == ROLL}
        mix, true = {min(costs, key=lambda move: costs[move].lives_lost): 1}, None
    if seat.round().is_last_to_accept():
        mix = {min([LIFT, *filter(None, [seat.rules.way_out])], key=lambda m: costs[m][1]): 1}
        costs |= {ROLL: Cost(1, 1, 1)} if ROLL in costs else {}
    lives = {move: cost._replace(decides=cost.lives_lost) for move, cost in costs.items()}
    return Advice(seat, mix, lives, true, found.expected)


@lru_cache(maxsize=2**14)
def _solved(seat: Seat) -> Advice:
    outlook = equilibrium(seat.rules, seat.players, seat.lives)
    if seat.have:
        return _calling(seat, seat.have, outlook)
    if not seat.last:
        return Advice(seat, {ROLL: 1}, {ROLL: _rolling(seat, outlook)})
    return _listening(seat, outlook)


def _calling(seat: Seat, have: int, outlook: Outlook) -> Advice:
    rules = seat.rules
    need, throw = need_after(seat.last and seat.last.call, rules), rules.rank(have)
    allowed, true, _, _ = moves_at(outlook.table, need)
    moves: list[Choice] = [*rules.calls, RETHROW]
    costs = {
        moves[move]: _cost(seat, outlook, outlook.after(need, move, true[throw, move]))
        for move in np.flatnonzero(allowed[throw]).tolist()
    }
    return Advice(seat, _says(seat, have, outlook), costs)


def _says(seat: Seat, have: int, outlook: Outlook) -> dict[Choice, float]:
    rules = seat.rules
    says = outlook.strategies[0][need_after(seat.last and seat.last.call, rules)].mixes
    mix = gathered(says, np.array(outlook.table.chances))[rules.rank(have)]
    return _tidy(dict(zip([*rules.calls, RETHROW], mix.tolist(), strict=True)))


def _listening(seat: Seat, outlook: Outlook) -> Advice:
    rules, said = seat.rules, seat.history[-1]
    rank = rules.rank(said.call)
    need, move = (rank, BLIND) if said.is_blind else (need_after(seat.before, rules), rank)
    turn = outlook.strategies[-1][need]
    costs: dict[Choice, Cost] = {}
    if rules.way_out and said.call == rules.top:
        costs[rules.way_out] = ending_cost(seat, Ending((1, 0), int(rules.killing_spree)))
    if rules.rolls_after(said.call):
        costs[ROLL] = _rolling(seat, outlook)
    other = CONCEDE if CONCEDE in costs and turn.concedes else [LIFT, *costs][-1]
    lifts = float(turn.lifts[move]) if costs else 1
    right, wrong = (lifting_cost(seat, true).decides for true in (0, 1))
    even = min((costs[other].decides - right) / (wrong - right), 1) if costs else 0

    made = np.array(outlook.table.chances) * turn.mixes[:, move]
    if said.is_blind:
        true = float(exact.at_least(said.call, rules))
        if not rules.moves.rethrow and costs:  # the solver has not weighed it
            lifts = float(true < even)
    elif made.sum() > _TIE:
        true = min(float(made[rank:].sum() / made.sum()), 1)
    else:  # any belief will do under which the answer is right
        true = 1 if lifts < _TIE else even if lifts < 1 - _TIE else 0
    costs = {LIFT: lifting_cost(seat, true), **costs}
    mix = _tidy({other: 1 - lifts} | {LIFT: lifts})
    return Advice(seat, mix, costs, true, said.is_blind or bool(made.sum() > _TIE))


def _rolling(seat: Seat, outlook: Outlook) -> Cost:
    need = need_after(seat.last and seat.last.call, seat.rules)
    return _cost(seat, outlook, outlook.turns[need][0])


def _cost(seat: Seat, outlook: Outlook, endings: np.ndarray) -> Cost:
    loses, lives, decides = endings @ _ending_costs(Seat(*seat[:2], lives=seat.lives), outlook)
    return Cost(float(np.clip(loses, 0, 1)), float(lives), float(decides))


@lru_cache(maxsize=256)
def _ending_costs(table: Seat, outlook: Outlook) -> np.ndarray:
    return np.array([ending_cost(table, ending) for ending in outlook.endings])


def _tidy(mix: Mapping[Choice, float]) -> dict[Choice, float]:
    kept = sorted((move for move in mix if mix[move] > _TIE), key=lambda move: -mix[move])
    return {move: mix[move] / sum(map(mix.__getitem__, kept)) for move in kept}
