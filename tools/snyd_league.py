"""Plays the Snyd advice against its rivals, for reports/strategy.md.

No seed here was used in training or in the search for the card.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

from dicecalc import snyd
from dicecalc.arena.match import Match
from dicecalc.arena.play import Entrant, rounds, standings
from dicecalc.core.evidence import Estimate, share_of
from dicecalc.core.seats import starting_at
from dicecalc.snyd.play.advice import losing_chances
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.players import PLAYERS
from dicecalc.snyd.play.policy.net import trained
from dicecalc.snyd.play.policy.table import table_of
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.solved.games import DICE, shipped_values
from dicecalc.solve.bidding.carry_on import SLACK

from tools import rollouts
from tools.hunter import Seated, best_trick, hunter_loses
from tools.kept import HUNTER, Recipe, Replay
from tools.rivals import FIELD, HABITS, SNYD_PLAYERS, STRANGERS, Player, among
from tools.selfplay import REAL, Advised

FOUR, ADVICE = (4, 4, 4, 4), PLAYERS["advice"]
BANDS = (0.12, 0.2, 0.3)  # of what "You lose" says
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


def games(name: str, rival: str, table: Any, seed: int, size: int) -> Estimate:
    contest = SnydContest(RULEBOOK.resolve(table[1]), table[0])
    entrants = [
        Entrant(each, PLAYERS[each], False) for each in (name, *[rival] * len(table[0][1:]))
    ]
    return standings(contest, entrants, Match(size, True, seed))[0].loses


def seats(players: int, seed: int, size: int) -> list[Estimate]:
    """From the opener on."""
    contest, entrants = SnydContest(Rules(), (5,) * players), [Entrant("", ADVICE, False)] * players
    return [each.loses for each in standings(contest, entrants, Match(size, False, seed, 0))]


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
    held = {kind: [fmean(some), len(some)] for kind, some in held.items()}
    return {"calibration": _bins(heard), "held": held}


def heads_up(*_: int) -> float:
    values = shipped_values()[0]
    return min(0.5 - (values[n, n][1] - values[n, n][0]) / 4 - 2 * SLACK for n in DICE)


def extra_die(seed: int, size: int) -> dict[int, Estimate]:
    return {own: against(ADVICE, FIELD, seed, size, [(own, 4, 4, 4)])["mean"] for own in (3, 4, 5)}


def at_table(cups: Sequence[int], options: dict[str, Any], seed: int, size: int) -> dict[str, Any]:
    """The advice holds each cup in turn, so that par is an even share."""
    seatings = list(dict.fromkeys(starting_at(cups, n) for n in range(len(cups))))
    loses = against(ADVICE, FIELD, seed, size // len(seatings), seatings, **options)
    return {"par": 1 / len(cups), "loses": loses}


def studied(way: Any, cups: Sequence[int], options: dict[str, Any], seed: int, size: int) -> Any:
    table = table_of(RULEBOOK.resolve(options), tuple(cups), REAL)
    return {"par": 1 / len(cups), "loses": way(table, Advised(trained()), seed, size)}


def hunted_card(seed: int, size: int) -> Estimate:
    return hunter_loses(table_of(Rules(), FOUR, REAL), Seated(PLAYERS["card"]), seed, size)


def foretold(company: Sequence[Player], seed: int, size: int) -> list[dict[str, Any]]:
    """At each of the advice's turns, what "You lose" said, and whether it then lost."""
    seen, dice = defaultdict(list), Random(seed)
    for trial in range(size):
        entrants = [Entrant("", each) for each in (ADVICE, *dice.choices(company, k=3))]
        (over,) = rounds(SnydContest(Rules(), FOUR), entrants, range(trial, trial + 1), seed)
        moves = [*over.bids, over.challenge]
        for place in range(-over.opener % 4, len(moves), 4):
            seat = Seat(over.hands[0], FOUR[1:], over.bids[:place], over.rules)
            said = losing_chances(seat, [])[1][moves[place]]
            seen[bisect(BANDS, said)].append((said, over.loser == 0))
    return _bins(seen)


def _bins(seen: Mapping[int, list[tuple[float, bool]]]) -> list[dict[str, Any]]:
    return [
        {
            "said": fmean(said for said, _ in some),
            "true": share_of(sum(true for _, true in some), len(some)),
            "times": len(some),
        }
        for _, some in sorted(seen.items())
    ]


def recipe(
    make: Callable[[int, int], Any],
    size: int,
    players: Iterable[str],
    table: tuple[Sequence[int], dict[str, Any]] = (FOUR, {}),
) -> Recipe:
    names = list(dict.fromkeys(players))
    return Recipe(make, 9_000, size, [Replay("snyd", table[1], table[0], names, 8 + len(names))])


FIVE, FOURS, FIVES = ["odds", "safest", "thirds", "liar", "plain"], (FOUR, {}), ((5,) * 4, {})
HUNTED = {"4 cups of 4": FOURS, "4 cups of 5": FIVES}
RECIPES = {
    f"hunter: {name}": recipe(partial(studied, hunter_loses, *table), 120_000, ["advice"], table)
    for name, table in (HUNTED | TABLES).items()
    if name != "8 cups of 5"
}
RECIPES["hunter: 4 cups of 4"].replays.append(Replay("snyd", {}, FOUR, [HUNTER], 1_800))
RECIPES["hunted card"] = recipe(hunted_card, 120_000, ["card"])
for name, table in HUNTED.items():
    RECIPES[f"trick: {name}"] = recipe(
        partial(studied, best_trick, *table), 2_400, ["advice"], table
    )
for name, table in TABLES.items():
    RECIPES[f"table: {name}"] = recipe(partial(at_table, *table), 1_200, ["advice", *FIVE], table)
for name, player in (PLAYERS | HABITS).items():
    kind = "league" if name in PLAYERS else "habit"
    RECIPES[f"{kind}: {name}"] = recipe(partial(against, player, FIELD), 4_000, [name, *FIVE])
for name in ("advice", "card", "safest"):
    among_strangers = partial(against, PLAYERS[name], STRANGERS)
    RECIPES[f"strangers: {name}"] = recipe(among_strangers, 5_000, [name, *STRANGERS])
for name in ("advice", "card"):
    RECIPES[f"games: {name}"] = recipe(partial(games, name, "safest", FOURS), 600, [name, "safest"])
    at_five = partial(against, PLAYERS[name], FIELD, seatings=[(5, 5)])
    RECIPES[f"5v5: {name}"] = recipe(at_five, 500, [name, *FIVE], ((5, 5), {}))
for name, (company, names) in {
    "a mixed table": ([*FIELD.values(), *[ADVICE] * 5], FIVE),
    "the five rivals": (list(FIELD.values()), FIVE),
    "equals": ([ADVICE], []),
}.items():
    RECIPES[f"you lose: {name}"] = recipe(partial(foretold, company), 5_000, ["advice", *names])
for players in range(3, 7):
    table = ((5,) * players, {})
    RECIPES[f"seats: {players}"] = recipe(partial(seats, players), 3_000, ["advice"], table)
for name in ("thirds", "two each"):
    table = TABLES["4 cups of 5, Perudo"]
    tipped = partial(against, SNYD_PLAYERS[name], FIELD, seatings=[table[0]], **table[1])
    RECIPES[f"tip: {name}"] = recipe(tipped, 2_000, [name, *FIVE], table)
RECIPES |= {
    "costs": recipe(rollouts.costs, 100_000, ["advice"]),
    "heads-up": recipe(heads_up, 0, ["advice"], ((2, 2), {})),
    "listening": recipe(partial(listening, FIELD), 1_000, ["advice", *FIVE]),
    "listening elsewhere": recipe(
        partial(listening, STRANGERS | {"advice": ADVICE}), 1_000, ["advice", *STRANGERS]
    ),
    "dice": recipe(extra_die, 2_000, ["advice", *FIVE]),
}

# Whole games come down to the last dice, where the card has a step of its own.
full = RECIPES["games: card"].replays[0]
RECIPES["games: card"].replays.append(full._replace(players=["card"], rounds=4, whole_games=True))
