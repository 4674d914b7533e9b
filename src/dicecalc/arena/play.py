"""Rounds and whole games, played out and counted."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from random import Random
from typing import Any, NamedTuple, Protocol

from dicecalc.arena import workers
from dicecalc.arena.match import Match
from dicecalc.core import limits, work
from dicecalc.core.errors import DiceError, Impossible
from dicecalc.core.evidence import Estimate, share_of
from dicecalc.core.words import quoted

Player = Callable[[Any], Mapping[Any, float]]
_CHUNK = {False: 100, True: 10}  # rounds, or games, to one seed
_WORTH_SHARING = 12  # chunks: fewer would not repay starting the other processes


class Contest(Protocol):
    """A game's side of the arena. Its rounds have `turn`, `is_over` and `next_opener`."""

    @property
    def start(self) -> Sequence[int]:
        """Each seat's dice or lives."""

    @property
    def last_one_wins(self) -> bool: ...

    def deal(self, left: Sequence[int], opener: int, dice: Random) -> Any: ...

    def view(self, round: Any) -> Any:
        """All that the player to move may know."""

    def play(self, round: Any, move: Any, dice: Random) -> Any: ...

    def losers(self, round: Any) -> Iterable[int]: ...

    def left_after(self, round: Any) -> Sequence[int]: ...


class Entrant(NamedTuple):
    name: str
    player: Player
    # A user's own function may keep notes or be hard to copy, so it stays in this process.
    built_in: bool = True


class Standing(NamedTuple):
    player: str
    loses: Estimate  # the share of rounds or games, with its 95% interval


def standings(contest: Contest, entrants: Sequence[Entrant], match: Match) -> list[Standing]:
    """Each chunk has its own seed, so the number of cores cannot change the result."""
    if (match.opener or 0) >= len(entrants):
        raise Impossible(f"There are {len(entrants)} players, so --opener is at most that.")
    starts = range(0, match.trials, _CHUNK[match.whole_games])
    share = len(starts) >= _WORTH_SHARING and all(each.built_in for each in entrants)
    losses = Counter[int]()
    with workers.results(partial(_losses, contest, entrants, match), starts, share) as counted:
        for start, chunk in zip(starts, counted, strict=True):
            losses += chunk
            work.report(f"Playing: {start / match.trials:.0%} of {match.trials:,}")
    return [
        Standing(each.name, share_of(losses[seat], match.trials))
        for seat, each in enumerate(entrants)
    ]


def rounds(
    contest: Contest,
    entrants: Sequence[Entrant],
    trials: range,
    seed: int,
    opener: int | None = None,
) -> Iterator[Any]:
    """Finished rounds. The opener rotates, unless given. A seed deals the same whoever plays."""
    dice, choices = _generators(seed, trials.start)
    for trial in trials:
        dealt = contest.deal(
            contest.start, trial % len(entrants) if opener is None else opener, dice
        )
        yield play_round(contest, entrants, dealt, choices)


def play_round(contest: Contest, entrants: Sequence[Entrant], round: Any, choices: Random) -> Any:
    moves = count(1)
    while not round.is_over:
        limits.ROUND_MOVES.check(next(moves))
        entrant = entrants[round.turn]
        try:
            mix = entrant.player(contest.view(round))
            round = contest.play(round, choose(mix, choices), choices)
        except DiceError as error:
            raise Impossible(f"Player {round.turn + 1}, {quoted(entrant.name)}: {error}") from None
    return round


def choose(mix: Mapping[Any, float], choices: Random) -> Any:
    return choices.choices(list(mix), list(mix.values()))[0]


def _generators(seed: int, first: int) -> tuple[Random, Random]:
    return Random(f"dice {seed} {first}"), Random(f"choices {seed} {first}")


def _losses(
    contest: Contest, entrants: Sequence[Entrant], match: Match, first: int
) -> Counter[int]:
    trials = range(first, min(first + _CHUNK[match.whole_games], match.trials))
    if not match.whole_games:
        played = rounds(contest, entrants, trials, match.seed, match.opener)
        return Counter(seat for round in played for seat in contest.losers(round))
    losses, (dice, choices) = Counter[int](), _generators(match.seed, first)
    for trial in trials:
        left, opener = (
            contest.start,
            trial % len(entrants) if match.opener is None else match.opener,
        )
        while sum(map(bool, left)) > 1:
            round = play_round(contest, entrants, contest.deal(left, opener, dice), choices)
            left, opener = contest.left_after(round), round.next_opener
        losses.update(seat for seat, own in enumerate(left) if bool(own) != contest.last_one_wins)
    return losses
