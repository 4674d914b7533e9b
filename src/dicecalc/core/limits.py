"""Every stated limit. docs/limits.md lists them for users."""

from typing import NamedTuple

from dicecalc.core.errors import TooLarge


class Limit(NamedTuple):
    most: int
    what: str
    fix: str

    def check(self, amount: int, *, rules: tuple[str, ...] = ()) -> None:
        if amount > self.most:
            raise TooLarge(f"The limit is {self.most:,} {self.what}. {self.fix}", rules=rules)


DICE = Limit(10_000, "dice for one bid", "Ask about a smaller table.")
TABLE_DICE = Limit(1_000, "dice for a table of bids", "Ask about one bid, with 'snyd odds'.")
SUITE_DICE = Limit(1_000, "dice with suites", "Use fewer dice, or --no-suites.")
BIDDER_DICE = Limit(
    15, "dice in a bidder's cup that is read hand by hand", "Assume a blind bidder instead."
)
TRIALS = Limit(10**9, "trials", "Give --simulate a smaller number.")
DICE_ROLLED = Limit(10**11, "dice rolled in all", "Give --simulate a smaller number.")
DIGITS = Limit(40, "digits in a typed number", "Give a shorter one.")
FILE_BYTES = Limit(1_000_000, "bytes in a text file", "Is it the right file?")
