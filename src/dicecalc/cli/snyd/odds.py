"""dicecalc snyd ... An answer that needs numpy or sympy is imported by its own command."""

from collections.abc import Sequence
from typing import Annotated

import typer

from dicecalc.cli.command import drawn
from dicecalc.cli.compare import Tried
from dicecalc.cli.declare import Text, Words, argument, needed, option
from dicecalc.cli.options import EventWords, Explain, Given, Proved, as_phrase
from dicecalc.cli.snyd.options import (
    HAVE,
    HISTORY,
    Assumed,
    BothRules,
    HouseRules,
    PerudoRules,
    Seats,
)
from dicecalc.core import limits
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.evidence import Proof
from dicecalc.core.words import read_count
from dicecalc.document.compare import compared
from dicecalc.document.model import Document, backed
from dicecalc.snyd import notation
from dicecalc.snyd.answers.bids import list_of_raises, rolled_alone, table_of_bids
from dicecalc.snyd.answers.disputes import conversion, legality, verdict
from dicecalc.snyd.answers.odds import one_bid
from dicecalc.snyd.notation import Move
from dicecalc.snyd.odds import bids
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.read import check_used, read_if_given, read_round, read_situation
from dicecalc.snyd.rules import RULEBOOK
from dicecalc.snyd.situation import USUAL_CUP, Situation
from dicecalc.snyd.wagers import Wager, wager

_USUAL_PLAYERS = 4
BidWords = Annotated[list[str], needed("BID", "Such as 7x4, or seven 4s.")]


@drawn
def odds(
    bid: BidWords,
    *,
    seats: Seats,
    have: Text = HAVE,
    assumed: Assumed,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """The chance that a bid holds.

    The word odds may be left out. In place of a bid, try 8 of a kind, no 1s, at most three 4s or
    five 4s or fewer.

    dicecalc snyd 7x4 --hand 1446 --dice 16
    dicecalc snyd seven 4s --hand 1446 --others 4,4,4
    """
    words = as_phrase(bid)
    if event := notation.phrase_event(words):
        if have is not None:
            raise Impossible("--have is about one bid. For this, give your dice with --hand.")
        from dicecalc.snyd.answers.events import any_event

        return any_event(read_situation(house, **seats, **assumed), event, None, proof, words)
    asked = notation.read_bid(" ".join(bid))
    situation = read_situation(house, about=asked, have=have, **seats, **assumed)
    if found := proof.counted(bids.bid_odds, situation, asked, dice=situation.unseen):
        return backed(one_bid(found), proof)
    wagers = [wager(move, asked) for move in (asked, notation.BLUFF, notation.EXACT)]
    return rolled(situation, wagers, proof)


@drawn
def chance(
    event: EventWords,
    given: Given = None,
    *,
    seats: Seats,
    assumed: Assumed,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """The chance of any event, or the spread of any number.

    Use a bid such as 7x4, count(4), showing(4), best (the highest count of any face), cup(1, ...)
    for one of the other cups, cups(...) for in how many something is true, and suite; with and, or,
    not, comparisons and arithmetic.

    dicecalc snyd chance "7x4 and 6x6" --hand 1446 --dice 16
    dicecalc snyd chance "count(4)" --hand 1446 --dice 16
    dicecalc snyd chance 2x4 --given "cup(1, 1x4)" --hand 22356 --others 5
    """
    from dicecalc.snyd.answers.events import any_event

    return any_event(read_situation(house, **seats, **assumed), " ".join(event), given, proof)


def hands(
    each: Text = option("N", f"Dice in the cup. Usually {USUAL_CUP}."),
    players: Text = option("N", f"At the table. Usually {_USUAL_PLAYERS}."),
    *,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """The patterns of one cup: a pair, a full house, a suite.

    dicecalc snyd hands --each 5 --players 4
    """
    from dicecalc.snyd.answers.events import cup_patterns

    size = USUAL_CUP if each is None else read_count(each, "--each")
    count = _USUAL_PLAYERS if players is None else read_count(players, "--players")
    limits.PLAYERS.check(count)
    return backed(cup_patterns(size, count, house), proof)


@drawn
def table(
    seats: Seats,
    assumed: Assumed,
    after: Text = option("BID", "The bid that the bidder made."),
    *,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """Every bid's chance: quantity down, face across.

    Without --after, --bidder-has applies to each column's own face.

    dicecalc snyd table --hand 1446 --dice 16
    """
    last = None if after is None else notation.read_bid(after)
    situation = read_situation(house, last, **seats, **assumed)
    if last:
        check_used(situation)
    if found := proof.counted(bids.every_bid, situation, dice=situation.unseen):
        return backed(table_of_bids(found), proof)
    return rolled(situation, bids.table_bids(situation), proof)


def raises(
    bid: Words = argument("[BID]", "The last bid, unless --history ends in it."),
    *,
    seats: Seats,
    have: Text = HAVE,
    assumed: Assumed,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """Every legal raise after a bid, safest first.

    dicecalc snyd raises 5x4 --hand 1446 --dice 16
    """
    situation = read_situation(house, _last(bid), have=have, **seats, **assumed)
    if found := proof.counted(bids.safest_raises, situation, dice=situation.unseen):
        return backed(list_of_raises(found), proof)
    return rolled(situation, bids.legal_raises(situation) or [notation.BLUFF], proof, ranked=True)


@drawn
def compare(
    bid: Words = argument("[BID]", "A bid or a phrase whose chance you want on both sides."),
    *,
    seats: Seats,
    sides: BothRules,
    effort: Tried,
) -> Document:
    """What a house rule changes, in the odds and in whole games.

    Before is the game's preset with your saved rules; after adds the rules that you give here.
    Programs play under both. With no table, there are 4 players.

    dicecalc snyd compare --suites --players 4 --each 4
    dicecalc snyd compare 8x5 --hand 2346 --players 5 --no-jokers
    dicecalc snyd compare 3 of a kind --dice 5 --no-jokers
    """
    from dicecalc.snyd.answers.compare import comparison, why_not_played

    if not (seats["dice"] or seats["others"] or seats["players"]):
        seats["players"] = _USUAL_PLAYERS
    tables = [read_situation(rules, **seats) for rules in sides]
    if effort.only_for_play and (reason := why_not_played(tables[0])):
        raise Impossible(f"{reason} Or else leave {effort.only_for_play} out.")
    found = comparison(tables, effort.trial, as_phrase(bid) if bid else None)
    return compared(found, RULEBOOK, sides, effort.rolls)


def legal(
    words: Annotated[list[str], needed("BID BID", "The last bid, and the next.")],
    seats: Seats,
    house: HouseRules,
    explain: Explain = False,
) -> Document:
    """May the second bid follow the first, and why.

    One bid alone is judged as an opening. Give the table to check the highest bid too. The exit
    code is 1 if the bid is not legal.

    dicecalc snyd legal 5x4 6x2
    """
    read = notation.read_bids(" ".join(words))
    if len(read) not in (1, 2):
        raise Unreadable("Give the last bid and the next one, such as: legal 5x4 6x2")
    last = read[0] if len(read) == 2 else None
    seated = read_if_given(house, **seats)
    answer = legality(last, read[-1], seated.highest if seated else None, house)
    return backed(answer, Proof(explain=explain))


def convert(bid: BidWords, seats: Seats, house: PerudoRules, proof: Proved) -> Document:
    """Perudo conversion, to 1s or from them.

    Give the table to see the odds on both sides.

    dicecalc snyd convert 5x4 --dice 16
    """
    last = notation.read_bid(" ".join(bid))
    seated = read_situation(house, **seats) if proof.rolls else read_if_given(house, **seats)
    if not seated:
        return backed(conversion(last, None, house, None), proof)
    to = house.conversion(last, seated.highest)
    sides = proof.counted(bids.both_sides, seated, last, to, dice=seated.unseen)
    return backed(conversion(last, seated.highest, house, sides), proof)


def judge(
    words: Annotated[list[str], needed("BID CUP...", "The bid, then each cup's dice.")],
    house: HouseRules,
    history: Text = HISTORY,
    explain: Explain = False,
) -> Document:
    """The cups are up: count them and say who won.

    dicecalc snyd judge 5x4 1446 2345 1234
    """
    bid, cups = notation.read_showdown(words)
    if history is not None and not house.jokers_until_bid:
        raise Impossible("Earlier bids change no count here. Leave --history out.")
    said = read_round(house, history, bid, house.highest_count(map(len, cups)))
    return backed(verdict(cups, said, house), Proof(explain=explain))


def formula(
    bid: Words = argument("[BID]", "A bid, with the table, to work out."),
    *,
    seats: Seats,
    house: HouseRules,
    latex: Annotated[bool, typer.Option("--latex", help="Write the formulas in LaTeX.")] = False,
) -> Document:
    """Closed forms, as text or LaTeX.

    Alone it gives the general formulas. With a bid and a table it gives theirs.

    dicecalc snyd formula
    dicecalc snyd formula 3x4 --dice 6
    """
    asked = _last(bid)
    seated = read_situation(house, **seats) if asked else read_if_given(house, **seats)

    from dicecalc.snyd.answers.formulas import closed_forms

    return closed_forms(asked, seated, house, latex)


def _last(words: Words) -> notation.Bid | None:
    return notation.read_bid(" ".join(words)) if words else None


def rolled(
    situation: Situation, moves: Sequence[Move | Wager], proof: Proof, *, ranked: bool = False
) -> Document:
    """The answer from rolling alone, for a table that is too large to count."""
    assert proof.rolls
    return rolled_alone(situation, roll_moves(situation, moves, {}, proof.rolls), ranked=ranked)
