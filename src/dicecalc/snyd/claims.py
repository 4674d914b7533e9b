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
    named = [Bid(5, 5), Bid(5, 6), *(Bid(n, 4) for n in range(6, _DICE + 1))]
    legal = list(rules.raises(_FIVE_FOURS, _DICE))
    barred, more = [b for b in named if b not in legal], [b for b in legal if b not in named]
    those = f"{barred[0]} is not legal" if barred else "those are all legal"
    return f"{those}, and {f'{more[0]} is allowed too' if more else 'no other bid is allowed'}", [
        Reading(
            "These are legal",
            not barred,
            f"Among {_DICE} dice, {len(named) - len(barred)} of those {len(named)} bids are legal.",
            " and ".join(f"snyd.legal(5x4, {bid})" for bid in named[:3]),
        ),
        Reading(
            "Nothing else is legal",
            not more,
            f"The rules allow {len(legal)} raises"
            + (f", such as {listed(more[:3])}." if more else ", and no others."),
            f"len(snyd.raises(5x4, dice={_DICE}, suites=False)) == {len(named) - len(barred)}",
            {"raises": Fraction(len(legal))},
        ),
    ]


@claim("suite-example", "With suites, the hand 1-2-3-4 counts as five jokers.")
def _suite(rules: Rules) -> Case:
    cup = _unseen(4, rules := replace(rules, suites=rules.has_jokers))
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
    return f"1 hand in {1 / chance} is such a suite" if chance else "it is no suite here", [reading]


@claim(
    "perudo-example", "In Perudo, 5x4 or 6x4 may become 3x1, and 3x1 needs seven of another face."
)
def _conversion(rules: Rules) -> Case:
    raising = "any-face" if rules.raising == "higher-face" else rules.raising
    rules, steps, readings = replace(rules, perudo=True, ones="low", raising=raising), [], []
    for last, claimed in ((_FIVE_FOURS, Bid(3, 1)), (Bid(6, 4), Bid(3, 1)), (Bid(3, 1), Bid(7, 2))):
        across = [b for b in rules.raises(last, _DICE) if (b.face == ONES) != (last.face == ONES)]
        steps += [f"{last} becomes {bid}" for bid in across[:1]]
        check = f"snyd.convert({last}, ones='low', raising='{raising}') == {claimed}"
        reason = rules.ruling(last, claimed).reason
        readings.append(
            Reading(f"{last} becomes {claimed}", across[:1] == [claimed], reason, check)
        )
    return listed(steps or ["no bid may go to 1s or leave them"]), readings


@claim("perudo-fair", "Halving the quantity for 1s is a fair exchange.", "implied")
def _fair(rules: Rules) -> Case:
    table = _unseen(_DICE, rules := replace(rules, suites=False))
    ones, fours = (formulas.mean(formulas.die_chance(face, rules)) for face in (ONES, 4))
    fair, bids = formulas.is_identity(2 * ones, fours), [Bid(6, 4), Bid(3, 1), Bid(7, 4)]
    chances = {str(b): exact.table_tally(table, b.face).at_least(b.quantity) for b in bids}
    each = [f"{bid} is {percent(chances[bid])}" for bid in chances]
    heap, on_average = f"dice={_DICE}, suites=False", "fair" if fair else "not fair"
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
    rules, most, heap = replace(rules, suites=False), 60, "4, dice=n, suites=False"
    mean = formulas.mean(formulas.die_chance(4, rules))
    third = formulas.is_identity(mean, formulas.n / 3)
    tallies = {dice: exact.table_tally(_unseen(dice, rules), 4) for dice in range(1, most + 1)}
    right = sum(tallies[dice].median() == (2 * dice + 3) // 6 for dice in tallies)
    chances = {f"{count}x4": tallies[15].at_least(count) for count in (5, 6)}
    even = f"a third, rounded, is {'' if right == most else 'not always '}the highest even bet"
    return f"on average {mean / formulas.n} of them count, and {even}", [
        Reading(
            "On average",
            third,
            f"Among n unseen dice, the average count is {mean}.",
            f"snyd.mean(4, dice=n, suites=False) == n/3 for n=1..{most}",
            proved=third,
        ),
        Reading(
            "As the highest even bet",
            right == most,
            f"The highest count that is at least even odds is n/3, rounded to the nearest, in "
            f"{right} of the cases from n = 1 to {most}. Among 15 dice, "
            f"{listed(f'{bid} is {percent(chances[bid])}' for bid in chances)}.",
            f"snyd.at_least(round(n/3), {heap}) >= 1/2 > snyd.at_least(round(n/3) + 1, {heap}) "
            f"for n=1..{most}",
            chances,
            partial(_rolled, [Bid(5, 4), Bid(6, 4)], _unseen(15, rules)),
            {bid: bid for bid in chances},
        ),
    ]


def _unseen(dice: int, rules: Rules) -> Situation:
    return read_situation(rules, others=[dice])


def _rolled(bids: list[Bid], situation: Situation, rolls: Rolls) -> Simulation:
    return roll_moves(situation, bids, {}, rolls)
