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
    count, question = read_throws(throws), read_question(rules, event, given, throws)
    table = f"That is for {counted(count, 'throw')}. Calls are compared by the ranking."
    answer = chance_answer(question, proof, 2 * count, table, _METHOD, rules_used(rules), name)
    answer.data["throws"] = count
    return answer


def phrase_answer(rules: Rules, words: str, event: str, throws: object, proof: Proof) -> Document:
    if throws is None:
        return any_event(rules, event, None, None, proof, words)
    if read_phrase(words).denied:
        count = f'chance "throws({event}) >= 1" --throws {read_throws(throws)}'
        raise Unreadable(f"Is that once, or every time? For at least once, ask: {count}")
    once = f"{words}, at least once in {counted(read_throws(throws), 'throw')},"
    return any_event(rules, f"throws({event}) >= 1", None, throws, proof, once)
