from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicecalc import meier, snyd
from dicecalc.core.errors import Impossible
from dicecalc.core.race import LOSER_PAYS
from dicecalc.core.race.odds import Solved

from terminal import answer, exact, refusal, run


def play_every_way(left, shed, first_out=False):
    """Each seat's chance to be singled out, and the mean length, with no shortcut."""
    seats = [seat for seat, own in enumerate(left) if own > 0]
    if len(seats) < (len(left) if first_out else 2):
        return [Fraction((own > 0) != first_out) for own in left], Fraction(0)
    ends = [
        play_every_way(
            [own - ((seat == loser) == (shed == "loser")) for seat, own in enumerate(left)],
            shed,
            first_out,
        )
        for loser in seats
    ]
    chances = [sum(each) / len(seats) for each in zip(*(end[0] for end in ends), strict=True)]
    return chances, 1 + sum(end[1] for end in ends) / len(seats)


def test_reference_answers():
    assert snyd.game_chances([4, 2, 1])[0] == Fraction(59, 72)
    assert snyd.game_length(players=4, each=4) == Fraction(731, 128)
    assert snyd.game_length(mats=[0, 0, 0, 0]) == Fraction(103, 32)
    assert meier.game_chances([3, 6])[0] == Fraction(37, 256)
    assert meier.game_chances([3, 6, 6])[0] == Fraction(453997, 7558272)


@settings(max_examples=40)
@given(st.lists(st.integers(1, 4), min_size=2, max_size=4).filter(lambda left: sum(left) <= 9))
def test_small_games_agree_with_brute_force(left):
    for shed in ("winners", "loser"):
        found = snyd.game_chances(left, shed=shed), snyd.game_length(left, shed=shed)
        assert found == play_every_way(left, shed)
    assert (meier.game_chances(left), meier.game_length(left)) == play_every_way(left, "loser")
    evening = snyd.game_chances(lives=left), snyd.game_length(lives=left)
    assert evening == play_every_way(left, "loser", first_out=True)


@settings(max_examples=15)
@given(st.lists(st.integers(1, 6), min_size=2, max_size=8))
def test_chances_sum_to_one(left):
    for chances in (
        snyd.game_chances(left),
        snyd.game_chances(lives=left),
        meier.game_chances(left),
    ):
        assert sum(chances) == 1


@pytest.mark.parametrize(
    ("line", "key", "first"),
    [
        ("snyd game --cups 4,2,1", "loses", "59/72"),
        ("perudo game --cups 3 6", "wins", "37/256"),
        ("snyd game --lives 3,6", "loses", "219/256"),
        ("snyd game --mats 1,0", "loses", "3/4"),
        ("meier game --lives 3,6", "wins", "37/256"),
        ("meyer game --players 8", "wins", "1/8"),
    ],
)
def test_the_commands_count_and_roll_alike(line, key, first):
    game = answer(f"{line} --simulate 5000 --seed 1 --explain")
    assert exact(game["players"][0][key]) == Fraction(first)
    assert game["simulation"]["agrees"] and "anyone alike" in game["assumption"]
    assert game["working"][-2].endswith(f"= {first}.")


def test_a_game_too_large_to_count_is_rolled():
    assert "--simulate" in refusal("meyer game --players 14")
    game = answer("meyer game --players 14 --simulate 5000 --seed 1")
    assert game["simulation"]["agrees"] is None and game["players"][0]["wins"] is None
    assert all(p["simulation"]["low"] < 1 / 14 < p["simulation"]["high"] for p in game["players"])


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("snyd game", "--cups"),
        ("snyd game --cups 4,4 --lives 3,3", "just one"),
        ("snyd game --cups 4", "two players"),
        ("snyd game --mats 0,2", "turned"),
        ("meier game --lives 0,3", "at least 1"),
        ("meier game --players 1e9", "50 players"),
        ("meier game --lives 600,600", "1,000 lives"),
    ],
)
def test_refusals(line, hint):
    assert hint in refusal(line)


def test_the_model_says_that_it_leaves_double_stakes_out():
    assert "never two" in run("meyer game --lives 2,2 --killing-spree").words


@pytest.mark.parametrize(
    ("table", "lives", "rules"),
    [
        ("meyer game --killing-spree", [2, 2, 2], {"rules": "meyer", "killing_spree": True}),
        ("meyer game --killing-spree", [1, 1, 1], {"rules": "meyer", "killing_spree": True}),
        ("meyer game --concede", [2, 1], {"rules": "meyer", "concede": True}),
        ("maxchen game", [2, 2], {"rules": "maxchen"}),
    ],
)
def test_no_length_where_a_round_can_cost_several_lives(table, lives, rules):
    line = f"{table} --lives {','.join(map(str, lives))} --explain --simulate 200 --seed 1"
    game, said = answer(line), run(line).words
    assert game["mean_rounds"] is None and game["mean_rounds_simulation"] is None
    assert said.startswith("If each round is a toss-up for one life, ")
    assert "length is left out" in said and "On average" not in said and "Rounds" not in said
    with pytest.raises(Impossible, match="length is left out"):
        meier.game_length(lives, **rules)


def test_a_double_stake_cannot_shorten_a_game_of_last_lives():
    assert meier.game_length([1, 1, 1], rules="maxchen") == 2
    assert meier.game_length([1, 1], rules="meyer", killing_spree=True) == 1


def test_a_rolled_game_gives_no_length_under_a_spree_either():
    game = answer("meyer game --players 14 --killing-spree --simulate 200 --seed 1")
    assert game["mean_rounds_simulation"] is None and len(game["players"]) == 14


def test_a_length_names_calza_where_it_can_be_called():
    assert "if nobody calls calza" in run("perudo game --cups 2,1,1").words
    assert "nobody calls" not in run("perudo game --cups 2,1").words


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("snyd game --cups 3,1", "If each round is a toss-up, player 1 loses 87.5%"),
        ("snyd game --mats 0,1", "If each game is a toss-up, player 2 buys 75.0%"),
        ("meyer game --lives 1,2", "If each round is a toss-up, player 2 wins 75.0%"),
    ],
)
def test_the_first_line_names_the_toss_up(line, start):
    assert run(line).words.startswith(start)


def test_starts_of_different_sizes_are_solved_together():
    starts = [[0, 2, 1], [2, 2, 2]]
    solved = Solved(LOSER_PAYS, starts)
    assert [tuple(solved.outcome(left)) for left in starts] == [
        play_every_way(left, "loser") for left in starts
    ]
    assert Solved(LOSER_PAYS, [[1, 2]]).undecided() == [(1, 1), (1, 2)]


def test_the_meier_library_takes_the_game_commands_options():
    assert meier.game_length(players=2, rules="meyer") == meier.game_length([6, 6])
    assert meier.game_length(players=4) == 3
