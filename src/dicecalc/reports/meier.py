"""Meier's part of the strategy report."""

from collections.abc import Mapping

from dicecalc import kept
from dicecalc.core.words import listed
from dicecalc.document.blocks import Block, Cell, Heading, Table
from dicecalc.document.claim import verdict
from dicecalc.meier.answers.solved import share
from dicecalc.meier.claims import CLAIMS
from dicecalc.meier.rules import RULEBOOK
from dicecalc.meier.solved.equilibrium import equilibrium, shares
from dicecalc.reports.league import Shares, league_table, margin
from dicecalc.solve.passing.game import OPENING

_SIZES = (2, 3, 4, 5, 6)
_ADVICE = ("play-along", "blind-rethrow", "no-point-looking")


def _outdone(league: Mapping[str, Shares]) -> str:
    advice, safest = league["advice"], league["safest"]
    rivals = [rival for rival in advice if safest[rival][2] < advice[rival][1]]
    if not rivals:
        return "The safest move does clearly better against none of these."
    return f"The safest move does clearly better against {listed(rivals)}."


def meier_findings() -> list[Block]:
    league, meyer = kept.figures("meier-league"), RULEBOOK.resolve({"rules": "meyer"})
    rows: list[list[Cell]] = []
    for players in _SIZES:
        outlook = equilibrium(meyer, players)
        lifts = outlook.strategies[0][OPENING].lifts
        lowest = next(call for rank, call in enumerate(meyer.calls) if lifts[rank] > 1e-6)
        seats = ", ".join(share(seat.loses, 1) for seat in shares(outlook))
        rows.append([players, seats, lowest, share(lifts[meyer.rank(66)])])
    said = [
        f"{claim.words} {verdict(readings).capitalize()}: "
        f"{', '.join(dict.fromkeys(reading.brief for reading in readings))}."
        for claim in CLAIMS
        if claim.id in _ADVICE
        for readings in [list(claim.readings(meyer))]
    ]
    return [
        Heading("Meyer: the seats"),
        "Each seat's chance to lose the round in an equilibrium, from the opener on.",
        Table(
            rows, ["Players", "Chances", "Lowest opening lifted", "An opening 66 is lifted"], "rlr"
        ),
        Heading("Meyer: the rule texts' advice"),
        *said,
        Heading("Meier and Meyer: the league"),
        "The share of rounds that each row loses among three copies of each column, over "
        f"{kept.size('meier-league', 'meier'):,} rounds a cell. An even share is 25%. "
        "'No passes' plays the "
        f"equilibrium in which the cup is always shaken. {margin(league['meier'])}",
        league_table("Meier", league["meier"]),
        "Where the cup may pass unshaken, the advice is not solved. One number in it was chosen "
        "against honest, jumper and blind, so the first two columns are the fair test. "
        + _outdone(league["meier"]),
        league_table("Meyer", league["meyer"]),
        "In Meyer the advice is an equilibrium. It does not hunt for a rival's mistakes, and at a "
        "full table their mistakes can cost it too.",
    ]
