"""Any event, and the patterns of one cup."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from dicecalc.core.evidence import Proof
from dicecalc.core.words import listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Chance, Table
from dicecalc.document.chance import chance_answer
from dicecalc.document.model import Document
from dicecalc.document.ties import leaders
from dicecalc.snyd.answers import assuming, reading, rules_used, table_data
from dicecalc.snyd.odds import patterns
from dicecalc.snyd.odds.events import read_question
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Situation

_METHOD = (
    "Only the counts that the event names are kept. A cup that matters as a whole is gone through "
    "hand by hand, and the other dice face by face."
)


def any_event(
    situation: Situation, event: str, given: str | None, proof: Proof, name: str = ""
) -> Document:
    question = read_question(situation, event, given)
    rules = rules_used(situation.rules)
    answer = chance_answer(
        question, proof, situation.unseen, reading(situation), _METHOD, rules, name
    )
    answer.data |= table_data(situation)
    answer.assumptions = assuming(situation)
    return answer


def cup_patterns(each: int, players: int, rules: Rules) -> Document:
    found = patterns.chances(each, rules)
    if rules.wilds:
        keys = ["as_they_lie", "with_jokers", "anyone_as_they_lie", "anyone_with_jokers"]
        header = ["Plain", "Wild", "Any, plain", "Any, wild"]
        about_jokers = " Plain is as the dice lie; wild has jokers join the largest group."
    else:
        keys = ["as_they_lie", "anyone_as_they_lie"]
        header = ["One cup", "Any"]
        about_jokers = ""
    records: list[dict[str, object]] = []
    rows: list[list[Cell]] = []
    for name, one_cup in found.items():
        chances = [*one_cup, *(patterns.anyone(chance, players) for chance in one_cup)]
        rows.append([name.capitalize(), *map(Chance, chances)])
        records.append({"pattern": name} | dict(zip(keys, chances, strict=True)))
    ranked = {name: found[name][-1] for name in found if name not in patterns.APART}
    return Document(
        f"A cup of {each} most often makes {_commonest(ranked, rules)}",
        rules_used(rules),
        "A cup counts as the best that it makes, as in poker. Those from a suite down come "
        f"on top of that.{about_jokers} 'Any' is for at least one cup among {players}.",
        [Table(rows, ["", *header])],
        data={"each": each, "players": players, "patterns": records},
        records="patterns",
        explain=lambda: [
            f"Each of the {6**each:,} rolls of one cup is sorted into its pattern. If one cup has "
            f"it with chance p, then anyone has it with chance 1 - (1 - p)^{players}."
        ],
        roll=partial(patterns.roll, each, rules),
    )


def _commonest(chances: Mapping[str, Fraction], rules: Rules) -> str:
    """The likeliest of the patterns, with its chance."""
    names = leaders(chances)
    jokers = " with jokers" if rules.wilds else ""
    said = f"{listed(names, 'or')}{jokers}: {numbers.percent(chances[names[0]])}"
    return f"{said} each" if len(names) > 1 else said
