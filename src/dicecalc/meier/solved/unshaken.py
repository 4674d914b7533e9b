"""Meier with the unshaken pass, solved: shipped for the preset and for Mia as it is
most often published, and cached for other rules.

Each table has an equilibrium, and the advice, which leans to the truth.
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
from dicecalc.meier.solved.mixes import gathered, shortened, sound
from dicecalc.solve.unshaken import best_response
from dicecalc.solve.unshaken.game import Graph, Habits, Outlook, Strategy, Table, graph_of

SHIPPED = Path(__file__).with_name("shipped")
SHIPPED_RULES = {"": Rules(), "-repeat": Rules(must_beat=True, repeat_unshaken=True)}
EFFORT = (400, 4)  # iterations between two measurements of the gap, and how many are made
# What the advice expects of the others, by the number of players. A needless lie risks about the
# suspicious share, so a larger one makes the advice too honest to be safe. docs/strategy.md says
# how these were chosen.
LEAN = {
    2: Habits(0.01, 0),
    3: Habits(0.07, 0.14),
    4: Habits(0.07, 0.14),
    5: Habits(0.13, 0.1),
    6: Habits(0.1, 0.08),
    7: Habits(0.07, 0.07),
    8: Habits(0.05, 0.065),
}
_DAMAGED = (OSError, EOFError, ValueError, LookupError, lzma.LZMAError, BadZipFile)
_POINTS = 120  # steps to a life, in which a cost is kept


class Solved(NamedTuple):
    graph: Graph
    strategy: Strategy
    outlooks: list[Outlook]  # first with every loss counted as one, and last in lives
    seats: Array  # [the same two, seat from the opener on]
    hunted: Array  # [seat]: the lives lost by a best response there
    suspicious: float  # the share of the others' replies that it expects to be so by habit

    @property
    def gap(self) -> float:
        return max(float((self.seats[-1] - self.hunted).max()), 0)


def table_of(rules: Rules, players: int) -> Table:
    chances = tuple(float(exact.exactly(call, rules)) for call in rules.calls)
    stakes = rules.stake(rules.top), rules.killing_spree, rules.concede
    return Table(chances, players, int(rules.must_beat), *stakes, rules.repeat_unshaken)


def find(rules: Rules, players: int, *, leaning: bool) -> Solved | None:
    """A file that cannot be read counts as none. Between two, the equilibrium will do as advice."""
    table = table_of(rules, players)
    with suppress(*_DAMAGED):
        path = path_of(table, leaning)
        return _read(path, path.stat().st_mtime_ns, table)
    return find(rules, players, leaning=False) if leaning and players == 2 else None


def solve(rules: Rules, players: int) -> Solved:
    """The equilibrium. If it is new, the advice is found too, and both are kept."""
    limits.UNSHAKEN_PLAYERS.check(players)
    if (found := find(rules, players, leaning=False)) and find(rules, players, leaning=True):
        return found
    made = _both(table := table_of(rules, players))
    for leaning, data in made.items():
        keep_in_cache(path_of(table, leaning), data)
    return _unpacked(made[False], table)


@lru_cache(maxsize=1)  # one answer asks more than once, and the cache folder may be unusable
def _both(table: Table) -> dict[bool, bytes]:
    return {False: packed(table, None, *EFFORT), True: packed(table, LEAN[table.players], *EFFORT)}


def packed(table: Table, habits: Habits | None, iterations: int, tries: int) -> bytes:
    """Of the average strategies, the one with the least gap; or among habits, the last."""
    from dicecalc.solve.unshaken.regret import Solver  # loads the compiler

    graph, steps = graph_of(table), 60_000 if table.players == 2 else 200
    solver = Solver(graph, habits or Habits())
    work.report(f"Solving a round for {table.players} players")
    *earlier, whole = islice(solver.averages(iterations, steps), tries)
    if not habits:
        whole = min([*earlier, whole], key=lambda each: best_response.gap(graph, each.as_chances()))
    ways = [True] if table.stake == 1 else [False, True]
    outlooks = [solver.outlook(whole.as_chances(), in_lives=way) for way in ways]
    if habits:
        moves = _followable(graph, whole.as_chances().moves, solver.costs, outlooks[-1])
        whole = whole._replace(moves=np.rint(steps * moves).astype(whole.moves.dtype))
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
        suspicious=solver.habits.suspicious,
    )
    return lzma.compress(file.getvalue())


def _followable(graph: Graph, moves: Array, costs: Array, outlook: Outlook) -> Array:
    """Without the traces of costly moves that an average holds. The outlook is mended to match."""
    throws = np.maximum(np.arange(graph.calls), graph.call[:, None] - 1)[:, None]
    costs = np.take_along_axis(costs, throws, axis=2).transpose(0, 2, 1)
    costs = np.where(graph.after[:, None] >= 0, costs, np.inf)
    costs[-1, :, graph.calls :] = np.inf  # the opener has no rethrow
    moves = sound(moves, costs)
    for place in np.flatnonzero(graph.shaken):
        moves[place] = gathered(moves[place], graph.chances)
    lost = outlook.lost[..., 0]
    np.minimum(lost, costs.min(axis=2) + graph.paid[:, None], out=lost)
    # Between two, a rare move is part of the guarantee.
    return moves if graph.table.players == 2 else shortened(moves)


def path_of(table: Table, leaning: bool) -> Path:
    name = f"{'advice' if leaning else 'equilibrium'}-{table.players}"
    for suffix, rules in SHIPPED_RULES.items():
        if table == table_of(rules, table.players):
            return SHIPPED / f"{name}{suffix}.npz.xz"
    key = repr(table).replace(", repeat=False", "")  # so that files from before that rule are found
    return users_folder("cache") / f"meier-{name}-{crc32(key.encode()):08x}.npz.xz"


@lru_cache(maxsize=16)
def _read(path: Path, _changed: int, table: Table) -> Solved:
    return _unpacked(path.read_bytes(), table)


def _unpacked(data: bytes, table: Table) -> Solved:
    with np.load(io.BytesIO(lzma.decompress(data))) as kept:
        whole = Strategy(kept["moves"].transpose(0, 2, 1), kept["replies"].transpose(2, 1, 0))
        often, true = kept["often"].astype(float), kept["true"].T / _POINTS
        outlooks = [
            Outlook(often, true, each.transpose(1, 2, 0) / _POINTS) for each in kept["lost"]
        ]
        figures = kept["seats"], kept["hunted"], kept["suspicious"].item()
    graph, seats = graph_of(table), table.players
    places, moves = graph.after.shape
    found = [*whole, often, true, outlooks[0].lost, outlooks[table.stake - 1].lost, *figures[:2]]
    shapes = [(places, graph.calls, moves), (places, moves, 3), (places, moves), (places, moves)]
    if [a.shape for a in found] != [*shapes, *[(places, graph.calls, 2)] * 2, (2, seats), (seats,)]:
        raise ValueError
    return Solved(graph, whole.as_chances(), outlooks, *figures)
