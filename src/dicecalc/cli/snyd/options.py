"""The options that Snyd's commands share: the rules, the table and the bidder."""

from typing import Annotated, Any

import typer

from dicecalc.cli.command import Shared
from dicecalc.cli.declare import Text, option
from dicecalc.cli.options import BluffRate, rule_reader
from dicecalc.core.errors import Impossible
from dicecalc.core.rulebook import Settings
from dicecalc.snyd.read import MODELS
from dicecalc.snyd.rules import RULEBOOK, Rules

Told = dict[str, Any]
Have = Annotated[
    str | None,
    typer.Option(metavar="N", help="In place of --hand: how many of that face you hold."),
]
History = Annotated[
    str | None, typer.Option(metavar="4x5,5x5", help="Every bid of this round so far, in order.")
]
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
    hand: Text = option("DICE", "Your dice, such as 1446. _ is one you forgot."),
    dice: Text = option("N", "All dice in play, yours included."),
    others: Text = option("4,4,3", "Dice in each other cup, the bidder's first."),
    players: Players = None,
    each: Each = None,
) -> Told:
    return {"hand": hand, "dice": dice, "others": others, "players": players, "each": each}


def _assumed(
    history: History = None,
    bidder: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(MODELS),
            help="Those who bid ignored their dice, named their best face, or are read.",
            autocompletion=lambda: list(MODELS),
        ),
    ] = None,
    bidder_has: Text = option("N", "Assume the bidder's cup counts exactly N."),
    bluff_rate: BluffRate = None,
) -> Told:
    return {
        "history": history,
        "bidder": bidder,
        "bidder_has": bidder_has,
        "bluff_rate": bluff_rate,
    }


HouseRules = Annotated[Rules, Shared(rule_reader(RULEBOOK, snyd_rules))]
PerudoRules = Annotated[Rules, Shared(rule_reader(RULEBOOK, _converting))]
Seats = Annotated[Told, Shared(_seats)]
Assumed = Annotated[Told, Shared(_assumed)]
