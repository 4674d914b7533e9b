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
_ROUNDS_TO_A_CHUNK = 100
_GAMES_TO_A_CHUNK = 10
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
    starts = range(0, match.trials, _chunk_size(match))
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
        dealt = contest.deal(contest.start, _opener(trial, len(entrants), opener), dice)
        yield play_round(contest, entrants, dealt, choices)


def play_round(contest: Contest, entrants: Sequence[Entrant], round: Any, choices: Random) -> Any:
    """Plays a dealt round to its end."""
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
    """One for the deals and one for the play, so that no move can change a deal."""
    return Random(f"dice {seed} {first}"), Random(f"choices {seed} {first}")


def _chunk_size(match: Match) -> int:
    return _GAMES_TO_A_CHUNK if match.whole_games else _ROUNDS_TO_A_CHUNK


def _opener(trial: int, seats: int, fixed: int | None) -> int:
    return trial % seats if fixed is None else fixed


def _losses(
    contest: Contest, entrants: Sequence[Entrant], match: Match, first: int
) -> Counter[int]:
    """How often each seat lost, in the chunk that starts with this trial."""
    trials = range(first, min(first + _chunk_size(match), match.trials))
    losses = Counter[int]()
    if match.whole_games:
        dice, choices = _generators(match.seed, first)
        for trial in trials:
            opener = _opener(trial, len(entrants), match.opener)
            losses.update(_losers_of_a_game(contest, entrants, opener, dice, choices))
    else:
        for round in rounds(contest, entrants, trials, match.seed, match.opener):
            losses.update(contest.losers(round))
    return losses


def _losers_of_a_game(
    contest: Contest, entrants: Sequence[Entrant], opener: int, dice: Random, choices: Random
) -> list[int]:
    left = contest.start
    while sum(map(bool, left)) > 1:
        round = play_round(contest, entrants, contest.deal(left, opener, dice), choices)
        left = contest.left_after(round)
        opener = round.next_opener
    if contest.last_one_wins:
        return [seat for seat, own in enumerate(left) if not own]
    return [seat for seat, own in enumerate(left) if own]
