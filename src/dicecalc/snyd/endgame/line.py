"""How a solved strategy goes on from some point in a round."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.snyd.endgame import Point
from dicecalc.snyd.endgame.duel import Endgame
from dicecalc.snyd.notation import Bid, Challenge, Move
from dicecalc.solve.bidding.bracket import Bracket
from dicecalc.solve.bidding.follow import OFF_TREE, Follower

RARELY = 0.005  # a move made less often than this is only a trace


class Line(NamedTuple):
    # For each hand that comes here, its moves, the commonest first.
    mixes: Mapping[tuple[int, ...], Mapping[Move, float]]
    likeliest: Sequence[tuple[int, ...]]  # the same hands
    strayed: Bid | None  # the first of your own bids that the strategy avoids
    surprise: Bid | None  # and of theirs
    off_tree: bool


def follow(game: Endgame, bracket: Bracket, point: Point) -> Line:
    mover, history = len(point.history) % 2, [game.bids.index(bid) for bid in point.history]
    follower, hands = Follower(bracket.strategies[mover]), game.hands[mover]
    node, own = follower.along(history)
    mixes, likelihood = follower.mixes(node), game.duel.ways[mover] * own.prod(axis=0)
    usual = np.flatnonzero((own > RARELY).all(axis=0)).tolist()
    chosen = [hands.index(point.hand)] if point.hand else usual
    strayed = _first_unusual(point.history[mover::2], own[:, chosen] if point.hand else own)
    _, theirs = Follower(bracket.strategies[1 - mover]).along(history)
    surprise = _first_unusual(point.history[1 - mover :: 2], theirs)
    if strayed and node == OFF_TREE:
        chosen = []
    moves: list[Move] = [*game.bids, *Challenge]
    order = np.argsort(-mixes, kind="stable")
    return Line(
        {hands[n]: {moves[m]: float(mixes[n, m]) for m in order[n] if mixes[n, m]} for n in chosen},
        [hands[n] for n in sorted(chosen, key=lambda n: -likelihood[n])],
        strayed,
        surprise,
        node == OFF_TREE,
    )


def _first_unusual(bids: Sequence[Bid], chances: Array) -> Bid | None:
    """The first of a player's bids that none of these hands would have come to make."""
    usual = np.logical_and.accumulate(chances > RARELY).any(axis=1)
    return None if usual.all() else bids[int(usual.argmin())]
