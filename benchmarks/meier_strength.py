"""Times the Meyer solver, and plays the Meier advice against its rivals for reports/strategy.md.

How often the advice expects a lift was chosen against `honest`, `jumper` and `blind`, on other
seeds. The two rivals with a target had no part in it.
"""

import json
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from dicecalc.arena.match import Match
from dicecalc.arena.play import Entrant, Player, standings
from dicecalc.core.evidence import Estimate
from dicecalc.meier.notation import LIFT, Choice, Said
from dicecalc.meier.play.advice import advise
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.play.players import PLAYERS
from dicecalc.meier.rules import RULEBOOK
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved import equilibrium
from dicecalc.reports.meier import MEASURED, fingerprint

from measure import Result, seconds

SEED, ROUNDS = 9_000, 8_000
RULES = [{"rules": "meyer"}, {"rules": "maxchen"}]
RULES += [{"rules": "meyer", key: True} for key in ("must_beat", "killing_spree", "concede")]


def no_passes(seat: Seat) -> dict[Choice, float]:
    """The equilibrium without passes. It takes a call that was passed on as any other."""
    if seat.round().is_last_to_accept():
        return {LIFT: 1}
    heard = tuple(said if said.is_blind else Said(said.call) for said in seat.history[-2:])
    return dict(advise(Seat(replace(seat.rules, turn="meyer"), seat.players, heard, seat.have)).mix)


RIVALS: dict[str, Player] = {"no passes": no_passes} | {
    name: PLAYERS[name] for name in ("safest", "honest", "jumper", "blind")
}


def loses(preset: str, player: Player, rival: Player) -> Estimate:
    contest = MeierContest(RULEBOOK.resolve({"rules": preset}), [1] * 4)
    entrants = [Entrant("player", player), *[Entrant("rival", rival)] * 3]
    return standings(contest, entrants, Match(ROUNDS, False, SEED))[0].loses


def targets() -> Iterator[Result]:
    league = {
        preset: {
            name: {rival: loses(preset, PLAYERS[name], RIVALS[rival]) for rival in RIVALS}
            for name in ("advice", "card", "safest")
        }
        for preset in ("meier", "meyer")
    }
    found = json.dumps({"fingerprint": fingerprint(), "rounds": ROUNDS, "league": league})
    kept = json.loads(found, parse_float=lambda text: round(float(text), 5))
    MEASURED.write_text(json.dumps(kept, separators=(",", ":")) + "\n")
    for rival, most in (("no passes", 0.25), ("safest", 0.2)):
        share = league["meier"]["advice"][rival]
        work, target = "Meier rounds lost, four players", f"under {most:.0%}"
        yield Result(
            work, f"{share.estimate:.1%}", f"three `{rival}`", "", target, share.high < most
        )


def solver() -> Iterator[Result]:
    times, gaps = [], []
    for options, players in product(RULES, range(2, 13)):
        start = time.perf_counter()
        gaps.append(equilibrium.solve_for(RULEBOOK.resolve(options), players).gap)
        times.append(time.perf_counter() - start)
    met = max(times) < 2 and max(gaps) < 1e-6
    work = f"The slowest of {len(times)} Meyer tables, with its best response"
    yield Result(work, seconds(max(times)), "", f"gap {max(gaps):.0e} at most", "2 s, 1e-6", met)
