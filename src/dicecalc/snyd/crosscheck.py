"""Sets counted figures beside rolled ones."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial

from dicecalc.core.dice import Cup
from dicecalc.core.evidence import Figure, Rolls, Simulation, distribution
from dicecalc.core.tally import Tally
from dicecalc.snyd import odds
from dicecalc.snyd.advice import Wager
from dicecalc.snyd.bidder import Bidder
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.table import Table


def roll_wagers(
    wagers: Sequence[Wager],
    tallies: Mapping[int, Tally],
    table: Table,
    rules: Rules,
    bidder: Bidder,
    rolls: Rolls,
) -> Simulation:
    """The wagers, and then the whole distribution of every face: one bid alone can hide a fault.

    With no tallies, the rolled figures stand alone.
    """
    faces = list(tallies or dict.fromkeys(wager.face for wager in wagers))
    # An assumption that follows the face asked about needs separate rolls for each face.
    apart = bidder.face is None and not bidder.blind
    runs = [([face], bidder._replace(face=face)) for face in faces] if apart else [(faces, bidder)]
    rolls.check(sum(_dice_each(table, rules, assumed) for _, assumed in runs))

    from dicecalc.snyd.simulate import roll_table

    rolled: dict[int, list[int]] = {}
    for number, (some, assumed) in enumerate(runs):
        stream = rolls._replace(stream=rolls.stream + number)
        rolled |= roll_table(table, some, rules, stream, assumed)
    figures = [
        Figure(
            each.name,
            each.chance(tallies) if tallies else None,
            sum(rolled[each.face][each.counts]),
        )
        for each in wagers
    ]
    for face, tally in tallies.items():
        figures += distribution(f"{{}}x{face}", tally, rolled[face])
    return Simulation(rolls, figures, partial(roll_wagers, wagers, tallies, table, rules, bidder))


def _dice_each(table: Table, rules: Rules, bidder: Bidder) -> Fraction:
    """About how many dice a trial rolls, the bidder's discarded cups included."""
    if bidder.blind or bidder.face is None:
        return Fraction(table.unseen)
    size = table.others[0]
    fits = Fraction(1, len(bidder.rivals(rules)))
    if bidder.has is not None:
        fits = odds.cups_tally([Cup((), size)], bidder.face, rules).exactly(bidder.has)
    return table.unseen + size * (1 / fits - 1)
