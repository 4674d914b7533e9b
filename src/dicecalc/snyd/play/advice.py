"""The advice: the solver's strategy for two where there is one, and else the trained policy."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dicecalc.core import limits
from dicecalc.core.arrays import Array
from dicecalc.core.dice import FACES, hands
from dicecalc.core.errors import DiceError
from dicecalc.core.seats import as_listed, latest_first, starting_at
from dicecalc.snyd.notation import BLUFF, EXACT, Bid, Mix, Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.odds.bids import check_standing
from dicecalc.snyd.play.policy import value
from dicecalc.snyd.play.policy.belief import belief_after
from dicecalc.snyd.play.policy.net import trained
from dicecalc.snyd.play.policy.table import hands_of
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.situation import Clue, Situation
from dicecalc.snyd.wagers import wager

if TYPE_CHECKING:
    from dicecalc.snyd.solved.endgame import HeadsUp, Slip

_RAISES_SHOWN = 3
_FINEST = 10_000  # the largest of a cup's whole-number weights
_PLAYING: dict[object, "HeadsUp"] = {}


class Hint(NamedTuple):
    """What a player's bids suggest that they hold of the face that they named last."""

    bid: Bid
    dice: int
    likely: float
    usual: float


class Advice(NamedTuple):
    situation: Situation  # with the belief about each cup
    cups_assumed: bool
    seat: Seat
    mix: Mapping[Move, float]  # the commonest first
    loses: Mapping[Move, float]  # for those, and for the best of the rest
    true: Mapping[Bid, Fraction]  # of the last bid, and of each raise
    hints: Sequence[Hint]  # from the player before you, backwards
    slip: "Slip | None"


def advise(asked: Situation, player: Callable[[Seat], Mix] | None = None) -> Advice | None:
    """The advice, or None past its limits. Another player's moves can be weighed in its place."""
    check_standing(asked)
    situation = asked.with_clues({}).with_usual_cups()
    if not situation.is_advised:
        return None
    seat = Seat.of(situation)
    last = situation.last
    calls = seat.calls()
    played = {move: float(often) for move, often in player(seat).items()} if player else {}
    mix, loses = losing_chances(seat, [*calls, *played])
    mix = played or mix
    slip = None
    if heads_up := _heads_up(seat):
        slip = heads_up.slip(seat.history, _dice(seat))
    else:
        raises = sorted((move for move in loses if isinstance(move, Bid)), key=loses.__getitem__)
        rest: list[Move] = [*calls, *raises[:_RAISES_SHOWN]]
        rest.sort(key=loses.__getitem__)
        loses = {move: loses[move] for move in (*mix, *rest)}
    if last:
        situation = situation.with_clues(believed(situation, Fraction(0), strong=True))
    moves: list[Move] = [last, *loses] if last else list(loses)
    tallies = exact.table_tallies(situation, (wager(move, last).face for move in moves))
    wins = {move: exact.wager_chance(wager(move, last), tallies) for move in moves}
    # A call ends the round, so it loses just when it is wrong.
    loses |= {call: float(1 - wins[call]) for call in calls}
    true = {move: wins[move] for move in moves if isinstance(move, Bid)}
    return Advice(situation, not asked.split_known, seat, mix, loses, true, _hints(seat), slip)


def is_solved(seat: Seat) -> bool:
    return _heads_up(seat) is not None


def shortfall(seat: Seat) -> float:
    """In a solved round: the most that the advice's chance to win can be under best play's."""
    from dicecalc.snyd.solved import store
    from dicecalc.solve.bidding.carry_on import SLACK

    low, high = store.bracket_of((seat.cups[0], seat.cups[1]), seat.rules)
    return (high - low) / 2 + 2 * SLACK


def mix_for(seat: Seat) -> dict[Move, float]:
    if heads_up := _heads_up(seat):
        return heads_up.mix(seat.history, _dice(seat))
    mix, _ = _weighed(seat)
    return mix


def losing_chances(seat: Seat, also: Sequence[Move]) -> tuple[dict[Move, float], dict[Move, float]]:
    """The mix, and the chance to lose by its moves and by some other legal ones."""
    if heads_up := _heads_up(seat):
        hand = _dice(seat)
        mix = heads_up.mix(seat.history, hand)
        moves = list(dict.fromkeys([*mix, *also]))
        return mix, heads_up.losing_chances(seat.history, hand, moves)
    return _weighed(seat, [move for move in also if isinstance(move, Bid)])


def believed(
    situation: Situation, bluff_rate: Fraction, *, strong: bool = False
) -> dict[int, Clue]:
    """For each cup that has bid: how likely each hand was to bid so, in whole numbers."""
    seat = Seat.of(situation)
    clues = situation.best_faces(bluff_rate)
    beliefs = _beliefs(seat, strong=strong)
    if not situation.own.size:  # the cup after the bidder's stood in for yours
        beliefs.insert(1, beliefs.pop())
    for place in clues:
        likelihood = beliefs[place] / hands_of(situation.cups[place].size, seat.rules).chances
        whole = np.rint(_FINEST * likelihood / likelihood.max()).astype(int)
        clues[place] = clues[place]._replace(likelihoods=tuple(whole.tolist()))
    return clues


def _beliefs(seat: Seat, *, strong: bool) -> list[Array]:
    """The chance of each hand, for the cups of `seat.others` and then your own.

    Between two, a `strong` opponent is the one that the solved advice replies to.
    """
    belief = belief_after(seat.rules, seat.cups, seat.history)
    own, *others = (weights[0] for weights in starting_at(belief.weights, belief.mover))
    if strong and (heads_up := _heads_up(seat)):
        others = [heads_up.belief(seat.history)]
    return [*as_listed(others), own]


def _hints(seat: Seat) -> list[Hint]:
    beliefs = _beliefs(seat, strong=True)
    cups = latest_first(list(zip(seat.others, beliefs, strict=False)))
    hints = []
    for bid, (size, chances) in zip(reversed(seat.history), cups, strict=False):
        own = hands_of(size, seat.rules.after(seat.history))
        likely = chances @ own.counts[:, bid.face - 1]
        hints.append(Hint(bid, size, float(likely), float(own.means[bid.face - 1])))
    return hints


def _weighed(seat: Seat, also: Sequence[Bid] = ()) -> tuple[dict[Move, float], dict[Move, float]]:
    """The networks' mix, and the chance to lose of all that they weighed."""
    belief = belief_after(seat.rules, seat.cups, seat.history)
    usual = value.usual_raises(belief)[0]
    extra = [bid.quantity * np.equal(FACES, bid.face) for bid in also]
    steps = np.vstack([usual, *extra])
    found = value.options(belief, _own_chances(seat)[None], steps[None])
    loses = value.losing_chances(found, trained().value)
    running = found.legal.copy()
    running[:, usual.size : steps.size] = False  # the extra bids are weighed, but never made
    mix = value.mixes(loses, running)[0]
    moves: list[Move] = [*map(Bid, steps.ravel().tolist(), cycle(FACES)), BLUFF, EXACT]
    commonest_first = np.argsort(-mix, kind="stable")
    made = {moves[place]: float(mix[place]) for place in commonest_first if mix[place]}
    weighed = {moves[place]: float(loses[0, place]) for place in np.flatnonzero(found.legal[0])}
    return made, weighed


def _own_chances(seat: Seat) -> Array:
    """The chance that you hold each hand. One is certain, unless you have forgotten a die."""
    own = hands_of(len(seat.hand), seat.rules)
    seen = _dice(seat)
    chances = np.zeros(len(own.dice))
    for rest, ways in hands(seat.hand.count(None)):
        chances[own.places[tuple(sorted(seen + rest))]] = ways / len(FACES) ** len(rest)
    return chances


def _dice(seat: Seat) -> tuple[int, ...]:
    return tuple(sorted(filter(None, seat.hand)))


def _heads_up(seat: Seat) -> "HeadsUp | None":
    """The solved strategy for this round, if there is one."""
    cups = seat.cups
    if len(cups) != 2 or max(cups) > limits.SOLVED_DICE.most or None in seat.hand:
        return None
    from dicecalc.snyd.solved import store
    from dicecalc.snyd.solved.endgame import HeadsUp

    try:
        seat.rules.check_bids(seat.history, seat.rules.highest_count(cups))
    except DiceError:  # a last bid that was given alone, and cannot have been the first
        return None
    if not (found := store.find((cups[0], cups[1]), seat.rules)):
        return None
    game, strategies = found
    key = game.dice, game.rules
    if key not in _PLAYING or _PLAYING[key].game is not game:
        _PLAYING[key] = HeadsUp(game, strategies)
    return _PLAYING[key]
