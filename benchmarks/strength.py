"""Plays the advice against its rivals, and keeps the figures that reports/strategy.md words.

No seed here was used in training or in the search for the card.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from statistics import fmean
from typing import Any

from dicecalc import snyd
from dicecalc.arena.match import Match
from dicecalc.arena.play import Entrant, rounds, standings
from dicecalc.core.evidence import Estimate, share_of
from dicecalc.reports.strategy import MEASURED, fingerprint
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.players import FIELD, PLAYERS, Card
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.solved.games import DICE, shipped_values
from dicecalc.solve.bidding.carry_on import SLACK

from hunter import hunter_loses
from measure import Result, seconds, side_by_side
from rivals import STRANGERS, Player, following, lying

SEED, ROUNDS, FOUR = 9_000, 8_000, (4, 4, 4, 4)
ADVICE, PLAIN = PLAYERS["advice"], Card(trust=0.25, patience=1.2, opens=3)
TABLES: dict[str, tuple[Sequence[int], dict[str, Any]]] = {
    "3 cups of 5": ((5,) * 3, {}),
    "6 cups of 5": ((5,) * 6, {}),
    "8 cups of 5": ((5,) * 8, {}),
    "Cups of 5, 1, 3 and 2": ((5, 1, 3, 2), {}),
    "4 cups of 4, suites": (FOUR, {"suites": True}),
    "4 cups of 5, Perudo": ((5,) * 4, {"rules": "perudo"}),
}
HABITS: dict[str, Player] = {
    "plain": PLAIN.mix,
    "deaf": PLAIN._replace(trust=0).mix,
    "opens high": PLAIN._replace(opens=0.5).mix,
    "follows": following(PLAIN.mix),
    "lies": lying(PLAIN.mix),
}


def losses(
    player: Player, rival: Player, match: Match, cups: Sequence[int] = FOUR, **options: Any
) -> int:
    """Of one player, in the first seat, among copies of a rival."""
    entrants = [Entrant("player", player), *[Entrant("rival", rival)] * (len(cups) - 1)]
    found = standings(SnydContest(RULEBOOK.resolve(options), cups), entrants, match)
    return round(found[0].loses.estimate * match.trials)


def against(
    player: Player,
    rivals: Mapping[str, Player],
    trials: int = ROUNDS,
    seatings: Sequence[Sequence[int]] = (FOUR,),
    **options: Any,
) -> dict[str, Estimate]:
    lost = {
        name: sum(
            losses(player, rival, Match(trials, False, SEED + 10 * n + m), cups, **options)
            for m, cups in enumerate(seatings)
        )
        for n, (name, rival) in enumerate(rivals.items())
    }
    trials *= len(seatings)
    shares = {name: share_of(lost[name], trials) for name in lost}
    return shares | {"mean": share_of(sum(lost.values()), trials * len(lost))}


def at_table(cups: Sequence[int], options: dict[str, Any]) -> dict[str, Any]:
    """The advice holds each cup in turn, so that par is an even share."""
    seatings = list(dict.fromkeys((*cups[n:], *cups[:n]) for n in range(len(cups))))
    found = against(ADVICE, FIELD, ROUNDS // 2 // len(seatings), seatings, **options)
    return {"par": 1 / len(cups), "loses": found}


def listening(rivals: Mapping[str, Player]) -> tuple[list[dict[str, Any]], dict[str, list[float]]]:
    """How often bids were true, by what the advice made of them; and what their makers held."""
    heard, held = defaultdict(list), defaultdict(list)
    for n, rival in enumerate(rivals.values()):
        entrants = [Entrant("advice", ADVICE), *[Entrant("rival", rival)] * 3]
        for over in rounds(SnydContest(Rules(), FOUR), entrants, range(ROUNDS // 4), SEED + n):
            for place, bid in enumerate(over.bids):
                maker, bids = (over.opener + place) % 4, over.bids[: place + 1]
                if maker and bid.face != 1:
                    same = place and bid.face == bids[-2].face
                    kind = "same face" if same else "new face" if place else "opening"
                    held[kind].append(over.rules.count(over.hands[maker], bid.face))
                if maker == 3:
                    seat = Seat(over.hands[0], FOUR[1:], bids, over.rules)
                    said = snyd.at_least(bid, history=bids, hand=seat.hand, others=seat.others)
                    true = over.rules.showdown(bid, over.hands).holds
                    heard[round(10 * said)].append((float(said), true))
    calibration = [
        {
            "said": fmean(said for said, _ in some),
            "true": share_of(sum(true for _, true in some), len(some)),
            "bids": len(some),
        }
        for _, some in sorted(heard.items())
    ]
    return calibration, {kind: [fmean(some), len(some)] for kind, some in held.items()}


def measure() -> dict[str, Any]:
    calibration, held = listening(FIELD)
    games, values = Match(ROUNDS // 4, True, SEED), shipped_values()[0]
    return {
        "fingerprint": fingerprint(),
        "rounds": ROUNDS,
        "league": {name: against(player, FIELD) for name, player in PLAYERS.items()},
        "strangers": {
            name: against(PLAYERS[name], STRANGERS) for name in ("advice", "card", "safest")
        },
        "games": {
            name: share_of(losses(PLAYERS[name], FIELD["safest"], games), games.trials)
            for name in ("advice", "card")
        },
        "tables": {name: at_table(*table) for name, table in TABLES.items()},
        "hunter": {
            name: hunter_loses(player)
            for name, player in (PLAYERS | HABITS).items()
            if name in ("advice", "safest", "plain", "lies")
        },
        "heads_up": min(0.5 - (values[n, n][1] - values[n, n][0]) / 4 - 2 * SLACK for n in DICE),
        "calibration": calibration,
        "calibration_elsewhere": listening(STRANGERS | {"advice": ADVICE})[0],
        "held": held,
        "habits": {name: against(player, FIELD)["mean"] for name, player in HABITS.items()},
        "dice": {
            own: against(ADVICE, FIELD, ROUNDS // 2, [(own, 4, 4, 4)])["mean"] for own in (3, 4, 5)
        },
    }


def targets() -> Iterator[Result]:
    found = measure()
    kept = json.loads(json.dumps(found), parse_float=lambda text: round(float(text), 5))
    MEASURED.write_text(json.dumps(kept, separators=(",", ":")) + "\n")

    def row(work: str, rival: str, share: float, target: str, met: bool) -> Result:
        return Result(work, f"{share:.1%}", rival, "", target, met)

    league, field = found["league"]["advice"], "the five rivals"
    mean, worst = league["mean"].estimate, max(each.estimate for each in league.values())
    yield row("Rounds lost at 4 cups of 4", field, mean, "17.5%", mean <= 0.175)
    yield row("Rounds lost at 4 cups of 4", "the worst of them", worst, "25%", worst <= 0.25)
    games, hunter = found["games"]["advice"].estimate, found["hunter"]["advice"]
    yield row("Games lost", "three `safest`", games, "17%", games <= 0.17)
    yield row("A best response loses", "two `advice`", hunter, "22% or more", hunter >= 0.22)
    wins = found["heads_up"]
    yield row("Heads-up rounds won, at the least", "any player", wins, "49%", wins >= 0.49)
    for name, table in found["tables"].items():
        worst = max(table["loses"].values())
        under = f"under {table['par']:.1%}"
        yield row(name, "the worst rival", worst.estimate, under, worst.high < table["par"])


def quick_enough() -> Iterator[Result]:
    """Each call hears a round that is new to it."""
    histories = (list(enumerate(faces, start=2)) for faces in product(range(2, 7), repeat=4))

    def ask(player: str) -> object:
        return snyd.strategy(next(histories), hand="2346", others=FOUR[1:], player=player)

    (ours, card), _ = side_by_side([lambda: ask("advice"), lambda: ask("card")], 51)
    against_card, ratio = f"the `card`, {seconds(card)}", f"{ours / card:.0f} times as long"
    yield Result("`snyd.strategy`, warm", seconds(ours), against_card, ratio, "5 ms", ours <= 5e-3)
