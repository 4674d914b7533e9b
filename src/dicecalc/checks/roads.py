"""The grid that `verify` covers, and the three roads to each case's figures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate, product, zip_longest
from typing import NamedTuple

from dicecalc.core.dice import FACES, read_hand, show_hand
from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.race import FIRST_OUT, LOSER_PAYS, WINNERS_SHED, Race
from dicecalc.core.race import formulas as race_formulas
from dicecalc.core.race import odds as race_odds
from dicecalc.core.race.crosscheck import roll_race
from dicecalc.core.tally import Tally
from dicecalc.meier import advice as meier_advice
from dicecalc.meier import crosscheck as meier_crosscheck
from dicecalc.meier import formulas as meier_formulas
from dicecalc.meier import odds as meier_odds
from dicecalc.meier.notation import CALLS, Ranking, read_ranking
from dicecalc.meier.rules import Rules as MeierRules
from dicecalc.meier.situation import Situation
from dicecalc.snyd import crosscheck, formulas, odds
from dicecalc.snyd.advice import advise
from dicecalc.snyd.bidder import BLIND, Bidder
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.table import Table

_COUNTING = (
    Rules(),
    Rules(jokers=False),
    Rules(palifico=True),
    Rules(suites=True),
    Rules(suites=True, shortest_suite=2),
)
_TABLES = (
    ("", (1, 1)),
    ("", (2, 2)),
    ("", (6, 5, 4, 3, 2, 1)),
    ("1446", (4, 4, 4)),
    ("1234", (5, 3)),
    ("21_", (3, 1)),
    ("4__", (8, 7)),
    ("23356", (5, 5, 5, 5, 5)),
)
_RANKINGS = (read_ranking("meier"), read_ranking("meyer"), Ranking(tuple(sorted(CALLS))))
_BIDDERS = (
    Bidder(4, has=1),
    Bidder(4, best_face=True),
    Bidder(1, best_face=True, bluff_rate=Fraction(1, 5)),
)
_SPREE = MeierRules(ranking=_RANKINGS[1], turn="meyer", killing_spree=True)
_SITUATIONS = (
    Situation(MeierRules(), 62, after=62),
    Situation(MeierRules(must_beat=True), 65, after=62, bluff_rate=Fraction(1, 3), lives=(2, 1)),
    Situation(_SPREE, 54, bluff_rate=Fraction(1), have=41),
    Situation(_SPREE, 21, after=21, bluff_rate=Fraction(1, 2), lives=(3, 2, 3)),
)
_GAMES = ((4, 2, 1), (3, 6), (2, 2, 1, 1))

# A figure's name, its counted value and its closed form.
Pair = tuple[str, Fraction, Fraction]


class Case(NamedTuple):
    group: str
    name: str
    dice: int  # rolled in a trial, roughly
    roads: Callable[[Rolls], tuple[Sequence[Pair], Simulation]]


def all_cases() -> Iterator[Case]:
    for ranking in _RANKINGS:
        meier = MeierRules(ranking=ranking)
        yield Case("Meier calls", meier.describe(), 4, partial(_calls, meier))
    for rules, (hand, others) in product(_COUNTING, _TABLES):
        table = Table(read_hand(hand) if hand else (), others)
        yield _snyd_case("Snyd bids", table, rules, BLIND)
    table = Table(read_hand("14_"), (3, 2))
    for rules in _COUNTING:
        for bidder in _BIDDERS:
            yield _snyd_case("Snyd bidders", table, rules, bidder)
        yield Case("Snyd advice", rules.describe(), 30, partial(_replies, table, rules))
    for situation in _SITUATIONS:
        name = f"{situation.call} after {situation.after}, {situation.rules.describe()}"
        yield Case("Meier advice", name, 200, partial(_plans, situation))
    for race, start in product((LOSER_PAYS, WINNERS_SHED, FIRST_OUT), _GAMES):
        yield Case("Whole games", f"{race} from {start}", 30, partial(_race, race, start))


def _snyd_case(group: str, table: Table, rules: Rules, bidder: Bidder) -> Case:
    name = f"Hand {show_hand(table.hand) or 'unseen'}, cups {table.others}, {rules.describe()}"
    name += "" if bidder.blind else f", {bidder.assumption(rules)}"
    return Case(group, name, table.unseen, partial(_bids, table, rules, bidder))


def _calls(rules: MeierRules, rolls: Rolls) -> tuple[list[Pair], Simulation]:
    closed = meier_formulas.throw_chances(rules)
    pairs = []
    for rank, call in enumerate(rules.calls):
        chance, tail = meier_odds.at_least(call, rules), sum(closed[rank:], Fraction(0))
        again = Fraction(str(meier_formulas.with_rethrow(tail)))
        pairs += [
            (f"exactly {call}", meier_odds.exactly(call, rules), closed[rank]),
            (f"{call} or better", chance, tail),
            (f"better than {call}", meier_odds.better(call, rules), tail - closed[rank]),
            (f"{call} with a rethrow", meier_odds.with_rethrow(chance), again),
        ]
    return pairs, meier_crosscheck.roll_calls(rules.top, rules, rolls)


def _bids(
    table: Table, rules: Rules, bidder: Bidder, rolls: Rolls
) -> tuple[list[Pair], Simulation]:
    tallies = {face: odds.table_tally(table, face, rules, bidder) for face in FACES}
    pairs: list[Pair] = []
    for face, tally in tallies.items():
        pairs += _points_and_tails(face, tally, formulas.table_chances(table, face, rules, bidder))
    return pairs, crosscheck.roll_wagers([], tallies, table, rules, bidder, rolls)


def _points_and_tails(face: int, tally: Tally, closed: Sequence[Fraction]) -> Iterator[Pair]:
    points = [chance for chance, _ in zip_longest(closed, tally.ways, fillvalue=Fraction(0))]
    tails = list(accumulate(reversed(points)))[::-1]
    bids = [Bid(quantity, face) for quantity in range(len(points))]
    for bid, listed in odds.chances(bids, {face: tally}):
        yield f"exactly {bid}", tally.exactly(bid.quantity), Fraction(points[bid.quantity])
        yield str(bid), tally.at_least(bid.quantity), Fraction(tails[bid.quantity])
        yield f"{bid} in a table", listed, Fraction(tails[bid.quantity])


def _replies(table: Table, rules: Rules, rolls: Rolls) -> tuple[list[Pair], Simulation]:
    bidder = Bidder(4, best_face=True, bluff_rate=Fraction(1, 4))
    advice = advise(Bid(3, 4), table, replace(rules, exact_call=True), bidder)
    wagers = [advice.wagers[move.name] for move in advice.moves]
    pairs: list[Pair] = []
    for move, wager in zip(advice.moves, wagers, strict=True):
        closed = formulas.table_chances(table, wager.face, rules, bidder)[wager.counts]
        pairs.append((move.name, move.chance(advice.bluff_rate), sum(closed, Fraction(0))))
    tallies = {wager.face: odds.table_tally(table, wager.face, rules, bidder) for wager in wagers}
    return pairs, crosscheck.roll_wagers(wagers, tallies, table, rules, bidder, rolls)


def _plans(situation: Situation, rolls: Rolls) -> tuple[list[Pair], Simulation]:
    rules, call, rate = situation.rules, situation.call, situation.bluff_rate
    plans = situation.plans()
    games = meier_advice.game_stakes(situation, plans) if situation.lives else []
    true = meier_advice.dice_reach(situation, call).chance(rate)
    closed = meier_formulas.call_is_true(rules, call, situation.had_to_make, rate)
    return [("a true call", true, closed)], meier_crosscheck.roll_advice(
        situation, plans, games, rolls
    )


def _race(race: Race, start: Sequence[int], rolls: Rolls) -> tuple[list[Pair], Simulation]:
    exact, closed = race_odds.outcome(race, start), race_formulas.outcome(race, start)
    pairs = [(f"player {n + 1}", exact.chances[n], closed.chances[n]) for n in range(len(start))]
    return [*pairs, ("the length", exact.rounds, closed.rounds)], roll_race(
        race, start, exact, rolls
    )
