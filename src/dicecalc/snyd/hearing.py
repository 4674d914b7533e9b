"""The reading of one round's bids."""

from functools import lru_cache

import numpy as np

from dicecalc.snyd.notation import Bid
from dicecalc.snyd.policy.net import trained
from dicecalc.snyd.policy.reading import Heard, hear
from dicecalc.snyd.policy.seating import seating
from dicecalc.snyd.rules import Rules


@lru_cache(maxsize=8192)
def heard_after(rules: Rules, cups: tuple[int, ...], bids: tuple[Bid, ...]) -> Heard:
    """`cups` run in turn from the opener."""
    table = seating(rules.after(bids), cups)
    if not bids:
        return Heard.nothing(table)
    quantity, face = min(bids[-1].quantity, table.highest + 1), bids[-1].face - 1
    before = heard_after(rules, cups, bids[:-1])
    heard = hear(before, np.array([quantity]), np.array([face]), trained().reading)
    return heard if table.rules == heard.table.rules else heard.counted_at(table)
