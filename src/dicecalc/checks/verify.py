"""Walks three roads to each case in a grid of tables and rules, and reports where they part."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate, product, zip_longest
from typing import Any, NamedTuple

from dicecalc.checks import variants
from dicecalc.core import work
from dicecalc.core.dice import FACES
from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.race import FIRST_OUT, LOSER_PAYS, WINNERS_SHED, Race
from dicecalc.core.race import formulas as race_formulas
from dicecalc.core.race import odds as race_odds
from dicecalc.core.race.crosscheck import roll_race
from dicecalc.core.tally import Tally
from dicecalc.core.words import counted
from dicecalc.document import blocks, numbers
from dicecalc.document.model import Document, RulesUsed
from dicecalc.language.events import Question
from dicecalc.meier.notation import read_ranking
from dicecalc.meier.odds import crosscheck as meier_crosscheck
from dicecalc.meier.odds import events as meier_events
from dicecalc.meier.odds import exact as meier_odds
from dicecalc.meier.odds import formulas as meier_formulas
from dicecalc.meier.play import what_if as meier_advice
from dicecalc.meier.rules import RULEBOOK as MEIER_RULEBOOK
from dicecalc.meier.rules import Rules as MeierRules
from dicecalc.meier.situation import Situation as MeierSituation
from dicecalc.snyd.answers import reading
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.odds import crosscheck, exact, formulas
from dicecalc.snyd.odds import events as snyd_events
from dicecalc.snyd.play.what_if import weigh
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.rules import RULEBOOK as SNYD_RULEBOOK
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Situation
from dicecalc.snyd.wagers import wager

# Your hand, and the dice in each other cup.
_TABLES = (
    (None, (1, 1)),
    (None, (2, 2)),
    (None, (6, 5, 4, 3, 2, 1)),
    ("1446", (4, 4, 4)),
    ("1234", (5, 3)),
    ("21_", (3, 1)),
    ("4__", (8, 7)),
    ("23356", (5, 5, 5, 5, 5)),
)
# What is known of your hand and of the bidder's.
_TOLD: tuple[dict[str, Any], ...] = (
    {"hand": "14_", "about": 4, "bidder_has": 1},
    {"about": 5, "bidder_has": "2+", "bluff_rate": "1/4"},
    {"hand": "14_", "about": 4, "bidder": "best-face"},
    {"hand": "14_", "about": 1, "bidder": "best-face", "bluff_rate": "1/5"},
    {"have": 2, "about": 5},
)
_ROUNDS = (
    (Rules(), "1x2 2x3 2x5 3x5 4x1"),
    (Rules(suites=True, raising="higher-face"), "3x2 1x6"),
    (Rules(jokers_until_bid=True, perudo=True, halving="plus-one"), "2x4 2x1 5x6"),
)
_SPREE = MeierRules(ranking=read_ranking("meyer"), turn="meyer", killing_spree=True)
_SITUATIONS = (
    MeierSituation(MeierRules(), 62, after=62),
    MeierSituation(
        MeierRules(must_beat=True), 65, after=62, bluff_rate=Fraction(1, 3), lives=(2, 1)
    ),
    MeierSituation(_SPREE, 54, bluff_rate=Fraction(1), have=41),
    MeierSituation(_SPREE, 21, after=21, bluff_rate=Fraction(1, 2), lives=(3, 2, 3)),
    MeierSituation(
        MeierRules(concede=True), 21, after=66, bluff_rate=Fraction(1, 3), lives=(3, 2, 2)
    ),
)
# Each event with its condition.
_EVENTS = (
    ("count(4)", None),
    ("best - showing(1)", "cup(2, 1x4)"),
    ("4x4 and not 3x6 or cups(suite) >= 1", "showing(2) < 3"),
)
_GAMES = ((4, 2, 1), (3, 6), (2, 2, 1, 1))  # what each player starts with
_MOST_FAULTS_SHOWN = 10

# A figure's name, its counted value and its closed form.
Pair = tuple[str, Fraction, Fraction]


# What a case gives: its pairs, and its rolled figures.
Roads = tuple[list[Pair], Simulation]


class Crossing(NamedTuple):
    """One case, in which the three roads should meet."""

    group: str
    name: str
    roads: Callable[[Rolls], Roads]
    dice: int  # rolled in a trial, roughly


def all_cases() -> Iterator[Crossing]:
    for rules in variants.each_rule(MEIER_RULEBOOK):
        yield Crossing("Meier calls", rules.describe(), partial(_calls, rules), dice=4)
    countings = variants.snyd_countings()
    yield from _snyd_cases(countings)
    for situation in _SITUATIONS:
        name = f"{situation.call} after {situation.after}, {situation.rules.describe()}"
        yield Crossing("Meier advice", name, partial(_plans, situation), dice=200)
    yield from _event_cases(countings)
    for race, start in product((LOSER_PAYS, WINNERS_SHED, FIRST_OUT), _GAMES):
        yield Crossing("Whole games", f"{race} from {start}", partial(_race, race, start), dice=30)


def _snyd_cases(countings: Sequence[Rules]) -> Iterator[Crossing]:
    for rules, (hand, others) in product(countings, _TABLES):
        yield _snyd_case("Snyd bids", read_situation(rules, hand=hand, others=others))
    for rules in variants.each_rule(SNYD_RULEBOOK):
        yield _snyd_case("Snyd rounds", _after_some_bids(rules))
    for rules in countings:
        for told in _TOLD:
            yield _snyd_case("Snyd bidders", read_situation(rules, others=(3, 2), **told))
        yield Crossing("Snyd advice", rules.describe(), partial(_replies, rules), dice=30)
    for rules, history in _ROUNDS:
        for rate in (0, "1/4"):
            yield _snyd_case("Snyd rounds", _table_of_four(rules, history, rate))


def _event_cases(countings: Sequence[Rules]) -> Iterator[Crossing]:
    for rules, (event, given) in product(countings, _EVENTS):
        table = _table_of_four(rules, "2x4")
        question = snyd_events.read_question(table, event, given)
        name = f"{event}, {rules.describe()}"
        yield Crossing("Events", name, partial(_event, question, table), dice=60)
    throws = meier_events.read_question(MeierRules(), "throws(throw >= 62)", "throws(pair) < 2", 3)
    yield Crossing("Events", throws.event.text, partial(_event, throws, None), dice=10)


def _table_of_four(rules: Rules, history: str, bluff_rate: int | str | None = None) -> Situation:
    return read_situation(
        rules,
        hand="15_",
        others=(3, 2, 2),
        history=history,
        bidder="best-face",
        bluff_rate=bluff_rate,
    )


def _after_some_bids(rules: Rules) -> Situation:
    """An opening, and then the lowest raise on a joker, or else on the lowest face."""
    opening = Bid(2, rules.plain_faces[2])
    raises = rules.lowest_raises(opening, None)
    raised = min(raises, key=lambda bid: (bid.face not in rules.wilds, bid.face))
    history = f"{opening} {raised}"
    return read_situation(rules, hand="16_", others=(3, 2), history=history, bidder="best-face")


def _snyd_case(group: str, situation: Situation) -> Crossing:
    name = f"{reading(situation)} Rules: {situation.rules.describe()}"
    return Crossing(group, name, partial(_bids, situation), dice=situation.unseen)


def _calls(rules: MeierRules, rolls: Rolls) -> Roads:
    closed = meier_formulas.throw_chances(rules)
    pairs = []
    for rank, call in enumerate(rules.calls):
        chance = meier_odds.at_least(call, rules)
        tail = sum(closed[rank:], Fraction(0))
        again = Fraction(str(meier_formulas.with_rethrow(tail)))
        pairs += [
            (f"exactly {call}", meier_odds.exactly(call, rules), closed[rank]),
            (f"{call} or better", chance, tail),
            (f"better than {call}", meier_odds.better(call, rules), tail - closed[rank]),
            (f"{call} with a rethrow", meier_odds.with_rethrow(chance), again),
        ]
    return pairs, meier_crosscheck.roll_calls(rules.top, rules, rolls)


def _bids(situation: Situation, rolls: Rolls) -> Roads:
    tallies = exact.table_tallies(situation, FACES)
    pairs: list[Pair] = []
    for face, tally in tallies.items():
        pairs += _points_and_tails(face, tally, formulas.table_chances(situation, face))
    return pairs, crosscheck.roll_moves(situation, [], tallies, rolls)


def _points_and_tails(face: int, tally: Tally, closed: Sequence[Fraction]) -> Iterator[Pair]:
    points = [chance for chance, _ in zip_longest(closed, tally.ways, fillvalue=Fraction(0))]
    tails = list(accumulate(reversed(points)))[::-1]
    bids = [Bid(quantity, face) for quantity in range(len(points))]
    for bid, listed in exact.chances(bids, {face: tally}):
        yield f"exactly {bid}", tally.exactly(bid.quantity), Fraction(points[bid.quantity])
        yield str(bid), tally.at_least(bid.quantity), Fraction(tails[bid.quantity])
        yield f"{bid} in a table", listed, Fraction(tails[bid.quantity])


def _replies(rules: Rules, rolls: Rolls) -> Roads:
    rules = replace(rules, exact_call=True)
    last = Bid(3, 4)
    situation = read_situation(
        rules, last, advising=True, hand="14_", others=(3, 2), bluff_rate=0.25
    )
    chances = weigh(situation).chances
    pairs: list[Pair] = []
    for each in (wager(move, last) for move in chances):
        closed = formulas.table_chances(situation, each.face)[each.counts]
        pairs.append((str(each.move), chances[each.move], sum(closed, Fraction(0))))
    tallies = exact.table_tallies(situation, FACES)
    return pairs, crosscheck.roll_moves(situation, list(chances), tallies, rolls)


def _plans(situation: MeierSituation, rolls: Rolls) -> Roads:
    call = situation.call
    rate = situation.bluff_rate
    games = meier_advice.game_stakes(situation) if situation.lives else []
    true = meier_advice.dice_reach(situation, call).chance(rate)
    closed = meier_formulas.call_is_true(situation.rules, call, situation.had_to_make, rate)
    rolled = meier_crosscheck.roll_what_if(situation, games, rolls)
    return [("a true call", true, closed)], rolled


def _event(question: Question, table: Situation | None, rolls: Rolls) -> Roads:
    spread = question.counted().spread
    closed = formulas.table_chances(table, 4) if table and not question.given else []
    pairs = [
        (f"exactly {n}", spread.get(Fraction(n), Fraction(0)), p) for n, p in enumerate(closed)
    ]
    return pairs, question.simulate(spread, rolls)


def _race(race: Race, start: Sequence[int], rolls: Rolls) -> Roads:
    found = race_odds.outcome(race, start)
    closed = race_formulas.outcome(race, start)
    pairs = [(f"player {n + 1}", found.chances[n], closed.chances[n]) for n in range(len(start))]
    pairs.append(("the length", found.rounds, closed.rounds))
    return pairs, roll_race(race, start, found, rolls)


def verify(rolls: Rolls) -> Document:
    cases = list(all_cases())
    rolls.check(sum(case.dice for case in cases))
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    faults = []
    for number, case in enumerate(cases):
        work.report(f"Verifying: case {number + 1} of {len(cases)}")
        pairs, simulation = case.roads(rolls._replace(stream=number * len(FACES)))
        found = _faults(pairs, simulation._replace(runs=len(cases)))
        faults += [{"case": case.name, "road": road, "fault": fault} for road, fault in found]
        seen = {"cases": 1, "closed_forms": len(pairs), "rolled": len(simulation.figures)}
        groups[case.group].update(seen, faults=len(found))
    rows: list[list[blocks.Cell]] = [[name, *group.values()] for name, group in groups.items()]
    if faults:
        headline = f"The three roads DISAGREE: {counted(len(faults), 'fault')}"
    else:
        headline = f"Counting, rolling and closed forms agree in all {len(cases)} cases"
    return Document(
        headline,
        RulesUsed("every house rule in turn", {}),
        f"Each case was rolled {counted(rolls.trials, 'time')} (seed {rolls.seed}). "
        "The table counts the figures that were compared.",
        [
            blocks.Table(rows, ["", "Cases", "Formulas", "Rolled", "Faults"]),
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
    """The first difference along each road, with that road's name."""
    found = []
    for name, count, closed in pairs:
        if count != closed:
            fault = f"{name} is {count} by counting, but {closed} by formula."
            found.append(("closed form", fault))
            break
    if strays := simulation.strays():
        stray = strays[0]
        exactly = f"{float(stray.exact or 0):.6g}"
        rolled = numbers.estimate(simulation.estimate(stray), chance=False)
        fault = f"{stray.name} is {exactly} by counting, but {rolled} by rolling."
        found.append(("rolling", fault))
    return found
