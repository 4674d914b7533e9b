import numpy as np
import pytest

from dicecalc import meier
from dicecalc.solve.passing.backward import solve_round
from dicecalc.solve.passing.best_response import guarantee
from dicecalc.solve.passing.game import Payoffs, Table

from terminal import answer, refusal

BY_NUMBER = ",".join(map(str, sorted(meier.calls(), reverse=True)))


def width(solved):
    return solved["value"]["high"] - solved["value"]["low"]


def test_the_reference_value():
    solved = answer("meyer solve")
    assert 0 < width(solved) < 1e-9
    assert solved["value"]["low"] == pytest.approx(0.1118355896, abs=1e-10)


def test_a_game_that_can_be_solved_by_hand():
    """Two calls, each thrown half the time, and no repeats. The high call must be lifted. After
    the low one the listener must claim the high one, an even bet, so the opener gets 1/2."""
    solved = solve_round(Table((0.5, 0.5), 1, False, True, False), Payoffs())
    assert (solved.low[0], solved.high[0]) == pytest.approx((0.5, 0.5))


def test_a_bad_strategy_gets_a_bad_bound():
    game, stakes = Table((1 / 3,) * 3, 0, True, True, False), Payoffs()
    solved = solve_round(game, stakes)
    trusting = {need: turn._replace(lifts=np.zeros(4)) for need, turn in solved.turns[0].items()}
    assert guarantee(game, [stakes] * 2, [trusting] * 2, 0)[0] < solved.low[0] - 0.1


@pytest.mark.parametrize(
    "line",
    [
        "meyer solve --ranking meier",
        f"meyer solve --ranking {BY_NUMBER}",
        "meyer solve --must-beat",
        "meyer solve --lives 4,6",
        "maxchen solve --lives 3,2",
        "maxchen solve --lives 2,3 --concede",
        "meyer solve --lives 1,3 --concede",
        "meyer solve --killing-spree --lives 2,3",
        "meyer solve --killing-spree --must-beat --lives 2,2",
    ],
)
@pytest.mark.slow("4,6", "2,3")
def test_the_bracket_is_tight_and_real_dice_agree(line):
    solved = answer(f"{line} --simulate 1e5 --seed 1")
    assert 0 < width(solved) < 1e-9 and solved["simulation"]["agrees"]
    for row in solved["strategy"]:
        assert sum(move["chance"] for move in row["say"]) == pytest.approx(1)


def test_a_whole_game_follows_from_the_round():
    p = (1 + answer("meyer solve")["value"]["low"]) / 2
    # On two lives against one: win now, or lose, open again and win.
    assert answer("meyer solve --lives 2,1")["wins_game"]["low"] == pytest.approx(p + (1 - p) * p)
    assert answer("meyer solve --lives 1,2")["wins_game"]["low"] == pytest.approx(p * (1 - p))


def test_what_is_not_solved():
    assert "for two" in refusal("meyer solve --lives 1,2,3")
    assert "limit is 8" in refusal("meyer solve --lives 9,2")
    assert "nobody rolls" in refusal("maxchen solve --after 21")


@pytest.mark.parametrize("rule", ["--killing-spree", "--must-beat"])
@pytest.mark.parametrize("line", ["solve --after 21", "advise 21 --have 54"])
def test_nobody_rolls_after_the_top_call(line, rule):
    assert "nobody rolls after 21" in refusal(f"meyer {line} {rule}")
