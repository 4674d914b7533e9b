"""Plays games under two sets of rules, and replays each round before the other side's referee."""

from collections.abc import Iterator, Sequence
from itertools import count, islice, pairwise
from random import Random
from typing import Any, NamedTuple

from dicecalc.arena.play import Contest, Player, choose
from dicecalc.core import limits, work
from dicecalc.core.errors import Impossible
from dicecalc.core.evidence import Estimate
from dicecalc.core.played import Played, Side, larger, mean_by_game, share_by_game
from dicecalc.core.words import read_count

USUAL_SEED = 1
FEWEST_GAMES = 20  # fewer give no range to rely on
# Unless told how many games, play until there have been so many steps: a few seconds' worth.
_USUAL_STEPS = 22_000
_ALL_ROUNDS = slice(None)
_FIRST_ROUND = slice(1)
_LAST_ROUND = slice(-1, None)


class Trial(NamedTuple):
    """How much to play."""

    games: int | None = None
    seed: int = USUAL_SEED


class Step(NamedTuple):
    """One thing that a player does. A move is all of their steps in one turn."""

    seat: int
    move: Any


class Record(NamedTuple):
    """All that it takes to play a round again."""

    left: Sequence[int]
    opener: int
    dice_seed: int
    steps: Sequence[Step]
    end: Any  # the finished round


class Replayed(NamedTuple):
    """What is counted of one round."""

    steps: int
    moves: int
    opener_loses: bool
    matters: bool
    refused: str | None  # the first move that the other referee refuses
    maker_wins: bool


Game = Sequence[Replayed]


def read_trial(games: object, seed: object) -> Trial:
    trial = Trial() if seed is None else Trial(seed=read_count(seed, "--seed", least=0))
    if games is None:
        return trial
    wanted = read_count(games, "--games", least=FEWEST_GAMES)
    limits.ARENA_GAMES.check(wanted)
    return trial._replace(games=wanted)


def play_both(
    before: Contest, after: Contest, player: Player, trial: Trial, *, whole_games: bool = True
) -> Played:
    """With the same player in every seat. If the games are not whole, each is one round."""
    old: list[Game] = []
    new: list[Game] = []
    most_rounds = None if whole_games else 1
    steps = 0
    for number in count():
        done = number / trial.games if trial.games else steps / _USUAL_STEPS
        if done >= 1 and number >= FEWEST_GAMES:
            break
        work.report(f"Playing: {min(done, number / FEWEST_GAMES):.0%}")
        for games, own, other in ((old, before, after), (new, after, before)):
            recorded = islice(records(own, player, trial.seed, number), most_rounds)
            game = [replayed(record, own, other) for record in recorded]
            games.append(game)
            steps += sum(round.steps for round in game)

    def matters(rounds: slice) -> Estimate:
        # A rule that only allows more shows on one side alone, and so does one that only forbids.
        return larger(_matters(old, rounds), _matters(new, rounds))

    return Played(
        games=len(old),
        seed=trial.seed,
        matters=matters(_ALL_ROUNDS),
        matters_first=matters(_FIRST_ROUND) if whole_games else None,
        matters_last=matters(_LAST_ROUND) if whole_games else None,
        before=_side(old, whole_games),
        after=_side(new, whole_games),
    )


def records(contest: Contest, player: Player, seed: int, game: int) -> Iterator[Record]:
    """The rounds of one game. Its number and the seed give the same dice under any rules."""
    shakes = Random(f"dice {seed} {game}")
    choices = Random(f"choices {seed} {game}")
    left = contest.start
    opener = game % len(left)
    while sum(map(bool, left)) > 1:
        dice_seed = shakes.getrandbits(64)
        dice = Random(dice_seed)
        round = contest.deal(left, opener, dice)
        steps: list[Step] = []
        while not round.is_over:
            limits.ROUND_MOVES.check(len(steps))
            move = choose(player(contest.view(round)), choices)
            steps.append(Step(round.turn, move))
            round = contest.play(round, move, dice)
        yield Record(left, opener, dice_seed, steps, round)
        left = contest.left_after(round)
        opener = round.next_opener


def replayed(record: Record, own: Contest, other: Contest) -> Replayed:
    """Counts a round, and whether the other referee would have had it otherwise."""
    losers = set(own.losers(record.end))
    end, refused = _replay(record, other)
    ends_alike = (
        end is not None
        and set(other.losers(end)) == losers
        and other.left_after(end) == own.left_after(record.end)
    )
    seats = [step.seat for step in record.steps]
    handed_on = sum(seat != following for seat, following in pairwise(seats))
    return Replayed(
        steps=len(seats),
        moves=handed_on + 1,
        opener_loses=record.opener in losers,
        matters=not ends_alike,
        refused=str(refused.move) if refused else None,
        maker_wins=refused is not None and refused.seat not in losers,
    )


def _replay(record: Record, contest: Contest) -> tuple[Any, Step | None]:
    """The finished round, if it ends with the last step, and any step that was refused."""
    dice = Random(record.dice_seed)
    round = contest.deal(record.left, record.opener, dice)
    for step in record.steps:
        if round.is_over:
            return None, None
        try:
            round = contest.play(round, step.move, dice)
        except Impossible:
            return None, step
    end = round if round.is_over else None
    return end, None


def _matters(games: Sequence[Game], rounds: slice) -> Estimate:
    """The share of these rounds that the other rules would refuse or end otherwise."""
    hits = [sum(round.matters for round in game[rounds]) for game in games]
    return share_by_game(hits, [len(game[rounds]) for game in games])


def _side(games: Sequence[Game], whole_games: bool) -> Side:
    rounds = [len(game) for game in games]
    moves = [sum(round.moves for round in game) for game in games]
    opener_loses = [sum(round.opener_loses for round in game) for game in games]
    refused = [sum(round.refused is not None for round in game) for game in games]
    maker_wins = [sum(round.maker_wins for round in game) for game in games]
    names = {round.refused for game in games for round in game} - {None}
    return Side(
        rounds=mean_by_game(rounds, [1] * len(games)) if whole_games else None,
        moves=mean_by_game(moves, rounds),
        opener_loses=share_by_game(opener_loses, rounds),
        refused=share_by_game(refused, rounds),
        maker_wins=share_by_game(maker_wins, refused) if names else None,
        refused_move=names.pop() if len(names) == 1 else None,
    )
