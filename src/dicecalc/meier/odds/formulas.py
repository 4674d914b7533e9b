"""Closed forms, in sympy. They read the ranking, but never ask the referee or count throws."""

from fractions import Fraction

import sympy
from sympy import Expr

from dicecalc.meier.rules import Rules


def throw_chances(rules: Rules) -> list[Fraction]:
    """Each call's chance, low to high: a coefficient of ((d1 + ... + d6) / 6)**2."""
    faces = sympy.symbols("d1:7")
    throws = sympy.Poly((sum(faces) / 6) ** 2, *faces)
    terms = (faces[call // 10 - 1] * faces[call % 10 - 1] for call in rules.calls)
    return [Fraction(str(throws.coeff_monomial(term))) for term in terms]


def with_rethrow(one_throw: Fraction | Expr) -> Expr:
    return 1 - (1 - sympy.S.One * one_throw) ** 2


def call_is_true(rules: Rules, call: int, had_to_make: int, bluff_rate: Fraction) -> Fraction:
    """Bayes's rule for a caller who lies by the least, mixed with a blind one."""
    chances = throw_chances(rules)
    rank = rules.calls.index(call)
    lies = sum(chances[:rank]) if call == had_to_make else 0
    looked = sympy.S(chances[rank]) / (chances[rank] + lies)
    blind = sum(chances[rank:])
    return Fraction(str((1 - bluff_rate) * looked + bluff_rate * blind))
