"""dicecalc snyd ...

Each command imports its own answer, so that a plain query loads no other.
"""

from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from dicecalc.cli.command import drawn
from dicecalc.cli.options import Explain, Simulate
from dicecalc.cli.snydoptions import Assumed, Each, HouseRules, PerudoRules, Players, Seats
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.document.model import Document
from dicecalc.snyd.advice import Wager, challenges, read_advised_bidder, replies
from dicecalc.snyd.answers import rules_used
from dicecalc.snyd.answers.rolled import counted_or_rolled
from dicecalc.snyd.bidder import read_bidder
from dicecalc.snyd.notation import Bid, read_bid, read_bids, read_showdown
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.table import Table, read_table, table_if_given

BidWords = Annotated[list[str], typer.Argument(metavar="BID", help="Such as 7x4, or seven 4s.")]


@drawn
def odds(
    bid: BidWords,
    seats: Seats,
    assumed: Assumed,
    house: HouseRules,
    rolls: Simulate,
    explain: Explain = False,
) -> Document:
    """The chance that a bid holds.

    The word odds may be left out.

    dicecalc snyd 7x4 --hand 1446 --dice 16
    dicecalc snyd seven 4s --hand 1446 --others 4,4,4
    """
    from dicecalc.snyd.answers.odds import bid_odds

    asked, seated = read_bid(" ".join(bid)), read_table(house, **seats)
    bidder = read_bidder(seated, asked.face, **assumed)
    wagers = [Wager.on(asked), *challenges(asked, exact_call=True)]
    count = partial(bid_odds, asked)
    return counted_or_rolled(count, lambda: wagers, seated, house, bidder, rolls, explain)


@drawn
def table(
    seats: Seats,
    assumed: Assumed,
    after: Annotated[
        str | None, typer.Option(metavar="BID", help="The bid that the bidder made.")
    ] = None,
    *,
    house: HouseRules,
    rolls: Simulate,
    explain: Explain = False,
) -> Document:
    """Every bid's chance: quantity down, face across.

    Without --after, --bidder-has applies to each column's own face.

    dicecalc snyd table --hand 1446 --dice 16
    """
    from dicecalc.snyd.answers.bids import every_bid

    seated = read_table(house, **seats)
    bidder = read_bidder(seated, None if after is None else read_bid(after).face, **assumed)
    if after is not None and bidder.blind:
        raise Impossible("--after changes nothing for a blind bidder. Add --bidder best-face.")
    every = partial(_raises, None, seated, replace(house, open_ones=True))
    return counted_or_rolled(every_bid, every, seated, house, bidder, rolls, explain)


def raises(
    bid: BidWords,
    seats: Seats,
    assumed: Assumed,
    house: HouseRules,
    rolls: Simulate,
    explain: Explain = False,
) -> Document:
    """Every legal raise after a bid, safest first.

    dicecalc snyd raises 5x4 --hand 1446 --dice 16
    """
    from dicecalc.snyd.answers.bids import legal_raises

    last, seated = read_bid(" ".join(bid)), read_table(house, **seats)
    bidder = read_bidder(seated, last.face, **assumed)
    count, wagers = partial(legal_raises, last), partial(_raises, last, seated, house)
    return counted_or_rolled(count, wagers, seated, house, bidder, rolls, explain, best_first=True)


def legal(
    bids: Annotated[
        list[str], typer.Argument(metavar="BID BID", help="The last bid, and the next.")
    ],
    seats: Seats,
    house: HouseRules,
    explain: Explain = False,
) -> Document:
    """May the second bid follow the first, and why.

    One bid alone is judged as an opening. Give the table to check the highest bid too. The exit
    code is 1 if the bid is not legal.

    dicecalc snyd legal 5x4 6x2
    """
    from dicecalc.snyd.answers.disputes import legality

    read = read_bids(" ".join(bids))
    if len(read) not in (1, 2):
        raise Unreadable("Give the last bid and the next one, such as: legal 5x4 6x2")
    last = read[0] if len(read) == 2 else None
    return legality(last, read[-1], table_if_given(house, seats), house, explain)


def convert(
    bid: BidWords, seats: Seats, house: PerudoRules, rolls: Simulate, explain: Explain = False
) -> Document:
    """Perudo conversion, to 1s or from them.

    Give the table to see the odds on both sides.

    dicecalc snyd convert 5x4 --dice 16
    """
    from dicecalc.snyd.answers.disputes import conversion

    seated = read_table(house, **seats) if rolls else table_if_given(house, seats)
    return conversion(read_bid(" ".join(bid)), seated, house, rolls, explain)


def judge(
    words: Annotated[
        list[str], typer.Argument(metavar="BID CUP...", help="The bid, then each cup's dice.")
    ],
    house: HouseRules,
    explain: Explain = False,
) -> Document:
    """The cups are up: count them and say who won.

    dicecalc snyd judge 5x4 1446 2345 1234
    """
    from dicecalc.snyd.answers.disputes import showdown

    return showdown(*read_showdown(words), house, explain)


def advise(
    bid: Annotated[
        list[str] | None, typer.Argument(metavar="[BID]", help="The last bid. Leave out to open.")
    ] = None,
    *,
    seats: Seats,
    assumed: Assumed,
    house: HouseRules,
    rolls: Simulate,
    explain: Explain = False,
) -> Document:
    """Call bluff, call exact, or raise?

    Each move is ranked by its chance of winning if the cups come up now. Given the size of the
    bidder's cup, it assumes that they named their best face.

    dicecalc snyd advise 7x4 --hand 1446 --others 4,4,4
    dicecalc snyd advise --hand 1446 --players 4
    """
    from dicecalc.snyd.answers.advice import next_move

    last, seated = read_bid(" ".join(bid)) if bid else None, read_table(house, **seats)
    bidder = read_advised_bidder(last, seated, assumed)
    wagers = replies(last, seated, house) if last else []
    count = partial(next_move, last)
    return counted_or_rolled(
        count, lambda: wagers, seated, house, bidder, rolls, explain, best_first=True
    )


def game(
    cups: Annotated[
        str | None, typer.Option(metavar="4,2,1", help="Each player's dice: who loses this game?")
    ] = None,
    players: Players = None,
    each: Each = None,
    lives: Annotated[
        str | None, typer.Option(metavar="3,6", help="Over many games: who is out first?")
    ] = None,
    mats: Annotated[
        str | None, typer.Option(metavar="0,1,0", help="Who buys next? 1 is a turned mat.")
    ] = None,
    *,
    house: HouseRules,
    rolls: Simulate,
    explain: Explain = False,
) -> Document:
    """Who loses the game, and how long it takes.

    It assumes that each round has one loser, anyone alike.

    dicecalc snyd game --cups 4,2,1
    dicecalc snyd game --mats 0,1,0
    """
    from dicecalc.document.race import race_answer
    from dicecalc.snyd.game import read_game

    asked = read_game(house, cups, lives, mats, players, each)
    return race_answer(asked, rules_used(house), rolls, explain)


def formula(
    bid: Annotated[
        list[str] | None,
        typer.Argument(metavar="[BID]", help="A bid, with the table, to work out."),
    ] = None,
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
    asked = read_bid(" ".join(bid)) if bid else None
    seated = read_table(house, **seats) if asked else table_if_given(house, seats)

    from dicecalc.snyd.answers.formulas import closed_forms

    return closed_forms(asked, seated, house, latex)


def _raises(last: Bid | None, seated: Table, house: Rules) -> list[Wager]:
    return [Wager.on(bid) for bid in house.raises(last, seated.highest_count(house))]
