"""How well the trees grow, counted in seasons so that no clock comes into it."""

import pytest

from dicecalc.snyd.endgame.duel import endgame
from dicecalc.snyd.endgame.solve import floors
from dicecalc.snyd.rules import Rules
from dicecalc.solve import judge
from dicecalc.solve.duel import OPENER, RESPONDER
from dicecalc.solve.grow import Gardener, seedling
from dicecalc.solve.learn import Learner


def bounds(seasons, game, planner, floor=0):
    learner = Learner(seedling(game.duel, planner, floor))
    gardener = Gardener(learner)
    for season in range(seasons):
        learner.season()
        if season % 12 < 9:
            gardener.tend(floor)
        elif season % 12 == 11:
            yield judge.sure_of(learner.plan())


@pytest.mark.parametrize(("planner", "value"), [(OPENER, -7 / 258), (RESPONDER, 7 / 258)])
def test_a_small_tree_settles_on_the_value(planner, value):
    assert value - 5e-5 < max(bounds(144, endgame((1, 1), Rules(ones="high")), planner)) <= value


def test_an_opening_that_needs_a_deep_follow_up_is_found():
    """Without an opening of 1x6, the opener gets no further than about 0.11 at 3v2."""
    game = endgame((3, 2), Rules())
    assert any(bound > 0.113 for bound in bounds(360, game, OPENER, floors(game)[1]))
