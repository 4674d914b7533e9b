"""dicecalc meier ..."""

from typing import Annotated

import typer

from dicecalc.cli.command import Shared
from dicecalc.cli.options import Explain, Simulate
from dicecalc.cli.ruleflags import rule_reader
from dicecalc.document.model import Document
from dicecalc.meier.answers.odds import call_odds, every_call
from dicecalc.meier.notation import read_call
from dicecalc.meier.rules import RULEBOOK, Rules

HouseRules = Annotated[Rules, Shared(rule_reader(RULEBOOK))]
Call = Annotated[list[str], typer.Argument(metavar="CALL", help="Such as 62, par 6 or meier.")]


def odds(call: Call, house: HouseRules, rolls: Simulate, explain: Explain = False) -> Document:
    """The chance of a call: exactly, at least, or better.

    The word odds may be left out.

    dicecalc meier 62
    dicecalc meyer odds par 6 --explain
    """
    return call_odds(read_call(" ".join(call), house.ranking), house, rolls, explain)


def ranks(house: HouseRules, rolls: Simulate, explain: Explain = False) -> Document:
    """All 21 calls with their odds, and both middles.

    dicecalc meier ranks --ranking meyer
    """
    return every_call(house, rolls, explain)
