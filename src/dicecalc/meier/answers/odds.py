"""The odds of one call and of all 21, and working that can be redone on paper."""

from fractions import Fraction
from functools import partial

from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chance, Ladder, Table
from dicecalc.document.model import Document
from dicecalc.meier.answers import named, rules_used
from dicecalc.meier.notation import PAIRS
from dicecalc.meier.odds import exact
from dicecalc.meier.odds.crosscheck import roll_calls
from dicecalc.meier.rules import Rules


def call_odds(call: int, rules: Rules) -> Document:
    chance = exact.at_least(call, rules)
    twice = exact.with_rethrow(chance)
    rows: list[list[Cell]] = [
        _fact(f"{call} or better", chance),
        _fact(f"Exactly {call}", exact.exactly(call, rules)),
        _fact(f"Better than {call}", exact.better(call, rules)),
        # As a bet, 169 to 155 would tell a player nothing.
        ["With a blind rethrow", Chance(twice), numbers.fraction(twice) if twice < 1 else "", ""],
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
        answer.blocks.append(_to_beat(call, rules))
    return _finished(answer, call, rules)


def _to_beat(call: int, rules: Rules) -> str:
    need = rules.least_after(call)
    shaken = " after a shake" if rules.repeat_unshaken else ""
    if not need:
        return f"Nothing beats {call}, so no call can follow it{shaken}."
    better = exact.better(call, rules)
    chance = numbers.in_full(better)
    if rules.moves.rethrow:
        chance += f", or {numbers.percent(exact.with_rethrow(better))} with a blind rethrow"
    return f"To follow {call}{shaken} you must beat it: {need} or better is {chance}."


def every_call(rules: Rules) -> Document:
    by_position = exact.middle_by_position(rules)
    by_chance = exact.middle_by_chance(rules)
    rows = [_call_row(call, rules) for call in reversed(rules.calls)]
    answer = Document(
        f"{by_position} is halfway up the list; {by_chance} is the highest even bet",
        rules_used(rules),
        f"{_call_names(rules)} The highest call comes first.",
        [
            Table(rows, ["Call", "Exactly", "At least", "Chance", "Better", "Rethrow"]),
            f"There are ten calls on either side of {by_position}. The highest that you throw at "
            f"least half the time is {by_chance}. Rethrow is the chance of at least that call if "
            "you may look and throw again blind.",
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


def _call_names(rules: Rules) -> str:
    named_calls = filter(rules.name, reversed(rules.calls))
    return " ".join(f"{call} is {rules.name(call)}." for call in named_calls)


def _call_row(call: int, rules: Rules) -> list[Cell]:
    chance = exact.at_least(call, rules)
    return [
        call,
        numbers.out_of(exact.exactly(call, rules), exact.THROWS),
        numbers.out_of(chance, exact.THROWS),
        Chance(chance),
        Chance(exact.better(call, rules)),
        Chance(exact.with_rethrow(chance)),
    ]


def _middle_notes(rules: Rules) -> dict[int, str]:
    by_position = exact.middle_by_position(rules)
    by_chance = exact.middle_by_chance(rules)
    if by_position == by_chance:
        return {by_position: "middle both ways"}
    return {by_position: "middle by position", by_chance: "middle by chance"}


def ladder(rules: Rules, asked: int | None = None) -> Ladder:
    """It marks the call that was asked for, or else the two middles."""
    notes = _middle_notes(rules)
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
    """Adds the rolling and the working, both for this call."""
    if not rules.moves.rethrow:
        answer.blocks.append("This table has no rethrow; that figure is for comparison.")
    answer.roll = partial(roll_calls, call, rules)
    answer.explain = lambda: [*preface, *call_working(call, rules)]
    return answer


def _fact(name: str, chance: Fraction) -> list[Cell]:
    return [name, Chance(chance), numbers.out_of(chance, exact.THROWS), numbers.fair_bet(chance)]


def call_record(call: int, rules: Rules) -> dict[str, object]:
    chance = exact.at_least(call, rules)
    better = exact.better(call, rules)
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
    pairs = [each for each in enough if each in PAIRS]
    plain = [each for each in enough if each not in PAIRS]
    chance = exact.at_least(call, rules)
    own = exact.exactly(call, rules) * exact.THROWS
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
