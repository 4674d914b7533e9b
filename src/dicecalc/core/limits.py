"""Every stated limit. docs/limits.md lists them for users."""

from typing import NamedTuple

from dicecalc.core.errors import OnlyRollable, TooLarge


class Limit(NamedTuple):
    most: int
    what: str
    fix: str
    error: type[TooLarge] = TooLarge

    def check(self, amount: int, *, rules: tuple[str, ...] = ()) -> None:
        if amount > self.most:
            raise self.error(f"The limit is {self.most:,} {self.what}. {self.fix}", rules=rules)


_ROLL = "For an estimate, add --simulate 1e5 (without --explain)."

DICE = Limit(10_000, "dice for one bid", "Ask about a smaller table.")
TABLE_DICE = Limit(1_000, "dice for a table of bids", "Ask about one bid, with 'snyd odds'.")
SUITE_DICE = Limit(1_000, "dice with suites", "Use fewer dice, or --no-suites.")
BIDDER_DICE = Limit(
    15,
    "dice in the bidder's cup, for exact odds of all its faces",
    f"{_ROLL} Or use --bidder blind.",
    OnlyRollable,
)
ADDING_STEPS = Limit(
    3_000_000,
    "steps of work to add cups together",
    f"{_ROLL} Or ask about fewer dice.",
    OnlyRollable,
)
BIDS = Limit(200, "bids in a round so far", "Give only this round's.")
ADVISED_PLAYERS = Limit(20, "players for a strategy or the arena", "Use a smaller table.")
ADVISED_CUP = Limit(10, "dice in each cup for a strategy or the arena", "Use smaller cups.")
ARENA_ROUNDS = Limit(1_000_000, "rounds in the arena", "Give --rounds a smaller number.")
ARENA_GAMES = Limit(100_000, "games in the arena", "Give --games a smaller number.")
ROUND_MOVES = Limit(2_000, "moves in a played round", "Seat a player who ends it.")
EVENT_CASES = Limit(6_000_000, "cases of an event, fewer with long fractions", _ROLL, OnlyRollable)
EVENT_VALUES = Limit(100_000, "values of one step of an event", _ROLL, OnlyRollable)
THROWS = Limit(400, "throws", "Give --throws a smaller number.")
PATTERN_CUP = Limit(12, "dice in a cup for its patterns", "Give --each a smaller number.")
PLAYERS = Limit(50, "players in a whole game", "Ask about a smaller table.")
GAME_LENGTH = Limit(1_000, "lives or dice in a whole game", "Ask about a shorter game.")
POSITIONS = Limit(20_000, "positions in a game that is counted exactly", _ROLL, OnlyRollable)
TRIALS = Limit(10**9, "trials", "Give --simulate a smaller number.")
DICE_ROLLED = Limit(10**11, "dice rolled in all", "Give --simulate a smaller number.")
SOLVED_DICE = Limit(5, "dice for each player in a solved round", "Try 5v5, or 'snyd advise'.")
SOLVED_LIVES = Limit(8, "lives for each player in a solved game", "Give fewer.")
SOLVED_PLAYERS = Limit(12, "players for a Meier strategy", "Use a smaller table.")
UNSHAKEN_PLAYERS = Limit(8, "players to solve with the unshaken pass", "Use a smaller table.")
PLAYED_POSITIONS = Limit(1_000_000, "positions in a game under good play", "Use the arena.")
STRATEGY_BYTES = Limit(50_000_000, "bytes in a strategy file", "Is it the right file?")
STRATEGY_NODES = Limit(400_000, "histories in a saved strategy", "Solve it again.")
STRATEGY_CELLS = Limit(30_000_000, "moves times hands in a saved strategy", "Solve it again.")
SHEET_DICE = Limit(120, "dice on a sheet", "Use fewer players, or 'snyd table'.")
SHEET_CUP = Limit(10, "dice in each cup on a sheet", "Use smaller cups, or 'snyd table'.")
TITLE = Limit(80, "characters in a title", "Shorten it.")
FORMULA_DICE = Limit(100, "dice in a formula", "For the number alone, use 'snyd odds'.")
CLAIM_LENGTH = Limit(1_000, "characters in a claim", "Split it into several.")
CLAIM_NESTING = Limit(30, "levels of nesting in a claim", "Split it into several.")
CLAIM_DIGITS = Limit(20_000, "digits in a number within a claim", "Use smaller numbers.")
CLAIM_CASES = Limit(20_000, "cases of one claim", "Use a shorter range.")
CLAIM_STEPS = Limit(1_500_000, "steps of work on one claim", "Use fewer cases, or fewer dice.")
CLAIMS = Limit(1_000, "claims in a file", "Split the file.")
DIGITS = Limit(40, "digits in a typed number", "Give a shorter one.")
FILE_BYTES = Limit(1_000_000, "bytes in a text file", "Is it the right file?")
