"""Players that the advice is measured against, besides the built-in ones."""

from collections import defaultdict
from collections.abc import Callable
from math import exp

from dicecalc.core.dice import FACES
from dicecalc.meier import notation as meier
from dicecalc.meier.play import players as meier_players
from dicecalc.meier.seat import Seat as MeierSeat
from dicecalc.meier.solved import unshaken
from dicecalc.meier.solved.standing import Standing
from dicecalc.snyd.notation import BLUFF, Bid, Mix, Move
from dicecalc.snyd.play.card import Card
from dicecalc.snyd.play.players import PLAYERS
from dicecalc.snyd.seat import Seat

Player = Callable[[Seat], Mix]


def parrot(seat: Seat) -> Mix:
    """Adds one to the last bid, until that is more than one over its guess."""
    if not (last := seat.last):
        return {max(seat.lowest_raises(), key=lambda bid: seat.expects(bid.face)): 1}
    more = last._replace(quantity=last.quantity + 1)
    return {
        more if seat.may_bid(more) and more.quantity <= seat.expects(last.face) + 1 else BLUFF: 1
    }


def bully(seat: Seat) -> Mix:
    """Jumps straight to its guess, and calls when it cannot."""
    bids = [Bid(max(1, int(seat.expects(face))), face) for face in FACES]
    return {max(filter(seat.may_bid, bids), default=BLUFF): 1}


def tipsy(seat: Seat) -> Mix:
    """Any low raise or a call, the likelier the better it looks."""
    looks: dict[Move, float] = {b: seat.expects(b.face) - b.quantity for b in seat.lowest_raises()}
    if last := seat.last:
        looks[BLUFF] = last.quantity - 1 - seat.expects(last.face)
    return {move: exp(2 * looks[move]) for move in looks}


def skeptic(seat: Seat) -> Mix:
    """Bids the face that it holds least of for as long as that is safe, and then plays the odds."""
    safe = [bid for bid in seat.lowest_raises() if seat.expects(bid.face) - bid.quantity >= 1]
    return {min(safe, key=lambda b: seat.holds(b.face)): 1} if safe else PLAYERS["odds"](seat)


# Of other kinds than any that the advice was trained among.
STRANGERS: dict[str, Player] = {each.__name__: each for each in (parrot, bully, tipsy, skeptic)}


def lying(player: Player, often: float = 0.2) -> Player:
    """In place of some raises, the lowest raise on a random face other than 1s."""

    def lies(seat: Seat) -> Mix:
        mix = defaultdict[Move, float](float, player(seat))
        if BLUFF in mix or not (raises := [b for b in seat.lowest_raises() if b.face != 1]):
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
        return {same[0]: 1} if same and BLUFF not in player(seat) else player(seat)

    return follows


PLAIN = Card(trust=0.25, patience=1.2, opens=3)
HABITS: dict[str, Player] = {
    "plain": PLAIN.mix,
    "deaf": PLAIN._replace(trust=0).mix,
    "opens high": PLAIN._replace(opens=0.5).mix,
    "follows": following(PLAIN.mix),
    "lies": lying(PLAIN.mix),
}
SNYD_PLAYERS = PLAYERS | STRANGERS | HABITS


def equilibrium(seat: MeierSeat) -> meier.Mix:
    if not seat.rules.moves.pass_unshaken:
        return meier_players.by_advice(seat)
    mix = Standing(seat, unshaken.solve(seat.rules, seat.players)).mix()
    return {move: often for move, often in mix.items() if often}


MEIER_PLAYERS = meier_players.PLAYERS | {"equilibrium": equilibrium}
