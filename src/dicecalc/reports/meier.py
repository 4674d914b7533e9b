"""Meier's part of the strategy report. `python benchmarks/run.py meier` keeps its matches."""

import json
from collections.abc import Mapping
from pathlib import Path
from zlib import crc32

from dicecalc.core.words import listed
from dicecalc.document.blocks import Block, Cell, Heading, Table
from dicecalc.document.claim import verdict
from dicecalc.meier.answers.solved import share
from dicecalc.meier.claims import CLAIMS
from dicecalc.meier.notation import read_history
from dicecalc.meier.play.players import PLAYERS
from dicecalc.meier.rules import RULEBOOK
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved.equilibrium import equilibrium, shares
from dicecalc.reports.league import Shares, league_table, margin
from dicecalc.solve.passing.game import OPENING

MEASURED = Path(__file__).with_name("meier.json")
_SIZES = (2, 3, 4, 5, 6)
_ADVICE = ("play-along", "blind-rethrow", "no-point-looking")


def fingerprint() -> int:
    """Of how the players play, so that a test can tell when the kept figures are stale."""
    moves = [
        sorted(str(move) for move, often in player(seat).items() if often > 0.25)
        for player in PLAYERS.values()
        for calls in ("43", "62 65", "65, 65 blind", "11, 11 passed")
        for have in (None, 41, 33)
        for seat in [Seat(RULEBOOK.default, 4, tuple(read_history(calls)), have)]
    ]
    return crc32(repr(moves).encode())


def _outdone(league: Mapping[str, Shares]) -> str:
    advice, safest = league["advice"], league["safest"]
    rivals = [rival for rival in advice if safest[rival][2] < advice[rival][1]]
    if not rivals:
        return "The safest move does clearly better against none of these."
    return f"The safest move does clearly better against {listed(rivals)}."


def meier_findings() -> list[Block]:
    kept, meyer = json.loads(MEASURED.read_bytes()), RULEBOOK.resolve({"rules": "meyer"})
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
        f"{kept['rounds']:,} rounds a cell. An even share is 25%. 'No passes' plays the "
        f"equilibrium in which the cup is always shaken. {margin(kept['league']['meier'])}",
        league_table("Meier", kept["league"]["meier"]),
        "Where the cup may pass unshaken, the advice is not solved. One number in it was chosen "
        "against honest, jumper and blind, so the first two columns are the fair test. "
        + _outdone(kept["league"]["meier"]),
        league_table("Meyer", kept["league"]["meyer"]),
        "In Meyer the advice is an equilibrium. It does not hunt for a rival's mistakes, and at a "
        "full table their mistakes can cost it too.",
    ]
