"""dicecalc meier ..."""

from typing import Annotated

import typer

from dicecalc.cli.command import Shared, drawn
from dicecalc.cli.declare import Text, option
from dicecalc.cli.options import BluffRate, Proved, Simulate
from dicecalc.cli.ruleflags import rule_reader
from dicecalc.core.evidence import Proof
from dicecalc.core.race import read_players
from dicecalc.document.model import Document
from dicecalc.document.simulation import backed
from dicecalc.meier.answers import rules_used
from dicecalc.meier.answers.odds import call_odds, every_call
from dicecalc.meier.notation import read_call
from dicecalc.meier.rules import RULEBOOK, Rules
from dicecalc.meier.situation import read_situation

HouseRules = Annotated[Rules, Shared(rule_reader(RULEBOOK))]
Call = Annotated[list[str], typer.Argument(metavar="CALL", help="Such as 62, par 6 or meier.")]


@drawn
def odds(call: Call, house: HouseRules, proof: Proved) -> Document:
    """The chance of a call: exactly, at least, or better.

    The word odds may be left out.

    dicecalc meier 62
    dicecalc meyer odds par 6 --explain
    """
    return backed(call_odds(read_call(" ".join(call), house.ranking), house), proof)


@drawn
def ranks(house: HouseRules, proof: Proved) -> Document:
    """All 21 calls with their odds, and both middles.

    dicecalc meier ranks --ranking meyer
    """
    return backed(every_call(house), proof)


def advise(
    call: Annotated[
        list[str],
        typer.Argument(
            metavar="CALL", help="The call that reached you. To open, see 'meyer solve'."
        ),
    ],
    after: Text = option("CALL", "The call before it. Leave out if the caller opened."),
    blind: Annotated[bool, typer.Option("--blind", help="The caller did not look.")] = False,
    bluff_rate: BluffRate = None,
    have: Text = option("CALL", "Your own throw, once you have trusted."),
    lives: Text = option("2,4", "Yours, the caller's, then the rest in turn."),
    *,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """A call has reached you: lift or trust?

    Unless told otherwise, it assumes that the caller looked, tells the truth when able, and
    otherwise lies by the least.

    dicecalc meier advise 65 --after 62
    dicecalc meyer advise 62 --after 62 --have 54
    dicecalc meyer advise 21 --blind --killing-spree --lives 2,4,3
    """
    from dicecalc.meier import advice
    from dicecalc.meier.answers.advice import next_move
    from dicecalc.meier.crosscheck import advice_cost, roll_advice

    situation = read_situation(house, " ".join(call), after, blind, bluff_rate, have, lives)
    found = proof.counted(advice.advise, situation, dice=advice_cost(situation, situation.plans()))
    found = found or advice.advise(situation, whole_game=False)
    rolled = proof.rolls and roll_advice(situation, situation.plans(), found.games, proof.rolls)
    return backed(next_move(found, rolled), proof)


def game(
    lives: Text = option("3,6,6", "Each player's lives."),
    players: Text = option("N", "A fresh game, with the preset's lives."),
    *,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """Each player's chance to win the game.

    It assumes that each round has one loser, anyone alike.

    dicecalc meier game --lives 3,6,6
    """
    from dicecalc.core.race.crosscheck import forecast
    from dicecalc.document.race import race_answer
    from dicecalc.meier.game import read_game

    asked = read_game(house, lives, players)
    found = forecast(asked.race, asked.start, asked.verb, proof)
    return backed(race_answer(asked, found, rules_used(house)), proof)


def solve(
    lives: Text = option("4,6", "The opener's and the other's: solve the game."),
    after: Text = option("CALL", "Show the turn after this call."),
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

    from dicecalc.meier import headsup
    from dicecalc.meier.answers.headsup import solved

    return backed(solved(headsup.solve(house, left, last), house, left), Proof(rolls))
