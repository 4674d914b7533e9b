"""The advice: the solver's strategy for two where there is one, and else the trained policy."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dicecalc.core import limits
from dicecalc.core.dice import FACES, hands
from dicecalc.core.errors import DiceError
from dicecalc.core.rolling import Array
from dicecalc.snyd.notation import BLUFF, EXACT, Bid, Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.odds.bids import check_standing
from dicecalc.snyd.play.policy import value
from dicecalc.snyd.play.policy.belief import belief_after
from dicecalc.snyd.play.policy.net import trained
from dicecalc.snyd.play.policy.table import REAL, hands_of
from dicecalc.snyd.read import with_clues
from dicecalc.snyd.rules import wager
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.situation import Situation

if TYPE_CHECKING:
    from dicecalc.snyd.solved.endgame import HeadsUp, Slip

_RAISES_SHOWN = 3
_HOPELESS = 4  # dice above the highest jump that the advice weighs
_FINEST = 10_000  # the largest of a cup's whole-number weights
_PLAYING: dict[object, "HeadsUp"] = {}


class Hint(NamedTuple):
    """What a player's bids suggest that they hold of the face that they named last."""

    bid: Bid
    dice: int
    likely: float
    usual: float


class Weighed(NamedTuple):
    seat: Seat
    mix: Mapping[Move, float]  # the commonest first
    loses: Mapping[Move, float]  # for those, and for the best of the rest
    hints: Sequence[Hint]  # from the player before you, backwards
    solved: bool
    slip: "Slip | None" = None


def mix(seat: Seat) -> dict[Move, float]:
    if heads_up := _heads_up(seat):
        return heads_up.mix(seat.history, _dice(seat))
    return _weighed(seat)[0]


def weigh(seat: Seat) -> Weighed:
    calls = list(seat.rules.challenges(len(seat.cups))) if seat.history else []
    if heads_up := _heads_up(seat):
        often = heads_up.mix(seat.history, hand := _dice(seat))
        loses = heads_up.losing_chances(seat.history, hand, list(dict.fromkeys([*often, *calls])))
        return Weighed(seat, often, loses, _hints(seat), True, heads_up.slip(seat.history, hand))
    often, loses = _weighed(seat)
    raises = sorted((move for move in loses if isinstance(move, Bid)), key=loses.__getitem__)
    rest: list[Move] = [*calls, *raises[:_RAISES_SHOWN]]
    rest.sort(key=loses.__getitem__)
    return Weighed(
        seat, often, {move: loses[move] for move in (*often, *rest)}, _hints(seat), False
    )


def losing_chances(seat: Seat, move: Move) -> tuple[dict[Move, float], dict[Move, float]]:
    """The mix, and the chance to lose by its moves and by any other legal one."""
    if heads_up := _heads_up(seat):
        often = heads_up.mix(seat.history, hand := _dice(seat))
        return often, heads_up.losing_chances(seat.history, hand, list({**often, move: 0}))
    often, loses = _weighed(seat)
    if isinstance(move, Bid) and move not in loses:
        # A jump that was not weighed lies between its neighbours.
        known = sorted(
            (m.quantity, loses[m]) for m in loses if isinstance(m, Bid) and m.face == move.face
        )
        known.append((min(known[-1][0] + _HOPELESS, seat.rules.highest_count(seat.cups) + 1), 1))
        loses[move] = float(np.interp(move.quantity, [q for q, _ in known], [p for _, p in known]))
    return often, loses


def likelihoods(situation: Situation) -> list[tuple[int, ...]]:
    """For each of its cups, how likely each hand was to bid as it did, in whole numbers."""
    seat = Seat.of(situation)
    beliefs = _beliefs(seat)
    if not situation.own.size:
        beliefs.insert(1, beliefs.pop())
    found = []
    for cup, chances in zip(situation.cups, beliefs, strict=True):
        likelihood = chances / hands_of(cup.size, seat.rules).chances
        found.append(tuple(np.rint(_FINEST * likelihood / likelihood.max()).astype(int).tolist()))
    return found


def _beliefs(seat: Seat) -> list[Array]:
    """The chance of each hand, for the cups of `seat.others` and then your own."""
    heard, seats = belief_after(seat.rules, seat.cups, seat.history), len(seat.cups)
    beliefs = [heard.weights[(heard.mover + n) % seats][0] for n in (-1, *range(1, seats - 1), 0)]
    if (heads_up := _heads_up(seat)) and (belief := heads_up.belief(seat.history)) is not None:
        beliefs[0] = belief
    return beliefs


def _hints(seat: Seat) -> list[Hint]:
    rules, cups = (
        seat.rules.after(seat.history),
        list(zip(seat.others, _beliefs(seat), strict=False)),
    )
    hints = []
    for bid, (size, chances) in zip(reversed(seat.history), [cups[0], *cups[:0:-1]], strict=False):
        own = hands_of(size, rules)
        likely = chances @ own.counts[:, bid.face - 1]
        hints.append(Hint(bid, size, float(likely), float(own.means[bid.face - 1])))
    return hints


def _weighed(seat: Seat) -> tuple[dict[Move, float], dict[Move, float]]:
    """How often to make each move, and the chance to lose of all that were weighed."""
    heard = belief_after(seat.rules, seat.cups, seat.history)
    found = value.options(heard, _own_chances(seat)[None])
    loses = value.losing_chances(found, trained().weighing)
    often = value.mixes(loses, found.legal)[0]
    moves: list[Move] = [
        *map(Bid, found.quantity[0].tolist(), (found.face[0] + 1).tolist()),
        BLUFF,
        EXACT,
    ]
    return (
        {moves[m]: float(often[m]) for m in np.argsort(-often, kind="stable") if often[m]},
        {moves[m]: float(loses[0, m]) for m in np.flatnonzero(found.legal[0])},
    )


def _own_chances(seat: Seat) -> Array:
    """Of each hand: one for certain, unless you have forgotten a die."""
    own, seen = hands_of(len(seat.hand), seat.rules), _dice(seat)
    chances = np.zeros(len(own.dice), REAL)
    for rest, ways in hands(seat.hand.count(None)):
        chances[own.places[tuple(sorted(seen + rest))]] = ways / len(FACES) ** len(rest)
    return chances


def _dice(seat: Seat) -> tuple[int, ...]:
    return tuple(sorted(filter(None, seat.hand)))


def _heads_up(seat: Seat) -> "HeadsUp | None":
    if len(cups := seat.cups) != 2 or max(cups) > limits.SOLVED_DICE.most or None in seat.hand:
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


class Advice(NamedTuple):
    situation: Situation  # as read
    cups_assumed: bool
    weighed: Weighed
    true: Mapping[Bid, Fraction]  # of the last bid, and of each raise


def advise(asked: Situation) -> Advice | None:
    """None past the limits of the advice."""
    check_standing(asked)
    situation = asked._replace(others=tuple(cup.blind() for cup in asked.others)).with_usual_cups()
    if not situation.is_advised:
        return None
    found = weigh(Seat.of(situation))
    if last := situation.last:
        situation = with_clues(situation, "read")
    moves: list[Move] = [last, *found.loses] if last else list(found.loses)
    tallies = exact.table_tallies(situation, (wager(move, last).face for move in moves))
    wins = {move: exact.wager_chance(wager(move, last), tallies) for move in moves}
    # A call ends the round, so it loses just when it is wrong.
    loses = {m: p if isinstance(m, Bid) else float(1 - wins[m]) for m, p in found.loses.items()}
    true = {move: wins[move] for move in moves if isinstance(move, Bid)}
    return Advice(situation, not asked.split_known, found._replace(loses=loses), true)
