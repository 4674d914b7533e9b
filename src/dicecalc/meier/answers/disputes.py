"""Answers that settle an argument: was the call legal, and who won."""

from dicecalc.core.words import counted
from dicecalc.document.model import Document
from dicecalc.meier.answers import named, rules_used
from dicecalc.meier.rules import Rules
from dicecalc.meier.situation import CALLER, YOU


def legality(last: int, call: int, rules: Rules) -> Document:
    goes_on = rules.rolls_after(last) or rules.passes_after(last)
    legal = goes_on and rules.may_follow(last, call, unshaken=True)
    reason = rules.ruling(last, call)
    if not goes_on:
        reason = f"At this table no call follows {named(last, rules)}."
    shaken = " after a shake" if rules.repeat_unshaken else ""
    least = rules.least_after(last) if rules.rolls_after(last) else None
    return Document(
        f"Legal: {call} may follow {last}" if legal else f"Not legal: {call} may not follow {last}",
        rules_used(rules),
        reason,
        [f"The lowest legal call{shaken} is {least}."] if least and not legal else [],
        data={"after": str(last), "call": str(call), "legal": legal, "reason": reason},
        holds=legal,
        explain=lambda: [_order(rules)],
    )


def verdict(call: int, throw: int, rules: Rules) -> Document:
    holds = rules.stands(call, throw)
    ((seat, lives),) = rules.losses(call, holds, CALLER, YOU).items()
    loser = "caller" if seat == CALLER else "challenger"
    way = "higher" if holds else "lower"
    ranks = "as called" if call == throw else f"which ranks {way}"
    return Document(
        f"{named(call, rules)} {'holds' if holds else 'fails'}: the {loser} loses "
        f"{counted(lives, 'life', 'lives')}",
        rules_used(rules),
        f"The dice show {named(throw, rules)}, {ranks}. The loser opens the next round.",
        data={
            "call": str(call),
            "dice": str(throw),
            "holds": holds,
            "loser": loser,
            "lives": lives,
        },
        explain=lambda: ["A call holds if the dice rank at least as high.", _order(rules)],
    )


def _order(rules: Rules) -> str:
    return f"The calls, from low to high: {' '.join(map(str, rules.calls))}."
