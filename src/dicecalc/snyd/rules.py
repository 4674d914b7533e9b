"""The referee: what a hand counts, what may follow a bid, who loses, and what that costs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import NamedTuple, TypedDict

from dicecalc.core.dice import FACES
from dicecalc.core.errors import Impossible
from dicecalc.core.race import LOSER_PAYS, WINNERS_SHED, Race
from dicecalc.core.rulebook import Rulebook, Says, rule
from dicecalc.core.words import listed, read_count
from dicecalc.snyd.notation import BLUFF, EXACT, Bid, Challenge, Move
from dicecalc.snyd.wagers import Showdown, wager

ONES = 1  # the face that has its own rank, and that Perudo converts to
LONGEST_SUITE = len(FACES)
_RANKINGS = {"low": FACES, "high": (*FACES[1:], ONES), "barred": FACES[1:]}
RAISING = {
    "any-face": "more dice of any face, or as many of a higher face",
    "no-lower-face": "neither the quantity nor the face may fall",
    "one-number": "exactly one of quantity and face must rise",
    "higher-face": "more of the same face, or any quantity of a higher face",
}
HALVING = {"up": "rounded up", "plus-one": "rounded down, plus one"}
DOUBLING = {"plus-one": " plus one", "even": ""}
_RAISES = {
    "any-face": "a raise may lower the face",
    "no-lower-face": "a raise may not lower the face",
    "one-number": "a raise changes one number",
    "higher-face": "a higher face may lower the quantity",
}


def _read_shortest_suite(value: object) -> int:
    dice = read_count(value, "shortest-suite")
    if dice > LONGEST_SUITE:
        raise Impossible(f"No suite has more than 6 dice, so shortest-suite cannot be {dice}.")
    return dice


class Ruling(NamedTuple):
    legal: bool
    reason: str


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One table's house rules for Snyd."""

    jokers: bool = rule(
        True,
        "A 1 counts as any face.",
        says=Says(
            {
                True: "{rules.wild_names} are jokers: they count as any face.",
                False: "There are no jokers: a die counts only for the face that it shows.",
            },
            "challenge",
        ),
    )
    jokers_until_bid: bool = rule(
        False,
        "Once anyone bids on 1s, they are plain for that round.",
        says=Says(
            "Once anyone bids on {rules.wild_names}, they are no longer jokers in that round.",
            only_if=lambda rules: set(rules.wilds) & set(rules.faces),
        ),
    )
    suites: bool = rule(
        False,
        "Or --trappe. N dice showing 1 to N count N+1 for every face.",
        says=Says(
            "A whole cup that runs from 1 up, such as 1-2-3, is a suite. It counts one more than "
            "its number of dice, for every face."
        ),
    )
    shortest_suite: int = rule(
        1,
        "The fewest dice that make a suite.",
        read=_read_shortest_suite,
        metavar="N",
        says=Says(
            {1: "Even a lone 1, in a cup with no other dice, is a suite."}
            | {size: f"A suite takes at least {size} dice." for size in FACES[1:]},
            only_if=lambda rules: rules.suites,
        ),
    )
    raising: str = rule(
        "any-face",
        "What counts as a raise.",
        choices=tuple(RAISING),
        says=Says(
            {
                "any-face": "A raise is more dice of any face, or as many of a higher face.",
                "no-lower-face": "A raise is more dice, a higher face or both. Neither may fall.",
                "one-number": "A raise is more dice or a higher face, but never both at once.",
                "higher-face": "A raise is more of the same face, or any number of a higher face.",
            },
            "turn",
        ),
    )
    ones: str = rule(
        "low",
        "Where bids on 1s rank.",
        choices=tuple(_RANKINGS),
        says=Says({"high": "In a bid, 1s rank above 6s.", "barred": "Nobody may bid on 1s."}),
    )
    open_ones: bool = rule(
        True,
        "A round may open with a bid on 1s.",
        says=Says(
            "The first bid of a round may not be on 1s.", only_if=lambda rules: ONES in rules.faces
        ),
    )
    perudo: bool = rule(
        False,
        "Halve the quantity to go to 1s; double it and add one to leave.",
        says=Says("Going to 1s from another face, or back, has rules of its own."),
    )
    halving: str = rule(
        "up",
        "Round half up, or round down and add one.",
        choices=tuple(HALVING),
        says=Says(
            {
                "up": "To go to 1s, bid at least half as many dice, rounded up.",
                "plus-one": "To go to 1s, bid more than half as many dice.",
            },
            only_if=lambda rules: rules.perudo,
        ),
    )
    doubling: str = rule(
        "plus-one",
        "To leave 1s: double and add one, or just double.",
        choices=tuple(DOUBLING),
        says=Says(
            {
                "plus-one": "To leave 1s, bid more than twice as many dice, of any face.",
                "even": "To leave 1s, bid at least twice as many dice, of any face.",
            },
            only_if=lambda rules: rules.perudo,
        ),
    )
    palifico: bool = rule(
        False,
        "This round, 1s are not jokers and the face cannot change.",
        says=Says(
            {
                False: "When a player first comes down to one die, with three or more still in, "
                "the next round is palifico. They open on any face, nobody may change that "
                "face, and there are no jokers."
            },
            only_if=lambda rules: rules.plays_palifico,
            least_players=3,
        ),
    )
    exact_call: bool = rule(
        False,
        "A player may say that the last bid is exact.",
        says=Says(
            "On your turn you may say “exact”. If the count is just what was bid, the bidder "
            "loses the round. Otherwise you do.",
            only_if=lambda rules: not rules.calza,
        ),
    )
    calza: bool = rule(
        False,
        "The exact call as in the box: a right one wins a die back.",
        says=Says(
            "On your turn you may say “calza”: the count is just what was bid. If so, nobody "
            "loses, you {rules.calza_reward}, and you open. Otherwise you lose the round. It is "
            "not allowed {rules.calza_bars}.",
            only_if=lambda rules: rules.exact_call,
            least_players=3,
        ),
    )
    shed: str = rule(
        "winners",
        "Who puts a die away after a round.",
        choices=("winners", "loser"),
        says=Says(
            {
                "winners": "After a round, everyone but its loser puts one die away. Get rid of "
                "all yours, and you are safe. The last player with dice loses the game.",
                "loser": "The loser of a round puts one die away. With none left, you are out. "
                "The last player with dice wins the game.",
            },
            "winning",
        ),
    )

    def __post_init__(self) -> None:
        if self.suites and not self.has_jokers:
            if self.jokers:
                raise Impossible(
                    "Suites need jokers, and palifico has none. Use --no-suites or --no-palifico.",
                    rules=("suites", "palifico"),
                )
            raise Impossible(
                "Suites need jokers. Use --no-suites or --jokers.", rules=("suites", "jokers")
            )
        if self.perudo and self.ones != "low":
            raise self.no_rank_for_ones()
        if self.perudo and self.raising == "higher-face":
            raise Impossible(
                "With Perudo conversion and --raising higher-face, the bidding could go round in a "
                "circle. Play with one or the other.",
                rules=("perudo", "raising"),
            )
        if self.doubling == "even" and self.halving == "up":
            raise Impossible(
                "With --doubling even, 2x1 and 4x2 could follow each other for ever. "
                "Add --halving plus-one.",
                rules=("doubling", "halving"),
            )
        if self.suites and self.jokers_until_bid:
            raise Impossible(
                "Suites need jokers for the whole round. Use --no-suites or --no-jokers-until-bid.",
                rules=("suites", "jokers_until_bid"),
            )

    def after(self, bids: Iterable[Bid]) -> "Rules":
        """How the dice count once these bids have been made."""
        spent = self.jokers_until_bid and any(bid.face in self.wilds for bid in bids)
        return replace(self, jokers=False) if spent else self

    def no_rank_for_ones(self) -> Impossible:
        return Impossible(
            f"Perudo conversion decides where 1s rank, so it excludes --ones {self.ones}. "
            "Play with one or the other.",
            rules=("perudo", "ones"),
        )

    @property
    def has_jokers(self) -> bool:
        return self.jokers and not self.palifico

    @property
    def plays_palifico(self) -> bool:
        """Whether a game has palifico rounds, as the boxed one does."""
        return self.perudo and self.shed == "loser" and not self.suites and not self.palifico

    @property
    def wilds(self) -> tuple[int, ...]:
        """The faces that count as any face. Nothing else may know which they are."""
        return (ONES,) if self.has_jokers else ()

    @property
    def wild_names(self) -> str:
        return name_faces(self.wilds)

    @property
    def plain_faces(self) -> tuple[int, ...]:
        return tuple(face for face in FACES if face not in self.wilds)

    @property
    def faces(self) -> tuple[int, ...]:
        """The faces that may be bid on, lowest first."""
        return _RANKINGS[self.ones]

    def matching(self, face: int) -> tuple[int, ...]:
        """What a die may show to count for this face."""
        return (face,) if face in self.wilds else (*self.wilds, face)

    def allows_suite(self, size: int) -> bool:
        return self.suites and self.shortest_suite <= size <= LONGEST_SUITE

    def is_suite(self, hand: Sequence[int]) -> bool:
        return self.allows_suite(len(hand)) and tuple(sorted(hand)) == FACES[: len(hand)]

    def count(self, hand: Sequence[int], face: int) -> int:
        """What one whole cup adds to a bid on this face."""
        return len(hand) + 1 if self.is_suite(hand) else self.count_singly(hand, face)

    def count_singly(self, dice: Sequence[int], face: int) -> int:
        """What dice count one by one, when they are not a whole cup."""
        return sum(map(dice.count, self.matching(face)))

    def highest_count(self, cups: Iterable[int]) -> int:
        """The highest legal quantity: the most that cups of these sizes can show."""
        return sum(size + self.allows_suite(size) for size in cups)

    def ruling(self, last: Bid | None, bid: Bid, highest: int | None = None) -> Ruling:
        """Whether `bid` may follow `last`, or open the round if there is no last bid."""
        if bid.face not in self.faces:
            return Ruling(False, "Bids on 1s are barred at this table.")
        if highest is not None and bid.quantity > highest:
            return Ruling(False, f"The cups cannot show more than {highest}.")
        if last is None:
            if bid.face == ONES and not self.open_ones and not self.palifico:
                return Ruling(False, "A round may not open on 1s.")
            return Ruling(True, "Nothing bars it as an opening.")
        if last.face not in self.faces or (highest is not None and last.quantity > highest):
            reason = self.ruling(None, last, highest).reason
            return Ruling(False, f"{last} itself is no bid. {reason}")
        if self.palifico and bid.face != last.face:
            return Ruling(False, "In a palifico round the face cannot change.")
        if self.perudo and (bid.face == ONES) != (last.face == ONES):
            return self._converting_raise(last, bid)
        return self._plain_raise(last, bid)

    def _converting_raise(self, last: Bid, bid: Bid) -> Ruling:
        least = self.converted(last).quantity
        if bid.face == ONES:
            how = f"Going to 1s takes at least half of {last.quantity}, {HALVING[self.halving]}"
        else:
            how = f"Leaving 1s takes at least twice {last.quantity}{DOUBLING[self.doubling]}"
        return Ruling(bid.quantity >= least, f"{how}: {least} or more.")

    def _plain_raise(self, last: Bid, bid: Bid) -> Ruling:
        more = bid.quantity - last.quantity
        higher = self.faces.index(bid.face) - self.faces.index(last.face)
        legal = {
            "any-face": more > 0 or (more == 0 and higher > 0),
            "no-lower-face": (more > 0 and higher >= 0) or (more == 0 and higher > 0),
            "higher-face": higher > 0 or (higher == 0 and more > 0),
            "one-number": (more > 0 and higher == 0) or (more == 0 and higher > 0),
        }[self.raising]
        ones = f" (1s rank {self.ones})" if higher and ONES in (last.face, bid.face) else ""
        return Ruling(
            legal,
            f"The quantity {_moves(more)} and the face {_moves(higher)}{ones}. "
            f"The rule is: {RAISING[self.raising]}.",
        )

    def converted(self, bid: Bid) -> Bid:
        """The lowest bid across Perudo's divide between 1s and the other faces."""
        if bid.face == ONES:
            doubled = 2 * bid.quantity
            return Bid(doubled + 1 if self.doubling == "plus-one" else doubled, ONES + 1)
        if self.halving == "up":
            return Bid((bid.quantity + 1) // 2, ONES)
        return Bid(bid.quantity // 2 + 1, ONES)

    def conversion(self, bid: Bid, highest: int | None) -> Bid | None:
        """The converted bid, if the table allows it."""
        converted = self.converted(bid)
        return converted if self.ruling(bid, converted, highest).legal else None

    def raises(self, last: Bid | None, highest: int) -> Iterator[Bid]:
        """Every bid that may follow, by quantity and then by face."""
        for quantity in range(1, highest + 1):
            for face in self.faces:
                bid = Bid(quantity, face)
                if self.ruling(last, bid, highest).legal:
                    yield bid

    def lowest_raises(self, last: Bid | None, highest: int | None) -> list[Bid]:
        """The lowest bid on each face that may follow."""
        # Under every rule, it has one of these quantities.
        quantities = {1}
        if last:
            quantities |= {last.quantity, last.quantity + 1, self.converted(last).quantity}
        lowest: dict[int, Bid] = {}
        for quantity in sorted(quantities):
            for face in self.faces:
                bid = Bid(quantity, face)
                if face not in lowest and self.ruling(last, bid, highest).legal:
                    lowest[face] = bid
        return list(lowest.values())

    def challenges(self, players: int | None) -> tuple[Challenge, ...]:
        """The ways to end a round among so many players, if that is known."""
        barred = self.calza and (self.palifico or players == 2)
        return (BLUFF, EXACT) if self.exact_call and not barred else (BLUFF,)

    def for_two(self) -> "Rules":
        """Without what cannot matter in one round between two, so that equal rounds are equal."""
        return replace(
            self,
            exact_call=EXACT in self.challenges(2),
            calza=False,
            shed="winners",
            halving=self.halving if self.perudo else "up",
            doubling=self.doubling if self.perudo else "plus-one",
            shortest_suite=self.shortest_suite if self.suites else 1,
        )

    def is_calza(self, move: Move | None) -> bool:
        """Whether this call, if it is right, gains its maker a die and costs nobody."""
        return self.calza and move == EXACT

    def after_calza(self, dice: int, full: int) -> int:
        """A die back, up to a full cup; or where dice are there to be rid of, one put away."""
        return min(dice + 1, full) if self.shed == "loser" else dice - 1

    @property
    def calza_reward(self) -> str:
        return "get back a die that you lost" if self.shed == "loser" else "put one die away"

    @property
    def calza_bars(self) -> str:
        if self.plays_palifico:
            return "between two players, or in palifico"
        return "between two players"

    def showdown(self, bid: Bid, hands: Iterable[Sequence[int]]) -> Showdown:
        counts = [self.count(hand, bid.face) for hand in hands]
        total = sum(counts)
        return Showdown(bid, counts, wager(bid).wins(total), wager(EXACT, bid).wins(total))

    @property
    def race(self) -> Race:
        """Who gives up a die after a round."""
        return LOSER_PAYS if self.shed == "loser" else WINNERS_SHED

    def check_bids(self, bids: Sequence[Bid], highest: int | None) -> None:
        """Refuses a round that could not have gone like this."""
        for last, bid in zip([None, *bids], bids, strict=False):
            ruling = self.ruling(last, bid, highest)
            if not ruling.legal:
                move = f"follow {last}" if last else "open"
                raise Impossible(
                    f"Among the bids so far, {bid} cannot {move}. {ruling.reason} "
                    "Give all of this round's bids, in order."
                )

    def describe(self, *, bidding: bool = False) -> str:
        """The counting rules, the bidding rules if they matter, and whatever else is unusual."""
        said = [*self._counting_phrases(), *self._bidding_phrases(usual_too=bidding)]
        if self.exact_call:
            said.append("calza" if self.calza else "exact call")
        if self.shed == "loser":
            said.append("the loser sheds a die")
        return ", ".join(said)

    def _counting_phrases(self) -> Iterator[str]:
        yield f"{self.wild_names} are jokers" if self.wilds else "no jokers"
        if not self.suites:
            yield "no suites"
            if self.shortest_suite > 1:
                yield f"shortest suite {self.shortest_suite} (unused)"
        elif self.shortest_suite > 1:
            yield f"suites of {self.shortest_suite} dice or more count"
        else:
            yield "suites count"
        if self.jokers_until_bid and self.wilds:
            yield f"plain {self.wild_names} once they are bid"
        if self.palifico:
            yield "palifico round"

    def _bidding_phrases(self, *, usual_too: bool) -> Iterator[str]:
        if usual_too or self.raising != "any-face":
            yield _RAISES[self.raising]
        if self.perudo:
            yield "half as many to go to 1s"
        unused = "" if self.perudo else " (unused)"
        if self.halving != "up":
            yield f"halves are rounded down plus one{unused}"
        if self.doubling == "even":
            yield f"double is enough to leave 1s{unused}"
        if self.ones == "barred":
            yield "1s barred"
        elif self.ones == "high" or (usual_too and not self.perudo):
            yield f"1s rank {self.ones}"
        if not self.open_ones:
            yield "no opening on 1s but in palifico" if self.palifico else "no opening on 1s"


class RuleOptions(TypedDict, total=False):
    """The rules as keywords of a library call, on top of a preset or file in `rules`."""

    rules: str | PathLike[str]
    jokers: bool
    jokers_until_bid: bool
    suites: bool
    shortest_suite: int
    raising: str
    ones: str
    open_ones: bool
    perudo: bool
    halving: str
    doubling: str
    palifico: bool
    exact_call: bool
    calza: bool
    shed: str


def name_faces(faces: Sequence[int]) -> str:
    """
    >>> name_faces([2, 3, 4, 5, 6]), name_faces([1, 6])
    ('2s to 6s', '1s and 6s')
    """
    names = [f"{face}s" for face in faces]
    is_a_run = len(faces) > 2 and list(faces) == list(range(faces[0], faces[-1] + 1))
    return f"{names[0]} to {names[-1]}" if is_a_run else listed(names or ["no faces"])


def _moves(change: int) -> str:
    if change == 0:
        return "stays"
    return "rises" if change > 0 else "falls"


RULEBOOK = Rulebook(
    "snyd",
    Rules,
    presets={
        "snyd": vars(Rules()),
        "perudo": {
            "perudo": True,
            "exact_call": True,
            "calza": True,
            "shed": "loser",
            "open_ones": False,
        },
        "liars-dice": {"shed": "loser"},
    },
    aliases={"trappe": "suites", "wilds": "jokers", "spot-on": "exact_call"},
    needs={"calza": "exact_call"},
    later=(("jokers_until_bid", "halving", "calza"), ("doubling",)),
)
