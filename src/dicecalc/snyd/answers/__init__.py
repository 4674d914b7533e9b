"""Each Snyd question's result, in words."""

from dicecalc.core.dice import show_hand
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.model import RulesUsed
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.situation import Situation

GUESSED_CUPS = "Those cups are a guess: give the real ones with --others."
_CUPS_LISTED = 8


def rules_used(rules: Rules, *, bidding: bool = False) -> RulesUsed:
    return RulesUsed(rules.describe(bidding=bidding), RULEBOOK.values(rules))


def table_words(situation: Situation) -> str:
    sizes, own = situation.sizes, situation.own
    dice = counted(sum(sizes), "die", "dice")
    if len(sizes) > 1:
        few = len(sizes) <= _CUPS_LISTED
        dice += f" in cups of {listed(sizes)}" if few else f" in {len(sizes)} cups"
    if not own.size:
        return f"The table holds {dice}, all unseen."
    yours = f"Your hand is {show_hand(situation.hand)}"
    if own.clue:
        yours = f"Your cup of {own.size} counts {own.clue.has} for {own.clue.face}s"
    who = "the other player holds" if situation.players == 2 else "the others hold"
    return f"{yours}, and {f'{who} {dice}' if sizes else 'there are no other dice'}."


def assumption(situation: Situation) -> str:
    clues = [cup.clue for cup in situation.others if cup.clue]
    if not clues:
        several = "the bids say nothing about anyone's dice"
        return several if situation.bids[1:] else "the bid says nothing about the bidder's dice"
    clue, everyone = clues[0], "who bid named their best face in their latest bid, ties at random"
    if clues[-1].likelihoods:
        everyone = "bids like the programs that the advice learnt among"
    if clue.has is not None:
        face = f"{clue.face}s" if clue.face else "the face bid"
        how = "at least" if clue.or_more else "exactly"
        said = f"the bidder has {how} {clue.has} towards {face}"
        said += f", and everyone else {everyone}" if clues[1:] else ""
    elif clues[1:] or clue.likelihoods:
        said = f"everyone {everyone}"
    elif clue.discounts_jokers:
        said = f"the bidder named {clue.face}s as their commonest die, ties at random"
    else:
        first, *_, last = clue.rivals
        said = f"the bidder named their best face of {first} to {last}, ties at random"
    if clue.bluff_rate:
        which = "each of those bids" if clues[1:] else "this bid"
        said += f", with a {numbers.rate(clue.bluff_rate)} chance that {which} was blind instead"
    return said


def jokers_spent(rules: Rules) -> str:
    return f"{rules.wild_names} have been bid, so they are plain."


def assuming(situation: Situation) -> list[str]:
    said = [] if situation.counting == situation.rules else [jokers_spent(situation.rules)]
    if situation.bids[1:] or any(cup.clue for cup in situation.others):
        said.append(f"This assumes that {assumption(situation)}.")
    return said


def reading(situation: Situation) -> str:
    return " ".join([table_words(situation), *assuming(situation)])


def table_data(situation: Situation) -> dict[str, object]:
    own = situation.own
    return {
        "hand": show_hand(situation.hand) or None,
        **({"have": own.clue.has} if own.clue else {}),
        **({"history": list(map(str, situation.bids))} if situation.bids else {}),
        "dice": situation.dice,
        "others": situation.sizes if situation.split_known else None,
        "assumption": assumption(situation),
    }
