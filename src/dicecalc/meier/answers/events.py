"""Any event."""

from dicecalc.core.evidence import Proof
from dicecalc.core.words import counted
from dicecalc.document.chance import Asked, chance_answer, counting_words
from dicecalc.document.model import Document
from dicecalc.meier.answers import rules_used
from dicecalc.meier.odds.events import read_question, read_throws
from dicecalc.meier.rules import Rules

_METHOD = "Each throw is one of 36, and only the counts that the event names are kept."


def any_event(
    rules: Rules, event: str, given: str | None, throws: object, proof: Proof
) -> Document:
    count, question = read_throws(throws), read_question(rules, event, given, throws)
    found = proof.counted(question.counted, dice=2 * count)
    rolled = proof.rolls and question.simulate(found and found.spread, proof.rolls)
    table = f"That is for {counted(count, 'throw')}. Calls are compared by the ranking."
    answer = chance_answer(
        Asked(*question.said(), table), found and found.spread, rolled, rules_used(rules)
    )
    answer.data["throws"] = count
    if found and proof.explain:
        answer.working = counting_words(_METHOD, *found[1:])
    return answer
