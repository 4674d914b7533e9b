"""Each Snyd question's result, in words."""

from collections.abc import Sequence

from dicecalc.core.dice import show_hand
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.model import RulesUsed
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.situation import Clue, Situation

GUESSED_CUPS = "Those cups are a guess: give the real ones with --others."
_CUPS_LISTED = 8


def rules_used(rules: Rules, *, bidding: bool = False) -> RulesUsed:
    return RulesUsed(rules.describe(bidding=bidding), RULEBOOK.values(rules))


def table_words(situation: Situation) -> str:
    """The sentence that says how the table was read."""
    own = situation.own
    dice = _other_dice(situation.sizes)
    if not own.size:
        return f"The table holds {dice}, all unseen."
    if own.clue:
        yours = f"Your cup of {own.size} counts {own.clue.has} for {own.clue.face}s"
    else:
        yours = f"Your hand is {show_hand(situation.hand)}"
    if not situation.sizes:
        return f"{yours}, and there are no other dice."
    who = "the other player holds" if situation.players == 2 else "the others hold"
    return f"{yours}, and {who} {dice}."


def _other_dice(sizes: Sequence[int]) -> str:
    dice = counted(sum(sizes), "die", "dice")
    if len(sizes) > _CUPS_LISTED:
        return f"{dice} in {len(sizes)} cups"
    if len(sizes) > 1:
        return f"{dice} in cups of {listed(sizes)}"
    return dice


def assumption(situation: Situation) -> str:
    """What the bids are taken to say about the dice, to follow "This assumes that"."""
    clues = [cup.clue for cup in situation.others if cup.clue]
    if not clues:
        if len(situation.bids) > 1:
            return "the bids say nothing about anyone's dice"
        return "the bid says nothing about the bidder's dice"
    said = _clue_words(clues)
    if bluff_rate := clues[0].bluff_rate:
        which = "each of those bids" if len(clues) > 1 else "this bid"
        said += f", with a {numbers.rate(bluff_rate)} chance that {which} was blind instead"
    return said


def _clue_words(clues: Sequence[Clue]) -> str:
    """The first of the clues is the bidder's."""
    bidder, *others = clues
    if clues[-1].likelihoods:
        habit = "bids like the programs that the advice learnt among"
    else:
        habit = "who bid named their best face in their latest bid, ties at random"
    if bidder.has is not None:
        face = f"{bidder.face}s" if bidder.face else "the face bid"
        how = "at least" if bidder.or_more else "exactly"
        has = f"the bidder has {how} {bidder.has} towards {face}"
        return f"{has}, and everyone else {habit}" if others else has
    if others or bidder.likelihoods:
        return f"everyone {habit}"
    if bidder.discounts_jokers:
        return f"the bidder named {bidder.face}s as their commonest die, ties at random"
    first, *_, last = bidder.rivals
    return f"the bidder named their best face of {first} to {last}, ties at random"


def jokers_spent(rules: Rules) -> str:
    return f"{rules.wild_names} have been bid, so they are plain."


def assuming(situation: Situation) -> list[str]:
    """A sentence for each thing that the figures take for granted."""
    said = []
    if situation.counting != situation.rules:
        said.append(jokers_spent(situation.rules))
    if len(situation.bids) > 1 or any(cup.clue for cup in situation.others):
        said.append(f"This assumes that {assumption(situation)}.")
    return said


def reading(situation: Situation) -> str:
    return " ".join([table_words(situation), *assuming(situation)])


def table_data(situation: Situation) -> dict[str, object]:
    """How the table was read, for JSON."""
    data: dict[str, object] = {"hand": show_hand(situation.hand) or None}
    if situation.own.clue:
        data["have"] = situation.own.clue.has
    if situation.bids:
        data["history"] = list(map(str, situation.bids))
    return data | {
        "dice": situation.dice,
        "others": situation.sizes if situation.split_known else None,
        "assumption": assumption(situation),
    }
