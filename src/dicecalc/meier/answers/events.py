"""Any event."""

from dicecalc.core.errors import Unreadable
from dicecalc.core.evidence import Proof
from dicecalc.core.phrases import read_phrase
from dicecalc.core.words import counted
from dicecalc.document.chance import chance_answer
from dicecalc.document.model import Document
from dicecalc.meier.answers import rules_used
from dicecalc.meier.odds.events import read_question, read_throws
from dicecalc.meier.rules import Rules

_METHOD = "Each throw is one of 36, and only the counts that the event names are kept."


def any_event(
    rules: Rules, event: str, given: str | None, throws: object, proof: Proof, name: str = ""
) -> Document:
    count = read_throws(throws)
    question = read_question(rules, event, given, throws)
    table = f"That is for {counted(count, 'throw')}. Calls are compared by the ranking."
    answer = chance_answer(question, proof, 2 * count, table, _METHOD, rules_used(rules), name)
    answer.data["throws"] = count
    return answer


def phrase_answer(rules: Rules, words: str, event: str, throws: object, proof: Proof) -> Document:
    if throws is None:
        return any_event(rules, event, None, None, proof, words)
    count = read_throws(throws)
    at_least_once = f"throws({event}) >= 1"
    if read_phrase(words).denied:
        command = f'chance "{at_least_once}" --throws {count}'
        raise Unreadable(f"Is that once, or every time? For at least once, ask: {command}")
    name = f"{words}, at least once in {counted(count, 'throw')},"
    return any_event(rules, at_least_once, None, throws, proof, name)
