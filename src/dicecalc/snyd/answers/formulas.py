"""The closed forms, as text or LaTeX."""

import re
from fractions import Fraction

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

# A formula's name in JSON, what it is, and the formula.
Formula = tuple[str, str, Expr]


def closed_forms(bid: Bid | None, table: Situation | None, rules: Rules, latex: bool) -> Document:
    usual = rules.plain_faces[-1]
    face = bid.face if bid else usual
    forms = _for_table(bid, face, table, rules) if table else _general()
    forms = [form for form in forms if rules.wilds or "suite" not in form[0]]
    blocks: list[Block] = []
    for _, words, form in forms:
        blocks += [f"{words}:", Code([sympy.latex(form)] if latex else _lines(form))]
    chance = f"A die counts with chance p = {formulas.die_chance(usual, rules)}"
    for wild in rules.wilds:
        chance += f", or {formulas.die_chance(wild, rules)} for a bid on {wild}s"
    answer = Document(
        f"Closed forms for {bid or f'a bid on {face}s'}" if table else "Closed forms for a bid",
        rules_used(rules),
        f"{chance}. {table_words(table) if table else ''}".strip(),
        blocks,
        data={
            "formulas": [
                {"name": name, "meaning": words, "text": str(form), "latex": sympy.latex(form)}
                for name, words, form in forms
            ]
        },
        records="formulas",
    )
    if bid and table:
        holds = sum(formulas.table_chances(table, face)[bid.quantity :], Fraction(0))
        answer.blocks.append(f"So {bid} holds {numbers.of_the_time(holds)}.")
        answer.data["at_least"] = holds
    return answer


def _general() -> list[Formula]:
    p, n = formulas.p, formulas.n
    at_least = "The chance that at least q of n unseen dice count, without suites"
    return [
        ("at_least", at_least, formulas.tail()),
        ("mean", "Their mean count", formulas.mean(p)),
        ("variance", "Its variance", formulas.variance(p)),
        (
            "cup",
            "A cup of n dice, as a generating function: the coefficient of x^k is the chance that "
            "it counts k. For a table, multiply the cups",
            formulas.plain_cup(p, n),
        ),
        ("suite", "The chance that a cup of n dice, up to 6, is a suite", formulas.suite_chance(n)),
        (
            "cup_with_suites",
            "The cup with suites. c is what the dice 1 to n would otherwise count, with jokers",
            formulas.plain_cup(p, n) + formulas.suite_shift(n, n, formulas.c),
        ),
    ]


def _for_table(bid: Bid | None, face: int, table: Situation, rules: Rules) -> list[Formula]:
    limits.FORMULA_DICE.check(table.dice)
    forms: list[Formula] = []
    if bid and not rules.suites:
        need = bid.quantity - rules.count_singly(table.own.seen, face)
        dice = counted(table.unseen, "die", "dice")
        words = f"The chance that at least {max(need, 0)} of {dice} count"
        forms.append(("at_least", f"{words}, in p", formulas.tail_polynomial(need, table.unseen)))
        binomial = formulas.tail().subs({formulas.q: max(need, 0), formulas.n: table.unseen})
        forms.append(("binomial_sum", "The same, as a binomial sum", binomial))
    functions = {cup: formulas.cup_function(cup, face, rules) for cup in table.cups}
    whole = sympy.prod(functions[cup] for cup in table.cups)
    forms += [
        ("mean", "The mean count", formulas.mean_of(whole)),
        ("variance", "Its variance", formulas.variance_of(whole)),
    ]
    for cup, function in functions.items():
        words = f"{_name(cup, table)}: the coefficient of x^k is the chance to count k"
        shown = sympy.factor_terms(sympy.expand(function)) if rules.suites else function
        forms.append(("cup", words, shown))
        if rules.allows_suite(cup.size) and not cup.seen:
            suite = formulas.suite_chance(cup.size)
            forms.append(("suite", "The chance that it is a suite", suite))
    return forms


def _name(cup: Cup, table: Situation) -> str:
    if cup.seen:
        return f"Your hand, {show_hand(table.hand)}"
    return f"A cup of {cup.size}" if table.split_known else "The unseen dice"


def _lines(form: Expr, width: int = 56) -> list[str]:
    """Broken between terms."""
    lines = [""]
    for term in re.split(" (?=[-+] )", str(form).replace("**", "^")):
        if lines[-1] and len(lines[-1]) + len(term) >= width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {term}".strip()
    return lines
