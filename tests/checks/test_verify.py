"""Plants faults, and sees that the cross-checks find them."""

from fractions import Fraction
from math import comb

import pytest

from dicecalc.checks.houses import BOOKS
from dicecalc.checks.variants import each_rule, snyd_countings
from dicecalc.core.tally import Tally
from dicecalc.meier.odds import exact as meier_odds
from dicecalc.snyd.odds import exact
from dicecalc.snyd.rules import Rules

from terminal import answer, run

VERIFY = "verify --simulate 5000 --seed 1"


@pytest.fixture(autouse=True)
def _no_fault_outlives_its_test():
    caches = (exact.cup_tally, exact._whole_cups, exact._weighted_hands, meier_odds.throw_tally)

    def forget():
        for cached in caches:
            cached.cache_clear()

    forget()
    yield
    forget()


def third_or_better(need, dice):
    return Fraction(sum(comb(dice, k) * 2 ** (dice - k) for k in range(need, dice + 1)), 3**dice)


def roads_that_object():
    return {fault["road"] for fault in answer(VERIFY, code=1)["faults"]}


@pytest.mark.slow
def test_the_three_roads_agree():
    report = answer("verify --seed 1")
    assert report["holds"] and report["faults"] == []
    assert all(group["closed_forms"] and group["rolled"] for group in report["groups"])


def test_a_wrong_weight(monkeypatch):
    hands = exact.hands
    monkeypatch.setattr(exact, "hands", lambda size: ((hand, 1) for hand, _ in hands(size)))
    assert roads_that_object() == {"closed form", "rolling"}


@pytest.mark.slow
def test_a_pair_as_likely_as_any_call(monkeypatch):
    monkeypatch.setattr(meier_odds, "throw_tally", lambda rules: Tally([1] * 21))
    assert roads_that_object() == {"closed form", "rolling"}


@pytest.mark.slow
def test_a_joker_counted_twice_by_the_referee(monkeypatch):
    monkeypatch.setattr(Rules, "matching", lambda self, face: (1, face))
    assert "closed form" in roads_that_object()


@pytest.mark.slow
def test_an_off_by_one_tail(monkeypatch):
    monkeypatch.setattr(
        Tally, "at_least", lambda self, k: Fraction(sum(self.ways[k + 1 :]), self.total)
    )
    assert roads_that_object() == {"closed form", "rolling"}


@pytest.mark.slow
def test_an_off_by_one_tail_in_tables_alone(monkeypatch):
    tails = Tally.tails
    monkeypatch.setattr(Tally, "tails", lambda self: [*tails(self)[1:], 0])
    assert roads_that_object() == {"closed form", "rolling"}


def test_a_simulation_sees_a_fault_that_leaves_the_bid_asked_about_right(monkeypatch):
    monkeypatch.setattr(exact, "table_tally", lambda *_: Tally([4, 3, 2]))  # truly 4, 4, 1
    line = "snyd 1x4 --dice 2 --simulate 1e4 --seed 1"
    rolled = answer(line, code=1)["simulation"]
    assert rolled["low"] < 5 / 9 < rolled["high"] and rolled["agrees"] is False
    assert "DISAGREE" in run(line).out


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("meier 62", Fraction(4, 9)),
        ("meyer ranks", Fraction(1, 2)),
        ("snyd 7x4 --hand 1446 --others 4,4,4 --suites", Fraction(109435, 177147)),
        ("snyd 3x4 --hand 1446 --dice 4", 1),
        ("snyd 40x1 --dice 40", Fraction(1, 6**40)),
        ("snyd 350x2 --dice 1000", third_or_better(350, 1000)),
        # The 6 in hand, the bidder's one, and any of the three dice left: 3x6.
        ("snyd table --hand 6 --others 1,3 --bidder-has 1", Fraction(19, 27)),
        # 6x4: the bidder's four, and two of the other nine.
        ("snyd raises 5x4 --others 4,9 --bidder-has 4", third_or_better(2, 9)),
        ("snyd convert 1x1 --hand 55 --dice 4", Fraction(11, 36)),
    ],
)
def test_every_odds_command_simulates_and_a_seed_repeats(line, chance):
    first = answer(f"{line} --simulate 2e4 --seed 7")
    rolled = first["simulation"]
    assert (rolled["trials"], rolled["seed"], rolled["agrees"]) == (20_000, 7, True)
    assert rolled["low"] <= chance <= rolled["high"] < rolled["low"] + 0.05
    assert answer(f"{line} --simulate 20_000 --seed 7") == first


def test_a_fresh_seed_is_printed_and_can_be_reused():
    rolled = answer("meier 62 --simulate 1000")["simulation"]
    assert answer(f"meier 62 --simulate 1000 --seed {rolled['seed']}")["simulation"] == rolled


@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
def test_every_rule_and_every_choice_is_tried(book):
    tried = each_rule(book)
    for key, rule in book.rules.items():
        assert len({getattr(rules, key) for rules in tried}) >= max(len(rule.choices), 2), key


def test_each_way_of_counting_is_tried_at_every_table():
    assert [rules.describe() for rules in snyd_countings()] == [
        "1s are jokers, no suites",
        "no jokers, no suites",
        "1s are jokers, suites count",
        "1s are jokers, suites of 2 dice or more count",
    ]
