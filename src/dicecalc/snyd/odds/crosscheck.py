"""Sets counted figures beside rolled ones."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial

from dicecalc.core.evidence import Figure, Rolls, Simulation, distribution
from dicecalc.core.tally import Tally
from dicecalc.snyd.notation import Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.situation import Cup, Situation
from dicecalc.snyd.wagers import Wager, wager


def roll_moves(
    situation: Situation, moves: Sequence[Move | Wager], tallies: Mapping[int, Tally], rolls: Rolls
) -> Simulation:
    """Rolls the moves, and each face's whole distribution, since one bid alone can hide a fault.

    With no tallies, the rolled figures stand alone.
    """
    wagers = [move if isinstance(move, Wager) else wager(move, situation.last) for move in moves]
    faces = list(tallies or dict.fromkeys(each.face for each in wagers))
    # A clue that follows the face asked about needs separate rolls for each face.
    runs: dict[tuple[Cup, ...], list[int]] = {}
    for face in faces:
        runs.setdefault(tuple(cup.about(face) for cup in situation.cups), []).append(face)
    rolls.check(sum(dice_rolled(cup) for cups in runs for cup in cups))

    from dicecalc.snyd.odds.simulate import roll_cups

    rolled: dict[int, list[int]] = {}
    for number, (cups, some) in enumerate(runs.items()):
        stream = rolls._replace(stream=rolls.stream + number)
        rolled |= roll_cups(cups, some, situation.counting, stream)
    figures = [
        Figure(
            str(each.move),
            exact.wager_chance(each, tallies) if tallies else None,
            sum(rolled[each.face][each.counts]),
        )
        for each in wagers
    ]
    for face, tally in tallies.items():
        figures += distribution(f"{{}}x{face}", tally, rolled[face])
    return Simulation(rolls, figures, partial(roll_moves, situation, moves, tallies))


def dice_rolled(cup: Cup) -> Fraction | int:
    """About how many dice a trial rolls for a cup, with the shakes that do not fit its clue."""
    clue = cup.clue
    if not (clue and clue.face):
        return cup.unseen
    if weights := clue.likelihoods:
        return Fraction(cup.unseen * max(weights) * len(weights), sum(weights))
    if clue.has is None:
        return cup.unseen * len(clue.rivals)
    exact.cups_tally([cup], clue.face, clue.rules)  # refuses what no shake would fit
    blind = exact.cups_tally([cup.blind()], clue.face, clue.rules)
    fits = blind.at_least(clue.has) if clue.or_more else blind.exactly(clue.has)
    return cup.unseen / fits
