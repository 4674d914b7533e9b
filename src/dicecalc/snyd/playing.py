"""The library's functions for playing Snyd: a player's moves, and matches between players."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from dicecalc.arena.match import read_match
from dicecalc.core.errors import Unreadable
from dicecalc.core.words import read_choice
from dicecalc.snyd.api import BidLike, Seating
from dicecalc.snyd.bids import check_standing
from dicecalc.snyd.notation import ByBid, read_bids
from dicecalc.snyd.reading import read_round, read_situation
from dicecalc.snyd.rules import RULEBOOK, RuleOptions
from dicecalc.snyd.seat import Seat

if TYPE_CHECKING:
    from dicecalc.arena.play import Standing


class Meeting(RuleOptions, total=False):
    each: int
    cups: Sequence[int]
    rounds: int
    games: int
    seed: int


def strategy(
    history: Sequence[BidLike] | str = (), *, player: str = "advice", **options: Unpack[Seating]
) -> dict[str, float]:
    """How often a built-in player makes each move, after the bids of this round.

    >>> strategy(["4x5", "9x5"], hand="2346", others=(4, 4), player="card")
    {'bluff': 1.0}
    """
    from dicecalc.snyd.players import PLAYERS

    rules, told = RULEBOOK.split(options, Seating)
    situation = read_situation(rules, **told).with_usual_cups()
    if not situation.hand:
        raise Unreadable("Which dice are yours? Give them, such as hand='1446'.")
    bids = tuple(read_bids(history))
    if bids[1:]:  # as in advise, a bid that is given alone need not be able to open
        read_round(rules, bids, None, situation.highest)
    situation = situation._replace(bids=bids)
    check_standing(situation)
    mix = PLAYERS[read_choice(player, "player", list(PLAYERS))](Seat.of(situation))
    return ByBid({str(move): float(often) for move, often in mix.items()})


def arena(
    players: Sequence[str | Callable[[Seat], Any]] | str, **options: Unpack[Meeting]
) -> "list[Standing]":
    """Each seat's share of the losses. A player is a built-in one's name, or your own function."""
    from dicecalc.arena.play import standings
    from dicecalc.snyd.contest import read_contest

    rules, told = RULEBOOK.split(options, Meeting)
    match = read_match(*(told.pop(key, None) for key in ("rounds", "games", "seed")))
    return standings(*read_contest(rules, players, match, **told), match)
