"""Plays the Snyd advice against its rivals, for reports/strategy.md.

No seed here was used in training or in the search for the card.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from dicecalc import snyd
from dicecalc.arena.match import Match
from dicecalc.arena.play import Entrant, rounds, standings
from dicecalc.core.evidence import Estimate, share_of
from dicecalc.core.seats import starting_at
from dicecalc.snyd.notation import Bid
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

SEED = 9_000
ADVICE = PLAYERS["advice"]
FOUR = (4, 4, 4, 4)
BANDS = (0.12, 0.2, 0.3)  # of what "You lose" says
FIELD_NAMES = ["odds", "safest", "thirds", "liar", "plain"]  # as a replay knows the five rivals


class Setting(NamedTuple):
    cups: Sequence[int]
    options: dict[str, Any]

    @property
    def rules(self) -> Rules:
        return RULEBOOK.resolve(self.options)


USUAL = Setting(FOUR, {})
PERUDO = Setting((5,) * 4, {"rules": "perudo"})
HUNTED = {"4 cups of 4": USUAL, "4 cups of 5": Setting((5,) * 4, {})}
TABLES = {
    "3 cups of 5": Setting((5,) * 3, {}),
    "6 cups of 5": Setting((5,) * 6, {}),
    "8 cups of 5": Setting((5,) * 8, {}),
    "Cups of 5, 1, 3 and 2": Setting((5, 1, 3, 2), {}),
    "4 cups of 4, suites": Setting(FOUR, {"suites": True}),
    "4 cups of 5, Perudo": PERUDO,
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
    rules = RULEBOOK.resolve(options)
    lost = dict.fromkeys(rivals, 0)
    for n, (name, rival) in enumerate(rivals.items()):
        for m, cups in enumerate(seatings):
            share = among(SnydContest(rules, cups), player, [rival], trials, seed + 10 * n + m)
            lost[name] += round(share.estimate * trials)
    trials *= len(seatings)
    shares = {name: share_of(lost[name], trials) for name in lost}
    return shares | {"mean": share_of(sum(lost.values()), trials * len(lost))}


def games(name: str, seed: int, size: int) -> Estimate:
    """The whole games that a player loses among copies of `safest`."""
    names = [name, "safest", "safest", "safest"]
    entrants = [Entrant(each, PLAYERS[each], built_in=False) for each in names]
    match = Match(size, whole_games=True, seed=seed)
    return standings(SnydContest(Rules(), FOUR), entrants, match)[0].loses


def seats(players: int, seed: int, size: int) -> list[Estimate]:
    """What each seat loses among copies of the advice, from the opener on."""
    contest = SnydContest(Rules(), (5,) * players)
    entrants = [Entrant("", ADVICE, built_in=False)] * players
    match = Match(size, whole_games=False, seed=seed, opener=0)
    return [each.loses for each in standings(contest, entrants, match)]


def listening(rivals: Mapping[str, Player], seed: int, size: int) -> dict[str, Any]:
    """How often bids were true, by what the advice made of them; and what their makers held."""
    heard = defaultdict(list)
    held = defaultdict(list)
    for n, rival in enumerate(rivals.values()):
        entrants = [Entrant("advice", ADVICE), *[Entrant("rival", rival)] * 3]
        for over in rounds(SnydContest(Rules(), FOUR), entrants, range(size), seed + n):
            for place, bid in enumerate(over.bids):
                maker = (over.opener + place) % len(FOUR)
                bids = over.bids[: place + 1]
                if maker != 0 and bid.face != 1:
                    held[_kind_of_last(bids)].append(over.rules.count(over.hands[maker], bid.face))
                if maker == len(FOUR) - 1:  # the advice is next
                    seat = Seat(over.hands[0], FOUR[1:], bids, over.rules)
                    said = snyd.at_least(bid, history=bids, hand=seat.hand, others=seat.others)
                    true = over.rules.showdown(bid, over.hands).holds
                    heard[round(10 * said)].append((float(said), true))
    means = {kind: [fmean(counts), len(counts)] for kind, counts in held.items()}
    return {"calibration": _bins(heard), "held": means}


def _kind_of_last(bids: Sequence[Bid]) -> str:
    if len(bids) == 1:
        return "opening"
    return "same face" if bids[-1].face == bids[-2].face else "new face"


def heads_up(*_: int) -> float:
    """The share of rounds that the advice is sure to win with even cups, opening in turn."""
    values = shipped_values()[0]
    widest = max(values[dice, dice][1] - values[dice, dice][0] for dice in DICE)
    return 0.5 - widest / 4 - 2 * SLACK


def extra_die(seed: int, size: int) -> dict[int, Estimate]:
    """What the advice loses with a die fewer than the others, as many, and one more."""
    return {own: against(ADVICE, FIELD, seed, size, [(own, 4, 4, 4)])["mean"] for own in (3, 4, 5)}


def at_table(setting: Setting, seed: int, size: int) -> dict[str, Any]:
    """The advice holds each cup in turn, so that par is an even share."""
    cups = setting.cups
    seatings = list(dict.fromkeys(starting_at(cups, n) for n in range(len(cups))))
    loses = against(ADVICE, FIELD, seed, size // len(seatings), seatings, **setting.options)
    return {"par": 1 / len(cups), "loses": loses}


def studied(way: Callable[..., Estimate], setting: Setting, seed: int, size: int) -> Any:
    """What a player loses who has studied the advice in this way."""
    table = table_of(setting.rules, tuple(setting.cups), REAL)
    return {"par": 1 / len(setting.cups), "loses": way(table, Advised(trained()), seed, size)}


def hunted_card(seed: int, size: int) -> Estimate:
    return hunter_loses(table_of(Rules(), FOUR, REAL), Seated(PLAYERS["card"]), seed, size)


def foretold(company: Sequence[Player], seed: int, size: int) -> list[dict[str, Any]]:
    """At each of the advice's turns, what "You lose" said, and whether it then lost."""
    seen = defaultdict(list)
    dice = Random(seed)
    for trial in range(size):
        entrants = [Entrant("", each) for each in (ADVICE, *dice.choices(company, k=3))]
        (over,) = rounds(SnydContest(Rules(), FOUR), entrants, range(trial, trial + 1), seed)
        moves = [*over.bids, over.challenge]
        first_turn = -over.opener % len(FOUR)
        for place in range(first_turn, len(moves), len(FOUR)):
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


RECIPES: dict[str, Recipe] = {}


def add(
    name: str,
    make: Callable[[int, int], Any],
    size: int,
    players: Iterable[str],
    setting: Setting = USUAL,
) -> None:
    """Adds a recipe, whose figures rest on these players."""
    names = list(dict.fromkeys(players))
    replay = Replay("snyd", setting.options, setting.cups, names, rounds=8 + len(names))
    RECIPES[name] = Recipe(make, SEED, size, [replay])


# Against those who have studied it.
for name, setting in (HUNTED | TABLES).items():
    if name != "8 cups of 5":
        hunted = partial(studied, hunter_loses, setting)
        add(f"hunter: {name}", hunted, 120_000, ["advice"], setting)
RECIPES["hunter: 4 cups of 4"].replays.append(Replay("snyd", {}, FOUR, [HUNTER], rounds=1_800))
add("hunted card", hunted_card, 120_000, ["card"])
for name, setting in HUNTED.items():
    add(f"trick: {name}", partial(studied, best_trick, setting), 2_400, ["advice"], setting)

# Against rules of thumb.
for name, setting in TABLES.items():
    add(f"table: {name}", partial(at_table, setting), 1_200, ["advice", *FIELD_NAMES], setting)
for name, player in (PLAYERS | HABITS).items():
    kind = "league" if name in PLAYERS else "habit"
    add(f"{kind}: {name}", partial(against, player, FIELD), 4_000, [name, *FIELD_NAMES])
for name in ("advice", "card", "safest"):
    among_strangers = partial(against, PLAYERS[name], STRANGERS)
    add(f"strangers: {name}", among_strangers, 5_000, [name, *STRANGERS])
for name in ("advice", "card"):
    add(f"games: {name}", partial(games, name), 600, [name, "safest"])
    at_five = partial(against, PLAYERS[name], FIELD, seatings=[(5, 5)])
    add(f"5v5: {name}", at_five, 500, [name, *FIELD_NAMES], Setting((5, 5), {}))
# Whole games come down to the last dice, where the card has a step of its own.
RECIPES["games: card"].replays.append(Replay("snyd", {}, FOUR, ["card"], 4, whole_games=True))

# The figures that it prints, and the tips.
five = list(FIELD.values())
mixed = five + [ADVICE] * len(five)
add("you lose: a mixed table", partial(foretold, mixed), 5_000, ["advice", *FIELD_NAMES])
add("you lose: the five rivals", partial(foretold, five), 5_000, ["advice", *FIELD_NAMES])
add("you lose: equals", partial(foretold, [ADVICE]), 5_000, ["advice"])
for players in range(3, 7):
    setting = Setting((5,) * players, {})
    add(f"seats: {players}", partial(seats, players), 3_000, ["advice"], setting)
for name in ("thirds", "two each"):
    tipped = partial(against, SNYD_PLAYERS[name], FIELD, seatings=[PERUDO.cups], **PERUDO.options)
    add(f"tip: {name}", tipped, 2_000, [name, *FIELD_NAMES], PERUDO)
add("costs", rollouts.costs, 100_000, ["advice"])
add("heads-up", heads_up, 0, ["advice"], Setting((2, 2), {}))
add("listening", partial(listening, FIELD), 1_000, ["advice", *FIELD_NAMES])
elsewhere = partial(listening, STRANGERS | {"advice": ADVICE})
add("listening elsewhere", elsewhere, 1_000, ["advice", *STRANGERS])
add("dice", extra_die, 2_000, ["advice", *FIELD_NAMES])
