"""Each Snyd question's answer, as a document."""

from dicecalc.core.dice import show_hand
from dicecalc.core.words import counted, listed
from dicecalc.document.model import RulesUsed
from dicecalc.snyd.bidder import Bidder
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.table import Table

_CUPS_LISTED = 8


def rules_used(rules: Rules, *, bidding: bool = False) -> RulesUsed:
    return RulesUsed(rules.describe(bidding=bidding), RULEBOOK.values(rules))


def table_words(table: Table) -> str:
    dice = counted(sum(table.others), "die", "dice")
    if table.knows_bidder_cup and len(table.others) > 1:
        few = len(table.others) <= _CUPS_LISTED
        dice += f" in cups of {listed(table.others)}" if few else f" in {len(table.others)} cups"
    if not table.others:
        return f"Your hand is {show_hand(table.hand)}, and there are no other dice."
    if table.hand:
        return f"Your hand is {show_hand(table.hand)}, and the others hold {dice}."
    return f"The table holds {dice}, all unseen."


def assuming(bidder: Bidder, rules: Rules) -> list[str]:
    return [] if bidder.blind else [f"This assumes that {bidder.assumption(rules)}."]


def table_data(table: Table, bidder: Bidder, rules: Rules) -> dict[str, object]:
    return {
        "hand": show_hand(table.hand) or None,
        "dice": table.dice,
        "others": table.others if table.split_known else None,
        "assumption": bidder.assumption(rules),
    }
