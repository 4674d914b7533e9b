"""`compare`, against the oracle and against the questions that it puts side by side."""

from fractions import Fraction
from pathlib import Path

import pytest

from dicecalc import meier, snyd
from dicecalc.checks.houses import BOOKS

import oracle
from terminal import answer, exact, refusal, run


def figures(line):
    return {each["name"]: each for each in answer(line)["figures"]}


def sides(figure, read=exact):
    return read(figure["before"]), read(figure["after"])


def test_snyds_figures_are_those_of_brute_force():
    found, cups = figures("snyd compare 3x4 --hand 14 --others 2,1 --suites"), [(1, 4)]
    cups += oracle.unseen([2, 1])

    def chances(quantity, face):
        counts = [oracle.distribution(cups, face, suites=on) for on in (False, True)]
        return tuple(sum(p for n, p in each.items() if n >= quantity) for each in counts)

    bids = {(q, f): chances(q, f) for q in range(1, 9) for f in oracle.DIE}
    assert sides(found["at_least"]) == bids[3, 4]
    before, after = sides(found["moves_most"])
    assert after - before == max(new - old for old, new in bids.values())
    even = [max(q for (q, _), each in bids.items() if 2 * each[n] >= 1) for n in (0, 1)]
    assert sides(found["even_bet"], str) == (f"{even[0]}x4", f"{even[1]}x4")
    raises = [bids[bid] for bid in bids if oracle.may_follow((even[0], 4), bid)]
    assert sides(found["safest_raise_holds"]) == tuple(map(max, zip(*raises, strict=True)))


def test_the_largest_effect_leads_and_the_rest_is_one_line():
    said = run("snyd compare --suites --players 4 --each 4").words
    before, after = (snyd.at_least(5, 1, players=4, each=4, suites=on) for on in (False, True))
    moved = f"from {float(before):.1%} to {float(after):.1%}"
    assert said.startswith(f"With --suites, the chance of 5x1 goes {moved}")
    assert "Unchanged: the highest even bet" in said and "rounds in a game" in said


def test_a_games_length():
    rounds = figures("snyd compare --shed loser --players 4 --each 4")["rounds"]
    assert sides(rounds) == (Fraction(731, 128), snyd.game_length([4] * 4, shed="loser"))


def test_each_side_counts_the_raises_that_it_lists():
    table, rules = "--players 4 --each 4", "--suites --raising one-number"
    listed = [len(answer(f"snyd raises 5x6 {table} {each}")["bids"]) for each in ("", rules)]
    assert (
        list(sides(figures(f"snyd compare {table} {rules}")["raises"], int)) == listed == [66, 15]
    )


def test_a_large_table_says_what_changes_and_what_is_left_out():
    said = run("snyd compare --shed loser --players 60 --each 1").words
    assert "a die fewer for the bidder" in said and "Left out: the game's length." in said
    unsplit = run("snyd compare --shed loser --dice 30").words
    assert "none of these figures changes, but they leave out the whole game" in unsplit


def test_how_often_exact_is_best_is_that_of_the_what_if():
    found = figures("snyd compare 2x6 --players 2 --each 2 --exact-call --no-jokers")[
        "exact_is_best"
    ]
    table, best = {"others": [2], "exact_call": True, "jokers": False, "bidder": "blind"}, 0
    for hand in oracle.rolls([None, None]):
        moves = snyd.advise("2x6", hand=hand, **table)
        raises = [chance for move, chance in moves.items() if move not in ("exact", "bluff")]
        best += moves["bluff"] < moves["exact"] >= max(raises)
    assert (found["before"], exact(found["after"])) == (None, Fraction(best, 36))
    assert best


def test_meiers_figures():
    found = figures("meier compare 62 --ranking meyer")
    assert sides(found["at_least"]) == (Fraction(4, 9), Fraction(1, 2))
    assert sides(found["middle"], str) + sides(found["even_bet"], str) == ("62", "63", "61", "62")
    assert sides(found["moves_most"]) == (1, Fraction(1, 9)) and "seat_1_loses" not in found
    seats = figures("meyer compare --must-beat --players 3")
    for n, seat in enumerate(meier.solve(rules="meyer", must_beat=True, players=3).seats, start=1):
        assert seats[f"seat_{n}_loses"]["after"] == pytest.approx(seat.loses)


# What some rules need in force before they can matter, and a value for those that are no switch.
BESIDE = {"shortest_suite": "--suites", "halving": "--perudo", "calza": "--exact-call"}
BESIDE |= {"doubling": "--perudo --halving plus-one", "repeat_unshaken": "--must-beat"}
VALUES = {"shortest_suite": [3], "ranking": ["meyer"]}


@pytest.mark.parametrize(("game", "key"), [(g, key) for g in BOOKS for key in BOOKS[g].rules])
def test_every_rule_is_seen_to_change_something(game, key):
    rule, table = BOOKS[game].rules[key], "--players 3" + " --each 2" * (game == "snyd")
    assert key not in BESIDE or run(f"rules save {BESIDE[key]}").code == 0
    for value in VALUES.get(key) or rule.choices[1:] or [not rule.default]:
        found = figures(f"{game} compare {table} {BOOKS[game].flag(key, value)}")
        assert any(each["before"] != each["after"] for each in found.values()), value


@pytest.mark.parametrize("line", ["snyd compare 7x4 --no-jokers", "meier compare 62 --rules meyer"])
def test_both_sides_are_rolled_and_drawn(line):
    said = run(f"{line} --simulate 2e4 --seed 1").words
    assert "before came to" in said and "after came to" in said and "The dice agree" in said
    assert run(f"{line} --simulate 100 -o both.svg").code == 0
    assert all(f"<!-- {side} -->" in Path("both.svg").read_text() for side in ("Before", "After"))
    assert "at_least" in run(f"{line} --format csv").out


def test_with_no_new_rule_it_refuses():
    assert "no rule to compare" in refusal("snyd compare 7x4 --players 4")
    assert "no rule to compare" in refusal("meyer compare")
    assert "in force already" in refusal("perudo compare --exact-call")
    run("rules save --suites")
    assert "in force already" in refusal("snyd compare --trappe")
    assert figures("snyd compare --no-suites")["moves_most"]


def test_between_two_nothing_follows_a_21_that_loses_if_accepted():
    assert not {"follow", "pass"} & figures("meier compare 21 --players 2 --must-beat").keys()
    at_three = figures("meier compare 21 --players 3 --must-beat")["follow"]
    assert sides(at_three) == (Fraction(1, 18), 0)
