"""Players that the advice is measured against, besides the built-in ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from math import exp
from typing import Any

from dicecalc.arena.play import Contest, Entrant, rounds
from dicecalc.core.dice import FACES
from dicecalc.core.evidence import Estimate, share_of
from dicecalc.meier import notation as meier
from dicecalc.meier.play import players as meier_players
from dicecalc.meier.seat import Seat as MeierSeat
from dicecalc.meier.solved import unshaken
from dicecalc.meier.solved.standing import InEquilibrium
from dicecalc.snyd.notation import BLUFF, Bid, Mix, Move
from dicecalc.snyd.play.players import PLAYERS, listener
from dicecalc.snyd.seat import Seat

Player = Callable[[Seat], Mix]
# The five rivals of Snyd's league.
FIELD = {name: PLAYERS[name] for name in ("odds", "safest", "thirds", "liar")} | {
    "listener": listener
}


def among(contest: Contest, player: Any, rivals: Iterable[Any], trials: int, seed: int) -> Estimate:
    """One player's share of the rounds lost among copies of each rival, over so many for each."""
    lost = 0
    played = 0
    for n, rival in enumerate(rivals):
        seats = [Entrant("", player), *[Entrant("", rival)] * (len(contest.start) - 1)]
        lost += sum(0 in contest.losers(r) for r in rounds(contest, seats, range(trials), seed + n))
        played += trials
    return share_of(lost, played)


def parrot(seat: Seat) -> Mix:
    """Adds one to the last bid, until that is more than one over its guess."""
    last = seat.last
    if not last:
        return {max(seat.lowest_raises(), key=lambda bid: seat.expects(bid.face)): 1}
    more = last._replace(quantity=last.quantity + 1)
    if seat.may_bid(more) and more.quantity <= seat.expects(last.face) + 1:
        return {more: 1}
    return {BLUFF: 1}


def bully(seat: Seat) -> Mix:
    """Jumps straight to its guess, and calls when it cannot."""
    bids = [Bid(max(1, int(seat.expects(face))), face) for face in FACES]
    return {max(filter(seat.may_bid, bids), default=BLUFF): 1}


def tipsy(seat: Seat) -> Mix:
    """Any low raise or a call, the likelier the better it looks."""
    looks: dict[Move, float] = {bid: _room(seat, bid) for bid in seat.lowest_raises()}
    if last := seat.last:
        looks[BLUFF] = last.quantity - 1 - seat.expects(last.face)
    return {move: exp(2 * looks[move]) for move in looks}


def skeptic(seat: Seat) -> Mix:
    """Bids the face that it holds least of for as long as that is safe, and then plays the odds."""
    safe = [bid for bid in seat.lowest_raises() if _room(seat, bid) >= 1]
    if not safe:
        return PLAYERS["odds"](seat)
    return {min(safe, key=lambda bid: seat.holds(bid.face)): 1}


def _room(seat: Seat, bid: Bid) -> float:
    """How far the bid is under the player's guess."""
    return seat.expects(bid.face) - bid.quantity


# Of other kinds than any that the advice was trained among.
STRANGERS: dict[str, Player] = {each.__name__: each for each in (parrot, bully, tipsy, skeptic)}


def lying(player: Player, often: float = 0.2) -> Player:
    """In place of some raises, the lowest raise on a random face other than 1s."""

    def lies(seat: Seat) -> Mix:
        mix = defaultdict[Move, float](float, player(seat))
        raises = [bid for bid in seat.lowest_raises() if bid.face != 1]
        if BLUFF in mix or not raises:
            return mix
        for move in mix:
            mix[move] *= 1 - often
        for bid in raises:
            mix[bid] += often / len(raises)
        return mix

    return lies


def following(player: Player) -> Player:
    """Raises only on the face that was bid."""

    def follows(seat: Seat) -> Mix:
        same = [bid for bid in seat.lowest_raises() if seat.last and bid.face == seat.last.face]
        mix = player(seat)
        return {same[0]: 1} if same and BLUFF not in mix else mix

    return follows


HABITS: dict[str, Player] = {
    "plain": listener,
    "deaf": partial(listener, trust=0),
    "opens high": partial(listener, opens=0.5),
    "follows": following(listener),
    "lies": lying(listener),
}


def equilibrium(seat: MeierSeat) -> meier.Mix:
    if not seat.rules.moves.pass_unshaken:
        return meier_players.by_advice(seat)
    mix = InEquilibrium(seat, unshaken.solve(seat.rules, seat.players).valued).mix()
    return {move: often for move, often in mix.items() if often}


def two_each(seat: Seat) -> Mix:
    """Plays as `thirds` does, but counts two of a face for each rival, and one of 1s."""
    (move,) = PLAYERS["thirds"](seat._replace(others=(6,) * len(seat.others)))
    return {move if move in seat.legal_moves() else BLUFF: 1}


SNYD_PLAYERS = PLAYERS | FIELD | STRANGERS | HABITS | {"two each": two_each}
MEIER_PLAYERS = meier_players.PLAYERS | {"equilibrium": equilibrium}
