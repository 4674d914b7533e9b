"""Whatever is typed or saved, only a value or a clean error comes out."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc import DiceError
from dicecalc.checks.houses import named_house, rules_used
from dicecalc.core.dice import read_hand
from dicecalc.core.words import read_chance, read_counts
from dicecalc.language.trial import read_ranges
from dicecalc.meier.notation import read_call, read_history, read_move, read_ranking
from dicecalc.snyd.notation import read_bids
from dicecalc.snyd.solved import read_sizes

PIECES = [*"0146x×' ,-+_.e/%=\n\"⚃’٣²\0", "9" * 5000, "five", "s", "par", "v", "n=", ".."]
PIECES += ["[snyd]\n", "[meier]\n", "suites = ", "ranking = ", "shortest-suite = ", "true", "["]


def read_rule_file(text):
    Path("rules.toml").write_text(text, "utf-8")
    return rules_used(named_house("rules.toml"))


PARSERS = [read_bids, read_hand, read_call, read_ranking, read_sizes, read_rule_file]
PARSERS += [partial(read_counts, what="it"), partial(read_chance, what="it")]
PARSERS += [read_history, read_move, lambda text: read_ranges([text])]


@pytest.mark.parametrize("parse", PARSERS)
@given(text=st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_no_other_error_comes_out(parse, text):
    with suppress(DiceError):
        assert parse(text) is not None
