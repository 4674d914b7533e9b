"""dicecalc meier advise, solve, arena and game: how to play, and what comes of it."""

from typing import Annotated

import typer

from dicecalc.cli.declare import Text, Words, argument, needed, option
from dicecalc.cli.meier.odds import HouseRules
from dicecalc.cli.options import BLUFF_RATE, PLAYER, Matched, Proved, Simulate, read_player
from dicecalc.core import limits
from dicecalc.core.errors import Impossible
from dicecalc.core.evidence import Proof
from dicecalc.core.race import read_players
from dicecalc.core.words import read_count
from dicecalc.document.model import Document, backed
from dicecalc.document.moves import only_a_what_if
from dicecalc.meier.answers import rules_used
from dicecalc.meier.answers.what_if import what_if_answer
from dicecalc.meier.odds.crosscheck import roll_what_if, what_if_cost
from dicecalc.meier.play.what_if import weigh
from dicecalc.meier.read import as_shaken, read_calls, read_seat, read_situation
from dicecalc.meier.situation import Situation


def advise(
    call: Words = argument("[CALL...]", "The calls of this round, in order. Leave out to open."),
    after: Text = option("CALL", "The call before the one that reached you."),
    history: Text = option('"54,62 blind"', "The calls so far. Mark any blind, passed or peeked."),
    blind: Annotated[bool, typer.Option("--blind", help="The caller did not look.")] = False,
    have: Text = option("CALL", "Your own throw, once you have rolled."),
    peek: Text = option("CALL", "What you see, if you have peeked."),
    saw: Text = option("CALL", "Dice that you saw earlier, if they came round unshaken."),
    players: Text = option("N", "Everyone still in. Usually 4."),
    lives: Text = option("2,4", "Yours, the caller's, then the rest in turn."),
    caller: Text = option("honest|jumper", "What if they never lie, or always jump?"),
    bluff_rate: Text = BLUFF_RATE,
    player: Text = PLAYER,
    *,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """What to do now: lift or trust, and what to say.

    With --caller it answers a what-if: how to punish a habit. With --bluff-rate, another: which
    move wins most if the caller lies as little as they can, and the next player always lifts.

    dicecalc meyer advise 65 --after 62 --players 4
    dicecalc meyer advise --have 41 --players 4 --player card
    dicecalc meier advise --history "54,62 blind,62 passed" --peek 41
    """
    from dicecalc.meier.answers.advice import advice_answer, habit_answer, player_answer
    from dicecalc.meier.play import advice
    from dicecalc.meier.play.best_response import best_response
    from dicecalc.meier.play.players import PLAYERS

    name = read_player(player, PLAYERS, caller or bluff_rate)
    calls = read_calls(house, call, after, history, blind)
    if bluff_rate is not None and (caller or peek or saw or not calls):
        raise Impossible("--bluff-rate is a what-if of its own, about a call that has reached you.")

    seat = read_seat(house, calls, players, have, peek, saw, lives)
    size_assumed = players is None and lives is None
    if bluff_rate is not None:
        *earlier, made = as_shaken(calls)
        before = earlier[-1].call if earlier else None
        asked = read_situation(house, made.call, before, made.is_blind, bluff_rate, have, lives)
        if not (size_assumed or have):
            asked = asked._replace(comes_back=seat.round().is_last_to_accept())
        return _what_if(asked, only_a_what_if("--bluff-rate"), proof)
    is_too_large = seat.players > limits.SOLVED_PLAYERS.most
    if caller is not None:
        answer = habit_answer(best_response(seat, caller), size_assumed=size_assumed)
    elif is_too_large and seat.last and not (player or peek or saw):
        why = f"This is only a what-if: the advice stops at {limits.SOLVED_PLAYERS.most} players."
        asked = Situation.of(seat._replace(history=as_shaken(calls)))
        return _what_if(asked._replace(comes_back=seat.round().is_last_to_accept()), why, proof)
    elif name != "advice":
        answer = player_answer(advice.advise(seat), name, size_assumed=size_assumed)
    else:
        answer = advice_answer(advice.advise(seat), size_assumed=size_assumed)
    return backed(answer, proof)


def _what_if(situation: Situation, why: str, proof: Proof) -> Document:
    """The move that wins most if the next player lifts, and `why` that is not the full advice."""
    found = proof.counted(weigh, situation, dice=what_if_cost(situation))
    found = found or weigh(situation, whole_game=False)
    rolled = proof.rolls and roll_what_if(situation, found.games, proof.rolls)
    answer = backed(what_if_answer(found, rolled), proof)
    answer.blocks.append(why)
    return answer


def solve(
    players: Text = option(
        "N", "Solve a round for so many, from 2 to 12; with unshaken passes, to 8."
    ),
    lives: Text = option("4,6", "The opener's and the other's: solve the game for two."),
    after: Text = option("CALL", "Show the turn after this call."),
    *,
    house: HouseRules,
    rolls: Simulate,
) -> Document:
    """The whole strategy: what to say, and how often to lift.

    Without --players it is best play for two.

    dicecalc meier solve --players 4
    dicecalc meyer solve --lives 2,3 --after 62 --killing-spree
    """
    from dicecalc.meier.answers.solved import solved
    from dicecalc.meier.solved import equilibrium

    found = equilibrium.solve(house, lives, after, players)
    left = () if lives is None else read_players(lives, "--lives")
    return backed(solved(found, house, left), Proof(rolls))


def arena(
    players: Annotated[
        list[str],
        needed(
            "PLAYER...",
            "For each seat: advice, card, safest, honest, jumper, blind, modest or bluffer.",
        ),
    ],
    lives: Text = option("3,6,6", "Each seat's lives, for --games."),
    *,
    match: Matched,
    house: HouseRules,
) -> Document:
    """Let programs play each other, and count their losses.

    A player can be your own function, as in bot.py:cautious. That runs the file.

    dicecalc meyer arena advice card honest honest --rounds 500 --seed 1
    """
    from dicecalc.cli.practice import played
    from dicecalc.meier.play.contest import read_contest

    seated = read_contest(house, players, match, lives)
    return played(*seated, match, "lives", rules_used(house))


def game(
    lives: Text = option("3,6,6", "Each player's lives, in turn."),
    players: Text = option("N", "A fresh game, with the preset's lives."),
    opener: Text = option("N", "The player who opens now. Usually 1."),
    *,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """Each player's chance to win the game.

    First if each round has one loser, anyone alike; then if all play well.

    dicecalc meyer game --lives 3,6,6 --opener 2
    """
    from dicecalc.document.race import race_answer
    from dicecalc.meier.answers.solved import add_equilibrium
    from dicecalc.meier.odds.race import read_game

    asked = read_game(house, lives, players)
    first = 1 if opener is None else read_count(opener, "--opener")
    if first > len(asked.start):
        raise Impossible(f"There are {len(asked.start)} players, so --opener is at most that.")
    answer = race_answer(asked, rules_used(house), proof)
    is_solved = add_equilibrium(answer, asked.start, first - 1, house)
    if opener is not None and not is_solved:
        raise Impossible(
            "--opener matters only where the game is solved, and up to "
            f"{limits.PLAYED_POSITIONS.most:,} positions (6 players on 6 lives). Leave it out."
        )
    return answer
