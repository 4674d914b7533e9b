from hypothesis import given
from hypothesis import strategies as st

from dicecalc.core.moves import Prospect, best_by_bluff_rate

chances = st.fractions(0, 1, max_denominator=6)


@given(
    st.lists(st.builds(Prospect, st.just("it"), chances, chances), min_size=1), st.fractions(0, 1)
)
def test_the_move_named_for_a_bluff_rate_is_the_best_there(moves, rate):
    named = [move for start, move in best_by_bluff_rate(moves) if start <= rate][-1]
    assert named.chance(rate) == max(move.chance(rate) for move in moves)
