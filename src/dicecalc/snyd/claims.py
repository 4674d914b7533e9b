"""What the rule texts say about Snyd, judged under any rules.

A claim about an optional rule is judged with that rule switched on. One about a heap of dice is
judged without suites, which need to know the cups.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import floor

from dicecalc.core.dice import FACES
from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.words import listed
from dicecalc.document.claim import Reading, registry
from dicecalc.document.numbers import in_full, percent
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.odds import exact, formulas
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.rules import JOKER, Rules
from dicecalc.snyd.situation import Situation

CLAIMS, claim = registry("snyd")
_DICE = 16
_FIVE_FOURS = Bid(5, 4)


@claim("joker-example", "Three 4s and two 1s make five 4s.")
def _jokers(rules: Rules) -> Iterator[Reading]:
    count = rules.count((4, 4, 4, 1, 1), 4)
    finding = f"44411 counts {count} for a bid on 4s."
    yield Reading(
        "As written",
        count >= 5,
        f"the hand 44411 counts as {count} for 4s",
        finding,
        "snyd.count(4, 44411) >= 5",
    )


@claim("raise-example", "After 5x4 you can bid six or more 4s, or 5x5, or 5x6.")
def _raises(rules: Rules) -> Iterator[Reading]:
    named = [Bid(5, 5), Bid(5, 6), *(Bid(n, 4) for n in range(6, _DICE + 1))]
    legal = list(rules.raises(_FIVE_FOURS, _DICE))
    barred, more = [b for b in named if b not in legal], [b for b in legal if b not in named]
    yield Reading(
        "These are legal",
        not barred,
        f"{barred[0]} is not legal" if barred else "those are all legal",
        f"Among {_DICE} dice that is {len(named)} bids, and {len(named) - len(barred)} are legal.",
        " and ".join(f"snyd.legal(5x4, {bid})" for bid in named[:3]),
    )
    yield Reading(
        "Nothing else is legal",
        not more,
        f"{more[0]} is legal too" if more else "nothing else is",
        f"The rules allow {len(legal)} raises"
        + (f", such as {listed(more[:3])}." if more else ", and no others."),
        f"len(snyd.raises(5x4, dice={_DICE}, suites=False)) == {len(named) - len(barred)}",
        {"raises": Fraction(len(legal))},
    )


@claim("suite-example", "With suites, the hand 1-2-3-4 counts as five jokers.")
def _suite(rules: Rules) -> Iterator[Reading]:
    cup = _unseen(4, rules := replace(rules, suites=rules.ones_are_jokers))
    fewest = min(rules.count((1, 2, 3, 4), face) for face in FACES)
    chance = exact.table_tally(cup, 6).exactly(5)
    yield Reading(
        "As written",
        fewest == 5,
        f"1 hand in {1 / chance} is such a suite" if chance else "it is no suite here",
        f"It counts at least {fewest} for every face. A hand of four dice is a suite "
        f"with chance {in_full(chance)}.",
        f"snyd.count(6, 1234, suites={rules.suites}) == 5",
        {"suite": chance},
        partial(_rolled, [Bid(5, 6)], cup),
    )


@claim(
    "perudo-example", "In Perudo, 5x4 or 6x4 may become 3x1, and 3x1 needs seven of another face."
)
def _conversion(rules: Rules) -> Iterator[Reading]:
    raising = "any-face" if rules.raising == "higher-face" else rules.raising
    rules = replace(rules, perudo=True, ones="low", raising=raising)
    for last, claimed in ((_FIVE_FOURS, Bid(3, 1)), (Bid(6, 4), Bid(3, 1)), (Bid(3, 1), Bid(7, 2))):
        across = [b for b in rules.raises(last, _DICE) if (b.face == JOKER) != (last.face == JOKER)]
        yield Reading(
            f"{last} becomes {claimed}",
            across[:1] == [claimed],
            f"{last} becomes {across[0]}" if across else "no bid may go to 1s or leave them",
            rules.ruling(last, claimed).reason,
            f"snyd.convert({last}, ones='low', raising='{raising}') == {claimed}",
        )


@claim("perudo-fair", "Halving the quantity for 1s is a fair exchange.")
def _fair(rules: Rules) -> Iterator[Reading]:
    table = _unseen(_DICE, rules := replace(rules, suites=False))
    ones, fours = (formulas.mean(formulas.die_chance(face, rules)) for face in (JOKER, 4))
    fair = formulas.is_identity(2 * ones, fours)
    yield Reading(
        "On average",
        fair,
        "fair on average" if fair else "not fair on average",
        f"Among n dice, expect {fours} for a bid on 4s and {ones} for a bid on 1s.",
        "2 * snyd.mean(1, dice=n, suites=False) == snyd.mean(4, dice=n, suites=False) for n=1..60",
        proved=fair,
    )
    bids = [Bid(6, 4), Bid(3, 1), Bid(7, 4)]
    chances = {str(b): exact.table_tally(table, b.face).at_least(b.quantity) for b in bids}
    heap = f"dice={_DICE}, suites=False"
    yield Reading(
        "In the chance to hold",
        chances["6x4"] == chances["3x1"],
        f"among {_DICE} dice 6x4 is {percent(chances['6x4'], 0)} likely and 3x1 is "
        f"{percent(chances['3x1'], 0)}",
        f"Among {_DICE} unseen dice, {listed(f'{b} is {percent(chances[b])}' for b in chances)}.",
        f"snyd.at_least(6, 4, {heap}) == snyd.at_least(3, 1, {heap})",
        chances,
        partial(_rolled, bids, table),
    )


@claim("one-third", "Expect a third of the dice to count.")
def _third(rules: Rules) -> Iterator[Reading]:
    rules, most = replace(rules, suites=False), 60
    mean = formulas.mean(formulas.die_chance(4, rules))
    third = formulas.is_identity(mean, formulas.n / 3)
    yield Reading(
        "On average",
        third,
        "a third count on average" if third else f"on average {mean / formulas.n} of them count",
        f"Among n unseen dice, the average count is {mean}.",
        f"snyd.mean(4, dice=n, suites=False) == n/3 for n=1..{most}",
        proved=third,
    )
    wrong = [
        dice
        for dice in range(1, most + 1)
        if exact.table_tally(_unseen(dice, rules), 4).median() != floor(Fraction(2 * dice + 3, 6))
    ]
    heap = "4, dice=n, suites=False"
    yield Reading(
        "As the highest even bet",
        not wrong,
        "a third is not always an even bet" if wrong else "and that is the highest even bet",
        "The highest count that is at least even odds is n/3, rounded to the nearest, "
        + (f"in only {most - len(wrong)} of the cases " if wrong else "in every case ")
        + f"from n = 1 to {most}.",
        f"snyd.at_least(round(n/3), {heap}) >= 1/2 > snyd.at_least(round(n/3) + 1, {heap}) "
        f"for n=1..{most}",
        roll=partial(_rolled, [Bid(5, 4)], _unseen(15, rules)),
    )


def _unseen(dice: int, rules: Rules) -> Situation:
    return read_situation(rules, others=[dice])


def _rolled(bids: list[Bid], situation: Situation, rolls: Rolls) -> Simulation:
    tallies = exact.table_tallies(situation, (bid.face for bid in bids))
    rolled = roll_moves(situation, bids, tallies, rolls)
    first, *rest = rolled.figures
    named = first._replace(name=f"{first.name} among {situation.dice} dice")
    return rolled._replace(figures=[named, *rest])
