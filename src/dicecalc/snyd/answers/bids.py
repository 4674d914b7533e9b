"""Many bids at once: the whole table of them, or those that may follow the last."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from itertools import chain

from dicecalc.core.evidence import Simulation
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Chance, HeatMap, Table
from dicecalc.document.model import Document, add_simulation
from dicecalc.document.ties import lead_words, leaders
from dicecalc.snyd.answers import reading, rules_used, table_data
from dicecalc.snyd.answers.working import bid_working
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.odds.bids import Listing
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.situation import Situation


def table_of_bids(found: Listing) -> Document:
    if 2 * found.chances[found.leading] >= 1:
        lead = f"The highest bid at even odds or better is {found.leading}"
    else:
        likeliest = sorted(leaders(found.chances), reverse=True)
        lead = lead_words(likeliest, "likeliest", "bid").capitalize()
    answer = _listed(f"{lead}: {numbers.percent(found.chances[found.leading])}", found)
    faces = list(found.tallies)
    columns = [f"{face}s" for face in faces]
    rows = {
        quantity: [found.chances[Bid(quantity, face)] for face in faces]
        for quantity in range(1, found.situation.highest + 1)
    }
    cells: list[list[Cell]] = [[quantity, *map(Chance, row)] for quantity, row in rows.items()]
    answer.blocks.append(Table(cells, ["At least", *columns], align="r"))
    answer.chart = partial(_heat_map, f"The chance of every bid. {answer.reading}", columns, rows)
    left_out = [f"{face}s" for face in found.situation.rules.faces if face not in faces]
    if left_out:
        answer.blocks.append(f"The bidder's cup cannot count that for {', '.join(left_out)}.")
    return answer


def _heat_map(title: str, columns: list[str], rows: Mapping[int, list[Fraction]]) -> HeatMap:
    shown = [
        [str(quantity), *(numbers.percent(chance, 0) for chance in row)]
        for quantity, row in rows.items()
    ]
    axes = "Face", "At least this many"
    return HeatMap(title, axes, columns, shown, list(chain(*rows.values())), marks_even=True)


def list_of_raises(found: Listing) -> Document:
    last = found.situation.last
    chances = found.chances
    if chances:
        lead = lead_words(leaders(chances), "safest", "raise").capitalize()
        headline = (
            f"{counted(len(chances), 'raise')} can follow {last}. "
            f"{lead}: {numbers.percent(chances[found.leading])}"
        )
    else:
        headline = f"No raise can follow {last}: the cups show at most {found.situation.highest}"
    answer = _listed(headline, found, bidding=True)
    answer.data = {"after": str(last)} | answer.data
    if chances:
        rows: list[list[Cell]] = [[str(bid), Chance(chance)] for bid, chance in chances.items()]
        answer.blocks.append(Table(rows, ["Raise", "Holds"], align="r"))
    return answer


def rolled_alone(situation: Situation, simulation: Simulation, *, ranked: bool) -> Document:
    """For a cup that is too large to count exactly."""
    if ranked:
        best_first = sorted(simulation.figures, key=lambda figure: -figure.hits)
        simulation = simulation._replace(figures=best_first)
    rolled = {figure.name: simulation.estimate(figure) for figure in simulation.figures}
    first = simulation.figures[0].name
    answer = Document(
        f"Too large to count, so rolled: {first} wins {numbers.estimate(rolled[first])}",
        rules_used(situation.rules, bidding=ranked),
        reading(situation),
        [Table(list(rolled.items()), ["Move", "Wins"])],
        data={"estimates": [{"move": name, **each._asdict()} for name, each in rolled.items()]}
        | table_data(situation),
        records="estimates",
    )
    add_simulation(answer, simulation)
    return answer


def _listed(headline: str, found: Listing, *, bidding: bool = False) -> Document:
    """All of an answer about many bids but its table."""
    situation, chances, leading, tallies = found
    records = [{"bid": str(bid), **bid._asdict(), "at_least": chances[bid]} for bid in chances]
    alike = f"Every bid is worked out alike. This is {leading}."
    return Document(
        headline,
        rules_used(situation.rules, bidding=bidding),
        reading(situation),
        data={"bids": records} | table_data(situation),
        records="bids",
        columns=("bid", "quantity", "face", "at_least", "at_least_fraction"),
        explain=lambda: [alike, *bid_working(leading, situation)],
        roll=partial(roll_moves, situation, [leading], tallies),
    )
