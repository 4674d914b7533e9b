"""The library's Meier functions. Their keywords are the command line's options."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Unpack

from dicecalc.arena.match import read_match
from dicecalc.core.errors import Impossible
from dicecalc.core.race import read_players
from dicecalc.core.race.odds import outcome
from dicecalc.core.words import read_choice
from dicecalc.meier.notation import LowToHigh, move_name, read_call, read_history
from dicecalc.meier.odds import exact
from dicecalc.meier.play import what_if
from dicecalc.meier.read import read_seat, read_situation
from dicecalc.meier.rules import RULEBOOK, RuleOptions, Rules
from dicecalc.meier.seat import Seat
from dicecalc.meier.situation import Situation

if TYPE_CHECKING:
    from dicecalc.arena.play import Standing
    from dicecalc.document.race import Game
    from dicecalc.meier.solved.equilibrium import Equilibrium, Solution

__all__ = [
    "Seat",
    "advise",
    "arena",
    "at_least",
    "better",
    "break_even",
    "calls",
    "chance",
    "exactly",
    "game_chances",
    "game_length",
    "is_true",
    "legal",
    "position",
    "solve",
    "strategy",
    "with_rethrow",
]

CallLike = int | str | tuple[int, int]


class CallOptions(RuleOptions, total=False):
    """The rules, and what you know of the call."""

    after: CallLike
    blind: bool
    bluff_rate: Fraction | float | str


class WhatIfOptions(CallOptions, total=False):
    have: CallLike
    lives: Sequence[int]


class GameOptions(RuleOptions, total=False):
    players: int  # each on the preset's lives


class SeatOptions(RuleOptions, total=False):
    players: int
    have: CallLike
    peek: CallLike
    saw: CallLike
    lives: Sequence[int]


class ArenaOptions(RuleOptions, total=False):
    lives: Sequence[int]
    rounds: int
    games: int
    opener: int
    seed: int


def at_least(call: CallLike, **options: Unpack[RuleOptions]) -> Fraction:
    """The chance that one throw is this call or better.

    >>> at_least(62), at_least(62, rules="meyer")
    (Fraction(4, 9), Fraction(1, 2))
    """
    return exact.at_least(*_read(call, options))


def exactly(call: CallLike, **options: Unpack[RuleOptions]) -> Fraction:
    """The chance that one throw is just this call."""
    return exact.exactly(*_read(call, options))


def better(call: CallLike, **options: Unpack[RuleOptions]) -> Fraction:
    """The chance that one throw beats this call."""
    return exact.better(*_read(call, options))


def with_rethrow(call: CallLike, **options: Unpack[RuleOptions]) -> Fraction:
    """The chance of this call or better, if you look and may throw again blind."""
    return exact.with_rethrow(at_least(call, **options))


def chance(
    event: str, given: str | None = None, throws: int | None = None, **options: Unpack[RuleOptions]
) -> Fraction | dict[int | Fraction, Fraction]:
    """The chance of an event; or for a number, the chance of each of its values.

    >>> chance("throws(throw == 21) >= 1", throws=3)
    Fraction(919, 5832)
    """
    from dicecalc.language.events import as_answer
    from dicecalc.meier.odds.events import read_question

    return as_answer(read_question(_rules(options), event, given, throws).counted().spread)


def position(call: CallLike, **options: Unpack[RuleOptions]) -> int:
    """The call's place in the ranking, from 1 for the lowest to 21."""
    read, rules = _read(call, options)
    return rules.rank(read) + 1


def calls(**options: Unpack[RuleOptions]) -> tuple[int, ...]:
    """The 21 calls, from low to high."""
    return LowToHigh(_rules(options).calls)


def legal(last: CallLike, call: CallLike, **options: Unpack[RuleOptions]) -> bool:
    """Whether `call` may follow `last`."""
    read, rules = _read(call, options)
    return rules.may_follow(read_call(last, rules.ranking), read, unshaken=True)


def is_true(call: CallLike, **options: Unpack[CallOptions]) -> Fraction:
    """The chance that a call is true. Unless `blind`, the caller looked and lies by the least.

    >>> is_true(62, after=62)
    Fraction(1, 11)
    """
    situation = _situation(call, options, CallOptions)
    return what_if.dice_reach(situation, situation.call).chance(situation.bluff_rate)


def advise(call: CallLike, **options: Unpack[WhatIfOptions]) -> dict[str, Fraction]:
    """A what-if: the best moves first, each with its chance if the next player lifts.

    For the advice that `meier advise` gives, see `strategy`.
    """
    moves = {}
    for option in what_if.weigh(_situation(call, options, WhatIfOptions)).options:
        plan = option.plan
        name = f"{plan.move}, next {plan.if_next}" if plan.if_next else str(plan.move)
        moves[name] = option.chance
    return moves


def solve(
    lives: Sequence[int] | None = None,
    after: CallLike | None = None,
    players: int | None = None,
    **options: Unpack[RuleOptions],
) -> "Solution | Equilibrium":
    """Best play for two: one round, or with the opener's and the other's lives the whole game.

    With `players`, an equilibrium of one round: its `seats`, `gap` and `strategy`.

    >>> round(solve(rules="meyer").low, 6)
    0.111836
    """
    from dicecalc.meier.solved import equilibrium

    return equilibrium.solve(_rules(options), lives, after, players)


def break_even(lives: Sequence[int], next_player: str = "pays") -> Fraction:
    """In a killing spree, challenging wins more games while Meyer is true less often than this.

    >>> break_even([6, 6])
    Fraction(3, 4)
    """
    rules = Rules(killing_spree=True)
    situation = read_situation(rules, rules.top, lives=read_players(lives, "--lives"))
    challenge, *paying = what_if.game_stakes(situation)
    pays = read_choice(next_player, "next_player", ("pays", "challenges")) == "pays"
    return what_if.break_even(challenge, paying[0] if pays else paying[-1])


def game_chances(
    lives: Sequence[int] | None = None, **options: Unpack[GameOptions]
) -> list[Fraction]:
    """Each player's chance to win, if each round costs one life, anyone's alike."""
    game = _game(lives, options)
    return list(outcome(game.race, game.start).chances)


def game_length(lives: Sequence[int] | None = None, **options: Unpack[GameOptions]) -> Fraction:
    """The mean number of rounds, under the same model. Refused where a round can cost more."""
    game = _game(lives, options)
    if game.no_length:
        raise Impossible(
            f"{game.no_length} Ask under rules where each round costs one life.",
            rules=("killing_spree", "concede", "turn"),
        )
    return outcome(game.race, game.start).rounds


def strategy(
    history: Sequence[CallLike] | str = (),
    *,
    player: str = "advice",
    **options: Unpack[SeatOptions],
) -> dict[str, float]:
    """How often a built-in player makes each move, after the calls of this round.

    >>> strategy(["65", "65 blind"], players=4, rules="meyer")
    {'bluff': 1.0}
    """
    from dicecalc.meier.play.players import PLAYERS

    rules, told = RULEBOOK.split(options, SeatOptions)
    seat = read_seat(rules, read_history(history, rules.ranking), **told)
    mix = PLAYERS[read_choice(player, "player", list(PLAYERS))](seat)
    return {move_name(move, opening=not seat.last): float(often) for move, often in mix.items()}


def arena(
    players: Sequence[str | Callable[[Seat], Any]] | str, **options: Unpack[ArenaOptions]
) -> "list[Standing]":
    """Each seat's share of the losses. A player is a built-in one's name, or your own function."""
    from dicecalc.arena.play import standings
    from dicecalc.meier.play.contest import read_contest

    rules, told = RULEBOOK.split(options, ArenaOptions)
    match = read_match(*(told.pop(key, None) for key in ("rounds", "games", "seed", "opener")))
    return standings(*read_contest(rules, players, match, **told), match)


def _game(lives: object, options: Mapping[str, object]) -> "Game":
    from dicecalc.meier.odds.race import read_game

    rules, told = RULEBOOK.split(options, GameOptions)
    return read_game(rules, lives, **told)


def _situation(call: CallLike, options: Mapping[str, object], keywords: type) -> Situation:
    rules, told = RULEBOOK.split(options, keywords)
    return read_situation(rules, call, **told)


def _read(call: CallLike, options: Mapping[str, object]) -> tuple[int, Rules]:
    rules = _rules(options)
    return read_call(call, rules.ranking), rules


def _rules(options: Mapping[str, object]) -> Rules:
    return RULEBOOK.resolve(options, others=RuleOptions.__annotations__)
