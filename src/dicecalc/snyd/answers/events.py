"""Any event, and the patterns of one cup."""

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
    question, rules = read_question(situation, event, given), rules_used(situation.rules)
    answer = chance_answer(
        question, proof, situation.unseen, reading(situation), _METHOD, rules, name
    )
    answer.data |= table_data(situation)
    answer.assumptions = assuming(situation)
    return answer


def cup_patterns(each: int, players: int, rules: Rules) -> Document:
    found = patterns.chances(each, rules)
    ways = ["as_they_lie", "with_jokers"] if rules.wilds else ["as_they_lie"]
    records: list[dict[str, object]] = []
    rows: list[list[Cell]] = []
    for name, chances in found.items():
        anyone = [patterns.anyone(chance, players) for chance in chances]
        rows.append([name.capitalize(), *map(Chance, (*chances, *anyone))])
        keys = [*ways, *(f"anyone_{way}" for way in ways)]
        records.append({"pattern": name} | dict(zip(keys, [*chances, *anyone], strict=True)))
    commonest = leaders({name: found[name][-1] for name in found if name not in patterns.APART})
    header = ["Plain", "Wild", "Any, plain", "Any, wild"] if rules.wilds else ["One cup", "Any"]
    jokers = (
        " Plain is as the dice lie; wild has jokers join the largest group." if rules.wilds else ""
    )
    return Document(
        f"A cup of {each} most often makes {listed(commonest, 'or')}"
        f"{' with jokers' if rules.wilds else ''}: {numbers.percent(found[commonest[0]][-1])}"
        f"{' each' if len(commonest) > 1 else ''}",
        rules_used(rules),
        f"A cup counts as the best that it makes, as in poker. Those from a suite down come "
        f"on top of that.{jokers} 'Any' is for at least one cup among {players}.",
        [Table(rows, ["", *header])],
        data={"each": each, "players": players, "patterns": records},
        records="patterns",
        explain=lambda: [
            f"Each of the {6**each:,} rolls of one cup is sorted into its pattern. If one cup has "
            f"it with chance p, then anyone has it with chance 1 - (1 - p)^{players}."
        ],
        roll=partial(patterns.roll, each, rules),
    )
