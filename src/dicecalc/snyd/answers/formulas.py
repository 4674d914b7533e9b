"""The closed forms, as text or LaTeX."""

import re
from fractions import Fraction
from typing import NamedTuple

import sympy
from sympy import Expr

from dicecalc.core import limits
from dicecalc.core.dice import show_hand
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Code
from dicecalc.document.model import Document
from dicecalc.snyd.answers import rules_used, table_words
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.odds import formulas
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Cup, Situation

_LINE_WIDTH = 56


class Formula(NamedTuple):
    name: str  # in JSON
    meaning: str
    form: Expr


def closed_forms(bid: Bid | None, table: Situation | None, rules: Rules, latex: bool) -> Document:
    """The formulas for this table, or without one for any table."""
    face = bid.face if bid else rules.plain_faces[-1]
    reading = _die_chance(rules)
    if table:
        subject = str(bid) if bid else f"a bid on {face}s"
        reading += f" {table_words(table)}"
        found = _for_table(bid, face, table, rules)
    else:
        subject = "a bid"
        found = _general()
    if not rules.wilds:
        found = [formula for formula in found if "suite" not in formula.name]
    blocks: list[Block] = []
    records = []
    for name, meaning, form in found:
        in_latex = sympy.latex(form)
        blocks += [f"{meaning}:", Code([in_latex] if latex else _lines(form))]
        records.append({"name": name, "meaning": meaning, "text": str(form), "latex": in_latex})
    answer = Document(
        f"Closed forms for {subject}",
        rules_used(rules),
        reading,
        blocks,
        data={"formulas": records},
        records="formulas",
    )
    if bid and table:
        holds = sum(formulas.table_chances(table, face)[bid.quantity :], Fraction(0))
        answer.blocks.append(f"So {bid} holds {numbers.of_the_time(holds)}.")
        answer.data["at_least"] = holds
    return answer


def _die_chance(rules: Rules) -> str:
    said = f"A die counts with chance p = {formulas.die_chance(rules.plain_faces[-1], rules)}"
    for wild in rules.wilds:
        said += f", or {formulas.die_chance(wild, rules)} for a bid on {wild}s"
    return f"{said}."


def _general() -> list[Formula]:
    p = formulas.p
    n = formulas.n
    at_least = "The chance that at least q of n unseen dice count, without suites"
    cup = (
        "A cup of n dice, as a generating function: the coefficient of x^k is the chance that "
        "it counts k. For a table, multiply the cups"
    )
    suite = "The chance that a cup of n dice, up to 6, is a suite"
    return [
        Formula("at_least", at_least, formulas.tail()),
        Formula("mean", "Their mean count", formulas.mean(p)),
        Formula("variance", "Its variance", formulas.variance(p)),
        Formula("cup", cup, formulas.plain_cup(p, n)),
        Formula("suite", suite, formulas.suite_chance(n)),
        Formula(
            "cup_with_suites",
            "The cup with suites. c is what the dice 1 to n would otherwise count, with jokers",
            formulas.plain_cup(p, n) + formulas.suite_shift(n, n, formulas.c),
        ),
    ]


def _for_table(bid: Bid | None, face: int, table: Situation, rules: Rules) -> list[Formula]:
    limits.FORMULA_DICE.check(table.dice)
    forms = _at_least(bid, table, rules) if bid and not rules.suites else []
    functions = {cup: formulas.cup_function(cup, face, rules) for cup in table.cups}
    whole = sympy.prod(functions[cup] for cup in table.cups)
    forms += [
        Formula("mean", "The mean count", formulas.mean_of(whole)),
        Formula("variance", "Its variance", formulas.variance_of(whole)),
    ]
    for cup, function in functions.items():
        words = f"{_name(cup, table)}: the coefficient of x^k is the chance to count k"
        shown = sympy.factor_terms(sympy.expand(function)) if rules.suites else function
        forms.append(Formula("cup", words, shown))
        if rules.allows_suite(cup.size) and not cup.seen:
            suite = formulas.suite_chance(cup.size)
            forms.append(Formula("suite", "The chance that it is a suite", suite))
    return forms


def _at_least(bid: Bid, table: Situation, rules: Rules) -> list[Formula]:
    """The chance of the bid in two forms. They hold only where dice count one by one."""
    lacking = bid.quantity - rules.count_singly(table.own.seen, bid.face)
    need = max(lacking, 0)
    words = f"The chance that at least {need} of {counted(table.unseen, 'die', 'dice')} count, in p"
    binomial = formulas.tail().subs({formulas.q: need, formulas.n: table.unseen})
    return [
        Formula("at_least", words, formulas.tail_polynomial(lacking, table.unseen)),
        Formula("binomial_sum", "The same, as a binomial sum", binomial),
    ]


def _name(cup: Cup, table: Situation) -> str:
    if cup.seen:
        return f"Your hand, {show_hand(table.hand)}"
    return f"A cup of {cup.size}" if table.split_known else "The unseen dice"


def _lines(form: Expr) -> list[str]:
    """A formula as lines that are broken between its terms."""
    lines = [""]
    for term in re.split(" (?=[-+] )", str(form).replace("**", "^")):
        if lines[-1] and len(lines[-1]) + len(term) >= _LINE_WIDTH:
            lines.append("")
        lines[-1] = f"{lines[-1]} {term}".strip()
    return lines
