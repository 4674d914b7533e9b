"""Plays the Snyd advice against its rivals, for reports/strategy.md.

No seed here was used in training or in the search for the card.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Any

from dicecalc import snyd
from dicecalc.arena.match import Match
from dicecalc.arena.play import Entrant, among, rounds, standings
from dicecalc.core.evidence import Estimate, share_of
from dicecalc.core.seats import starting_at
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.players import FIELD, PLAYERS
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.solved.games import DICE, shipped_values
from dicecalc.solve.bidding.carry_on import SLACK

from benchmarks.hunter import hunter_loses
from tools.kept import Recipe, Replay
from tools.rivals import HABITS, SNYD_PLAYERS, STRANGERS, Player

FOUR, ADVICE = (4, 4, 4, 4), PLAYERS["advice"]
TABLES: dict[str, tuple[Sequence[int], dict[str, Any]]] = {
    "3 cups of 5": ((5,) * 3, {}),
    "6 cups of 5": ((5,) * 6, {}),
    "8 cups of 5": ((5,) * 8, {}),
    "Cups of 5, 1, 3 and 2": ((5, 1, 3, 2), {}),
    "4 cups of 4, suites": (FOUR, {"suites": True}),
    "4 cups of 5, Perudo": ((5,) * 4, {"rules": "perudo"}),
}


def against(
    player: Player,
    rivals: Mapping[str, Player],
    seed: int,
    trials: int,
    seatings: Sequence[Sequence[int]] = (FOUR,),
    **options: Any,
) -> dict[str, Estimate]:
    """One player's losses, in the first seat, among copies of each rival."""
    rules, lost = RULEBOOK.resolve(options), dict.fromkeys(rivals, 0)
    for n, name in enumerate(rivals):
        for m, cups in enumerate(seatings):
            share = among(
                SnydContest(rules, cups), player, [rivals[name]], trials, seed + 10 * n + m
            )
            lost[name] += round(share.estimate * trials)
    trials *= len(seatings)
    shares = {name: share_of(lost[name], trials) for name in lost}
    return shares | {"mean": share_of(sum(lost.values()), trials * len(lost))}


def league(names: Iterable[str], rivals: Mapping[str, Player], seed: int, size: int) -> Any:
    return {name: against(SNYD_PLAYERS[name], rivals, seed, size) for name in names}


def games(seed: int, size: int) -> dict[str, Estimate]:
    found = {}
    for name in ("advice", "card"):
        entrants = [Entrant(each, PLAYERS[each]) for each in (name, *["safest"] * 3)]
        found[name] = standings(SnydContest(Rules(), FOUR), entrants, Match(size, True, seed))[0][1]
    return found


def tables(seed: int, size: int) -> dict[str, Any]:
    """The advice holds each cup in turn, so that par is an even share."""
    found = {}
    for name, (cups, options) in TABLES.items():
        seatings = list(dict.fromkeys(starting_at(cups, n) for n in range(len(cups))))
        loses = against(ADVICE, FIELD, seed, size // len(seatings), seatings, **options)
        found[name] = {"par": 1 / len(cups), "loses": loses}
    return found


def listening(rivals: Mapping[str, Player], seed: int, size: int) -> dict[str, Any]:
    """How often bids were true, by what the advice made of them; and what their makers held."""
    heard, held = defaultdict(list), defaultdict(list)
    for n, rival in enumerate(rivals.values()):
        entrants = [Entrant("advice", ADVICE), *[Entrant("rival", rival)] * 3]
        for over in rounds(SnydContest(Rules(), FOUR), entrants, range(size), seed + n):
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
    held = {kind: [fmean(some), len(some)] for kind, some in held.items()}
    return {"calibration": calibration, "held": held}


def hunted(*_: int) -> dict[str, float]:
    return {
        name: hunter_loses(SNYD_PLAYERS[name]) for name in ("advice", "safest", "plain", "lies")
    }


def heads_up(*_: int) -> float:
    values = shipped_values()[0]
    return min(0.5 - (values[n, n][1] - values[n, n][0]) / 4 - 2 * SLACK for n in DICE)


def habits(seed: int, size: int) -> dict[str, Estimate]:
    return {name: row["mean"] for name, row in league(HABITS, FIELD, seed, size).items()}


def extra_die(seed: int, size: int) -> dict[int, Estimate]:
    return {own: against(ADVICE, FIELD, seed, size, [(own, 4, 4, 4)])["mean"] for own in (3, 4, 5)}


def recipe(
    make: Callable[[int, int], Any],
    size: int,
    players: Iterable[str],
    tables: Iterable[tuple[Sequence[int], dict[str, Any]]] = ((FOUR, {}),),
) -> Recipe:
    names = list(players)
    replays = [Replay("snyd", options, cups, names, 2 * len(names)) for cups, options in tables]
    return Recipe(make, 9_000, size, replays)


OUTSIDERS = ("advice", "card", "safest")
RECIPES = {
    "league": recipe(partial(league, PLAYERS, FIELD), 8_000, [*PLAYERS, "plain"]),
    "strangers": recipe(partial(league, OUTSIDERS, STRANGERS), 8_000, [*OUTSIDERS, *STRANGERS]),
    "games": recipe(games, 2_000, OUTSIDERS),
    "tables": recipe(tables, 4_000, ["advice", *FIELD, "plain"], TABLES.values()),
    "hunter": recipe(hunted, 0, ["advice", "safest", "plain", "lies"], [((2, 2, 2), {})]),
    "heads_up": recipe(heads_up, 0, ["advice"], [((n, n), {}) for n in DICE]),
    "listening": recipe(partial(listening, FIELD), 2_000, ["advice", *FIELD, "plain"]),
    "listening elsewhere": recipe(
        partial(listening, STRANGERS | {"advice": ADVICE}), 2_000, ["advice", *STRANGERS]
    ),
    "habits": recipe(habits, 8_000, [*HABITS, *FIELD]),
    "dice": recipe(extra_die, 4_000, ["advice", *FIELD, "plain"]),
}
