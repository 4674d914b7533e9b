"""Each Meier question's answer, as a document."""

from dicecalc.document.model import RulesUsed
from dicecalc.meier.notation import Act, Choice, Said
from dicecalc.meier.rules import RULEBOOK, Rules
from dicecalc.meier.seat import Seat
from dicecalc.meier.situation import Luck, Plan, Situation


def rules_used(rules: Rules) -> RulesUsed:
    return RulesUsed(rules.describe(), RULEBOOK.values(rules))


def named(call: int, rules: Rules) -> str:
    return f"{call} ({rules.name(call)})" if rules.name(call) else str(call)


def move_words(move: Choice, seat: Seat) -> str:
    if isinstance(move, int):
        return f"pass it on unshaken as {move}" if seat.peek else f"say {move}"
    if isinstance(move, Said):
        how = {Act.PASS: "pass it on unshaken as", Act.RETHROW: "rethrow blind and say"}
        return f"{how.get(move.after, 'roll blind and say')} {move.call}"
    if move == Act.ROLL and seat.peek:
        return "shake, and look"
    return {
        Act.LIFT: "lift the cup",
        Act.ROLL: "trust and roll" if seat.last else "roll and look",
        Act.ROLL_BLIND: "roll blind",
        Act.RETHROW: f"rethrow blind and say {seat.least}",
        Act.PEEK: "trust and peek",
        Act.PASS: "pass it on unshaken",
        Act.PAY: "pay a life",
        Act.CONCEDE: "concede a life",
    }[move]


def plan_words(plan: Plan, situation: Situation) -> str:
    need = situation.you_need
    if isinstance(plan.move, int):
        return f"lie, and say {need}" if plan.luck is Luck.NO_HOPE else f"say {plan.move}"
    if situation.have:
        return f"rethrow blind and say {need}"
    if plan.if_next:
        then = "the rest pay too" if plan.if_next == "pays" else "the next challenges"
        return f"pay, and {then}"
    if plan.move == Act.ROLL and situation.is_last_to_accept:
        return "trust, as the last to accept"
    return {
        Act.LIFT: "challenge" if situation.may_pay else "lift the cup",
        Act.ROLL: "trust and roll once",
        Act.RETHROW: "trust, and rethrow if too low",
        Act.PASS: f"pass it on unshaken as {situation.pass_needs}",
        Act.PAY: "pay a life",
        Act.CONCEDE: "concede a life",
    }[plan.move]
