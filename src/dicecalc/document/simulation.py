"""A simulation's outcome, in words and as data."""

from functools import partial
from itertools import count

from dicecalc.core.evidence import Proof, Simulation
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.charts import Convergence
from dicecalc.document.model import Document


def backed(document: Document, proof: Proof) -> Document:
    """The answer with its rolls and its working, as far as they were asked for."""
    if proof.rolls and document.roll:
        add_simulation(document, document.roll(proof.rolls))
    if proof.explain and document.explain:
        document.working = document.explain()
    return document


def add_simulation(document: Document, simulation: Simulation) -> None:
    document.blocks.append(simulation_words(simulation))
    document.data["simulation"] = simulation_data(simulation)
    document.holds &= not simulation.strays()
    document.chart = partial(_convergence, simulation)


def _convergence(simulation: Simulation) -> Convergence:
    """The run itself, after shorter runs with dice of their own."""
    headline, rolls, runs = simulation.figures[0], simulation.rolls, {}
    for step in count(1):
        if (trials := round(10 ** (1 + step / 3))) * 1.5 > rolls.trials:
            break
        run = simulation.again(rolls._replace(trials=trials, stream=100 * step))
        runs[trials] = run.estimate(next(f for f in run.figures if f.name == headline.name))
    runs[rolls.trials] = simulation.estimate(headline)
    axes = (f"Rolls, each point a run of its own (seed {rolls.seed})", "Share of the rolls")
    title = f"Rolling closes in on {headline.name}"
    return Convergence(title, axes, headline.exact, headline.bracket, runs)


def simulation_words(simulation: Simulation) -> str:
    headline, rolls, strays = simulation.figures[0], simulation.rolls, simulation.strays()
    text = (
        f"Rolled {counted(rolls.trials, 'time')} (seed {rolls.seed}): "
        f"{headline.name} came to {numbers.estimate(simulation.estimate(headline))}."
    )
    if not strays:
        return text if headline.exact is None else f"{text} The dice agree."
    worst, is_chance = strays[0], strays[0].scale == 1
    exact = (numbers.percent if is_chance else numbers.decimal)(worst.exact or 0, 3)
    rolled = numbers.estimate(simulation.estimate(worst), chance=is_chance)
    return (
        f"{text} The dice DISAGREE on {counted(len(strays), 'figure')}. "
        f"The worst is {worst.name}: {exact} counted, {rolled} rolled."
    )


def simulation_data(simulation: Simulation) -> dict[str, object]:
    headline = simulation.figures[0]
    return {
        "trials": simulation.rolls.trials,
        "seed": simulation.rolls.seed,
        "agrees": None if headline.exact is None else not simulation.strays(),
        "figure": headline.name,
        **simulation.estimate(headline)._asdict(),
    }
