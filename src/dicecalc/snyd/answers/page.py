"""All that the look-up on a Snyd page needs to give a bid's chance and the card's move."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from string import ascii_lowercase, digits

from dicecalc.core.dice import FACES, show_hand
from dicecalc.core.words import ENGLISH
from dicecalc.document import numbers
from dicecalc.document.page import Bids, Counting, Switch
from dicecalc.snyd.notation import EXACT, Bid
from dicecalc.snyd.odds import exact
from dicecalc.snyd.play.card import LAST_DICE, MOST_NAMED, strip, top_face
from dicecalc.snyd.rules import Rules, name_faces
from dicecalc.snyd.situation import USUAL_CUP, Cup

_USUAL_PLAYERS = 8
_MOST_SPLITS = 800  # of the unseen dice among cups, which keeps the file small
_BASE_36 = digits + ascii_lowercase
_STEPS = 2000  # of a chance: half of the last digit that is printed

Split = tuple[int, ...]  # the unseen cups, or without suites all of their dice as one


class _Tails:
    """Every distinct row of chances, each written once, as short codes for their labels."""

    def __init__(self) -> None:
        self.labels: dict[str, int] = {}
        self.rows: dict[tuple[str, str], int] = {}

    def place_of(self, split: Split, face: int, rules: Rules) -> int:
        """The number of the row for these unseen cups and this face."""
        tally = exact.cups_tally([Cup(size) for size in split], face, rules)
        at_least = self._coded([*tally.tails(), 0], tally.total)
        exactly = self._coded([*tally.ways, 0], tally.total) if rules.exact_call else ""
        return self.rows.setdefault((at_least, exactly), len(self.rows))

    def _coded(self, ways: Sequence[int], total: int) -> str:
        """Two characters for each chance. The last stands for all that follow it."""
        codes = [self._code(count, total) for count in ways]
        while len(codes) > 1 and codes[-1] == codes[-2]:
            codes.pop()
        return "".join(codes)

    def _code(self, ways: int, total: int) -> str:
        steps, rest = divmod(ways * _STEPS, total)
        place = self.labels.setdefault(_label(steps, rest > 0), len(self.labels))
        high, low = divmod(place, len(_BASE_36))
        return _BASE_36[high] + _BASE_36[low]


@cache
def _label(steps: int, is_above: bool) -> str:
    """All the chances between two steps print alike."""
    half_steps = 2 * steps + 1 if is_above else 2 * steps
    return numbers.percent(Fraction(half_steps, 2 * _STEPS))


def page_data(players: int, each: int, rules: Rules) -> Bids:
    most_players, largest_cup = _largest_table(players, each, rules)
    splits = _splits(most_players, largest_cup, rules)
    most_of_a_cup = largest_cup + 1 if rules.suites else largest_cup
    highest = most_of_a_cup * most_players
    tails = _Tails()
    countings = [_counting(rules, rules, splits, highest, tails)]
    switches = []
    if rules.plays_palifico:
        palifico = replace(rules, palifico=True)
        switches.append(Switch("palifico", "Palifico", len(countings)))
        countings.append(_counting(palifico, palifico, splits, highest, tails))
    ends_jokers = [face for face in rules.faces if rules.after([Bid(1, face)]) != rules]
    if ends_jokers:
        words = f"{name_faces(ends_jokers)} have been bid"
        switches.append(Switch("wildWasBid", words, len(countings)))
        spent = rules.after([Bid(1, ends_jokers[0])])
        countings.append(_counting(rules, spent, splits, highest, tails))
    note = "The move is the card's, below. The chance takes no notice of who bid what."
    if most_players < players:
        note += f" With suites, this look-up serves {most_players} players at most."
    return Bids(
        countings=countings,
        switches=switches,
        ends_jokers=ends_jokers,
        faces=rules.faces,
        suites=[show_hand(FACES[:size]) for size in FACES if rules.allows_suite(size)],
        by_cup=rules.suites,
        tails=list(tails.rows),
        labels=list(tails.labels),
        numbers=ENGLISH,
        players=min(players, most_players),
        each=each,
        most_players=most_players,
        largest_cup=largest_cup,
        loser_gives=rules.race.loser_gives,
        winners_give=rules.race.winners_give,
        last_dice=LAST_DICE,
        top_face=top_face(rules),
        converts=rules.perudo,
        note=note,
    )


def _largest_table(players: int, each: int, rules: Rules) -> tuple[int, int]:
    """The most players and the largest cup. There is room for guests, if suites allow."""
    most_players = max(players, _USUAL_PLAYERS)
    largest_cup = max(each, USUAL_CUP)
    if not rules.suites:
        return most_players, largest_cup

    def fits(table: int, cup: int) -> bool:
        return comb(cup + table - 1, cup) <= _MOST_SPLITS

    if not fits(players, largest_cup):
        largest_cup = each
    tables = range(2, most_players + 1)
    return max(table for table in tables if fits(table, largest_cup)), largest_cup


def _splits(most_players: int, largest_cup: int, rules: Rules) -> list[Split]:
    if not rules.suites:
        return [(dice,) for dice in range(1, most_players * largest_cup + 1)]
    sizes = range(1, largest_cup + 1)
    cups = range(1, most_players)
    return [split for count in cups for split in combinations_with_replacement(sizes, count)]


def _counting(
    bidding: Rules, counting: Rules, splits: Sequence[Split], highest: int, tails: _Tails
) -> Counting:
    """The look-up's tables for one way to bid and to count."""

    def least_quantities(last: Bid | None) -> list[int]:
        least = {bid.face: bid.quantity for bid in bidding.lowest_raises(last, highest)}
        return [least.get(face, 0) for face in FACES]

    def strips(face: int) -> list[list[int]]:
        return [
            [strip(unseen, named, face, counting) for unseen in range(highest + 1)]
            for named in range(MOST_NAMED + 1)
        ]

    def places(split: Split) -> list[int]:
        return [tails.place_of(split, face, counting) for face in FACES]

    bids = [Bid(quantity, face) for quantity in range(1, highest + 1) for face in bidding.faces]
    may_call_exact = [players for players in (2, 3) if EXACT in bidding.challenges(players)]
    return Counting(
        counts=[[counting.count_singly([die], face) for face in FACES] for die in FACES],
        strips=[strips(face) for face in FACES],
        plain=[face for face in bidding.faces if face not in counting.wilds],
        raises={str(last or ""): least_quantities(last) for last in [None, *bids]},
        tables={",".join(map(str, split)): places(split) for split in splits},
        exact_from=min(may_call_exact, default=0),
    )
