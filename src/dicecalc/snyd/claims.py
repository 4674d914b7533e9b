"""What is said about Snyd, judged under any rules.

A claim about an optional rule is judged with that rule switched on. One about a heap of dice is
judged without suites, which need to know the cups.
"""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from dicecalc.core.dice import FACES
from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.words import listed
from dicecalc.document.claim import Case, Reading, registry
from dicecalc.document.numbers import in_full, percent
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.odds import exact, formulas
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.rules import ONES, Rules
from dicecalc.snyd.situation import Situation

CLAIMS, claim = registry("snyd")
_DICE = 16
_MOST_DICE = 60  # a claim about any number of dice is tried up to here
_FIVE_FOURS = Bid(5, 4)


@claim("joker-example", "Three 4s and two 1s make five 4s.")
def _jokers(rules: Rules) -> Case:
    count = rules.count((4, 4, 4, 1, 1), 4)
    finding = f"the hand 44411 counts {count} for a bid on 4s"
    return finding, [
        Reading("As written", count >= 5, f"{finding.capitalize()}.", "snyd.count(4, 44411) >= 5")
    ]


@claim("raise-example", "After 5x4 you can bid six or more 4s, or 5x5, or 5x6.")
def _raises(rules: Rules) -> Case:
    named = [Bid(5, 5), Bid(5, 6), *(Bid(quantity, 4) for quantity in range(6, _DICE + 1))]
    legal = list(rules.raises(_FIVE_FOURS, _DICE))
    barred = [bid for bid in named if bid not in legal]
    more = [bid for bid in legal if bid not in named]
    allowed = len(named) - len(barred)
    those = f"{barred[0]} is not legal" if barred else "those are all legal"
    others = f"{more[0]} is allowed too" if more else "no other bid is allowed"
    examples = f"such as {listed(more[:3])}" if more else "and no others"
    return f"{those}, and {others}", [
        Reading(
            "These are legal",
            not barred,
            f"Among {_DICE} dice, {allowed} of those {len(named)} bids are legal.",
            " and ".join(f"snyd.legal(5x4, {bid})" for bid in named[:3]),
        ),
        Reading(
            "Nothing else is legal",
            not more,
            f"The rules allow {len(legal)} raises, {examples}.",
            f"len(snyd.raises(5x4, dice={_DICE}, suites=False)) == {allowed}",
            {"raises": Fraction(len(legal))},
        ),
    ]


@claim("suite-example", "With suites, the hand 1-2-3-4 counts as five jokers.")
def _suite(rules: Rules) -> Case:
    rules = replace(rules, suites=rules.has_jokers)
    cup = _unseen(4, rules)
    fewest = min(rules.count((1, 2, 3, 4), face) for face in FACES)
    chance = exact.table_tally(cup, 6).exactly(5)
    reading = Reading(
        "As written",
        fewest == 5,
        f"It counts at least {fewest} for every face. A hand of four dice is a suite, and so "
        f"makes 5x6 alone, with chance {in_full(chance)}.",
        f"snyd.count(6, 1234, suites={rules.suites}) == 5",
        {"suite": chance},
        partial(_rolled, [Bid(5, 6)], cup),
        {"suite": "5x6"},
    )
    finding = f"1 hand in {1 / chance} is such a suite" if chance else "it is no suite here"
    return finding, [reading]


@claim(
    "perudo-example", "In Perudo, 5x4 or 6x4 may become 3x1, and 3x1 needs seven of another face."
)
def _conversion(rules: Rules) -> Case:
    raising = "any-face" if rules.raising == "higher-face" else rules.raising
    rules = replace(rules, perudo=True, ones="low", raising=raising)
    steps = []
    readings = []
    for last, claimed in ((_FIVE_FOURS, Bid(3, 1)), (Bid(6, 4), Bid(3, 1)), (Bid(3, 1), Bid(7, 2))):
        lowest = _lowest_across(last, rules)
        if lowest:
            steps.append(f"{last} becomes {lowest}")
        check = f"snyd.convert({last}, ones='low', raising='{raising}') == {claimed}"
        reason = rules.ruling(last, claimed).reason
        readings.append(Reading(f"{last} becomes {claimed}", lowest == claimed, reason, check))
    return listed(steps or ["no bid may go to 1s or leave them"]), readings


def _lowest_across(last: Bid, rules: Rules) -> Bid | None:
    """The lowest raise that goes to 1s, or that leaves them."""
    across = (bid for bid in rules.raises(last, _DICE) if (bid.face == ONES) != (last.face == ONES))
    return next(across, None)


@claim("perudo-fair", "Halving the quantity for 1s is a fair exchange.", "implied")
def _fair(rules: Rules) -> Case:
    rules = replace(rules, suites=False)
    table = _unseen(_DICE, rules)
    ones = formulas.mean(formulas.die_chance(ONES, rules))
    fours = formulas.mean(formulas.die_chance(4, rules))
    fair = formulas.is_identity(2 * ones, fours)
    bids = [Bid(6, 4), Bid(3, 1), Bid(7, 4)]
    chances = _chances(bids, table)
    each = _in_percent(chances)
    heap = f"dice={_DICE}, suites=False"
    on_average = "fair" if fair else "not fair"
    return f"it is {on_average} on average; among {_DICE} dice {listed(each[:2])} likely", [
        Reading(
            "On average",
            fair,
            f"Among n dice, expect {fours} for a bid on 4s and {ones} for a bid on 1s.",
            "2 * snyd.mean(1, dice=n, suites=False) == snyd.mean(4, dice=n, suites=False) "
            "for n=1..60",
            proved=fair,
        ),
        Reading(
            "In the chance to hold",
            chances["6x4"] == chances["3x1"],
            f"Among {_DICE} unseen dice, {listed(each)}.",
            f"snyd.at_least(6, 4, {heap}) == snyd.at_least(3, 1, {heap})",
            chances,
            partial(_rolled, bids, table),
            {bid: bid for bid in chances},
        ),
    ]


@claim("one-third", "Expect a third of the dice to count.", "folklore")
def _third(rules: Rules) -> Case:
    rules = replace(rules, suites=False)
    mean = formulas.mean(formulas.die_chance(4, rules))
    third = formulas.is_identity(mean, formulas.n / 3)
    right = sum(_third_is_even_bet(dice, rules) for dice in range(1, _MOST_DICE + 1))
    always = right == _MOST_DICE
    table = _unseen(15, rules)
    bids = [Bid(5, 4), Bid(6, 4)]
    chances = _chances(bids, table)
    heap = "4, dice=n, suites=False"
    verb = "is" if always else "is not always"
    even = f"a third, rounded, {verb} the highest even bet"
    return f"on average {mean / formulas.n} of them count, and {even}", [
        Reading(
            "On average",
            third,
            f"Among n unseen dice, the average count is {mean}.",
            f"snyd.mean(4, dice=n, suites=False) == n/3 for n=1..{_MOST_DICE}",
            proved=third,
        ),
        Reading(
            "As the highest even bet",
            always,
            f"The highest count that is at least even odds is n/3, rounded to the nearest, in "
            f"{right} of the cases from n = 1 to {_MOST_DICE}. Among {table.dice} dice, "
            f"{listed(_in_percent(chances))}.",
            f"snyd.at_least(round(n/3), {heap}) >= 1/2 > snyd.at_least(round(n/3) + 1, {heap}) "
            f"for n=1..{_MOST_DICE}",
            chances,
            partial(_rolled, bids, table),
            {bid: bid for bid in chances},
        ),
    ]


def _third_is_even_bet(dice: int, rules: Rules) -> bool:
    return exact.table_tally(_unseen(dice, rules), 4).median() == round(dice / 3)


def _chances(bids: list[Bid], table: Situation) -> dict[str, Fraction]:
    return {str(bid): exact.table_tally(table, bid.face).at_least(bid.quantity) for bid in bids}


def _in_percent(chances: dict[str, Fraction]) -> list[str]:
    return [f"{bid} is {percent(chance)}" for bid, chance in chances.items()]


def _unseen(dice: int, rules: Rules) -> Situation:
    return read_situation(rules, others=[dice])


def _rolled(bids: list[Bid], situation: Situation, rolls: Rolls) -> Simulation:
    return roll_moves(situation, bids, {}, rolls)
