"""Many bids at once: the whole table of them, or those that may follow the last."""

from functools import partial
from itertools import chain

from dicecalc.core.evidence import Simulation
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Chance, HeatMap, Table
from dicecalc.document.model import Document, add_simulation
from dicecalc.document.ties import lead_words, leaders
from dicecalc.snyd.answers import reading, rules_used, table_data
from dicecalc.snyd.answers.odds import bid_working
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.odds.bids import Listing
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.situation import Situation


def table_of_bids(found: Listing) -> Document:
    situation, chances, top, faces = found
    lead = f"The highest bid at even odds or better is {top}"
    if 2 * chances[top] < 1:
        likeliest = sorted(leaders(chances), reverse=True)
        lead = lead_words(likeliest, "likeliest", "bid").capitalize()
    answer = _listed(f"{lead}: {numbers.percent(chances[top])}", found)
    rows = [[chances[Bid(n + 1, face)] for face in faces] for n in range(situation.highest)]
    columns = [f"{face}s" for face in faces]
    cells: list[list[Cell]] = [[n + 1, *map(Chance, row)] for n, row in enumerate(rows)]
    answer.blocks.append(Table(cells, ["At least", *columns], align="r"))
    title = f"The chance of every bid. {answer.reading}"

    def chart() -> HeatMap:
        shown = [[str(n + 1), *(numbers.percent(c, 0) for c in row)] for n, row in enumerate(rows)]
        axes = "Face", "At least this many"
        return HeatMap(title, axes, columns, shown, [*chain(*rows)], marks_even=True)

    answer.chart = chart
    if left_out := [f"{face}s" for face in situation.rules.faces if face not in faces]:
        answer.blocks.append(f"The bidder's cup cannot count that for {', '.join(left_out)}.")
    return answer


def list_of_raises(found: Listing) -> Document:
    situation, chances, safest, _ = found
    headline = f"No raise can follow {situation.last}: the cups show at most {situation.highest}"
    answer = _listed(headline, found, bidding=True)
    answer.data = {"after": str(situation.last)} | answer.data
    if chances:
        lead = lead_words(leaders(chances), "safest", "raise").capitalize()
        answer.headline = (
            f"{counted(len(chances), 'raise')} can follow {situation.last}. "
            f"{lead}: {numbers.percent(chances[safest])}"
        )
        rows: list[list[Cell]] = [[str(bid), Chance(chance)] for bid, chance in chances.items()]
        answer.blocks.append(Table(rows, ["Raise", "Holds"], align="r"))
    return answer


def rolled_alone(situation: Situation, simulation: Simulation, *, ranked: bool) -> Document:
    """For a cup that is too large to count exactly."""
    if ranked:
        simulation = simulation._replace(figures=sorted(simulation.figures, key=lambda f: -f.hits))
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
