"""All that the look-up on a Snyd page needs to follow a game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from string import ascii_lowercase, digits

from dicecalc.core.dice import FACES, show_hand
from dicecalc.document import numbers
from dicecalc.document.page import Bids, Counting
from dicecalc.snyd.notation import EXACT, Bid
from dicecalc.snyd.odds import exact
from dicecalc.snyd.play.card import LAST_DICE, MOST_NAMED, strip
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import USUAL_CUP, Cup

_USUAL_PLAYERS = 8
_MOST_SPLITS = 800  # of the other dice among cups, which keeps the file small
_BASE_36 = digits + ascii_lowercase


def page_data(players: int, each: int, rules: Rules) -> Bids:
    largest, most = max(each, USUAL_CUP), max(players, _USUAL_PLAYERS)
    splits: Sequence[tuple[int, ...]]
    if rules.suites:
        largest = largest if comb(largest + players - 1, largest) <= _MOST_SPLITS else each
        most = max(n for n in range(2, most + 1) if comb(largest + n - 1, largest) <= _MOST_SPLITS)
        sizes = range(1, largest + 1)
        splits = [s for n in range(1, most) for s in combinations_with_replacement(sizes, n)]
    else:
        splits = [(dice,) for dice in range(1, (most - 1) * largest + 1)]
    labels: dict[str, int] = {}
    tails: dict[tuple[str, str], int] = {}

    @cache
    def code(half_per_mille: int, whole: bool) -> str:
        """Chances that round alike share a label."""
        label = numbers.percent(Fraction(2 * half_per_mille + (not whole), 4000))
        high, low = divmod(labels.setdefault(label, len(labels)), 36)
        return _BASE_36[high] + _BASE_36[low]

    def coded(ways: Sequence[int], total: int) -> str:
        codes = [code(n * 2000 // total, not n * 2000 % total) for n in ways]
        while codes[1:] and codes[-1] == codes[-2]:
            codes.pop()
        return "".join(codes)

    def place(split: tuple[int, ...], face: int, counting: Rules) -> int:
        tally = exact.cups_tally([Cup(n) for n in split], face, counting)
        exactly = coded(tally.ways, tally.total) if rules.exact_call else ""
        return tails.setdefault((coded(tally.tails(), tally.total), exactly), len(tails))

    later = rules.after([Bid(1, face) for face in rules.faces])
    palifico = rules.plays_palifico
    pairs = [*dict.fromkeys([(rules, rules), (rules, later)])]
    pairs += [(replace(rules, palifico=True),) * 2] if palifico else []
    highest = (largest + rules.suites) * most
    rounds = [_counting(*pair, splits, highest, place) for pair in pairs]
    note = f"With suites, this look-up serves {most} players at most. " if most < players else ""
    return Bids(
        rounds,
        rules.faces,
        palifico,
        [show_hand(FACES[:size]) for size in FACES if rules.allows_suite(size)],
        rules.suites,
        list(tails),
        list(labels),
        min(players, most),
        each,
        most,
        largest,
        (rules.race.loser_gives, rules.race.winners_give),
        rules.after_calza(1, 2) - 1 if rules.calza else 0,
        LAST_DICE,
        rules.perudo,
        f"{note}The move is the card's, below. The odds take no notice of who bid what.",
    )


def _counting(
    rules: Rules,
    counting: Rules,
    splits: Sequence[tuple[int, ...]],
    highest: int,
    place: Callable[[tuple[int, ...], int, Rules], int],
) -> Counting:
    def raises(last: Bid | None) -> list[tuple[int, int, int]]:
        return [
            (face, least, highest if rules.ruling(last, Bid(highest, face)).legal else least)
            for least, face in rules.lowest_raises(last, highest)
        ]

    def strips(face: int) -> list[list[int]]:
        return [
            [strip(unseen, named, face, counting) for unseen in range(highest + 1)]
            for named in range(MOST_NAMED + 1)
        ]

    bids = [Bid(quantity, face) for quantity in range(1, highest + 1) for face in rules.faces]
    return Counting(
        [[counting.count_singly([die], face) for face in FACES] for die in FACES],
        [strips(face) for face in FACES],
        [face for face in rules.faces if face not in counting.wilds],
        {str(last or ""): raises(last) for last in [None, *bids]},
        {",".join(map(str, s)): [place(s, face, counting) for face in FACES] for s in splits},
        next((players for players in (2, 3) if EXACT in rules.challenges(players)), 0),
        [face for face in rules.faces if counting.after([Bid(1, face)]) != counting],
    )
