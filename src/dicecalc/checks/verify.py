"""Walks three roads to the same distributions, and reports where they part."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, product, zip_longest
from typing import NamedTuple

from dicecalc.core import progress
from dicecalc.core.dice import FACES, read_hand, show_hand
from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.tally import Tally
from dicecalc.core.words import counted
from dicecalc.document import model, numbers
from dicecalc.document.model import Document, RulesUsed
from dicecalc.meier import crosscheck as meier_crosscheck
from dicecalc.meier import formulas as meier_formulas
from dicecalc.meier import odds as meier_odds
from dicecalc.meier.notation import CALLS, Ranking, read_ranking
from dicecalc.meier.rules import Rules as MeierRules
from dicecalc.snyd import crosscheck, formulas, odds
from dicecalc.snyd.bidder import BLIND, Bidder
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.table import Table

_MOST_FAULTS_SHOWN = 10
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

# A figure's name, its counted value and its closed form.
Pair = tuple[str, Fraction, Fraction]


class Case(NamedTuple):
    group: str
    name: str
    dice: int  # rolled in a trial, roughly
    roads: Callable[[Rolls], tuple[Sequence[Pair], Simulation]]


def verify(rolls: Rolls) -> Document:
    cases = list(_cases())
    rolls.check(sum(case.dice for case in cases))
    groups: dict[str, dict[str, int]] = {}
    faults = []
    for number, case in enumerate(cases):
        progress.report(f"Verifying: case {number + 1} of {len(cases)}")
        pairs, simulation = case.roads(rolls._replace(stream=number * len(FACES)))
        found = _faults(pairs, simulation._replace(runs=len(cases)))
        faults += [{"case": case.name, "road": road, "fault": fault} for road, fault in found]
        seen = {"cases": 1, "closed_forms": len(pairs), "rolled": len(simulation.figures)}
        group = groups.setdefault(case.group, {})
        for key, count in (seen | {"faults": len(found)}).items():
            group[key] = group.get(key, 0) + count
    rows: list[list[model.Cell]] = [[name, *group.values()] for name, group in groups.items()]
    return Document(
        f"The three roads DISAGREE: {counted(len(faults), 'fault')}"
        if faults
        else f"Counting, rolling and closed forms agree in all {len(cases)} cases",
        RulesUsed("each counting option and ranking in turn", {}),
        f"Each case was rolled {counted(rolls.trials, 'time')} (seed {rolls.seed}). "
        "The table counts the figures that were compared.",
        [
            model.Table(rows, ["", "Cases", "Formulas", "Rolled", "Faults"]),
            *(f"{fault['case']}: {fault['fault']}" for fault in faults[:_MOST_FAULTS_SHOWN]),
        ],
        data={
            "holds": not faults,
            "trials": rolls.trials,
            "seed": rolls.seed,
            "groups": [{"group": name, **group} for name, group in groups.items()],
            "faults": faults,
        },
        records="groups",
        holds=not faults,
    )


def _faults(pairs: Sequence[Pair], simulation: Simulation) -> list[tuple[str, str]]:
    """The first difference along each road."""
    wrong = [
        ("closed form", f"{name} is {counted_} by counting, but {closed} by formula.")
        for name, counted_, closed in pairs
        if counted_ != closed
    ]
    strays = [
        (
            "rolling",
            f"{stray.name} is {float(stray.exact or 0):.6g} by counting, but "
            f"{numbers.estimate(simulation.estimate(stray), chance=False)} by rolling.",
        )
        for stray in simulation.strays()[:1]
    ]
    return wrong[:1] + strays


def _cases() -> Iterator[Case]:
    for ranking in _RANKINGS:
        meier = MeierRules(ranking=ranking)
        yield Case("Meier calls", meier.describe(), 4, partial(_calls, meier))
    for rules, (hand, others) in product(_COUNTING, _TABLES):
        table = Table(read_hand(hand) if hand else (), others)
        yield _snyd_case("Snyd bids", table, rules, BLIND)
    table = Table(read_hand("14_"), (3, 2))
    for rules in _COUNTING:
        yield _snyd_case("Snyd bidders", table, rules, Bidder(4, has=1))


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
    return pairs, crosscheck.roll_bids(Bid(1, 1), tallies, table, rules, bidder, rolls)


def _points_and_tails(face: int, tally: Tally, closed: Sequence[Fraction]) -> Iterator[Pair]:
    points = [chance for chance, _ in zip_longest(closed, tally.ways, fillvalue=Fraction(0))]
    tails = list(accumulate(reversed(points)))[::-1]
    bids = [Bid(quantity, face) for quantity in range(len(points))]
    for bid, listed in odds.chances(bids, {face: tally}):
        yield f"exactly {bid}", tally.exactly(bid.quantity), Fraction(points[bid.quantity])
        yield str(bid), tally.at_least(bid.quantity), Fraction(tails[bid.quantity])
        yield f"{bid} in a table", listed, Fraction(tails[bid.quantity])
