"""Meier with the unshaken pass, solved.

The solution is shipped for the preset and for Mia as it is most often published, and cached for
other rules.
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
from dicecalc.solve.unshaken.game import REPLIES, Graph, Strategy, Table, graph_of
from dicecalc.solve.unshaken.value import LIVES, Valued

SHIPPED = Path(__file__).with_name("shipped")
SHIPPED_RULES = {"": Rules(), "-repeat": Rules(must_beat=True, repeat_unshaken=True)}
EFFORT = (400, 4)  # iterations between two measurements of the gap, and how many are made
_DAMAGED = (OSError, EOFError, ValueError, LookupError, lzma.LZMAError, BadZipFile)
_POINTS = 120  # steps to a life, in which a cost is kept
_RAREST = 1e-4  # a move that fewer rounds have is kept as never made
# The steps in which a mix is kept. Between two, the gap is small enough to show the rounding.
_STEPS = 200
_STEPS_FOR_TWO = 60_000


class Solved(NamedTuple):
    graph: Graph
    strategy: Strategy
    often: Array  # [position, move]: how often a round has it
    true: Array  # [position, move]: the chance that its call is true
    lost: Array  # as in `Valued`
    seats: Array  # [ROUNDS or LIVES, seat from the opener on]
    hunted: Array  # [seat]: the lives lost by a best response there

    @property
    def valued(self) -> Valued:
        return Valued(self.graph, self.strategy, self.lost)

    @property
    def gap(self) -> float:
        return max(float((self.seats[LIVES] - self.hunted).max()), 0)


def table_of(rules: Rules, players: int) -> Table:
    return Table(
        chances=tuple(float(exact.exactly(call, rules)) for call in rules.calls),
        players=players,
        rise=int(rules.must_beat),
        stake=rules.stake(rules.top),
        spree=rules.killing_spree,
        concede=rules.concede,
        repeat=rules.repeat_unshaken,
    )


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
    """Solves the table, and gives the file in which that is kept."""
    from dicecalc.solve.unshaken.regret import Solver  # loads the compiler

    # 1. Of the solver's average strategies, take the one with the least gap.
    graph = graph_of(table)
    steps = _STEPS_FOR_TWO if table.players == 2 else _STEPS
    solver = Solver(graph)
    work.report(f"Solving a round for {table.players} players")
    averages = islice(solver.averages(iterations, steps), tries)
    in_steps = min(averages, key=lambda each: best_response.gap(graph, each.as_chances()))
    strategy = in_steps.as_chances()

    # 2. Find what it leads to, in rounds and in lives. With one life at stake they are the same.
    ways = [True] if table.stake == 1 else [False, True]
    outlooks = [solver.outlook(strategy, in_lives=way) for way in ways]
    first = outlooks[0]
    graphs = (graph_of(table._replace(stake=1)), graph)

    # 3. Pack it, with the axes in the order that compresses best.
    file = io.BytesIO()
    np.savez(
        file,
        moves=in_steps.moves.transpose(0, 2, 1),
        replies=in_steps.replies.transpose(2, 1, 0),
        often=(first.often * (first.often > _RAREST)).astype(np.float16),
        true=_in_points(first.true.T),
        lost=_in_points(np.array([each.lost.transpose(2, 0, 1) for each in outlooks])),
        seats=[best_response.lives_lost(each, strategy, deviating=False) for each in graphs],
        hunted=best_response.lives_lost(graph, strategy, deviating=True),
    )
    return lzma.compress(file.getvalue())


def _in_points(values: Array) -> Array:
    return np.asarray(np.rint(_POINTS * values), np.uint8)


def path_of(table: Table) -> Path:
    name = f"equilibrium-{table.players}"
    for suffix, rules in SHIPPED_RULES.items():
        if table == table_of(rules, table.players):
            return SHIPPED / f"{name}{suffix}.npz.xz"
    key = repr(table).replace(", repeat=False", "")  # so that files from before that rule are found
    return users_folder("cache") / f"meier-{name}-{crc32(key.encode()):08x}.npz.xz"


@lru_cache(maxsize=16)
def _read(path: Path, _changed: int, table: Table) -> Solved:
    """The time of the last change is there so that a new file is read anew."""
    return _unpacked(path.read_bytes(), table)


def _unpacked(data: bytes, table: Table) -> Solved:
    graph = graph_of(table)
    kept = _arrays(data, graph)
    in_steps = Strategy(kept["moves"].transpose(0, 2, 1), kept["replies"].transpose(2, 1, 0))
    # With one life at stake, the rounds lost and the lives lost are kept once.
    lost_by_caller = kept["lost"][[0, -1], -1]
    return Solved(
        graph,
        in_steps.as_chances(),
        often=kept["often"].astype(float),
        true=kept["true"].T / _POINTS,
        lost=lost_by_caller / _POINTS,
        seats=kept["seats"],
        hunted=kept["hunted"],
    )


def _arrays(data: bytes, graph: Graph) -> dict[str, Array]:
    """A file's arrays, each of which must have the shape that this graph gives it."""
    table = graph.table
    places, moves = graph.after.shape
    shapes = {
        "moves": (places, moves, graph.calls),
        "replies": (len(REPLIES), moves, places),
        "often": (places, moves),
        "true": (moves, places),
        "lost": (table.stake, 2, places, graph.calls),
        "seats": (2, table.players),
        "hunted": (table.players,),
    }
    with np.load(io.BytesIO(lzma.decompress(data))) as file:
        arrays = {name: file[name] for name in shapes}
    for name, shape in shapes.items():
        if arrays[name].shape != shape:
            raise ValueError(f"The array {name!r} is not this table's.")
    return arrays
