"""A document: the answer, the blocks and rolls that back it, and the same facts as data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Literal, NamedTuple

from dicecalc.core.evidence import Proof, Rolls, Simulation
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Band, Block, Chart, Convergence, Heading, in_order

if TYPE_CHECKING:
    from dicecalc.document.page import Lookup


MADE_WITH = "Made with: dicecalc"
# In the chart of a simulation, the shorter runs lie evenly on a log scale, and clear of the last.
_RUNS_TO_A_POWER_OF_TEN = 3
_CLEAR_OF_THE_LAST = 1.5
_STREAMS_TO_A_RUN = 100
_PLACES_OF_A_STRAY = 3


class RulesUsed(NamedTuple):
    words: str
    values: Mapping[str, object]


class Sheet(NamedTuple):
    """What a document has when it is meant for paper, or for a phone."""

    bands: Sequence[Band]
    lookup: Callable[[], "Lookup"] | None = None
    pocket: Callable[[], Sequence[Block]] = list  # all that a pocket card says
    paper: str = "a4"
    layout: Literal["sheet", "pocket", "handout"] = "sheet"


@dataclass
class Document:
    headline: str
    rules: RulesUsed
    # How the input was read: shown right under the headline.
    reading: str = ""
    blocks: list[Block] = field(default_factory=list)
    working: list[Block] = field(default_factory=list)
    # For JSON and CSV. A Fraction stays exact.
    data: dict[str, object] = field(default_factory=dict)
    # The keys in `data`, parted by spaces, whose items are the rows of the CSV form.
    records: str = ""
    # The CSV header, where there may be no rows to take it from.
    columns: Sequence[str] = ()
    # What its figure takes for granted, for a claim that quotes only the figure.
    assumptions: list[str] = field(default_factory=list)
    # Whether the headline is a move to make, which JSON and CSV then carry too.
    recommends: bool = False
    # False when the thing checked is false.
    holds: bool = True
    # Bad input that spoiled only part of the answer.
    complaint: str = ""
    # An answer that is itself a file to be saved is printed as just that.
    source: str = ""
    # For a sheet or a report: the words after `dicecalc` that make it again.
    command: str = ""
    # Each is called only if it is asked for.
    explain: Callable[[], list[Block]] | None = None
    roll: Callable[[Rolls], Simulation] | None = None
    chart: Callable[[], Chart] | None = None
    sheet: Sheet | None = None

    def body(self) -> list[Block]:
        """All that a reader sees under the headline and the reading."""
        panels = in_order(self.sheet.bands if self.sheet else [])
        working = [Heading("Working"), *self.working] if self.working else []
        return [*panels, *self.blocks, *working, *self.footer()]

    def footer(self) -> list[str]:
        made = [f"{MADE_WITH} {self.command}"] if self.command else []
        rules = [f"Rules: {self.rules.words}."] if self.rules.words else []
        return [*rules, *made]


def backed(document: Document, proof: Proof) -> Document:
    """The answer with its rolls and its working, as far as they were asked for."""
    if proof.rolls and document.roll:
        add_simulation(document, document.roll(proof.rolls))
    if proof.explain and document.explain:
        document.working = document.explain()
    return document


def add_simulation(document: Document, simulation: Simulation, shown: int = 1) -> None:
    """Adds its verdict, its data and its chart. The words give the first `shown` figures."""
    document.blocks.append(simulation_words(simulation, shown))
    document.data["simulation"] = simulation_data(simulation)
    document.holds &= not simulation.strays()
    document.chart = partial(_convergence, simulation)


def _convergence(simulation: Simulation) -> Convergence:
    """The run itself, after shorter runs with dice of their own."""
    headline = simulation.figures[0]
    rolls = simulation.rolls
    runs = {}
    for step in count(1):
        trials = round(10 ** (1 + step / _RUNS_TO_A_POWER_OF_TEN))
        if trials * _CLEAR_OF_THE_LAST > rolls.trials:
            break
        run = simulation.again(rolls._replace(trials=trials, stream=_STREAMS_TO_A_RUN * step))
        same_figure = next(figure for figure in run.figures if figure.name == headline.name)
        runs[trials] = run.estimate(same_figure)
    runs[rolls.trials] = simulation.estimate(headline)
    axes = (f"Rolls, each point a run of its own (seed {rolls.seed})", "Share of the rolls")
    title = f"Rolling closes in on {headline.name}"
    return Convergence(title, axes, headline.exact, headline.bracket, runs)


def simulation_words(simulation: Simulation, shown: int = 1) -> str:
    """What the first `shown` figures came to, and whether the dice agree with them all."""
    rolls = simulation.rolls
    results = dict.fromkeys(
        f"{figure.name} came to {numbers.estimate(simulation.estimate(figure))}"
        for figure in simulation.figures[:shown]
    )
    text = f"Rolled {counted(rolls.trials, 'time')} (seed {rolls.seed}): {listed(results)}."
    strays = simulation.strays()
    if not strays:
        return text if simulation.figures[0].exact is None else f"{text} The dice agree."
    worst = strays[0]
    is_chance = worst.scale == 1
    show = numbers.percent if is_chance else numbers.decimal
    exact = show(worst.exact or 0, _PLACES_OF_A_STRAY)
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
