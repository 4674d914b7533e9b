"""The options that Snyd's commands share: the rules, the table and the bidder."""

from typing import Annotated

import typer

from dicecalc.cli.command import Shared
from dicecalc.cli.options import BluffRate
from dicecalc.cli.ruleflags import rule_reader
from dicecalc.core.errors import Impossible
from dicecalc.core.rulebook import Settings
from dicecalc.snyd.bidder import MODELS, BidderOptions
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.table import TableOptions

Players = Annotated[str | None, typer.Option(metavar="N", help="Equal cups, yours included.")]
Each = Annotated[
    str | None, typer.Option(metavar="N", help="Dice in each cup. Usually your hand's size, or 5.")
]


def snyd_rules(below: Settings, given: Settings) -> Rules:
    rules = Rules(**below | given)
    # Beside Perudo conversion, --ones low has one use: to undo a rank that a file has set.
    if rules.perudo and "ones" in given and below.get("ones", rules.ones) == rules.ones:
        raise rules.no_rank_for_ones()
    if given.get("palifico") and given.get("jokers") and below.get("jokers", True):
        raise Impossible("A palifico round has no jokers. Leave out --jokers or --palifico.")
    return rules


def _converting(below: Settings, given: Settings) -> Rules:
    if not given.get("perudo", True):
        raise Impossible("Conversion is Perudo's rule. Leave --no-perudo out.")
    return snyd_rules(below, given | {"perudo": True})


def _seats(
    hand: Annotated[
        str | None,
        typer.Option(metavar="DICE", help="Your dice, such as 1446. _ is one you forgot."),
    ] = None,
    dice: Annotated[
        str | None, typer.Option(metavar="N", help="All dice in play, yours included.")
    ] = None,
    others: Annotated[
        str | None,
        typer.Option(metavar="4,4,3", help="Dice in each other cup, the bidder's first."),
    ] = None,
    players: Players = None,
    each: Each = None,
) -> TableOptions:
    return {"hand": hand, "dice": dice, "others": others, "players": players, "each": each}


def _assumed(
    bidder: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(MODELS),
            help="Whether the bidder ignored their dice, or named their best face.",
            autocompletion=lambda: list(MODELS),
        ),
    ] = None,
    bidder_has: Annotated[
        str | None, typer.Option(metavar="N", help="Assume the bidder's cup counts exactly N.")
    ] = None,
    bluff_rate: BluffRate = None,
) -> BidderOptions:
    return {"bidder": bidder, "bidder_has": bidder_has, "bluff_rate": bluff_rate}


HouseRules = Annotated[Rules, Shared(rule_reader(RULEBOOK, snyd_rules))]
PerudoRules = Annotated[Rules, Shared(rule_reader(RULEBOOK, _converting))]
Seats = Annotated[TableOptions, Shared(_seats)]
Assumed = Annotated[BidderOptions, Shared(_assumed)]
