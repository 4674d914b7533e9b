"""Meier with the unshaken pass, solved: shipped for the preset, and cached for other rules.

Each table has an equilibrium, and the advice, which leans to the truth.
"""

import io
import lzma
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from dicecalc.core import limits, work
from dicecalc.core.arrays import Array
from dicecalc.core.errors import DiceError
from dicecalc.core.files import make_folder, users_folder, write_whole
from dicecalc.meier.odds import exact
from dicecalc.meier.rules import Rules
from dicecalc.solve.unshaken import best_response
from dicecalc.solve.unshaken.game import Graph, Habits, Outlook, Strategy, Table, graph_of

SHIPPED = Path(__file__).with_name("shipped")
EFFORT = (400, 4)  # iterations between two measurements of the gap, and how many are made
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
    return Table(chances, players, int(rules.must_beat), *stakes)


def find(rules: Rules, players: int, *, leaning: bool) -> Solved | None:
    """Between two, the equilibrium cannot be beaten, so it is the advice too."""
    table = table_of(rules, players)
    with suppress(OSError, ValueError, KeyError, lzma.LZMAError):
        path = path_of(table, leaning and players > 2)
        return _read(path, path.stat().st_mtime_ns, table)
    return None


def solve(rules: Rules, players: int) -> Solved:
    """The equilibrium. If it is new, the advice is found too, and both are kept."""
    limits.UNSHAKEN_PLAYERS.check(players)
    if (found := find(rules, players, leaning=False)) and find(rules, players, leaning=True):
        return found
    table = table_of(rules, players)
    data = packed(table, None, *EFFORT)
    found, made = _unpacked(data, table), {False: data}
    if players > 2:
        made[True] = packed(table, habits_at(found), *EFFORT)
    with suppress(DiceError):  # a cache that cannot be written only costs time
        for leaning, data in made.items():
            make_folder(path_of(table, leaning).parent, parents=True)
            write_whole(path_of(table, leaning), data)
    return found


def habits_at(equilibrium: Solved) -> Habits:
    """What the advice expects of the others.

    A needless lie risks about the suspicious share, to escape about the opener's chance to lose.
    Were that share the larger, the advice would never lie, and anyone could read it. Past 14%,
    at three players, it lies too seldom even so.
    """
    opener_loses = float(equilibrium.seats[0, 0])
    return Habits(truthful=0.07, suspicious=min(round(0.87 * opener_loses, 3), 0.14))


def packed(table: Table, habits: Habits | None, iterations: int, tries: int) -> bytes:
    """Of the average strategies, the one with the least gap; or among habits, the last."""
    from dicecalc.solve.unshaken.regret import Solver  # loads the compiler

    graph, steps = graph_of(table), 60_000 if table.players == 2 else 200
    solver, tried = Solver(graph, habits or Habits()), []
    work.report(f"Solving a round for {table.players} players")
    averages = islice(solver.averages(iterations, steps), tries - 1 if habits else 0, tries)
    for whole in averages:
        seats, hunted = (
            best_response.lives_lost(graph, whole.as_chances(), deviating=way)
            for way in (False, True)
        )
        tried.append(((seats - hunted).max(), whole, seats, hunted))
    _, whole, seats, hunted = min(tried, key=lambda each: each[0])
    strategy, ways = whole.as_chances(), (False, True)[table.stake == 1 :]
    outlooks = [solver.outlook(strategy, in_lives=way) for way in ways]
    once = graph_of(table._replace(stake=1))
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
        seats=[best_response.lives_lost(once, strategy, deviating=False), seats],
        hunted=hunted,
        suspicious=solver.habits.suspicious,
    )
    return lzma.compress(file.getvalue())


def path_of(table: Table, leaning: bool) -> Path:
    name = f"{'advice' if leaning else 'equilibrium'}-{table.players}"
    if table == table_of(Rules(), table.players):
        return SHIPPED / f"{name}.npz.xz"
    return users_folder("cache") / f"meier-{name}-{crc32(repr(table).encode()):08x}.npz.xz"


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
        if often.shape != graph_of(table).after.shape:
            raise ValueError
        figures = kept["seats"], kept["hunted"], float(kept["suspicious"])
        return Solved(graph_of(table), whole.as_chances(), outlooks, *figures)
