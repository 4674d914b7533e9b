from fractions import Fraction
from math import comb

import pytest

from dicecalc.core.evidence import FALSE_ALARM, Figure, Rolls, Simulation


def simulation(chance, hits, trials, figures=1):
    return Simulation(Rolls(trials, 0), [Figure("it", chance, hits)] * figures, again=None)


@pytest.mark.parametrize("figures", [1, 40])
@pytest.mark.parametrize("trials", [1, 7, 200])
@pytest.mark.parametrize("chance", ["0", "1/100000", "1/1000", "1/6", "1/2", "999/1000", "1"])
def test_false_alarms_are_as_rare_as_promised(chance, trials, figures):
    """Adds up the exact binomial chance of every outcome that would raise the alarm."""
    p = Fraction(chance)
    risk = sum(
        comb(trials, hits) * p**hits * (1 - p) ** (trials - hits)
        for hits in range(trials + 1)
        if simulation(p, hits, trials, figures).strays()
    )
    assert risk * figures <= FALSE_ALARM < 1 / 10_000


@pytest.mark.parametrize("hits", [0, 1, 3333, 10_000])
def test_the_interval_is_the_set_of_values_that_would_agree(hits):
    run = simulation(None, hits, 10_000)
    estimate, low, high = run.estimate(run.figures[0])
    assert 0 <= low <= estimate <= high <= 1 and low < high
    for end, outwards in ((low, -1e-12), (high, 1e-12)):
        assert not simulation(end - outwards, hits, 10_000).strays()
        assert end in (0, 1) or simulation(end + outwards, hits, 10_000).strays()


def test_one_impossible_roll_is_a_disagreement():
    assert simulation(Fraction(0), 1, 10**9).strays()
    assert simulation(Fraction(1), 10**9 - 1, 10**9).strays()


def test_a_long_shot_that_never_came_up_agrees():
    assert not simulation(Fraction(1, 3**5000), 0, 10**6).strays()
    assert not simulation(1 - Fraction(1, 3**5000), 10**6, 10**6).strays()
