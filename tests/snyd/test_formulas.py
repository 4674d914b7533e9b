"""Reads each printed formula back, and evaluates it against the counting engine."""

from fractions import Fraction

import pytest
import sympy

from dicecalc import snyd

from terminal import answer, exact, refusal, run

x = sympy.Symbol("x")


def printed(options=""):
    forms = answer(f"snyd formula {options}")["formulas"]
    return {form["name"]: sympy.sympify(form["text"]) for form in forms}


def at(form, **values):
    return form.subs(values).doit()


def variance(face, most, **options):
    mean = snyd.mean(face, **options)
    return sum((k - mean) ** 2 * snyd.exactly(k, face, **options) for k in range(most + 1))


@pytest.mark.parametrize(
    ("face", "p"), [(1, Fraction(1, 6)), (2, Fraction(1, 3)), (6, Fraction(1, 3))]
)
@pytest.mark.parametrize("n", range(1, 7))
def test_the_general_formulas(n, face, p):
    forms = printed()
    plain = sympy.Poly(at(forms["cup"], n=n, p=p), x)
    suited = sympy.Poly(at(forms["cup_with_suites"], n=n, p=p, c=1 + (2 <= face <= n)), x)
    for q in range(n + 1):
        assert at(forms["at_least"], n=n, p=p, q=q) == snyd.at_least(q, face, dice=n)
    for k in range(n + 2):
        assert plain.nth(k) == snyd.exactly(k, face, dice=n)
        assert suited.nth(k) == snyd.exactly(k, face, others=[n], suites=True)
    assert at(forms["suite"], n=n) == snyd.exactly(n + 1, face, others=[n], suites=True)
    assert at(forms["mean"], n=n, p=p) == snyd.mean(face, dice=n)
    assert at(forms["variance"], n=n, p=p) == variance(face, n, dice=n)


@pytest.mark.parametrize("quantity", [2, 4, 7, 15, 16])
def test_a_bids_polynomial(quantity):
    form = printed(f"{quantity}x4 --hand 1446 --dice 16")["at_least"]
    assert at(form, p=Fraction(1, 3)) == snyd.at_least(quantity, 4, hand=1446, dice=16)
    assert at(form, p=Fraction(1, 6)) == snyd.at_least(
        quantity, 4, hand=4446, dice=16, jokers=False
    )


def test_a_table_with_suites():
    table, options = (
        "--hand 12_ --others 4,4 --suites",
        {"hand": "12_", "others": (4, 4), "suites": True},
    )
    forms = printed(f"5x3 {table}")
    assert (forms["mean"], forms["variance"]) == (
        snyd.mean(3, **options),
        variance(3, 14, **options),
    )
    assert exact(answer(f"snyd formula 5x3 {table}")["at_least"]) == snyd.at_least(5, 3, **options)


def test_latex_and_the_limit():
    assert r"\sum_{k=q}^{n}" in run("snyd formula --latex").out
    assert "100 dice" in refusal("snyd formula 3x4 --dice 101")


def test_the_binomial_sum_adds_up_to_the_chance():
    found = answer("snyd formula 3x4 --dice 6")
    (text,) = (form["text"] for form in found["formulas"] if form["name"] == "binomial_sum")
    assert sympy.sympify(text).doit().subs("p", sympy.Rational(1, 3)) == sympy.Rational(233, 729)
