"""Estimates alone, for a bidder's cup that is too large to count exactly."""

from collections.abc import Callable, Sequence

from dicecalc.core.errors import OnlyRollable
from dicecalc.core.evidence import Rolls
from dicecalc.document import blocks, numbers
from dicecalc.document.model import Document
from dicecalc.document.simulation import add_simulation
from dicecalc.snyd.advice import Wager
from dicecalc.snyd.answers import assuming, rules_used, table_data, table_words
from dicecalc.snyd.bidder import Bidder
from dicecalc.snyd.crosscheck import roll_wagers
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.table import Table


def counted_or_rolled(
    count: Callable[[Table, Rules, Bidder, Rolls | None, bool], Document],
    wagers: Callable[[], Sequence[Wager]],
    table: Table,
    rules: Rules,
    bidder: Bidder,
    rolls: Rolls | None,
    explain: bool,
    *,
    best_first: bool = False,
) -> Document:
    try:
        return count(table, rules, bidder, rolls, explain)
    except OnlyRollable:
        if explain or not rolls or not wagers():
            raise
    simulation = roll_wagers(wagers(), {}, table, rules, bidder, rolls)
    if best_first:
        simulation = simulation._replace(figures=sorted(simulation.figures, key=lambda f: -f.hits))
    rolled = {figure.name: simulation.estimate(figure) for figure in simulation.figures}
    first = simulation.figures[0].name
    answer = Document(
        f"Too large to count, so rolled: {first} wins {numbers.estimate(rolled[first])}",
        rules_used(rules, bidding=best_first),
        " ".join([table_words(table), *assuming(bidder, rules)]),
        [blocks.Table(list(rolled.items()), ["Move", "Wins"])],
        data={"estimates": [{"move": name, **each._asdict()} for name, each in rolled.items()]}
        | table_data(table, bidder, rules),
        records="estimates",
    )
    add_simulation(answer, simulation)
    return answer
