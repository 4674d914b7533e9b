"""Meier with the unshaken pass: the best response, the shipped tables, and the cache."""

import io
import lzma
from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pytest

from dicecalc import meier
from dicecalc.arena.play import Entrant, play_round
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.rules import Rules
from dicecalc.meier.solved import unshaken
from dicecalc.meier.solved.mixes import gathered
from dicecalc.solve.unshaken import best_response, value
from dicecalc.solve.unshaken.game import SHAKE, Graph, Strategy, Table

from terminal import answer, refusal, run
from tools.rivals import equilibrium

GAPS = {2: 0.0001, 3: 0.005, 4: 0.01} | {5: 0.02, 6: 0.02, 7: 0.028, 8: 0.02}


def any_strategy(graph, seed):
    random = np.random.default_rng(seed)
    legal = np.repeat(graph.after[:, None] >= 0, graph.calls, axis=1)
    moves = legal * random.random(legal.shape) ** 3
    replies = graph.may[graph.after] * (random.random((*graph.after.shape, 3)) + 0.3 * np.eye(3)[0])
    return Strategy(*(each / (each.sum(2, keepdims=True) + 1e-300) for each in (moves, replies)))


def by_recursion(graph, strategy, opener, depth=60):
    """Seat 0 tries every legal move, with and without a look. `dice` is what it can know."""
    calls, seats, chances = graph.calls, graph.table.players, graph.chances

    def hear(place, move, caller, dice, left):
        whole = dice.sum()
        if move >= calls:
            dice = whole * chances
        return whole and whole * heard(place, move, caller, tuple((dice / whole).round(12)), left)

    @cache
    def heard(place, move, caller, dice, left):
        to, listener, dice = graph.after[place, move], (caller + 1) % seats, np.array(dice)
        if not left:
            return 1 / seats
        true = np.arange(calls) >= graph.call[to]
        lifted = graph.stake[to] * np.where(true, listener == 0, caller == 0)
        if listener == 0:
            ways = [dice @ lifted, own_turn(to, dice, left - 1) if graph.may[to, 1] else 9, 1]
            return min(way for way, may in zip(ways, graph.may[to], strict=True) if may)
        mix = graph.knowing[to] if graph.knows[to] else [strategy.replies[place, move]] * calls
        lifts, accepts, _ = np.transpose(mix)
        return dice * lifts @ lifted + their_turn(to, listener, dice * accepts, left - 1)

    def their_turn(place, mover, dice, left):
        said = dice * strategy.moves[place].T
        lost = sum(hear(place, move, mover, said[move], left) for move in legal(place))
        if shakes := said[SHAKE].sum():
            lost += their_turn(graph.after[place, SHAKE], mover, shakes * chances, left)
        return lost

    def legal(place):
        return np.flatnonzero(graph.after[place, :SHAKE] >= 0).tolist()

    def own_turn(place, dice, left):
        shaken = graph.after[place, SHAKE]
        shaking = own_shake(shaken, left) if shaken >= 0 else 9

        def best(dice):
            return min(
                [shaking * dice.sum(), *(hear(place, m, 0, dice, left) for m in legal(place))]
            )

        return min(best(dice), sum(map(best, np.diag(dice))))

    @cache
    def own_shake(place, left):
        blind = [move for move in legal(place) if move >= calls]
        seen = legal(place) if graph.call[place] >= 0 else range(calls)  # the opener has no rethrow
        looking = sum(min(hear(place, m, 0, one, left) for m in seen) for one in np.diag(chances))
        return min(looking, *(hear(place, move, 0, chances, left) for move in blind))

    start = len(graph.call) - 1
    return their_turn(start, opener, chances, depth) if opener else own_shake(start, depth)


@pytest.mark.parametrize(
    ("players", "rise", "concede", "repeat"),
    [(2, 0, 0, 0), (3, 0, 0, 0), (3, 1, 0, 0), (2, 0, 1, 0), (3, 1, 0, 1)],
)
def test_the_best_response_matches_a_plain_recursion(players, rise, concede, repeat):
    table = Table((0.5, 0.3, 0.2), players, rise, 1 + concede, False, bool(concede), bool(repeat))
    graph = Graph(table)
    strategy = any_strategy(graph, players)
    plain = [by_recursion(graph, strategy, -seat % players, 24) for seat in range(players)]
    found = best_response.lives_lost(graph, strategy, deviating=True)
    assert found == pytest.approx(plain, abs=1e-4)
    assert best_response.gap(graph, strategy) > 0.05


@pytest.mark.parametrize("players", GAPS)
def test_a_shipped_table_has_its_gap(players):
    solved = unshaken.find(Rules(), players)
    gap = best_response.gap(solved.graph, solved.strategy)
    assert gap == pytest.approx(solved.gap, abs=1e-6) and gap <= GAPS[players]


@pytest.mark.parametrize("players", GAPS)
@pytest.mark.slow("[3578]")
def test_a_shipped_table_where_a_pass_may_repeat_has_the_gap_that_it_states(players):
    solved = unshaken.find(Rules(must_beat=True, repeat_unshaken=True), players)
    assert best_response.gap(solved.graph, solved.strategy) == pytest.approx(solved.gap, abs=1e-6)


@pytest.mark.parametrize("spree", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_strategys_value_is_that_of_the_best_responses_own_sums(players, spree):
    graph = Graph(Table((0.5, 0.3, 0.2), players, 0, 1 + spree, spree, False, False))
    strategy = any_strategy(graph, players)
    lost = graph.chances @ value.lost_from(graph, strategy, graph.stake)[-1]
    theirs = best_response.lives_lost(graph, strategy, deviating=False)
    assert lost == pytest.approx(theirs, abs=1e-4)


def test_gathering_the_lies_changes_no_result():
    graph, strategy, *_ = unshaken.find(Rules(), 3)
    moves = strategy.moves.copy()
    for place in np.flatnonzero(graph.shaken):
        moves[place] = gathered(moves[place], graph.chances)
    before, after = (
        best_response.lives_lost(graph, each, deviating=True)
        for each in (strategy, strategy._replace(moves=moves))
    )
    assert (
        after == pytest.approx(before, abs=1e-6)
        and (moves > 0.01).sum() < (strategy.moves > 0.01).sum()
    )


def test_the_shipped_tables_are_small():
    size = sum(path.stat().st_size for path in unshaken.SHIPPED.iterdir())
    assert size < 300_000 * len(unshaken.SHIPPED_RULES)


@pytest.mark.slow
def test_played_through_the_referee_the_seats_lose_as_computed():
    contest, dice, lost = MeierContest(Rules(), [1] * 3), Random(1), Counter()
    for _ in range(1500):
        dealt = contest.deal(contest.start, 0, dice)
        lost.update(list(play_round(contest, [Entrant("", equilibrium)] * 3, dealt, dice).losses))
    computed = [seat.loses for seat in meier.solve(players=3).seats]
    assert [lost[seat] / 1500 for seat in range(3)] == pytest.approx(computed, abs=0.035)


def test_solve_gives_the_seats_the_gap_and_the_peeks():
    found = answer("meier solve --players 2")
    assert [seat["loses"] for seat in found["seats"]] == pytest.approx([0.478, 0.522], abs=1e-3)
    assert found["gap"] <= 0.0001 and found["peeks"] and found["strategy"]


def test_two_have_the_ordinary_table_until_their_stakes_are_solved(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(unshaken, "EFFORT", (100, 1))
    line = "meier advise 62 --players 2 --must-beat"
    assert "dicecalc meier solve --players 2 --must-beat" in run(line).words
    assert answer("meier solve --players 2 --must-beat")["gap"] < 0.02
    assert answer(line)["solved"] and "not solved" not in run(line).words
    (cached,) = tmp_path.rglob("*.xz")
    arrays = dict(np.load(io.BytesIO(lzma.decompress(cached.read_bytes()))))
    for name in arrays:
        np.savez(file := io.BytesIO(), **arrays | {name: arrays[name][..., :-1]})
        cached.write_bytes(lzma.compress(file.getvalue(), preset=0))
        assert not answer(line)["solved"], name


def test_past_eight_players_there_is_advice_but_no_solve():
    assert "ordinary table" in run("meier advise 54 62 --players 11").words
    assert "8 players" in refusal("meier solve --players 9")


def test_after_a_peek_you_may_shake_but_not_lift():
    found = answer("meier advise 62 65 --peek 41 --players 4")
    moves = [row["move"] for row in found["play"] + found["other_moves"]]
    assert "trust" in moves and "bluff" not in moves and "65" in moves


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("meier review '54, 65, 65 passed, lift' --seat 2 --have 41", 2),
        ("meyer review '54, 65, 65 blind, lift' --seat 4", 1),
        ("maxchen review '54, 65, 66, 21, lift' --seat 1 --have 54", 2),
    ],
)
def test_a_real_round_is_marked(line, moves):
    assert len(answer(f"{line} --players 4")["moves"]) == moves
