"""The advice, the solver for a table, and the arena."""

from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicecalc import DiceError, meier
from dicecalc.arena.play import Entrant, choose, play_round
from dicecalc.meier.notation import CALLS, Said, move_name, read_history, read_move
from dicecalc.meier.play.advice import advise
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.play.players import PLAYERS
from dicecalc.meier.rules import RULEBOOK
from dicecalc.meier.solved.equilibrium import equilibrium, table_of
from dicecalc.meier.solved.games import winning_chances
from dicecalc.solve.passing import best_response
from dicecalc.solve.passing.equilibrium import solve_table
from dicecalc.solve.passing.game import OPENING

from terminal import answer, refusal, run

MEYER = RULEBOOK.resolve({"rules": "meyer"})
TABLES = [
    ({"rules": "meyer"}, 4),
    ({"rules": "maxchen"}, 5),
    ({"rules": "meyer", "must_beat": True}, 3),
    ({"rules": "meyer", "killing_spree": True}, 4),
    ({"rules": "meyer", "concede": True}, 3),
]


@pytest.mark.parametrize(
    ("options", "players"), [*TABLES, ({"rules": "meyer"}, 12), ({"rules": "maxchen"}, 2)]
)
@pytest.mark.slow("12$")
def test_no_player_gains_by_deviating(options, players):
    assert meier.solve(players=players, **options).gap < 1e-6


@pytest.mark.slow
@settings(max_examples=5)
@given(st.permutations(CALLS), st.integers(3, 12), st.sampled_from(TABLES))
def test_nor_under_any_ranking(ranking, players, table):
    listed = ">".join(map(str, ranking))
    assert meier.solve(players=players, ranking=listed, **table[0]).gap < 1e-6


@pytest.mark.parametrize("options", [{}, {"must_beat": True}, {"ranking": "meier"}])
@pytest.mark.slow("options[12]")
def test_with_two_players_it_agrees_with_the_proved_solution(options):
    options |= {"rules": "meyer"}
    table, proved = table_of(RULEBOOK.resolve(options), 2), meier.solve(**options)
    own, other = best_response.lives_lost(table, solve_table(table), deviating=False)[OPENING]
    assert other - own == pytest.approx(proved.low, abs=1e-6)
    assert meier.solve(players=2, **options).gap < 1e-6


def test_a_spoiled_strategy_has_a_large_gap():
    table = table_of(MEYER, 4)
    good = solve_table(table)
    trusting = {need: mix._replace(lifts=mix.lifts * 0.5) for need, mix in good.items()}
    truthful = good | {OPENING: good[OPENING]._replace(mixes=np.eye(21, 22))}
    assert best_response.gap(table, trusting) > 0.1 and best_response.gap(table, truthful) > 0.01


@pytest.mark.parametrize(("options", "players"), TABLES)
def test_played_through_the_referee_the_seats_lose_as_computed(options, players):
    contest, dice = MeierContest(RULEBOOK.resolve(options), [9] * players), Random(1)
    entrants, lost = [Entrant("advice", PLAYERS["advice"])] * players, Counter()
    for _ in range(3000):
        lost.update(
            list(play_round(contest, entrants, contest.deal(contest.start, 0, dice), dice).losses)
        )
    for seat, share in enumerate(meier.solve(players=players, **options).seats):
        assert lost[seat] / 3000 == pytest.approx(share.loses, abs=0.03)


@pytest.mark.parametrize(
    "line",
    [
        "meyer solve --players 4",
        "meyer solve --players 4 --killing-spree",
        "maxchen solve --players 5",
        "meyer advise 65 --after 62",
        "meyer advise 65 --have 41 --killing-spree",
        "meyer advise 66 --have 41 --lives 1,2 --concede",
    ],
)
def test_rolled_dice_agree(line):
    found = answer(f"{line} --simulate 2e5 --seed 1")
    assert found["simulation"]["agrees"]


@pytest.mark.parametrize("options", [{}, {"killing_spree": True}])
@pytest.mark.slow("options0", "options1")
def test_whole_games_end_as_computed(options):
    def solved(seat):
        return PLAYERS["advice"](seat if seat.players == 2 else seat._replace(lives=()))

    rules, lives = RULEBOOK.resolve({"rules": "meyer"} | options), (1, 2, 2, 1)
    contest, dice, won = MeierContest(rules, lives, True), Random(1), Counter()
    for _ in range(1500):
        left, opener = lives, 1
        while sum(map(bool, left)) > 1:
            over = play_round(
                contest, [Entrant("", solved)] * 4, contest.deal(left, opener, dice), dice
            )
            left, opener = over.next_lives, over.next_opener
        won[np.argmax(left)] += 1 / 1500
    assert [won[seat] for seat in range(4)] == pytest.approx(
        winning_chances(rules, lives, 1), abs=0.04
    )


def test_nobody_is_told_to_pay_their_last_life():
    spree = {"rules": "meyer", "killing_spree": True}
    assert meier.strategy("21", lives=(1, 3, 3), **spree) == {"bluff": 1}
    assert meier.strategy("21", lives=(3, 3, 3), **spree)["pay"] > 0.5


def test_game_gives_good_play_for_the_opener_asked():
    first, second = (answer(f"meyer game --lives 1,1,1 --opener {n}")["good_play"] for n in (1, 2))
    assert first[0]["wins"] == pytest.approx(second[1]["wins"]) != first[1]["wins"]
    assert sum(
        row["wins"] for row in answer("meier game --players 4")["good_play"]
    ) == pytest.approx(1)
    assert "arena advice advice advice" in run("meier game --players 9").words
    assert "solved" in refusal("meier game --players 9 --opener 2")


def test_a_jump_is_sometimes_lifted_and_one_answer_has_one_recommendation():
    assert 0.1 < meier.strategy(["32", "21"], rules="meyer")["bluff"] < 0.3
    assert "assumes 4 players" in run("meyer advise 21 --after 32").words
    line = "meyer advise 62 --after 62 --lives 3,3"
    assert run(line).out.startswith("Trust") and "Lift the cup:" not in run(line).out
    assert [row["move"] for row in answer(line)["play"]] == ["trust"]
    assert run(f"{line} --bluff-rate 0").out.startswith("Lift")


def test_a_habit_is_punished_at_a_risk():
    jumper = answer("meyer advise 21 --after 32 --caller jumper")
    # 18 throws in 36 are below 62, and each jumps to one of 11 calls.
    assert jumper["true"]["value"] == pytest.approx(2 / (2 + 18 / 11))
    honest = answer("meyer advise 21 --after 32 --caller honest")
    for found, move in ((jumper, "bluff"), (honest, "trust")):
        assert found["play"][0]["move"] == move and found["play"][0]["loses"] < found["usual_loses"]
        assert found["if_noticed"]["loses"] > found["if_noticed"]["usual_loses"]


def test_the_last_to_accept_lifts():
    found = answer("meier advise 21 --after 21 --lives 1,1,1")
    assert [row["move"] for row in found["play"]] == ["bluff"]
    assert meier.advise(21, after=21, lives=(1, 1, 1)) == {
        "bluff": Fraction(17, 18)
    } | dict.fromkeys(["roll", "rethrow", "pass"], 0)
    assert "last to accept" in refusal("meier advise 21 --after 21 --lives 1,1,1 --have 43")
    assert meier.strategy("21, 21 passed, 21 passed", players=4) == {"bluff": 1}
    assert "peek" in meier.strategy("21, 21 passed, 21 passed", players=5)


def test_every_move_of_the_rules_is_weighed_and_what_you_saw_is_used():
    found = answer('meier advise --history "54,62 blind,62 passed"')
    moves = {row["move"] for row in found["play"] + found["other_moves"]}
    assert {"bluff", "trust", "peek", "62 passed", "65 passed", "62 blind", "21 blind"} <= moves
    assert answer('meier advise 54 "62 blind"')["true"]["value"] == pytest.approx(4 / 9, abs=1e-3)
    back = "65, 65 passed, 65 passed"
    assert meier.strategy(back, players=3, saw=41) == {"bluff": 1}
    assert "bluff" not in meier.strategy(back, players=3, saw=66)
    assert set(meier.strategy("65 blind", peek=66)) <= {"65", "11", "22", "33", "44", "55", "66"}


@pytest.mark.parametrize(
    "typed",
    [
        "54,62 blind,62 passed",
        "54 62 blind 62 passed",
        "4-5; 62 (blind); 62 unshaken",
        "54 -> 62blind -> pass 62",
    ],
)
def test_a_history_reads_in_any_usual_spelling(typed):
    assert list(map(str, read_history(typed))) == ["54", "62 blind", "62 passed"]


@given(st.text("1256 ,()blindpasek", max_size=20))
def test_any_text_is_a_history_or_an_error(text):
    try:
        assert all(isinstance(said, Said) for said in read_history(text))
    except DiceError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("meyer advise --history '62,62 passed'", "never passed"),
        ("meier advise --history '62 passed'", "call before"),
        ("meier advise --history 65,62,66", "cannot follow"),
        ("meier advise --history '62,62 passed,62 passed' --players 2", "first said 62"),
        ("meier advise --history 21,21,21 --players 3", "round is over"),
        ("meier advise 62 --peek 41 --have 41", "Keep one"),
        ("meier advise 62 --saw 41", "Leave --saw out"),
        ("meyer advise 62 --peek 41", "never passed"),
        ("meyer advise --players 13", "12 players"),
        ("meyer advise 62 --players 3 --lives 1,1", "3 players"),
        ("meyer advise 43 --caller jumper", "would not say"),
        ("meyer advise --after 62", "reached you"),
        ("meyer arena card card --lives 2,2", "--games"),
        ("meier judge 65", "call and then the dice"),
    ],
)
def test_what_cannot_be_is_refused_with_its_reason(line, reason):
    assert reason in refusal(line)


def test_arguments_are_settled():
    assert answer("meier legal 62 65")["legal"] and not answer("maxchen legal 62 62", 1)["legal"]
    assert not answer("meyer legal 21 21 --killing-spree", 1)["legal"]
    for line, loser, lives in (
        ("meier judge 65 43", "caller", 1),
        ("maxchen judge mia 1-2", "challenger", 2),
    ):
        found = answer(line)
        assert (found["holds"], found["loser"], found["lives"]) == (loser != "caller", loser, lives)


@pytest.mark.parametrize(
    "options",
    [{}, {"must_beat": True}, {"killing_spree": True}, {"concede": True}, *(o for o, _ in TABLES)],
)
@pytest.mark.slow("options[1-3]", "options[5-9]")
def test_every_player_is_legal_and_sees_no_hidden_dice(options):
    contest, dice = MeierContest(RULEBOOK.resolve(options), [1] * 4), Random(2)
    for _ in range(15):
        round, seen = contest.deal(contest.start, 0, dice), set()
        while not round.is_over:
            seat, under = contest.view(round), round.under
            seen |= {round.turn} if round.done else set()
            if round.turn not in seen:
                assert seat == contest.view(round._replace(under=31 if under == 21 else 21))
            mix = PLAYERS[dice.choice(list(PLAYERS)) if not seat.peek else "advice"](seat)
            assert sum(mix.values()) == pytest.approx(1)
            assert all(0 <= each.loses <= 1 for each in advise(seat).costs.values())
            for move in mix:
                assert move_name(read_move(move_name(move))) == move_name(move)
                contest.play(round, move, dice)
            move = choose(mix, dice)
            shaken = str(move) in ("roll", "rethrow") or str(move).endswith("blind")
            round, seen = contest.play(round, move, dice), set() if shaken else seen


def test_a_users_function_plays_and_an_illegal_move_is_named():
    def lifter(seat):
        return seat.have or "lift"

    mine, _ = meier.arena([lifter, "honest"], rules="meyer", rounds=50, seed=1)
    assert mine.loses.estimate > 0.5
    with pytest.raises(DiceError, match=r"Player 1.*never passed on unshaken"):
        meier.arena([lambda seat: seat.have or "pass", "honest"], rules="meyer", rounds=5)


def test_the_chances_of_all_endings_add_up():
    outlook = equilibrium(MEYER, 4)
    lives = best_response.lives_lost(outlook.table, outlook.strategies[0], deviating=False)
    assert all(np.allclose(outlook.turns[need][0] @ outlook.lives, lives[need]) for need in lives)


def test_played_now_the_meier_advice_beats_a_table_of_safest():
    mine, *_ = meier.arena("advice safest safest safest", rounds=100, seed=5)
    assert mine.loses.high < 0.2
