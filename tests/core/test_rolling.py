import tracemalloc

import numpy as np
import pytest

from dicecalc import DiceError
from dicecalc.core import rolling, work
from dicecalc.core.evidence import Rolls


def play(rng, size):
    return np.bincount(rng.integers(6, size=size), minlength=6)


def test_a_seed_gives_one_result_on_any_number_of_cores(monkeypatch):
    results = set()
    for cores in (1, 2, 5):
        monkeypatch.setattr(work, "cores", lambda cores=cores: cores)
        results.add(tuple(rolling.run(play, Rolls(400_001, seed=3))))
    (totals,) = results
    assert sum(totals) == 400_001


def test_seeds_streams_and_chunks_all_roll_different_dice():
    runs = [Rolls(rolling.CHUNK, 1), Rolls(rolling.CHUNK, 2), Rolls(rolling.CHUNK, 1, stream=1)]
    first, *others = (rolling.run(play, rolls) for rolls in runs)
    second_chunk = rolling.run(play, Rolls(2 * rolling.CHUNK, 1)) - first
    assert len({tuple(totals) for totals in (first, second_chunk, *others)}) == 4


def test_memory_does_not_grow_with_the_trials(monkeypatch):
    monkeypatch.setattr(work, "cores", lambda: 1)
    peaks = []
    for chunks in (2, 60):
        tracemalloc.start()
        rolling.run(play, Rolls(chunks * rolling.CHUNK, 1))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_waiting_for_a_roll_that_never_comes_ends():
    with pytest.raises(DiceError, match="too rare"):
        rolling.until(lambda size: np.zeros(0), 1)
