"""Seeded rounds, refereed again by the oracle."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc import DiceError
from dicecalc.snyd.notation import BLUFF, EXACT, Bid
from dicecalc.snyd.round import Round
from dicecalc.snyd.rules import Rules

import oracle

HOUSES = [
    {},
    {"suites": True, "ones": "high", "exact_call": True},
    {"perudo": True, "exact_call": True, "shed": "loser", "open_ones": False},
    {"palifico": True, "raising": "one-number", "shed": "loser"},
    {"perudo": True, "halving": "plus-one", "exact_call": True, "calza": True, "shed": "loser"},
    {"perudo": True, "halving": "plus-one", "doubling": "even"},
    {"raising": "higher-face", "jokers_until_bid": True, "exact_call": True, "calza": True},
    {"palifico": True, "exact_call": True, "calza": True},
]
hands = st.lists(st.lists(st.integers(1, 6), max_size=3).map(tuple), min_size=2, max_size=5)


@pytest.mark.parametrize("house", HOUSES, ids=str)
@given(hands.filter(lambda each: sum(map(bool, each)) > 1 and each[0]), st.randoms())
def test_a_round_goes_as_the_oracle_says(house, hands, random):
    round, bids = Round(Rules(**house), hands, full=3), []
    while not round.is_over:
        assert round.turn == oracle.seat_to_move(hands, bids)
        moves = round.legal_moves()
        assert set(moves) == set(oracle.moves(hands, bids, **house))
        for move in {*product(range(1, 4), range(1, 7)), BLUFF, EXACT} - set(moves):
            with pytest.raises(DiceError):
                round.play(Bid(*move) if isinstance(move, tuple) else move)
        round = round.play(move := random.choice(moves[:8]))
        bids += [move] if isinstance(move, Bid) else []
    ending = round.loser, round.next_cups, round.next_opener
    assert ending == oracle.ending(hands, bids, move, **house)
    assert round.legal_moves() == []
