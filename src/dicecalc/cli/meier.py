"""dicecalc meier ..."""

from typing import Annotated

import typer

from dicecalc.cli.command import Shared, drawn
from dicecalc.cli.options import BluffRate, Explain, Simulate
from dicecalc.cli.ruleflags import rule_reader
from dicecalc.core.race import read_players
from dicecalc.document.model import Document
from dicecalc.meier.answers import rules_used
from dicecalc.meier.answers.odds import call_odds, every_call
from dicecalc.meier.notation import read_call
from dicecalc.meier.rules import RULEBOOK, Rules
from dicecalc.meier.situation import read_situation

HouseRules = Annotated[Rules, Shared(rule_reader(RULEBOOK))]
Call = Annotated[list[str], typer.Argument(metavar="CALL", help="Such as 62, par 6 or meier.")]


@drawn
def odds(call: Call, house: HouseRules, rolls: Simulate, explain: Explain = False) -> Document:
    """The chance of a call: exactly, at least, or better.

    The word odds may be left out.

    dicecalc meier 62
    dicecalc meyer odds par 6 --explain
    """
    return call_odds(read_call(" ".join(call), house.ranking), house, rolls, explain)


@drawn
def ranks(house: HouseRules, rolls: Simulate, explain: Explain = False) -> Document:
    """All 21 calls with their odds, and both middles.

    dicecalc meier ranks --ranking meyer
    """
    return every_call(house, rolls, explain)


def advise(
    call: Annotated[
        list[str],
        typer.Argument(
            metavar="CALL", help="The call that reached you. To open, see 'meyer solve'."
        ),
    ],
    after: Annotated[
        str | None,
        typer.Option(metavar="CALL", help="The call before it. Leave out if the caller opened."),
    ] = None,
    blind: Annotated[bool, typer.Option("--blind", help="The caller did not look.")] = False,
    bluff_rate: BluffRate = None,
    have: Annotated[
        str | None, typer.Option(metavar="CALL", help="Your own throw, once you have trusted.")
    ] = None,
    lives: Annotated[
        str | None, typer.Option(metavar="2,4", help="Yours, the caller's, then the rest in turn.")
    ] = None,
    *,
    house: HouseRules,
    rolls: Simulate,
    explain: Explain = False,
) -> Document:
    """A call has reached you: lift or trust?

    Unless told otherwise, it assumes that the caller looked, tells the truth when able, and
    otherwise lies by the least.

    dicecalc meier advise 65 --after 62
    dicecalc meyer advise 62 --after 62 --have 54
    dicecalc meyer advise 21 --blind --killing-spree --lives 2,4,3
    """
    from dicecalc.meier.answers.advice import next_move

    situation = read_situation(house, " ".join(call), after, blind, bluff_rate, have, lives)
    return next_move(situation, rolls, explain)


def game(
    lives: Annotated[str | None, typer.Option(metavar="3,6,6", help="Each player's lives.")] = None,
    players: Annotated[
        str | None, typer.Option(metavar="N", help="A fresh game, with the preset's lives.")
    ] = None,
    *,
    house: HouseRules,
    rolls: Simulate,
    explain: Explain = False,
) -> Document:
    """Each player's chance to win the game.

    It assumes that each round has one loser, anyone alike.

    dicecalc meier game --lives 3,6,6
    """
    from dicecalc.document.race import race_answer
    from dicecalc.meier.game import read_game

    return race_answer(read_game(house, lives, players), rules_used(house), rolls, explain)


def solve(
    lives: Annotated[
        str | None,
        typer.Option(metavar="4,6", help="The opener's and the other's: solve the game."),
    ] = None,
    after: Annotated[
        str | None, typer.Option(metavar="CALL", help="Show the turn after this call.")
    ] = None,
    *,
    house: HouseRules,
    rolls: Simulate,
) -> Document:
    """Best play for two: what to say, and how often to lift.

    dicecalc meyer solve
    dicecalc meyer solve --lives 2,3 --after 62 --killing-spree
    """
    left = () if lives is None else read_players(lives, "--lives")
    last = None if after is None else read_call(after, house.ranking)

    from dicecalc.meier.answers.headsup import solved

    return solved(house, left, last, rolls)
