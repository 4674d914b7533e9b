"""Seeded rolling, in chunks of flat memory, on every core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from typing import Any

import numpy as np
from numpy.random import Generator

from dicecalc.core import work
from dicecalc.core.arrays import Array
from dicecalc.core.errors import Impossible
from dicecalc.core.evidence import Rolls

# Plays so many trials and returns whole-number totals, always in one shape.
Trials = Callable[[Generator, int], Array]

CHUNK = 2**16
_PATIENCE = 200  # draws for each roll that fits: some ten million rolls
_GROWTH = 4  # how many times larger each further draw is
_LARGE_BLOCK = 2**24  # bytes
_SECONDS_TO_A_REPORT = 0.2


def run(play: Trials, rolls: Rolls) -> Array:
    """The totals over all trials. Each chunk has its own seed, so cores cannot change them."""
    starts = range(0, rolls.trials, CHUNK)
    threads = min(work.cores(), len(starts))
    done = [0] * threads
    stop = Event()
    # Once glibc has freed a block this large, it reuses smaller ones instead of handing each back
    # to the system. That saves a third of the time.
    np.empty(_LARGE_BLOCK, np.uint8)

    def roll_share(thread: int) -> Any:
        totals: Any = 0
        for start in starts[thread::threads]:
            if stop.is_set():
                break
            size = min(CHUNK, rolls.trials - start)
            seed = np.random.SeedSequence(rolls.seed, spawn_key=(rolls.stream, start))
            totals = totals + play(np.random.default_rng(seed), size)
            done[thread] += size
        return totals

    with ThreadPoolExecutor(threads) as pool:
        try:
            shares = [pool.submit(roll_share, thread) for thread in range(threads)]
            while wait(shares, timeout=_SECONDS_TO_A_REPORT).not_done:
                work.report(f"Rolling: {sum(done) / rolls.trials:.0%} of {rolls.trials:,}")
            return np.asarray(sum(share.result() for share in shares))
        finally:
            stop.set()


def until(draw: Callable[[int], Array], size: int) -> Array:
    """`size` rows from a draw that rolls so many times and keeps only the rolls that fit."""
    kept = [draw(size)]
    found = len(kept[0])
    while found < size:
        if len(kept) > _PATIENCE * (1 + found):
            raise Impossible("What you assume is too rare to roll. Leave --simulate out.")
        kept.append(draw(min(CHUNK, size * _GROWTH ** len(kept))))
        found += len(kept[-1])
    return np.concatenate(kept)[:size]


def choose(chances: Array, rng: Generator) -> Array:
    """One column from each row of chances."""
    totals = chances.cumsum(axis=1, dtype=float)
    drawn = rng.random((len(totals), 1)) * totals[:, -1:]
    return np.asarray((totals <= drawn).sum(axis=1))
