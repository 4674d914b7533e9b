"""Sets counted figures beside rolled ones."""

from collections.abc import Mapping
from fractions import Fraction

from dicecalc.core.evidence import Figure, Rolls, Simulation, distribution
from dicecalc.core.tally import Tally
from dicecalc.snyd import odds
from dicecalc.snyd.bidder import Bidder
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.table import Table


def roll_bids(
    headline: Bid,
    tallies: Mapping[int, Tally],
    table: Table,
    rules: Rules,
    bidder: Bidder,
    rolls: Rolls,
) -> Simulation:
    """Compares the whole distribution of every face: one bid alone can hide a fault."""
    faces = list(tallies)
    # An assumption that follows the face asked about needs separate rolls for each face.
    apart = bidder.face is None and not bidder.blind
    runs = [([face], bidder._replace(face=face)) for face in faces] if apart else [(faces, bidder)]
    rolls.check(sum(_dice_each(table, rules, assumed) for _, assumed in runs))

    from dicecalc.snyd.simulate import roll_table

    rolled: dict[int, list[int]] = {}
    for number, (some, assumed) in enumerate(runs):
        stream = rolls._replace(stream=rolls.stream + number)
        rolled |= roll_table(table, some, rules, stream, assumed)
    quantity, face = headline
    figures = [
        Figure(str(headline), tallies[face].at_least(quantity), sum(rolled[face][quantity:]))
    ]
    for face in faces:
        figures += distribution(f"{{}}x{face}", tallies[face], rolled[face])
    return Simulation(rolls, figures)


def _dice_each(table: Table, rules: Rules, bidder: Bidder) -> Fraction:
    """The mean number of dice rolled in a trial, the bidder's discarded cups included."""
    if bidder.blind:
        return Fraction(table.unseen)
    size = table.others[0]
    return table.unseen + size * (1 / odds.fit_chance(size, rules, bidder) - 1)
