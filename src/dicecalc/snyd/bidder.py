"""What to assume of the cup of the player who made the bid."""

from fractions import Fraction
from typing import NamedTuple, TypedDict

from dicecalc.core.dice import FACES
from dicecalc.core.errors import Impossible
from dicecalc.core.words import read_chance, read_choice, read_count
from dicecalc.document import numbers
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.table import Table

MODELS = ("blind", "best-face")


class BidderOptions(TypedDict, total=False):
    bidder: str | None
    bidder_has: int | str | None
    bluff_rate: Fraction | float | str | None


class Bidder(NamedTuple):
    """Blind, unless `has` or `best_face` says how the bid followed from the dice."""

    # The face that was bid on. None stands for whichever face is asked about.
    face: int | None = None
    has: int | None = None
    best_face: bool = False
    # The chance that the bid was blind after all.
    bluff_rate: Fraction = Fraction(0)

    @property
    def blind(self) -> bool:
        return self.has is None and not self.best_face

    def rivals(self, rules: Rules) -> tuple[int, ...]:
        """The faces among which a best-face bidder chose."""
        usual = tuple(face for face in rules.plain_faces if face in rules.faces)
        return usual if self.face in usual else FACES

    def discounts_jokers(self, rules: Rules) -> bool:
        """Jokers swell every other face, so against a bid on 1s those faces stand without them."""
        return self.face in rules.wilds

    def assumption(self, rules: Rules) -> str:
        if self.blind:
            return "the bid says nothing about the bidder's dice"
        if self.has is not None:
            face = f"{self.face}s" if self.face else "the face bid"
            said = f"the bidder has exactly {self.has} towards {face}"
        elif self.discounts_jokers(rules):
            said = f"the bidder named {self.face}s as their commonest die, ties at random"
        else:
            first, *_, last = self.rivals(rules)
            said = f"the bidder named their best face of {first} to {last}, ties at random"
        rate = numbers.rate(self.bluff_rate)
        return (
            f"{said}, with a {rate} chance that this bid was blind instead"
            if self.bluff_rate
            else said
        )


BLIND = Bidder()


def read_bidder(
    table: Table,
    face: int | None,
    bidder: object = None,
    bidder_has: object = None,
    bluff_rate: object = None,
    *,
    usual: str = "blind",
) -> Bidder:
    if bidder is bidder_has is bluff_rate is None and usual == "blind":
        return BLIND
    if bidder is not None and bidder_has is not None:
        raise Impossible("--bidder and --bidder-has both describe the bidder's cup. Keep one.")
    has = None if bidder_has is None else read_count(bidder_has, "--bidder-has", least=0)
    model = usual if bidder is None else read_choice(bidder, "--bidder", MODELS)
    if has is None and model == "blind":
        if bluff_rate is not None:
            raise Impossible(
                "--bluff-rate changes nothing when the bidder is blind anyway. "
                "Add --bidder best-face"
                + ", and give the cups with --others" * (not table.knows_bidder_cup)
                + "."
            )
        return BLIND
    if not table.knows_bidder_cup:
        raise Impossible(
            "That needs the size of the bidder's cup. Give --others 4,4,4 (the bidder's first) "
            "or --players 4 in place of --dice."
        )
    if has is None and face is None:
        raise Impossible("Which face did the bidder name? Add their bid, such as --after 7x4.")
    rate = Fraction(0) if bluff_rate is None else read_chance(bluff_rate, "--bluff-rate")
    return Bidder(face, has, has is None, rate)
