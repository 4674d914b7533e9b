"""Each Meier question's answer, as a document."""

from dicecalc.document.model import RulesUsed
from dicecalc.meier.notation import (
    CONCEDE,
    LIFT,
    PASS,
    PAY,
    PEEK,
    RETHROW,
    ROLL,
    ROLL_BLIND,
    Choice,
    Said,
)
from dicecalc.meier.rules import RULEBOOK, Rules
from dicecalc.meier.seat import Seat
from dicecalc.meier.situation import Luck, Plan, Situation


def rules_used(rules: Rules) -> RulesUsed:
    return RulesUsed(rules.describe(), RULEBOOK.values(rules))


def named(call: int, rules: Rules) -> str:
    return f"{call} ({rules.name(call)})" if rules.name(call) else str(call)


def move_words(move: Choice, seat: Seat) -> str:
    if isinstance(move, int):
        return f"say {move}"
    if isinstance(move, Said):
        how = {PASS: "pass it on unshaken as", RETHROW: "rethrow blind and say"}
        return f"{how.get(move.after, 'roll blind and say')} {move.call}"
    return {
        LIFT: "lift the cup",
        ROLL: "trust and roll" if seat.last else "roll and look",
        ROLL_BLIND: "roll blind",
        RETHROW: f"rethrow blind and say {seat.least}",
        PEEK: "peek, and pass it on",
        PASS: "pass it on unshaken",
        PAY: "pay a life",
        CONCEDE: "concede a life",
    }[move]


def command(rules: Rules, words: str) -> str:
    preset, *flags = RULEBOOK.words(rules)
    return " ".join(["dicecalc", preset, words, *flags])


def plan_words(plan: Plan, situation: Situation) -> str:
    need = situation.you_need
    if isinstance(plan.move, int):
        return f"lie, and say {need}" if plan.luck is Luck.NO_HOPE else f"say {plan.move}"
    if situation.have:
        return f"rethrow blind and say {need}"
    if plan.if_next:
        return (
            "pay, and the rest pay too"
            if plan.if_next == "pays"
            else "pay, and the next challenges"
        )
    return {
        LIFT: "challenge" if situation.may_pay else "lift the cup",
        ROLL: "trust, as the last to accept"
        if situation.is_last_to_accept
        else "trust and roll once",
        RETHROW: "trust, and rethrow if too low",
        PASS: f"pass it on unshaken as {need}",
        PAY: "pay a life",
        CONCEDE: "concede a life",
    }[plan.move]
