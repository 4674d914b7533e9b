"""Nothing but the rules knows which face is wild: here 6s are, with the 1s or in their place."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import pytest

from dicecalc.core.evidence import Proof
from dicecalc.render import render
from dicecalc.snyd.answers.events import any_event
from dicecalc.snyd.answers.handout import snyd_handout
from dicecalc.snyd.answers.sheet import snyd_sheet
from dicecalc.snyd.odds import exact, formulas
from dicecalc.snyd.play.card import turn
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.seat import Seat


def with_wild(faces, **options):
    @dataclass(frozen=True, kw_only=True)
    class Wild(Rules):
        @property
        def wilds(self):
            return faces if self.has_jokers else ()

    return Wild(**options)


def count(dice, face, wilds):
    return sum(die == face or (die in wilds and face not in wilds) for die in dice)


ROLLS = list(product(range(1, 7), repeat=4))


@pytest.mark.parametrize("wilds", [(6,), (1, 6)])
def test_counting_closed_forms_and_events_are_brute_force(wilds):
    table = read_situation(with_wild(wilds), dice=4)
    for face in range(1, 7):
        true = Fraction(sum(count(dice, face, wilds) >= 1 for dice in ROLLS), len(ROLLS))
        assert exact.table_tally(table, face).at_least(1) == true
        assert sum(formulas.table_chances(table, face)[1:]) == true
    best = sum(max(count(dice, face, wilds) for face in range(1, 7)) >= 3 for dice in ROLLS)
    assert any_event(table, "best >= 3", None, Proof()).data["chance"] == Fraction(best, len(ROLLS))


@pytest.mark.parametrize("wilds", [(6,), (1, 6)])
@pytest.mark.parametrize("last", ["2x3", "2x6"])
def test_the_closed_forms_read_a_bidder_with_suites(wilds, last):
    rules = with_wild(wilds, suites=True)
    table = read_situation(rules, hand="16", others=(3, 2), history=last, bidder="best-face")
    for face in range(1, 7):
        tally = exact.table_tally(table, face)
        closed = formulas.table_chances(table, face)
        assert closed == [tally.exactly(n) for n in range(len(closed))]


@pytest.mark.parametrize(
    ("wilds", "names", "plain"), [((6,), "6s", "1s to 5s"), ((1, 6), "1s and 6s", "2s to 5s")]
)
def test_the_sheet_the_card_and_the_handout_name_the_wild_faces(wilds, names, plain):
    rules = with_wild(wilds)
    said = " ".join(render(snyd_sheet(3, 2, rules, "Snyd"), "text").split())
    for words in (
        f"Never bid {names}.",
        f"Bids on {plain}",
        f"Bids on {names}",
        "lowest bid on 5s",
    ):
        assert words in said
    assert f"Rules: {names} are jokers" in said
    assert f"{names} are jokers" in render(snyd_handout(3, 2, rules, "Snyd"), "markdown")
    assert str(turn(Seat((6,), (1, 1), (), rules)).move) == "1x5"
