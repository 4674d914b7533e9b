"""How long the advice takes."""

import time
from collections.abc import Iterator
from itertools import product

from dicecalc import meier, snyd

from measure import Result, seconds, side_by_side

RULES = [{"rules": "meyer"}, {"rules": "maxchen"}]
RULES += [{"rules": "meyer", key: True} for key in ("must_beat", "killing_spree", "concede")]


def quick_enough() -> Iterator[Result]:
    """Each call hears a round that is new to it."""
    histories = (list(enumerate(faces, start=2)) for faces in product(range(2, 7), repeat=4))

    def ask(player: str) -> object:
        return snyd.strategy(next(histories), hand="2346", others=(4, 4, 4), player=player)

    (ours, card), _ = side_by_side([lambda: ask("advice"), lambda: ask("card")], 51)
    against_card, ratio = f"the `card`, {seconds(card)}", f"{ours / card:.0f} times as long"
    yield Result("`snyd.strategy`, warm", seconds(ours), against_card, ratio, "5 ms", ours <= 5e-3)


def solver() -> Iterator[Result]:
    times, gaps = [], []
    for options, players in product(RULES, range(2, 13)):
        start = time.perf_counter()
        gaps.append(meier.solve(players=players, **options).gap)
        times.append(time.perf_counter() - start)
    met = max(times) < 2 and max(gaps) < 1e-6
    work = f"The slowest of {len(times)} Meyer tables, with its best response"
    yield Result(work, seconds(max(times)), "", f"gap {max(gaps):.0e} at most", "2 s, 1e-6", met)
