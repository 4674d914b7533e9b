"""How well the trees grow, counted in epochs so that no clock comes into it."""

import pytest

from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved.endgame import endgame
from dicecalc.snyd.solved.solve import floors
from dicecalc.solve.bidding import best_response
from dicecalc.solve.bidding.cfr import Expander, smallest_game
from dicecalc.solve.bidding.compiled_cfr import CompiledCfr
from dicecalc.solve.bidding.game import OPENER, RESPONDER


def bounds(epochs, game, owner, floor=0):
    cfr = CompiledCfr(smallest_game(game.duel, owner, floor))
    expander = Expander(cfr)
    for epoch in range(epochs):
        cfr.run_epoch()
        if epoch % 12 < 9:
            expander.expand(floor)
        elif epoch % 12 == 11:
            yield best_response.guarantee(cfr.strategy())


@pytest.mark.parametrize(("owner", "value"), [(OPENER, -7 / 258), (RESPONDER, 7 / 258)])
@pytest.mark.slow("^1")
def test_a_small_tree_settles_on_the_value(owner, value):
    assert value - 5e-5 < max(bounds(144, endgame((1, 1), Rules(ones="high")), owner)) <= value


@pytest.mark.slow
def test_an_opening_that_needs_a_deep_follow_up_is_found():
    """Without an opening of 1x6, the opener gets no further than about 0.11 at 3v2."""
    game = endgame((3, 2), Rules())
    assert any(bound > 0.113 for bound in bounds(360, game, OPENER, floors(game)[1]))
