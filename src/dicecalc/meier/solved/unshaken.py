"""Meier with the unshaken pass, solved: shipped for the preset and for Mia as it is
most often published, and cached for other rules.
"""

import io
import lzma
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile
from zlib import crc32

import numpy as np

from dicecalc.core import limits, work
from dicecalc.core.arrays import Array
from dicecalc.core.files import keep_in_cache, users_folder
from dicecalc.meier.odds import exact
from dicecalc.meier.rules import Rules
from dicecalc.solve.unshaken import best_response
from dicecalc.solve.unshaken.game import Graph, Strategy, Table, graph_of
from dicecalc.solve.unshaken.value import Valued

SHIPPED = Path(__file__).with_name("shipped")
SHIPPED_RULES = {"": Rules(), "-repeat": Rules(must_beat=True, repeat_unshaken=True)}
EFFORT = (400, 4)  # iterations between two measurements of the gap, and how many are made
_DAMAGED = (OSError, EOFError, ValueError, LookupError, lzma.LZMAError, BadZipFile)
_POINTS = 120  # steps to a life, in which a cost is kept


class Solved(NamedTuple):
    graph: Graph
    strategy: Strategy
    often: Array  # [position, move]: how often a round has it
    true: Array  # [position, move]: the chance that its call is true
    lost: Array  # as in `Valued`
    seats: Array  # [in rounds or in lives, seat from the opener on]
    hunted: Array  # [seat]: the lives lost by a best response there

    @property
    def valued(self) -> Valued:
        return Valued(self.graph, self.strategy, self.lost)

    @property
    def gap(self) -> float:
        return max(float((self.seats[-1] - self.hunted).max()), 0)


def table_of(rules: Rules, players: int) -> Table:
    chances = tuple(float(exact.exactly(call, rules)) for call in rules.calls)
    stakes = rules.stake(rules.top), rules.killing_spree, rules.concede
    return Table(chances, players, int(rules.must_beat), *stakes, rules.repeat_unshaken)


def find(rules: Rules, players: int) -> Solved | None:
    """A file that cannot be read counts as none."""
    table = table_of(rules, players)
    with suppress(*_DAMAGED):
        path = path_of(table)
        return _read(path, path.stat().st_mtime_ns, table)
    return None


def solve(rules: Rules, players: int) -> Solved:
    """The equilibrium, which is kept if it is new."""
    limits.UNSHAKEN_PLAYERS.check(players)
    if found := find(rules, players):
        return found
    table = table_of(rules, players)
    data = packed(table, *EFFORT)
    keep_in_cache(path_of(table), data)
    return _unpacked(data, table)


@lru_cache(maxsize=1)  # one answer asks more than once, and the cache folder may be unusable
def packed(table: Table, iterations: int, tries: int) -> bytes:
    """Of the average strategies, the one with the least gap."""
    from dicecalc.solve.unshaken.regret import Solver  # loads the compiler

    graph = graph_of(table)
    steps = 60_000 if table.players == 2 else 200
    solver = Solver(graph)
    work.report(f"Solving a round for {table.players} players")
    averages = islice(solver.averages(iterations, steps), tries)
    whole = min(averages, key=lambda each: best_response.gap(graph, each.as_chances()))
    ways = [True] if table.stake == 1 else [False, True]
    outlooks = [solver.outlook(whole.as_chances(), in_lives=way) for way in ways]
    strategy, once = whole.as_chances(), graph_of(table._replace(stake=1))
    file = io.BytesIO()
    np.savez(
        file,
        moves=whole.moves.transpose(0, 2, 1),
        replies=whole.replies.transpose(2, 1, 0),
        often=(outlooks[0].often * (outlooks[0].often > 1e-4)).astype(np.float16),
        true=np.rint(_POINTS * outlooks[0].true.T).astype(np.uint8),
        lost=np.rint([_POINTS * each.lost.transpose(2, 0, 1) for each in outlooks]).astype(
            np.uint8
        ),
        seats=[best_response.lives_lost(g, strategy, deviating=False) for g in (once, graph)],
        hunted=best_response.lives_lost(graph, strategy, deviating=True),
    )
    return lzma.compress(file.getvalue())


def path_of(table: Table) -> Path:
    name = f"equilibrium-{table.players}"
    for suffix, rules in SHIPPED_RULES.items():
        if table == table_of(rules, table.players):
            return SHIPPED / f"{name}{suffix}.npz.xz"
    key = repr(table).replace(", repeat=False", "")  # so that files from before that rule are found
    return users_folder("cache") / f"meier-{name}-{crc32(key.encode()):08x}.npz.xz"


@lru_cache(maxsize=16)
def _read(path: Path, _changed: int, table: Table) -> Solved:
    return _unpacked(path.read_bytes(), table)


def _unpacked(data: bytes, table: Table) -> Solved:
    graph = graph_of(table)
    places, moves = graph.after.shape
    shapes = {
        "moves": (places, moves, graph.calls),
        "replies": (3, moves, places),
        "often": (places, moves),
        "true": (moves, places),
        "lost": (table.stake, 2, places, graph.calls),
        "seats": (2, table.players),
        "hunted": (table.players,),
    }
    with np.load(io.BytesIO(lzma.decompress(data))) as file:
        kept = {name: file[name] for name in shapes}
    if any(kept[name].shape != shape for name, shape in shapes.items()):
        raise ValueError
    whole = Strategy(kept["moves"].transpose(0, 2, 1), kept["replies"].transpose(2, 1, 0))
    # With one life at stake, the rounds lost and the lives lost are kept once.
    lost_by_caller = kept["lost"][[0, -1], -1]
    return Solved(
        graph,
        whole.as_chances(),
        often=kept["often"].astype(float),
        true=kept["true"].T / _POINTS,
        lost=lost_by_caller / _POINTS,
        seats=kept["seats"],
        hunted=kept["hunted"],
    )
