"""Every answer that the look-up on a Snyd page can give."""

from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb
from string import ascii_lowercase, digits

from dicecalc.core.dice import FACES, hands, show_hand
from dicecalc.document import numbers
from dicecalc.document.lookup import Count
from dicecalc.snyd import odds
from dicecalc.snyd.cups import Cup
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import USUAL_CUP

_OTHER_CUPS = 7
_MOST_SPLITS = 2_000
_BASE_36 = digits + ascii_lowercase


def lookup(players: int, each: int, rules: Rules) -> Count:
    largest = max(each, USUAL_CUP)
    if rules.suites:
        most = max(n for n in range(_OTHER_CUPS + 1) if comb(largest + n, n) <= _MOST_SPLITS)
        sizes = range(1, largest + 1)
        splits = [s for n in range(most + 1) for s in combinations_with_replacement(sizes, n)]
        start = [each] * min(players - 1, most)
    else:
        most, start = max(_OTHER_CUPS * USUAL_CUP, (players - 1) * each), [each] * (players - 1)
        splits = [(dice,) for dice in range(1, most + 1)]
    later = rules.after([Bid(1, face) for face in rules.faces])
    columns = list(product(dict.fromkeys([rules, later]), FACES))
    labels: dict[tuple[str, str, bool], int] = {}
    tails: dict[str, int] = {}

    def code(chance: Fraction) -> str:
        label = numbers.percent(chance), numbers.percent(1 - chance), 2 * chance >= 1
        high, low = divmod(labels.setdefault(label, len(labels)), 36)
        return _BASE_36[high] + _BASE_36[low]

    @cache  # faces often count alike
    def place(ways: tuple[int, ...]) -> int:
        return tails.setdefault("".join(code(Fraction(n, ways[0])) for n in (*ways, 0)), len(tails))

    tables = {
        ",".join(map(str, split)): [
            place(tuple(odds.cups_tally([Cup(n) for n in split], face, counting).tails()))
            for counting, face in columns
        ]
        for split in splits
    }
    held = {
        show_hand(hand): [counting.count(hand, face) for counting, face in columns]
        for size in range(largest + 1)
        for hand, _ in hands(size)
    }
    faces = sorted(rules.faces)
    return Count(
        faces,
        held,
        tables,
        list(tails),
        list(labels),
        rules.suites,
        largest,
        most,
        start,
        "" if later == rules else "1s have been bid",
    )
