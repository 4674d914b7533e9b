"""Each Meier question's answer, as a document."""

from dicecalc.document.model import RulesUsed
from dicecalc.meier.rules import RULEBOOK, Rules


def rules_used(rules: Rules) -> RulesUsed:
    return RulesUsed(rules.describe(), RULEBOOK.values(rules))


def named(call: int, rules: Rules) -> str:
    return f"{call} ({rules.name(call)})" if rules.name(call) else str(call)
