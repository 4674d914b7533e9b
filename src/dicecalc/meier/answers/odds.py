"""The odds of one call and of all 21, and working that can be redone on paper."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chance, Ladder, Table
from dicecalc.document.model import Document
from dicecalc.document.numbers import fraction
from dicecalc.meier.answers import named, plan_words, rules_used
from dicecalc.meier.odds import exact
from dicecalc.meier.odds.crosscheck import roll_calls
from dicecalc.meier.play import what_if
from dicecalc.meier.play.what_if import Stakes
from dicecalc.meier.rules import Rules
from dicecalc.meier.situation import Plan, Situation


def call_odds(call: int, rules: Rules) -> Document:
    chance, better = exact.at_least(call, rules), exact.better(call, rules)
    rows = [
        _fact(f"{call} or better", chance),
        _fact(f"Exactly {call}", exact.exactly(call, rules)),
        _fact(f"Better than {call}", better),
        _fact("With a blind rethrow", exact.with_rethrow(chance), whole=None),
    ]
    answer = Document(
        f"{named(call, rules)} or better comes up {numbers.of_the_time(chance)}",
        rules_used(rules),
        f"{call} is number {rules.rank(call) + 1} of the 21 calls, from the lowest.",
        [Table(rows, align="lrrl")],
        data=call_record(call, rules),
        chart=partial(ladder, rules, call),
    )
    if rules.must_beat:
        need, shaken = rules.least_after(call), " after a shake" * rules.repeat_unshaken
        again = f", or {numbers.percent(exact.with_rethrow(better))} with a blind rethrow"
        answer.blocks.append(
            f"To follow {call}{shaken} you must beat it: {need} or better is "
            f"{numbers.in_full(better)}{again if rules.moves.rethrow else ''}."
            if need
            else f"Nothing beats {call}, so no call can follow it{shaken}."
        )
    return _finished(answer, call, rules)


def every_call(rules: Rules) -> Document:
    by_position, by_chance = exact.middle_by_position(rules), exact.middle_by_chance(rules)
    rows: list[list[Cell]] = []
    for call in reversed(rules.calls):
        chance = exact.at_least(call, rules)
        counts = (numbers.out_of(c, exact.THROWS) for c in (exact.exactly(call, rules), chance))
        chances = (chance, exact.better(call, rules), exact.with_rethrow(chance))
        rows.append([call, *counts, *map(Chance, chances)])
    answer = Document(
        f"{by_position} is halfway up the list; {by_chance} is the highest even bet",
        rules_used(rules),
        f"{call_names(rules)} The highest call comes first.",
        [
            Table(rows, ["Call", "Exactly", "At least", "Chance", "Better", "Rethrow"]),
            f"{middles(rules)} Rethrow is the chance of at least that call if you may look and "
            "throw again blind.",
        ],
        data={
            "calls": [call_record(call, rules) for call in rules.calls],
            "middle_by_position": str(by_position),
            "middle_by_chance": str(by_chance),
        },
        records="calls",
        chart=partial(ladder, rules),
    )
    alike = f"Every call is worked out alike. This is {by_chance}."
    return _finished(answer, by_chance, rules, alike)


def call_names(rules: Rules) -> str:
    named_calls = filter(rules.name, reversed(rules.calls))
    return " ".join(f"{call} is {rules.name(call)}." for call in named_calls)


def middles(rules: Rules) -> str:
    return (
        f"There are ten calls on either side of {exact.middle_by_position(rules)}. The highest "
        f"that you throw at least half the time is {exact.middle_by_chance(rules)}."
    )


def middle_notes(rules: Rules) -> dict[int, str]:
    by_position, by_chance = exact.middle_by_position(rules), exact.middle_by_chance(rules)
    if by_position == by_chance:
        return {by_position: "middle both ways"}
    return {by_position: "middle by position", by_chance: "middle by chance"}


def ladder(rules: Rules, asked: int | None = None) -> Ladder:
    """It marks the call that was asked for, or else the two middles."""
    notes = middle_notes(rules)
    title = " and ".join(f"{call} is the {note}" for call, note in notes.items())
    if asked:
        notes = {asked: ""}
        chance = numbers.percent(exact.at_least(asked, rules))
        title = f"{asked} or better comes up {chance} of the time"
    return Ladder(
        title,
        ("Chance of this call or better, in one throw", "Call"),
        {str(call): exact.at_least(call, rules) for call in reversed(rules.calls)},
        {str(call): note for call, note in notes.items()},
    )


def _finished(answer: Document, call: int, rules: Rules, *preface: str) -> Document:
    if not rules.moves.rethrow:
        answer.blocks.append("This table has no rethrow; that figure is for comparison.")
    answer.roll = partial(roll_calls, call, rules)
    answer.explain = lambda: [*preface, *call_working(call, rules)]
    return answer


def _fact(name: str, chance: Fraction, whole: int | None = exact.THROWS) -> list[Cell]:
    if not whole:  # as a bet, 169 to 155 would tell a player nothing
        return [name, Chance(chance), numbers.fraction(chance) if chance < 1 else "", ""]
    return [name, Chance(chance), numbers.out_of(chance, whole), numbers.fair_bet(chance)]


def call_record(call: int, rules: Rules) -> dict[str, object]:
    chance, better = exact.at_least(call, rules), exact.better(call, rules)
    return {
        "call": str(call),
        "position": rules.rank(call) + 1,
        "exactly": exact.exactly(call, rules),
        "at_least": chance,
        "better": better,
        "with_rethrow": exact.with_rethrow(chance),
        "better_with_rethrow": exact.with_rethrow(better),
    }


def call_working(call: int, rules: Rules) -> list[Block]:
    enough = rules.calls[rules.rank(call) :]
    pairs = [each for each in enough if each % 11 == 0]
    plain = [each for each in enough if each % 11]
    chance, own = exact.at_least(call, rules), exact.exactly(call, rules) * exact.THROWS
    ways = 2 * len(plain) + len(pairs)
    kinds = [
        f"{counted(len(calls), kind)} ({listed(calls)})"
        for kind, calls in (("mixed throw", plain), ("pair", pairs))
        if calls
    ]
    return [
        "Two dice fall in 6 x 6 = 36 equally likely ways. A pair is 1 of them. A mixed throw is "
        "2, since either die can be the higher.",
        f"{call} or better is {' and '.join(kinds)}.",
        Table(
            [
                ["At least", f"(2 x {len(plain)} + {len(pairs)})/36 = {ways}/36 = {chance}"],
                ["Exactly", f"{own}/36 = {exact.exactly(call, rules)}"],
                ["Better", f"({ways} - {own})/36 = {exact.better(call, rules)}"],
                ["Rethrow", f"{chance} + {1 - chance} x {chance} = {exact.with_rethrow(chance)}"],
            ],
            align="l",
        ),
        "With a rethrow, either the first throw is enough, or it falls short and the second is.",
    ]


def what_if_working(
    situation: Situation, plans: Sequence[Plan], games: Sequence[Stakes]
) -> list[Block]:
    rules, call, rate = situation.rules, situation.call, situation.bluff_rate
    truth = what_if.dice_reach(situation, call)
    own = exact.exactly(call, rules) * exact.THROWS
    lies = (1 - truth.blind) * exact.THROWS if call == situation.had_to_make else 0
    blocks: list[Block] = [
        f"Of the 36 throws, a caller who looks says {call} truly with {own}, and as a lie with "
        f"{lies}. So it is true {own}/({own} + {lies}) = {truth.informed} of the time. Called "
        f"blind, it is true with {truth.blind * exact.THROWS} of the 36: {truth.blind}.",
        f"At a bluff rate of {rate}: {1 - rate} x {truth.informed} + {rate} x {truth.blind} = "
        f"{truth.chance(rate)}. A challenge wins otherwise: {1 - truth.chance(rate)}.",
    ]
    if situation.you_need and not situation.is_spree:
        blocks += call_working(situation.you_need, rules)
    for plan, game in zip(plans, games, strict=False):
        luck = what_if.luck_of(situation, plan).chance(rate)
        ends = map(situation.lives_after, (plan.lucky, plan.unlucky))
        good, bad = (",".join(map(str, lives)) for lives in ends)
        blocks.append(
            f"{plan_words(plan, situation).capitalize()}: the lives become {good} with chance "
            f"{luck}, and otherwise {bad}. With the chances that 'meier game' gives for those, you "
            f"win {luck} x {fraction(game.lucky)} + {1 - luck} x {fraction(game.unlucky)} = "
            f"{fraction(game.at(luck))}."
        )
    return blocks
