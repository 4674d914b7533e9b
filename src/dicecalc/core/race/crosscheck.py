"""Sets a race's counted figures beside rolled ones."""

from collections.abc import Sequence
from functools import partial

from dicecalc.core.evidence import Figure, Rolls, Simulation
from dicecalc.core.race import Outcome, Race


def roll_race(
    race: Race,
    start: Sequence[int],
    exact: Outcome | None,
    rolls: Rolls,
    verb: str = "ends it",
    *,
    with_length: bool = True,
) -> Simulation:
    """One figure for each player, and last, unless it is left out, the mean number of rounds."""
    rolls.check(rolling_cost(start))

    from dicecalc.core.race.simulate import roll_races  # loads numpy

    singled, rounds = roll_races(race, start, rolls)
    figures = [
        Figure(f"'player {seat + 1} {verb}'", exact.chances[seat] if exact else None, hits)
        for seat, hits in enumerate(singled)
    ]
    if with_length:
        mean = exact.rounds if exact else None
        figures.append(Figure("the length", mean, rounds, scale=sum(start)))
    again = partial(roll_race, race, start, exact, verb=verb, with_length=with_length)
    return Simulation(rolls, figures, again)


def rolling_cost(start: Sequence[int]) -> int:
    """In dice: one for each player in each round of the longest game."""
    return len(start) * sum(start)
