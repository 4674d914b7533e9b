"""Closed forms, in sympy. They ask the rules which faces are wild, but count for themselves."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import sympy
from sympy import Expr, Rational, factorial

from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Clue, Cup, Situation

x, p = sympy.symbols("x p")
n, q, c, k = sympy.symbols("n q c k", integer=True, positive=True)


def _wanted(face: int, rules: Rules) -> set[int]:
    """What a die may show to count."""
    return {face} if face in rules.wilds else {face, *rules.wilds}


def die_chance(face: int, rules: Rules) -> Expr:
    return Rational(len(_wanted(face, rules)), 6)


def cup_function(cup: Cup, face: int, rules: Rules) -> Expr:
    """The generating function: the coefficient of x**k is the chance that the cup counts k."""
    wanted = _wanted(face, rules)
    held = sum(die in wanted for die in cup.seen)
    plain = x**held * plain_cup(die_chance(face, rules), cup.unseen)
    suite = set(range(1, cup.size + 1))
    open_to_suite = len(suite.intersection(cup.seen)) == len(cup.seen)
    if not (rules.suites and rules.shortest_suite <= cup.size <= 6 and open_to_suite):
        return plain
    return plain + suite_shift(cup.size, cup.unseen, len(wanted & suite))


def plain_cup(chance: Expr, dice: int | Expr) -> Expr:
    return (1 - chance + chance * x) ** dice


def suite_shift(size: int | Expr, unseen: int | Expr, usual: int | Expr) -> Expr:
    """The rolls that complete a suite move from their usual count up to one more than the cup."""
    return suite_chance(unseen) * (x ** (size + 1) - x**usual)


def tail() -> Expr:
    """The chance that at least q of n dice count."""
    return sympy.Sum(sympy.binomial(n, k) * p**k * (1 - p) ** (n - k), (k, q, n))


def tail_polynomial(need: int, dice: int) -> Expr:
    """The tail multiplied out, by inclusion and exclusion."""
    if need <= 0:
        return sympy.S.One
    choose = sympy.binomial
    terms = (
        (-1) ** (j - need) * choose(j - 1, need - 1) * choose(dice, j) * p**j
        for j in range(need, dice + 1)
    )
    return sympy.Add(*terms)


def mean_of(function: Expr) -> Expr:
    return function.diff(x).subs(x, 1)


def variance_of(function: Expr) -> Expr:
    return sympy.factor(function.diff(x, 2).subs(x, 1) + mean_of(function) - mean_of(function) ** 2)


def mean(chance: Expr) -> Expr:
    """The mean count among n dice, if each counts with this chance."""
    return mean_of(plain_cup(chance, n))


def variance(chance: Expr) -> Expr:
    # By way of c, so that it reads p*(1 - p) and not -p*(p - 1).
    return variance_of(plain_cup(chance, n)).subs(p - 1, -c).subs(c, 1 - p)


def is_identity(one: Expr, other: Expr) -> bool:
    """Whether two polynomials are equal for every value of their symbols."""
    return bool(sympy.expand(one - other) == 0)


def suite_chance(dice: int | Expr) -> Expr:
    return factorial(dice) / sympy.Integer(6) ** dice


def _is_suite(shown: Sequence[int], rules: Rules) -> bool:
    """`shown` is how many of a cup's dice show each face."""
    size = sum(shown)
    return rules.suites and size >= rules.shortest_suite and list(shown[:size]) == [1] * size


def _counted(shown: Sequence[int], face: int, rules: Rules) -> int:
    if _is_suite(shown, rules):
        return sum(shown) + 1
    return sum(shown[die - 1] for die in _wanted(face, rules))


def _share(shown: Sequence[int], named: int, clue: Clue) -> Expr | int:
    """How far a cup fits a clue about the face that was named."""
    if clue.likelihoods:
        hand = tuple(die for die, times in enumerate(shown, start=1) for _ in range(times))
        return clue.weight(hand)
    if clue.has is not None:
        return int(clue.fits(_counted(shown, named, clue.rules)))
    if _is_suite(shown, clue.rules):  # which is all jokers
        shown = [int(die in clue.rules.wilds) for die in range(1, 7)]
    rivals = [shown[rival - 1] for rival in clue.rivals]
    most = max(rivals)
    return Rational(int(shown[named - 1] == most), rivals.count(most))


def clue_function(cup: Cup, clue: Clue, face: int, rules: Rules) -> Expr:
    """As cup_function, from the terms of (d1 + ... + d6)**size that fit the clue."""
    named = clue.face or face
    dice = sympy.symbols("d1:7")
    function = sympy.Integer(0)
    for shown, ways in sympy.Poly(sum(dice) ** cup.size, *dice).terms():
        function += ways * _share(shown, named, clue) * x ** _counted(shown, face, rules)
    rate = Rational(clue.bluff_rate)
    return (1 - rate) * function / function.subs(x, 1) + rate * cup_function(cup, face, rules)


def table_chances(situation: Situation, face: int) -> list[Fraction]:
    """The chance of each count: the coefficients of the product of the cups' functions."""
    rules = situation.rules
    if rules.jokers_until_bid and any(bid.face in rules.wilds for bid in situation.bids):
        rules = replace(rules, jokers=False)
    product = sympy.Poly(1, x, domain="QQ")
    for cup in situation.cups:
        if cup.clue:
            function = clue_function(cup, cup.clue, face, rules)
        else:
            function = cup_function(cup, face, rules)
        product *= sympy.Poly(function, x, domain="QQ")
    return [Fraction(int(each.p), int(each.q)) for each in reversed(product.all_coeffs())]
