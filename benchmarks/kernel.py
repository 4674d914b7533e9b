"""Whether the solver's compiled loop earns its weight, against the same sweeps in numpy."""

import copy
from collections.abc import Iterator
from functools import partial

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved.endgame import endgame
from dicecalc.snyd.solved.solve import floors
from dicecalc.solve.bidding import sweeps
from dicecalc.solve.bidding.cfr import Expander, smallest_game
from dicecalc.solve.bidding.compiled_cfr import CompiledCfr
from dicecalc.solve.bidding.game import OPENER, RESPONDER

from measure import Result, faster, side_by_side


def against_numpy() -> Iterator[Result]:
    for dice in (2, 5):
        game = endgame((dice, dice), Rules())
        floor = floors(game)[0]
        cfr = CompiledCfr(smallest_game(game.duel, RESPONDER, floor))
        expander = Expander(cfr)
        for _ in range(60):
            cfr.run_epoch()
            expander.expand(floor)
        ours, theirs = cfr, copy.deepcopy(cfr)
        plain = partial(numpy_iteration, theirs, payoffs(theirs))
        # Rounding breaks ties between moves, so only the first sweep's regrets have to agree.
        first = cfr.tree.mover[cfr.tree.node] == OPENER
        assert np.allclose(compiled_iteration(ours)[first], plain()[first], atol=1e-5)
        (fast, slow), _ = side_by_side([partial(compiled_iteration, ours), plain], 31)
        yield faster(f"One iteration at {dice}v{dice}", fast, "the same in numpy", slow)


def compiled_iteration(it: CompiledCfr) -> Array:
    sweeps.iterate(it.arrays, OPENER, it.current, it.sweep, it.regret_sum, it.strategy_sum, 1)
    return it.regret_sum


def payoffs(cfr: CompiledCfr) -> list[tuple[Array, Array, Array]]:
    """For each face: its showdowns, which count each hand has, and who wins on each two counts."""
    tree, has = cfr.tree, cfr.arrays.hands[OPENER].has
    total = np.add.outer(*[np.arange(has.shape[1])] * 2)
    faces, least, most = tree.showdowns.T[:, :, None, None]
    signs = np.where((least <= total) & (total <= most), 1, -1).astype(np.float32)
    ends = [np.flatnonzero((tree.child < 0) & (faces.ravel() == face)) for face in range(len(has))]
    return [(slots, has[face], signs[slots]) for face, slots in enumerate(ends)]


def numpy_iteration(it: CompiledCfr, faces: list[tuple[Array, Array, Array]]) -> Array:
    """A level of the tree at a time. Both players have the same number of dice."""
    tree, play, reach = it.tree, it.current, it.sweep.reach
    spans = [slice(*tree.first_slot[[level.start, level.stop]]) for level in tree.levels]
    inner = [tree.child[span] >= 0 for span in spans]
    for player in (OPENER, RESPONDER):
        reach[0], moving = it.arrays.hands[1 - player].chances, np.empty_like(play)
        for depth, span in enumerate(spans):
            moving[span] = reach[tree.node[span]]
            if depth % 2 != player:
                moving[span] *= play[span]
                it.strategy_sum[span] += moving[span]
            reach[tree.child[span][inner[depth]]] = moving[span][inner[depth]]
        value, mine = np.empty_like(play), np.where(tree.mover[tree.node] == player, 1, -1)
        for slots, has, signs in faces:
            by_count = np.einsum("sab,sb->sa", signs, moving[slots] @ has.T)
            value[slots] = (by_count * mine[slots, None].astype(np.float32)) @ has
        below = value[:0]
        for depth, span in reversed(list(enumerate(spans))):
            level, after = tree.levels[depth], value[span]
            starts, node = tree.first_slot[level] - span.start, tree.node[span] - level.start
            after[inner[depth]] = below
            below = np.add.reduceat(after * play[span] if depth % 2 == player else after, starts)
            if depth % 2 == player:
                it.regret_sum[span] = regrets = np.maximum(
                    it.regret_sum[span] + after - below[node], 0
                )
                total = np.add.reduceat(regrets, starts)[node]
                np.divide(regrets, total, out=play[span], where=total > 1e-14)
    return it.regret_sum
