"""The referee: how calls rank, what may follow one, who loses, and what that costs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import NamedTuple, TypedDict

from dicecalc.core.errors import Impossible
from dicecalc.core.rulebook import Rulebook, Says, rule
from dicecalc.meier.notation import CONCEDE, LILLE_MEYER, MEIER, PAY, Act, Ranking, read_ranking


class Moves(NamedTuple):
    """What a player who trusts the last call may do, and what is at stake."""

    rethrow: bool = True  # look, roll again and call blind
    pass_unshaken: bool = False
    open_low: bool = True  # the opener may say less than the throw
    last_to_accept_loses: bool = False  # when the top call goes all the way round
    lives: int = 6
    top_stake: int = 1  # the lives lost over a challenge of the top call


TURNS = {
    "meier": Moves(lives=1, pass_unshaken=True, last_to_accept_loses=True),
    "meyer": Moves(open_low=False),
    "maxchen": Moves(rethrow=False, top_stake=2),
}
DOUBLE_STAKE = 2
_MEIER = read_ranking("meier")
_MEYER = read_ranking("meyer")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One table's house rules for Meier."""

    ranking: Ranking = rule(  # noqa: RUF009
        _MEIER,
        "meier, meyer, or all 21 calls in order, either way up.",
        read=read_ranking,
        metavar="NAME|21,31,...",
        says=Says({}),  # the handout draws it
    )
    must_beat: bool = rule(
        False,
        "An equal call is not enough.",
        says=Says(
            {
                False: "Your call must equal or beat the last one.",
                True: "Your call must beat the last one.",
            },
            "turn",
        ),
    )
    repeat_unshaken: bool = rule(
        False,
        "A throw must beat the last call; a pass may repeat it.",
        says=Says("If you pass the cup on unshaken, you may repeat the last call."),
    )
    killing_spree: bool = rule(
        False,
        "Challenge the top call for 2 lives, or pay 1 and pass.",
        says=Says(
            "A call of {rules.top} starts a killing spree. Lift the cup, or pay one life and hand "
            "it on, and the next player has the same choice against the caller. If everyone pays, "
            "the caller opens a new round."
        ),
    )
    concede: bool = rule(
        False,
        "Lift the top call for 2 lives, or pay 1 and end the round.",
        says=Says("If {rules.top} reaches you, you may concede: pay one life, and the round ends."),
    )
    turn: str = rule(
        "meier",
        "Which preset's moves, lives and stakes.",
        choices=tuple(TURNS),
        says=Says({}),  # the handout goes by its moves
    )

    def __post_init__(self) -> None:
        if self.repeat_unshaken and not (self.must_beat and self.moves.pass_unshaken):
            raise Impossible(
                "--repeat-unshaken is for tables where a call must beat the last and the cup may "
                "pass unshaken. Use --must-beat and --turn meier, or --no-repeat-unshaken.",
                rules=("repeat_unshaken", "must_beat", "turn"),
            )
        if self.concede and self.killing_spree:
            raise Impossible(
                "Paying a life ends the round with --concede, but not in a killing spree. "
                "Use --no-concede or --no-killing-spree.",
                rules=("concede", "killing_spree"),
            )

    @property
    def way_out(self) -> Act | None:
        """How a player who is handed the top call may pay one life and risk no more."""
        if self.killing_spree:
            return PAY
        return CONCEDE if self.concede else None

    @property
    def calls(self) -> tuple[int, ...]:
        """From low to high."""
        return self.ranking.calls

    @property
    def top(self) -> int:
        return self.calls[-1]

    @property
    def moves(self) -> Moves:
        return TURNS[self.turn]

    def rank(self, call: int) -> int:
        return self.calls.index(call)

    def stands(self, call: int, throw: int) -> bool:
        """Whether a challenged call is true."""
        return self.rank(throw) >= self.rank(call)

    def rank_after(self, last: int, *, unshaken: bool = False) -> int:
        """The rank that the next call has to reach, which may lie past the top."""
        if self.must_beat and not (unshaken and self.repeat_unshaken):
            return self.rank(last) + 1
        return self.rank(last)

    def rolls_after(self, call: int) -> bool:
        """Whether a player who does not challenge this call may roll."""
        return call != self.top or not (self.must_beat or self.killing_spree)

    def passes_after(self, call: int) -> bool:
        """Whether they may pass the cup on unshaken."""
        repeats = self.repeat_unshaken and not self.killing_spree
        return self.moves.pass_unshaken and (repeats or self.rolls_after(call))

    @property
    def pass_may_repeat(self) -> bool:
        return self.moves.pass_unshaken and (self.repeat_unshaken or not self.must_beat)

    def least_after(self, last: int | None, *, unshaken: bool = False) -> int | None:
        """The lowest call that may follow, or None if none may."""
        rank = 0 if last is None else self.rank_after(last, unshaken=unshaken)
        return self.calls[rank] if rank < len(self.calls) else None

    def may_follow(self, last: int | None, call: int, *, unshaken: bool = False) -> bool:
        least = self.least_after(last, unshaken=unshaken)
        return least is not None and self.stands(least, call)

    def always_shaken(self) -> "Rules":
        """The nearest rules under which the cup is never passed on unshaken."""
        return replace(self, turn="meyer", repeat_unshaken=False)

    def ruling(self, last: int, call: int) -> str:
        """Why the call may or may not follow."""
        rule = f"a call must {'beat' if self.must_beat else 'equal or beat'} the last"
        if call == last and self.repeat_unshaken:
            return "The same call may follow only if the cup is passed on unshaken."
        if call == last:
            return f"It is the same call, and {rule}."
        way = "higher" if self.stands(last, call) else "lower"
        return f"{call} ranks {way} than {last}, and {rule}."

    def stake(self, call: int) -> int:
        """The lives that the loser of a challenge gives up."""
        if call != self.top:
            return 1
        return DOUBLE_STAKE if self.way_out else self.moves.top_stake

    def losses(self, call: int, true: bool, caller: int, challenger: int) -> dict[int, int]:
        """Who pays for a lifted cup, and how many lives."""
        return {challenger if true else caller: self.stake(call)}

    def name(self, call: int) -> str:
        """A call's name at this table, if it has one."""
        if call == MEIER:
            return {"maxchen": "Mäxchen", "meyer": "Meyer"}.get(self.turn, "Meier")
        is_second_best = call == self.calls[-2]
        return "Lille Meyer" if call == LILLE_MEYER and is_second_best else ""

    def describe(self) -> str:
        said = [
            self.ranking.describe(),
            "a call must beat the last" if self.must_beat else "a call may equal the last",
        ]
        others = {
            "an unshaken pass may repeat it": self.repeat_unshaken,
            f"{self.turn} turns": self.turn != str(self.ranking),
            "killing spree": self.killing_spree,
            "the top call may be conceded": self.concede,
        }
        return ", ".join(said + [words for words, applies in others.items() if applies])


class RuleOptions(TypedDict, total=False):
    """The rules as keywords of a library call, on top of a preset or file in `rules`."""

    rules: str | PathLike[str]
    ranking: str | Sequence[int]
    must_beat: bool
    repeat_unshaken: bool
    killing_spree: bool
    concede: bool
    turn: str


RULEBOOK = Rulebook(
    "meier",
    Rules,
    presets={
        "meier": {"ranking": _MEIER, "must_beat": False, "turn": "meier"},
        "meyer": {"ranking": _MEYER, "must_beat": False, "turn": "meyer"},
        "maxchen": {"ranking": _MEIER, "must_beat": True, "turn": "maxchen"},
    },
    needs={"repeat_unshaken": "must_beat"},
    later=(("repeat_unshaken",),),
)
