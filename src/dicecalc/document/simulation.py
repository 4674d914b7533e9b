"""Adds a simulation's outcome to an answer."""

from dicecalc.core.evidence import Simulation
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.model import Document


def add_simulation(document: Document, simulation: Simulation) -> None:
    headline, rolls, strays = simulation.figures[0], simulation.rolls, simulation.strays()
    rolled = simulation.estimate(headline)
    text = (
        f"Rolled {counted(rolls.trials, 'time')} (seed {rolls.seed}): "
        f"{headline.name} came to {numbers.estimate(rolled)}. "
    )
    if strays:
        worst, is_chance = strays[0], strays[0].scale == 1
        exact = (numbers.percent if is_chance else numbers.decimal)(worst.exact or 0, 3)
        text += (
            f"The dice DISAGREE on {counted(len(strays), 'figure')}. The worst is {worst.name}: "
            f"{exact} counted, {numbers.estimate(simulation.estimate(worst), chance=is_chance)} "
            "rolled."
        )
    elif headline.exact is not None:
        text += "The dice agree with every exact figure."
    document.blocks.append(text.strip())
    document.holds &= not strays
    document.data["simulation"] = {
        "trials": rolls.trials,
        "seed": rolls.seed,
        "agrees": None if headline.exact is None else not strays,
        "figure": headline.name,
        **rolled._asdict(),
    }
