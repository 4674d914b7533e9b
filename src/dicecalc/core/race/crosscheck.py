"""Sets a race's counted figures beside rolled ones."""

from collections.abc import Sequence
from functools import partial

from dicecalc.core.evidence import Figure, Rolls, Simulation
from dicecalc.core.race import Outcome, Race


def roll_race(
    race: Race, start: Sequence[int], exact: Outcome | None, rolls: Rolls, verb: str = "ends it"
) -> Simulation:
    """One figure for each player, and last the mean number of rounds."""
    rolls.check(rolling_cost(start))

    from dicecalc.core.race.simulate import roll_races

    singled, rounds = roll_races(race, start, rolls)
    figures = [
        Figure(f"'player {seat + 1} {verb}'", exact and exact.chances[seat], hits)
        for seat, hits in enumerate(singled)
    ]
    figures.append(Figure("the length", exact and exact.rounds, rounds, sum(start)))
    return Simulation(rolls, figures, partial(roll_race, race, start, exact, verb=verb))


def rolling_cost(start: Sequence[int]) -> int:
    """In dice: one for each player in each round of the longest game."""
    return len(start) * sum(start)
