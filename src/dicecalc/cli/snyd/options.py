"""The options that Snyd's commands share: the rules, the table and the bidder."""

from typing import Annotated, Any

from dicecalc.cli.command import Shared
from dicecalc.cli.declare import Text, option
from dicecalc.cli.options import BLUFF_RATE, rule_reader
from dicecalc.core.errors import Impossible
from dicecalc.core.rulebook import Settings
from dicecalc.snyd.read import MODELS
from dicecalc.snyd.rules import RULEBOOK, Rules

Told = dict[str, Any]
HAVE = option("N", "In place of --hand: how many of that face you hold.")
HISTORY = option("4x5,5x5", "Every bid of this round so far, in order.")
PLAYERS = option("N", "Equal cups, yours included.")
EACH = option("N", "Dice in each cup. Usually your hand's size, or 5.")
_BIDDER_HELP = "Those who bid ignored their dice, named their best face, or are read."
_BIDDER = option("|".join(MODELS), _BIDDER_HELP, offers=MODELS)


def snyd_rules(below: Settings, given: Settings) -> Rules:
    """The rules, with the flags on top of what lies below. Refuses a flag that would do nothing."""
    rules = Rules(**below | given)
    # Beside Perudo conversion, --ones low has one use: to undo a rank that a file has set.
    if rules.perudo and "ones" in given and below.get("ones", rules.ones) == rules.ones:
        raise rules.no_rank_for_ones()
    if given.get("palifico") and given.get("jokers") and below.get("jokers", True):
        raise Impossible("A palifico round has no jokers. Leave out --jokers or --palifico.")
    return rules


def _converting(below: Settings, given: Settings) -> Rules:
    """The rules with Perudo's conversion on, as `convert` needs them."""
    if not given.get("perudo", True):
        raise Impossible("Conversion is Perudo's rule. Leave --no-perudo out.")
    return snyd_rules(below, given | {"perudo": True})


def _seats(
    hand: Text = option("DICE", "Your dice, such as 1446. _ is one you forgot."),
    dice: Text = option("N", "All dice in play, yours included."),
    others: Text = option("4,4,3", "Dice in each other cup, the bidder's first."),
    players: Text = PLAYERS,
    each: Text = EACH,
) -> Told:
    return locals()  # the options by name, as `read_situation` takes them


def _assumed(
    history: Text = HISTORY,
    bidder: Text = _BIDDER,
    bidder_has: Text = option("N|N+", "Assume the bidder's cup counts exactly N, or at least N."),
    bluff_rate: Text = BLUFF_RATE,
) -> Told:
    return locals()


HouseRules = Annotated[Rules, Shared(rule_reader(RULEBOOK, snyd_rules))]
PerudoRules = Annotated[Rules, Shared(rule_reader(RULEBOOK, _converting))]
BothRules = Annotated[tuple[Rules, Rules], Shared(rule_reader(RULEBOOK, snyd_rules, "--suites"))]
Seats = Annotated[Told, Shared(_seats)]
Assumed = Annotated[Told, Shared(_assumed)]
