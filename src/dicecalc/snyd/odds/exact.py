"""Counting: the exact distribution of a face over the table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from math import gcd

from dicecalc.core import limits
from dicecalc.core.dice import FACES, hands
from dicecalc.core.errors import Impossible
from dicecalc.core.tally import Tally
from dicecalc.core.words import counted, listed
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Clue, Cup, Situation
from dicecalc.snyd.wagers import Wager

_MOST_LISTED = 8  # of a cup's possible counts, in a refusal


def table_tally(situation: Situation, face: int) -> Tally:
    """How often the whole table counts 0, 1, 2, ... for this face."""
    return cups_tally(situation.cups, face, situation.counting)


def table_tallies(situation: Situation, faces: Iterable[int]) -> dict[int, Tally]:
    return {face: table_tally(situation, face) for face in dict.fromkeys(faces)}


def cups_tally(cups: Sequence[Cup], face: int, rules: Rules) -> Tally:
    """How often these cups together count 0, 1, 2, ... for this face.

    With no clue and no suite to hope for, dice count one by one, whoever's they are.
    """
    held = 0
    loose = 0
    whole: list[Cup] = []
    huge = None  # a huge cup that has at least so many
    for place, cup in enumerate(cups):
        if cup.clue and cup.clue.bluff_rate and cup.size > limits.BIDDER_DICE.most:
            # Two long tallies are slow to add, so mix the whole tables instead.
            rest = [*cups[:place], *cups[place + 1 :]]
            told = cups_tally([cup.sincere(), *rest], face, rules)
            blind = cups_tally([cup.blind(), *rest], face, rules)
            return told.mixed(blind, cup.clue.bluff_rate)
        if cup.clue and cup.clue.or_more and cup.size > limits.BIDDER_DICE.most and not huge:
            huge = cup_tally(cup.about(face), face, rules)
        elif cup.clue or rules.allows_suite(cup.size):
            whole.append(cup.about(face))
        else:
            if cup.seen:
                held += rules.count_singly(cup.seen, face)
            loose += cup.unseen
    die = die_tally(face, rules)
    tally = huge.plus_dice(die, loose) if huge else die.times(loose)
    tally = tally.shifted(held)
    if whole:
        tally = tally.plus(_whole_cups(tuple(Counter(whole).items()), face, rules))
    return tally


@lru_cache(maxsize=24)
def _whole_cups(cups: tuple[tuple[Cup, int], ...], face: int, rules: Rules) -> Tally:
    """Each kind of cup comes with how many there are like it."""
    tallies = (cup_tally(cup, face, rules).reduced().times(alike) for cup, alike in cups)
    return reduce(Tally.plus, tallies)


def die_tally(face: int, rules: Rules) -> Tally:
    hits = len(rules.matching(face))
    common = gcd(hits, len(FACES))
    return Tally(((len(FACES) - hits) // common, hits // common))


@lru_cache(maxsize=512)
def cup_tally(cup: Cup, face: int, rules: Rules) -> Tally:
    """One cup, hand by hand."""
    clue = cup.clue
    if clue and clue.bluff_rate:
        blind = cups_tally([cup.blind()], face, rules)
        return cup_tally(cup.sincere(), face, rules).mixed(blind, clue.bluff_rate)
    if clue and clue.has is not None:
        _check_possible(cup, clue)
        if (clue.face, clue.rules) == (face, rules):
            if not clue.or_more:
                return Tally([1]).shifted(clue.has)
            blind = cups_tally([cup.blind()], face, rules)
            return Tally(blind.ways[clue.has :]).shifted(clue.has)
    limits.BIDDER_DICE.check(cup.unseen)
    return Tally.of((rules.count(hand, face), weight) for hand, weight in _weighted_hands(cup))


@lru_cache(maxsize=16)
def _weighted_hands(cup: Cup) -> list[tuple[tuple[int, ...], int]]:
    """The hands that fit a cup's clue, each with its weight."""
    weighted = []
    for rest, ways in hands(cup.unseen):
        hand = cup.seen + rest
        weight = ways * cup.clue.weight(hand) if cup.clue else ways
        if weight:
            weighted.append((hand, weight))
    return weighted


def _check_possible(cup: Cup, clue: Clue) -> None:
    assert clue.face
    possible = cups_tally([cup.blind()], clue.face, clue.rules).possible()
    if not any(map(clue.fits, possible)):
        options = (
            listed(possible, "or") if len(possible) <= _MOST_LISTED else f"0 to {possible[-1]}"
        )
        raise Impossible(
            f"A cup of {counted(cup.size, 'die', 'dice')} cannot count {clue.has} for "
            f"{clue.face}s. Its count can be {options}."
        )


def wager_chance(wager: Wager, tallies: Mapping[int, Tally]) -> Fraction:
    tally = tallies[wager.face]
    return Fraction(sum(tally.ways[wager.counts]), tally.total)


def chances(bids: Sequence[Bid], tallies: Mapping[int, Tally]) -> Iterator[tuple[Bid, Fraction]]:
    """Many bids' chances, with each face's tails added up only once."""
    tails = {face: tally.tails() for face, tally in tallies.items()}
    for bid in bids:
        ways = tails[bid.face][bid.quantity] if bid.quantity < len(tails[bid.face]) else 0
        yield bid, Fraction(ways, tallies[bid.face].total)
