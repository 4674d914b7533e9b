"""Searches for the numbers on the Snyd card, and prints them for CARDS in snyd/play/card.py.

    python -m tools.snyd_card

The search plays at three sizes of table, among rules of thumb whose numbers are drawn at random, on
the same dice for every card. Each number moves a step for as long as that helps. The measuring uses
other seeds, and the five built-in rivals.
"""

from functools import cache
from itertools import product
from random import Random
from statistics import fmean

from dicecalc.arena.play import among
from dicecalc.snyd.play.card import Card
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.rules import RULEBOOK, Rules

from tools.rivals import lying

EASY = Card((1 / 6, 1 / 5, 1 / 4, 1 / 3, 1 / 2), (0.5, 1, 1.5, 2), (1, 2, 3, 4, 5))
TABLES = ((5,) * 3, (4,) * 4, (5,) * 6)
PRESETS = [
    RULEBOOK.resolve({"rules": name, "suites": suites})
    for name, suites in product(("snyd", "perudo"), (False, True))
]


def search(rules: Rules) -> Card:
    draw = Random(1).uniform
    rivals = [
        lying(
            Card(max(draw(-0.15, 0.45), 0), draw(0.3, 2), draw(1, 4)).mix, max(draw(-0.3, 0.4), 0)
        )
        for _ in range(30)
    ]

    @cache
    def loses(places: tuple[int, ...]) -> float:
        card = Card(*(easy[place] for easy, place in zip(EASY, places, strict=True)))
        shares = [among(SnydContest(rules, cups), card.mix, rivals, 132, 1) for cups in TABLES]
        return fmean(share.estimate * len(cups) for share, cups in zip(shares, TABLES, strict=True))

    best, before = (2, 1, 2), None
    while best != before:
        before = best
        for n, step in product(range(len(best)), (1, -1)):
            other = (*best[:n], best[n] + step, *best[n + 1 :])
            if 0 <= other[n] < len(EASY[n]) and loses(other) < loses(best):
                best = other
    card = Card(*(easy[place] for easy, place in zip(EASY, best, strict=True)))
    print(f"{rules.describe()}: {card} loses {loses(best):.2f} times an even share", flush=True)
    return card


if __name__ == "__main__":
    for each in [*PRESETS, Rules(jokers=False)]:
        search(each)
